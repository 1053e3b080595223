"""The public checker of the contract that `Potential` states."""

from functools import partial
from typing import Any

import torch
from torch import Tensor

from workbench.components import options_for
from workbench.contract import INPUT_SIZE, LABELS, SHAPE, Arguments, Breach, Output, check
from workbench.crf.chain import LinearChain
from workbench.crf.edges import Factored, Layered
from workbench.potentials.base import NEEDS, Potential
from workbench.potentials.registry import POTENTIALS

_SIZES = {"embedding_size": 10, "num_words": 11, "num_bigrams": 13}


def check_potential(potential: type[Potential] | str, **options: Any) -> None:
    """Raise `InputError`, with the cause, unless a potential keeps the contract.

    It is built with `options` and run on a small ragged batch. Its scores must have the right
    shapes, depend neither on padding nor on other sentences, leave the input unchanged, and give
    every parameter a gradient.
    """
    kind = POTENTIALS.find(potential)
    build = partial(kind, INPUT_SIZE, LABELS, **options_for(kind, _SIZES) | options)
    check("a potential", build, partial(_arguments, kind), _call)


def _arguments(potential: type[Potential]) -> Arguments:
    arguments = {"states": torch.randn(*SHAPE, INPUT_SIZE)}
    for need in potential.needs:
        size, are_ids = _SIZES[NEEDS[need].size_option], NEEDS[need].column
        arguments[need] = torch.randint(size, SHAPE) if are_ids else torch.randn(*SHAPE, size)
    return arguments


def _call(module: Any, arguments: Arguments, lengths: Tensor) -> Output:
    batch, length, _ = arguments["states"].shape
    scores = module(arguments["states"], lengths, **{n: arguments[n] for n in module.needs})
    if not (isinstance(scores, tuple) and len(scores) == 2):
        raise Breach(f"expected (unary, pairwise), got {type(scores).__name__}.")
    if isinstance(scores[1], (Factored, Layered)):
        try:
            scores = scores[0], LinearChain(*scores).pairwise
        except (TypeError, ValueError) as fault:
            raise Breach(f"{fault}.") from None
    allowed: dict[str, list[tuple[int, ...] | None]] = {
        "unary": [(batch, length, LABELS)],
        "pairwise": [(LABELS, LABELS), (batch, length - 1, LABELS, LABELS), None],
    }
    for name, values in zip(allowed, scores, strict=True):
        shape = tuple(values.shape) if isinstance(values, Tensor) else values
        if shape not in allowed[name]:
            raise Breach(
                f"for {batch} sentences of {length} tokens and {LABELS} labels, the shape of "
                f"{name} should be {' or '.join(map(str, allowed[name]))}, but is {shape}."
            )
    unary, pairwise = scores
    edges = torch.zeros(()) if pairwise is None else pairwise
    edges = edges.expand(batch, length - 1, LABELS, LABELS)
    sentences = [
        torch.cat([unary[row, :end].flatten(), edges[row, : end - 1].flatten()])
        for row, end in enumerate(lengths)
    ]
    chain = LinearChain(unary, pairwise, lengths, backend="torch")
    return Output(sentences, chain.log_partition().sum())
