"""The run store: a folder with one subfolder a run.

    <key>/record.json        settings, scores, times, versions, hardware and the learning curve
    <key>/predictions.json   the test labels, and each sentence's counts for a bootstrap
    <key>/shown-<n>.json     that a study showed it, as the best of n trials or with no search
    <key>/tagger/            the weights, if they were asked for
    <key>/checkpoint         the last finished epoch, while the run is unfinished

The record is written last and atomically: a run is finished exactly when it has one.
A trial's record is `dev_only`: its test scores wait with its predictions, in case it is chosen.
"""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from workbench.errors import InputError
from workbench.files import write_text
from workbench.settings.config import DEFAULTS
from workbench.settings.migration import ALWAYS_RECORDED
from workbench.training.checks import converged

FORMAT_VERSION = 1
LEADING = (
    *("corpus", "task", "inputs", "model", "encoder", "layers", "potential", "fraction", "seed"),
)
SCORES = ("parameters", "dev", "test", "precision", "recall", "seconds", "synthetic", "error")
SETTING_COLUMNS = {name: name for name in DEFAULTS} | {"precision": "training_precision"}
"""Each setting's column in a table of runs, where `precision` is a score."""
CURVE = ("key", "epoch", "loss", "dev")
IN_EVERY_RECORD = {
    *ALWAYS_RECORDED,
    *("key", "data", "model", "catalogued", "synthetic", "metric", "dev", "test", "precision"),
    *("recall", "parameters", "seconds", "train_seconds_per_epoch", "tag_seconds"),
    *("device", "backend", "hardware", "threads"),
}
UNCONSTRAINED = "u"
"""After a run's key, it names the same weights decoded with no constraints."""
_DECODED = ("dev", "test", "precision", "recall", "ill_formed")
OF_TEST = (*_DECODED[1:], *(f"{name}_unconstrained" for name in _DECODED[1:]))
log = logging.getLogger("workbench")


class Record(NamedTuple):
    """`run` is a row of the table of runs, and `curve` has a row an epoch."""

    run: dict[str, Any]
    curve: list[dict[str, Any]]


class Store:
    """The records in `exported`, by key, count as stored too."""

    def __init__(self, folder: str | Path = "runs", exported: Mapping[str, Record] = {}) -> None:
        self.exported = exported
        self.folder = Path(folder).expanduser().absolute()
        self.progress_folder = self.folder / ".progress"

    def record(self, key: str, *, on_test: bool = True) -> Record | None:
        """A run's record, or None if it is not finished. Unless `on_test`, dev's scores will do."""
        content = self._read(key, "record.json", _is_record)
        record = Record(content["run"], content["curve"]) if content else self.exported.get(key)
        if not record and key.endswith(UNCONSTRAINED):
            own = self.record(key.removesuffix(UNCONSTRAINED))
            return own and own._replace(run=without_constraints(own.run))
        if record and on_test and record.run.get("dev_only"):
            if scores := (self._read(key, "predictions.json", _are_predictions) or {}).get(
                "scores"
            ):
                run = {name: v for name, v in record.run.items() if name != "dev_only"}
                return record._replace(run=run | scores)
            exported = self.exported.get(key)
            return None if not exported or exported.run.get("dev_only") else exported
        return record

    def with_exported(self) -> "Store":
        """The store alone, after saving all those in it: a study may replace their files next."""
        alone = Store(self.folder)
        for key, record in self.exported.items():
            if not alone.record(key, on_test=not record.run.get("dev_only")):
                alone.save(record)
        return alone

    def records(self) -> list[Record]:
        keys = sorted(path.parent.name for path in self.folder.glob("*/record.json"))
        return [record for key in keys if (record := self.record(key, on_test=False))]

    def mark_shown(self, key: str, chosen: Mapping[str, Any]) -> None:
        """`chosen` says how a study came by the run. A store that is only read takes no mark."""
        with suppress(OSError):
            self._write(key, f"shown-{chosen['trials']}.json", {"chosen": chosen})

    def is_unchosen(self, key: str) -> bool:
        record = self.record(own := key.removesuffix(UNCONSTRAINED), on_test=False)
        marks = self.folder.joinpath(own).glob("shown-*.json")
        return bool(record and record.run.get("dev_only")) and not any(marks)

    def shown(self) -> Iterator[Record]:
        """Each run as each study showed it, the longest search first. Other trials stay out."""
        for folder in sorted(self.folder.glob("[!.]*/")):
            marks = (self._read(folder.name, f.name, _is_mark) for f in folder.glob("shown-*.json"))
            ways = sorted((mark["chosen"] for mark in marks if mark), key=lambda w: -w["trials"])
            record = self.record(folder.name, on_test=bool(ways))
            if record and not record.run.get("dev_only"):
                yield from (record._replace(run=record.run | way) for way in ways or [{}])

    def predictions(self, key: str) -> dict[str, Any]:
        """A run's test `labels` and its `counts` (correct, predicted, gold), by sentence."""
        own = key.removesuffix(UNCONSTRAINED)
        content = self._read(own, "predictions.json", _are_predictions) or {}
        content = content if own == key else content.get("unconstrained", {})
        if content.get("labels"):
            return content
        raise InputError(
            f"{self.folder} has no test predictions for the run {key!r}. It is not finished, "
            "has no test split, came from a CSV file, or is damaged: if so, delete its folder."
        )

    def save(
        self, record: Record, predictions: dict[str, Any] | None = None, *, trial: bool = False
    ) -> None:
        if trial:
            scores = {name: record.run[name] for name in OF_TEST if name in record.run}
            predictions = {"labels": [], "counts": [], **(predictions or {}), "scores": scores}
            record = record._replace(run=record.run | dict.fromkeys(scores) | {"dev_only": True})
        for name, content in [("predictions.json", predictions), ("record.json", record._asdict())]:
            if content:
                self._write(record.run["key"], name, content)

    def _write(self, key: str, name: str, content: Mapping[str, Any]) -> None:
        write_text(
            self.folder / key / name, json.dumps({"format_version": FORMAT_VERSION, **content})
        )

    def _read(self, key: str, name: str, is_whole: Callable[[Any], bool]) -> dict[str, Any] | None:
        path = self.folder / key / name
        try:
            content = json.loads(path.read_bytes())
            newer = content["format_version"] > FORMAT_VERSION
            if not (newer or is_whole(content)):
                raise ValueError
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (ValueError, KeyError, TypeError, AttributeError):
            log.warning("%s is damaged or incomplete, and is ignored.", path)
            return None
        if newer:
            raise InputError(f"{path} was written by a newer crf-workbench. Upgrade to read it.")
        return content


def _is_record(content: Any) -> bool:
    run, curve = content["run"], content["curve"]
    has_curve = all(epoch.keys() >= {*CURVE[1:]} for epoch in curve)
    return run.keys() >= IN_EVERY_RECORD and isinstance(run["dev"], int | float) and has_curve


def _are_predictions(content: Any) -> bool:
    return len(content["labels"]) == len(content["counts"])


def _is_mark(content: Any) -> bool:
    return isinstance(content["chosen"]["trials"], int)


def without_constraints(run: Mapping[Any, Any]) -> dict[str, Any]:
    """The row of a run with constraints="decode", had its weights been decoded with none."""
    scores = {name: run.get(f"{name}_unconstrained") for name in _DECODED if name in run}
    key = run["key"] and run["key"] + UNCONSTRAINED
    return {**run, **scores, "key": key, "constraints": "none"}


def run_table(records: Iterable[Record]) -> pd.DataFrame:
    """Convergence is judged here, so that runs of any age come under one rule."""
    runs = pd.DataFrame(
        {"tuned": False} | run | ({"converged": converged(curve)} if curve else {})
        for run, curve in records
    )
    front = [*LEADING, *SCORES, "key", "tuned", "converged", "learned"]
    return runs.reindex(columns=[*front, *(name for name in runs if name not in front)])


def curve_table(records: Iterable[Record]) -> pd.DataFrame:
    rows = [{"key": run["key"], **epoch} for run, curve in records for epoch in curve]
    return pd.DataFrame(rows, columns=None if rows else CURVE)
