"""Autograd and precision for the compiled back ends, which differ only in their kernels."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

import torch
from torch import Tensor

from workbench.crf import torch_backend
from workbench.crf.edges import product
from workbench.crf.recompute import recomputed
from workbench.crf.scores import Messages, Scores
from workbench.crf.tracing import transformed

# A float32 sum of this size is rounded by 1e-5. Where a step meets a larger one, as with huge
# scores or a path that falls far behind and may yet win, the batch is redone in float64.
FLOAT32_LIMIT = 256.0

Gradients = Sequence[Tensor | None]
"""To unary, pairwise, tokens and readout."""


class Forward(NamedTuple):
    totals: Tensor  # [batch] of float64: log p(tags), the log-partition or the best score
    magnitude: float  # of the largest sum in any step, or 0 if the back end has seen to those
    state: Any  # what the kernels keep for the way back, with `alphas` and `incomings`


class Fused:
    """A back end made of a forward and a backward kernel. A subclass gives the first three."""

    def forward(self, scores: Scores, tags: Tensor | None, *, maximise: bool) -> Forward:
        raise NotImplementedError

    def backward(self, scores: Scores, state: Any, weights: Tensor, *, pairs: bool) -> Gradients:
        """Of weights @ (the log-partition - the score of the tags). Without `pairs`, unary's."""
        raise NotImplementedError

    def trace_back(self, scores: Scores, state: Any) -> Tensor:
        raise NotImplementedError

    def exact(
        self, scores: Scores, tags: Tensor | None, *, maximise: bool = False
    ) -> tuple[Scores, Forward]:
        """The forward pass, and the scores in the type that it took to be exact."""
        found = self.forward(scores, tags, maximise=maximise)
        if found.magnitude > FLOAT32_LIMIT and scores.unary.dtype == torch.float32:
            del found
            scores = _in_float64(scores)
            found = self.forward(scores, tags, maximise=maximise)
        return scores, found

    def log_partition(self, scores: Scores) -> Tensor:
        exact, (totals, _, state) = self.exact(scores, None)
        return differentiable(  # It stays wide, since callers subtract one from another.
            totals,
            scores,
            exact,
            lambda scores, weights, pairs: self.backward(scores, state, weights, pairs=pairs),
        )

    def log_prob(self, scores: Scores, tags: Tensor) -> Tensor:
        exact, (totals, _, state) = self.exact(scores, tags)
        return differentiable(
            totals.to(scores.unary.dtype),
            scores,
            exact,
            lambda scores, weights, pairs: self.backward(scores, state, -weights, pairs=pairs),
        )

    def messages(self, scores: Scores) -> Messages:
        exact, (totals, _, state) = self.exact(scores, None)
        marginals = self.backward(exact, state, torch.ones_like(totals), pairs=False)[0]
        assert marginals is not None
        return Messages(marginals, torch.as_tensor(state.alphas), torch.as_tensor(state.incomings))

    def marginals(self, scores: Scores) -> Tensor:
        return _with_torchs_gradient(
            lambda own: self.messages(own).marginals, torch_backend.marginals, scores
        )

    def pair_marginals(self, scores: Scores) -> Tensor:
        return _with_torchs_gradient(self._pair_marginals, torch_backend.pair_marginals, scores)

    def _pair_marginals(self, scores: Scores) -> Any:
        batch, length, labels = scores.unary.shape
        assert scores.pairwise is not None
        with torch.no_grad():
            each = scores.pairwise
            if scores.tokens is not None:
                each = product(each, scores.tokens, scores.readout).to(scores.unary.dtype)
            each = each.expand(batch, length - 1, labels, labels).contiguous()
        exact, found = self.exact(scores._replace(pairwise=each, tokens=None, readout=None), None)
        return self.backward(exact, found.state, torch.ones_like(found.totals), pairs=True)[1]

    def viterbi(self, scores: Scores) -> tuple[Tensor, Tensor]:
        scores, found = self.exact(scores, None, maximise=True)
        return self.trace_back(scores, found.state), found.totals

    def top_k(self, scores: Scores, k: int) -> tuple[Tensor, Tensor]:
        return torch_backend.top_k(scores, k)

    def sample(self, scores: Scores, chances: Tensor) -> tuple[Tensor, Tensor]:
        return torch_backend.sample(scores, chances)

    def entropy(self, scores: Scores) -> Tensor:
        return torch_backend.entropy(scores)


def differentiable(
    value: Tensor, scores: Scores, exact: Scores, back: Callable[..., Gradients]
) -> Tensor:
    """`value`, whose gradients are back(exact, weights, whether any but unary's is wanted)."""
    return _Once.apply([value], (back, exact is not scores), *scores)


def _with_torchs_gradient(fast: Any, plain: Any, scores: Scores) -> Tensor:
    """fast(scores). No kernel gives its gradient, so one that is asked for is plain(scores)'s."""

    def value(*fields: Any) -> tuple[Tensor]:
        return ((plain if transformed() else fast)(Scores(*fields)).to(scores.unary.dtype),)

    return recomputed(value, *scores)[0]


def refuse() -> NoReturn:
    raise RuntimeError(
        'the compiled back ends cannot differentiate a gradient: give backend="torch"'
    )


def _in_float64(scores: Scores) -> Scores:
    wide: Any = (None if value is None else value.detach().double() for value in scores[:4])
    return Scores._make((*wide, *scores[4:]))


class _Once(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, value: list[Tensor], memo: Any, *scores: Tensor) -> Tensor:
        context.save_for_backward(*scores)
        context.memo = memo
        return value[0]

    @staticmethod
    def backward(context: Any, weights: Tensor) -> tuple[Tensor | None, ...]:
        scores, (back, wide) = Scores(*context.saved_tensors), context.memo
        pairs = any(context.needs_input_grad[3:])
        gradients = back(_in_float64(scores) if wide else scores, weights, pairs)
        if torch.is_grad_enabled():  # create_graph=True
            gradients = [
                None if value is None else _Final.apply([value], weights, *scores)
                for value in gradients
            ]
        return None, None, *gradients, None, None


class _Final(torch.autograd.Function):
    """Ties a value to its sources, so that differentiating it raises and is not silently zero."""

    @staticmethod
    def forward(context: Any, value: list[Tensor], *sources: Tensor) -> Tensor:
        return value[0]  # In a list, so that autograd sees a new tensor and not a view of an input.

    @staticmethod
    def backward(context: Any, *_: Tensor) -> None:
        refuse()
