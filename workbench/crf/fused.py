"""Autograd and precision for the compiled back ends, which differ only in their kernels."""

from typing import Any, NamedTuple, Protocol

import torch
from torch import Tensor

from workbench.crf.scores import Scores

# A float32 sum of this size is rounded by 1e-5. Where a step meets a larger one, as with huge
# scores or a path that falls far behind and may yet win, the batch is redone in float64.
FLOAT32_LIMIT = 256.0


class Forward(NamedTuple):
    totals: Tensor  # [batch] of float64: log p(tags), the log-partition or the best score
    magnitude: float  # of the largest sum in any step
    state: Any  # what the kernels keep for the way back: O(tokens × labels)


class Kernels(Protocol):
    def forward(
        self, scores: Scores, tags: Tensor | None, *, maximise: bool = False
    ) -> Forward: ...

    def backward(
        self, scores: Scores, state: Any, weights: Tensor, *, pairs: bool
    ) -> tuple[Tensor, Tensor | None]:
        """weights × (marginals - the counts in the tags, if any), shaped as unary and pairwise."""

    def trace_back(self, scores: Scores, state: Any) -> Tensor: ...


class Fused:
    """A back end made of one forward and one backward kernel."""

    def __init__(self, kernels: Kernels) -> None:
        self.kernels = kernels

    def log_partition(self, scores: Scores) -> Tensor:
        return _Likelihood.apply(self, None, *scores)

    def log_prob(self, scores: Scores, tags: Tensor) -> Tensor:
        return _Likelihood.apply(self, tags, *scores)

    def marginals(self, scores: Scores) -> Tensor:
        return self._marginals(scores, pairs=False)

    def pair_marginals(self, scores: Scores) -> Tensor:
        batch, length, labels = scores.unary.shape
        assert scores.pairwise is not None
        each = scores.pairwise.expand(batch, length - 1, labels, labels).contiguous()
        return self._marginals(scores._replace(pairwise=each), pairs=True)

    def viterbi(self, scores: Scores) -> tuple[Tensor, Tensor]:
        scores, found = self.forward(scores, None, maximise=True)
        return self.kernels.trace_back(scores, found.state), found.totals

    def forward(
        self, scores: Scores, tags: Tensor | None, *, maximise: bool = False
    ) -> tuple[Scores, Forward]:
        """The forward pass, and the scores in the type that it took to be exact."""
        found = self.kernels.forward(scores, tags, maximise=maximise)
        if scores.unary.dtype == torch.float32 and found.magnitude > FLOAT32_LIMIT:
            scores = _in_float64(scores)
            found = self.kernels.forward(scores, tags, maximise=maximise)
        return scores, found

    def _marginals(self, scores: Scores, *, pairs: bool) -> Tensor:
        exact, found = self.forward(scores, None)
        ones = torch.ones_like(found.totals)
        result = self.kernels.backward(exact, found.state, ones, pairs=pairs)[pairs]
        return _Final.apply("marginals", [result], scores.unary, scores.pairwise)


def _in_float64(scores: Scores) -> Scores:
    unary, pairwise, penalty = (
        None if value is None else value.detach().double()
        for value in (scores.unary, scores.pairwise, scores.penalty)
    )
    assert unary is not None
    return Scores(unary, pairwise, scores.lengths, penalty)


class _Likelihood(torch.autograd.Function):
    """log p(tags), or the log-partition when there are none."""

    @staticmethod
    def forward(context: Any, backend: Fused, tags: Tensor | None, *inputs: Any) -> Tensor:
        exact, found = backend.forward(Scores(*inputs), tags)
        context.save_for_backward(*inputs)
        context.memo = backend.kernels, found.state, exact.unary.dtype, tags is None
        # Log-partitions stay wide, since callers subtract one from another.
        return found.totals if tags is None else found.totals.to(inputs[0].dtype)

    @staticmethod
    def backward(context: Any, weights: Tensor) -> tuple[Tensor | None, ...]:
        scores = Scores(*context.saved_tensors)
        kernels, state, dtype, partition = context.memo
        gradients = kernels.backward(
            scores if dtype == scores.unary.dtype else _in_float64(scores),
            state,
            weights if partition else -weights,
            pairs=context.needs_input_grad[3],
        )
        if torch.is_grad_enabled():  # create_graph=True
            sources = (scores.unary, scores.pairwise, weights)
            gradients = [
                None if value is None else _Final.apply("a gradient", [value], *sources)
                for value in gradients
            ]
        return None, None, *gradients, None, None


class _Final(torch.autograd.Function):
    """Ties a value to its sources, so that differentiating it raises and is not silently zero."""

    @staticmethod
    def forward(context: Any, name: str, value: list[Tensor], *sources: Tensor) -> Tensor:
        context.what = name
        return value[0]  # In a list, so that autograd sees a new tensor and not a view of an input.

    @staticmethod
    def backward(context: Any, *_: Tensor) -> None:
        raise RuntimeError(
            f"the compiled back ends cannot differentiate {context.what}: "
            'build the LinearChain with backend="torch"'
        )
