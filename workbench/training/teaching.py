"""More to train on: raw text, as a teacher labels it."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse
from os import PathLike
from pathlib import Path
from typing import Any

from workbench.data.corpora.sources import AND
from workbench.data.corpus import Corpus
from workbench.data.hashing import wording
from workbench.data.reading.lines import shown, utf8_only
from workbench.data.reading.options import Reading
from workbench.data.schemes import UNKNOWN_LABEL, from_spans
from workbench.data.sentence import Sentence, count_types
from workbench.data.text import normalised
from workbench.errors import InputError
from workbench.progress import progress_bar
from workbench.settings.config import RunConfig
from workbench.tagging.inputs import files_among, read_units
from workbench.tagging.tagger import Tagger

_PIECE = 32  # characters, or fewer at either end of a sentence
log = logging.getLogger("workbench")


def text_files(text: Any, teacher: Any) -> list[Path]:
    """`train`'s arguments, checked before anything is trained."""
    if not isinstance(teacher, Tagger | str | PathLike | None):
        raise InputError(f"teacher takes a Tagger or its folder, not a {type(teacher).__name__}.")
    paths = list(text) if isinstance(text, list | tuple) else [text] * (text is not None)
    for path in paths:
        if not (isinstance(path, str | PathLike) and os.path.exists(os.path.expanduser(path))):  # noqa: PTH110, PTH111 (Path raises on a long name)
            raise InputError(f"--text takes files or folders, and there is no {shown(str(path))}.")
    if teacher and not paths:
        raise InputError("A teacher needs something to label. Give --text too.")
    return files_among(list(map(Path, paths)))


def require_known_past(teacher: Tagger, config: RunConfig) -> None:
    """A tagger of format 1 held out other sentences of a file than today's do."""
    if teacher._origin.sentences is None:
        held_out = not config.dev_file or (config.split and not config.test_file)
        if held_out and Path(config.corpus.partition(AND)[0]).is_file():
            raise InputError(
                "The teacher is too old to know which sentences it learned, so none can be held "
                "out fairly. Train it again, or give --dev and --test sentences that it never saw."
            )
        log.warning("The teacher is too old to know its sentences. Was it kept from dev and test?")


def with_taught(corpus: Corpus, teacher: Tagger, text: Sequence[Path], progress: bool) -> Corpus:
    """The corpus with the text's new sentences, less any of dev or test that the teacher saw."""
    types = _shared_types(corpus, teacher)
    unseen = _unseen_by(teacher, corpus)
    with utf8_only():
        units = read_units(teacher, text, Reading())
        sentences = _new([sentence for unit in units for sentence in unit.sentences], corpus)
    if not sentences:
        raise InputError("The text has no sentence that the labelled data lacks. Give other text.")
    bar = progress_bar(
        iterable=sentences, desc="Labelling", unit=" sentences", disable=not progress
    )
    taught = []
    for sentence, tagged in zip(sentences, teacher.tag_many(bar), strict=True):
        spans = (span[:3] for span in tagged.spans if span.type in types)
        labels = (
            from_spans(spans, len(tagged.words), corpus.scheme) if corpus.scheme else tagged.labels
        )
        pos = sentence.pos if len(sentence) == len(labels) else None
        own = Sentence(
            tuple(tagged.words), tuple(labels), pos, opens_document=sentence.opens_document
        )
        taught.append(normalised(own))
    if progress:
        log.info(f"Training on {len(taught):,} sentences that the teacher labelled, too.")
    return replace(unseen, taught=tuple(taught))


def _shared_types(corpus: Corpus, teacher: Tagger) -> set[str]:
    """The data's. A teacher would teach that one which it lacks does not occur."""
    theirs = {label[2:] if teacher.scheme else label for label in teacher.labels}
    ours = count_types(corpus.train, bool(corpus.scheme))
    lacking = sorted(ours.keys() - {*theirs, UNKNOWN_LABEL}, key=lambda kind: -ours[kind])
    # Among many tags, one that is rare here may well be missing there.
    too_many = lacking if corpus.scheme else sum(ours[tag] for tag in lacking) > ours.total() / 20
    if bool(teacher.scheme) != bool(corpus.scheme):
        raise InputError(
            f"The teacher's labels, such as {teacher.labels[0]!r}, are of another kind."
        )
    if too_many:
        raise InputError(f"The teacher knows no {', '.join(lacking[:5])}. Train it on this data.")
    return {*ours, *count_types(corpus.dev, bool(corpus.scheme))}


def _unseen_by(teacher: Tagger, corpus: Corpus) -> Corpus:
    """Those that train has too would flatter a tagger with no teacher as much, and stay."""
    trained = {_text(sentence) for sentence in corpus.train}

    def leaks(sentence: Sentence) -> bool:
        return teacher._origin.has_learned(sentence) and _text(sentence) not in trained

    kept = {}
    for name, given in {"dev": corpus.dev, "test": corpus.test}.items():
        kept[name] = tuple(filterfalse(leaks, given))
        if given and not kept[name]:
            raise InputError(
                f"The teacher was trained on all of {name}. Give others with --{name}."
            )
        if count := len(given) - len(kept[name]):
            log.warning(f"Left out of {name}: {count:,} sentences that the teacher was trained on.")
    return replace(corpus, dev=kept["dev"], test=kept["test"])


def _new(sentences: Iterable[Sentence], corpus: Corpus) -> list[Sentence]:
    """Raw text may be cut into other sentences, so a piece of dev or test is enough to bar one."""
    barred = {_text(sentence) for sentence in corpus.train}
    for text in map(_text, (*corpus.dev, *corpus.test)):
        barred.update(text[max(0, at - _PIECE) : at] for at in range(1, len(text) + _PIECE))
    distinct = {_text(sentence): sentence for sentence in sentences if sentence.words}
    return [
        sentence
        for text, sentence in distinct.items()
        if barred.isdisjoint(
            [text, *(text[at - _PIECE : at] for at in range(_PIECE, len(text) + 1))]
        )
    ]


def _text(sentence: Sentence) -> str:
    return "".join(wording(sentence.words).split())
