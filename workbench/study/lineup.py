"""The runs that a study stands for: which are finished, and what is left to do."""

import logging
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from workbench.errors import InputError
from workbench.runs.forecast import forecast
from workbench.runs.keys import PLACES
from workbench.runs.plan import NeedsDownload, Planned, Planner
from workbench.runs.store import Record, Store, run_table
from workbench.settings.config import RunConfig
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.settings.parts import model_name
from workbench.study.notebook.command import is_dry_run
from workbench.study.search.matching import matched_widths
from workbench.study.search.trials import Chosen, Search, searches_for, won
from workbench.study.show.table import Table
from workbench.study.tables import plan_table

# A stored run is shown under the names that this study gives its data.
NAMES = (*(name for name in PLACES if name not in MACHINE_SETTINGS), "catalogued", "model")
NAMES += tuple(Chosen().columns())
STALE = "Some stored runs are of other code, or lack some labels, and are trained again."
log = logging.getLogger("workbench")


@dataclass(frozen=True)
class Lineup:
    given: dict[RunConfig, Chosen]
    store: Store
    exported: dict[str, Record]
    match: bool
    conditions: str | None
    """What a run depends on here besides its settings and data."""

    def planner(self, *, download: bool = False) -> Planner:
        return Planner(download=download, conditions=self.conditions)

    def configs(self, planner: Planner) -> dict[RunConfig, Chosen]:
        if not self.match:
            return self.given
        widths, matched = matched_widths(self.given, planner), {}
        for config, (names, trials) in self.given.items():
            if config in widths:
                config, names = config.replace(hidden_size=widths[config]), (*names, "hidden_size")
            matched[config] = Chosen(tuple(dict.fromkeys(names)), trials)
        return matched

    def searches(
        self, planner: Planner, trials: int, space: Any, ready: bool = True
    ) -> dict[RunConfig, Search]:
        """By each config as given, its search, which runs at the matched width."""
        matched = self.configs(planner)
        found = searches_for(matched, planner, trials, space, ready)
        pairs = zip(self.given, matched, strict=True)
        return {config: found[widened] for config, widened in pairs if widened in found}

    def planned(self, planner: Planner) -> dict[RunConfig, Planned]:
        """Of the configs that make one run, the first."""
        distinct: dict[object, tuple[RunConfig, Planned]] = {}
        for config, chosen in self.configs(planner).items():
            run = planner.plan(config)
            run = run._replace(row=run.row | chosen.columns())
            distinct.setdefault(run.row["key"] or config, (config, run))
        # An encoder that other potentials use too is an axis here, and no model of its own.
        axis = {c.encoder for c in self.given if model_name(dict(c)) == c.potential}
        for _, run in distinct.values():
            if run.row["encoder"] in axis:
                run.row["model"] = run.row["potential"]
        return dict(distinct.values())

    def ready(self, planned: dict[RunConfig, Planned]) -> list[RunConfig]:
        """The configs whose data is at hand. It warns of the others, and stores `resume`'s runs."""
        obstacles = {str(run.obstacle): run.obstacle for run in planned.values() if run.obstacle}
        ready = {run.row["key"]: config for config, run in planned.items() if run.corpus}
        if not ready:
            raise next(iter(obstacles.values()), InputError("This study has no runs."))
        for reason in obstacles:
            log.warning("Left out: %s", reason)
        self.store_exported()
        runs = {key for key, record in self.exported.items() if not record.run.get("dev_only")}
        if strangers := len(runs - ready.keys()):
            log.warning(f"{strangers} exported runs are of another grid or code: only stored.")
        return list(ready.values())

    def store_exported(self) -> None:
        """All of them, since this study's own export may be about to replace the files."""
        for key, record in self.exported.items():
            if not self.store.record(key):
                self.store.save(record)

    def record(self, key: str) -> Record | None:
        return self.store.record(key) or self.exported.get(key)

    def finished(self, row: dict[str, Any]) -> Record | None:
        record = row["key"] and self.record(row["key"])
        return named(record, row) if record else None

    def finished_runs(self, planner: Planner) -> pd.DataFrame:
        rows = [run.row for run in self.planned(planner).values()]
        if not (records := list(filter(None, map(self.finished, rows)))):
            raise InputError("None of this study's runs is finished. Call run() first.")
        if len(records) < len(rows):
            log.warning(f"Only {len(records)} of this study's {len(rows)} runs are finished.")
        return run_table(records)

    def plan(self, planner: Planner) -> pd.DataFrame:
        rows = []
        for row, *_, stale_keys, obstacle in self.planned(planner).values():
            note = str(obstacle) if obstacle else None
            if obstacle:
                status = "to download" if isinstance(obstacle, NeedsDownload) else "missing"
            elif self.finished(row):
                status = "done"
            else:
                stale = any(self.finished(row | {"key": key}) for key in stale_keys)
                status, note = "to do", STALE if stale else None
            rows.append({"status": status, **row, "note": note})
        return pd.DataFrame(rows)

    def outlook(self, trials: int, space: Any, jobs: int) -> Table:
        """The runs that are left, with any trials before them; in a dry run, their time too."""
        planner, left, notes = self.planner(), Counter[RunConfig](), []
        lineup, searches = self, {}
        if trials:
            on_dev = planner.for_trials()
            searches = self.searches(on_dev, trials, space, ready=False)
            distinct = dict.fromkeys(searches.values())
            left.update({search.config: search.replay(on_dev, self.record) for search in distinct})
            notes.append(
                f"Before them, {trials * len(distinct)} trials: {left.total()} to do."
                if distinct
                else "Every model has its tuned settings, so there is no search."
            )
            if not left.total():
                lineup, searches = replace(self, given=won(self.given, searches)), {}
        plan, configs = lineup.plan(planner), pd.Series(list(lineup.planned(planner)), dtype=object)
        if searches:
            plan.loc[~plan["tuned"] & (plan["status"] == "done"), "status"] = "to do"
        if is_dry_run():
            left.update(list(configs[plan["status"] != "done"]))
            notes.append(forecast(+left, planner, jobs))
        table = plan_table(plan)
        return table._replace(notes=[*table.notes, *notes])


def named(record: Record, row: dict[str, Any]) -> Record:
    """The record with this study's names, and with any settings that were added after it."""
    return record._replace(run=row | record.run | {name: row[name] for name in NAMES})
