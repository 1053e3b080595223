"""The table of runs, a row a run: its names, and the selections that tables and tests share."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import pandas as pd

from workbench.errors import InputError

SYNTHETIC = "Synthetic data: these results show the machinery and are no evidence."
# Encoders that stand as models of their own: each scores labels independently.
ENCODER_MODELS = ("rnn", "lstm", "lan")


def model_name(settings: Mapping[str, Any]) -> str:
    alone = settings["encoder"] in ENCODER_MODELS and settings["potential"] == "softmax"
    return settings["encoder"] if alone else settings["potential"]


def model_settings(name: str) -> dict[str, str]:
    """The settings that make the model `name`: the inverse of `model_name`."""
    if name in ENCODER_MODELS:
        return {"encoder": name, "potential": "softmax"}
    return {"potential": name}


def with_datasets(runs: pd.DataFrame, swept: Collection[str] = ()) -> pd.DataFrame:
    """Add the column `dataset`, which names what a run was trained on, but for what is `swept`."""
    names = [
        f"{run['corpus']}{' (synthetic)' if run['synthetic'] else ''}"
        + (f" {run['task']}" if pd.notna(run["task"]) and run["task"] else "")
        + (
            f", {100 * run['fraction']:g}%"
            if run["fraction"] < 1 and "fraction" not in swept
            else ""
        )
        + (f", {run['inputs']}" if "inputs" not in swept else "")
        for run in runs[["corpus", "synthetic", "task", "fraction", "inputs"]].to_dict("records")
    ]
    return runs.assign(dataset=pd.Series(names, index=runs.index, dtype=str))


def where(runs: pd.DataFrame, selection: Mapping[str, Any]) -> pd.DataFrame:
    for column, value in selection.items():
        runs = runs[runs[column] == value]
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
