"""The value of a contrast in a table of runs, with its uncertainty."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
import pandas as pd

from workbench.runs.keys import PLACES
from workbench.study.claims import Contrast, Selection
from workbench.study.stats.counts import resampled_runs
from workbench.study.stats.estimates import Estimate, chance_of_winning, estimate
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


class Measured(NamedTuple):
    """A contrast on one dataset or averaged over several, and its value for each seed."""

    scope: str
    estimate: Estimate
    paired: bool
    per_seed: pd.Series
    chance: float
    """Of 100 runs of the first side, how many beat one of the second. NaN unless there are two."""
    covers_sentences: bool
    runs: pd.DataFrame


def measure(runs: pd.DataFrame, contrast: Contrast) -> Iterator[Measured]:
    """Measure a contrast on the average over datasets, then on each task's, then on each dataset.

    Scores are averaged within a seed first, so the seed is always the unit of the test. On a
    subset the seed chooses the data, and runs are paired by it; on whole corpora they are not.
    """
    selections = [selection for _, selection in contrast.terms]
    if runs.empty or any(
        one == other for i, one in enumerate(selections) for other in selections[:i]
    ):
        return
    arms, used = shared_arms(runs, selections, contrast.value)
    if used.empty:
        return
    scores = [by_seed(arm, contrast.value) for arm in arms]
    draws = resampled_runs(used, runs.attrs) if contrast.value == "test" else {}
    keys = [by_seed(arm, "key") for arm in arms] if draws else []
    weights = [weight for weight, _ in contrast.terms]
    for scope, members in _scopes(used):
        datasets = list(members["dataset"].unique())
        samples = [seed_means(arm, datasets) for arm in scores]
        shared = pd.concat(samples, axis="columns", join="inner")
        if paired := bool((members["fraction"] < 1).any()):
            samples = [sample[shared.index] for sample in samples]
        if not all(map(len, samples)):
            continue
        resampled = None
        if draws and draws.keys() >= set(members["key"]):
            grids = (own.loc[s.index, datasets] for own, s in zip(keys, samples, strict=True))
            resampled = [
                np.mean([[draws[key] for key in seed] for seed in grid.to_numpy()], axis=1)
                for grid in grids
            ]
        arrays = [sample.to_numpy() for sample in samples]
        found = estimate(arrays, weights, paired=paired, resampled=resampled)
        chance = chance_of_winning(*arrays, paired=paired) if weights == [1, -1] else np.nan
        per_seed = shared.mul(weights).sum(axis="columns")
        yield Measured(scope, found, paired, per_seed, chance, resampled is not None, members)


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
