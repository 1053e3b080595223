"""The widgets. Each only gathers its controls' values and shows what a plain function gives."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import ipywidgets as ui
import pandas as pd

from workbench.errors import InputError
from workbench.tagging.evaluation import Evaluation
from workbench.tagging.tagger import Tagger
from workbench.widgets import markup
from workbench.widgets.controls import SNUG, Caret, Pinning, View, dropdown, row
from workbench.widgets.error_browser import (
    NO_STORED_RUNS,
    Examined,
    Examiner,
    examined,
    mistakes_html,
    named_runs,
    sentences_html,
)
from workbench.widgets.inspector import count_edges, inspector_html
from workbench.widgets.live import follow_edit, pinnable, tagging_html
from workbench.widgets.mistakes import labels_of
from workbench.widgets.results import (
    NO_RUNS,
    Results,
    comparable,
    curves_picture,
    for_scores,
    results_html,
)
from workbench.widgets.wins import ranked, wins_html

WIDE = {"width": "auto"}
EVERY_SOURCE, NO_OTHER, ANY = "all", "(none)", "(any)"


def _offer(control: ui.Dropdown, options: Sequence[Any], index: int = 0) -> None:
    """Change the options, and keep the choice if it is still among them."""
    chosen, control.options = control.value, list(options)
    if len(options):
        control.value = (
            chosen if chosen in control.options else options[min(index, len(options) - 1)]
        )


def _text_box(text: str) -> ui.Textarea:
    box = ui.Textarea(str(text), placeholder="Type a sentence", rows=3, layout=WIDE)
    return box.add_class("wb-text")


class LiveTagging(Pinning):
    """Type a text, choose two taggers, and pin labels."""

    def __init__(self, taggers: Mapping[str, Tagger], text: str = "") -> None:
        self.taggers, self.text = taggers, _text_box(text)
        self._last_text, self.caret = self.text.value, Caret()
        self.left, self.right = dropdown("Left", [*taggers]), dropdown("Right", [*taggers], 1)
        choices = (self.left, self.right) if len(taggers) > 1 else ()
        super().__init__(above=[self.text, self.caret], beside=choices)
        self.watch(self._show, self.text, self.left, self.right)
        self.run(self._show)
        self.word.value = next(iter(self._labels), None)

    def _show(self) -> None:
        text = self.text.value
        shown = {name: self.taggers[name] for name in (self.left.value, self.right.value)}
        self._labels = pinnable(shown.values(), text)
        old, caret = self._last_text, self.caret.after.value
        follow = partial(follow_edit, old=old, new=text, words=self._labels, after_caret=caret)
        self.pins = {moved: pin for word, pin in self.pins.items() if (moved := follow(word))}
        self._selected, self._last_text = self._selected and follow(self._selected), text
        self._present(tagging_html(shown, text, self._usable_pins))


class PotentialInspector(View):
    """Slide along a sentence, and see up to three taggers' pairwise scores."""

    def __init__(self, taggers: Mapping[str, Tagger], text: str = "") -> None:
        self.taggers, self.text = taggers, _text_box(text)
        self.position = ui.IntSlider(1, min=1, description="Pair", style=SNUG, layout=WIDE)
        self.interaction = ui.Checkbox(
            description="Hide what unary scores could give", indent=False
        )
        names = ("Left", "Middle", "Right")[: len(taggers)]
        self.choices = [dropdown(name, [*taggers], index) for index, name in enumerate(names)]
        self.result = ui.HTML().add_class("wb-inspector")
        controls = row(*(self.choices if len(taggers) > len(names) else ()), self.interaction)
        super().__init__([self.text, self.position, controls, self.result])
        self.watch(self._show, self.text, self.position, self.interaction, *self.choices)
        self.run(self._show)

    def _show(self) -> None:
        shown = {choice.value: self.taggers[choice.value] for choice in self.choices}
        self.position.max = max(1, count_edges(shown, self.text.value))
        self.result.value = inspector_html(
            shown, self.text.value, self.position.value, interaction=self.interaction.value
        )


class Browser(View):
    """Narrows runs to one dataset and input, and hands them to `show`."""

    def __init__(self, runs: pd.DataFrame, if_empty: str, *below: ui.Widget) -> None:
        self.runs = runs
        self.source, self.corpus, self.inputs = map(dropdown, ("Source", "Corpus", "Input"))
        if runs.empty:
            super().__init__([ui.HTML(markup.page(markup.note(if_empty)))])
            return
        _offer(self.source, [EVERY_SOURCE, *runs["source"].unique()])
        several = [self.source] * (runs["source"].nunique() > 1)
        super().__init__([row(*several, self.corpus, self.inputs), *below])
        self.watch(self._narrow, self.source, self.corpus, self.inputs)
        self.run(self._narrow)

    def _narrow(self) -> None:
        runs = self.runs
        chosen = runs["source"] == self.source.value
        runs = runs[chosen] if chosen.any() else for_scores(runs)
        for control, column in ((self.corpus, "dataset"), (self.inputs, "inputs")):
            _offer(control, list(runs[column].unique()))
            runs = runs[runs[column] == control.value]
        self.show(comparable(runs))

    def show(self, runs: pd.DataFrame) -> None:
        raise NotImplementedError


class ResultsBrowser(Browser):
    """Scores and learning curves, by source, corpus, input and model."""

    def __init__(self, results: Results) -> None:
        self.curves = results.curves
        self.models = ui.SelectMultiple(description="Models", style=SNUG, layout=WIDE)
        self._wanted: set[str] = set()  # it outlives a corpus that lacks these models
        self.result = ui.HTML().add_class("wb-results")
        self.plot = ui.HTML()
        self.watch(self._choose, self.models)
        super().__init__(results.runs, NO_RUNS, self.models, self.result, self.plot)

    def show(self, runs: pd.DataFrame) -> None:
        self._chosen = runs
        self.models.options = names = sorted(runs["model"].unique())
        self.models.value = [name for name in names if name in self._wanted] or names
        self.models.rows = min(len(self.models.options), 6)
        self._draw()

    def _choose(self) -> None:
        everything = len(self.models.value) == len(self.models.options)
        self._wanted = set() if everything else set(self.models.value)
        self._draw()

    def _draw(self) -> None:
        runs = self._chosen[self._chosen["model"].isin(self.models.value or self.models.options)]
        self.result.value = results_html(runs)
        self.plot.value = curves_picture(runs, self.curves)


class MistakeBrowser(View):
    """The mistakes that `tagger.evaluate` found."""

    def __init__(self, evaluation: Evaluation | None = None) -> None:
        self.kind, self.label = dropdown("Kind"), dropdown("Label")
        self.page = ui.IntSlider(1, min=1, description="Page", style=SNUG)
        self.result, self.sentences = ui.HTML().add_class("wb-errors"), ui.HTML()
        self._filters = row(self.kind, self.label, self.page)
        super().__init__([self.result, self._filters, self.sentences])
        self.watch(self._turn, self.page)
        self.watch(self._filter, self.kind, self.label)
        if evaluation:
            self.run(partial(self.show, examined(evaluation)))

    def refuse(self, error: InputError) -> None:
        self.result.value, self.sentences.value = markup.page(markup.warning(error)), ""
        self._filters.layout.display = "none"

    def show(self, comparison: Examined) -> None:
        self._comparison = comparison
        self.result.value = mistakes_html(self._comparison)
        self._filters.layout.display = None
        runs = self._comparison.mistakes.values()
        made = [mistake for run in runs for own in run.wrong.values() for mistake in own]
        _offer(self.kind, [ANY, *sorted({mistake.kind for mistake in made})])
        _offer(
            self.label, [ANY, *sorted({label for one in made for label in labels_of(one)} - {""})]
        )
        self._filter()

    def _filter(self) -> None:
        kind, label = (None if c.value == ANY else c.value for c in (self.kind, self.label))
        self._comparison = self._comparison._replace(kind=kind, label=label)
        self.page.value, self.page.max = 1, self._comparison.pages
        self._turn()

    def _turn(self) -> None:
        self.sentences.value = sentences_html(self._comparison, self.page.value)


class ErrorBrowser(Browser):
    """The mistakes of two runs in the store, or of one."""

    def __init__(self, results: Results, examiner: Examiner) -> None:
        self.examiner, self.mistakes = examiner, MistakeBrowser()
        self.first, self.second = dropdown("Run"), dropdown("Against")
        self.watch(self._examine, self.first, self.second)
        below = (row(self.first, self.second), self.mistakes)
        super().__init__(results.stored, NO_STORED_RUNS, *below)

    def show(self, runs: pd.DataFrame) -> None:
        self._named = named_runs(runs)
        _offer(self.first, [*self._named])
        _offer(self.second, [*self._named, NO_OTHER], 1)
        self._examine()

    def _examine(self) -> None:
        names = [name for name in (self.first.value, self.second.value) if name != NO_OTHER]
        try:
            comparison = self.examiner.compare({name: self._named[name] for name in names})
        except InputError as error:
            self.mistakes.refuse(error)
        else:
            self.mistakes.run(partial(self.mistakes.show, comparison))


class WinsBrowser(Browser):
    """Any two models' difference, by label, span length, unseen words and sentence length."""

    def __init__(self, results: Results, examiner: Examiner) -> None:
        self.examiner = examiner
        self.first, self.second = dropdown("Model"), dropdown("Minus")
        self.result = ui.HTML().add_class("wb-wins")
        self.watch(self._draw, self.first, self.second)
        super().__init__(results.stored, NO_STORED_RUNS, row(self.first, self.second), self.result)

    def show(self, runs: pd.DataFrame) -> None:
        self._chosen = runs
        _offer(self.first, ranked(runs))
        _offer(self.second, ranked(runs), 1)
        self._draw()

    def _draw(self) -> None:
        self.result.value = wins_html(
            self.examiner, self._chosen, self.first.value, self.second.value
        )
