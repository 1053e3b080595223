"""`runs.csv` and `curves.csv`, which are enough to redraw a study or to go on with it."""

import ast
from pathlib import Path
from typing import Any

import pandas as pd

from workbench.errors import InputError
from workbench.runs.store import IN_EVERY_RECORD, LEADING, Record
from workbench.settings.parts import OPTIONS
from workbench.study.exports import exports
from workbench.study.formats import read_csv, write_csv

TEXT = ("key", "data", "corpus", "task", "model", "potential", "vectors", "error")


def write_exports(folder: Path, runs: pd.DataFrame, curves: pd.DataFrame) -> None:
    names = runs[["key", "corpus", "task", "model", "seed", "synthetic"]]
    for name, table in {"curves.csv": names.merge(curves, on="key"), "runs.csv": runs}.items():
        with exports(folder).path(name) as path:
            write_csv(path, table)


def read_exports(folder: str | Path) -> list[Record]:
    """The records of the finished runs in a study's `runs.csv` and `curves.csv`."""
    folder = Path(folder).expanduser()
    folder = folder.parent if folder.is_file() else folder
    try:
        runs, curves = (read_csv(folder / name, text=TEXT) for name in ("runs.csv", "curves.csv"))
        if absent := [
            name for name in (*LEADING, "error", *sorted(IN_EVERY_RECORD)) if name not in runs
        ]:
            raise ValueError(f"it has no column {absent[0]}")
        if not runs["key"].str.fullmatch("[0-9a-z]+", na=False).all():
            raise ValueError("the column key is damaged")
        runs = runs[runs["error"].isna()]
        for name in OPTIONS.keys() & set(runs):
            runs = runs.assign(**{name: runs[name].fillna("{}").map(ast.literal_eval)})
        curves = curves.drop(columns=["corpus", "task", "model", "seed", "synthetic"])
        epochs: dict[str, list[dict[str, Any]]] = {key: [] for key in runs["key"]}
        for row in _rows(curves):
            epochs.get(row.pop("key"), []).append(row)
    except (OSError, ValueError, KeyError, SyntaxError) as error:
        raise InputError(
            f"{folder} does not hold the runs.csv and curves.csv that a study writes: {error}"
        ) from error
    return [Record(run, epochs[run["key"]]) for run in _rows(runs)]


def _rows(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
