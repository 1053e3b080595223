"""Where one model of the store beats another, over all their seeds."""

import pandas as pd

from workbench.errors import InputError
from workbench.study.show.findings import breakdown_table
from workbench.study.stats.breakdown import breakdown
from workbench.widgets import markup
from workbench.widgets.error_browser import Examiner
from workbench.widgets.markup import Page


def ranked(runs: pd.DataFrame) -> list[str]:
    return list(runs.groupby("model")["dev"].mean().sort_values(ascending=False).index)


def wins_html(examiner: Examiner, runs: pd.DataFrame, *models: str) -> Page:
    """The breakdown of two models; by default the two best on dev."""
    if len(chosen := {*models} or {*(ranked(runs)[:2] if len(runs) else ())}) < 2:
        return markup.page(markup.note("This takes stored runs of two models."))
    first, second = ({"model": model} for model in models or ranked(runs)[:2])
    runs = runs[runs["model"].isin(chosen)].astype(object)
    runs = runs.where(runs.notna(), None)
    try:
        found = breakdown_table(breakdown(runs, first, second, examiner.store, examiner.corpus))
    except InputError as error:
        return markup.page(markup.warning(error))
    table = markup.table(found.text.columns, found.text.to_numpy().tolist())
    card = markup.card(found.title, table, *map(markup.note, found.notes))
    return markup.page(markup.columns([card]))
