"""The table of runs, a row a run: its names, and the selections that tables and tests share."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from workbench.errors import InputError
from workbench.runs.keys import PLACES, SOURCE
from workbench.runs.store import SETTING_COLUMNS
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.settings.parts import OPTIONS

SYNTHETIC = "Synthetic data: these results show the machinery and are no evidence."
# What decides others comes first. The corpus and how it is read are in a dataset's name.
_TELLING = dict.fromkeys(
    ["tuned", "recipe", "encoder", "optimizer", "vectors"]
    + [
        name
        for name in SETTING_COLUMNS.values()
        if name not in (*SOURCE, *MACHINE_SETTINGS, "seed")
    ]
    + ["vectors_hash", "bert_hash", "code_hash"]
)


def setting_text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name}={value[name]}" for name in sorted(value))
    return "" if pd.isna(value) else f"{value:g}" if isinstance(value, float) else str(value)


def with_datasets(runs: pd.DataFrame, swept: Collection[str] = ()) -> pd.DataFrame:
    """Add the column `dataset`, which names what a run was trained on, but for what is `swept`.

    Options become text, so that runs can be grouped by them. What the study chose for a model,
    by tuning or matching, is blanked: it makes no variant of that model.
    """
    names, runs = [], _without_chosen(runs)
    for run in runs[["corpus", "synthetic", "task", "fraction", "inputs"]].to_dict("records"):
        parts = {
            "corpus": f"{run['corpus']}{' (synthetic)' if run['synthetic'] else ''}",
            "task": f" {setting_text(run['task'])}".rstrip(),
            "fraction": f", {100 * run['fraction']:g}%" if run["fraction"] < 1 else "",
            "inputs": f", {run['inputs']}",
        }
        names.append("".join(parts[name] for name in parts if name not in swept).lstrip(", "))
    options = {name: runs[name].map(setting_text) for name in OPTIONS if name in runs}
    return runs.assign(dataset=pd.Series(names, index=runs.index, dtype=str), **options)


def _without_chosen(runs: pd.DataFrame) -> pd.DataFrame:
    if "chosen_settings" not in runs:
        return runs
    chosen = [setting_text(names).split() for names in runs["chosen_settings"]]
    blanked: dict[str, Any] = {}
    for name in {name.partition(".")[0] for names in chosen for name in names}:
        if name in OPTIONS:
            blanked[name] = [
                {k: v for k, v in own.items() if f"{name}.{k}" not in names}
                if isinstance(own, dict)
                else own
                for own, names in zip(runs[name], chosen, strict=True)
            ]
        else:
            column = SETTING_COLUMNS[name]
            blanked[column] = runs[column].where(np.array([name not in own for own in chosen]))
    return runs.assign(**blanked)


def varied(runs: pd.DataFrame, within: Sequence[str]) -> list[str]:
    """The settings that tell apart runs which agree in the columns `within`, with none to spare."""
    names = [name for name in _TELLING if name in runs and name not in within]
    columns = {name: runs[name].tolist() for name in (*within, *names)}
    cells: list[Any] = list(zip(*(map(setting_text, columns[n]) for n in within), strict=True))
    found: list[str] = []
    for name in (name for name in names if len(set(map(str, columns[name]))) > 1):
        finer = list(zip(cells, map(setting_text, columns[name]), strict=True))
        if len(set(finer)) > len(set(cells)):
            found, cells = [*found, name], finer
    return found


def where(runs: pd.DataFrame, selection: Mapping[str, Any]) -> pd.DataFrame:
    for name, value in selection.items():
        column = runs[SETTING_COLUMNS.get(name, name)]
        texts = column.astype(object).map(setting_text)
        wanted = setting_text(value)
        # A record names a file, and not its folder.
        runs = runs[texts.isin([wanted, Path(wanted).name if name in PLACES else wanted])]
    return runs


def with_variants(runs: pd.DataFrame) -> pd.DataFrame:
    """`with_datasets`, and each model named with the settings in which it varies."""
    runs = with_datasets(runs)
    names = varied(runs, ["dataset", "model"])
    texts = runs[["model", *names]].map(setting_text)
    for name in names:  # a number alone says nothing
        texts[name] = texts[name].str.replace(r"^(?=[\d.e-]+$)", f"{name} ", regex=True)
    rows = texts.to_numpy()
    values = (", ".join(filter(None, row[1:])) for row in rows)
    models = [f"{row[0]} ({own})" if own else row[0] for row, own in zip(rows, values, strict=True)]
    return runs.assign(model=models)


def named_trials(trials: pd.DataFrame) -> pd.DataFrame:
    """`with_variants`, model by model. The trials of one search share the name of its first."""
    firsts = trials.drop_duplicates("search").groupby("model")
    names = pd.concat(with_variants(own) for _, own in firsts).set_index("search")
    return trials.assign(
        **{name: trials["search"].map(names[name]) for name in ("dataset", "model")}
    )


def with_constrained_models(runs: pd.DataFrame) -> pd.DataFrame:
    """Make a model that decodes under constraints a rival of the same model without them."""
    constrained = runs["constraints"] != "none"
    models = runs["model"].mask(constrained, runs["model"] + ", constrained")
    return runs.assign(model=models).drop(columns="constraints")


def by_seed(runs: pd.DataFrame, value: str) -> pd.DataFrame:
    """Seeds by datasets, of runs that differ in nothing else."""
    if runs.duplicated(["dataset", "seed"]).any():
        raise InputError(
            "Several runs share a model, a corpus and a seed, so their scores would be pooled. "
            "Give each corpus once, or keep one value of the setting in which they differ."
        )
    return runs.pivot(index="seed", columns="dataset", values=value)[runs["dataset"].unique()]


def seed_means(scores: pd.DataFrame, datasets: Sequence[str]) -> pd.Series:
    """Each seed's mean over `datasets`. A seed that lacks one of them is left out."""
    return scores.reindex(columns=list(datasets)).mean(axis="columns", skipna=False).dropna()


def evidence(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs that an average may take in: synthetic ones only when there are no others."""
    return runs if runs["synthetic"].all() else runs[~runs["synthetic"]]


def along(runs: pd.DataFrame, setting: str, fixed: Sequence[str]) -> pd.DataFrame:
    """The runs that can be compared in `setting` alone, the others in `fixed` being equal."""
    same = ["data", "fraction", "inputs", "model", *(name for name in fixed if name != setting)]
    values = runs.groupby(same, dropna=False)[setting].transform("nunique")
    return runs[values > 1]


def usual(runs: pd.DataFrame, settings: Sequence[str]) -> pd.DataFrame:
    """The runs in which each of `settings` has the value that the model was first listed with."""
    values = runs[list(settings)].map(str)
    cells = [runs[name] for name in ("data", "fraction", "inputs", "model")]
    return runs[(values == values.groupby(cells).transform("first")).all(axis="columns")]
