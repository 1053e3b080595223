"""What a tagger says of a text."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int
    """The span is words[start:end]."""
    type: str
    text: str
    confidence: float
    """The probability of exactly this span: its type and both its ends."""
    start_char: int | None
    end_char: int | None
    """Offsets into the raw text; None if tokens were given."""


class Alternative(NamedTuple):
    labels: list[str]
    probability: float


@dataclass(frozen=True)
class Tagged:
    words: list[str] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    confidences: list[float] = field(default_factory=list)
    """The marginal probability of each label."""
    spans: list[Span] = field(default_factory=list)
    """Empty if the labels are not span tags."""
    offsets: list[tuple[int, int]] | None = None
    """Where each word starts and ends in the raw text; None if tokens were given."""
    alternatives: list[Alternative] = field(default_factory=list)
    """The `n_best` most probable label sequences, best first."""


def join(sentences: Sequence[Tagged], n_best: int, text: str) -> Tagged:
    """One result for a text. Its sentences are independent, so their probabilities multiply."""
    spans: list[Span] = []
    before = 0
    for sentence in sentences:
        for span in sentence.spans:
            quoted = text[span.start_char : span.end_char]
            spans.append(
                span._replace(start=span.start + before, end=span.end + before, text=quoted)
            )
        before += len(sentence.words)
    return Tagged(
        [word for sentence in sentences for word in sentence.words],
        [label for sentence in sentences for label in sentence.labels],
        [confidence for sentence in sentences for confidence in sentence.confidences],
        spans,
        [offset for sentence in sentences for offset in sentence.offsets or ()],
        _best_of(sentences, n_best) if sentences and n_best else [],
    )


def _best_of(sentences: Sequence[Tagged], n_best: int) -> list[Alternative]:
    if len(sentences) == 1:
        return sentences[0].alternatives
    middle = len(sentences) // 2
    lefts, rights = _best_of(sentences[:middle], n_best), _best_of(sentences[middle:], n_best)
    # Ranked by their ratio to the best, which cannot underflow however long the text is.
    pairs = nlargest(
        n_best,
        ((left, right) for left in lefts for right in rights),
        key=lambda pair: _ratio(pair[0], lefts[0]) * _ratio(pair[1], rights[0]),
    )
    return [Alternative(a.labels + b.labels, a.probability * b.probability) for a, b in pairs]


def _ratio(alternative: Alternative, best: Alternative) -> float:
    return alternative.probability / best.probability if best.probability else 1.0
