"""`Study`: a grid of settings in, a table of runs out."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from pathlib import Path
from typing import Any, Self

import pandas as pd

from workbench.data.dictionary import read_dictionary
from workbench.errors import InputError
from workbench.runs import workers
from workbench.runs.executor import Executor
from workbench.runs.forecast import forecast
from workbench.runs.plan import CHOSEN, Planned, Planner, plan_rows
from workbench.runs.store import (
    UNCONSTRAINED,
    Record,
    Store,
    curve_table,
    run_table,
    without_constraints,
)
from workbench.settings.config import RunConfig
from workbench.settings.machine import choose_device, hardware
from workbench.settings.parts import model_name
from workbench.study.notebook.command import DryRun, told
from workbench.study.notebook.run_files import read_resumed, table_attrs
from workbench.study.search.grid import constrained_twins, crossed_configs
from workbench.study.search.matching import matched
from workbench.study.search.trials import (
    TRIALS,
    Chosen,
    Search,
    all_trials,
    run_trials,
    searches_for,
    trial_table,
    won,
)
from workbench.study.search.winners import (
    Winner,
    newest_winners,
    read_winners,
    swept_names,
    winners_of,
    with_winners,
    write_winners,
)
from workbench.study.show.findings import breakdown_table
from workbench.study.show.table import Table
from workbench.study.stats.breakdown import breakdown
from workbench.study.stats.comparison import Comparison, compare
from workbench.study.tables import plan_table, score_table
from workbench.tagging.bootstrap import Bootstrap, paired_bootstrap
from workbench.tagging.tagger import Tagger
from workbench.training.trust import warn_of_faults

log = logging.getLogger("workbench")


class Study:
    """Every combination of `axes`, each a list of values for a setting, applied to `config`.

        runs = Study(RunConfig(), potential=["vanilla", "d-trilinear"], seed=[1, 2, 3]).run()

    `config` may be several configs. A switch or an option reaches only the models that take it.
    Finished runs are kept in the folder `store`, which studies share, and are never trained again.
    The runs and trials in `resume`, the folder that a study exported, count as finished too.

    Args:
        settings: a file of winners, as `save_settings` writes it.
        match: "parameters" widens the smaller models to the largest's count of weights.
        controls: pairs of models that ought to tie; by default two-bilinear and vanilla.
        timed: train one run at a time, and reuse only runs that were timed so on such a machine.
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
        timed: bool = False,
        **axes: Any,
    ) -> None:
        configs = crossed_configs([config] if isinstance(config, RunConfig) else config, axes)
        if match not in (None, "parameters"):
            raise InputError(f'match must be "parameters" or None, not {match!r}.')
        if match and any("hidden_size" in names for names in swept_names(configs).values()):
            raise InputError("match chooses hidden_size, so that cannot be an axis too.")
        self._match, self._timed = bool(match), timed
        self.store = Store(told().store or store, read_resumed(resume) if resume else {})
        self.winners = self._read_winners = read_winners(settings)
        self.trials = pd.DataFrame()
        """After `tune`, a row a trial. It has no test score."""
        self._grid = list(
            zip(configs, with_winners(configs, self.winners, self._match), strict=True)
        )
        self._configs = dict(under_winner for _, under_winner in self._grid)
        self._attrs = table_attrs(controls, self.store.folder, resume)
        self._records: list[Record] = []

    def plan(self) -> pd.DataFrame:
        """A row a run, without training or touching the network.

        `status` is "done", "to do", "to download" or "missing"; `note` explains the last two,
        and why a stored run is to do.
        """
        return pd.DataFrame(plan_rows(self._planned(self._planner()).values(), self.store))

    def outlook(self, trials: int = 0, jobs: int | None = 1, space: Any = None) -> Table:
        """The runs that are left, and the trials that choose them; in a dry run, their time too."""
        planner, left, notes = self._planner(), Counter[RunConfig](), []
        study, searches = self._before_search(trials, space) if trials else self, {}
        if trials:
            searches = study._searches(planner, trials, space, ready=False)
            for trial in (every := all_trials(searches)):
                key = planner.plan(trial.config).row["key"]
                if record := key and self.store.record(key, on_test=False):
                    trial.run.update(record.run)
                else:
                    left[trial.config] += 1
            notes.append(
                f"Each is the best of {trials}, so {len(every)} trials: {left.total()} to do."
                if every
                else "Every model has its tuned settings, so there is no search."
            )
            if not left:
                study, searches = study._with(won(study._configs, searches)), {}
        planned = study._planned(planner)
        plan = pd.DataFrame(plan_rows(planned.values(), self.store))
        unchosen = plan["tuned"].eq(False) & bool(searches)
        plan.loc[unchosen & (plan["status"] == "done"), "status"] = "to do"
        if told().dry_run:
            to_do = zip(planned, ~unchosen & (plan["status"] != "done"), strict=True)
            left.update(config for config, waits in to_do if waits and not planned[config].is_twin)
            notes.append(forecast(left, planner, len(self._slots(jobs))))
        table = plan_table(plan)
        return table._replace(notes=[*table.notes, *notes])

    def tune(
        self,
        trials: int = TRIALS,
        *,
        jobs: int | None = 1,
        space: Mapping[str, Any] | None = None,
        scheduler: str | None = None,
        progress: bool = True,
    ) -> Self:
        """Train `trials` runs for each model and seed, and return the study of the best on dev.

        A setting that was given stays as it is, unless `space` names it. `space` replaces the
        ranges that the components declare, name by name; None holds a setting still.
        """
        if type(trials) is not int or trials < 2:
            raise InputError(f"trials must be a whole number, 2 or more, not {trials!r}.")
        if told().dry_run:
            raise DryRun(self.outlook(trials, jobs, space).plain())
        study, planner = self._before_search(trials, space), self._planner(download=True)
        searches = study._searches(planner, trials, space)
        options = {"trials": True, "progress": progress}
        with self._executor(self._slots(jobs), scheduler, planner, **options) as executor:
            run_trials(all_trials(searches), executor)
        study = study._with(won(study._configs, searches))
        study.winners = newest_winners([*self._read_winners, *winners_of(searches, self._match)])
        study.trials = trial_table(searches)
        return study

    def save_settings(self, path: str | Path) -> None:
        """Write the winners as YAML, for `Study(settings=...)` or `-p settings FILE`."""
        if not self.winners:
            raise InputError("This study has no tuned settings. Use the one that tune() returns.")
        write_winners(Path(path).expanduser(), self.winners)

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
        slots = self._slots(jobs)
        if told().dry_run:
            raise DryRun(self.outlook(0, jobs).plain())
        planned = self._planned(planner := self._planner(download=True))
        ready = self._ready(planned)
        to_train = [config for config, run in ready.items() if not run.is_twin]
        to_do = sum(keep_weights or not self.store.record(ready[c].row["key"]) for c in to_train)
        options = {"keep_weights": keep_weights, "progress": progress}
        with self._executor(slots[: to_do or 1], scheduler, planner, **options) as executor:
            for config in to_train:
                executor.submit(config)
            ended = {one.record.run["key"]: one for one in executor.results()}
        if all(one.mistake for one in ended.values()):
            raise InputError(next(iter(ended.values())).record.run["error"])
        self._records = []
        for run in ready.values():
            record = ended[run.row["key"].removesuffix(UNCONSTRAINED)].record
            if run.is_twin:
                record = record._replace(run=without_constraints(record.run))
            self._records.append(run.named(record))
            if not record.run.get("error"):
                self.store.mark_shown(run.row["key"], {name: run.row[name] for name in CHOSEN})
        table = run_table(self._records)
        left_out = sorted({run.row["corpus"] for run in planned.values() if run.obstacle})
        table.attrs = self._attrs | {"left_out": left_out}
        return table

    def table(self) -> Table:
        """The finished runs' scores, ranked, with a column for each setting that a model varies."""
        return score_table(self._finished_runs(self._planner()), with_doubts=True)

    def compare(self, a: Mapping[str, Any], b: Mapping[str, Any]) -> Comparison:
        """The test score of the finished runs with the settings `a`, minus that with `b`."""
        return compare(self._finished_runs(self._planner()), a, b)

    def breakdown(self, a: Mapping[str, Any], b: Mapping[str, Any]) -> Table:
        """`compare`, by label, span length, unseen words and sentence length."""
        planned = self._planned(planner := self._planner()).values()
        corpora: dict[str, Any] = {run.row["key"]: run.corpus for run in planned}
        runs = self._finished_runs(planner)
        return breakdown_table(breakdown(runs, a, b, self.store, lambda run: corpora[run["key"]]))

    def curves(self) -> pd.DataFrame:
        """The learning curves of the last `run`: a row for each run's `key` and `epoch`."""
        return curve_table(self._records)

    def predictions(self, key: str) -> list[list[str]]:
        """A run's labels for each test sentence."""
        return self._predictions(key)["labels"]

    def tagger(self, key: str) -> Tagger:
        """A run's tagger, which `run(keep_weights=True)` keeps."""
        if not (folder := self.store.folder / key.removesuffix(UNCONSTRAINED) / "tagger").exists():
            raise InputError(f"The run {key!r} has no weights. Call run(keep_weights=True).")
        tagger = Tagger.load(folder)
        if key.endswith(UNCONSTRAINED):
            tagger.config = tagger._model.config = tagger.config.replace(constraints="none")
        return tagger

    def bootstrap(self, first: str, second: str, *, samples: int = 10_000) -> Bootstrap:
        """A paired bootstrap over test sentences, of one run's score minus another's, by key."""
        counts = [self._predictions(key)["counts"] for key in (first, second)]
        records = filter(None, map(self.store.record, (first, second)))
        if len({record.run["data"] for record in records}) > 1:
            raise InputError("A paired bootstrap needs two runs on the same corpus and task.")
        return paired_bootstrap(*counts, samples=samples)

    def _predictions(self, key: str) -> dict[str, Any]:
        if self.store.is_unchosen(key):
            raise InputError(
                f"The run {key!r} is a trial that no run() has chosen, so test is closed."
            )
        return self.store.predictions(key)

    def _with(self, configs: dict[RunConfig, Chosen]) -> Self:
        study = copy(self)
        study._configs, study._records = configs, []
        return study

    def _before_search(self, trials: int, space: Any) -> Self:
        """A search starts from the settings as given, unless a file has its very result."""
        configs: dict[RunConfig, Chosen] = {}
        for config, (winner, chosen) in self._grid:
            is_searched = chosen.trials == trials and not chosen.borrowed
            configs |= {winner: chosen} if is_searched and not space else {config: Chosen()}
        return self._with(configs)

    def _searches(
        self, planner: Planner, trials: int, space: Any, ready: bool = True
    ) -> dict[RunConfig, Search]:
        """By each config as given, its search, which runs at the matched width."""
        widened = matched(self._configs, planner) if self._match else self._configs
        found = searches_for(widened, planner, trials, space, ready)
        pairs = zip(self._configs, widened, strict=True)
        return {config: found[wide] for config, wide in pairs if wide in found}

    def _planner(self, download: bool = False) -> Planner:
        conditions = None
        if self._timed and (config := next(iter(self._configs), None)):
            device = str(choose_device(config.device))
            conditions = f"alone on {device}: {hardware(device)}, {config.backend}"
        return Planner(self._configs, download=download, conditions=conditions)

    def _planned(self, planner: Planner) -> dict[RunConfig, Planned]:
        """Of the configs that make one run, the first."""
        configs = matched(self._configs, planner) if self._match else self._configs
        # An encoder that other potentials use too is an axis here, and no model of its own.
        axis = {c.encoder for c in configs if model_name(dict(c)) == c.potential}
        distinct: dict[object, tuple[RunConfig, Planned]] = {}
        twins = constrained_twins(configs)
        for config, chosen in configs.items():
            run = planner.plan(twins.get(config, config))
            if config in twins and run.row["constraints"] == "decode":
                run = run._replace(row=without_constraints(run.row))
            model = {"model": run.row["potential"]} if run.row["encoder"] in axis else {}
            run = run._replace(row=run.row | chosen.columns() | model)
            distinct.setdefault(run.row["key"] or config, (config, run))
        return dict(distinct.values())

    def _ready(self, planned: dict[RunConfig, Planned]) -> dict[RunConfig, Planned]:
        """Those whose data is at hand. It warns of the others."""
        obstacles = {str(run.obstacle): run.obstacle for run in planned.values() if run.obstacle}
        if not (ready := {config: run for config, run in planned.items() if run.corpus}):
            raise next(iter(obstacles.values()), InputError("This study has no runs."))
        for reason in obstacles:
            log.warning("Left out: %s", reason)
        named = {(run.row["data"], run.config.dictionary): run.corpus for run in ready.values()}
        for (_, dictionary), corpus in named.items():
            if dictionary and corpus:
                warn_of_faults(read_dictionary(dictionary), corpus)
        resumed = {key for key, one in self.store.exported.items() if not one.run.get("dev_only")}
        if strangers := len(resumed - {run.row["key"] for run in ready.values()}):
            log.warning(f"{strangers} exported runs are of another grid or code: only stored.")
        return ready

    def _slots(self, jobs: int | None) -> list[workers.Slot]:
        jobs = told().jobs or jobs
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise InputError(f"jobs must be a whole number, 1 or more, not {jobs!r}.")
        if self._timed:  # threads wait for each other, so on several any other work distorts times
            return [workers.Slot(threads=1, card=None)]
        return workers.slots(jobs, {config.device for config in self._configs})

    def _executor(
        self, slots: list[workers.Slot], scheduler: str | None, planner: Planner, **options: bool
    ) -> Executor:
        scheduler = None if self._timed else told().scheduler or scheduler
        return Executor(self.store.with_exported(), slots, scheduler, planner, **options)

    def _finished_runs(self, planner: Planner) -> pd.DataFrame:
        planned = self._planned(planner).values()
        found = ((run, run.row["key"] and self.store.record(run.row["key"])) for run in planned)
        if not (records := [run.named(record) for run, record in found if record]):
            raise InputError("None of this study's runs is finished. Call run() first.")
        if len(records) < len(planned):
            log.warning(f"Only {len(records)} of this study's {len(planned)} runs are finished.")
        runs = run_table(records)
        runs.attrs = self._attrs
        return runs
