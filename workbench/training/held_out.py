"""What sentences that a model never learned say of it: its score, and how far to trust it."""

from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from workbench.tagging.bootstrap import f1_of
from workbench.training.checks import baseline_score
from workbench.training.temperature import Response, joined, response_of
from workbench.training.trainer import Trainer
from workbench.training.trust import choose_hints


class HeldOut(NamedTuple):
    score: float
    baseline: float
    hint_weight: float
    """That of a dictionary's matches."""
    response: Response | None


def on_dev(trainer: Trainer, *, confidences: bool = True) -> HeldOut:
    """The model must have the weights of its kept epoch. It is left with the best `hints`."""
    model, corpus = trainer.model, trainer.corpus
    score, weight = trainer.state.kept()["dev"], 0.0
    if model.lexicon.dictionary and corpus.scheme:
        weight = choose_hints(model, trainer.labelled, trainer.dev_score)
        score = trainer.dev_score()
    response = response_of(model, corpus.dev, trainer.dev) if confidences else None
    return HeldOut(score, baseline_score(trainer.labelled, corpus), weight, response)


def pooled(folds: Sequence[HeldOut]) -> HeldOut:
    response = joined([fold.response for fold in folds if fold.response])
    score, baseline = float(f1_of(response.counts.sum(axis=0))), fmean(f.baseline for f in folds)
    return HeldOut(score, baseline, median(fold.hint_weight for fold in folds), response)
