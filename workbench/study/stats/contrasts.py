"""The value of a contrast in a table of runs, with its uncertainty."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.runs.keys import PLACES
from workbench.study.claims import Contrast, Selection
from workbench.study.stats.counts import resampled_runs
from workbench.study.stats.estimates import ALPHA, BELOW, BEST, Estimate, estimate, holm
from workbench.study.stats.selection import (
    by_seed,
    evidence,
    seed_means,
    setting_text,
    varied,
    where,
    with_datasets,
)

AVERAGE = "average"


class Sample(NamedTuple):
    """One model's score for each seed, and the same on resampled test sets if those are known."""

    scores: pd.Series
    resampled: dict[int, np.ndarray] | None


class Measured(NamedTuple):
    """A contrast on one dataset or averaged over several, and its value for each seed."""

    scope: str
    estimate: Estimate
    per_seed: pd.Series
    covers_sentences: bool
    runs: pd.DataFrame

    @property
    def chance(self) -> float:
        """Of 100 seeds, in how many it is over 0. A tie counts half."""
        return float(50 * (np.sign(self.per_seed) + 1).mean())


def measure(runs: pd.DataFrame, contrast: Contrast) -> Iterator[Measured]:
    """Measure a contrast on the average over datasets, then on each task's, then on each dataset.

    Scores are averaged within a seed first, and runs are paired by it: a seed gives all models the
    same sentences in the same order, and the same trials.
    """
    selections = [selection for _, selection in contrast.terms]
    if runs.empty or any(
        one == other for i, one in enumerate(selections) for other in selections[:i]
    ):
        return
    arms, used = shared_arms(runs, selections, contrast.value)
    if used.empty:
        return
    draws = resampled_runs(used, runs.attrs) if contrast.value == "test" else {}
    weights = [weight for weight, _ in contrast.terms]
    for scope, members in _scopes(used):
        datasets = list(members["dataset"].unique())
        samples = [sample_of(arm, datasets, draws, contrast.value) for arm in arms]
        if found := _combined(samples, weights, contrast.value in ("dev", "test")):
            yield Measured(scope, *found, members)


def sample_of(
    runs: pd.DataFrame,
    datasets: Sequence[str],
    draws: Mapping[str, np.ndarray],
    value: str = "test",
) -> Sample:
    """The mean over `datasets`. `draws` is as `resampled_runs` gives it."""
    scores = seed_means(by_seed(runs, value), datasets)
    if not draws:
        return Sample(scores, None)
    keys = by_seed(runs, "key").reindex(scores.index, columns=list(datasets))
    if not draws.keys() >= {*keys.to_numpy().flat}:
        return Sample(scores, None)
    means = (np.mean([draws[key] for key in seed], axis=0) for seed in keys.to_numpy())
    return Sample(scores, dict(zip(scores.index, means, strict=True)))


def _combined(
    samples: Sequence[Sample], weights: Sequence[float], of_scores: bool = True
) -> tuple[Estimate, pd.Series, bool] | None:
    """Over the seeds that all have, if any: a `Measured`'s estimate, seeds and cover."""
    shared = pd.concat([sample.scores for sample in samples], axis="columns", join="inner")
    if shared.empty:
        return None
    known = [[own[seed] for seed in shared.index] for _, own in samples if own]
    resampled = known if len(known) == len(samples) else None
    found = estimate(list(shared.to_numpy().T), weights, resampled=resampled, of_scores=of_scores)
    return found, shared.mul(list(weights)).sum(axis="columns"), resampled is not None


def standings(samples: Sequence[Sample]) -> list[str]:
    """BEST for the highest mean, BELOW where the verdicts' test says so, and else "".

    The best is known only afterwards, so Holm's family is every pair.
    """
    means = [sample.scores.mean() if len(sample.scores) else -math.inf for sample in samples]
    pairs = list(combinations((i for i, mean in enumerate(means) if mean > -math.inf), 2))
    gaps = (_combined([samples[index] for index in pair], [1, -1]) for pair in pairs)
    p_values = [gap[0].p_value() if gap else math.nan for gap in gaps]
    marks, top = [""] * len(samples), means.index(max(means))
    for pair, p in zip(pairs, holm(p_values), strict=True):
        for index in pair if top in pair else ():
            marks[index] = BEST if means[index] == means[top] else BELOW if p < ALPHA else ""
    return marks


def shared_arms(
    runs: pd.DataFrame, selections: Sequence[Selection], value: str = "test"
) -> tuple[list[pd.DataFrame], pd.DataFrame]:
    """The runs of each selection, and all those of them whose `dataset` every selection has."""
    runs = with_datasets(runs, swept={name for selection in selections for name in selection})
    arms = _by_condition([arm.dropna(subset=value) for arm in _arms(runs, selections)], selections)
    used = pd.concat(arms)
    return arms, used[np.all([used["dataset"].isin(arm["dataset"]) for arm in arms], axis=0)]


def _arms(runs: pd.DataFrame, selections: Sequence[Selection]) -> Iterator[pd.DataFrame]:
    """A size or option that all sides name alike does not shut out a model that lacks it."""
    alike = [n for n, v in selections[0].items() if all(s.get(n) == v for s in selections)]
    alike = [name for name in alike if name not in PLACES]
    for selection in selections:
        arm = where(runs, {name: selection[name] for name in selection if name not in alike})
        for name in alike:
            ignored = len(where(arm, {name: None})) == len(arm)
            arm = arm if ignored else where(arm, {name: selection[name]})
        yield arm


def _by_condition(arms: list[pd.DataFrame], selections: Sequence[Selection]) -> list[pd.DataFrame]:
    """Each value of a setting that still varies in an arm becomes a dataset of its own.

    An arm that has none of those values, such as a model with no such option, serves in every one.
    """
    own = [varied(arm, ["dataset"]) for arm in arms]
    if not any(own):
        return arms
    tried = {
        name: {*arm[name].map(setting_text)} - {""}
        for arm, names in zip(arms, own, strict=True)
        for name in names
    }
    for arm, names, selection in zip(arms, own, selections, strict=True):
        others = (name for name in tried if name not in (*names, *selection))
        names += [name for name in others if tried[name] >= {*arm[name].map(setting_text)}]
    texts = [
        arm[["dataset", *names]].map(setting_text) for arm, names in zip(arms, own, strict=True)
    ]
    conditions = reduce(pd.merge, (text.drop_duplicates() for text in texts))
    conditions["condition"] = [
        ", ".join([row.pop("dataset"), *(f"{name} {row[name] or 'none'}" for name in row)])
        for row in conditions.to_dict("records")
    ]
    matches = [text.assign(row=range(len(text))).merge(conditions) for text in texts]
    return [
        arm.iloc[match["row"]].assign(dataset=match["condition"].array).reset_index(drop=True)
        for arm, match in zip(arms, matches, strict=True)
    ]


def _scopes(runs: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    pooled = evidence(runs)
    yield AVERAGE, pooled
    for (task, inputs), members in pooled.groupby(["task", "inputs"], sort=False):
        if 1 < members["dataset"].nunique() < pooled["dataset"].nunique():
            yield f"{AVERAGE} {task}, {inputs}", members
    for name, members in runs.groupby("dataset", sort=False):
        yield str(name), members
