"""Best paths and posteriors in numpy alone, for an exported tagger.

It holds one step's edges at a time, so memory is O(tokens × labels + batch × labels²).
"""

import numpy as np

from workbench.crf.posterior import Posterior, ScoreArrays

_FLOOR = -1e30  # stands in for a peak of -inf, so that no path gives -inf and not NaN


@np.errstate(divide="ignore")
def solved(scores: ScoreArrays) -> tuple[np.ndarray, Posterior]:
    """The best paths, -1 in padding, and the posterior. With no path, all marginals are 0."""
    inside = np.arange(scores.unary.shape[1]) < scores.lengths[:, None]
    unary = np.where(inside[..., None], scores.unary, 0)
    bests, alphas, incomings = _levelled(unary), _levelled(unary), np.zeros_like(unary)
    steps = range(1, unary.shape[1]) if scores.pairwise is not None else range(0)
    for t in steps:
        rows = np.flatnonzero(inside[:, t])
        edges = _edges(scores, rows, t)
        bests[rows, t] = _levelled((bests[rows, t - 1, :, None] + edges).max(1) + unary[rows, t])
        moves = alphas[rows, t - 1, :, None] + edges
        peaks = moves.max(axis=1, initial=_FLOOR)
        incomings[rows, t] = np.log(np.exp(moves - peaks[:, None]).sum(axis=1)) + peaks
        alphas[rows, t] = _levelled(incomings[rows, t] + unary[rows, t])

    # These are right at each sentence's last token, and the others follow from the one after.
    paths, marginals = bests.argmax(axis=2), _shares(np.exp(alphas))
    for t in reversed(steps):
        rows = np.flatnonzero(inside[:, t])
        edges = _edges(scores, rows, t)
        into_best = edges[np.arange(len(rows)), :, paths[rows, t]]
        paths[rows, t - 1] = (bests[rows, t - 1] + into_best).argmax(axis=1)
        given = alphas[rows, t - 1, :, None] + edges - incomings[rows, t, None].clip(_FLOOR)
        marginals[rows, t - 1] = _shares((np.exp(given) @ marginals[rows, t, :, None])[..., 0])
    if scores.pairwise is None:
        alphas = np.log(marginals)
    marginals[~inside] = 0
    return np.where(inside, paths, -1), Posterior(scores, marginals, alphas, incomings)


def _edges(scores: ScoreArrays, rows: np.ndarray, t: int) -> np.ndarray:
    """[rows, labels, labels]: the scores of the moves into token t."""
    _, pairwise, tokens, readout, _, penalty = scores
    if tokens is None:
        edges = pairwise if pairwise.ndim == 2 else pairwise[rows, t - 1]
    elif readout is None:
        edges = np.tensordot(tokens[rows, t - 1], pairwise, (1, 2))
    else:  # a row's hidden units take as much memory as the table
        edges = np.stack([scores.matched(pairwise, own) for own in tokens[rows, t - 1]])
    edges = edges if penalty is None else edges + penalty
    return np.broadcast_to(edges, (len(rows), *edges.shape[-2:]))


def _levelled(values: np.ndarray) -> np.ndarray:
    """Less their peak, so that a long sentence keeps float32's digits."""
    return values - values.max(axis=-1, keepdims=True, initial=_FLOOR)


def _shares(values: np.ndarray) -> np.ndarray:
    return values / values.sum(axis=-1, keepdims=True).clip(1e-30)
