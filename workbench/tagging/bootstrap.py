"""How far a score rests on the choice of sentences: the one bootstrap, and its intervals.

Counts are [sentences, ..., 3]: what is correct, predicted and in the gold.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri, stdtrit

ALPHA = 0.05
DRAWS = 1000
_MOST_UNITS = 5000  # in a larger test set, neighbouring sentences are drawn together

Measure = Callable[[np.ndarray], np.ndarray]
"""From summed counts to a score from 0 to 100. It keeps any dimensions in front of them."""


def f1_of(totals: np.ndarray) -> np.ndarray:
    """For counts of tokens it is accuracy."""
    return 200 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)


def share_of(totals: np.ndarray) -> np.ndarray:
    """From [..., 2] counts: the part, and the whole."""
    return 100 * totals[..., 0] / np.maximum(totals[..., 1], 1)


@lru_cache(maxsize=4)
def _draws(size: int, seed: int) -> np.ndarray:
    picks = np.random.default_rng(seed).integers(size, size=(DRAWS, size))
    return np.array([np.bincount(row, minlength=size) for row in picks], dtype=np.float32)


def resampled_scores(counts: ArrayLike, seed: int = 0, measure: Measure = f1_of) -> np.ndarray:
    """[..., draws]. One seed always draws the same sentences."""
    counts = np.asarray(counts)
    step = math.ceil(len(counts) / _MOST_UNITS)
    units = np.add.reduceat(counts, range(0, len(counts), step), dtype=np.float32)
    totals = np.tensordot(_draws(len(units), seed), units, axes=1)
    return np.moveaxis(measure(totals.astype(float)), 0, -1)


class Interval(NamedTuple):
    """A score and its 95% interval."""

    value: float
    low: float
    high: float


def interval(counts: np.ndarray, measure: Measure = f1_of) -> Interval:
    """Wilson's interval, for as many independent trials as would vary as the bootstrap does.

    The bootstrap's own percentiles are too narrow for a few spans, and have no width at 0 or 100.
    """
    value = float(measure(counts.sum(axis=0)))
    share, variance = value / 100, float(resampled_scores(counts, measure=measure).var()) / 100**2
    sentences = int(np.count_nonzero(counts.any(axis=tuple(range(1, counts.ndim)))))
    if not sentences:
        return Interval(value, 0.0, 100.0)
    pull = ndtri(1 - ALPHA / 2) ** 2 / sentences  # with no spread to go by, each is one trial
    if 0 < share < 1 and variance > 1e-12 and sentences > 1:
        trials = min(share * (1 - share) / variance * (1 - 1 / sentences), counts.sum())
        pull = stdtrit(sentences - 1, 1 - ALPHA / 2) ** 2 / trials
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (float(100 * (share + pull / 2 + side) / (1 + pull)) for side in (-half, half))
    return Interval(value, max(0.0, min(low, value)), min(100.0, max(high, value)))


def span_scores(counts: np.ndarray) -> dict[str, Interval]:
    precision, recall = (interval(counts[:, [0, whole]], share_of) for whole in (1, 2))
    return {"precision": precision, "recall": recall, "f1": interval(counts)}


class Bootstrap(NamedTuple):
    """The first run's score minus the second's, its 95% interval and a two-sided p-value."""

    difference: float
    low: float
    high: float
    p_value: float


def paired_bootstrap(
    first: ArrayLike, second: ArrayLike, *, samples: int = 10_000, seed: int = 0
) -> Bootstrap:
    """Resample test sentences, the same ones for both runs."""
    counts = np.stack([first, second], axis=1)
    rounds = range(seed, seed + math.ceil(samples / DRAWS))
    scores = np.hstack([resampled_scores(counts, each) for each in rounds])[:, :samples]
    differences = scores[0] - scores[1]
    low, high = np.quantile(differences, [ALPHA / 2, 1 - ALPHA / 2])
    tail = min((differences <= 0).sum(), (differences >= 0).sum())
    p_value = min(1.0, 2 * (tail + 1) / (samples + 1))
    whole = f1_of(counts.sum(axis=0))
    return Bootstrap(float(whole[0] - whole[1]), float(low), float(high), float(p_value))
