"""What the widgets share: a column of controls, and words that can be pinned to labels."""

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as ui
from markupsafe import Markup

from workbench.data.text import Token
from workbench.widgets import markup

SNUG = {"description_width": "initial"}
# HTML widgets report no clicks, so a click on a word chooses it in a hidden drop-down.
CHOOSE_WORD = """const word = event.target.closest('[data-word]');
const list = this.closest('.wb-live').querySelector('.wb-word select');
if (word) {
    list.selectedIndex = word.dataset.word;
    list.dispatchEvent(new Event('change', {bubbles: true}));
    // The answer replaces the buttons, and with them the keyboard's focus.
    const holder = this.parentElement, same = `button[data-word="${word.dataset.word}"]`;
    if (word === document.activeElement) new MutationObserver((_, observer) => {
        observer.disconnect();
        if (document.activeElement === document.body) holder.querySelector(same)?.focus();
    }).observe(holder, {childList: true});
}"""
# Nor do text boxes report their caret. Counted from the end, it stands still while one types.
REPORT_CARET = """const view = this.closest('.wb-live');
view.addEventListener('input', ({target}) => {
    if (!target.matches('textarea')) return;
    const caret = view.querySelector('.wb-caret input');
    caret.value = [...target.value.slice(target.selectionEnd)].length;
    caret.dispatchEvent(new Event('change', {bubbles: true}));
}, true);"""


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


def dropdown(description: str, options: Sequence[Any] = (), index: int = 0) -> ui.Dropdown:
    control = ui.Dropdown(description=description, options=options, style=SNUG)
    control.layout = {
        "width": "auto",
        "min_width": "180px",
        "max_width": "min(420px, 95%)",
        "margin": "2px 16px 2px 2px",
    }
    control.index = min(index, len(options) - 1) if options else None
    return control.add_class(f"wb-{description.lower().replace(' ', '-')}")


def row(*controls: ui.Widget) -> ui.HBox:
    return ui.HBox(controls, layout={"flex_flow": "row wrap"})


def button(description: str, style: str = "") -> ui.Button:
    layout = {"width": "auto", "margin": "2px 16px 2px 0"}
    return ui.Button(description=description, button_style=style, layout=layout)


class Caret(ui.Box):
    """Hidden. `after.value` is how many characters followed the caret at the last edit."""

    def __init__(self) -> None:
        self.after = ui.IntText(-1).add_class("wb-caret")
        script = ui.HTML(markup.tag("style", onload=REPORT_CARET))
        super().__init__([self.after, script], layout={"display": "none"})


def _clickable(html: Markup) -> Markup:
    return markup.tag("div", html, onclick=CHOOSE_WORD)


class Pinning(View):
    """Click a word and choose its label. A subclass's `_show` sets `_labels`, and then presents."""

    def __init__(self, above: Sequence[ui.Widget], beside: Sequence[ui.Widget] = ()) -> None:
        # These two outlive the moments of typing in which their letters are no word.
        self.pins: dict[Token, str] = {}
        self._selected: Token | None = None
        self._labels: dict[Token, list[str]] = {}
        self.word, self.label = dropdown("Word"), dropdown("Pin it to")
        self.word.layout.display = "none"
        self.clear = button("Clear pins")
        self.words, self.result = ui.HTML().add_class("wb-words"), ui.HTML().add_class("wb-tagging")
        controls = row(self.word, self.label, self.clear, *beside)
        super().__init__([*above, self.words, controls, self.result])
        self.add_class("wb-live")
        self.watch(self._select, self.word)
        self.watch(self._pin, self.label)
        self.clear.on_click(lambda _: self.run(self._unpin))

    def _show(self) -> None:
        raise NotImplementedError

    def _present(self, result: Markup) -> None:
        self.word.options = [
            (f"{n}: {word.text[:30]}", word) for n, word in enumerate(self._labels)
        ]
        self.word.value = self._selected if self._selected in self._labels else None
        self.clear.disabled = not self.pins
        self._show_words()
        self.result.value = _clickable(result)

    @property
    def _usable_pins(self) -> dict[Token, str]:
        return {word: pin for word, pin in self.pins.items() if pin in self._labels.get(word, ())}

    def _show_words(self) -> None:
        labels, pins = self._labels.get(self.word.value, []), self._usable_pins
        self.label.options = [("(no pin)", ""), *zip(labels, labels, strict=True)]
        self.label.value, self.label.disabled = pins.get(self.word.value, ""), not labels
        buttons = (
            markup.tag(
                "button",
                word.text[:30] + (f" = {pins[word]}" if word in pins else ""),
                kind="selected" * (word == self.word.value),
                **{"data-word": str(number)},
            )
            for number, word in enumerate(self._labels)
        )
        self.words.value = _clickable(Markup().join(buttons))

    def _select(self) -> None:
        self._selected = self.word.value
        self._show_words()

    def _pin(self) -> None:
        self.pins[self.word.value] = self.label.value
        self.pins = {word: label for word, label in self.pins.items() if label}
        self._show()

    def _unpin(self) -> None:
        self.pins = {}
        self._show()
