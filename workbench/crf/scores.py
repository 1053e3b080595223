"""The checked scores that every back end takes, and what a back end must offer."""

from typing import NamedTuple, Protocol

import torch
from torch import Tensor
from torch.nn.functional import embedding

from workbench.crf.edges import matched

NEVER = float("-inf")


class Scores(NamedTuple):
    """A batch with no holes and a length of at least 1. Padding may hold anything, NaN too."""

    unary: Tensor  # [batch, length, labels]
    # [labels, labels], [batch, length - 1, labels, labels] or, with tokens, [labels, labels, rank]
    pairwise: Tensor | None
    tokens: Tensor | None  # [batch, length - 1, rank], of `Factored` or `Layered`
    readout: Tensor | None  # [rank], of `Layered`
    lengths: Tensor  # [batch] of int64
    # [labels, labels] of 0 and -inf, to be added to position-dependent scores as they are read.
    # Adding it beforehand would copy the largest tensor in the model.
    penalty: Tensor | None

    @property
    def inside(self) -> Tensor:
        """[batch, length]: True at real tokens."""
        positions = torch.arange(self.unary.shape[1], device=self.unary.device)
        return positions < self.lengths[:, None]

    @property
    def wide(self) -> torch.dtype:
        """The type for sums along a sentence, which outgrow float32's digits."""
        return torch.float32 if self.unary.device.type == "mps" else torch.float64

    def of_paths(self, paths: Tensor) -> Tensor:
        """The score of each path: [paths, batch, length] -> [paths, batch]."""
        outside = ~self.inside[:, :, None]
        paths = paths.permute(1, 2, 0).masked_fill(outside, 0)
        total = self.unary.gather(2, paths).masked_fill(outside, 0).sum(1, dtype=self.wide)
        if self.pairwise is not None:
            pairs = paths[:, :-1] * self.unary.shape[2] + paths[:, 1:]
            if self.tokens is not None:
                tokens, wide = self.tokens.masked_fill(outside[:, 1:], 0), self.wide
                chosen = (embedding(path, self.pairwise.flatten(0, 1)) for path in pairs.unbind(2))
                edges = torch.stack([matched(own, tokens, self.readout, wide) for own in chosen], 2)
            elif self.pairwise.dim() == 2:
                edges = self.pairwise.flatten().gather(0, pairs.flatten()).view_as(pairs)
            else:
                edges = self.pairwise.flatten(2).gather(2, pairs)
            if self.penalty is not None:
                edges = edges + self.penalty.flatten()[pairs]
            total = total + edges.masked_fill(outside[:, 1:], 0).sum(1, dtype=self.wide)
        return total.T


class Messages(NamedTuple):
    """Each is [batch, length, labels or more]. Inside a sentence, wherever marginals[t, j] > 0,

    log p(y_t-1 = i | y_t = j) = alphas[t - 1, i] + pairwise[t - 1, i, j] - incomings[t, j].
    """

    marginals: Tensor
    alphas: Tensor
    incomings: Tensor


class Backend(Protocol):
    """Results may be in a wider type than the scores. Shapes are those of `LinearChain`."""

    def log_partition(self, scores: Scores) -> Tensor: ...

    def log_prob(self, scores: Scores, tags: Tensor) -> Tensor: ...

    def messages(self, scores: Scores) -> Messages: ...

    def marginals(self, scores: Scores) -> Tensor: ...

    def pair_marginals(self, scores: Scores) -> Tensor: ...

    def viterbi(self, scores: Scores) -> tuple[Tensor, Tensor]:
        """The best paths and their scores. A path whose score is not finite means nothing."""

    def top_k(self, scores: Scores, k: int) -> tuple[Tensor, Tensor]:
        """Paths [batch, length, k] and their scores [batch, k]: -1 and -inf past the last."""

    def sample(self, scores: Scores, chances: Tensor) -> tuple[Tensor, Tensor]:
        """Paths from uniform numbers, both [batch, length, n], and the log-partitions."""

    def entropy(self, scores: Scores) -> Tensor: ...


def log_share(part: Tensor, log_partition: Tensor) -> Tensor:
    """log(part / whole). With no path at all it is -inf and has no gradient, in place of NaN."""
    return (part - log_partition).masked_fill(log_partition == NEVER, NEVER)


def logsumexp(values: Tensor, dim: int) -> Tensor:
    """As torch.logsumexp, but where every value is -inf the gradient is 0 and not NaN."""
    peak = values.detach().amax(dim, keepdim=True)
    empty = peak == NEVER
    total = (values - peak.masked_fill(empty, 0)).exp().sum(dim, keepdim=True)
    return (total.masked_fill(empty, 1).log() + peak).squeeze(dim)


def log_softmax(values: Tensor, dim: int) -> Tensor:
    """As torch.log_softmax, but values that are all -inf stay so."""
    return log_share(values, logsumexp(values, dim).unsqueeze(dim))
