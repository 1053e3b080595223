"""Span F1 as conlleval counts it, by way of seqeval, and token accuracy. Scores run to 100."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.data.schemes import UNKNOWN_LABEL, convert
from workbench.data.sentence import Sentence, unreachable_spans
from workbench.data.unknown import count_unknown, unscored

Labels = Sequence[str]
Items = frozenset[tuple[str, int, int]]


class Score(NamedTuple):
    value: float
    """F1 over spans, or accuracy over tokens."""
    precision: float | None
    recall: float | None


def lenient_spans(labels: Labels) -> Items:
    """(type, first token, last token). seqeval is given IOB2, as it misreads other schemes."""
    return _lenient_spans(tuple(labels))


@lru_cache(maxsize=2**14)  # each epoch scores the same gold, and mostly the same predictions
def _lenient_spans(labels: tuple[str, ...]) -> Items:
    from seqeval.metrics.sequence_labeling import get_entities  # it imports scikit-learn: slow

    known = ["O" if label == UNKNOWN_LABEL else label for label in labels]
    return frozenset(get_entities(convert(known, "iob2")))


def scored_items(labels: Labels, spans: bool) -> Items:
    """Each span's type or each token's label, then its first and its last token."""
    if spans:
        return lenient_spans(labels)
    return frozenset((tag, at, at) for at, tag in enumerate(labels))


def scored_pair(gold: Labels, predicted: Labels, spans: bool, partial: bool) -> list[Items]:
    """The `scored_items` of both, without any that holds a word whose label is not known."""
    skipped = unscored(gold, spans) if partial else set()
    pair = [scored_items(labels, spans) for labels in (gold, predicted)]
    if not skipped:
        return pair
    return [frozenset(x for x in own if skipped.isdisjoint(range(x[1], x[2] + 1))) for own in pair]


def sentence_counts(
    gold: Sequence[Sentence], predicted: Sequence[Labels], *, spans: bool
) -> np.ndarray:
    """[sentences, 3]: how many spans, or tokens, were correct, predicted and in the gold."""
    partial = count_unknown(gold)
    counts = np.zeros((len(gold), 3), dtype=np.int64)
    for row, sentence, labels in zip(counts, gold, predicted, strict=True):
        wanted, found = scored_pair(sentence.labels, labels, spans, bool(partial))
        row[:] = len(wanted & found), len(found), len(wanted) + len(unreachable_spans(sentence))
    return counts


def f1_score(correct: int, predicted: int, gold: int) -> Score:
    return Score(
        200 * correct / max(1, predicted + gold),
        100 * correct / max(1, predicted),
        100 * correct / max(1, gold),
    )


def score(gold: Sequence[Sentence], predicted: Sequence[Labels], *, spans: bool) -> Score:
    total = f1_score(*sentence_counts(gold, predicted, spans=spans).sum(axis=0).tolist())
    return total if spans else Score(total.value, None, None)
