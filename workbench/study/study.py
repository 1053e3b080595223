"""`Study`: a grid of settings in, a table of runs out."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import product
from pathlib import Path
from typing import Any, Self

import pandas as pd

from workbench.errors import InputError
from workbench.files import write_text
from workbench.runs import workers
from workbench.runs.executor import Executor
from workbench.runs.keys import PLACES
from workbench.runs.plan import DEV_ONLY, NeedsDownload, Planned, Planner
from workbench.runs.store import Record, Store, curve_table, run_table
from workbench.settings.config import RunConfig
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.settings.parts import model_name
from workbench.study.breakdown import breakdown
from workbench.study.command import DryRun, is_dry_run
from workbench.study.comparison import Comparison, compare
from workbench.study.forecast import forecast
from workbench.study.formats import Table
from workbench.study.grid import suited_configs
from workbench.study.matching import matched_widths
from workbench.study.run_files import read_exports, table_attrs
from workbench.study.search import Chosen, run_searches, searches_for, trial_table, won
from workbench.study.statistics import Bootstrap, paired_bootstrap
from workbench.study.tables import plan_table, score_table
from workbench.study.winners import (
    Winner,
    as_yaml,
    newest_winners,
    read_winners,
    swept_names,
    winners_of,
    with_winners,
)
from workbench.tagging.tagger import Tagger

# A stored run is shown under the names that this study gives its data.
NAMES = (*(name for name in PLACES if name not in MACHINE_SETTINGS), "catalogued", "model")
NAMES += tuple(Chosen().columns())
STALE = "Some stored runs are of other code, or lack some labels, and are trained again."
log = logging.getLogger("workbench")


class Study:
    """Every combination of `axes`, each a list of values for a setting, applied to `config`.

        runs = Study(RunConfig(), potential=["vanilla", "d-trilinear"], seed=[1, 2, 3]).run()

    `config` may be several configs. A switch or an option reaches only the models that take it.
    Finished runs are kept in the folder `store`, which studies share, and are never trained again.
    Those in `resume`, the folder of an exported `runs.csv` and `curves.csv`, count as finished too.

    Args:
        settings: a file of tuned settings, as `save_settings` writes it.
        match: "parameters" widens the smaller models to the largest's count of weights.
        controls: pairs of models that ought to tie; by default two-bilinear and vanilla.
    """

    def __init__(
        self,
        config: RunConfig | Iterable[RunConfig],
        *,
        store: str | Path = "runs",
        resume: str | Path | None = None,
        settings: str | Path | list[Winner] | None = None,
        match: str | None = None,
        controls: Sequence[Sequence[str]] | None = None,
        **axes: Any,
    ) -> None:
        grid = {name: _values(name, values) for name, values in axes.items()}
        configs = suited_configs(
            base.model_dump(exclude_unset=True) | dict(zip(grid, values, strict=True))
            for base in ([config] if isinstance(config, RunConfig) else config)
            for values in product(*grid.values())
        )
        if match not in (None, "parameters"):
            raise InputError(f'match must be "parameters" or None, not {match!r}.')
        if match and any("hidden_size" in names for names in swept_names(configs).values()):
            raise InputError("match chooses hidden_size, so that cannot be an axis too.")
        self._winners, self._match = read_winners(settings), match
        self._given = with_winners(configs, self._winners)
        self._store = Store(store)
        self._attrs = table_attrs(controls, self._store.folder, resume)
        self.trials = pd.DataFrame()
        """After `tune`, a row a trial. It has no test score."""
        self._exported = {r.run["key"]: r for r in read_exports(resume)} if resume else {}
        self._records: list[Record] = []

    def plan(self) -> pd.DataFrame:
        """A row a run, without training or touching the network.

        `status` is "done", "to do", "to download" or "missing"; `note` explains the last two,
        and why a stored run is to do.
        """
        rows = []
        for row, *_, stale_keys, obstacle in self._planned(self._planner(download=False)).values():
            note = str(obstacle) if obstacle else None
            if obstacle:
                status = "to download" if isinstance(obstacle, NeedsDownload) else "missing"
            elif self._finished(row):
                status = "done"
            else:
                stale = any(self._finished(row | {"key": key}) for key in stale_keys)
                status, note = "to do", STALE if stale else None
            rows.append({"status": status, **row, "note": note})
        return pd.DataFrame(rows)

    def tune(
        self,
        trials: int = 12,
        *,
        jobs: int | None = 1,
        space: Mapping[str, Any] | None = None,
        scheduler: str | None = None,
        progress: bool = True,
    ) -> Self:
        """Give each model `trials` runs on dev, and return the study of the winners.

        A setting that was given stays as it is, unless `space` names it. `space` replaces the
        ranges that the components declare, name by name; None holds a setting still.
        """
        if type(trials) is not int or trials < 2:
            raise InputError(f"trials must be a whole number, 2 or more, not {trials!r}.")
        if is_dry_run():
            raise DryRun(self._outlook(trials, jobs, space).plain())
        planner = Planner(download=True, conditions=DEV_ONLY)
        configs = self._configs(planner)
        searches = searches_for(configs, planner, trials, space)
        slots = workers.slots(_checked(jobs), {config.device for config in configs})
        distinct = list(dict.fromkeys(searches.values()))
        with Executor(self._store, slots, scheduler, planner, progress=progress) as executor:
            run_searches(distinct, executor)
        tuned = copy(self)
        tuned._given, tuned._records = won(configs, searches), []
        tuned._winners = newest_winners([*self._winners, *winners_of(distinct)])
        tuned.trials = trial_table(distinct)
        return tuned

    def save_settings(self, path: str | Path) -> None:
        """Write the tuned settings as YAML, for `Study(settings=...)` or `-p settings FILE`."""
        if not self._winners:
            raise InputError("This study has no tuned settings. Use the one that tune() returns.")
        write_text(Path(path).expanduser(), as_yaml(self._winners))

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
        slots = self._slots(_checked(jobs))
        if is_dry_run():
            raise DryRun(self._outlook(0, jobs).plain())
        planner = self._planner(download=True)
        planned = self._planned(planner)
        ready = self._ready(planned)
        options: dict[str, Any] = {"keep_weights": keep_weights, "progress": progress}
        to_do = sum(keep_weights or not self._finished(planned[config].row) for config in ready)
        with Executor(self._store, slots[: to_do or 1], scheduler, planner, **options) as executor:
            rows = {executor.submit(config): planned[config].row for config in ready}
            ended = {one.record.run["key"]: one for one in executor.results()}
        if all(one.mistake for one in ended.values()):
            raise InputError(next(iter(ended.values())).record.run["error"])
        self._records = [_named(ended[key].record, row) for key, row in rows.items()]
        runs = run_table(self._records)
        left_out = sorted({p.row["corpus"] for p in planned.values() if p.obstacle})
        runs.attrs = self._attrs | {"left_out": left_out}
        return runs

    def table(self) -> Table:
        """The finished runs' scores, ranked, with a column for each setting that a model varies."""
        return score_table(self._finished_runs())

    def compare(self, a: Mapping[str, Any], b: Mapping[str, Any]) -> Comparison:
        """The test score of the finished runs with the settings `a`, minus that with `b`."""
        return compare(self._finished_runs(), a, b)

    def breakdown(self, a: Mapping[str, Any], b: Mapping[str, Any]) -> Table:
        """`compare`, by label, span length, unseen words and sentence length."""
        planned = self._planned(self._planner(download=False)).values()
        corpora: dict[str, Any] = {run.row["key"]: run.corpus for run in planned}
        return breakdown(self._finished_runs(), a, b, self._store, lambda run: corpora[run["key"]])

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

    def _outlook(self, trials: int, jobs: int | None, space: Any = None) -> Table:
        """The runs that are left, with any trials before them; in a dry run, their time too."""
        plan, planner = self.plan(), self._planner(download=False)
        planned, left = self._planned(planner), Counter[RunConfig]()
        notes = []
        if trials:
            on_dev = Planner(download=False, conditions=DEV_ONLY)
            searches = searches_for(self._configs(on_dev), on_dev, trials, space, ready=False)
            left.update({s.config: s.replay(on_dev, self._store) for s in set(searches.values())})
            notes.append(f"Before them, {trials * len(left)} trials: {left.total()} to do.")
            if not left.total():
                tuned = copy(self)
                tuned._given = won(self._configs(on_dev), searches)
                return tuned._outlook(0, jobs)
            searched = pd.Series([config in searches for config in planned])
            plan.loc[searched & (plan["status"] == "done"), "status"] = "to do"
        left.update(
            c for c, status in zip(planned, plan["status"], strict=True) if status != "done"
        )
        if is_dry_run():
            notes.append(forecast(+left, planner, len(self._slots(_checked(jobs)))))
        table = plan_table(plan)
        return table._replace(notes=[*table.notes, *notes])

    def _configs(self, planner: Planner) -> dict[RunConfig, Chosen]:
        if not self._match:
            return self._given
        widths, matched = matched_widths(self._given, planner), {}
        for config, (names, trials) in self._given.items():
            if config in widths:
                config, names = config.replace(hidden_size=widths[config]), (*names, "hidden_size")
            matched[config] = Chosen(tuple(dict.fromkeys(names)), trials)
        return matched

    def _slots(self, jobs: int | None) -> list[workers.Slot]:
        return workers.slots(jobs, {config.device for config in self._given})

    def _conditions(self) -> str | None:
        """What a run depends on here besides its settings and data."""
        return None

    def _planner(self, *, download: bool) -> Planner:
        return Planner(download=download, conditions=self._conditions())

    def _planned(self, planner: Planner) -> dict[RunConfig, Planned]:
        """Of the configs that make one run, the first."""
        distinct: dict[object, tuple[RunConfig, Planned]] = {}
        for config, chosen in self._configs(planner).items():
            run = planner.plan(config)
            run = run._replace(row=run.row | chosen.columns())
            distinct.setdefault(run.row["key"] or config, (config, run))
        # An encoder that other potentials use too is an axis here, and no model of its own.
        axis = {c.encoder for c in self._given if model_name(dict(c)) == c.potential}
        for _, run in distinct.values():
            if run.row["encoder"] in axis:
                run.row["model"] = run.row["potential"]
        return dict(distinct.values())

    def _ready(self, planned: dict[RunConfig, Planned]) -> list[RunConfig]:
        """The configs whose data is at hand. It warns of the others, and stores `resume`'s runs."""
        obstacles = {str(run.obstacle): run.obstacle for run in planned.values() if run.obstacle}
        ready = {run.row["key"]: config for config, run in planned.items() if run.corpus}
        if not ready:
            raise next(iter(obstacles.values()), InputError("This study has no runs."))
        for reason in obstacles:
            log.warning("Left out: %s", reason)
        # All of them, since this study's own export may be about to replace the files.
        for key, record in self._exported.items():
            if not self._store.record(key):
                self._store.save(record)
        if strangers := len(self._exported.keys() - ready):
            log.warning(f"{strangers} exported runs are of another grid or code: only stored.")
        return list(ready.values())

    def _finished(self, row: dict[str, Any]) -> Record | None:
        record = row["key"] and (self._store.record(row["key"]) or self._exported.get(row["key"]))
        return _named(record, row) if record else None

    def _finished_runs(self) -> pd.DataFrame:
        rows = [run.row for run in self._planned(self._planner(download=False)).values()]
        if not (records := list(filter(None, map(self._finished, rows)))):
            raise InputError("None of this study's runs is finished. Call run() first.")
        if len(records) < len(rows):
            log.warning(f"Only {len(records)} of this study's {len(rows)} runs are finished.")
        runs = run_table(records)
        runs.attrs = self._attrs
        return runs


def _checked(jobs: int | None) -> int | None:
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise InputError(f"jobs must be a whole number, 1 or more, not {jobs!r}.")
    return jobs


def _values(name: str, values: Any) -> list[Any]:
    if isinstance(values, str | dict) or not isinstance(values, Iterable):
        return [values]
    if not (listed := values.tolist() if hasattr(values, "tolist") else list(values)):
        raise InputError(f"The list of values for {name} is empty.")
    return listed


def _named(record: Record, row: dict[str, Any]) -> Record:
    """The record with this study's names, and with any settings that were added after it."""
    return record._replace(run=row | record.run | {name: row[name] for name in NAMES})
