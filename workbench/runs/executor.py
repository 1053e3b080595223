"""The one way that runs get trained, for a grid and for a search alike."""

import logging
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import Any, NamedTuple

from tqdm import tqdm

from workbench.data.corpus import Corpus
from workbench.errors import shorten_interrupt
from workbench.progress import progress_bar
from workbench.runs import workers
from workbench.runs.job import Job, Outcome, failure
from workbench.runs.plan import Planner
from workbench.runs.store import Record, Store
from workbench.settings.config import RunConfig

MOST_SENT = 1000  # to a cluster at once
_BAR = "Training: {n:.1f} of {total} runs |{bar:20}| {elapsed} gone, {remaining} left"
log = logging.getLogger("workbench")


class Ended(NamedTuple):
    """A failed run's record has its settings and its `error`."""

    record: Record
    mistake: bool = False
    """Whether that error is the user's to mend."""


class Executor(ExitStack):
    """Trains what `store` lacks. Its workers start when needed, and last until it is closed.

        with Executor(store, workers.slots(2, ["auto"])) as executor:
            executor.submit(config)
            for record, _ in executor.results():
                ...

    With one slot it trains in this process; with a Dask `scheduler`, slots count for nothing.
    """

    def __init__(
        self,
        store: Store,
        slots: Sequence[workers.Slot],
        scheduler: str | None = None,
        planner: Planner | None = None,
        *,
        keep_weights: bool = False,
        trials: bool = False,
        progress: bool = True,
    ) -> None:
        super().__init__()
        self.store, self.slots, self.scheduler = store, slots, scheduler
        self.planner = planner or Planner(download=True)
        self.keep_weights, self.trials, self.progress = keep_weights, trials, progress
        self._unfinished: dict[str, Job] = {}
        self._waiting: deque[tuple[Job, Corpus]] = deque()
        self._running: dict[Future[Outcome], tuple[Job, Corpus, workers.Worker]] = {}
        self._ended: deque[Ended] = deque()
        self._trained = 0

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        super().__exit__(kind, error, traceback)
        shorten_interrupt(error, "Run this cell again to go on from the last finished epoch.")

    def submit(self, config: RunConfig) -> str:
        """Queue a run, and return its key. If it is in the queue already, it is not added."""
        row, resolved, corpus, code, obstacle = self.planner.plan(config)
        if corpus is None or code is None:
            raise obstacle or AssertionError
        job = Job(row, resolved, code, self.store, self.keep_weights, self.trials)
        if record := job.record():
            self._ended.append(Ended(record))
        elif row["key"] not in self._unfinished:
            self._unfinished[row["key"]] = job
            self._waiting.append((job, corpus))
        return row["key"]

    def results(self) -> Iterator[Ended]:
        """Train, and give each run as it ends, until none is left."""
        while self._ended or self._unfinished:
            while self._ended:
                yield self._ended.popleft()
            while self._waiting and self._idle:
                (job, corpus), worker = self._waiting.popleft(), self._idle.pop()
                self._show_progress()
                self._running[worker(job, corpus)] = job, corpus, worker
            for future in wait(self._running, timeout=1, return_when=FIRST_COMPLETED).done:
                job, corpus, worker = self._running.pop(future)
                self._idle.append(worker)
                outcome = failure(error) if (error := future.exception()) else future.result()
                if outcome.busy:  # do all else first, and then wait for the study that has it
                    self._waiting.append((job._replace(wait=True), corpus))
                else:
                    self._end(job, outcome)
            if self._trained or self._unfinished:
                self._show_progress()

    def _end(self, job: Job, outcome: Outcome) -> None:
        row = self._unfinished.pop(job.row["key"]).row
        self._trained += 1
        if outcome.error or not (record := job.record()):
            error = outcome.error or f"Its worker does not share {self.store.folder}."
            log.warning(f"\nFailed: {row['model']} on {row['corpus']}, seed {row['seed']}. {error}")
            record = Record(row | {"error": error}, [])
        self._ended.append(Ended(record, outcome.mistake))

    @cached_property
    def _idle(self) -> list[workers.Worker]:
        if self.scheduler:
            return [workers.cluster(self.scheduler, self)] * MOST_SENT
        if len(self.slots) == 1:
            return [workers.this_process(self.slots[0], self._show_progress, self)]
        return [workers.own_process(slot, self) for slot in self.slots]

    @cached_property
    def _bar(self) -> tqdm:
        total, hidden = self._trained + len(self._unfinished), not self.progress
        bar = progress_bar(total=total, bar_format=_BAR, disable=hidden, smoothing=0)
        return self.enter_context(bar)

    def _show_progress(self) -> None:
        done = float(self._trained)
        for file in self.store.progress_folder.glob("*"):
            with suppress(KeyError, OSError):  # it is another study's, or has just ended
                done += file.stat().st_size / self._unfinished[file.name].row["epochs"]
        if done > self._bar.n:
            self._bar.update(min(done, self._trained + len(self._unfinished)) - self._bar.n)
