"""Span F1 as conlleval counts it, by way of seqeval, and token accuracy. Scores run to 100."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from workbench.data.schemes import convert
from workbench.data.sentence import Sentence, unreachable_spans

Labels = Sequence[str]


class Score(NamedTuple):
    value: float
    """F1 over spans, or accuracy over tokens."""
    precision: float | None
    recall: float | None


def lenient_spans(labels: Labels) -> set[tuple[str, int, int]]:
    """(type, first token, last token). seqeval is given IOB2, as it misreads other schemes."""
    from seqeval.metrics.sequence_labeling import get_entities  # it imports scikit-learn: slow

    return set(get_entities(convert(labels, "iob2")))


def sentence_counts(
    gold: Sequence[Sentence], predicted: Sequence[Labels], *, spans: bool
) -> np.ndarray:
    """[sentences, 3]: how many spans, or tokens, were correct, predicted and in the gold."""
    counts = np.zeros((len(gold), 3), dtype=np.int64)
    for row, sentence, labels in zip(counts, gold, predicted, strict=True):
        pair = sentence.labels, labels
        wanted, found = (lenient_spans(tags) if spans else set(enumerate(tags)) for tags in pair)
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
