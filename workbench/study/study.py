"""`Study`: a grid of settings in, a table of runs out."""

import logging
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from workbench.errors import InputError
from workbench.potentials.table import potential_class
from workbench.progress import progress_bar
from workbench.study import workers
from workbench.study.job import Job, Outcome, hardware
from workbench.study.keys import PLACES
from workbench.study.plan import NeedsDownload, Planned, Planner
from workbench.study.statistics import Bootstrap, paired_bootstrap
from workbench.study.store import Record, Store, curve_table, read_exports, run_table
from workbench.tagging.config import MACHINE_SETTINGS, RunConfig
from workbench.tagging.setup import choose_device
from workbench.tagging.tagger import Tagger

# A stored run is shown under the names that this study gives its data.
NAMES = (*(name for name in PLACES if name not in MACHINE_SETTINGS), "catalogued")
log = logging.getLogger("workbench")


class Study:
    """Every combination of `axes`, each a list of values for a setting, applied to `config`.

        runs = Study(RunConfig(), potential=["vanilla", "d-trilinear"], seed=[1, 2, 3]).run()

    `config` may be several configs. Finished runs are kept in the folder `store`, which studies
    share, and are never trained again. Those in `resume`, the folder of an exported `runs.csv`
    and `curves.csv`, count as finished too.
    """

    def __init__(
        self,
        config: RunConfig | Iterable[RunConfig],
        *,
        store: str | Path = "runs",
        resume: str | Path | None = None,
        **axes: Any,
    ) -> None:
        grid = {name: _values(name, values) for name, values in axes.items()}
        self._configs = [
            base.replace(**dict(zip(grid, values, strict=True)))
            for base in ([config] if isinstance(config, RunConfig) else config)
            for values in product(*grid.values())
        ]
        self._store = Store(store)
        self._exported = {r.run["key"]: r for r in read_exports(resume)} if resume else {}
        self._records: list[Record] = []

    def plan(self) -> pd.DataFrame:
        """A row a run, without training or touching the network.

        `status` is "done", "to do", "to download" or "missing"; `note` explains the last two.
        """
        rows = []
        for row, _, _, obstacle in self._plan(download=False):
            if obstacle:
                status = "to download" if isinstance(obstacle, NeedsDownload) else "missing"
            else:
                done = row["key"] in self._exported or self._store.record(row["key"])
                status = "done" if done else "to do"
            rows.append({"status": status, **row, "note": str(obstacle) if obstacle else None})
        return pd.DataFrame(rows)

    def run(
        self,
        *,
        jobs: int | None = 1,
        scheduler: str | None = None,
        keep_weights: bool = False,
        progress: bool = True,
    ) -> pd.DataFrame:
        """Train what is not finished, and return a row a run.

        `jobs` runs train side by side (None: one a GPU, or else one a core), or all go to the
        Dask `scheduler`. A run that fails has its cause in `error` and no scores, and is tried
        again next time. Runs on data that is not to be had are left out, with a warning.
        """
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise InputError(f"jobs must be a whole number, 1 or more, not {jobs!r}.")
        planned = self._plan(download=True)
        work = self._work(planned, keep_weights)
        todo = [(job, corpus) for job, corpus in work if not job.is_done()]
        shares = self._slots(jobs)[: len(todo)]
        executor: Callable[..., workers.Outcomes]
        if scheduler:
            executor = partial(workers.on_cluster, address=scheduler)
        elif len(shares) == 1:
            executor = partial(workers.in_this_process, slot=shares[0])
        else:
            executor = partial(workers.in_processes, shares=shares)
        failed = _train(todo, executor, progress) if todo else {}
        if len(failed) == len(work) and all(outcome.mistake for outcome in failed.values()):
            raise InputError(next(iter(failed.values())).error)
        self._records = [self._record(job, failed.get(job.row["key"])) for job, _ in work]
        runs = run_table(self._records)
        runs.attrs["left_out"] = sorted({run.row["corpus"] for run in planned if run.obstacle})
        return runs

    def curves(self) -> pd.DataFrame:
        """The learning curves of the last `run`: a row for each run's `key` and `epoch`."""
        return curve_table(self._records)

    def predictions(self, key: str) -> list[list[str]]:
        """A run's labels for each test sentence."""
        return self._store.predictions(key)["labels"]

    def tagger(self, key: str) -> Tagger:
        """A run's tagger, which `run(keep_weights=True)` keeps."""
        if not (folder := self._store.folder / key / "tagger").exists():
            raise InputError(f"The run {key!r} has no weights. Call run(keep_weights=True).")
        return Tagger.load(folder)

    def bootstrap(self, first: str, second: str, *, samples: int = 10_000) -> Bootstrap:
        """A paired bootstrap over test sentences, of one run's score minus another's, by key."""
        counts = [self._store.predictions(key)["counts"] for key in (first, second)]
        records = filter(None, map(self._store.record, (first, second)))
        if len({record.run["data"] for record in records}) > 1:
            raise InputError("A paired bootstrap needs two runs on the same corpus and task.")
        return paired_bootstrap(*counts, samples=samples)

    def _slots(self, jobs: int | None) -> list[workers.Slot]:
        return workers.slots(jobs, {config.device for config in self._configs})

    def _conditions(self) -> str | None:
        """What a run depends on here besides its settings and data."""
        return None

    def _plan(self, *, download: bool) -> list[Planned]:
        planner = Planner(download=download, conditions=self._conditions())
        distinct: dict[str, Planned] = {}
        for run in map(planner.plan, self._configs):
            distinct.setdefault(run.row["key"] or repr(run.config), run)
        return list(distinct.values())

    def _work(self, planned: list[Planned], keep_weights: bool) -> workers.Work:
        obstacles = {str(run.obstacle): run.obstacle for run in planned if run.obstacle}
        work = [
            (Job(row, config, potential_class(config.potential), self._store, keep_weights), corpus)
            for row, config, corpus, _ in planned
            if corpus
        ]
        if not work:
            raise next(iter(obstacles.values()), InputError("This study has no runs."))
        for reason in obstacles:
            log.warning("Left out: %s", reason)
        keys = {job.row["key"] for job, _ in work}
        # All of them, since this study's own export may be about to replace the files.
        for key, record in self._exported.items():
            if not self._store.record(key):
                self._store.save(record)
        if strangers := len(self._exported.keys() - keys):
            log.warning("%d exported runs are not in this grid: they are only stored.", strangers)
        return work

    def _record(self, job: Job, outcome: Outcome | None) -> Record:
        if not outcome and (record := self._store.record(job.row["key"])):
            return record._replace(run=record.run | {name: job.row[name] for name in NAMES})
        return Record(job.row | {"error": outcome.error if outcome else "Its record is gone."}, [])


class TimedStudy(Study):
    """Runs one at a time, and reuses only runs that were timed in that way on such a machine."""

    def run(self, **options: Any) -> pd.DataFrame:
        options.update(scheduler=None)
        return super().run(**options)

    def _slots(self, jobs: int | None) -> list[workers.Slot]:
        # Threads wait for each other, so on several any other work distorts the times.
        return [workers.Slot(threads=1, card=None)]

    def _conditions(self) -> str:
        device = str(choose_device(self._configs[0].device))
        backend = self._configs[0].backend
        return f"alone on {device}: {hardware(device)}" + f", {backend}" * (backend != "auto")


def _values(name: str, values: Any) -> list[Any]:
    if isinstance(values, str | dict) or not isinstance(values, Iterable):
        return [values]
    if not (listed := values.tolist() if hasattr(values, "tolist") else list(values)):
        raise InputError(f"The list of values for {name} is empty.")
    return listed


def _train(
    work: workers.Work, executor: Callable[..., workers.Outcomes], progress: bool
) -> dict[str, Outcome]:
    """Execute jobs under one progress bar, and return the failures by key."""
    unfinished = {job.row["key"]: job for job, _ in work}
    failed = {}
    bar_format = "Training: {n:.1f} of {total} runs |{bar:20}| {elapsed} gone, {remaining} left"
    bar = progress_bar(total=len(work), bar_format=bar_format, disable=not progress, smoothing=0)
    show = partial(_show_progress, bar, unfinished, len(work), work[0][0].progress_file.parent)
    with bar:
        # The second pass waits for the runs that another study held during the first.
        for wait in (False, True):
            batch = [(j._replace(wait=wait), c) for j, c in work if j.row["key"] in unfinished]
            if not batch:
                break
            with closing(executor(batch, show)) as outcomes:
                for job, outcome in outcomes:
                    if outcome.busy:
                        continue
                    del unfinished[job.row["key"]]
                    if not outcome.error and not job.is_done():
                        outcome = Outcome(error=f"Its worker does not share {job.store.folder}.")
                    if outcome.error:
                        failed[job.row["key"]] = outcome
                    show()
    for row in (job.row for job, _ in work if job.row["key"] in failed):
        run = f"{row['model']} on {row['corpus']}, seed {row['seed']}"
        log.warning("Failed: %s. %s", run, failed[row["key"]].error)
    return failed


def _show_progress(bar: tqdm, unfinished: dict[str, Job], total: int, folder: Path) -> None:
    done = float(total - len(unfinished))
    for file in folder.glob("*"):
        if file.name in unfinished:
            with suppress(OSError):  # the run has just ended
                done += file.stat().st_size / unfinished[file.name].row["epochs"]
    if done > bar.n:
        bar.update(min(done, total) - bar.n)
