"""A corpus: train, dev and test, from a name, a folder, files or lists in memory."""

import hashlib
import json
import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from workbench.data.corpora.catalogue import CATALOGUE
from workbench.data.corpora.demo import is_demo
from workbench.data.corpora.holdout import Holdout, last_tenths, spread_tenths
from workbench.data.corpora.sources import (
    REGISTERED,
    Plan,
    Source,
    find_corpus,
    joined,
    read_splits,
)
from workbench.data.cutting import AS_THE_LANGUAGE, Cutting
from workbench.data.cutting_learner import came_as_tokens, learn_cutting
from workbench.data.passages import retokenised
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import Split
from workbench.data.schemes import convert, is_stray
from workbench.data.sentence import Sentence, unreachable_spans
from workbench.data.text import normalised
from workbench.data.unknown import count_unknown
from workbench.errors import InputError

log = logging.getLogger("workbench")


@dataclass(frozen=True)
class Corpus:
    """Three splits for one task. `scheme` is None where the labels are not span tags."""

    name: str
    task: str | None
    train: tuple[Sentence, ...] = field(repr=False)
    dev: tuple[Sentence, ...] = field(repr=False)
    test: tuple[Sentence, ...] = field(repr=False)
    scheme: str | None = None
    language: str | None = None
    synthetic: bool = False
    licence: str | None = None
    credit: str | None = None
    split_digits: bool = field(default=False, kw_only=True)
    taught: tuple[Sentence, ...] = field(default=(), kw_only=True, repr=False)
    """Sentences that a tagger labelled, to train on as well."""

    @cached_property
    def partial(self) -> bool:
        """Whether train has words that nobody labelled: a `?`, where that is no real tag."""
        return count_unknown(self.train) > 0

    @cached_property
    def fingerprint(self) -> str:
        """The SHA-256 of the splits' content, whatever files it came from."""
        splits = (self.train, self.dev, self.test, *[self.taught] * bool(self.taught))
        content: list[object] = [
            [(s.words, s.labels, s.pos, *unreachable_spans(s)) for s in split] for split in splits
        ]
        # These change a run though the words and labels stay the same.
        content += ["partial"] * any(map(count_unknown, splits)) + ["digits"] * self.split_digits
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()


def register_corpus(
    name: str,
    train: Source,
    dev: Source | None = None,
    test: Source | None = None,
    *,
    split: bool = False,
    language: str | None = None,
    **options: Any,
) -> None:
    """Name your own data, so that in this process it stands wherever a catalogue name does.

    Each split is a file, or a list of `Sentence`, of (words, labels), of (text, spans) with each
    span as (start, end, type), or of records as in JSON Lines. `language` is an ISO 639-1 code,
    which chooses the tokeniser, vectors and BERT. The rest is as in `load_corpus`.
    """
    if name == "demo" or name in CATALOGUE:
        raise InputError(f"{name!r} is a built-in corpus. Choose another name.")
    sources: dict[str, Source] = {}
    for part, source in {"train": train, "dev": dev, "test": test}.items():
        if isinstance(source, str | Path):
            sources[part] = Path(source).expanduser().absolute()
        elif source is not None:
            sources[part] = list(source)
    plan = Plan(name, sources, Reading(**options), split, language)
    _build(plan)  # so that a fault is reported now, and not in the middle of a study
    REGISTERED[name] = plan


def load_corpus(
    name: str | Path | Sequence[str | Path],
    *,
    dev: str | Path | None = None,
    test: str | Path | None = None,
    split: bool = False,
    **options: Any,
) -> Corpus:
    """Load a catalogue or registered name, a folder of split files, or training files.

    With no dev split, a tenth of train serves. `split=True` takes a tenth for a missing
    test split too, as a catalogue corpus always does. The rest is as in `read_sentences`.
    """
    return read_corpus(joined(name), Reading(**options), {"dev": dev, "test": test}, split)


def read_corpus(
    name: str | Path,
    reading: Reading,
    others: Mapping[str, str | Path | None],
    split: bool,
    holdout: Holdout = spread_tenths,
) -> Corpus:
    """`holdout` is for a user's data. The catalogue's corpora are always split alike."""
    plan = find_corpus(name, reading)
    given = {part: _source(own, part, plan) for part, own in others.items() if own is not None}
    kept = {key: source for key, source in plan.sources.items() if key.split()[0] not in given}
    return _build(replace(plan, sources={**kept, **given}, split=split or plan.split), holdout)


def _source(given: str | Path, part: str, plan: Plan) -> Source:
    """A file; or, by its name, another corpus's split of this kind."""
    if Path(given).expanduser().is_file() or str(given) not in ("demo", *CATALOGUE, *REGISTERED):
        return given
    other = read_corpus(str(given), Reading(task=plan.reading.task), {}, split=False)
    if not (sentences := getattr(other, part)):
        raise InputError(f"{given} has no {part} split. Name a file.")
    return sentences


def _build(plan: Plan, holdout: Holdout = spread_tenths) -> Corpus:
    splits = read_splits(plan)
    files = [split for key, split in splits.items() if key.startswith("train")]
    train = replace(files[0], labels=sum((file.labels for file in files), Counter()))
    if any(file.scheme != train.scheme for file in files):
        if not all(file.scheme for file in files):
            raise InputError(f"{plan.name}: only some of these files have span tags. Inspect them.")
        # IOB2 says least of where a span ends, so it claims nothing new beside a `?`.
        train = replace(train, scheme="iob2")
    given: dict[str, list[tuple[Sentence, ...]]] = {}
    for key, split in splits.items():
        sentences, part = _like_train(split, train, key, plan.name), key.split()[0]
        if f"{part} 2" in splits:
            sentences = (replace(sentences[0], opens_document=True), *sentences[1:])
        given.setdefault(part, []).append(sentences)
    parts = {part: sum(own, ()) for part, own in given.items()}
    if missing := [p for p in (("test", "dev") if plan.split else ("dev",)) if p not in given]:
        holdout = last_tenths if plan.credit else holdout
        parts |= holdout(given["train"], missing, bool(train.scheme))
    if not all(parts.values()):
        raise InputError(f"{plan.name} has too few sentences to split. Add more, or a dev file.")
    corpus = Corpus(
        name=plan.name,
        task=next((split.task for split in splits.values() if split.task), None),
        train=parts["train"],
        dev=parts["dev"],
        test=parts.get("test", ()),
        scheme=train.scheme,
        synthetic=is_demo(train.sentences),
        licence=plan.licence,
        credit=plan.credit,
        split_digits=plan.reading.split_digits,
    )
    return in_language(corpus, plan.language)


def in_language(corpus: Corpus, language: str | None, known: Cutting = AS_THE_LANGUAGE) -> Corpus:
    """Cut raw text as `tag` will: by a language's rules, by `known`, and as train's tokens are cut.

    Dev and test are cut blind to the gold.
    """
    corpus = replace(corpus, language=language)
    if all(map(came_as_tokens, all_sentences(corpus))):
        return corpus
    cutting = cutting_for(corpus, known)

    def cut(sentences: Sequence[Sentence], at_spans: bool = False) -> tuple[Sentence, ...]:
        options = {"at_spans": at_spans, "split_digits": corpus.split_digits}
        return retokenised(
            sentences, corpus.scheme, language, corpus.task, cutting=cutting, **options
        )

    as_read = not language and cutting == AS_THE_LANGUAGE
    train = corpus.train if as_read else cut(corpus.train, at_spans=True)
    dev, test = cut(corpus.dev), cut(corpus.test)
    return replace(corpus, train=train, dev=dev, test=test)


def cutting_for(corpus: Corpus, known: Cutting) -> Cutting:
    if corpus.task == "segmentation":
        return known
    return learn_cutting(corpus.train, corpus.dev, known, corpus.language, corpus.split_digits)


def all_sentences(corpus: Corpus) -> tuple[Sentence, ...]:
    return (*corpus.train, *corpus.dev, *corpus.test, *corpus.taught)


def composed(corpus: Corpus) -> Corpus:
    """The corpus with its words in NFC; the very same object if they all are."""
    train, dev, test = (tuple(map(normalised, s)) for s in (corpus.train, corpus.dev, corpus.test))
    same = (*train, *dev, *test, *corpus.taught) == all_sentences(corpus)
    return corpus if same else replace(corpus, train=train, dev=dev, test=test)


def _like_train(split: Split, train: Split, part: str, name: str) -> tuple[Sentence, ...]:
    """A split in train's scheme, refused if its labels are of another kind altogether."""
    if train.scheme and not split.scheme:
        raise InputError(
            f"{name}: train has span tags, but the labels of {part} are like "
            f"{next(filter(is_stray, split.labels), 'O')!r}. Check --label-column."
        )
    if train.scheme:
        ours, theirs = ({tag[2:] for tag in s.labels if not is_stray(tag)} for s in (train, split))
        if theirs - {""} and not (ours & theirs) - {""}:
            log.warning(f"{name}: no span type of {part}, such as {max(theirs)!r}, is in train.")
        if split.scheme == train.scheme:
            return split.sentences
        scheme = train.scheme
        return tuple(replace(s, labels=tuple(convert(s.labels, scheme))) for s in split.sentences)
    unseen = [label for label in split.labels if label not in train.labels]
    tokens = split.labels.total()
    if tokens >= 20 and sum(split.labels[label] for label in unseen) > 0.8 * tokens:
        raise InputError(
            f"{name}: the labels of {part}, such as {unseen[0]!r}, are not those of train, such "
            f"as {next(iter(train.labels))!r}. Check --task and --label-column."
        )
    return split.sentences


def subset(sentences: Sequence[Sentence], fraction: float, seed: int) -> tuple[Sentence, ...]:
    """A random share, in the original order. For one seed, a smaller share is inside a larger."""
    if not 0 < fraction <= 1:
        raise InputError(f"fraction must be above 0 and at most 1, not {fraction}.")
    # A hash, unlike a library's shuffle, is the same in every version.
    order = sorted(
        range(len(sentences)), key=lambda i: hashlib.sha256(f"{seed}:{i}".encode()).digest()
    )
    return tuple(sentences[i] for i in sorted(order[: max(1, round(fraction * len(order)))]))
