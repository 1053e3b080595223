"""Tests on plain arrays: weighted sums of means across seeds, and bootstraps over sentences."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any, NamedTuple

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
        variance = (self.error**2 - self.floor) * self.seeds / seeds + self.floor
        reached = abs(self.value - null) / np.sqrt(variance)
        enough = reached >= stats.t.isf(alpha / 2, freedom) + stats.t.ppf(POWER, freedom)
        return float(seeds[enough][0]) if enough.any() else math.inf


def estimate(
    samples: Sequence[ArrayLike],
    weights: Sequence[float],
    *,
    paired: bool,
    resampled: Sequence[ArrayLike] | None = None,
) -> Estimate:
    """Estimate sum_k weights[k] * mean(samples[k]), each sample holding one score a seed.

    Paired samples are combined seed by seed. Independent ones get Welch and Satterthwaite's
    degrees of freedom, so weights (1, -1) give the paired t-test and Welch's t-test.
    With each sample's `resampled` scores [seeds, draws], the error covers test sentences too.
    """
    arms = _weighted(samples, weights, paired)
    value = float(sum(arm.mean() for arm in arms))
    sizes = np.array([len(arm) for arm in arms])
    seeds = int(sizes.min())
    if seeds < 2:
        return Estimate(value, math.nan, math.nan, seeds)
    variances = np.array([arm.var(ddof=1) for arm in arms]) / sizes
    floor = 0.0 if resampled is None else _sentence_variance(_weighted(resampled, weights, paired))
    # Scores move in steps, so seeds can tie by chance: no spread is not certainty.
    if (total := variances.sum() + floor) < 1e-20:
        return Estimate(value, math.nan, math.nan, seeds)
    freedom = total**2 / ((variances**2 / (sizes - 1)).sum() + floor**2 / _FLOOR_FREEDOM)
    return Estimate(value, math.sqrt(total), float(freedom), seeds, floor)


def _weighted(samples: Sequence[ArrayLike], weights: Sequence[float], paired: bool) -> list[Any]:
    arms = [w * np.asarray(s, dtype=float) for s, w in zip(samples, weights, strict=True)]
    return [np.sum(arms, axis=0)] if paired else arms


def _sentence_variance(arms: Sequence[np.ndarray]) -> float:
    """What the choice of sentences adds in a two-way bootstrap (Sellam et al. 2022).

    Each run's own luck on a sentence is in the spread over seeds already, and is left out.
    """
    centred = [arm - arm.mean(axis=1, keepdims=True) for arm in arms]
    whole = np.sum([arm.mean(axis=0) for arm in centred], axis=0).var()
    luck = sum(arm.var(axis=0, ddof=1).mean() / len(arm) for arm in centred)
    return max(0.0, float(whole - luck))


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


def chance_of_winning(first: ArrayLike, second: ArrayLike, *, paired: bool) -> float:
    """How often, in 100, a run of `first` beats one of `second`. A tie counts half."""
    leads = np.subtract(first, second) if paired else np.subtract.outer(first, second)
    return float(50 * (np.sign(leads) + 1).mean())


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
    counts = np.stack([first, second], axis=1)
    rounds = range(seed, seed + math.ceil(samples / DRAWS))
    scores = np.hstack([resampled_scores(counts, each) for each in rounds])[:, :samples]
    differences = scores[0] - scores[1]
    low, high = np.quantile(differences, [ALPHA / 2, 1 - ALPHA / 2])
    tail = min((differences <= 0).sum(), (differences >= 0).sum())
    p_value = min(1.0, 2 * (tail + 1) / (samples + 1))
    whole = f1_of(counts.sum(axis=0))
    return Bootstrap(float(whole[0] - whole[1]), float(low), float(high), float(p_value))
