"""A chain's marginals, and chosen entries of its pair marginals without the rest, in numpy."""

from typing import Any, NamedTuple

import numpy as np

_GATHERED = 2**18  # factors that are gathered at once


class ScoreArrays(NamedTuple):
    """The fields of `Scores`. Each that a chain lacks is None."""

    unary: np.ndarray
    pairwise: Any
    tokens: Any
    readout: Any
    lengths: np.ndarray
    penalty: Any

    def matched(self, pairs: np.ndarray, tokens: np.ndarray) -> np.ndarray:
        """[..., n]: the scores of pairs [..., n, rank] at their own tokens [..., rank]."""
        if self.readout is None:
            return (pairs @ tokens[..., None])[..., 0]
        return np.tanh(pairs + tokens[..., None, :]) @ self.readout


class Posterior(NamedTuple):
    """The scores of a chain with no holes, and the fields of its `Messages`."""

    scores: ScoreArrays
    marginals: np.ndarray
    alphas: np.ndarray
    incomings: np.ndarray

    @np.errstate(all="ignore")
    def came_from(
        self, rows: np.ndarray, places: np.ndarray, before: np.ndarray, after: np.ndarray
    ) -> np.ndarray:
        """[n, i, j]: p(y_t-1 = before[n, i] | y_t = after[n, j]) at t = places[n] of rows[n].

        It is 0 where y_t cannot be that label.
        """
        _, pairwise, tokens, _, _, penalty = self.scores
        row, t = rows[:, None, None], places[:, None, None]
        i, j = before[:, :, None], after[:, None, :]
        log_p = self.alphas[row, t - 1, i] - self.incomings[row, t, j]
        if tokens is not None:
            size = max(1, _GATHERED // max(1, log_p[:1].size * tokens.shape[2]))
            for at in (slice(start, start + size) for start in range(0, len(rows), size)):
                own = tokens[rows[at], places[at] - 1, None]
                log_p[at] += self.scores.matched(pairwise[i[at], j[at]], own)
        elif pairwise is not None:
            log_p += pairwise[i, j] if pairwise.ndim == 2 else pairwise[row, t - 1, i, j]
        if penalty is not None:
            log_p += penalty[i, j]
        return np.where(self.marginals[row, t, j] > 0, np.exp(log_p), 0)
