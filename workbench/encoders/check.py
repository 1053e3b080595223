"""The public checker of the contract that `Encoder` states."""

from functools import partial
from typing import Any

import torch
from torch import Tensor

from workbench.components import options_for
from workbench.contract import INPUT_SIZE, LABELS, SHAPE, Arguments, Breach, Output, check
from workbench.encoders.base import Encoder
from workbench.encoders.registry import ENCODERS

_SIZES = {"hidden_size": 40, "layers": 2, "dropout": 0.5, "num_labels": LABELS}


def check_encoder(encoder: type[Encoder] | str, **options: Any) -> None:
    """Raise `InputError`, with the cause, unless an encoder keeps the contract.

    It is built with `options` and run on a small ragged batch. Its states must be `output_size`
    wide, depend neither on padding nor on other sentences, leave the input unchanged, and give
    every parameter a gradient.
    """
    kind = ENCODERS.find(encoder)
    build = partial(kind, INPUT_SIZE, **options_for(kind, _SIZES) | options)
    check("an encoder", build, _arguments, _call)


def _arguments() -> Arguments:
    return {"embeddings": torch.randn(*SHAPE, INPUT_SIZE, requires_grad=True)}


def _call(module: Any, arguments: Arguments, lengths: Tensor) -> Output:
    if not isinstance(getattr(module, "output_size", None), int):
        raise Breach("it must set output_size, the width of its states.")
    states = module(arguments["embeddings"], lengths)
    expected = (*arguments["embeddings"].shape[:2], module.output_size)
    found = tuple(states.shape) if isinstance(states, Tensor) else type(states).__name__
    if found != expected:
        raise Breach(f"its states should be one tensor of shape {expected}, but are {found}.")
    sentences = [states[row, :end].flatten() for row, end in enumerate(lengths)]
    values = torch.cat(sentences)
    return Output(sentences, (values * torch.randn_like(values)).sum())
