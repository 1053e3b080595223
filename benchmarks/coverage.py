"""How often a 95% interval holds the true difference, in simulated studies.

    python -m benchmarks.coverage

Two models tag 500 sentences of 4 words. A word's chance of being right depends on its sentence,
on how that sentence suits the model, and on the run. The truth is the mean over all of these.
"""

import numpy as np
from scipy.special import expit

from workbench.study.stats.estimates import estimate
from workbench.tagging.bootstrap import DRAWS, f1_of, resampled_scores

SENTENCES, WORDS, LEADS = 500, 4, (0.1, 0.0)
CASES = {"seeds": (0.15, 0.0), "sentences": (0.0, 0.8), "both": (0.1, 0.5), "neither": (0.0, 0.0)}


def _counts(random, lead, seeds, by_seed, by_sentence, ease):
    suits = random.normal(0, by_sentence, (SENTENCES, 1))
    right = random.binomial(WORDS, expit(lead + ease + suits + random.normal(0, by_seed, seeds)))
    return np.stack([right, *[np.full_like(right, WORDS)] * 2], axis=-1)


def _truth(spread):
    nodes, weights = np.polynomial.hermite_e.hermegauss(40)
    first, second = (expit(1.5 + lead + spread * nodes) @ weights / weights.sum() for lead in LEADS)
    return 100 * (first - second)


def coverage(seeds, by_seed, by_sentence, studies=1000):
    """For each kind of interval, the share that hold the truth, and their mean width."""
    random, truth = np.random.default_rng(0), _truth(np.linalg.norm([1, by_seed, by_sentence]))
    intervals = {"seeds alone": [], "percentiles": [], "ours": []}
    for _ in range(studies):
        ease = random.normal(1.5, 1, (SENTENCES, 1))
        sides = [_counts(random, lead, seeds, by_seed, by_sentence, ease) for lead in LEADS]
        scores = [f1_of(side.sum(axis=0)) for side in sides]
        draws = [resampled_scores(side) for side in sides]
        first, second = (
            np.take_along_axis(own, random.integers(seeds, size=(seeds, DRAWS)), 0).mean(axis=0)
            for own in draws
        )
        intervals["seeds alone"].append(estimate(scores, [1, -1]).interval)
        intervals["percentiles"].append(np.quantile(first - second, [0.025, 0.975]))
        intervals["ours"].append(estimate(scores, [1, -1], resampled=draws).interval)
    return {
        name: (np.mean([low < truth < high for low, high in own]), np.diff(own).mean())
        for name, own in intervals.items()
    }


if __name__ == "__main__":
    print(
        "| What moves the gap | Seeds | Seeds alone | Percentiles | Ours |\n|---|--:|--:|--:|--:|"
    )
    for name, spreads in CASES.items():
        for seeds in (3, 10):
            cells = (f"{share:.1%} ({w:.1f})" for share, w in coverage(seeds, *spreads).values())
            print(f"| {name} | {seeds} | {' | '.join(cells)} |", flush=True)
