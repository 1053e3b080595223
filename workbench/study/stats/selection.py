"""The table of runs, a row a run: its names, and the selections that tables and tests share."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from workbench.errors import InputError
from workbench.runs.keys import PLACES, SOURCE
from workbench.runs.store import SETTING_COLUMNS, without_constraints
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.settings.parts import OPTIONS

SYNTHETIC = "Synthetic data: these results show the machinery and are no evidence."
# What decides others comes first. The corpus and how it is read are in a dataset's name.
TELLING = dict.fromkeys(
    ["tuned", "trials", "recipe", "encoder", "optimizer", "vectors"]
    + [
        name
        for name in SETTING_COLUMNS.values()
        if name not in (*SOURCE, *MACHINE_SETTINGS, "seed")
    ]
    + ["vectors_hash", "bert_hash", "dictionary_hash", "code_hash"]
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
    names = [name for name in TELLING if name in runs and name not in within]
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


def unconstrained(runs: pd.DataFrame) -> pd.DataFrame:
    """The same runs as the papers score them: free to emit ill-formed spans.

    Runs that were exported with no such scores stay as they are.
    """
    if "dev_unconstrained" not in runs or runs.empty:
        return runs
    rows = (
        without_constraints(run)
        if run["constraints"] == "decode" and pd.notna(run["dev_unconstrained"])
        else run
        for run in runs.to_dict("records")
    )
    plain = pd.DataFrame(rows, runs.index)
    plain.attrs = runs.attrs
    return plain[~plain.duplicated(["key", "model"])]


def decoding(runs: pd.DataFrame) -> str:
    """Whether the runs on spans were constrained to well-formed ones. Empty if there are none."""
    on_spans = runs[runs["metric"] == "f1"]
    kinds = on_spans.get("decoded", on_spans.get("constraints", pd.Series())).dropna().unique()
    return " and ".join(sorted({"without" if kind == "none" else "with" for kind in kinds}))
