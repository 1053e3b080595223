"""The labels × labels scores that a potential gives to each pair of neighbouring words."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from workbench.errors import InputError
from workbench.tagging.tagger import Tagger
from workbench.widgets import markup
from workbench.widgets.live import in_reading_order
from workbench.widgets.markup import Chip, Page
from workbench.widgets.taggers import read_lines, title

MOST_LABELS = 10


class Edges(NamedTuple):
    """One sentence's pairwise scores, among the labels that are most probable in it."""

    words: list[str]
    labels: list[str]
    scores: np.ndarray  # [words - 1, labels, labels], previous then next; NaN where forbidden
    path: list[int | None]  # the decoded labels, as indexes into `labels`
    moves: bool


def edge_scores(tagger: Tagger, text: str, *, interaction: bool = False) -> Edges:
    """The first sentence's scores, each table less its mean, which changes no probability.

    With `interaction`, each also loses its row and column means: unary scores could give those.
    """
    lines, _ = read_lines(tagger, text)
    if not lines or len(words := lines[0].words) < 2:
        raise InputError("Type a sentence of two words or more.")
    pairwise = tagger.chain(words, pos=lines[0].pos, constrained=False).pairwise
    if pairwise is None:
        raise InputError("It has no pairwise scores: it scores each word's label alone.")
    chain = tagger.chain(words, pos=lines[0].pos)
    likely = chain.marginals()[0].amax(0).argsort(descending=True, stable=True)[:MOST_LABELS]
    kept = in_reading_order(likely.tolist(), tagger.chain_labels, spans=bool(tagger.scheme))
    tables = pairwise.expand(1, len(words) - 1, -1, -1)[0, :, kept][:, :, kept].numpy(force=True)
    scores = np.ma.masked_invalid(tables)
    for axes in (1, 2) if interaction else [(1, 2)]:
        scores = scores - scores.mean(axis=axes, keepdims=True)
    path = [kept.index(i) if i in kept else None for i in chain.viterbi()[0].tolist()]
    labels = [tagger.chain_labels[index] for index in kept]
    moves = pairwise.dim() == 4 and (len(tables) == 1 or bool((tables != tables[0]).any()))
    return Edges(words, labels, scores.filled(np.nan), path, moves)


def count_edges(taggers: Mapping[str, Tagger], text: str) -> int:
    """How far the slider goes: the most pairs of words that any of the taggers sees."""
    counts = [0]
    for tagger in taggers.values():
        try:
            counts += [len(line.tokens) - 1 for line in read_lines(tagger, text)[0][:1]]
        except InputError:
            continue  # its card says why
    return max(counts)


def inspector_html(
    taggers: Mapping[str, Tagger], text: str, position: int = 1, *, interaction: bool = False
) -> Page:
    """Each tagger's table for the step from word `position` to the next, counting from 1."""
    cards = []
    for name, tagger in taggers.items():
        try:
            edges = edge_scores(tagger, text, interaction=interaction)
            body = _table(edges, max(0, min(position, len(edges.scores)) - 1))
            if len(edges.labels) < len(tagger.chain_labels):
                counts = f"{len(edges.labels)} most probable of {len(tagger.chain_labels)}"
                body.append(markup.note(f"These are the {counts} labels."))
        except InputError as error:
            body = [markup.warning(error)]
        cards.append(markup.card(title(name, tagger), *body, synthetic=tagger.synthetic))
    key = (
        "A row is the first word's label and a column the second's. Blue is above the table's "
        "mean and orange below it. The decoded pair is outlined."
    )
    return markup.page(markup.columns(cards), markup.note(key))


def _table(edges: Edges, index: int) -> list[Markup]:
    # One scale for the whole sentence, so that a change of colour is a change of score.
    scale = float(np.nan_to_num(np.abs(edges.scores)).max()) or 1.0
    scores, digits = edges.scores[index], int(scale < 9.95)
    texts = [["×" if np.isnan(s) else f"{s:z.{digits}f}" for s in row] for row in scores]
    shades = np.nan_to_num(scores / scale)
    before, after = edges.path[index : index + 2]
    chosen = [] if before is None or after is None else [(before, after)]
    start = max(0, index - 1)
    pair = [Chip(index - start, index - start + 2, "")]
    return [
        markup.sentence(edges.words[start : index + 3], pair, {"": f"rgb({markup.BLUE})"}),
        markup.heat_map(edges.labels, edges.labels, shades, texts, chosen=chosen, narrow=True),
        markup.note(
            "This table moves with the words."
            if edges.moves
            else "This table is the same everywhere."
        ),
    ]
