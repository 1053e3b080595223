"""A module that decodes with our chain, as an ONNX file that runs with no Python."""

import inspect
import os
import warnings
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.utils._pytree import tree_map_only

from workbench.crf import operators
from workbench.crf.chain import LinearChain
from workbench.errors import InputError
from workbench.potentials.drop_in import CRF


def export_onnx(module: nn.Module, args: tuple[Any, ...], path: str | os.PathLike[str]) -> None:
    """Writes `module(*args)`, in evaluation mode, for any batch size and length.

    The first two dimensions of each tensor in `args` are dynamic, and other arguments are fixed.
    Inputs are named as `forward` names them, and outputs by their keys if it returns a dict.
    A `LinearChain` among the results becomes its best path, and a `CRF` by itself decodes.
    """
    program = onnx_program(module, args)
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    program.save(path)


def onnx_program(module: nn.Module, args: tuple[Any, ...]) -> Any:
    if not find_spec("onnxscript") or torch.__version__ < "2.9":  # 2.6 writes wrong graphs
        raise InputError(
            "Export needs torch 2.9 or newer and the onnx extra: "
            'pip install "path/to/crf-workbench[onnx]".'
        )
    if not isinstance(args, tuple | list):
        raise TypeError(f"args must be a tuple of forward's arguments, got {type(args).__name__}")
    modes = {part: part.training for part in module.modules()}
    try:
        program = _convert(module.eval(), args)
    finally:
        for part, training in modes.items():
            part.training = training
    ranges = program.exported_program.range_constraints
    fixed = {str(size) for size, span in ranges.items() if span.lower == span.upper}
    for value in program.model.graph.inputs:
        if any(size.isdigit() or size in fixed for size in map(str, value.shape[:2])):
            message = f"forward fixes a size of {value.name}, so the file may fail at others."
            warnings.warn(message, stacklevel=3)
    return program


@torch.no_grad()
def _convert(module: nn.Module, args: tuple[Any, ...]) -> Any:
    from workbench.potentials.onnx_viterbi import viterbi

    method = "chain" if isinstance(module, CRF) else "forward"
    inputs = dict(_named(inspect.signature(getattr(module, method)).bind(*args).arguments))
    outputs: dict[str, Tensor] = {}

    class Flat(nn.Module):
        """Tensors in and tensors out, which is all that ONNX has."""

        def __init__(self) -> None:
            super().__init__()
            self.module = module

        def forward(self, tensors: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            given = iter(tensors)
            filled = tree_map_only(Tensor, lambda _: next(given), args)
            call: Any = self.module.chain if method == "chain" else self.module
            outputs.update(_named(call(*filled)))
            return tuple(outputs.values())

    flat = Flat().eval()
    flat(tuple(inputs.values()))  # names a mistake in `args`, which the exporter would bury
    outputs.clear()
    tensors = _stand_ins(list(inputs.values()))
    free = tuple(dict.fromkeys(range(min(t.dim(), 2)), torch.export.Dim.AUTO) for t in tensors)
    program: Any = torch.onnx.export(
        flat,
        (tensors,),
        input_names=list(inputs),
        dynamic_shapes=(free,),
        custom_translation_table={operators.viterbi: viterbi},
        dynamo=True,
        verbose=False,
    )
    for value, name in zip(program.model.graph.outputs, outputs, strict=True):
        value.name = f"{name}_out" if name in inputs else name
    return program


def _stand_ins(tensors: list[Tensor]) -> tuple[Tensor, ...]:
    """Tensors to trace with, whose values are never read, with no dynamic size under 3.

    From a size of 1, such as the one edge of two words, torch writes a graph that is wrong for
    other sizes. A size that is one more than another stays so, as a length does to its edges.
    """
    grown: dict[int, int] = {}
    for size in sorted({size for tensor in tensors for size in tensor.shape[:2]}):
        grown[size] = grown[size - 1] + 1 if size - 1 in grown else max(size, 3)
    return tuple(t.new_zeros([*(grown[n] for n in t.shape[:2]), *t.shape[2:]]) for t in tensors)


def _named(value: Any, name: str = "") -> Iterator[tuple[str, Tensor]]:
    """Each tensor within `value`, named by the keys and places that lead to it."""
    if isinstance(value, LinearChain):
        value = value.viterbi()
    if isinstance(value, Tensor):
        yield name or "output", value
    elif isinstance(value, Mapping):
        for key, part in value.items():
            yield from _named(part, f"{name}_{key}" if name else str(key))
    elif isinstance(value, tuple | list):
        for index, part in enumerate(value):
            yield from _named(part, f"{name or 'output'}_{index}")
