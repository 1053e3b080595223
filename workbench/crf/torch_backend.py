"""The chain in plain torch: the reference that the compiled back ends are tested against.

It runs on any device, in log space, and autograd gives every derivative of every result.
Time is O(batch × length × labels²), with a Python step a token.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad

from workbench.crf.edges import product, widened
from workbench.crf.recompute import recomputed
from workbench.crf.scores import NEVER, Messages, Scores, log_share, log_softmax, logsumexp

# Label pairs in a window of steps. Autograd holds one window at a time.
CPU_WINDOW, GPU_WINDOW = 2**19, 2**24

Step = Callable[..., tuple[Tensor, ...]]


def _scan(scores: Scores, step: Step, state: tuple[Tensor, ...], *rows: Tensor) -> list[Tensor]:
    """Each part of the state at each token, as [batch, length, ...].

    step(edge, *state) gives the next state, where edge [batch, previous, next] includes the next
    token's unary scores. With `rows` [batch, length, ...] the scan starts from the last token,
    and step(edge, *rows of the previous token, *state) gives the previous state.
    Past its end a sentence keeps its last label at no cost, so that all sentences end together.
    """
    batch, length, labels = scores.unary.shape
    _, pairwise, tokens, readout, _, penalty = scores
    if tokens is not None:
        pairwise, tokens, readout = (widened(factor, scores.wide) for factor in scores[1:4])
    assert pairwise is not None
    way = -1 if rows else 1
    window = CPU_WINDOW if pairwise.is_cpu else GPU_WINDOW
    size = max(1, window // max(1, batch * labels**2))

    def windows(values: Tensor | None, *, whole: bool = False) -> Any:
        return [values] * len(unary) if whole or values is None else values.split(size, 1)

    unary = scores.unary[:, 1:].split(size, 1)  # Slices would make the gradient quadratic.
    inputs = zip(
        unary,
        windows(pairwise, whole=pairwise.dim() < 4),
        windows(tokens),
        windows(scores.inside[:, 1:]),
        *(windows(values[:, :-1]) for values in rows),
        strict=True,
    )
    run = partial(_window, step, len(rows), scores.wide)
    found = [tuple(part[:, None] for part in state)]
    for given in list(inputs)[::way] if length > 1 else ():
        arguments = (readout, penalty, *given, *state)
        found.append(recomputed(run, *arguments) if len(unary) > 1 else run(*arguments))
        state = tuple(part[:, 0 if rows else -1] for part in found[-1])
    return [torch.cat(part[::way], 1) for part in zip(*found, strict=True)]


def _window(step: Step, count: int, wide: torch.dtype, *inputs: Any) -> tuple[Tensor, ...]:
    readout, penalty, unary, pairwise, tokens, inside, *rest = inputs
    rows, state, way = rest[:count], rest[count:], -1 if count else 1
    if tokens is not None:
        pairwise = product(pairwise, tokens.masked_fill(~inside[:, :, None], 0), readout)
    edges = pairwise + unary.to(wide)[:, :, None]
    if penalty is not None:
        edges = edges + penalty
    stay = torch.eye(unary.shape[2], dtype=wide, device=unary.device).log()
    edges = torch.where(inside[:, :, None, None], edges, stay)
    states: list[Any] = [state]
    for given in list(zip(*(values.unbind(1) for values in (edges, *rows)), strict=True))[::way]:
        states.append(step(*given, *states[-1]))
    return tuple(torch.stack(part[::way], 1) for part in zip(*states[1:], strict=True))


def _forward(scores: Scores, *, maximise: bool = False) -> tuple[Tensor, Tensor, Tensor]:
    """Each token's alpha less its peak, the peaks, and the log-partition or the best score."""
    combine: Any = torch.amax if maximise else logsumexp

    def level(alpha: Tensor) -> tuple[Tensor, Tensor]:
        peak = alpha.detach().amax(1).nan_to_num(neginf=0)
        return alpha - peak[:, None], peak  # Keeps its digits where there is no float64.

    first = scores.unary[:, 0].to(scores.wide)
    empty = torch.eye(1, first.shape[1], dtype=first.dtype, device=first.device).log()
    first = torch.where(scores.lengths[:, None] > 0, first, empty)  # Label 0 throughout.
    if scores.unary.shape[1] == 1:  # No edge is read, yet each should get its gradient of zero.
        first = first + sum(part[..., :0].sum() for part in scores[1:4] if part is not None)
    alphas, peaks = _scan(
        scores, lambda edge, alpha, _: level(combine(alpha[:, :, None] + edge, 1)), level(first)
    )
    total = combine(alphas[:, -1], 1) + peaks.sum(1)
    return alphas, peaks, total.masked_fill(total == NEVER, NEVER)


def _step_back(edge: Tensor, alpha: Tensor, marginal: Tensor, *_: Tensor) -> tuple[Tensor, Tensor]:
    """The previous token's marginal, and the pair's."""
    pairs = log_softmax(alpha[:, :, None] + edge, 1).exp() * marginal[:, None]
    return pairs.sum(2), pairs


def log_partition(scores: Scores) -> Tensor:
    return _forward(scores)[2]


def log_prob(scores: Scores, tags: Tensor) -> Tensor:
    return log_share(scores.of_paths(tags[None])[0], log_partition(scores))


def messages(scores: Scores) -> Messages:
    alphas, peaks, _ = _forward(scores)
    last = log_softmax(alphas[:, -1], 1).exp()
    (found,) = _scan(scores, lambda *given: _step_back(*given)[:1], (last,), alphas)
    incomings = alphas + peaks[:, :, None] - scores.unary
    return Messages(found.masked_fill(~scores.inside[:, :, None], 0), alphas, incomings)


def marginals(scores: Scores) -> Tensor:
    return messages(scores).marginals


def pair_marginals(scores: Scores) -> Tensor:
    alphas = _forward(scores)[0]
    last = log_softmax(alphas[:, -1], 1).exp()
    pairs = _scan(scores, _step_back, (last, last.diag_embed()), alphas)[1]
    return pairs[:, :-1].masked_fill(~scores.inside[:, 1:, None, None], 0)


def surprise(log_p: Tensor, dim: int) -> Tensor:
    return -(log_p.exp() * log_p.masked_fill(log_p == NEVER, 0)).sum(dim)


def entropy(scores: Scores) -> Tensor:
    """H(y_last) + sum_t H(y_t-1 | y_t), in which nothing large cancels."""

    def step(edge: Tensor, alpha: Tensor, marginal: Tensor, _: Tensor) -> tuple[Tensor, Tensor]:
        given = log_softmax(alpha[:, :, None] + edge, 1)
        return (given.exp() * marginal[:, None]).sum(2), (marginal * surprise(given, 1)).sum(1)

    alphas = _forward(scores)[0]
    last = log_softmax(alphas[:, -1], 1)
    return _scan(scores, step, (last.exp(), surprise(last, 1)), alphas)[1].sum(1)


def _columns(edge: Tensor, alpha: Tensor, labels: Tensor) -> Tensor:
    """[batch, n, previous]: the scores of the ways into each of labels [batch, n]."""
    return alpha[:, None] + edge.mT.take_along_dim(labels[:, :, None], 1)


@torch.no_grad()
def sample(scores: Scores, chances: Tensor) -> tuple[Tensor, Tensor]:
    """Draws the last label, then each label given the next."""

    def draw(columns: Tensor, chance: Tensor) -> tuple[Tensor]:
        sums = columns.softmax(2).cumsum(2)
        drawn = (sums <= chance[:, :, None] * sums[:, :, -1:]).sum(2)
        return (drawn.clamp(max=columns.shape[2] - 1),)

    def step(edge: Tensor, alpha: Tensor, chance: Tensor, labels: Tensor) -> tuple[Tensor]:
        return draw(_columns(edge, alpha, labels), chance)

    alphas, _, totals = _forward(scores)
    (paths,) = _scan(scores, step, draw(alphas[:, -1:], chances[:, -1]), alphas, chances)
    return paths.masked_fill(~scores.inside[:, :, None], -1), totals


@torch.no_grad()
def top_k(scores: Scores, k: int) -> tuple[Tensor, Tensor]:
    """A beam of k endings, grown from the last token. It is exact, as alpha is the best start."""
    size = scores.unary.shape[2]

    def grow(columns: Tensor, totals: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        options = (totals[:, :, None] + log_share(columns, columns.amax(2, True))).flatten(1)
        options = pad(options, (0, max(0, k - options.shape[1])), value=NEVER)
        # A stable sort breaks ties towards the lowest label, as the kernels do.
        totals, chosen = (part[:, :k] for part in options.sort(descending=True, stable=True))
        return chosen % size, chosen // size, totals.clone()

    def step(edge: Tensor, alpha: Tensor, *beam: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        return grow(_columns(edge, alpha, beam[0]), beam[2])

    alphas, _, best = _forward(scores, maximise=True)
    labels, parents, totals = _scan(scores, step, grow(alphas[:, -1:], best[:, None]), alphas)
    ranks = [torch.arange(k, device=best.device).expand(len(best), k)]
    for parent in parents.unbind(1)[:-1]:
        ranks.append(parent.gather(1, ranks[-1]))
    paths, totals = labels.gather(2, torch.stack(ranks, 1)), totals[:, 0]
    return paths.masked_fill(~scores.inside[:, :, None] | (totals == NEVER)[:, None], -1), totals


def viterbi(scores: Scores) -> tuple[Tensor, Tensor]:
    paths, totals = top_k(scores, 1)
    return paths[:, :, 0], totals[:, 0]
