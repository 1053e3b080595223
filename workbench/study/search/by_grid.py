"""The `tuning` study: a grid of settings, judged on dev."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from workbench.runs.store import SETTING_COLUMNS
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.study.claims import Contrast, effect
from workbench.study.notebook.exports import exports
from workbench.study.search.winners import as_yaml
from workbench.study.show.table import EACH_SEED, Table
from workbench.study.stats.published import has_own_recipe
from workbench.study.stats.qualifiers import synthetic_note
from workbench.study.stats.selection import setting_text, with_datasets
from workbench.study.tables import along, mean_sd, name_datasets_once

CELL = ["dataset", "corpus", "task", "inputs", "recipe", "encoder", "synthetic", "model"]


def searched_settings(runs: pd.DataFrame) -> list[str]:
    """The settings that take several values for one model on one dataset."""
    never = ("seed", *MACHINE_SETTINGS)
    names = [name for name in SETTING_COLUMNS.values() if name in runs and name not in never]
    runs = with_datasets(runs)
    counts = runs[names].map(setting_text).groupby([runs["dataset"], runs["model"]]).nunique()
    return [name for name in names if counts[name].max() > 1]


def search_table(runs: pd.DataFrame, searched: Sequence[str]) -> Table:
    """Every candidate's dev score, and for each model the best of those with the most seeds.

    Test scores are not looked at.
    """
    cells = with_datasets(runs).groupby(
        list(dict.fromkeys([*CELL, *searched])), sort=False, dropna=False
    )
    data = cells.agg(
        parameters=("parameters", "max"),
        dev=("dev", "mean"),
        sd=("dev", "std"),
        seeds=("dev", "size"),
    ).reset_index()
    ranked = data.sort_values(["seeds", "dev", "parameters"], ascending=[False, False, True])
    data["chosen"] = ~ranked.duplicated(["dataset", "model"])
    text = data[["dataset", "model", *searched]].map(setting_text)
    text["parameters"] = data["parameters"].map("{:,.0f}".format)
    text["dev"] = list(map(mean_sd, data["dev"], data["sd"]))
    text[EACH_SEED] = [" ".join(f"{score:.2f}" for score in cell["dev"]) for _, cell in cells]
    text["chosen"] = ["yes" if chosen else "" for chosen in data["chosen"]]
    return name_datasets_once(Table("Dev scores", text, data, synthetic_note(runs)))


def write_grid_winners(search: Table, searched: Sequence[str], path: Path) -> None:
    """Write a papermill parameter file whose one parameter, `tuned`, the other studies take."""
    winners = []
    for _, tried in search.data.convert_dtypes().groupby(["dataset", "model"], sort=False):
        [best] = tried[tried["chosen"]].to_dict("records")
        chosen = [name for name in searched if tried[name].nunique(dropna=False) > 1]
        settings = {name: best[at] for name, at in SETTING_COLUMNS.items() if at in chosen}
        winners.append({name: best[name] for name in CELL[1:]} | {"settings": settings})
    exports(path.parent).write_text(path.name, as_yaml(winners))


def one_at_a_time(runs: pd.DataFrame, searched: Sequence[str]) -> dict[str, pd.DataFrame]:
    """For each setting, the dev scores of the runs that vary it, averaged over the others."""
    cell = ["corpus", "task", "inputs", "fraction", "synthetic", "metric", "model", "seed"]
    cell += ["constraints"] * ("constraints" not in searched)
    slices = {}
    for name in searched:
        part = along(runs, name, searched)
        others = ["corpus", "task", *(other for other in searched if other != name)]
        part = part.assign(others=part.groupby(others, dropna=False).ngroup())
        # A value that another grid tried in only a few places would be averaged over less.
        places = part.groupby(["model", name])["others"].transform("nunique")
        part = part[places == places.groupby(part["model"]).transform("max")]
        cells = part.groupby([*cell, name], sort=False, dropna=False, as_index=False)
        slices[name] = cells[["dev"]].mean()
    return slices


def rivals(slices: Mapping[str, pd.DataFrame], setting: str) -> list[Contrast]:
    """For each model under the paper's recipe, the middle value of `setting` minus each other."""
    contrasts = []
    for model, members in slices[setting].groupby("model", sort=False) if setting in slices else ():
        values = sorted(members[setting].unique())
        middle = values.pop(len(values) // 2)
        if not has_own_recipe(str(model)):
            contrasts += [effect(str(model), setting, middle, v, value="dev") for v in values]
    return contrasts
