"""The public checker of the contract that `Potential` states."""

from typing import Any

import torch
from torch import Tensor

from workbench.crf.chain import LinearChain
from workbench.errors import InputError
from workbench.potentials.base import EXTRAS, Potential, option_names
from workbench.potentials.table import potential_class, require_potential

# All different, so that swapped axes cannot pass.
_INPUT_SIZE, _LABELS, _LENGTHS = 12, 5, (7, 1, 3, 2)
_SIZES = {"embedding_size": 10, "num_words": 11, "num_bigrams": 13}

Inputs = dict[str, Tensor]


def check_potential(potential: type[Potential] | str, **options: Any) -> None:
    """Raise `InputError`, with the cause, unless a potential keeps the contract.

    It is built with `options` and run on a small ragged batch. Its scores must have the right
    shapes, depend neither on padding nor on other sentences, leave the input unchanged, and give
    every parameter a gradient.
    """
    if isinstance(potential, str):
        potential = potential_class(potential)
    require_potential(potential)
    sizes = {name: size for name, size in _SIZES.items() if name in option_names(potential)}
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.default_generator.manual_seed(0)
        module = potential(_INPUT_SIZE, _LABELS, **sizes | options).eval()
        with torch.no_grad():  # a weight that starts at zero would hide what lies behind it
            for parameter in module.parameters():
                parameter.add_(0.1 * torch.randn_like(parameter))
        inputs = _random_inputs(potential)
        _check_independence(module, inputs)
        _check_gradients(module, inputs)


def _broken(module: Potential, fault: str) -> InputError:
    return InputError(f"{type(module).__name__} breaks the contract of a potential: {fault}")


def _random_inputs(potential: type[Potential]) -> Inputs:
    shape = (len(_LENGTHS), max(_LENGTHS))
    inputs = {"states": torch.randn(*shape, _INPUT_SIZE)}
    for need in potential.needs:
        size = _SIZES[EXTRAS[need]]
        is_vector = need == "embeddings"
        inputs[need] = torch.randn(*shape, size) if is_vector else torch.randint(size, shape)
    return inputs


def _chain(module: Potential, inputs: Inputs, lengths: tuple[int, ...]) -> LinearChain:
    given = {name: values.clone() for name, values in inputs.items()}
    extras = {need: given[need] for need in module.needs}
    scores = module(given["states"], torch.tensor(lengths), **extras)
    if not all(torch.equal(given[name], inputs[name]) for name in inputs):
        raise _broken(module, "it changes its input in place.")
    if not (isinstance(scores, tuple) and len(scores) == 2):
        raise _broken(module, f"expected (unary, pairwise), got {type(scores).__name__}.")
    unary, pairwise = scores
    batch, length, _ = inputs["states"].shape
    allowed: dict[str, list[tuple[int, ...] | None]] = {
        "unary": [(batch, length, _LABELS)],
        "pairwise": [(_LABELS, _LABELS), (batch, length - 1, _LABELS, _LABELS), None],
    }
    for name, values in (("unary", unary), ("pairwise", pairwise)):
        shape = tuple(values.shape) if isinstance(values, Tensor) else values
        if shape not in allowed[name]:
            expected = " or ".join(map(str, allowed[name]))
            raise _broken(
                module,
                f"for {batch} sentences of {length} tokens and {_LABELS} labels, "
                f"the shape of {name} should be {expected}, but is {shape}.",
            )
    return LinearChain(unary, pairwise, torch.tensor(lengths), backend="torch")


def _sentence_scores(chain: LinearChain, row: int, length: int) -> Tensor:
    scores = [chain.unary[row, :length]]
    if chain.pairwise is not None:
        shared = chain.pairwise.dim() == 2
        scores.append(chain.pairwise if shared else chain.pairwise[row, : length - 1])
    return torch.cat([part.flatten() for part in scores])


def _check_independence(module: Potential, inputs: Inputs) -> None:
    together = _chain(module, inputs, _LENGTHS)
    for row, length in enumerate(_LENGTHS):
        alone = {name: values[row : row + 1, :length] for name, values in inputs.items()}
        padded = {name: values[row : row + 1] for name, values in inputs.items()}
        expected = _sentence_scores(_chain(module, alone, (length,)), 0, length)
        if (expected.isnan() | expected.isposinf()).any():
            raise _broken(module, f"a sentence of length {length} gets NaN or +inf scores.")
        for cause, scores in (
            ("chance, in eval mode", _sentence_scores(_chain(module, alone, (length,)), 0, length)),
            ("its padding", _sentence_scores(_chain(module, padded, (length,)), 0, length)),
            ("the other sentences in its batch", _sentence_scores(together, row, length)),
        ):
            if scores.shape != expected.shape or not scores.allclose(expected, 1e-4, 1e-4):
                raise _broken(module, f"a sentence's scores depend on {cause}.")


def _check_gradients(module: Potential, inputs: Inputs) -> None:
    log_partition = _chain(module, inputs, _LENGTHS).log_partition().sum()
    if not log_partition.isfinite():
        raise _broken(module, "it forbids every label sequence of a sentence.")
    if not log_partition.requires_grad:
        raise _broken(module, "its scores carry no gradient.")
    log_partition.backward()
    for name, parameter in module.named_parameters():
        if not parameter.requires_grad:
            continue
        if parameter.grad is None or not parameter.grad.to_dense().any():
            raise _broken(module, f"no gradient reaches its parameter {name!r}.")
        if not parameter.grad.to_dense().isfinite().all():
            raise _broken(module, f"the gradient of {name!r} is not finite.")
