"""A tagger's model as ONNX graphs that share one file of weights."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from workbench.crf.chain import LinearChain
from workbench.encoders.batches import Batch
from workbench.encoders.characters import CharLSTM
from workbench.encoders.recurrent import BiLSTM
from workbench.files import scratch_in
from workbench.potentials.export import onnx_program
from workbench.tagging.exported import SCORES
from workbench.tagging.model import TaggingModel

_OPSET = 18
_EACH_WINDOW = "EachWindow"


class _Recurrent(nn.Module):
    """One layer as ONNX's own operator. The exporter would fix an LSTM's length, or unroll it."""

    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.size, self.operator = layer.hidden_size, type(layer).__name__
        gates = [0, 3, 1, 2] if self.operator == "LSTM" else [0]  # ONNX has them in another order
        w, r, *biases = (
            own.unflatten(0, (-1, self.size))[gates].flatten(0, 1) for own in layer.all_weights[0]
        )
        self.weights = nn.ParameterList(own.detach()[None] for own in (w, r, torch.cat(biases)))

    def forward(self, inputs: Tensor) -> tuple[Tensor]:
        states = torch.onnx.ops.symbolic(
            self.operator,
            [inputs.transpose(0, 1), *self.weights],
            {"hidden_size": self.size},
            dtype=inputs.dtype,
            shape=(inputs.shape[1], 1, inputs.shape[0], self.size),
            version=_OPSET,
        )
        return (states[:, 0].transpose(0, 1).contiguous(),)


class _Scorer(nn.Module):
    """A batch in; out come the chain's scores, and its best "labels"."""

    def __init__(self, model: TaggingModel) -> None:
        super().__init__()
        owners = (part for part in model.modules() if isinstance(part, BiLSTM | CharLSTM))
        layers = (m for owner in owners for m in owner.modules() if type(m) in (nn.LSTM, nn.RNN))
        shared = {id(kept): kept for kept in (model.lexicon, *model.parameters())}
        self.model = deepcopy(model, shared | {id(m): _Recurrent(m) for m in layers})

    def forward(self, batch: Batch) -> dict[str, Tensor | LinearChain]:
        if "bounds" in batch:
            batch = batch | {"lengths": (batch["bounds"] >= 0).sum(dim=1) - 1}
            bert = self.model.inputs["bert"]
            vars(bert)["_read"] = partial(_each_window, batch["bounds"].shape[0], bert.size)
        chain = self.model(batch)
        if self.model.config.constraints != "none":
            chain = self.model.tagset.constrain(chain)
        return chain._scores._asdict() | {"lengths": None, "labels": chain}


def _each_window(at_once: int, size: Any, windows: Tensor) -> Tensor:
    """It stands for a loop, so that a long sentence's windows are not all read at once."""
    steps = windows.view(-1, at_once, windows.shape[1])
    states = torch.onnx.ops.symbolic(
        f"workbench::{_EACH_WINDOW}", [steps], dtype=torch.float32, shape=(*steps.shape, size)
    )
    return states.flatten(0, 1)


class _Reader(nn.Module):
    def __init__(self, bert: Any) -> None:
        super().__init__()
        self.bert = bert

    def forward(self, windows: Tensor) -> Tensor:
        return self.bert._read(windows)


@contextmanager
def _quietly() -> Iterator[None]:
    """The libraries' advice is of no use to someone who did not write the model."""
    before = logging.root.manager.disable
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(before)


@_quietly()
def traced_model(model: TaggingModel, batch: Batch) -> Any:
    """An `onnx_ir.Model` for batches of any size, with the outputs of `_Scorer`."""
    if "bounds" in batch:
        del batch["lengths"]
    whole = onnx_program(_Scorer(model), (batch,)).model
    import onnx_ir as ir

    for value, name in zip(whole.graph.inputs, batch, strict=True):
        value.name = name
    for node in [node for node in whole.graph if node.op_type == _EACH_WINDOW]:
        windows = batch["pieces"].new_zeros(3, 5)
        body = onnx_program(_Reader(model.inputs["bert"]), (windows,)).model.graph
        for value in ir.convenience.create_value_mapping(body).values():
            value.name, value.shape = f"window.{value.name}", value.const_value and value.shape
        node.domain, node.op_type, node.version = "", "Scan", None
        node.attributes.add(ir.AttrGraph("body", body))
        node.attributes.add(ir.AttrInt64("num_scan_inputs", 1))
    ir.passes.common.ClearMetadataAndDocStringPass()(whole)  # they name this machine's files
    return whole


@_quietly()
def write_graphs(whole: Any, folder: Path, *, int8: bool = False) -> None:
    """model.onnx has the labels as its one output, as a release promised; SCORES has the rest."""
    import onnx_ir as ir

    with scratch_in(folder) as scratch:
        if int8:
            from onnxruntime.quantization import quantize_dynamic

            ir.save(whole, scratch / "float.onnx", external_data="float.data")
            products = (node for node in whole.graph.all_nodes() if node.op_type == "MatMul")
            by_a_vector = [node.name for node in products if len(node.inputs[1].shape or ()) == 1]
            quantize_dynamic(
                scratch / "float.onnx",
                scratch / "int8.onnx",
                ["MatMul", "Gather", "LSTM"],
                per_channel=True,
                nodes_to_exclude=by_a_vector,  # which has no channels
                reduce_range=True,  # or sums overflow on a processor without VNNI
                use_external_data_format=True,
                extra_options={"EnableSubgraph": True},
            )
            whole = ir.load(scratch / "int8.onnx")
        ir.save(whole, folder / SCORES, external_data="weights.data")
    for name, kept in (("model.onnx", slice(-1, None)), (SCORES, slice(-1))):
        part = ir.load(folder / SCORES)
        part.graph.outputs[:] = part.graph.outputs[kept]
        ir.passes.common.RemoveUnusedNodesPass()(part)
        ir.save(part, folder / name)
