"""A small search on dev for each model and seed, so that the spread over seeds holds its luck."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pandas as pd

from workbench.errors import InputError
from workbench.runs.executor import Executor
from workbench.runs.plan import Planner
from workbench.runs.store import OF_TEST, SETTING_COLUMNS, Record, run_table
from workbench.settings.config import RunConfig
from workbench.settings.parts import model_name
from workbench.study.search.grid import constrained_twins
from workbench.study.search.spaces import Space, at_edge, given_names, points, spaces, with_values

TRIALS = 4
"""For each seed, by `python -m benchmarks.search_luck`."""
_SIZES = ("label_size", "rank")
_FRONT = ["corpus", "task", "model", "search", "seed", "trial", "dev", "best", "at_edge"]


class Chosen(NamedTuple):
    """The settings that a study chose for a run, and the trials that it spent on them."""

    names: tuple[str, ...] = ()
    trials: int = 0
    own_search: bool = False
    """Whether those trials were this seed's alone."""
    start: RunConfig | None = None
    """The first of them."""
    borrowed: bool = False
    """Whether they were another seed's, so that `tune` still has this one's to run."""

    def columns(self) -> dict[str, Any]:
        return {
            "tuned": self.trials > 0,
            "trials": self.trials,
            "own_search": self.own_search,
            "chosen_settings": " ".join(self.names) or None,
        }


class Trial(NamedTuple):
    values: dict[str, Any]
    config: RunConfig
    run: dict[str, Any]
    """Its row in the table of runs, with no test score. It is empty until the run has ended."""

    @property
    def dev(self) -> float:
        return self.run.get("dev") or 0.0


@dataclass(eq=False)
class Search:
    """One model's trials on one dataset, by seed. The store's runs are all that it keeps."""

    config: RunConfig
    space: Space
    budget: int
    names: tuple[str, ...]
    by_seed: dict[int, list[Trial]] = field(default_factory=dict)

    def add(self, seed: int) -> None:
        self.by_seed[seed] = [
            Trial(values, with_values(self.config, values | {"seed": seed}), {})
            for values in points(self.space, seed, self.budget)
        ]

    def best(self, seed: int) -> Trial:
        """Of trials that tie, the first."""
        return max(self.by_seed[seed], key=lambda trial: (not trial.run.get("error"), trial.dev))

    def winning_values(self, seed: int) -> dict[str, Any]:
        """Spelt out even if the first trial won, so that they mean the same in any study."""
        best = self.best(seed)
        ran = {name: best.run.get(SETTING_COLUMNS.get(name, name)) for name in self.space}
        return dict(best.values) or {name: ran[name] for name in ran if ran[name] is not None}

    @property
    def at_edge(self) -> list[str]:
        return at_edge(self.space, [self.best(seed).values for seed in self.by_seed])

    def rows(self) -> Iterator[dict[str, Any]]:
        about = {"at_edge": " ".join(self.at_edge), "chosen_settings": " ".join(self.names)}
        for seed, trials in self.by_seed.items():
            for number, trial in enumerate(trials):
                yield trial.run | {"trial": number, "best": trial is self.best(seed)} | about


def searches_for(
    configs: Mapping[RunConfig, Chosen],
    planner: Planner,
    budget: int,
    space: Mapping[str, Any] | None,
    ready: bool = True,
) -> dict[RunConfig, Search]:
    """The search of each config that is not tuned yet. If `ready`, those with no data get none."""
    if not isinstance(space, Mapping | None):
        raise InputError(f'space must look like {{"rank": (64, 512)}}, not {space!r}.')
    twins = constrained_twins(configs)
    cells: dict[RunConfig, RunConfig] = {}
    by_key: dict[Any, RunConfig] = {}
    held: dict[RunConfig, set[str]] = {}
    for config, chosen in configs.items():
        cell = twins.get(config, config).model_copy(update={"seed": 0})
        key = planner.plan(cell).row["key"]
        if not chosen.trials and (key or not ready):
            matched = {"hidden_size", *_SIZES} if "hidden_size" in chosen.names else set()
            for name in matched & {name for name, values in (space or {}).items() if values}:
                raise InputError(
                    f"match holds the models' sizes still, so space cannot have {name}."
                )
            cells[config] = by_key.setdefault(key or cell, cell)
            held.setdefault(cells[config], given_names(config) | matched)
    searches, before = {}, {cell: configs[config].names for config, cell in cells.items()}
    resolved = [(planner.plan(cell).config, names) for cell, names in held.items()]
    for cell, own in zip(held, spaces(resolved, space or {}) if held else (), strict=True):
        if not own:
            raise InputError(f"Nothing is left to search for {model_name(dict(cell))}: give space.")
        searches[cell] = Search(cell, own, budget, tuple(dict.fromkeys([*own, *before[cell]])))
    for config, cell in cells.items():
        searches[cell].add(config.seed)
    return {config: searches[cell] for config, cell in cells.items()}


def all_trials(searches: Mapping[RunConfig, Search]) -> list[Trial]:
    """In the study's order, so that one cut short has whole seeds."""
    own = dict.fromkeys((search, config.seed) for config, search in searches.items())
    return [trial for search, seed in own for trial in search.by_seed[seed]]


def run_trials(trials: Sequence[Trial], executor: Executor) -> None:
    keys = [executor.submit(trial.config) for trial in trials]
    ended = {record.run["key"]: record.run for record, _ in executor.results()}
    for trial, key in zip(trials, keys, strict=True):
        row = executor.planner.plan(trial.config).row
        run = row | ended[key] | {"corpus": row["corpus"]}
        trial.run.update({name: run[name] for name in run if name not in OF_TEST})


def won(
    configs: Mapping[RunConfig, Chosen], searches: Mapping[RunConfig, Search]
) -> dict[RunConfig, Chosen]:
    """The configs, each with the settings of its seed's best trial."""
    for search in set(searches.values()):
        errors = [search.best(seed).run.get("error") for seed in search.by_seed]
        if all(errors):
            name = model_name(dict(search.config))
            raise InputError(f"Every trial of {name} failed: {errors[0]}")
    winners = {}
    for config, chosen in configs.items():
        if config in searches:
            search = searches[config]
            chosen = Chosen(search.names, search.budget, True, config)
            config = with_values(config, search.best(config.seed).values)
        winners[config] = chosen
    return winners


def trial_table(searches: Mapping[RunConfig, Search]) -> pd.DataFrame:
    numbered = enumerate(dict.fromkeys(searches.values()))
    trials = run_table(Record(row | {"search": n}, []) for n, own in numbered for row in own.rows())
    trials = trials.drop(columns=[*OF_TEST, "tuned", "dev_only"], errors="ignore")
    return trials[
        [*(name for name in _FRONT if name in trials), *trials.columns.drop(_FRONT, "ignore")]
    ]
