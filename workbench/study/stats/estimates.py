"""Tests on plain arrays: weighted sums of means across seeds, and bootstraps over sentences."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

ALPHA = 0.05
POWER = 0.8
MOST_SEEDS = 100
DRAWS = 1000
_MOST_UNITS = 5000  # in a larger test set, neighbouring sentences are drawn together
_FLOOR_FREEDOM = 30  # the sentences' share of an error is an estimate too
BEST, BELOW = "best", "below"


class Estimate(NamedTuple):
    """A value with its standard error. With one seed, or no spread, the error is NaN."""

    value: float
    error: float
    freedom: float  # degrees of freedom
    seeds: int
    floor: float = 0.0
    """The part of the squared error that is the test sentences', which no seeds reduce."""
    bounds: tuple[float, float] = -math.inf, math.inf
    """What the value could be at all."""

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% t interval."""
        half = float(stats.t.isf(ALPHA / 2, self.freedom)) * self.error
        return max(self.value - half, self.bounds[0]), min(self.value + half, self.bounds[1])

    def p_value(self, null: float = 0.0) -> float:
        """Two-sided, against the hypothesis that the true value is `null`."""
        return float(2 * stats.t.sf(abs(self.value - null) / self.error, self.freedom))

    def seeds_needed(self, null: float = 0.0, alpha: float = ALPHA) -> float:
        """The seeds for 80% power, were the value and spread as seen; inf past `MOST_SEEDS`."""
        seeds = np.arange(self.seeds + 1, MOST_SEEDS + 1)
        freedom = self.freedom * (seeds - 1) / max(self.seeds - 1, 1)
        variance = (self.error**2 - self.floor) * self.seeds / seeds + self.floor
        reached = abs(self.value - null) / np.sqrt(variance)
        enough = reached >= stats.t.isf(alpha / 2, freedom) + stats.t.ppf(POWER, freedom)
        return float(seeds[enough][0]) if enough.any() else math.inf


def estimate(
    samples: Sequence[ArrayLike],
    weights: Sequence[float],
    *,
    resampled: Sequence[ArrayLike] | None = None,
    of_scores: bool = True,
) -> Estimate:
    """Estimate sum_k weights[k] * mean(samples[k]), each sample holding one score for each seed.

    They are combined seed by seed, so weights (1, -1) give the paired t-test.
    With each sample's `resampled` scores [seeds, draws], the error covers test sentences too.
    """
    by_seed = _combined(samples, weights)
    value, seeds = float(by_seed.mean()), len(by_seed)
    if seeds < 2:
        return Estimate(value, math.nan, math.nan, seeds)
    variance = by_seed.var(ddof=1) / seeds
    floor = 0.0 if resampled is None else _sentence_variance(_combined(resampled, weights))
    # Scores move in steps, so seeds can tie by chance: no spread is not certainty.
    if (total := variance + floor) < 1e-20:
        return Estimate(value, math.nan, math.nan, seeds)
    freedom = total**2 / (variance**2 / (seeds - 1) + floor**2 / _FLOOR_FREEDOM)  # Satterthwaite
    found = Estimate(value, math.sqrt(total), float(freedom), seeds, floor)
    # With very few seeds, the freedom that the sentences add could make the interval narrower.
    over_seeds = Estimate(value, math.sqrt(variance), seeds - 1, seeds)
    found = max(found, over_seeds, key=lambda one: one.interval[1])
    least, most = (100.0 * sum(pick(weight, 0) for weight in weights) for pick in (min, max))
    return found._replace(bounds=(least, most)) if of_scores else found


def _combined(samples: Sequence[ArrayLike], weights: Sequence[float]) -> np.ndarray:
    return np.tensordot(weights, np.asarray(samples, dtype=float), axes=1)


def _sentence_variance(resampled: np.ndarray) -> float:
    """What the choice of sentences adds in a two-way bootstrap (Sellam et al. 2022).

    Each run's own luck on a sentence is in the spread over seeds already, and is left out.
    """
    centred = resampled - resampled.mean(axis=1, keepdims=True)
    luck = centred.var(axis=0, ddof=1).mean() / len(centred)
    return max(0.0, float(centred.mean(axis=0).var() - luck))


@lru_cache(maxsize=4)
def _draws(size: int, seed: int) -> np.ndarray:
    picks = np.random.default_rng(seed).integers(size, size=(DRAWS, size))
    return np.array([np.bincount(row, minlength=size) for row in picks], dtype=np.float32)


def resampled_scores(counts: ArrayLike, seed: int = 0) -> np.ndarray:
    """[sentences, ..., 3] counts -> [..., draws] scores. One seed always draws the same ones."""
    counts = np.asarray(counts, dtype=np.float32)
    step = math.ceil(len(counts) / _MOST_UNITS)
    units = np.add.reduceat(counts, range(0, len(counts), step))
    totals = np.tensordot(_draws(len(units), seed), units, axes=1)
    return np.moveaxis(f1_of(totals.astype(float)), 0, -1)


def f1_of(totals: np.ndarray) -> np.ndarray:
    """From [..., 3] counts: correct, predicted and gold. For counts of tokens it is accuracy."""
    return 200 * totals[..., 0] / np.maximum(totals[..., 1] + totals[..., 2], 1)


def expected_best(scores: ArrayLike) -> np.ndarray:
    """The mean of the best of 1, 2, ... n draws from these n scores (Dodge et al. 2019)."""
    ordered = np.sort(np.asarray(scores, dtype=float))
    shares = np.linspace(0, 1, len(ordered) + 1)
    return np.diff(shares ** np.arange(1, len(ordered) + 1)[:, None]) @ ordered


def holm(p_values: ArrayLike) -> np.ndarray:
    """Holm's step-down correction. A NaN stays NaN, and still counts in the family."""
    raw = np.asarray(p_values, dtype=float)
    order = np.argsort(raw)
    adjusted = np.empty_like(raw)
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(raw), 0, -1))
    return np.minimum(adjusted, 1.0)


class Bootstrap(NamedTuple):
    """The first run's score minus the second's, its 95% interval and a two-sided p-value."""

    difference: float
    low: float
    high: float
    p_value: float


def paired_bootstrap(
    first: ArrayLike, second: ArrayLike, *, samples: int = 10_000, seed: int = 0
) -> Bootstrap:
    """Resample test sentences, the same ones for both runs.

    Each run gives [sentences, 3] counts: correct, predicted and gold. The score is F1, which is
    accuracy when the counts are of tokens.
    """
    counts = np.stack([first, second], axis=1)
    rounds = range(seed, seed + math.ceil(samples / DRAWS))
    scores = np.hstack([resampled_scores(counts, each) for each in rounds])[:, :samples]
    differences = scores[0] - scores[1]
    low, high = np.quantile(differences, [ALPHA / 2, 1 - ALPHA / 2])
    tail = min((differences <= 0).sum(), (differences >= 0).sum())
    p_value = min(1.0, 2 * (tail + 1) / (samples + 1))
    whole = f1_of(counts.sum(axis=0))
    return Bootstrap(float(whole[0] - whole[1]), float(low), float(high), float(p_value))
