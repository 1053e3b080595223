"""Where one model of the store beats another, over all their seeds."""

import ipywidgets as ui
import pandas as pd

from workbench.errors import InputError
from workbench.study.breakdown import breakdown
from workbench.widgets import markup
from workbench.widgets.error_browser import NO_STORED_RUNS, Examiner
from workbench.widgets.markup import Page
from workbench.widgets.results import Results
from workbench.widgets.views import Browser, _dropdown, _offer, _row


def _ranked(runs: pd.DataFrame) -> list[str]:
    return list(runs.groupby("model")["dev"].mean().sort_values(ascending=False).index)


def wins_html(examiner: Examiner, runs: pd.DataFrame, *models: str) -> Page:
    """The breakdown of two models; by default the two best on dev."""
    if len(chosen := {*models} or {*(_ranked(runs)[:2] if len(runs) else ())}) < 2:
        return markup.page(markup.note("This takes stored runs of two models."))
    first, second = ({"model": model} for model in models or _ranked(runs)[:2])
    runs = runs[runs["model"].isin(chosen)].astype(object)
    runs = runs.where(runs.notna(), None)
    try:
        found = breakdown(runs, first, second, examiner.store, examiner.corpus)
    except InputError as error:
        return markup.page(markup.warning(error))
    table = markup.table(found.text.columns, found.text.to_numpy().tolist())
    card = markup.card(found.title, table, *map(markup.note, found.notes))
    return markup.page(markup.columns([card]))


class WinsBrowser(Browser):
    """Any two models' difference, by label, span length, unseen words and sentence length."""

    def __init__(self, results: Results, examiner: Examiner) -> None:
        self.examiner = examiner
        self.first, self.second = _dropdown("Model"), _dropdown("Minus")
        self.result = ui.HTML().add_class("wb-wins")
        self.watch(self._draw, self.first, self.second)
        super().__init__(results.stored, NO_STORED_RUNS, _row(self.first, self.second), self.result)

    def show(self, runs: pd.DataFrame) -> None:
        self._chosen = runs
        _offer(self.first, _ranked(runs))
        _offer(self.second, _ranked(runs), 1)
        self._draw()

    def _draw(self) -> None:
        self.result.value = wins_html(
            self.examiner, self._chosen, self.first.value, self.second.value
        )
