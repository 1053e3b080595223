"""The `review` notebook: one sentence at a time, to accept or to correct with pins."""

import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import ipywidgets as ui
from markupsafe import Markup

from workbench.annotation.labels import as_tokens, marked, repinned
from workbench.annotation.review import Case, Review
from workbench.data.corpus import load_corpus
from workbench.data.schemes import UNKNOWN_LABEL, from_spans, to_spans
from workbench.data.writers import write_sentences
from workbench.errors import InputError
from workbench.study.notebook.parameters import listed, located, mapping
from workbench.tagging.tagger import Tagger
from workbench.training.run import train
from workbench.widgets import markup
from workbench.widgets.controls import Pinning, button, row
from workbench.widgets.live import chips
from workbench.widgets.markup import Chip, Page, tag
from workbench.widgets.start import config_for
from workbench.widgets.taggers import DEMO

_DEMO_SENTENCES, _DEMO_ERRORS, _DEMO_EPOCHS = 400, 12, 15
# Only the browser knows what was on the screen. A card takes one decision, and neither the second
# click of a double-click nor a key that is held down can decide the next.
_DECIDE_ONCE = """const view = this.closest('.wb-review');
view.addEventListener('click', event => {
    const card = view.querySelector('.wb-tagging .wb-card');
    if (!card || !event.target.closest('.wb-decides')) return;
    if (event.detail > 1 || (card.decidedBy ??= event) !== event) event.stopPropagation();
}, true);
view.addEventListener('keydown', event => {
    if (event.repeat && event.target.closest('.wb-decides')) event.preventDefault();
}, true);"""


def open_review(
    file: Any = None,
    *,
    tagger: Any = None,
    top: Any = 100,
    settings: Any = None,
    folder: Any = None,
    out: Any = None,
    to: Any = None,
) -> Review:
    """Audit `file` or, given a `tagger`, pick from it; or go on with the review in `folder`."""
    given = mapping("settings", settings)
    if not file:
        file = _spoilt_demo(Path("reviews/demo.conll"))
        if not tagger:
            given = DEMO.model_dump(exclude_unset=True) | {"epochs": _DEMO_EPOCHS} | given
    file, tagger = (Path(located(one)).expanduser() if one else None for one in (file, tagger))
    folder, out = (Path(str(one)).expanduser() if one else None for one in (folder, out))
    if type(top) is not int or top < 1:
        raise InputError(f"top must be a whole number, 1 or more, not {top!r}.")
    return Review(file, tagger=tagger, top=top, settings=given, folder=folder, out=out, to=to)


def _spoilt_demo(path: Path) -> Path:
    """Some of `demo`, in which a few spans are dropped or get a wrong type."""
    if path.exists():
        return path
    sentences, draw = list(load_corpus("demo").train[:_DEMO_SENTENCES]), random.Random(1)
    named = [index for index, sentence in enumerate(sentences) if to_spans(sentence.labels)]
    for count, index in enumerate(draw.sample(named, _DEMO_ERRORS)):
        first, *spans = to_spans(sentences[index].labels)
        spans += [first._replace(type="LOC" if first.type == "PER" else "PER")] * (count % 2)
        labels = from_spans(spans, len(sentences[index]), "iob2")
        sentences[index] = replace(sentences[index], labels=tuple(labels))
    write_sentences(sentences, path)
    return path


def review_html(review: Review, *, first: int = 3) -> Page:
    """The first sentences, as the view shows them."""
    shown = enumerate(review.cases[:first])
    cards = [_card(review, place, _offered(review, case)) for place, case in shown]
    return markup.page(*(markup.columns([card]) for card in cards))


def train_on_saved(review: Review, also: Any = ()) -> Tagger | None:
    """From Save's copy and the files `also`. A review's own tagger is the one to go on from."""
    decided = review.decided()
    finished = review.out.exists() and all(case.number in decided for case in review.cases)
    # Training blocks the widget, so Run All must not start it in the middle of a review.
    if not (review.just_saved or finished):
        print("Press Save above, and then run this cell.")
        return None
    print(f"Training on {review.out}, as you last saved it.")
    files = [*(listed("also", also) if also else ()), review.out]
    result = train(config_for(files, review.settings_for_copy()), start=review.tagger)
    print("{metric}: {dev:.2f} on dev, {test:.2f} on test".format(**result.metrics))
    return result.tagger


def _offered(review: Review, case: Case) -> list[str]:
    """What Accept would take: a correction that was made, or else the proposal."""
    decided = review.decided().get(case.number, case.given)
    return case.proposed if decided == case.given else decided


def _card(
    review: Review, place: int, labels: Sequence[str], pins: Mapping[int, str] | None = None
) -> Markup:
    case, decided = review.cases[place], review.decided()
    words, scheme = case.sentence.words, case.tagger.scheme
    colours = markup.colours_of(span.type for x in review.labels for span in marked([x], scheme))
    ours, theirs = (set(marked(own, scheme)) for own in (labels, case.given or labels))
    differing = {index for start, end, _ in ours ^ theirs for index in range(start, end)}
    drawn = [
        markup.word(word, "marked " * (i in (pins or ())) + "differs" * (i in differing), i)
        for i, word in enumerate(words)
    ]

    def shown(labels: Sequence[str]) -> Markup:
        unknown = [Chip(i, i + 1, x) for i, x in enumerate(labels) if scheme and x == UNKNOWN_LABEL]
        return markup.sentence(words, chips(labels, spans=bool(scheme)) + unknown, colours, drawn)

    own = decided.get(case.number)
    state = "Decided" if labels == own else "With your pins" if pins else "Proposed"
    body = [markup.heading(state), tag("div", shown(labels), kind="large")]
    if case.given:
        body += [
            markup.heading("In the file" + ", and kept" * (own == case.given)),
            shown(case.given),
        ]
    title = f"{place + 1} of {len(review.cases)}: {case.place}, score {case.score:.0f}"
    return markup.card(title, *body, synthetic=case.tagger.synthetic)


class Reviewer(Pinning):
    """Opens at the first sentence that is not yet decided."""

    def __init__(self, review: Review) -> None:
        self.review, self.status = review, ui.HTML().add_class("wb-status")
        self.back, self.skip, self.save = button("Back"), button("Skip"), button("Save")
        self.accept, self.keep = button("Accept", "primary"), button("Keep the file's labels")
        keep = [self.keep] * review.is_audit
        script = ui.HTML(tag("style", onload=_DECIDE_ONCE), layout={"display": "none"})
        buttons = row(self.back, self.accept, *keep, self.skip, self.save, script)
        super().__init__([buttons, self.status])
        self.add_class("wb-review")
        for control in (self.accept, self.keep):
            control.add_class("wb-decides")
        self._on(self.back, lambda: self._pass(-1))
        self._on(self.skip, lambda: self._pass(1))
        self._on(self.accept, lambda: self._decide(self._corrected))
        self._on(self.keep, lambda: self._decide(review.cases[self.place].given))
        self._on(self.save, self._save)
        decided = review.decided()
        waiting = (place for place, case in enumerate(review.cases) if case.number not in decided)
        self.run(lambda: self._go(next(waiting, len(review.cases))))

    def _on(self, control: ui.Button, action: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                # A second click may be on its way before the page shows the button disabled.
                if not control.disabled:
                    action()
            except (InputError, OSError) as error:  # Jupyter would hide it in the log
                self.status.value = markup.page(markup.warning(error))
                card, self.result.value = self.result.value, ""
                self.result.value = card  # drawn anew, it can take another decision

        control.on_click(lambda _: self.run(guarded))

    def _go(self, place: int) -> None:
        self.place, self.pins, self._selected = place, {}, None
        self._show()

    def _pass(self, step: int) -> None:
        unsaved = self._has_new_pins()
        self._go(self.place + step)
        if unsaved:
            self._tell(
                markup.warning("You left that sentence without Accept, so its pins are not kept.")
            )

    def _has_new_pins(self) -> bool:
        if not self.pins:
            return False
        decided = self.review.decided().get(self.review.cases[self.place].number)
        return self.accept.disabled or self._corrected != decided

    def _save(self) -> None:
        news = []
        if self.pins and self.accept.disabled:
            news = [markup.warning("The pins below contradict each other, and are not saved.")]
        elif self.pins:
            self.review.decide(self.review.cases[self.place], self._corrected)
            self._show()
            news = [markup.note("The sentence below is saved with your pins.")]
        self._tell(markup.note(self.review.save()), *news)

    def _decide(self, labels: Sequence[str]) -> None:
        self.review.decide(self.review.cases[self.place], labels)
        self._go(self.place + 1)

    def _tell(self, *news: Markup) -> None:
        decided, cases = self.review.decided(), self.review.cases
        done = f"Decided: {sum(case.number in decided for case in cases)} of {len(cases)}."
        caveat = [markup.warning(self.review.caveat)] if self.review.caveat else []
        self.status.value = markup.page(markup.note(done), *caveat, *news)
        self.save.disabled = not (decided or self.pins or (self.review.is_audit and not cases))

    def _show(self) -> None:
        self._tell()
        at_the_end = self.place == len(self.review.cases)
        self.back.disabled = not self.place
        self.accept.disabled = self.keep.disabled = self.skip.disabled = at_the_end
        if at_the_end:
            self._labels = {}
            last = f"That was the last sentence. Save writes {self.review.out}."
            self._present(markup.page(markup.note(last if self.place else "Nothing to review.")))
            return
        case, faults = self.review.cases[self.place], []
        self._labels = dict.fromkeys(as_tokens(case.sentence.words), self.review.labels)
        pins = {i: self.pins[word] for i, word in enumerate(self._labels) if word in self.pins}
        self._corrected = _offered(self.review, case)
        try:
            self._corrected = repinned(case.tagger, case.sentence, self._corrected, pins)
        except InputError as error:
            faults, pins = [markup.warning(f"{error} Change a pin, or clear them.")], {}
            self.accept.disabled = True
        card = _card(self.review, self.place, self._corrected, pins)
        self._present(markup.page(*faults, markup.columns([card])))
