"""An equal search on dev for every model, by Optuna, over the executor and the store."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import optuna
import pandas as pd

from workbench.errors import InputError
from workbench.runs.executor import Executor
from workbench.runs.plan import Planner
from workbench.runs.store import SETTING_COLUMNS, Record, run_table
from workbench.settings.config import RunConfig
from workbench.settings.parts import model_name
from workbench.study.search.spaces import Space, at_edge, given_names, spaces, with_values

ROUND = 4
"""Trials are asked for and told in whole rounds, so the order in which they end changes nothing."""
_RANDOM_TRIALS = 7  # after the first, which has the settings as given
_SIZES = ("label_size", "rank")
_FRONT = ["corpus", "task", "model", "search", "trial", "dev", "best", "at_edge"]
_NOT_OF_TRIALS = ["test", "precision", "recall", "tag_seconds", "tuned", "dev_only"]


class Chosen(NamedTuple):
    """The settings that a study chose for a run, and the trials that it spent on them."""

    names: tuple[str, ...] = ()
    trials: int = 0

    def columns(self) -> dict[str, Any]:
        names = " ".join(self.names) or None
        return {"tuned": self.trials > 0, "trials": self.trials, "chosen_settings": names}


class Trial(NamedTuple):
    values: dict[str, Any]
    run: dict[str, Any]

    @property
    def dev(self) -> float:
        return self.run.get("dev") or 0.0


class Search:
    """One model's trials on one dataset. It keeps nothing on disk: the store's runs replay it."""

    def __init__(self, config: RunConfig, space: Space, budget: int, chosen: Chosen) -> None:
        self.config, self.space, self.budget = config, space, budget
        self.chosen = Chosen(tuple(dict.fromkeys([*space, *chosen.names])), budget)
        self.trials: list[Trial] = []
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        sampler = optuna.samplers.TPESampler(n_startup_trials=_RANDOM_TRIALS, seed=0)
        self._study = optuna.create_study(direction="maximize", sampler=sampler)
        self._asked: list[tuple[optuna.Trial | None, dict[str, Any]]] = []

    def ask(self) -> list[RunConfig]:
        """The next round; none once the budget is spent."""
        for number in range(len(self.trials), min(len(self.trials) + ROUND, self.budget)):
            trial = self._study.ask(self.space) if number else None
            values = {name: _rounded(v) for name, v in (trial.params if trial else {}).items()}
            self._asked.append((trial, values))
        return [with_values(self.config, values) for _, values in self._asked]

    def tell(self, runs: Sequence[dict[str, Any]]) -> None:
        for (trial, values), run in zip(self._asked, runs, strict=True):
            self.trials.append(Trial(values, run))
            if trial:
                self._study.tell(trial, self.trials[-1].dev)
        self._asked = []

    def replay(self, planner: Planner, stored: Callable[[str], Record | None]) -> int:
        """Go as far as the stored runs lead, and return how many trials are still to train."""
        while configs := self.ask():
            keys = (planner.plan(config).row["key"] for config in configs)
            runs = [record.run for key in keys if key and (record := stored(key))]
            if len(runs) < len(configs):
                return self.budget - len(self.trials) - len(runs)
            self.tell(runs)
        return 0

    @property
    def best(self) -> Trial:
        """Of trials that tie, the first."""
        finished = [trial for trial in self.trials if not trial.run.get("error")]
        if not finished:
            cause = self.trials[0].run["error"]
            raise InputError(f"Every trial of {model_name(dict(self.config))} failed: {cause}")
        return max(finished, key=lambda trial: trial.dev)

    @property
    def winning_values(self) -> dict[str, Any]:
        """Spelt out even if the first trial won, so that they mean the same in any study."""
        ran = {name: self.best.run.get(SETTING_COLUMNS.get(name, name)) for name in self.space}
        return self.best.values or {name: ran[name] for name in ran if ran[name] is not None}

    def rows(self) -> Iterator[dict[str, Any]]:
        best = self.best
        for number, trial in enumerate(self.trials):
            edges = at_edge(self.space, trial.values) if trial is best else []
            yield trial.run | {
                "trial": number,
                "best": trial is best,
                "at_edge": " ".join(edges),
                "chosen_settings": " ".join(self.chosen.names),
            }


def _rounded(value: Any) -> Any:
    """Three digits read well, and come out the same on every machine."""
    return float(f"{value:.3g}") if isinstance(value, float) else value


def searches_for(
    configs: Mapping[RunConfig, Chosen],
    planner: Planner,
    budget: int,
    space: Mapping[str, Any] | None,
    ready: bool = True,
) -> dict[RunConfig, Search]:
    """The search of each config that is not tuned yet; its seeds share it.

    The trials take a seed of their own, so that those which confirm the winner are fresh.
    If `ready`, configs whose data is not to be had get none.
    """
    if not isinstance(space, Mapping | None):
        raise InputError(f'space must look like {{"rank": (64, 512)}}, not {space!r}.')
    seed = next(seed for seed in count() if all(config.seed != seed for config in configs))
    cells: dict[RunConfig, RunConfig] = {}
    by_key: dict[Any, RunConfig] = {}
    held: dict[RunConfig, set[str]] = {}
    for config, chosen in configs.items():
        cell = config.model_copy(update={"seed": seed})
        key = planner.plan(cell).row["key"]
        if not chosen.trials and (key or not ready):
            matched = {"hidden_size", *_SIZES} if "hidden_size" in chosen.names else set()
            for name in matched & {name for name, values in (space or {}).items() if values}:
                raise InputError(
                    f"match holds the models' sizes still, so space cannot have {name}."
                )
            cells[config] = by_key.setdefault(key or cell, cell)
            held.setdefault(cells[config], given_names(config) | matched)
    searches, before = {}, {cell: configs[config] for config, cell in cells.items()}
    resolved = [(planner.plan(cell).config, names) for cell, names in held.items()]
    for cell, own in zip(held, spaces(resolved, space or {}) if held else (), strict=True):
        if not own:
            raise InputError(f"Nothing is left to search for {model_name(dict(cell))}: give space.")
        searches[cell] = Search(cell, own, budget, before[cell])
    return {config: searches[cell] for config, cell in cells.items()}


def won(
    configs: Mapping[RunConfig, Chosen], searches: Mapping[RunConfig, Search]
) -> dict[RunConfig, Chosen]:
    """The configs with their winners' settings."""
    winners = {}
    for config, chosen in configs.items():
        if search := searches.get(config):
            config, chosen = with_values(config, search.best.values), search.chosen
        winners[config] = chosen
    return winners


def trial_table(searches: Sequence[Search]) -> pd.DataFrame:
    rows = (row | {"search": number} for number, own in enumerate(searches) for row in own.rows())
    trials = run_table(Record(row, []) for row in rows)
    trials = trials.drop(columns=_NOT_OF_TRIALS, errors="ignore")
    return trials[
        [*(name for name in _FRONT if name in trials), *trials.columns.drop(_FRONT, "ignore")]
    ]


def run_searches(searches: Sequence[Search], executor: Executor) -> None:
    """Each search goes on as soon as its own round has ended."""
    rounds: dict[Search, list[tuple[str, RunConfig]]] = {}
    waiting: dict[str, list[Search]] = defaultdict(list)
    ended: dict[str, dict[str, Any]] = {}

    def advance(search: Search) -> None:
        while all(key in ended for key, _ in rounds.get(search, ())):
            named = ((key, executor.planner.plan(c).row) for key, c in rounds.pop(search, ()))
            search.tell([row | ended[key] | {"corpus": row["corpus"]} for key, row in named])
            if not (configs := search.ask()):
                return
            keys = [executor.planner.plan(config).row["key"] for config in configs]
            rounds[search] = list(zip(keys, configs, strict=True))
            for key, config in rounds[search]:
                if key not in ended:
                    waiting[executor.submit(config)].append(search)

    executor.expected = sum(search.budget for search in searches)
    for search in searches:
        advance(search)
    for record, _ in executor.results():
        ended[record.run["key"]] = record.run
        for search in dict.fromkeys(waiting.pop(record.run["key"], ())):
            advance(search)
