"""What a system says of the gold sentences: a tagger now, or any other in a file of predictions."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.cutting_learner import came_as_tokens
from workbench.data.formats.registry import recognise_path
from workbench.data.passages import retokenised
from workbench.data.readers import read_split
from workbench.data.reading.lines import place, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import Split
from workbench.data.schemes import convert, detect_scheme, well_formed
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.progress import unlogged
from workbench.tagging.aligning import aligned, first_difference
from workbench.tagging.gold import Gold
from workbench.tagging.scoring import Judged, judged, lenient_spans
from workbench.tagging.tagged import Tagged
from workbench.tagging.tagger import Tagger, cutting_of

log = logging.getLogger("workbench")

System = Tagger | Path
"""A tagger, or a file of predictions."""


class Answers(NamedTuple):
    name: str
    gold: Sequence[Sentence]
    """Cut into words and sentences as this system's labels are."""
    labels: Sequence[Sequence[str]]
    scheme: str | None
    scored: list[Judged]
    tagger: Tagger | None = None
    tagged: Sequence[Tagged] = ()


def opened(system: Tagger | str | PathLike[str], **where: str) -> System:
    if not isinstance(system, Tagger | str | PathLike):
        raise InputError(f"Give a tagger, its folder or a file of predictions, not {system!r:.60}.")
    if isinstance(system, Tagger):
        return system
    path = Path(system).expanduser()
    is_data = (path.exists() and not path.is_dir()) or recognise_path(path, Reading())
    return path if is_data else Tagger.load(path, **where)


def answers_of(
    system: System, name: str, gold: Gold, told: Mapping[str, Any], strict: bool
) -> Answers:
    """Strict scoring drops ill-formed spans, which lenient scoring repairs."""
    tagger, tagged, sentences = None, list[Tagged](), gold.sentences
    if isinstance(system, Tagger):
        tagger, scheme, sentences = system, system.scheme, as_tagged(system, sentences)
        check_labels(system.labels, bool(scheme), sentences, "the tagger")
        tagged = list(system.tag_many(sentences))
        given: Sequence[Sentence] = [Sentence(tuple(t.words), tuple(t.labels)) for t in tagged]
    else:
        split = _predictions(system, gold, told)
        scheme, given = gold.scheme and split.scheme, split.sentences
    if strict and scheme:
        sentences, given = _well_formed(sentences, gold.scheme), _well_formed(given, scheme)
    labels: Sequence[Sequence[str]] = [sentence.labels for sentence in given]
    if not tagger:
        sentences, labels = aligned(sentences, given, bool(scheme))
    scored = list(judged(sentences, labels, spans=bool(scheme)))
    return Answers(name, sentences, labels, scheme, scored, tagger, tagged)


def _well_formed(sentences: Sequence[Sentence], scheme: str | None) -> list[Sentence]:
    return [replace(s, labels=tuple(well_formed(s.labels, scheme or "iob2"))) for s in sentences]


def as_tagged(tagger: Tagger, sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    """Sentences that came from raw text, cut as this tagger cuts it."""
    if all(map(came_as_tokens, sentences)):
        return sentences
    scheme, config = detect_scheme(sentence.labels for sentence in sentences), tagger.config
    options: dict[str, Any] = {"split_digits": config.split_digits, "cutting": cutting_of(tagger)}
    return retokenised(sentences, scheme, tagger.language, config.task, **options)


def _predictions(path: Path, gold: Gold, told: Mapping[str, Any]) -> Split:
    """With the gold's options if they fit, and never from a column that just repeats the gold."""
    plain = Reading(task=gold.task, scheme="iob2", as_written=not gold.scheme)
    own = plain.but(**told)
    # conlleval's files end with the prediction, and `tag`'s have it after the word.
    columns = (how.but(label_column=at) for at in (-1, 1) for how in (own, plain))
    readings = [own, plain, *columns]
    errors, perfect = [], []
    for reading in (one for at, one in enumerate(readings) if one not in readings[:at]):
        try:
            with unlogged():
                split = _checked(path, reading, gold)
        except InputError as error:
            errors += [error] * (reading == plain)
            continue
        if _marks(split.sentences, gold) != _marks(gold.sentences, gold):
            return _checked(path, reading, gold)  # again, for its warnings
        perfect.append(split)
    if not perfect:
        raise errors[0]
    return perfect[0]


def _marks(sentences: Sequence[Sentence], gold: Gold) -> list[str]:
    own = (convert(s.labels, "iob2") if gold.scheme else s.labels for s in sentences)
    return [label for labels in own for label in labels]


def _checked(path: Path, reading: Reading, gold: Gold) -> Split:
    split = read_split(path, reading)
    if difference := first_difference(gold.sentences, split.sentences):
        ours, theirs = difference
        has = (
            f"has {shown(theirs[1])}, in the sentence at {place(split.lines[theirs[0]])},"
            if theirs
            else "ends"
        )
        wanted = f"has {shown(ours[1])} ({gold.where(ours[0])})" if ours else "has ended"
        raise InputError(
            f"The predictions are not of the gold's words: {path} {has} where the gold {wanted}."
        )
    if gold.scheme and not split.scheme:
        raise InputError(
            f"The gold has span tags, but {path} has {shown(next(iter(split.labels)))}."
        )
    check_labels(split.labels, bool(gold.scheme), gold.sentences, str(path))
    return split


def check_labels(given: Collection[str], spans: bool, gold: Sequence[Sentence], who: str) -> None:
    """Refuse gold labels that are not of the kind that are `given`, and warn of near misses."""
    found = sorted({label for sentence in gold for label in sentence.labels})
    if spans:
        known, types = _types([label] for label in given), _types(s.labels for s in gold)
        fits = detect_scheme(s.labels for s in gold) and (not (types and known) or types & known)
    else:
        known, types = set(given), set(found)
        fits = types & known
    spellings = {name.casefold(): name for name in known}
    for name in sorted(types - known):
        if ours := spellings.get(name.casefold()):
            clash = f"The file has {name!r} where {who} has {ours!r}, and letter case counts."
            if not fits:
                raise InputError(clash)
            log.warning(clash)
    if not fits:
        raise InputError(
            f"The file's labels ({', '.join(found[:4])}, ...) are not those of {who} "
            f"({', '.join(sorted(given)[:4])}, ...). Choose their column with --label-column."
        )


def _types(sequences: Iterable[Sequence[str]]) -> set[str]:
    return {span.type for labels in sequences for span in lenient_spans(tuple(labels))} - {""}
