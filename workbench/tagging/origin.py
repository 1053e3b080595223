"""What a tagger keeps of the data that it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from workbench.data.corpus import Corpus, cutting_for
from workbench.data.cutting import AS_THE_LANGUAGE, Cutting
from workbench.data.hashing import salted, sentence_hash
from workbench.data.passages import retokenised
from workbench.data.sentence import Sentence, count_types


@dataclass(frozen=True)
class Origin:
    language: str | None = None
    synthetic: bool = False
    salt: str = ""
    """Of all its hashes. A tagger that goes on from another has the same."""
    cutting: Cutting = AS_THE_LANGUAGE
    sentences: Mapping[str, frozenset[str]] | None = None
    """The hashes of train's, dev's and test's. None for format 1, and any tagger made from one."""
    types: Mapping[str, int] = field(default_factory=dict)
    """How often train had each type, or each label that is no span tag."""

    def part_of(self, sentence: Sentence) -> str | None:
        """Where a sentence was, if anywhere. Train comes first."""
        hashed, parts = sentence_hash(self.salt, sentence.words), self.sentences or {}
        return next((p for p in ("train", "dev", "test") if hashed in parts.get(p, ())), None)

    def has_learned(self, sentence: Sentence) -> bool:
        return self.part_of(sentence) == "train"


def origin_of(corpus: Corpus, trained: Sequence[Sentence], seed: int, old: Origin | None) -> Origin:
    """The salt comes from the data, so a run repeats, and nobody without it can foresee it."""
    salt = old.salt if old else salted(corpus.fingerprint, str(seed))
    cutting = cutting_for(corpus, old.cutting if old else Cutting(salt))
    # Train's raw text was cut at its spans, so it may have other sentences when it comes again.
    options = {"split_digits": corpus.split_digits}
    again = retokenised(
        trained, corpus.scheme, corpus.language, corpus.task, cutting=cutting, **options
    )
    before = (old and old.sentences) or {}
    sentences = {
        part: frozenset(sentence_hash(salt, s.words) for s in own).union(before.get(part, ()))
        for part, own in {
            "train": (*trained, *again),
            "dev": corpus.dev,
            "test": corpus.test,
        }.items()
    }
    known = None if old and old.sentences is None else sentences
    types = count_types(trained, bool(corpus.scheme))
    return Origin(corpus.language, corpus.synthetic, salt, cutting, known, types)
