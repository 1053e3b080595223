"""What is right and what is wrong: `judged`, from which every score and list of mistakes is made.

Spans are read as conlleval reads them, by way of seqeval. Scores run to 100.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from workbench.data.schemes import UNKNOWN_LABEL, SpanRange, convert, from_spans
from workbench.data.sentence import Sentence, unreachable_spans
from workbench.data.unknown import count_unknown, unscored

Labels = Sequence[str]
KINDS = ("correct", "wrong type", "wrong boundary", "wrong type and boundary", "missed", "spurious")
WRONG_LABEL = "wrong label"


class Fate(NamedTuple):
    """What became of a span or, where the labels are not span tags, of a word."""

    kind: str
    is_gold: bool
    is_predicted: bool
    span: SpanRange
    """It is empty for a gold span that no tokens match."""
    words: Sequence[str]
    instead: Sequence[str] = ()
    """The other types that it meets on the other side."""

    @property
    def counts(self) -> tuple[bool, bool, bool]:
        """Whether it is correct, predicted and in the gold."""
        return self.is_gold and self.is_predicted, self.is_predicted, self.is_gold


class Judged(NamedTuple):
    fates: list[Fate]
    unscored: set[int]
    """The words whose label is not known, and those of each span that may run on into one."""


class Score(NamedTuple):
    value: float
    """F1 over spans, or accuracy over tokens."""
    precision: float | None
    recall: float | None


def judged(
    gold: Sequence[Sentence], predicted: Iterable[Labels], *, spans: bool
) -> Iterator[Judged]:
    """For each sentence, its gold spans' fates and then those of the wrong predictions."""
    partial = count_unknown(gold)
    for sentence, labels in zip(gold, predicted, strict=True):
        skipped = unscored(sentence.labels, spans) if partial else set()
        fates = _span_fates if spans else _word_fates
        yield Judged(list(fates(sentence, labels, skipped)), skipped)


def _word_fates(sentence: Sentence, labels: Labels, skipped: set[int]) -> Iterator[Fate]:
    for at, (word, gold, given) in enumerate(
        zip(sentence.words, sentence.labels, labels, strict=True)
    ):
        if at not in skipped and gold == given:
            yield Fate("correct", True, True, SpanRange(at, at + 1, gold), [word])
        elif at not in skipped:
            yield Fate(WRONG_LABEL, True, False, SpanRange(at, at + 1, gold), [word], [given])
            yield Fate(WRONG_LABEL, False, True, SpanRange(at, at + 1, given), [word], [gold])


def _span_fates(sentence: Sentence, labels: Labels, skipped: set[int]) -> Iterator[Fate]:
    gold, predicted = (
        [span for span in lenient_spans(tuple(own)) if skipped.isdisjoint(range(*span[:2]))]
        for own in (sentence.labels, labels)
    )
    for is_gold, ours, theirs in ((True, gold, predicted), (False, predicted, gold)):
        owner = {at: span for span in theirs for at in range(span.start, span.end)}
        for span in ours:
            words = sentence.words[span.start : span.end]
            if owner.get(span.start) != span:
                met = {owner[at] for at in range(span.start, span.end) if at in owner}
                kind = _mistake(span, met) if met else "missed" if is_gold else "spurious"
                instead = sorted({other.type for other in met} - {span.type})
                yield Fate(kind, is_gold, not is_gold, span, words, instead)
            elif is_gold:
                yield Fate("correct", True, True, span, words)
    for text, kind in unreachable_spans(sentence):
        yield Fate("missed", True, False, SpanRange(0, 0, kind), text.split())


def _mistake(span: SpanRange, met: set[SpanRange]) -> str:
    if any(other[:2] == span[:2] for other in met):
        return "wrong type"
    same_type = any(other.type == span.type for other in met)
    return "wrong boundary" if same_type else "wrong type and boundary"


@lru_cache(maxsize=2**14)  # each epoch scores the same gold, and mostly the same predictions
def lenient_spans(labels: tuple[str, ...]) -> list[SpanRange]:
    """seqeval is given IOB2, as it misreads other schemes. It calls a bare tag's type `_`."""
    from seqeval.metrics.sequence_labeling import get_entities  # it imports scikit-learn: slow

    known = ["O" if label == UNKNOWN_LABEL else label for label in labels]
    found = get_entities(convert(known, "iob2"))
    return [SpanRange(first, last + 1, "" if kind == "_" else kind) for kind, first, last in found]


def as_labels(fates: Iterable[Fate], length: int, scheme: str | None) -> list[str]:
    """The labels that these spans or words give a sentence."""
    spans = [fate.span for fate in fates if fate.span.end]
    if scheme:
        return from_spans(spans, length, scheme)
    by_place = {span.start: span.type for span in spans}
    return [by_place.get(at, "") for at in range(length)]


def tally(fates: Iterable[Fate]) -> list[int]:
    """How many are correct, predicted and in the gold."""
    return [sum(column) for column in zip((0, 0, 0), *(fate.counts for fate in fates), strict=True)]


def sentence_counts(
    gold: Sequence[Sentence], predicted: Sequence[Labels], *, spans: bool
) -> np.ndarray:
    """[sentences, 3]: the `tally` of each."""
    counts = [tally(one.fates) for one in judged(gold, predicted, spans=spans)]
    return np.array(counts, dtype=np.int64).reshape(-1, 3)


def f1_score(correct: int, predicted: int, gold: int) -> Score:
    return Score(
        200 * correct / max(1, predicted + gold),
        100 * correct / max(1, predicted),
        100 * correct / max(1, gold),
    )


def score(gold: Sequence[Sentence], predicted: Sequence[Labels], *, spans: bool) -> Score:
    total = f1_score(*sentence_counts(gold, predicted, spans=spans).sum(axis=0).tolist())
    return total if spans else Score(total.value, None, None)
