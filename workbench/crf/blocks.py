"""Factored scores and their gradients, for a block of tokens at a time and only the legal pairs."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor

from workbench.crf.scores import Scores

# Hidden units of `Layered` alive at once: within the cache on a CPU, enough to keep a GPU busy.
CPU_UNITS, GPU_UNITS = 2**18, 2**26
CPU_PAIRS = 2048  # in one product, whose result then stays in the cache while it is summed


def legal_pairs(scores: Scores) -> Tensor | None:
    """Indexes into the flattened [labels, labels], or None if nothing is forbidden."""
    if scores.penalty is None:
        return None
    legal = (scores.penalty.flatten() == 0).nonzero()[:, 0]
    return legal if len(legal) < scores.penalty.numel() else None


class Blocks:
    """Turns tokens [n, rank] into scores [n, legal pairs], and sums the gradients of the rest."""

    def __init__(self, scores: Scores, legal: Tensor | None, mm: Any = torch.mm) -> None:
        """mm(left, right, out=) is the matrix product. With `out`, autocast leaves it alone."""
        assert scores.pairwise is not None
        self.shape, self.dtype = scores.pairwise.shape, scores.unary.dtype
        self.legal, self.mm = legal, mm
        self.pairs = scores.pairwise.detach().flatten(0, 1)
        if legal is not None:
            self.pairs = self.pairs.index_select(0, legal)
        self.readout = None if scores.readout is None else scores.readout.detach()
        self.d_readout = None if scores.readout is None else torch.zeros_like(scores.readout)
        self.d_pairs: Tensor | None = None

    def scores(self, tokens: Tensor, out: Tensor) -> Tensor:
        if self.readout is not None:
            for rows, hidden in self._sigmoids(tokens):
                torch.mv(hidden.flatten(0, 1), 2 * self.readout, out=out[rows].view(-1))
            return out.sub_(self.readout.sum())
        if tokens.dtype != self.dtype:
            return out.copy_(self._product(tokens, self.pairs.T))
        step = CPU_PAIRS if self.mm is torch.mm else max(1, len(self.pairs))
        for at in range(0, len(self.pairs), step):
            self.mm(tokens, self.pairs[at : at + step].T, out=out[:, at : at + step])
        return out

    def back(self, tokens: Tensor, d_scores: Tensor) -> Tensor:
        """The gradient of the tokens."""
        if self.d_pairs is None:
            self.d_pairs = self.pairs.new_zeros(self.pairs.shape, dtype=self.dtype)
        if self.readout is None or self.d_readout is None:
            d_scores = d_scores.to(tokens.dtype)
            if self.mm is torch.mm and tokens.dtype == self.dtype:
                self.d_pairs.addmm_(d_scores.T, tokens)  # Saves a pass over the largest tensor.
            else:
                self.d_pairs += self._product(d_scores.T, tokens)
            return self._product(d_scores, self.pairs)
        d_tokens = torch.empty_like(tokens)
        self.d_readout -= d_scores.sum()
        for rows, hidden in self._sigmoids(tokens):
            self.d_readout.addmv_(hidden.flatten(0, 1).T, d_scores[rows].flatten(), alpha=2)
            inner = torch.ops.aten.sigmoid_backward(d_scores[rows, :, None], hidden)
            d_tokens[rows] = inner.sum(1)
            self.d_pairs += inner.sum(0)
        return d_tokens * (4 * self.readout)

    def pairs_gradient(self) -> Tensor:
        found = self.d_pairs
        if found is None:
            return self.pairs.new_zeros(self.shape)
        if self.readout is not None:
            found = found * (4 * self.readout)
        if self.legal is not None:
            found = found.new_zeros(self.shape).flatten(0, 1).index_copy_(0, self.legal, found)
        return found.view(self.shape)

    def _product(self, left: Tensor, right: Tensor) -> Tensor:
        return self.mm(left, right, out=left.new_empty(left.shape[0], right.shape[1]))

    def _sigmoids(self, tokens: Tensor) -> Iterator[tuple[slice, Tensor]]:
        """tanh(x) = 2 sigmoid(2x) - 1, and torch's sigmoid is several times faster on a CPU."""
        step = max(1, (CPU_UNITS if tokens.is_cpu else GPU_UNITS) // max(1, self.pairs.numel()))
        for start in range(0, len(tokens), step):
            rows = slice(start, start + step)
            yield rows, torch.add(2 * tokens[rows, None], self.pairs, alpha=2).sigmoid_()
