"""A chain's marginals, and chosen entries of its pair marginals without the rest."""

import torch
from torch import Tensor

from workbench.crf.chain import LinearChain
from workbench.crf.edges import matched

_GATHERED = 2**18  # factors that are gathered at once


class Posterior:
    """For a chain with no holes. Nothing here has a gradient."""

    @torch.no_grad()
    def __init__(self, chain: LinearChain) -> None:
        self._scores = chain._scores
        self.marginals, self._alphas, self._incomings = chain._engine.messages(self._scores)

    @torch.no_grad()
    def came_from(self, rows: Tensor, places: Tensor, before: Tensor, after: Tensor) -> Tensor:
        """[n, i, j]: p(y_t-1 = before[n, i] | y_t = after[n, j]) at t = places[n] of rows[n].

        It is 0 where y_t cannot be that label.
        """
        unary, pairwise, tokens, readout, _, penalty = self._scores
        row, t = rows[:, None, None], places[:, None, None]
        i, j = before[:, :, None], after[:, None, :]
        log_p = self._alphas[row, t - 1, i] - self._incomings[row, t, j]
        if tokens is not None and pairwise is not None:
            pairs, table = (i * unary.shape[2] + j).flatten(1), pairwise.flatten(0, 1)
            size = max(1, _GATHERED // max(1, pairs.shape[1] * table.shape[1]))
            chunks = zip(pairs.split(size), tokens[rows, places - 1].split(size), strict=True)
            edges = [
                matched(torch.embedding(table, at), own[:, None], readout, log_p.dtype)
                for at, own in chunks
            ]
            log_p += torch.cat(edges).view_as(log_p)
        elif pairwise is not None:
            log_p += pairwise[i, j] if pairwise.dim() == 2 else pairwise[row, t - 1, i, j]
        if penalty is not None:
            log_p += penalty[i, j]
        return torch.where(self.marginals[row, t, j] > 0, log_p.exp(), 0)
