"""What a referee would hold against a result: no tuning, no convergence, or a failed control."""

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
UNTUNED, UNEQUAL, CONTROL_FAILED = "untuned", "unequally tuned", "control failed"


def shortcomings(runs: pd.DataFrame) -> dict[str, list[str]]:
    """For each qualifier that holds of some models here, those models."""
    flags = runs.reindex(columns=["tuned", "converged", "learned", "trials"]).astype(float)
    cells = runs.groupby([name for name in _CELL if name in runs], dropna=False).ngroup()
    converged = flags["converged"].groupby(cells.to_numpy()).transform("mean")
    budgets = flags["trials"].where(flags["tuned"] == 1)
    marked = {
        UNTUNED: flags["tuned"] == 0,
        UNEQUAL: budgets < budgets.max(),
        # One run's flag is a noisy sign, so it takes half of a model's runs on a dataset.
        "unconverged": converged <= 0.5,
        "failed to learn": flags["learned"] == 0,
    }
    found = {name: list(runs["model"][mark.to_numpy()].unique()) for name, mark in marked.items()}
    return {name: models for name, models in found.items() if models}


def control_gaps(runs: pd.DataFrame, **at: Any) -> list[Measured]:
    """The gap within each pair that ought to tie, in every scope where both were run."""
    runs = runs.assign(model=runs["plain_model"]) if "plain_model" in runs else runs
    models = set(runs["model"])
    pairs = [pair for pair in runs.attrs.get("controls", CONTROLS) if models.issuperset(pair)]
    return [one for pair in pairs for one in measure(runs, gap(*pair, **at))]


def own_controls(runs: pd.DataFrame, contrast: Contrast) -> list[Measured]:
    """Those at the settings that its sides share: an average over other settings can hide a gap."""
    first, *others = (selection.items() for _, selection in contrast.terms)
    at = {n: v for n, v in first if n != "model" and all((n, v) in other for other in others)}
    return control_gaps(runs, **at) if at else []


def _failed(control: Measured) -> bool:
    low, high = control.estimate.interval
    return low > 0 or high < 0


def qualifiers(
    one: Measured, controls: Sequence[Measured], published: float = math.nan
) -> list[str]:
    """Those of a measured contrast. A control counts if it fails by the effect seen or claimed."""
    effect = min(abs(one.estimate.value), abs(published))  # NaN is never the less
    spoilt = any(
        _failed(control) and abs(control.estimate.value) >= effect
        for control in controls
        if control.scope == one.scope or (AVERAGE not in one.scope and _data(control) <= _data(one))
    )
    return [*shortcomings(one.runs), *[CONTROL_FAILED] * spoilt]


def _data(one: Measured) -> set[tuple[str, str]]:
    return set(zip(one.runs["corpus"], one.runs["task"].astype(str), strict=True))


def synthetic_note(runs: pd.DataFrame) -> list[str]:
    return [SYNTHETIC] if runs["synthetic"].any() else []


def caveats(runs: pd.DataFrame) -> list[str]:
    """The notes that go under every table and figure of these runs' scores."""
    notes, everyone = synthetic_note(runs), runs["model"].nunique()
    for name, models in shortcomings(runs).items():
        named = "all models" if len(models) == everyone > 1 else ", ".join(models)
        notes.append(f"{name.capitalize()}: {named}.")
    controls = control_gaps(runs)
    for one in filter(_failed, controls):
        several = len({control.scope for control in controls}) > 2
        if several or one.scope != AVERAGE:
            pair, where = " - ".join(one.runs["model"].unique()), f" ({one.scope})" * several
            notes.append(
                f"Control failed: {pair} should be 0, and is {one.estimate.value:+.2f}{where}."
            )
    return notes
