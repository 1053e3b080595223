"""Exact probabilities of what a tagger shows, from the marginals of its chain."""

from collections.abc import Sequence

import numpy as np

from workbench.data.schemes import SpanRange
from workbench.tagging.tagset import TagSet


def label_confidences(tagset: TagSet, marginals: np.ndarray, path: Sequence[int]) -> list[float]:
    """For each token, the total marginal of the chain labels that read as the one shown."""
    shown = np.array(tagset.shown)
    reads_the_same = shown[list(path), None] == shown
    return (marginals[: len(path)] * reads_the_same).sum(axis=1).clip(0, 1).tolist()


def span_confidence(tagset: TagSet, pairs: np.ndarray, first: np.ndarray, span: SpanRange) -> float:
    """The total probability of the paths that hold exactly this span.

    `first` [labels] is p(y_0) and `pairs` [length - 1, labels, labels] is p(y_t, y_t+1). The
    posterior is a Markov chain, so mass is carried along the span through p(y_t+1 | y_t).
    """
    iob2 = np.array(tagset.iob2)
    suffix = f"-{span.type}" if span.type else ""
    begins, continues = iob2 == f"B{suffix}", iob2 == f"I{suffix}"
    of_type = begins | continues
    if span.start == 0:
        mass = first * of_type
    else:  # as in conlleval, I- opens a span unless it follows a label of its own type
        into = pairs[span.start - 1]
        mass = into.sum(axis=0) * begins + into[~of_type].sum(axis=0) * continues
    for position in range(span.start, min(span.end, len(pairs))):
        marginal = pairs[position].sum(axis=1).clip(min=1e-30)
        goes_on = position + 1 < span.end
        mass = (mass / marginal) @ pairs[position] * (continues if goes_on else ~continues)
    return min(1.0, float(mass.sum()))
