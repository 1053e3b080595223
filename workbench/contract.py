"""The checks that an encoder and a potential must both pass, on a small ragged batch."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor, nn

from workbench.errors import InputError

# All different, so that swapped axes cannot pass.
INPUT_SIZE, LABELS, LENGTHS = 12, 5, (7, 1, 3, 2)
SHAPE = (len(LENGTHS), max(LENGTHS))

Arguments = dict[str, Tensor]


class Breach(Exception):
    """How a module breaks its contract."""


class Output(NamedTuple):
    sentences: list[Tensor]
    """All that the module gives inside each sentence."""
    total: Tensor
    """One number that depends on all of that."""


Call = Callable[[nn.Module, Arguments, Tensor], Output]


def check(
    kind: str, build: Callable[[], nn.Module], arguments: Callable[[], Arguments], call: Call
) -> None:
    """`call(module, arguments, lengths)` runs the module, and raises `Breach` for a wrong shape."""
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.default_generator.manual_seed(0)
        module = build().eval()
        with torch.no_grad():  # a weight that starts at zero would hide what lies behind it
            for parameter in module.parameters():
                parameter.add_(0.1 * torch.randn_like(parameter))
        batch = arguments()

        def run(rows: slice = slice(None), width: int | None = None) -> Output:
            given = {name: values[rows, :width].clone() for name, values in batch.items()}
            output = call(module, given, torch.tensor(LENGTHS[rows]))
            if not all(torch.equal(given[name], batch[name][rows, :width]) for name in batch):
                raise Breach("it changes its input in place.")
            return output

        try:
            _check_independence(run)
            _check_gradients(module, run().total)
        except Breach as fault:
            name = type(module).__name__
            raise InputError(f"{name} breaks the contract of {kind}: {fault}") from None


def _check_independence(run: Callable[..., Output]) -> None:
    together = run().sentences
    for row, length in enumerate(LENGTHS):
        rows = slice(row, row + 1)
        [expected] = run(rows, length).sentences
        if (expected.isnan() | expected.isposinf()).any():
            raise Breach(f"a sentence of length {length} gets NaN or +inf.")
        for cause, values in {
            "chance, in eval mode": run(rows, length).sentences[0],
            "its padding": run(rows).sentences[0],
            "the other sentences in its batch": together[row],
        }.items():
            if values.shape != expected.shape or not values.allclose(expected, 1e-4, 1e-4):
                raise Breach(f"a sentence's values depend on {cause}.")


def _check_gradients(module: nn.Module, total: Tensor) -> None:
    if not total.isfinite():
        raise Breach("it leaves a sentence no finite score.")
    if not total.requires_grad:
        raise Breach("what it gives carries no gradient.")
    total.backward()
    for name, parameter in module.named_parameters():
        if not parameter.requires_grad:
            continue
        if parameter.grad is None or not parameter.grad.to_dense().any():
            raise Breach(f"no gradient reaches its parameter {name!r}.")
        if not parameter.grad.to_dense().isfinite().all():
            raise Breach(f"the gradient of {name!r} is not finite.")
