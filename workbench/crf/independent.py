"""A chain with no pairwise scores is a softmax a token: O(labels) where a chain is O(labels²)."""

import torch
from torch import Tensor

from workbench.crf.scores import NEVER, Messages, Scores, log_share, log_softmax, logsumexp
from workbench.crf.torch_backend import surprise


def _unary(scores: Scores) -> Tensor:
    return scores.unary.to(scores.wide).masked_fill(~scores.inside[:, :, None], 0)


def log_partition(scores: Scores) -> Tensor:
    total = logsumexp(_unary(scores), 2).masked_fill(~scores.inside, 0).sum(1)
    return total.masked_fill(total == NEVER, NEVER)


def log_prob(scores: Scores, tags: Tensor) -> Tensor:
    return log_share(scores.of_paths(tags[None])[0], log_partition(scores))


def marginals(scores: Scores) -> Tensor:
    possible = scores.inside & (log_partition(scores) != NEVER)[:, None]
    return log_softmax(_unary(scores), 2).exp().masked_fill(~possible[:, :, None], 0)


def messages(scores: Scores) -> Messages:
    found = marginals(scores)
    return Messages(found, found.log(), torch.zeros_like(found))


def entropy(scores: Scores) -> Tensor:
    counted = scores.inside & (log_partition(scores) != NEVER)[:, None]
    return surprise(log_softmax(_unary(scores), 2), 2).masked_fill(~counted, 0).sum(1)


def pair_marginals(scores: Scores) -> Tensor:
    single = marginals(scores).to(scores.unary.dtype)
    return single[:, :-1, :, None] * single[:, 1:, None, :]


def viterbi(scores: Scores) -> tuple[Tensor, Tensor]:
    best, tags = scores.unary.detach().max(2)
    outside = ~scores.inside
    return tags.masked_fill(outside, -1), best.masked_fill(outside, 0).sum(1, dtype=scores.wide)
