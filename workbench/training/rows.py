"""Steps for sparse embedding tables, which move only the rows that a batch read.

torch's own are the plain twins. They sort the rows first, which is slow and waits for a GPU.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import torch
from torch import Tensor, optim


class RowGradient(NamedTuple):
    """A row that was read several times has its sum at one of its places, and 0 at the others."""

    rows: Tensor
    sums: Tensor
    places: Tensor
    """For each of `rows`, where its sum is."""

    @classmethod
    def of(cls, gradient: Tensor) -> "RowGradient":
        gradient = gradient if gradient.is_sparse else gradient.to_sparse(1)  # as a tied table's is
        rows, values = gradient._indices()[0], gradient._values()
        place_of = rows.new_empty(len(gradient))  # only the entries that are written get read
        numbers = torch.arange(len(rows), device=rows.device)
        place_of.scatter_reduce_(0, rows, numbers, "amax", include_self=False)
        places = place_of.index_select(0, rows)
        return cls(rows, torch.zeros_like(values).index_add_(0, places, values), places)


class RowOptimiser(optim.Optimizer):
    """As `SparseAdam`, `Adagrad` or `SGD`, by `rule`. It takes its gradients from `gradients`."""

    def __init__(self, groups: Iterable[Any], rule: str, **options: Any) -> None:
        super().__init__(groups, options)
        self.rule = rule
        self.gradients: dict[Tensor, RowGradient] = {}

    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for table in (table for table in group["params"] if table in self.gradients):
                rows, sums, places = self.gradients.pop(table)
                weights, state = table.detach(), self.state[table]
                if self.rule == "sgd":
                    weights.index_add_(0, rows, sums, alpha=-group["lr"])
                    continue
                # Each copy of a row computes the same, so it is all one which is written last.
                scale = self._adam if self.rule == "adam" else self._adagrad
                change = scale(weights, state, group, rows, sums.index_select(0, places))
                weights.index_copy_(0, rows, weights.index_select(0, rows).sub_(change))

    @staticmethod
    def _adam(weights: Tensor, state: Any, group: Any, rows: Tensor, gradient: Tensor) -> Tensor:
        if not state:
            state.update(step=0, mean=torch.zeros_like(weights), square=torch.zeros_like(weights))
        state["step"] += 1
        (first, second), step = group["betas"], int(state["step"])
        mean = state["mean"].index_select(0, rows).lerp_(gradient, 1 - first)
        square = state["square"].index_select(0, rows).lerp_(gradient.square(), 1 - second)
        state["mean"].index_copy_(0, rows, mean)
        state["square"].index_copy_(0, rows, square)
        rate = group["lr"] * (1 - second**step) ** 0.5 / (1 - first**step)
        return mean.div_(square.sqrt_().add_(1e-8)).mul_(rate)

    @staticmethod
    def _adagrad(weights: Tensor, state: Any, group: Any, rows: Tensor, gradient: Tensor) -> Tensor:
        if not state:
            state["sum"] = torch.full_like(weights, group["initial_accumulator_value"])
        total = state["sum"].index_select(0, rows).addcmul_(gradient, gradient)
        state["sum"].index_copy_(0, rows, total)
        return gradient.div_(total.sqrt_().add_(1e-10)).mul_(group["lr"])
