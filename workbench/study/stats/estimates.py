"""Tests on plain arrays: weighted sums of means across seeds."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

from workbench.tagging.bootstrap import ALPHA

POWER = 0.8
MOST_SEEDS = 100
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
