"""Exact probabilities of what a tagger shows, for a whole batch, from its chain's posterior."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from workbench.crf.posterior import Posterior
from workbench.data.schemes import SpanRange
from workbench.tagging.tagset import TagSet


def label_confidences(tagset: TagSet, posterior: Posterior, paths: np.ndarray) -> np.ndarray:
    """[batch, length]: the total marginal of the chain labels that read as the one shown."""
    return (posterior.marginals * _read_alike(tagset)[paths]).sum(axis=2).clip(0, 1)


def span_confidences(
    tagset: TagSet, posterior: Posterior, paths: np.ndarray, spans: Sequence[Sequence[SpanRange]]
) -> list[float]:
    """For each sentence's spans in turn, the total probability of the paths that hold exactly it.

    The posterior is a Markov chain, so mass is carried from a span's end to its start through
    p(y_t-1 | y_t). Only the few labels of the span's own type take part.
    """
    found = [(row, span.start, span.end) for row, own in enumerate(spans) for span in own]
    if not found:
        return []
    rows, starts, ends = np.array(found).T
    family = _families(tagset)[paths[rows, starts]]
    real, labels, half = family >= 0, family.clip(0), family.shape[1] // 2
    marginals = posterior.marginals

    # One edge into each of a span's tokens, and one into the token after it.
    sizes = ends - starts
    first = np.cumsum(sizes + 1) - (sizes + 1)
    span = np.repeat(np.arange(len(rows)), sizes + 1)
    places = starts[span] + np.arange(len(span)) - first[span]
    exists = (places > 0) & (places < (paths >= 0).sum(axis=1)[rows[span]])
    asked = (rows[span], places, labels[span], labels[span, half:])
    back = np.zeros((len(span), 2 * half, half))  # [edge, own label, own label that continues]
    back[exists] = posterior.came_from(*(part[exists] for part in asked))
    back *= real[span, :, None] * real[span, None, half:]

    after = marginals[rows[:, None], ends.clip(max=paths.shape[1] - 1)[:, None], labels[:, half:]]
    mass = marginals[rows[:, None], ends[:, None] - 1, labels] * real
    mass = mass - np.einsum("sij,sj->si", back[first + sizes], after)  # It must end there.
    for step in range(sizes.max() - 1, 0, -1):
        longer = (sizes > step).nonzero()[0]
        mass[longer] = np.einsum("sij,sj->si", back[first[longer] + step], mass[longer, half:])
    # As in conlleval, I- opens a span unless it follows a label of its own type.
    continued = np.einsum("sij,sj->s", back[first], mass[:, half:])
    return (mass.sum(axis=1) - continued).clip(0, 1).tolist()


@lru_cache(maxsize=8)
def _families(tagset: TagSet) -> np.ndarray:
    """For each label, those of its type that read as B-, then as I-. -1 pads each half."""
    readers: dict[str, list[int]] = {}
    for index, reading in enumerate(tagset.iob2):
        readers.setdefault(reading, []).append(index)
    half = max(map(len, readers.values()))
    halves = (readers.get(role + tag[1:], []) for tag in tagset.iob2 for role in "BI")
    return np.array([own + [-1] * (half - len(own)) for own in halves]).reshape(-1, 2 * half)


@lru_cache(maxsize=8)
def _read_alike(tagset: TagSet) -> np.ndarray:
    return np.equal.outer(tagset.shown, tagset.shown)
