import math
from itertools import product

import numpy as np
import pytest
from scipy import stats

from benchmarks.coverage import CASES, coverage
from workbench.study.stats.estimates import estimate, expected_best, holm
from workbench.tagging.bootstrap import paired_bootstrap


def test_paired_samples_get_the_paired_test():
    a, b, c, d = np.random.default_rng(0).normal(size=(4, 5))
    ours = estimate([a, b, c, d], [1, -1, -1, 1])
    theirs = stats.ttest_rel(a - b, c - d)
    assert ours.p_value() == pytest.approx(theirs.pvalue)
    assert ours.interval == pytest.approx(tuple(theirs.confidence_interval()))


@pytest.mark.parametrize("samples", [[[91.0], [90.0]], [[91.1, 91.1], [90.1, 90.1]]])
def test_one_seed_or_no_spread_proves_nothing(samples):
    result = estimate(samples, [1, -1])
    assert result.value == pytest.approx(1)
    assert math.isnan(result.p_value())


def test_intervals_cover_the_truth():
    draws = np.random.default_rng(1).normal(size=(2000, 4, 5)) * [[1], [2], [0.5], [1]]
    draws[:, 0] += 3
    results = np.array(
        [
            estimate(
                draw,
                [1, -1, -1, 1],
            )[:3]
            for draw in draws
        ]
    )
    values, errors, freedoms = results.T
    assert 0.935 < np.mean(abs(values - 3) < stats.t.isf(0.025, freedoms) * errors) < 0.97


def test_holm_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([math.nan, 0.02, 0.9]) == pytest.approx([math.nan, 0.06, 1], nan_ok=True)


def test_the_seeds_needed_give_the_promised_power():
    seen = estimate([[0.7 - 1, 0.7, 0.7 + 1]], [1])  # mean 0.7, sd 1
    needed = int(seen.seeds_needed())
    draws = np.random.default_rng(0).normal(0.7, 1, (4000, needed))
    assert 0.78 < np.mean(stats.ttest_1samp(draws, 0, axis=1).pvalue < 0.05) < 0.86
    assert estimate([[-1, 0.01, 1]], [1]).seeds_needed() == math.inf


def sentence_counts(generator, accuracy, lengths):
    return np.column_stack([generator.binomial(lengths, accuracy), lengths, lengths])


def test_the_bootstrap_agrees_with_scipys():
    generator = np.random.default_rng(0)
    gold = generator.integers(1, 9, 300)
    first, second = (sentence_counts(generator, accuracy, gold) for accuracy in (0.9, 0.87))
    first[:, 1] += generator.integers(2, size=300) * (gold > 7)

    def difference(index):
        totals = first[index].sum(axis=0), second[index].sum(axis=0)
        one, other = (
            100 * stats.hmean([right / said, right / true]) for right, said, true in totals
        )
        return one - other

    theirs = stats.bootstrap(
        [np.arange(300)], difference, method="percentile", n_resamples=1000, random_state=0
    )
    ours = paired_bootstrap(first, second)
    assert ours.difference == pytest.approx(difference(np.arange(300)))
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs.confidence_interval), abs=0.3)
    assert paired_bootstrap(first, first, samples=100) == (0, 0, 0, 1)


def test_the_bootstrap_seldom_parts_equal_taggers():
    generator, lengths = np.random.default_rng(0), np.full(100, 12)
    pairs = ([sentence_counts(generator, 0.9, lengths) for _ in range(2)] for _ in range(200))
    assert np.mean([paired_bootstrap(*pair, samples=200).p_value < 0.05 for pair in pairs]) < 0.08


@pytest.mark.parametrize("case", ["seeds", "sentences"])
@pytest.mark.slow
def test_an_interval_covers_seeds_and_sentences(case):
    found = coverage(5, *CASES[case], studies=300)
    assert 0.92 < found["ours"][0] < 0.985
    assert case == "seeds" or found["seeds alone"][0] < 0.92


def test_the_expected_best_is_the_mean_over_every_draw():
    scores = [3.0, 1.0, 7.0, 3.0]
    means = [np.mean([max(draw) for draw in product(scores, repeat=n)]) for n in (1, 2, 3, 4)]
    assert list(expected_best(scores)) == pytest.approx(means)
