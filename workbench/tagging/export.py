"""A fine-tuned tagger as ONNX, with all that onnxruntime and tokenizers need to run it."""

import json
import logging
import warnings
from pathlib import Path

import torch
from torch import Tensor, nn

from workbench.crf.chain import LinearChain
from workbench.errors import InputError
from workbench.files import atomic_path
from workbench.potentials.base import NEEDS
from workbench.potentials.export import export_onnx
from workbench.tagging.model import TaggingModel


class _FromPieces(nn.Module):
    def __init__(self, model: TaggingModel) -> None:
        super().__init__()
        self.model = model

    def forward(self, pieces: Tensor, bounds: Tensor) -> dict[str, LinearChain]:
        lengths = (bounds >= 0).sum(dim=1) - 1
        chain = self.model({"pieces": pieces, "bounds": bounds, "lengths": lengths})
        constrained = self.model.config.constraints != "none"
        return {"labels": self.model.tagset.constrain(chain) if constrained else chain}


def _free_sizes(path: Path) -> None:
    """After an LSTM, the exporter declares the traced length for a graph that takes any."""
    import onnx

    model = onnx.load(path, load_external_data=False)
    for size, name in zip(
        model.graph.output[0].type.tensor_type.shape.dim, ("batch", "words"), strict=True
    ):
        size.dim_param = name
    onnx.save(model, path)


def export(model: TaggingModel, out: Path, *, overwrite: bool = False) -> None:
    """`out` appears whole or not at all."""
    config, bert = model.config, model.lexicon.bert
    needs = model.potential.needs if model.potential else ()
    if not (bert and config.bert_rate):
        raise InputError("Only a tagger trained with --fine-tune can be exported.")
    if list(model.inputs) != ["bert"] or any(NEEDS[need].column for need in needs):
        raise InputError(
            f"This tagger ({config.potential} on {config.inputs}) also looks words up in tables "
            "of its own, which an export cannot. Train one on inputs=bert, with no edge model."
        )
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder.")
    # Several windows, so that the graph is not written for just one.
    pieces = torch.full((3, 2 * bert.frame.width + 5), bert.unknown_piece)
    bounds = torch.arange(6).repeat(3, 1)
    about = {
        "labels": model.tagset.shown,
        "unknown_piece": bert.unknown_piece,
        "context": config.context,
    }
    with atomic_path(out, overwrite=overwrite) as folder:
        logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it misses torchvision aloud
        with warnings.catch_warnings(action="ignore"):
            export_onnx(_FromPieces(model), (pieces, bounds), folder / "model.onnx")
        _free_sizes(folder / "model.onnx")
        tokenizer = bert.tokenizer.backend_tokenizer
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.save(str(folder / "tokenizer.json"))
        (folder / "labels.json").write_text(json.dumps(about, indent=2) + "\n")
