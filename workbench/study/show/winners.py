"""The table of what each model's searches chose."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from workbench.runs.store import SETTING_COLUMNS
from workbench.study.show.names import named_trials
from workbench.study.show.table import Table
from workbench.study.stats.qualifiers import synthetic_note
from workbench.study.stats.selection import setting_text
from workbench.study.tables import name_datasets_once


def winner_table(trials: pd.DataFrame) -> Table:
    """What each model's searches gained on dev over the recipe, and the settings that did best."""
    named = named_trials(trials).assign(settings=list(map(_chosen_text, trials.to_dict("records"))))
    lines = []
    for (dataset, model), own in named.groupby(["dataset", "model"], sort=False):
        winners = own[own["best"].astype(bool)].sort_values("dev", ascending=False, kind="stable")
        lines.append(
            {"dataset": dataset, "synthetic": own["synthetic"].any(), "model": model}
            | {"searches": len(winners), "trials": own["trial"].nunique()}
            | {"as_given": own[own["trial"] == 0]["dev"].mean(), "dev": winners["dev"].mean()}
            | winners.iloc[0][["settings", "at_edge"]].to_dict()
        )
    data = pd.DataFrame(lines)
    text = data[["dataset", "model", "searches", "trials"]].map(setting_text)
    text["dev as given"] = data["as_given"].map("{:.2f}".format)
    text["best dev"] = data["dev"].map("{:.2f}".format)
    text["best settings"] = data["settings"]
    notes = ["Means over the searches. The best of several dev scores is a little too hopeful."]
    if (edges := data["at_edge"].map(setting_text).str.replace(" ", ", ")).any():
        text["at an edge"] = edges
        notes.append("At an edge: a better value may lie outside the range. Widen it with `space`.")
    return name_datasets_once(Table("Tuned settings", text, data, [*notes, *synthetic_note(data)]))


def _chosen_text(row: Mapping[Any, Any]) -> str:
    if not row["trial"]:
        return "as given"
    values = {}
    for options, _, name in (name.rpartition(".") for name in row["chosen_settings"].split()):
        values[name] = row[options][name] if options else row[SETTING_COLUMNS[name]]
    return ", ".join(f"{name}={setting_text(value)}" for name, value in values.items())
