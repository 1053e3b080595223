"""More to train on: raw text, as a teacher labels it."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import filterfalse
from pathlib import Path

from workbench.data.corpus import Corpus
from workbench.data.hashing import wording
from workbench.data.reading.options import Reading
from workbench.data.schemes import convert
from workbench.data.sentence import Sentence, count_types
from workbench.data.text import normalised
from workbench.errors import InputError
from workbench.progress import progress_bar
from workbench.tagging.inputs import files_among, read_units
from workbench.tagging.tagger import Tagger

_PIECE = 32  # characters, or fewer at either end of a sentence
log = logging.getLogger("workbench")


def with_taught(corpus: Corpus, teacher: Tagger, text: Sequence[Path], progress: bool) -> Corpus:
    """The corpus with the text's new sentences, less any of dev or test that the teacher saw."""
    _require_same_labels(corpus, teacher)
    unseen = _unseen_by(teacher, corpus)
    units = read_units(teacher, files_among(text), Reading())
    sentences = _new([sentence for unit in units for sentence in unit.sentences], corpus)
    if not sentences:
        raise InputError("The text has no sentence that the labelled data lacks. Give other text.")
    bar = progress_bar(
        iterable=sentences, desc="Labelling", unit=" sentences", disable=not progress
    )
    taught = []
    for sentence, tagged in zip(sentences, teacher.tag_many(bar), strict=True):
        labels = convert(tagged.labels, corpus.scheme) if corpus.scheme else tagged.labels
        pos = sentence.pos if len(sentence) == len(labels) else None
        own = Sentence(
            tuple(tagged.words), tuple(labels), pos, opens_document=sentence.opens_document
        )
        taught.append(normalised(own))
    if progress:
        log.info(f"Training on {len(taught):,} sentences that the teacher labelled, too.")
    return replace(unseen, taught=tuple(taught))


def _require_same_labels(corpus: Corpus, teacher: Tagger) -> None:
    """It would teach that a type which it lacks does not occur."""
    theirs = {label[2:] if teacher.scheme else label for label in teacher.labels}
    ours = count_types(corpus.train, bool(corpus.scheme)) if not corpus.partial else ()
    if bool(teacher.scheme) != bool(corpus.scheme):
        raise InputError(
            f"The teacher's labels, such as {teacher.labels[0]!r}, are of another kind."
        )
    if corpus.scheme and (lacking := sorted(set(ours) - theirs)):
        raise InputError(f"The teacher knows no {', '.join(lacking)}. Train it on this data.")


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
