"""One scorer, held to conlleval's rules: by seqeval, by our own reader, and in every view."""

from itertools import pairwise, product

import pytest

from workbench import Corpus, Sentence
from workbench.data.schemes import SpanRange, to_spans
from workbench.data.sentence import Passage
from workbench.tagging.scoring import judged, lenient_spans, score, sentence_counts
from workbench.tagging.slices import slice_counts
from workbench.widgets.mistakes import count_mistakes

TAGS = ["O", *(f"{letter}-{kind}" for letter in "BIES" for kind in "XY")]


def by_conlleval(labels):
    """Its rules, which look at two neighbours alone and need no scheme."""
    tags = [label.partition("-")[::2] for label in ("O", *labels, "O")]
    starts, ends = [], []
    for at, ((before, was), (tag, kind)) in enumerate(pairwise(tags)):
        goes_on = before in "BI" and tag in "IE" and was == kind
        ends += [at] * (before != "O" and not goes_on)
        starts += [(at, kind)] * (tag != "O" and not goes_on)
    return [(start, end, kind) for (start, kind), end in zip(starts, ends, strict=True)]


def test_seqeval_and_our_reader_each_follow_conlleval():
    for labels in product(TAGS, repeat=4):
        assert lenient_spans(labels) == by_conlleval(labels)
        assert to_spans(labels) == by_conlleval(labels)


def test_the_counts_are_conllevals_for_every_pair():
    pairs = list(product(product(TAGS[:6], repeat=2), product(TAGS, repeat=2)))
    gold = [Sentence(("a", "b"), labels) for labels, _ in pairs]
    sets = ([set(by_conlleval(labels)) for labels in pair] for pair in pairs)
    expected = [[len(wanted & found), len(found), len(wanted)] for wanted, found in sets]
    assert sentence_counts(gold, [labels for _, labels in pairs], spans=True).tolist() == expected


@pytest.mark.parametrize(
    ("predicted", "kinds"),
    [
        ("B-X I-X O O", ["correct"]),
        ("B-Y I-Y O O", ["wrong type"] * 2),
        ("B-X B-Y O O", ["wrong boundary", "wrong boundary", "wrong type and boundary"]),
        ("O B-Y I-Y O", ["wrong type and boundary"] * 2),
        ("O O B-X B-X", ["missed", "spurious", "spurious"]),
    ],
)
def test_each_kind_of_mistake(predicted, kinds):
    gold = Sentence(tuple("abcd"), ("B-X", "I-X", "O", "O"))
    [(fates, _)] = judged([gold], [predicted.split()], spans=True)
    assert [fate.kind for fate in fates] == kinds


def test_every_view_counts_an_unreachable_span_and_none_on_an_unknown_word():
    passage = Passage("Ann 10IU Bo", 0, 11, unreachable=(SpanRange(4, 6, "X"),))
    test = (Sentence(("Ann", "10IU", "Bo"), ("B-X", "O", "?"), passage=passage),)
    corpus, predicted = Corpus("tiny", None, test, test, test, "iob2"), [["B-X", "O", "B-X"]]
    assert score(test, predicted, spans=True) == pytest.approx((200 / 3, 100, 50))
    slices = slice_counts(
        test, judged(test, predicted, spans=True), None, spans=True, segmenting=False
    )
    assert slices["all", ""].tolist() == [[1, 1, 2]]
    found = count_mistakes(corpus, predicted, None)
    assert (found.kinds, found.confusion.total()) == ({"correct": 1, "missed": 1}, 2)
