"""The widgets. Each only gathers its controls' values and shows what a plain function gives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as ui
import pandas as pd

from workbench.data.text import Token
from workbench.errors import InputError
from workbench.tagging.tagger import Tagger
from workbench.widgets import markup
from workbench.widgets.error_browser import (
    NO_STORED_RUNS,
    Examiner,
    mistakes_html,
    named_runs,
    sentences_html,
)
from workbench.widgets.inspector import count_edges, inspector_html
from workbench.widgets.live import follow_edit, pinnable, tagging_html
from workbench.widgets.results import NO_RUNS, Results, comparable, curves_picture, results_html

WIDE, SNUG = {"width": "auto"}, {"description_width": "initial"}
EVERY_SOURCE, NO_OTHER = "all", "(none)"


class View(ui.VBox):
    """A column of controls and results, in which a handler may set controls without an echo."""

    _busy = False

    def __init__(self, children: Sequence[ui.Widget]) -> None:
        super().__init__(children)
        self.add_class("wb-view")

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: run this cell in JupyterLab to use it>"

    def watch(self, handler: Callable[[], None], *controls: ui.Widget) -> None:
        for control in controls:
            control.observe(lambda _: self.run(handler), "value")

    def run(self, handler: Callable[[], None]) -> None:
        if not self._busy:
            self._busy = True
            try:
                handler()
            finally:
                self._busy = False


def _dropdown(description: str, options: Sequence[Any] = (), index: int = 0) -> ui.Dropdown:
    control = ui.Dropdown(description=description, options=options, style=SNUG)
    control.layout = {
        "width": "auto",
        "min_width": "180px",
        "max_width": "420px",
        "margin": "2px 16px 2px 2px",
    }
    control.index = min(index, len(options) - 1) if options else None
    return control.add_class(f"wb-{description.lower().replace(' ', '-')}")


def _offer(control: ui.Dropdown, options: Sequence[Any], index: int = 0) -> None:
    """Change the options, and keep the choice if it is still among them."""
    chosen, control.options = control.value, list(options)
    if len(options):
        control.value = (
            chosen if chosen in control.options else options[min(index, len(options) - 1)]
        )


def _row(*controls: ui.Widget) -> ui.HBox:
    return ui.HBox(controls, layout={"flex_flow": "row wrap"})


def _text_box(text: str) -> ui.Textarea:
    return ui.Textarea(text, placeholder="Type a sentence", rows=1, layout=WIDE).add_class(
        "wb-text"
    )


class LiveTagging(View):
    """Type a text, choose two taggers, and pin labels."""

    def __init__(self, taggers: Mapping[str, Tagger], text: str = "") -> None:
        self.taggers, self._pinned_in = taggers, text
        self.pins: dict[Token, str] = {}
        self.text = _text_box(text)
        self.left, self.right = _dropdown("Left", [*taggers]), _dropdown("Right", [*taggers], 1)
        self.word = ui.ToggleButtons(layout=WIDE).add_class("wb-words")
        self.label = _dropdown("Pin it to")
        self.clear = ui.Button(
            description="Clear pins", layout={"width": "auto", "margin": "2px 16px 2px 0"}
        )
        self.result = ui.HTML().add_class("wb-tagging")
        controls = _row(self.label, self.clear, self.left, self.right)
        super().__init__([self.text, self.word, controls, self.result])
        self.add_class("wb-live")
        self.watch(self._show, self.text, self.left, self.right)
        self.watch(self._offer_labels, self.word)
        self.watch(self._pin, self.label)
        self.clear.on_click(lambda _: self.run(self._unpin))
        self.run(self._show)

    def _show(self) -> None:
        text = self.text.value
        shown = {name: self.taggers[name] for name in (self.left.value, self.right.value)}
        self._labels = pinnable(shown.values(), text)
        pins = follow_edit(self.pins, self._pinned_in, text).items()
        self.pins = {word: label for word, label in pins if label in self._labels.get(word, ())}
        self._pinned_in, index = text, self.word.index or 0
        self.word.options = [
            (f"{word.text[:30]} = {self.pins[word]}" if word in self.pins else word.text[:30], word)
            for word in self._labels
        ]
        self.word.index = min(index, len(self._labels) - 1) if self._labels else None
        self.clear.disabled = not self.pins
        self._offer_labels()
        self.result.value = tagging_html(shown, text, self.pins)

    def _offer_labels(self) -> None:
        labels = self._labels.get(self.word.value, [])
        self.label.options = [("(no pin)", ""), *zip(labels, labels, strict=True)]
        self.label.value = self.pins.get(self.word.value, "")

    def _pin(self) -> None:
        self.pins[self.word.value] = self.label.value
        self.pins = {word: label for word, label in self.pins.items() if label}
        self._show()

    def _unpin(self) -> None:
        self.pins = {}
        self._show()


class PotentialInspector(View):
    """Slide along a sentence, and see up to three taggers' pairwise scores."""

    def __init__(self, taggers: Mapping[str, Tagger], text: str = "") -> None:
        self.taggers, self.text = taggers, _text_box(text)
        self.position = ui.IntSlider(1, min=1, description="Word", style=SNUG, layout=WIDE)
        self.interaction = ui.Checkbox(
            description="Hide what unary scores could give", indent=False
        )
        names = ("Left", "Middle", "Right")[: len(taggers)]
        self.choices = [_dropdown(name, [*taggers], index) for index, name in enumerate(names)]
        self.result = ui.HTML().add_class("wb-inspector")
        controls = _row(*(self.choices if len(taggers) > len(names) else ()), self.interaction)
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
        self.source, self.corpus, self.inputs = map(_dropdown, ("Source", "Corpus", "Input"))
        if runs.empty:
            super().__init__([ui.HTML(markup.page(markup.note(if_empty)))])
            return
        _offer(self.source, [EVERY_SOURCE, *runs["source"].unique()])
        several = [self.source] * (runs["source"].nunique() > 1)
        super().__init__([_row(*several, self.corpus, self.inputs), *below])
        self.watch(self._narrow, self.source, self.corpus, self.inputs)
        self.run(self._narrow)

    def _narrow(self) -> None:
        runs = self.runs
        if self.source.value != EVERY_SOURCE:
            runs = runs[runs["source"] == self.source.value]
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
        self.models = ui.SelectMultiple(description="Models", style=SNUG, layout={"width": "380px"})
        self.result = ui.HTML().add_class("wb-results")
        self.plot = ui.HTML()
        self.watch(self._draw, self.models)
        super().__init__(results.runs, NO_RUNS, self.models, self.result, self.plot)

    def show(self, runs: pd.DataFrame) -> None:
        self._chosen = runs
        self.models.options = self.models.value = sorted(runs["model"].unique())
        self.models.rows = min(len(self.models.options), 6)
        self._draw()

    def _draw(self) -> None:
        runs = self._chosen[self._chosen["model"].isin(self.models.value or self.models.options)]
        self.result.value = results_html(runs)
        self.plot.value = curves_picture(runs, self.curves)


class ErrorBrowser(Browser):
    """The mistakes of two runs in the store, or of one."""

    def __init__(self, results: Results, examiner: Examiner) -> None:
        self.examiner = examiner
        self.first, self.second = _dropdown("Run"), _dropdown("Against")
        self.page = ui.IntSlider(1, min=1, description="Page", style=SNUG)
        self.result, self.sentences = ui.HTML().add_class("wb-errors"), ui.HTML()
        self.watch(self._examine, self.first, self.second)
        self.watch(self._turn, self.page)
        below = (_row(self.first, self.second), self.result, self.page, self.sentences)
        super().__init__(results.stored, NO_STORED_RUNS, *below)

    def show(self, runs: pd.DataFrame) -> None:
        self._named = named_runs(runs)
        _offer(self.first, [*self._named])
        _offer(self.second, [*self._named, NO_OTHER], 1)
        self._examine()

    def _examine(self) -> None:
        names = [name for name in (self.first.value, self.second.value) if name != NO_OTHER]
        try:
            self._comparison = self.examiner.compare({name: self._named[name] for name in names})
        except InputError as error:
            self.result.value, self.sentences.value = markup.page(markup.warning(error)), ""
            self.page.layout.display = "none"
            return
        self.result.value = mistakes_html(self._comparison)
        self.page.layout.display, self.page.value, self.page.max = None, 1, self._comparison.pages
        self._turn()

    def _turn(self) -> None:
        self.sentences.value = sentences_html(self._comparison, self.page.value)
