from itertools import pairwise

import numpy as np
import pytest

from tests.widgets.pages import grids, parse, texts
from workbench.widgets.inspector import MOST_LABELS, edge_scores, inspector_html
from workbench.widgets.taggers import read_lines
from workbench.widgets.views import PotentialInspector

TEXT = "Rowan praised Halson Mills"


@pytest.mark.slow
def test_only_the_papers_tables_move_along_the_sentence(taggers):
    view = PotentialInspector(taggers, TEXT)
    first = grids(view.result.value)
    view.position.value = 99
    assert view.position.value == 3
    last = grids(view.result.value)
    assert [one == other for one, other in zip(first, last, strict=True)] == [True, False, False]
    assert ["moves" in note for note in texts(view.result.value, ".wb-scroll + .wb-note")] == [
        0,
        1,
        1,
    ]
    assert texts(view.result.value, ".wb-span") == 3 * ["Halson Mills"]
    view.text.value = "Rowan left"
    assert (view.position.value, texts(view.result.value, ".wb-span")) == (1, 3 * ["Rowan left"])


@pytest.mark.parametrize("name", ["vanilla", "edge-1", "many"])
def test_rows_are_the_first_words_label_and_columns_the_seconds(taggers, name):
    tagger = taggers[name]
    scores = tagger.chain(TEXT.split(), constrained=False).pairwise.detach()
    table = scores if scores.dim() == 2 else scores[0, 1]
    (grid,) = grids(inspector_html({name: tagger}, TEXT, 2))
    kept = [tagger.chain_labels.index(label) for label in grid]
    expected = np.array([[table[before, after] for after in kept] for before in kept])
    assert len(kept) == MOST_LABELS
    shown = [[float(text) for text in row.values()] for row in grid.values()]
    moved = shown - expected
    np.testing.assert_allclose(moved, moved.mean(), atol=0.1)


@pytest.mark.parametrize("name", ["d-quadrilinear", "many"])
def test_every_pair_of_every_sentence_has_its_decoded_labels_outlined(taggers, name):
    tagger, sentences = taggers[name], [[f"w{i}" for i in range(0, 90, 5)], TEXT.split()]
    view = PotentialInspector({name: tagger}, "\n\n".join(map(" ".join, sentences)))
    paths = (tagger.chain(words).viterbi()[0].tolist() for words in sentences)
    pairs = [[tagger.chain_labels[i] for i in pair] for path in paths for pair in pairwise(path)]
    assert view.position.max == len(pairs)
    for view.position.value, pair in enumerate(pairs, 1):
        page = parse(view.result.value)
        (cell,) = page.select(".wb-chosen")
        column = texts(page, "thead th")[len(cell.find_previous_siblings())]
        assert [cell.parent.th.text, column] == pair
    view.text.value = "Go on! " * 9
    assert "not shown" in texts(view.result.value, ".wb-warning")[0]


def test_the_interaction_is_what_unary_scores_cannot_give(taggers):
    lines = read_lines(taggers["edge-1"], TEXT).lines
    whole = edge_scores(taggers["edge-1"], lines, 0).scores
    interaction = edge_scores(taggers["edge-1"], lines, 0, interaction=True).scores
    for axis in (1, 2):
        np.testing.assert_allclose(interaction.mean(axis), 0, atol=1e-6)
    # What was taken away is a row term plus a column term, so its second difference is zero.
    np.testing.assert_allclose(np.diff(np.diff(whole - interaction, axis=1), axis=2), 0, atol=1e-6)


def test_labels_that_only_training_uses_are_explained(taggers):
    spans, pos = (inspector_html({name: taggers[name]}, TEXT) for name in ("vanilla", "pos"))
    assert ["E ends a span" in page for page in (spans, pos)] == [True, False]


def test_softmax_has_no_table_and_says_so(taggers):
    page = inspector_html({name: taggers[name] for name in ("softmax", "vanilla")}, TEXT)
    assert "no pairwise scores" in texts(page, ".wb-warning")[0]
    assert len(grids(page)) == 1
