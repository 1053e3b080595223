"""What a referee would hold against a result: its tuning, its training, or a failed control."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd

from workbench.study.claims import Contrast, gap
from workbench.study.stats.contrasts import AVERAGE, Measured, measure
from workbench.study.stats.selection import SYNTHETIC

CONTROLS = [["two-bilinear", "vanilla"]]
"""Pairs that ought to tie. A table of runs may name others in `attrs["controls"]`."""

_CELL = ("model", "corpus", "task", "fraction", "inputs", "recipe", "encoder", "layers")
UNTUNED, UNEQUAL, ONE_SEARCH = "untuned", "unequally tuned", "one search"
UNCONVERGED, UNLEARNED, CONTROL_FAILED = "unconverged", "failed to learn", "control failed"


def shortcomings(runs: pd.DataFrame) -> dict[str, pd.Series]:
    """For each qualifier that holds here, whether it holds of each run."""
    names = ["tuned", "own_search", "converged", "learned", "trials"]
    flags = runs.reindex(columns=names).astype(float)
    cells = runs.groupby([name for name in _CELL if name in runs], dropna=False).ngroup()
    converged = flags["converged"].groupby(cells.to_numpy()).transform("mean")
    budgets = flags["trials"].where(flags["tuned"] == 1)
    marked = {
        UNTUNED: flags["tuned"] == 0,
        UNEQUAL: budgets < budgets.max(),
        ONE_SEARCH: (flags["tuned"] == 1) & (flags["own_search"] != 1),
        # One run's flag is a noisy sign, so it takes half of a model's runs on a dataset.
        UNCONVERGED: (converged <= 0.5) & (flags["converged"] == 0),
        UNLEARNED: flags["learned"] == 0,
    }
    return {name: mark for name, mark in marked.items() if mark.any()}


def control_gaps(runs: pd.DataFrame, **at: Any) -> list[Measured]:
    """The gap within each pair that ought to tie, in every scope where both were run."""
    runs = runs.assign(model=runs["plain_model"]) if "plain_model" in runs else runs
    models = set(runs["model"])
    pairs = [pair for pair in runs.attrs.get("controls", CONTROLS) if models.issuperset(pair)]
    return [one for pair in pairs for one in measure(runs, gap(*pair, **at))]


def own_controls(runs: pd.DataFrame, contrast: Contrast) -> list[Measured]:
    """Those at the settings of each of its gaps: an average over other settings can hide one."""
    sides = [selection for _, selection in contrast.terms]
    ats = (
        {
            name: value
            for name, value in first.items()
            if name != "model" and (name, value) in second.items()
        }
        for first, second in zip(sides[::2], sides[1::2], strict=False)
    )
    return [one for at in ats if at for one in control_gaps(runs, **at)]


def differs(one: Measured) -> bool:
    low, high = one.estimate.interval
    return low > 0 or high < 0


def spoilers(
    one: Measured, controls: Sequence[Measured], published: float = math.nan
) -> list[Measured]:
    """The controls on a contrast's data that fail by enough to undo the effect seen or claimed."""
    least = min(map(abs, one.estimate.interval)) if differs(one) else abs(one.estimate.value)
    effect = min(least, abs(published))  # NaN is never the less
    return [
        control
        for control in controls
        if control.scope == one.scope or (AVERAGE not in one.scope and _data(control) <= _data(one))
        if differs(control) and abs(control.estimate.value) >= effect
    ]


def qualifiers(
    one: Measured, controls: Sequence[Measured], published: float = math.nan
) -> list[str]:
    return [*shortcomings(one.runs), *[CONTROL_FAILED] * bool(spoilers(one, controls, published))]


def _data(one: Measured) -> set[tuple[str, str]]:
    return set(zip(one.runs["corpus"], one.runs["task"].astype(str), strict=True))


def synthetic_note(runs: pd.DataFrame) -> list[str]:
    return [SYNTHETIC] if runs["synthetic"].any() else []
