"""One run, from taking its lock to writing its record. This is what a worker executes."""

import logging
import platform
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import torch
from filelock import FileLock, Timeout

from workbench.data.corpus import Corpus
from workbench.errors import InputError
from workbench.files import remove_partials
from workbench.runs.built_in import require_running
from workbench.runs.fingerprint import Code
from workbench.runs.store import Record, Store
from workbench.settings.config import RunConfig
from workbench.settings.machine import hardware
from workbench.tagging.scoring import sentence_counts
from workbench.tagging.tagger import Tagger
from workbench.training.criteria import CRITERIA
from workbench.training.run import TRAINING_REVISION, fit
from workbench.training.trainer import Diverged

# torch's random state belongs to the process, so the threads of a Dask worker take turns.
ONE_AT_A_TIME = threading.Lock()
log = logging.getLogger("workbench")


class Job(NamedTuple):
    """`row` is what is known of the run beforehand."""

    row: dict[str, Any]
    config: RunConfig
    code: Code
    store: Store
    keep_weights: bool = False
    trial: bool = False
    wait: bool = False

    @property
    def folder(self) -> Path:
        return self.store.folder / self.row["key"]

    @property
    def progress_file(self) -> Path:
        """While the run trains, this file has a byte for each finished epoch."""
        return self.store.progress_folder / self.row["key"]

    def record(self) -> Record | None:
        """Its record, if it is finished and has all that was asked for."""
        record = self.store.record(self.row["key"], on_test=not self.trial)
        return record if record and (not self.keep_weights or self._has_tagger()) else None

    def _has_tagger(self) -> bool:
        try:
            Tagger.load(self.folder / "tagger", device="cpu")
        except InputError as error:
            if (self.folder / "tagger").exists():
                log.warning(error)
            return False
        return True


class Outcome(NamedTuple):
    """`busy`: another study is training the run. `mistake`: the error is the user's to mend."""

    busy: bool = False
    error: str | None = None
    mistake: bool = False


def failure(error: BaseException) -> Outcome:
    if isinstance(error, InputError):
        return Outcome(error=str(error), mistake=not isinstance(error, Diverged))
    if isinstance(error, BrokenExecutor):
        return Outcome(error="Its process died: it crashed, or ran out of memory.")
    return Outcome(error=f"{type(error).__name__}: {error}")


def execute(job: Job, corpus: Corpus, tick: Callable[[], None] | None = None) -> Outcome:
    """Train a run unless someone else has or is. A failure is returned, not raised."""
    try:
        job.folder.mkdir(parents=True, exist_ok=True)
        with ONE_AT_A_TIME, FileLock(job.folder / "lock", timeout=-1 if job.wait else 0):
            require_running(job.code.definitions)
            job.code.parts.register(dict(job.config))
            CRITERIA[job.config.criterion] = CRITERIA.find(job.code.parts.criterion)
            if not job.record():
                _train(job, corpus, tick)
    except Timeout:
        return Outcome(busy=True)
    except Exception as error:
        return failure(error)
    return Outcome()


def _train(job: Job, corpus: Corpus, tick: Callable[[], None] | None) -> None:
    remove_partials(job.folder, locked=True)
    job.progress_file.parent.mkdir(exist_ok=True)

    def mark(epoch: dict[str, Any]) -> None:
        job.progress_file.write_bytes(b"." * epoch["epoch"])
        if tick:
            tick()

    checkpoint = job.folder / "checkpoint"
    try:
        result = fit(
            job.config,
            corpus,
            progress=False,
            checkpoint=checkpoint,
            on_epoch=mark,
            decode_twice=True,
            scores_only=not job.keep_weights,
        )
    except Diverged:
        checkpoint.unlink(missing_ok=True)  # it can only diverge again, and may be gigabytes
        raise
    finally:
        job.progress_file.unlink(missing_ok=True)
    if job.keep_weights:
        result.tagger.save(job.folder / "tagger", overwrite=True)
    predictions = _counted(corpus, result.predictions)
    if plain := _counted(corpus, result.metrics.pop("labels_unconstrained", [])):
        predictions["unconstrained"] = plain
    row = {
        **job.row,
        **result.metrics,
        "hardware": hardware(result.metrics["device"]),
        "threads": torch.get_num_threads(),
        "python_version": platform.python_version(),
        **{f"{name}_version": version(name) for name in ("torch", "numba", "numpy")},
        "workbench_version": version("crf-workbench"),
        "training_revision": TRAINING_REVISION,
        "finished": datetime.now(UTC).isoformat(timespec="seconds"),
    }
    job.store.save(Record(row, list(result.history)), predictions, trial=job.trial)
    checkpoint.unlink(missing_ok=True)


def _counted(corpus: Corpus, labels: list[list[str]]) -> dict[str, Any]:
    if not labels:
        return {}
    counts = sentence_counts(corpus.test, labels, spans=corpus.scheme is not None)
    return {"labels": labels, "counts": counts.tolist()}
