"""A checkpoint that works under `torch.func`, as torch's own does not, and to any order."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor


def recomputed(function: Callable[..., tuple[Tensor, ...]], *inputs: Any) -> tuple[Tensor, ...]:
    """function(*inputs), keeping only the inputs for the gradient. Each is a tensor or None."""
    return _Recomputed.apply(function, *inputs) if torch.is_grad_enabled() else function(*inputs)


class _Recomputed(torch.autograd.Function):
    generate_vmap_rule = True

    @staticmethod
    def forward(function: Any, *inputs: Any) -> tuple[Tensor, ...]:
        return function(*inputs)

    @staticmethod
    def setup_context(context: Any, inputs: Any, output: Any) -> None:
        context.function = inputs[0]
        context.save_for_backward(*inputs[1:])

    @staticmethod
    def backward(context: Any, *weights: Tensor) -> tuple[Tensor | None, ...]:
        inputs = dict(enumerate(context.saved_tensors))
        wanted = {n: inputs[n] for n in inputs if context.needs_input_grad[n + 1]}
        again = torch.func.vjp(lambda given: context.function(*(inputs | given).values()), wanted)
        (gradients,) = again[1](weights)
        return None, *map(gradients.get, inputs)
