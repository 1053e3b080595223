"""What taggers make of a text: spans, marginals and the n best, with some labels pinned."""

from collections.abc import Iterable, Mapping, Sequence
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
import torch
from markupsafe import Markup

from workbench.data.schemes import to_spans
from workbench.data.text import Token
from workbench.errors import InputError
from workbench.tagging.tagged import Tagged, join
from workbench.tagging.tagger import Tagger
from workbench.widgets import markup
from workbench.widgets.markup import Chip, Page, tag
from workbench.widgets.taggers import Line, read_lines, title, tokens_of

N_BEST = 3
MOST_LABELS = 10

Pins = Mapping[Token, str]
"""A pin belongs to a stretch of the text, since two taggers may number its words differently."""


class Reading(NamedTuple):
    tagged: Tagged
    marginals: np.ndarray  # [words, labels], over Tagger.labels
    pinned: dict[int, str]


@torch.no_grad()
def read(tagger: Tagger, text: str, lines: Sequence[Line], pins: Pins) -> Reading:
    """Tag sentences, given those of the pins whose word and label this tagger has."""
    usable = {token: label for token, label in pins.items() if label in tagger.labels}
    reads_as = torch.from_numpy(np.equal.outer(tagger._tagset.shown, tagger.labels))
    sentences, marginals = [], []
    for line in lines:
        pinned = _by_index(line.tokens, usable)
        sentences.append(tagger.tag(line.tokens, pos=line.pos, pinned=pinned, n_best=N_BEST))
        chain = tagger.chain(line.words, pos=line.pos)
        allowed = torch.ones(chain.unary.shape, dtype=torch.bool)
        for index, label in pinned.items():
            allowed[0, index] = reads_as[:, tagger.labels.index(label)]
        own = chain.constrain(allowed=allowed).marginals()[0].cpu()
        marginals.append(own @ reads_as.to(own.dtype))
    pinned = _by_index(tokens_of(lines), usable)
    return Reading(join(sentences, N_BEST, text), torch.cat(marginals).numpy(), pinned)


def _by_index(tokens: Sequence[Token], pins: Pins) -> dict[int, str]:
    return {index: pins[token] for index, token in enumerate(tokens) if token in pins}


def pinnable(taggers: Iterable[Tagger], text: str) -> dict[Token, list[str]]:
    """Each word that any of the taggers sees, in order, with the labels that it may be given."""
    labels: dict[Token, set[str]] = {}
    for tagger in taggers:
        try:
            lines, _ = read_lines(tagger, text)
        except InputError:
            continue  # its card says why
        for token in tokens_of(lines):
            labels.setdefault(token, set()).update(tagger.labels)
    return {token: sorted(labels[token]) for token in sorted(labels, key=lambda t: t[1:])}


def follow_edit(pins: Pins, old: str, new: str) -> dict[Token, str]:
    """The pins that lie before or after an edit, at their places in the new text."""
    front = len(commonprefix([old, new]))  # noqa: RUF071 (text, not paths)
    back = len(commonprefix([old[front:][::-1], new[front:][::-1]]))  # noqa: RUF071
    moved, shift = {}, len(new) - len(old)
    for (word, start, end), label in pins.items():
        if end <= front:
            moved[Token(word, start, end)] = label
        elif start >= len(old) - back:
            moved[Token(word, start + shift, end + shift)] = label
    return moved


def tagging_html(taggers: Mapping[str, Tagger], text: str, pins: Pins | None = None) -> Page:
    """A card for each tagger, side by side."""
    colours = markup.colours_of(
        chip.type
        for tagger in taggers.values()
        for label in tagger.labels
        for chip in chips([label], spans=bool(tagger.scheme))
    )
    cards = []
    for name, tagger in taggers.items():
        try:
            body = _card_body(tagger, text, pins or {}, colours)
        except InputError as error:
            body = [markup.warning(error)]
        cards.append(markup.card(title(name, tagger), *body, synthetic=tagger.synthetic))
    return markup.page(markup.columns(cards, roomy=True))


def chips(labels: Sequence[str], *, spans: bool) -> list[Chip]:
    """The spans that labels stand for, or else each word with its label."""
    if spans:
        return [Chip(*span) for span in to_spans(labels)]
    return [Chip(index, index + 1, label) for index, label in enumerate(labels)]


def _card_body(tagger: Tagger, text: str, pins: Pins, colours: Mapping[str, str]) -> list[Markup]:
    lines, cut = read_lines(tagger, text)
    if not lines:
        return [markup.note("Type a sentence.")]
    try:
        reading = read(tagger, text, lines, pins)
    except InputError as error:
        raise InputError(f"{error} Change a pin, or clear them." if pins else error) from None
    tagged, spans = reading.tagged, bool(tagger.scheme)
    found = [Chip(*span[:3], span.confidence) for span in tagged.spans]
    if not spans:
        each = zip(chips(tagged.labels, spans=False), tagged.confidences, strict=True)
        found = [chip._replace(confidence=confidence) for chip, confidence in each]
    body = [tag("div", markup.sentence(tagged.words, found, colours, reading.pinned), kind="large")]
    if cut:
        body.append(markup.warning(f"Only the first {len(tagged.words)} words are shown."))
    if unused := len(pins) - len(reading.pinned):
        body.append(markup.warning(f"Pins left out, as it lacks their word or label: {unused}."))
    paths = [
        (
            markup.bar(chance, markup.percent(chance)),
            markup.sentence(tagged.words, chips(labels, spans=spans), colours),
        )
        for labels, chance in tagged.alternatives
    ]
    best = [markup.heading("Most probable paths"), markup.table([], paths)]
    return [*body, *_marginals(tagger, reading), *best]


def _marginals(tagger: Tagger, reading: Reading) -> list[Markup]:
    decoded = [tagger.labels.index(label) for label in reading.tagged.labels]
    likely = np.argsort(-reading.marginals.max(axis=0), kind="stable").tolist()
    kept = list(dict.fromkeys(decoded + likely))[: max(MOST_LABELS, len(set(decoded)))]
    kept = in_reading_order(kept, tagger.labels, spans=bool(tagger.scheme))
    shares = reading.marginals[:, kept]
    words = [
        tag("b", word, kind="marked") if index in reading.pinned else word
        for index, word in enumerate(reading.tagged.words)
    ]
    texts = [[f"{100 * share:.0f}" if share >= 0.005 else "" for share in row] for row in shares]
    chosen = {(row, kept.index(label)) for row, label in enumerate(decoded)}
    some = f", for {len(kept)} of {len(tagger.labels)} labels" * (len(kept) < len(tagger.labels))
    return [
        markup.heading(f"Marginals in percent{some}"),
        markup.heat_map(words, [tagger.labels[i] for i in kept], shares, texts, chosen=chosen),
    ]


def in_reading_order(indexes: Iterable[int], labels: Sequence[str], *, spans: bool) -> list[int]:
    """O first, and then each type's labels together, from B to S."""
    if not spans:
        return sorted(indexes)
    return sorted(indexes, key=lambda i: (labels[i][2:], "OBIMELSU".find(labels[i][0])))
