"""The files that are enough to redraw a study, or to go on with it."""

import ast
from pathlib import Path
from typing import Any

import pandas as pd

from workbench.encoders.registry import ENCODERS
from workbench.errors import InputError, unknown_name
from workbench.potentials.registry import POTENTIALS
from workbench.runs.store import IN_EVERY_RECORD, LEADING, Record
from workbench.settings.parts import OPTIONS
from workbench.study.notebook.exports import exports
from workbench.study.show.table import read_csv, write_csv
from workbench.study.stats import counts
from workbench.study.stats.qualifiers import CONTROLS

TEXT = ("key", "data", "corpus", "task", "model", "potential", "vectors", "error")
_OF_THE_SEARCH = ["search", "trial", "best", "at_edge", "chosen_settings"]


def write_exports(folder: Path, runs: pd.DataFrame, curves: pd.DataFrame) -> None:
    if packed := counts.packed_counts(runs):
        with exports(folder).path(counts.FILE) as path:
            path.write_bytes(packed)
    else:
        exports(folder).remove([counts.FILE])
    names = runs[["key", "corpus", "task", "model", "seed", "synthetic"]]
    curves = curves.map(lambda value: float(f"{value:.6g}") if isinstance(value, float) else value)
    for name, table in {"curves.csv": names.merge(curves, on="key"), "runs.csv": runs}.items():
        with exports(folder).path(name) as path:
            write_csv(path, table)


def table_attrs(controls: Any, store: Path | None, exported: str | Path | None) -> dict[Any, Any]:
    """What a table of runs carries beside its columns: its controls, and where its counts are."""
    pairs = CONTROLS if controls is None else controls
    if not isinstance(pairs, list | tuple) or not all(
        isinstance(pair, list | tuple) and len(pair) == len({*map(str, pair)}) == 2
        for pair in pairs
    ):
        raise InputError(f"controls must look like [[two-bilinear, vanilla]], not {controls!r}.")
    for name in {str(name) for pair in pairs for name in pair} - {*POTENTIALS, *ENCODERS}:
        if store:  # a redrawn study needs no classes
            raise unknown_name("model in controls", name, POTENTIALS)
    places = [store, exported and _folder(exported).absolute() / counts.FILE]
    return {"controls": [*map(list, pairs)], "counts": [str(place) for place in places if place]}


def _folder(exported: str | Path) -> Path:
    path = Path(exported).expanduser()
    return path.parent if path.is_file() else path


def read_trials(folder: str | Path) -> pd.DataFrame:
    """A study's `trials.csv`; an empty table if it has none."""
    if not (path := _folder(folder) / "trials.csv").exists():
        return pd.DataFrame()
    return _with_options(read_csv(path, text=TEXT))


def _with_options(runs: pd.DataFrame) -> pd.DataFrame:
    names = OPTIONS.keys() & set(runs)
    return runs.assign(**{name: runs[name].fillna("{}").map(ast.literal_eval) for name in names})


def read_exports(folder: str | Path) -> list[Record]:
    """The records of the finished runs in a study's `runs.csv` and `curves.csv`."""
    folder = _folder(folder)
    try:
        runs, curves = (read_csv(folder / name, text=TEXT) for name in ("runs.csv", "curves.csv"))
        if absent := [
            name for name in (*LEADING, "error", *sorted(IN_EVERY_RECORD)) if name not in runs
        ]:
            raise ValueError(f"it has no column {absent[0]}")
        runs = _with_options(_finished(runs))
        curves = curves.drop(columns=["corpus", "task", "model", "seed", "synthetic"])
        epochs: dict[str, list[dict[str, Any]]] = {key: [] for key in runs["key"]}
        for row in _rows(curves):
            epochs.get(row.pop("key"), []).append(row)
    except (OSError, ValueError, KeyError, SyntaxError) as error:
        raise InputError(
            f"{folder} does not hold the runs.csv and curves.csv that a study writes: {error}"
        ) from error
    return [Record(run, epochs[run["key"]]) for run in _rows(runs)]


def read_resumed(folder: str | Path) -> dict[str, Record]:
    """By key, the finished runs and trials that a study exported."""
    records = read_exports(folder)
    try:
        if not (trials := read_trials(folder)).empty:
            trials = _finished(trials).drop(columns=_OF_THE_SEARCH)
    except (OSError, ValueError, KeyError, SyntaxError) as error:
        raise InputError(f"The trials.csv in {folder} is not a study's: {error}") from error
    unscored = dict.fromkeys(IN_EVERY_RECORD | {"test"}) | {"dev_only": True}
    records[:0] = [Record(unscored | row, []) for row in _rows(trials)]  # a chosen one is in both
    return {record.run["key"]: record for record in records}


def _finished(runs: pd.DataFrame) -> pd.DataFrame:
    if not runs["key"].str.fullmatch("[0-9a-z]+", na=False).all():
        raise ValueError("the column key is damaged")
    return runs[runs["error"].isna()]


def _rows(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
