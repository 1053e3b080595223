"""Cross-validation of a run: its labelled sentences, dealt so that each is held out once."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise
from typing import Any

from workbench.data.corpus import Corpus, in_language, subset
from workbench.data.hashing import wording
from workbench.data.passages import retokenised
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.settings.recipes import STOPPING_SCHEDULES
from workbench.tagging.origin import Origin
from workbench.tagging.saving import Saved
from workbench.training.fitting import trained
from workbench.training.held_out import HeldOut, on_dev, pooled
from workbench.training.resolve import resolve

MOST_FOLDS = 20
_RUNS, _LONGEST_RUN = 100, 20  # neighbours share their names, so they are held out together


def obstacle(config: RunConfig, taught: bool) -> str | None:
    """Why this run cannot be cross-validated, if it cannot."""
    if taught:
        return "a teacher has seen the labels that would judge its pupil. Give --test"
    if config.unlabelled == "unknown":
        return "partly marked sentences give no fair score. Give a fully marked --dev"
    if config.schedule in STOPPING_SCHEDULES:
        return f"the last tagger has no dev, which {config.schedule} needs. Set schedule=linear"
    return None


def require_foldable(config: RunConfig, folds: int, taught: bool) -> None:
    if type(folds) is not int or not 2 <= folds <= MOST_FOLDS:
        raise InputError(f"--folds takes a number from 2 to {MOST_FOLDS}, not {folds!r}.")
    if reason := obstacle(config, taught):
        raise InputError(f"--folds does not suit this run: {reason}.")


def cross_validated(
    config: RunConfig, whole: Corpus, count: int, old: Saved | None, progress: bool
) -> HeldOut:
    """Each fold's tagger keeps its last epoch, so that the fold chooses none."""

    def held_out(number: int, fold: Corpus) -> HeldOut:
        # Training changes a transformer in place.
        options: dict[str, Any] = {"old": deepcopy(old), "name": f"Fold {number} of {count}"}
        return on_dev(trained(resolve(config, fold), fold, progress=progress, **options))

    folds = each_fold(whole, count, old.origin if old else None)
    return pooled([held_out(number, fold) for number, fold in enumerate(folds, 1)])


def all_labelled(config: RunConfig, corpus: Corpus) -> Corpus:
    """With dev in train. Its raw text is cut at its spans now, as train's is."""
    options: dict[str, Any] = {"at_spans": True, "split_digits": corpus.split_digits}
    dev = retokenised(corpus.dev, corpus.scheme, corpus.language, corpus.task, **options)
    train = subset(corpus.train, config.fraction, config.seed)
    return replace(corpus, train=(*train, replace(dev[0], opens_document=True), *dev[1:]), dev=())


def each_fold(whole: Corpus, count: int, old: Origin | None) -> Iterator[Corpus]:
    """Each has one fold for dev, and no copy of it in train. What `old` learned is in no fold."""
    if old and old.sentences is None:
        raise InputError(
            "The tagger to go on from is too old to know which sentences it learned, so none can "
            "be held out fairly. Drop --folds."
        )
    sentences = whole.train
    fresh = [at for at, one in enumerate(sentences) if not (old and old.has_learned(one))]
    if len({wording(sentences[at].words) for at in fresh}) < 2 * count:
        raise InputError(f"{count} folds need {2 * count} different sentences to hold out.")
    folds: list[list[int]] = [[] for _ in range(count)]
    for group in _groups(sentences, fresh, count):
        min(folds, key=len).extend(group)
    for held in folds:
        barred = {wording(sentences[at].words) for at in held}
        rest = [at for at, one in enumerate(sentences) if wording(one.words) not in barred]
        if not rest:
            raise InputError("Nearly every sentence here is a copy, so none can be held out.")
        fold = replace(whole, train=_taken(sentences, rest), dev=_taken(sentences, held), test=())
        yield in_language(fold, whole.language)  # which cuts dev blind to its spans


def _groups(sentences: Sequence[Sentence], fresh: list[int], count: int) -> list[list[int]]:
    """Documents or, if one is larger than a fold, runs of sentences."""
    starts = [place for place, at in enumerate(fresh) if sentences[at].opens_document or not place]
    documents = [fresh[start:end] for start, end in pairwise([*starts, len(fresh)])]
    if max(map(len, documents)) <= len(fresh) / count:
        return documents
    size = min(max(1, len(fresh) // _RUNS), _LONGEST_RUN)
    return [fresh[start : start + size] for start in range(0, len(fresh), size)]


def _taken(sentences: Sequence[Sentence], numbers: list[int]) -> tuple[Sentence, ...]:
    """A sentence after a gap opens a document, so that it gets no context that it never had."""
    return tuple(
        sentences[at] if at == before + 1 else replace(sentences[at], opens_document=True)
        for before, at in pairwise([-1, *numbers])
    )
