"""What `Study.compare` answers."""

from collections.abc import Mapping
from dataclasses import dataclass, fields

import pandas as pd

from workbench.errors import InputError, unknown_name
from workbench.runs.store import SETTING_COLUMNS
from workbench.study.claims import Contrast, Selection
from workbench.study.stats.contrasts import AVERAGE, measure
from workbench.study.stats.qualifiers import control_gaps, own_controls, qualifiers
from workbench.study.stats.selection import setting_text, where


@dataclass(frozen=True)
class Comparison:
    """One choice of settings minus another, in points of test score, averaged over datasets."""

    difference: float
    low: float
    """With `high`, the 95% interval. With one seed, they and `p_value` are NaN."""
    high: float
    p_value: float
    seeds: int
    chance: float
    qualifiers: tuple[str, ...]
    by_dataset: pd.DataFrame
    """The same on each dataset, and at each value of a setting that the choices leave open."""

    def __repr__(self) -> str:
        numbers = (f"{name}={v:.4g}" for name, v in vars(self).items() if pd.api.types.is_number(v))
        return f"Comparison({', '.join(numbers)}, qualifiers={self.qualifiers})"


def compare(runs: pd.DataFrame, first: Selection, second: Selection) -> Comparison:
    require_runs(runs, first, second)
    contrast = Contrast("", [(1, first), (-1, second)])
    controls = control_gaps(runs) + own_controls(runs, contrast)
    rows = {}
    for one in measure(runs, contrast):
        found, doubts = one.estimate, tuple(qualifiers(one, controls))
        numbers = (found.value, *found.interval, found.p_value(), found.seeds)
        rows[one.scope] = (*numbers, one.chance, doubts)
    if AVERAGE not in rows:
        raise InputError(
            "The two sides must differ, and have test scores on the same data and seeds."
        )
    average, names = rows.pop(AVERAGE), [one.name for one in fields(Comparison)[:-1]]
    return Comparison(*average, pd.DataFrame.from_dict(rows, "index", columns=names))


def require_runs(runs: pd.DataFrame, *selections: Selection) -> None:
    for selection in selections:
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
