"""What taggers make of a text: spans, marginals and the n best, with some labels pinned."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from os.path import commonprefix
from typing import NamedTuple

import numpy as np
import torch
from markupsafe import Markup

from workbench.data.schemes import to_spans
from workbench.data.text import Token
from workbench.errors import InputError
from workbench.tagging.tagged import Tagged, join
from workbench.tagging.tagger import Tagger, chains_of, tag_document
from workbench.tagging.tagset import written_in
from workbench.widgets import markup
from workbench.widgets.markup import Chip, Page, tag
from workbench.widgets.taggers import (
    Excerpt,
    TypedSentence,
    cut_notice,
    read_lines,
    title,
    tokens_of,
)

N_BEST = 3
MOST_LABELS = 10

Pins = Mapping[Token, str]
"""A pin belongs to a stretch of the text, since two taggers may number its words differently."""


class Answer(NamedTuple):
    tokens: list[Token]
    tagged: Tagged
    marginals: np.ndarray  # [words, labels], over Tagger.labels
    pinned: dict[int, str]


@torch.no_grad()
def read(tagger: Tagger, text: str, excerpt: Excerpt, pins: Pins) -> Answer:
    """Tag sentences, given those of the pins whose word and label this tagger has."""
    usable = {token: label for token, label in pins.items() if label in tagger.labels}
    shown = written_in(tagger.scheme, tagger.chain_labels)
    reads_as = torch.from_numpy(np.equal.outer(shown, tagger.labels))
    lines, _, document = excerpt
    each = [_by_index(line.tokens, usable) if line in lines else {} for line in document]
    sentences = tag_document(tagger, document, each, N_BEST)[: len(lines)]
    marginals = []
    for chain, pinned in zip(chains_of(tagger, document)[: len(lines)], each, strict=False):
        allowed = torch.ones(chain.unary.shape, dtype=torch.bool)
        for index, label in pinned.items():
            allowed[0, index] = reads_as[:, tagger.labels.index(label)]
        own = chain.constrain(allowed=allowed).marginals()[0].cpu()
        marginals.append(own @ reads_as.to(own.dtype))
    tokens, tagged = tokens_of(lines), join(sentences, N_BEST, text)
    return Answer(tokens, tagged, torch.cat(marginals).numpy(), _by_index(tokens, usable))


def _by_index(tokens: Sequence[Token], pins: Pins) -> dict[int, str]:
    return {index: pins[token] for index, token in enumerate(tokens) if token in pins}


def pinnable(taggers: Collection[Tagger], text: str) -> dict[Token, list[str]]:
    """Each word that any of the taggers sees, in order, with the labels that it may be given."""
    labels: dict[Token, set[str]] = {}
    for tagger in taggers:
        try:
            lines = read_lines(tagger, text, taggers).lines
        except InputError:
            continue  # its card says why
        for token in tokens_of(lines):
            labels.setdefault(token, set()).update(tagger.labels)
    return {token: sorted(labels[token]) for token in sorted(labels, key=lambda t: t[1:])}


def follow_edit(
    token: Token, old: str, new: str, words: Collection[Token], after_caret: int = -1
) -> Token | None:
    """Where a token's letters stand after an edit; None if it was among them.

    They need not be one of the new text's `words`: while one types, they may touch a neighbour.
    """
    front = len(commonprefix([old, new]))  # noqa: RUF071 (text, not paths)
    back = len(commonprefix([old[::-1], new[::-1]]))  # noqa: RUF071
    kept = min(len(old), len(new))
    # "A and " before A gives the same text as " and A" after it. Only the caret tells which.
    if kept - front <= after_caret <= back:
        front, back = kept - after_caret, after_caret
    shifts = [len(new) - len(old)] * (token.start >= len(old) - back) + [0] * (token.end <= front)
    places = [Token(token.text, token.start + shift, token.end + shift) for shift in shifts]
    if not places and old.count(token.text) == new.count(token.text) == 1:  # edits on both sides
        places = [word for word in words if word.text == token.text]
    return max(places, key=words.__contains__, default=None)


def tagging_html(taggers: Mapping[str, Tagger], text: str, pins: Pins | None = None) -> Page:
    """A card for each tagger, side by side, with the words on which they differ marked."""
    text, pins = str(text), pins or {}
    colours = markup.colours_of(kind for tagger in taggers.values() for kind in _types(tagger))
    numbers = {token: number for number, token in enumerate(pinnable(taggers.values(), text))}
    readings, notices = {}, {}
    for name, tagger in taggers.items():
        lines: list[TypedSentence] = []
        try:
            lines, cut, _ = excerpt = read_lines(tagger, text, taggers.values())
            notices[name] = [markup.warning(cut_notice(lines))] * cut
            if lines:
                readings[name] = read(tagger, text, excerpt, pins)
        except InputError as error:
            cure = " Change a pin, or clear them." * bool(pins and lines)
            notices[name] = [markup.warning(f"{error}{cure}")]
    answers = [(taggers[name], reading) for name, reading in readings.items()]
    disputed = {name: _disputed(taggers[name], own, answers) for name, own in readings.items()}
    cards = []
    for name, tagger in taggers.items():
        body = notices[name] or [markup.note("Type a sentence.")]
        if reading := readings.get(name):
            drawn = _drawn(reading, disputed[name], numbers)
            if unused := len(pins) - len(reading.pinned):
                left_out = f"Pins left out, as it lacks their word or label: {unused}."
                notices[name].append(markup.warning(left_out))
            spans = markup.sentence(reading.tagged.words, _found(tagger, reading), colours, drawn)
            body = [tag("div", spans, kind="large"), *notices[name]]
            body += [*_marginals(tagger, reading, drawn), *_paths(tagger, reading, colours)]
        cards.append(
            markup.card(title(name, tagger), *body, synthetic=tagger.synthetic, roomy=True)
        )
    key = markup.note("Words on which the taggers differ are framed in red.")
    return markup.page(markup.columns(cards), key * any(disputed.values()))


def chips(labels: Sequence[str], *, spans: bool) -> list[Chip]:
    """The spans that labels stand for, or else each word with its label."""
    if spans:
        return [Chip(*span) for span in to_spans(labels)]
    return [Chip(index, index + 1, label) for index, label in enumerate(labels)]


def _types(tagger: Tagger) -> set[str]:
    return {c.type for label in tagger.labels for c in chips([label], spans=bool(tagger.scheme))}


def _found(tagger: Tagger, reading: Answer) -> list[Chip]:
    tagged = reading.tagged
    if tagger.scheme:
        return [Chip(*span[:3], span.confidence) for span in tagged.spans]
    each = zip(chips(tagged.labels, spans=False), tagged.confidences, strict=True)
    return [chip._replace(confidence=confidence) for chip, confidence in each]


def _disputed(tagger: Tagger, own: Answer, answers: Iterable[tuple[Tagger, Answer]]) -> set[int]:
    """The characters of each span on which it differs from another, since their words may too."""
    apart: set[tuple[int, int, str | None]] = set()
    for other, theirs in answers:
        shared = _types(tagger) & _types(other)
        one_task = (tagger.config.task or "ner") == (other.config.task or "ner")
        if shared or (one_task and tagger.scheme and other.scheme):
            apart |= _claims(tagger, own, shared) ^ _claims(other, theirs, shared)
    return {index for start, end, _ in apart for index in range(start, end)}


def _claims(tagger: Tagger, own: Answer, shared: set[str]) -> set[tuple[int, int, str | None]]:
    """Types that only one of two taggers has count as equal: PER may be the other's PERSON."""
    return {
        (own.tokens[a].start, own.tokens[b - 1].end, kind if kind in shared else None)
        for a, b, kind, _ in _found(tagger, own)
    }


def _drawn(reading: Answer, disputed: set[int], numbers: Mapping[Token, int]) -> list[Markup]:
    return [
        markup.word(
            token.text,
            "marked " * (index in reading.pinned) + "differs" * (token.start in disputed),
            numbers[token],
        )
        for index, token in enumerate(reading.tokens)
    ]


def _paths(tagger: Tagger, reading: Answer, colours: Mapping[str, str]) -> list[Markup]:
    words, spans = reading.tagged.words, bool(tagger.scheme)
    paths = [
        (
            markup.bar(chance, markup.percent(chance)),
            markup.sentence(words, chips(labels, spans=spans), colours),
        )
        for labels, chance in reading.tagged.alternatives
    ]
    return [markup.heading("Most probable paths"), markup.table([], paths)]


def _marginals(tagger: Tagger, reading: Answer, words: Sequence[Markup]) -> list[Markup]:
    decoded = [tagger.labels.index(label) for label in reading.tagged.labels]
    likely = np.argsort(-reading.marginals.max(axis=0), kind="stable").tolist()
    kept = list(dict.fromkeys(decoded + likely))[: max(MOST_LABELS, len(set(decoded)))]
    kept = in_reading_order(kept, tagger.labels, spans=bool(tagger.scheme))
    shares = reading.marginals[:, kept]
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
        return sorted(indexes, key=labels.__getitem__)
    return sorted(indexes, key=lambda i: (labels[i][2:], "OBIMELSU".find(labels[i][0])))
