"""The labels × labels scores that a potential gives to each pair of neighbouring words."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from workbench.errors import InputError
from workbench.tagging.tagger import Tagger, chains_of
from workbench.widgets import markup
from workbench.widgets.live import in_reading_order
from workbench.widgets.markup import Chip, Page
from workbench.widgets.taggers import TypedSentence, cut_notice, read_lines, title

MOST_LABELS = 10


class Edges(NamedTuple):
    """One sentence's pairwise scores, among its decoded labels and its most probable."""

    words: list[str]
    labels: list[str]  # the most probable first
    scores: np.ndarray  # [words - 1, labels, labels], previous then next; NaN where forbidden
    path: list[int]  # the decoded labels, as indexes into `labels`
    moves: bool


def edge_scores(
    tagger: Tagger, document: Sequence[TypedSentence], number: int, *, interaction: bool = False
) -> Edges:
    """Each table of one sentence less its mean, which changes no probability.

    With `interaction`, each also loses its row and column means: unary scores could give those.
    """
    if not tagger.config.context:  # the others would only cost time
        document, number = [document[number]], 0
    words = [token.text for token in document[number].tokens]
    pairwise = chains_of(tagger, document, constrained=False)[number].pairwise
    if pairwise is None:
        raise InputError("It has no pairwise scores: it scores each word's label alone.")
    chain = chains_of(tagger, document)[number]
    likely = chain.marginals()[0].amax(0).argsort(descending=True, stable=True)[:MOST_LABELS]
    decoded = chain.viterbi()[0].tolist()
    kept = list(dict.fromkeys(likely.tolist() + decoded))
    tables = pairwise.expand(1, len(words) - 1, -1, -1)[0, :, kept][:, :, kept].numpy(force=True)
    scores = np.ma.masked_invalid(tables)
    for axes in (1, 2) if interaction else [(1, 2)]:
        scores = scores - scores.mean(axis=axes, keepdims=True)
    labels = [tagger.chain_labels[index] for index in kept]
    moves = pairwise.dim() == 4 and (len(tables) == 1 or bool((tables != tables[0]).any()))
    return Edges(words, labels, scores.filled(np.nan), list(map(kept.index, decoded)), moves)


def _steps(lines: Sequence[TypedSentence]) -> list[tuple[int, int]]:
    """Each pair of neighbours, as the indexes of its sentence and of its first word."""
    return [(n, index) for n, line in enumerate(lines) for index in range(len(line.tokens) - 1)]


def count_edges(taggers: Mapping[str, Tagger], text: str) -> int:
    """How far the slider goes: the most pairs of words that any of the taggers sees."""
    counts = [0]
    for tagger in taggers.values():
        with suppress(InputError):  # its card says why
            counts.append(len(_steps(read_lines(tagger, text, taggers.values()).lines)))
    return max(counts)


def inspector_html(
    taggers: Mapping[str, Tagger], text: str, position: int = 1, *, interaction: bool = False
) -> Page:
    """Each tagger's table for a pair of neighbours, counting from 1 through all the sentences."""
    cards = []
    for name, tagger in taggers.items():
        try:
            lines, cut, document = read_lines(tagger, str(text), taggers.values())
            if not (steps := _steps(lines)):
                raise InputError("Type a sentence of two words or more.")
            number, index = steps[max(0, min(position, len(steps)) - 1)]
            edges = edge_scores(tagger, document, number, interaction=interaction)
            body = _table(tagger, edges, index)
            body += [markup.warning(cut_notice(lines))] * cut
        except InputError as error:
            body = [markup.warning(error)]
        cards.append(markup.card(title(name, tagger), *body, synthetic=tagger.synthetic))
    key = (
        "A row is the first word's label and a column the second's. Blue is above the table's "
        "mean and orange below it. The decoded pair is outlined."
    )
    return markup.page(markup.columns(cards), markup.note(key))


def _table(tagger: Tagger, edges: Edges, index: int) -> list[Markup]:
    before, after = edges.path[index : index + 2]
    wanted = list(dict.fromkeys([before, after, *range(len(edges.labels))]))[:MOST_LABELS]
    shown = in_reading_order(wanted, edges.labels, spans=bool(tagger.scheme))
    labels, chosen = [edges.labels[i] for i in shown], [(shown.index(before), shown.index(after))]
    # One scale for the whole sentence, so that a change of colour is a change of score.
    scale = float(np.nan_to_num(np.abs(edges.scores)).max()) or 1.0
    scores, digits = edges.scores[index][np.ix_(shown, shown)], int(scale < 9.95)
    texts = [["×" if np.isnan(s) else f"{s:z.{digits}f}" for s in row] for row in scores]
    shades = np.nan_to_num(scores / scale)
    start = max(0, index - 1)
    pair = [Chip(index - start, index - start + 2, "")]
    notes = [
        "This table moves with the words." if edges.moves else "This table is the same everywhere."
    ]
    if len(shown) < (count := len(tagger.chain_labels)):
        notes.append(f"Of {count} labels, these are the decoded pair's and the most probable.")
    if tagger.scheme and any(label[0] in "ES" for label in labels):
        notes.append("In the labels that it trains on, E ends a span and S is a span of one word.")
    return [
        markup.sentence(edges.words[start : index + 3], pair, {"": markup.BLUE}),
        markup.heat_map(labels, labels, shades, texts, chosen=chosen, narrow=True),
        *map(markup.note, notes),
    ]
