"""Claims, the contrasts that test them, and verdicts computed from a table of runs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from workbench.errors import InputError, unknown_name
from workbench.runs.keys import PLACES
from workbench.runs.store import SETTING_COLUMNS
from workbench.study.runs import (
    by_seed,
    evidence,
    seed_means,
    setting_text,
    varied,
    where,
    with_datasets,
)
from workbench.study.statistics import ALPHA, Estimate, estimate, holm

AVERAGE = "average"
Selection = Mapping[str, Any]


class Contrast(NamedTuple):
    """A weighted sum of mean scores, claimed to lie between `above` and `below`."""

    name: str
    terms: Sequence[tuple[float, Selection]]
    above: float = 0.0
    below: float = math.inf
    value: str = "test"

    def within(self, margin: float) -> "Contrast":
        """Claim equivalence instead: finding no difference does not show that there is none."""
        return self._replace(above=-margin, below=margin)

    def at_most(self, bound: float) -> "Contrast":
        return self._replace(above=-math.inf, below=bound)


class Claim(NamedTuple):
    """Supported when every one of its contrasts is, and contradicted when any one is.

    `runs` are the runs to test it on, where those are not the study's main ones.
    """

    text: str
    contrasts: Sequence[Contrast]
    runs: pd.DataFrame | None = None


def gap(first: str, second: str, *, value: str = "test", **at: Any) -> Contrast:
    """The model `first` minus the model `second`, both at the settings `at`."""
    terms = [(1.0, {"model": first, **at}), (-1.0, {"model": second, **at})]
    suffix = "".join(f", {name} {setting}" for name, setting in at.items())
    return Contrast(
        f"{first} - {second}{suffix}" + ("" if value == "test" else f" ({value})"),
        terms,
        value=value,
    )


def effect(model: str, setting: str, first: Any, second: Any, *, value: str = "test") -> Contrast:
    """One model with `setting` at `first`, minus the same with it at `second`."""
    terms = [(1.0, {"model": model, setting: first}), (-1.0, {"model": model, setting: second})]
    return Contrast(f"{model}: {setting} {first} - {second}", terms, value=value)


def wider_gap(first: str, second: str, setting: str, wide: Any, narrow: Any) -> Contrast:
    """The gap between two models with `setting` at `wide`, minus their gap with it at `narrow`."""
    terms = [
        *gap(first, second, **{setting: wide}).terms,
        *gap(second, first, **{setting: narrow}).terms,
    ]
    return Contrast(f"({first} - {second}): {setting} {wide} - {narrow}", terms)


class Measured(NamedTuple):
    """A contrast on one dataset or averaged over several, and its value for each seed."""

    scope: str
    estimate: Estimate
    paired: bool
    per_seed: pd.Series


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
    runs = with_datasets(runs, swept={name for selection in selections for name in selection})
    arms = [arm.dropna(subset=contrast.value) for arm in _arms(runs, selections)]
    arms = _by_condition(arms, selections)
    used = pd.concat(arms)
    used = used[np.all([used["dataset"].isin(arm["dataset"]) for arm in arms], axis=0)]
    if used.empty:
        return
    scores = [by_seed(arm, contrast.value) for arm in arms]
    weights = [weight for weight, _ in contrast.terms]
    for scope, members in _scopes(used):
        samples = [seed_means(arm, list(members["dataset"].unique())) for arm in scores]
        shared = pd.concat(samples, axis="columns", join="inner")
        paired = bool((members["fraction"] < 1).any())
        arrays = list(shared.to_numpy().T) if paired else [s.to_numpy() for s in samples]
        if all(map(len, arrays)):
            per_seed = shared.mul(weights).sum(axis="columns")
            yield Measured(scope, estimate(arrays, weights, paired=paired), paired, per_seed)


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


class Comparison(NamedTuple):
    """One choice of settings minus another, in points of test score, averaged over datasets."""

    difference: float
    low: float
    """With `high`, the 95% interval over seeds. With one seed, they and `p_value` are NaN."""
    high: float
    p_value: float
    seeds: int
    by_dataset: pd.DataFrame
    """The same five on each dataset, and at each value of a setting that the choices leave open."""


def compare(runs: pd.DataFrame, first: Selection, second: Selection) -> Comparison:
    for selection in (first, second):
        if not isinstance(selection, Mapping):
            raise InputError(f'Give each side as settings, such as {{"potential": {selection!r}}}.')
        chosen = runs
        for given, value in selection.items():
            name = SETTING_COLUMNS.get(given, given)
            if name not in runs:
                raise unknown_name("setting", name, runs.columns)
            held = chosen[name].astype(object).map(setting_text).replace("", "None").unique()
            if (chosen := where(chosen, {name: value})).empty:
                raise InputError(f"No finished run has {selection}. {name} is: {'; '.join(held)}.")
    rows = {
        scope: (found.value, *found.interval, found.p_value(), found.seeds)
        for scope, found, _, _ in measure(runs, Contrast("", [(1, first), (-1, second)]))
    }
    if AVERAGE not in rows:
        raise InputError("The two sides must differ, and have test scores on the same data.")
    difference, low, high, p_value, seeds = rows.pop(AVERAGE)
    by_dataset = pd.DataFrame.from_dict(rows, "index", columns=Comparison._fields[:5])
    return Comparison(difference, low, high, p_value, seeds, by_dataset)


def contrast_rows(runs: pd.DataFrame, claim: Claim, *, most: int | None = None) -> pd.DataFrame:
    """Test a claim's contrasts, each in its first `most` scopes.

    Holm's two families are the overall averages, and the rest.
    """
    runs = runs if claim.runs is None else claim.runs
    found = [
        (contrast, one)
        for contrast in claim.contrasts
        for one in islice(measure(runs, contrast), most)
    ]
    rows = []
    for overall in (True, False):
        family = [(contrast, one) for contrast, one in found if (one.scope == AVERAGE) == overall]
        # Against the nearer bound; for a claim of equivalence that is the two one-sided tests.
        nulls = [_nearer_bound(contrast, one.estimate.value) for contrast, one in family]
        raw = [one.estimate.p_value(null) for (_, one), null in zip(family, nulls, strict=True)]
        for (contrast, one), null, p, adjusted in zip(family, nulls, raw, holm(raw), strict=True):
            result = one.estimate
            holds = contrast.above < result.value < contrast.below
            verdict = "supported" if holds else "contradicted"
            if not adjusted < ALPHA:
                verdict = "not resolved" if result.seeds > 1 else "no verdict"
            needed = result.seeds_needed(null, ALPHA / len(family))
            rows.append(
                {
                    "claim": claim.text,
                    "contrast": contrast.name,
                    "claimed": _claimed(contrast),
                    "scope": one.scope,
                    "difference": result.value,
                    **dict(zip(["low", "high"], result.interval, strict=True)),
                    "test": "paired" if one.paired else "Welch",
                    "seeds": result.seeds,
                    "p": p,
                    "p_holm": adjusted,
                    "leans": "for" if holds else "against",
                    "verdict": verdict,
                    "seeds_needed": needed if verdict == "not resolved" and p >= 0 else math.nan,
                }
            )
    return pd.DataFrame(rows)


def _nearer_bound(contrast: Contrast, value: float) -> float:
    return min(contrast.above, contrast.below, key=lambda bound: abs(bound - value))


def _claimed(contrast: Contrast) -> str:
    if contrast.below == math.inf:
        return f"over {contrast.above:.3g}"
    if contrast.above == -math.inf:
        return f"under {contrast.below:.3g}"
    return f"{contrast.above:.3g} to {contrast.below:.3g}"


class Verdict(NamedTuple):
    """`seeds_needed` is NaN unless the claim is open, and `deciding` is the row that settles it."""

    verdict: str
    seeds_needed: float = math.nan
    deciding: pd.Series | None = None


def judge(claim: Claim, rows: pd.DataFrame) -> Verdict:
    """A claim's verdict, from the overall averages among its `contrast_rows`."""
    if rows.empty or (rows := rows[rows["scope"] == AVERAGE]).empty:
        return Verdict("not tested")
    rows = rows.sort_values("p")
    against = rows[rows["leans"] == "against"]
    deciding = against.iloc[0] if len(against) else rows.iloc[-1]
    if (rows["verdict"] == "contradicted").any():
        return Verdict("contradicted", deciding=deciding)
    if len(rows) < len(claim.contrasts):
        return Verdict("not tested")
    if (rows["verdict"] == "no verdict").any():
        return Verdict("no verdict", deciding=deciding)
    if (rows["verdict"] == "supported").all():
        return Verdict("supported", deciding=deciding)
    # One contrast can sink a claim, but it takes them all to carry it.
    needed = against["seeds_needed"].min() if len(against) else rows["seeds_needed"].max()
    return Verdict("not resolved", needed, deciding)
