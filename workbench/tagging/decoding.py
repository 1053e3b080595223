"""From a batch's posterior to each sentence's labels, spans, confidences and n best."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from workbench.crf.posterior import Posterior
from workbench.data.schemes import SpanRange, from_spans
from workbench.errors import InputError
from workbench.tagging.confidence import label_confidences, span_confidences
from workbench.tagging.requests import Request
from workbench.tagging.tagged import Alternative, Span, Tagged
from workbench.tagging.tagset import TagSet


class Solution(NamedTuple):
    """Of one batch."""

    paths: np.ndarray
    """[batch, length]: the best ones, -1 in padding."""
    posterior: Posterior
    best: tuple[np.ndarray, np.ndarray] | None = None
    """The fields of `TopK`, if they were asked for."""


def decode(
    solution: Solution, requests: Sequence[Request], tagset: TagSet, joiner: str, least: float = 0
) -> Iterator[Tagged]:
    """Spans whose confidence is below `least` are left out."""
    decoded, posterior, best = solution
    paths = [path[: len(r.sentence)] for path, r in zip(decoded.tolist(), requests, strict=True)]
    spans = [tagset.spans(path) for path in paths]
    of_labels = label_confidences(tagset, posterior, decoded).tolist()
    of_spans = iter(span_confidences(tagset, posterior, decoded, spans))
    for row, request in enumerate(requests):
        length = len(request.sentence)
        tagged = Tagged(
            words=list(request.sentence.words),
            labels=[tagset.shown[index] for index in paths[row]],
            confidences=of_labels[row][:length],
            offsets=request.offsets,
        )
        tagged.spans.extend(_span(request, span, next(of_spans), joiner) for span in spans[row])
        if least:
            _drop_spans(tagged, least, tagset, posterior.marginals[row])
        if best is not None:
            for tags, log_prob in zip(*(part[:, row] for part in best), strict=True):
                if math.isfinite(log_prob):
                    labels = [tagset.shown[index] for index in tags[:length].tolist()]
                    tagged.alternatives.append(Alternative(labels, math.exp(log_prob)))
        yield tagged


def _drop_spans(tagged: Tagged, least: float, tagset: TagSet, marginals: np.ndarray) -> None:
    outside = marginals[:, np.equal(tagset.shown, "O")].sum(axis=1).clip(0, 1).tolist()
    for span in tagged.spans:
        if span.confidence < least:
            tagged.confidences[span.start : span.end] = outside[span.start : span.end]
    tagged.spans[:] = [span for span in tagged.spans if span.confidence >= least]
    kept = [span[:3] for span in tagged.spans]
    tagged.labels[:] = from_spans(kept, len(tagged.labels), str(tagset.scheme))


def allowed_by_pins(requests: Sequence[Request], tagset: TagSet) -> np.ndarray | None:
    """[batch, length, labels], or None if nothing is pinned."""
    if not any(request.pinned for request in requests):
        return None
    length = max(len(request.sentence) for request in requests)
    allowed = np.ones((len(requests), length, len(tagset.shown)), dtype=bool)
    for row, request in enumerate(requests):
        for position, label in request.pinned.items():
            allowed[row, position] = [shown == label for shown in tagset.shown]
    return allowed


def impossible_pins(tagset: TagSet) -> InputError:
    return InputError(f"No well-formed {tagset.scheme} labelling has the pinned labels.")


def _span(request: Request, span: SpanRange, confidence: float, joiner: str) -> Span:
    words = request.sentence.words[span.start : span.end]
    if request.offsets is None:
        return Span(*span, joiner.join(words), confidence, None, None)
    offsets = request.offsets[span.start : span.end]
    text, start = "", offsets[0][0]
    for word, (opens, _) in zip(words, offsets, strict=True):
        text = text.ljust(opens - start) + word
    return Span(*span, text, confidence, start, offsets[-1][1])
