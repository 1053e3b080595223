"""`Study`: a grid of settings in, a table of runs out."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, Self

import pandas as pd

from workbench.errors import InputError
from workbench.runs import workers
from workbench.runs.executor import Executor
from workbench.runs.plan import Planner
from workbench.runs.store import Record, Store, curve_table, run_table
from workbench.settings.config import RunConfig
from workbench.study.lineup import Lineup, named
from workbench.study.notebook.command import DryRun, is_dry_run
from workbench.study.notebook.run_files import read_resumed, table_attrs
from workbench.study.search.grid import suited_configs
from workbench.study.search.trials import Chosen, run_searches, trial_table, won
from workbench.study.search.winners import (
    Winner,
    newest_winners,
    read_winners,
    swept_names,
    winners_of,
    with_winners,
    write_winners,
)
from workbench.study.show.table import Table
from workbench.study.stats.breakdown import breakdown
from workbench.study.stats.comparison import Comparison, compare
from workbench.study.stats.estimates import Bootstrap, paired_bootstrap
from workbench.study.tables import score_table
from workbench.tagging.tagger import Tagger


class Study:
    """Every combination of `axes`, each a list of values for a setting, applied to `config`.

        runs = Study(RunConfig(), potential=["vanilla", "d-trilinear"], seed=[1, 2, 3]).run()

    `config` may be several configs. A switch or an option reaches only the models that take it.
    Finished runs are kept in the folder `store`, which studies share, and are never trained again.
    The runs and trials in `resume`, the folder that a study exported, count as finished too.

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
        self._winners = self._read_winners = read_winners(settings)
        self._store, under_winners = Store(store), with_winners(configs, self._winners, bool(match))
        self._grid = list(zip(configs, under_winners, strict=True))
        self._lineup = Lineup(
            dict(under_winners),
            self._store,
            read_resumed(resume) if resume else {},
            bool(match),
            self._conditions(configs[0]) if configs else None,
        )
        self._attrs = table_attrs(controls, self._store.folder, resume)
        self.trials = pd.DataFrame()
        """After `tune`, a row a trial. It has no test score."""
        self._records: list[Record] = []

    def plan(self) -> pd.DataFrame:
        """A row a run, without training or touching the network.

        `status` is "done", "to do", "to download" or "missing"; `note` explains the last two,
        and why a stored run is to do.
        """
        return self._lineup.plan(self._lineup.planner())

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
        lineup = self._to_tune(trials, space)
        searches = lineup.searches(
            planner := lineup.planner(download=True).for_trials(), trials, space
        )
        slots = workers.slots(_checked(jobs), {config.device for config in lineup.given})
        distinct = list(dict.fromkeys(searches.values()))
        lineup.store_exported()
        with Executor(self._store, slots, scheduler, planner, progress=progress) as executor:
            run_searches(distinct, executor)
        tuned = copy(self)
        tuned._lineup, tuned._records = replace(lineup, given=won(lineup.given, searches)), []
        tuned._winners = newest_winners([*self._read_winners, *winners_of(searches, lineup.match)])
        tuned.trials = trial_table(distinct)
        return tuned

    def save_settings(self, path: str | Path) -> None:
        """Write the tuned settings as YAML, for `Study(settings=...)` or `-p settings FILE`."""
        if not self._winners:
            raise InputError("This study has no tuned settings. Use the one that tune() returns.")
        write_winners(Path(path).expanduser(), self._winners)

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
        lineup, planner = self._lineup, self._lineup.planner(download=True)
        ready = lineup.ready(planned := lineup.planned(planner))
        options: dict[str, Any] = {"keep_weights": keep_weights, "progress": progress}
        to_do = sum(keep_weights or not lineup.finished(planned[config].row) for config in ready)
        with Executor(self._store, slots[: to_do or 1], scheduler, planner, **options) as executor:
            rows = {executor.submit(config): planned[config].row for config in ready}
            ended = {one.record.run["key"]: one for one in executor.results()}
        if all(one.mistake for one in ended.values()):
            raise InputError(next(iter(ended.values())).record.run["error"])
        self._records = [named(ended[key].record, row) for key, row in rows.items()]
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
        planned = self._lineup.planned(planner := self._lineup.planner()).values()
        corpora: dict[str, Any] = {run.row["key"]: run.corpus for run in planned}
        runs = self._finished_runs(planner)
        return breakdown(runs, a, b, self._store, lambda run: corpora[run["key"]])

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
        lineup = self._to_tune(trials, space) if trials else self._lineup
        return lineup.outlook(trials, space, len(self._slots(_checked(jobs))))

    def _to_tune(self, trials: int, space: Any) -> Lineup:
        """A search starts from the settings as given, unless a file has its very result."""
        given = (
            (tuned, chosen) if chosen.trials == trials and not space else (config, Chosen())
            for config, (tuned, chosen) in self._grid
        )
        return replace(self._lineup, given=dict(given))

    def _slots(self, jobs: int | None) -> list[workers.Slot]:
        return workers.slots(jobs, {config.device for config in self._lineup.given})

    def _conditions(self, config: RunConfig) -> str | None:
        return None

    def _finished_runs(self, planner: Planner | None = None) -> pd.DataFrame:
        runs = self._lineup.finished_runs(planner or self._lineup.planner())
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
