"""The chain in plain torch: the reference that the compiled back ends are tested against.

It runs on any device, in log space, and autograd gives every derivative of every result.
Time is O(batch × length × labels²), with a Python step a token.
"""

from collections.abc import Iterator

import torch
from torch import Tensor

from workbench.crf.scores import NEVER, Scores, log_share, log_softmax, logsumexp


class Trellis:
    """The scores a step at a time, with the padding made harmless.

    Past its end a sentence keeps its last label at no cost, so that all sentences end together.
    An empty one holds label 0 throughout.
    """

    def __init__(self, scores: Scores) -> None:
        unary, pairwise, lengths, self.penalty = scores
        _, length, labels = unary.shape
        self.inside = scores.inside
        self.stay = torch.eye(labels, dtype=scores.wide, device=unary.device).log()
        self.unary = list(unary.to(scores.wide).masked_fill(~self.inside[:, :, None], 0).unbind(1))
        self.unary[0] = torch.where(lengths[:, None] > 0, self.unary[0], self.stay[0])
        if pairwise is None:
            pairwise = torch.zeros_like(self.stay)
        elif length == 1:  # No edge is read, yet pairwise should get its gradient of zero.
            self.unary[0] = self.unary[0] + pairwise[..., :0].sum()
        shared = pairwise.dim() == 2
        self.pairwise = [pairwise.to(scores.wide)] * (length - 1) if shared else pairwise.unbind(1)
        self.steps = range(1, length)

    def edge(self, t: int) -> Tensor:
        """[batch, previous, next]: the score of stepping into token t."""
        edge = self.pairwise[t - 1] + self.unary[t][:, None, :]
        if self.penalty is not None:
            edge = edge + self.penalty
        return torch.where(self.inside[:, t, None, None], edge, self.stay)

    def forward(self) -> tuple[list[Tensor], Tensor]:
        """log p(y_t | the scores up to t) for each t, and the log-partition."""
        alpha, alphas, peaks = self.unary[0], [], []
        for t in range(len(self.unary)):
            if t:
                alpha = logsumexp(alpha[:, :, None] + self.edge(t), 1)
            peaks.append(alpha.detach().amax(1).nan_to_num(neginf=0))
            alpha = alpha - peaks[-1][:, None]  # Keeps its digits where there is no float64.
            alphas.append(alpha)
        total = logsumexp(alpha, 1) + torch.stack(peaks).sum(0)
        return alphas, total.masked_fill(total == NEVER, NEVER)

    def backward(self) -> tuple[Tensor, Iterator[Tensor]]:
        """The chain read from its end: log p(y_last), then each log p(y_t-1 | y_t)."""
        alphas, _ = self.forward()
        return log_softmax(alphas[-1], 1), (
            log_softmax(alphas[t - 1][:, :, None] + self.edge(t), 1) for t in reversed(self.steps)
        )


def log_partition(scores: Scores) -> Tensor:
    return Trellis(scores).forward()[1]


def log_prob(scores: Scores, tags: Tensor) -> Tensor:
    return log_share(scores.of_paths(tags[None])[0], log_partition(scores))


def marginals(scores: Scores) -> Tensor:
    last, conditionals = Trellis(scores).backward()
    found = [last.exp()]
    for conditional in conditionals:
        found.append((conditional.exp() * found[-1][:, None, :]).sum(2))
    return torch.stack(found[::-1], 1).masked_fill(~scores.inside[:, :, None], 0)


def pair_marginals(scores: Scores) -> Tensor:
    last, conditionals = Trellis(scores).backward()
    marginal = last.exp()
    found = [marginal.diag_embed()[:, None][:, :0]]  # With one token there is no pair.
    for conditional in conditionals:
        pairs = conditional.exp() * marginal[:, None, :]
        marginal = pairs.sum(2)
        found.append(pairs[:, None])
    return torch.cat(found[::-1], 1).masked_fill(~scores.inside[:, 1:, None, None], 0)


def entropy(scores: Scores) -> Tensor:
    """H(y_last) + sum_t H(y_t-1 | y_t), in which nothing large cancels."""

    def surprise(log_p: Tensor) -> Tensor:
        return -(log_p.exp() * log_p.masked_fill(log_p == NEVER, 0)).sum(1)

    last, conditionals = Trellis(scores).backward()
    marginal, total = last.exp(), surprise(last)
    for conditional in conditionals:
        total = total + (marginal * surprise(conditional)).sum(1)
        marginal = (conditional.exp() * marginal[:, None, :]).sum(2)
    return total


@torch.no_grad()
def sample(scores: Scores, n: int, generator: torch.Generator | None) -> Tensor:
    """Draws the last label, then each label given the next. Every sentence must have a path."""

    def draw(log_p: Tensor) -> Tensor:
        drawn = torch.multinomial(log_p.exp().flatten(0, 1), 1, generator=generator)
        return drawn.view(log_p.shape[:2])

    last, conditionals = Trellis(scores).backward()
    rows = torch.arange(len(last), device=last.device)
    path = [draw(last.expand(n, -1, -1))]
    for conditional in conditionals:
        path.append(draw(conditional[rows, :, path[-1]]))
    return torch.stack(path[::-1], 2).masked_fill(~scores.inside, -1)


@torch.no_grad()
def top_k(scores: Scores, k: int) -> tuple[Tensor, Tensor]:
    """The k best paths [k, batch, length] and their scores [k, batch], -inf past the last."""
    trellis = Trellis(scores)
    # best[batch, label * k + rank] is the score of the rank-th best path that ends in the label.
    best = torch.nn.functional.pad(trellis.unary[0][:, :, None], (0, k - 1), value=NEVER).flatten(1)
    pointers = []
    for t in trellis.steps:
        best, pointer = _largest(best[:, None] + trellis.edge(t).mT.repeat_interleave(k, 2), k)
        best = best.flatten(1)
        pointers.append(pointer.flatten(1))
    totals, state = _largest(best, k)
    states = [state]
    for pointer in reversed(pointers):
        states.append(pointer.gather(1, states[-1]))
    paths = torch.stack(states[::-1], 2).transpose(0, 1) // k
    return paths.masked_fill(~scores.inside | (totals.T == NEVER)[:, :, None], -1), totals.T


def _largest(values: Tensor, k: int) -> tuple[Tensor, Tensor]:
    # Unlike topk, max promises to break ties towards the lowest label, as the kernels do.
    return values.max(-1, keepdim=True) if k == 1 else values.topk(k)


def viterbi(scores: Scores) -> tuple[Tensor, Tensor]:
    paths, totals = top_k(scores, 1)
    return paths[0], totals[0]
