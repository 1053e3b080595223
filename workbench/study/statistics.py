"""Tests on plain arrays: weighted sums of means across seeds, and a bootstrap over sentences."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats

ALPHA = 0.05
POWER = 0.8
MOST_SEEDS = 100
BEST, BELOW = "best", "below"


class Estimate(NamedTuple):
    """A value with its standard error. With one seed, or no spread, the error is NaN."""

    value: float
    error: float
    freedom: float  # degrees of freedom
    seeds: int

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% t interval."""
        half = float(stats.t.isf(ALPHA / 2, self.freedom)) * self.error
        return self.value - half, self.value + half

    def p_value(self, null: float = 0.0) -> float:
        """Two-sided, against the hypothesis that the true value is `null`."""
        return float(2 * stats.t.sf(abs(self.value - null) / self.error, self.freedom))

    def seeds_needed(self, null: float = 0.0, alpha: float = ALPHA) -> float:
        """The seeds for 80% power, were the value and spread as seen; inf past `MOST_SEEDS`."""
        seeds = np.arange(self.seeds + 1, MOST_SEEDS + 1)
        freedom = self.freedom * (seeds - 1) / max(self.seeds - 1, 1)
        reached = abs(self.value - null) / (self.error * np.sqrt(self.seeds / seeds))
        enough = reached >= stats.t.isf(alpha / 2, freedom) + stats.t.ppf(POWER, freedom)
        return float(seeds[enough][0]) if enough.any() else math.inf


def estimate(samples: Sequence[ArrayLike], weights: Sequence[float], *, paired: bool) -> Estimate:
    """Estimate sum_k weights[k] * mean(samples[k]), each sample holding one score a seed.

    Paired samples are combined seed by seed. Independent ones get Welch and Satterthwaite's
    degrees of freedom, so weights (1, -1) give the paired t-test and Welch's t-test.
    """
    arms = [w * np.asarray(s, dtype=float) for s, w in zip(samples, weights, strict=True)]
    if paired:
        arms = [np.sum(arms, axis=0)]
    value = float(sum(arm.mean() for arm in arms))
    sizes = np.array([len(arm) for arm in arms])
    seeds = int(sizes.min())
    variances = np.array([arm.var(ddof=1) if seeds > 1 else 0.0 for arm in arms]) / sizes
    # Scores move in steps, so seeds can tie by chance: no spread is not certainty.
    if variances.sum() < 1e-20:
        return Estimate(value, math.nan, math.nan, seeds)
    freedom = variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    return Estimate(value, math.sqrt(variances.sum()), float(freedom), seeds)


def holm(p_values: ArrayLike) -> np.ndarray:
    """Holm's step-down correction. A NaN stays NaN, and still counts in the family."""
    raw = np.asarray(p_values, dtype=float)
    order = np.argsort(raw)
    adjusted = np.empty_like(raw)
    adjusted[order] = np.maximum.accumulate(raw[order] * np.arange(len(raw), 0, -1))
    return np.minimum(adjusted, 1.0)


def standings(samples: Sequence[Mapping[int, float]], *, paired: bool) -> list[str]:
    """BEST for the highest mean, BELOW where a test says so, else "". Each maps seeds to scores.

    The best is known only afterwards, so Holm's family is every pair.
    """
    means = [np.mean([*sample.values()]) if sample else -math.inf for sample in samples]
    scored = [index for index, mean in enumerate(means) if mean > -math.inf]
    pairs, p_values = list(combinations(scored, 2)), []
    for two in ([samples[index] for index in pair] for pair in pairs):
        shared = sorted(two[0].keys() & two[1].keys())
        arms = [[one[seed] for seed in (shared if paired else one)] for one in two]
        p_values.append(estimate(arms, [1, -1], paired=paired).p_value() if arms[0] else math.nan)
    marks, top = [""] * len(samples), means.index(max(means))
    for pair, p in zip(pairs, holm(p_values), strict=True):
        for index in pair if top in pair else ():
            marks[index] = BEST if means[index] == means[top] else BELOW if p < ALPHA else ""
    return marks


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
    counts = np.hstack([first, second]).astype(float)

    def difference(totals: np.ndarray) -> np.ndarray:
        correct, predicted, gold = totals[..., 0::3], totals[..., 1::3], totals[..., 2::3]
        scores = 200 * correct / np.maximum(predicted + gold, 1)
        return scores[..., 0] - scores[..., 1]

    generator, size = np.random.default_rng(seed), len(counts)
    draws = (
        np.bincount(generator.integers(size, size=size), minlength=size) for _ in range(samples)
    )
    differences = difference(np.array([draw @ counts for draw in draws]))
    low, high = np.quantile(differences, [ALPHA / 2, 1 - ALPHA / 2])
    tail = min((differences <= 0).sum(), (differences >= 0).sum())
    p_value = min(1.0, 2 * (tail + 1) / (samples + 1))
    return Bootstrap(float(difference(counts.sum(axis=0))), float(low), float(high), float(p_value))
