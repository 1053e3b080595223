"""Buffers and launches around the CUDA kernels."""

from typing import Any

import torch
from torch import Tensor

from workbench.crf import triton_kernels as kernels
from workbench.crf.fused import Forward
from workbench.crf.scores import Scores

TILE = 4096  # Label pairs in registers at once: 16 a thread, at 8 warps.


def tiling(labels: int) -> dict[str, int]:
    block = max(16, 1 << (labels - 1).bit_length())
    rows = min(block, TILE // block)
    return {"ROWS": rows, "BLOCK": block, "num_warps": max(1, rows * block // 512)}


def forward(scores: Scores, tags: Tensor | None, *, maximise: bool = False) -> Forward:
    unary = scores.unary
    alphas, incomings = unary.new_empty(unary.shape), unary.new_empty(unary.shape)
    totals = unary.new_empty((len(unary), 3), dtype=torch.float64)
    gold = None if tags is None else tags.clone(memory_format=torch.contiguous_format)
    state = {"tags": gold, "alphas": alphas, "incomings": incomings, "totals": totals}
    _launch(kernels.forward, scores, **state, TAGS=tags is not None, MAXIMISE=maximise)
    magnitude = max(totals[:, 2].tolist(), default=0.0)  # The pass's one wait for the device.
    return Forward(totals[:, int(tags is not None)].clone(), magnitude, state)


def backward(
    scores: Scores, state: Any, weights: Tensor, *, pairs: bool
) -> tuple[Tensor, Tensor | None]:
    unary, pairwise = scores.unary, scores.pairwise
    assert pairwise is not None
    shared = pairwise.dim() == 2
    d_unary = unary.new_zeros(unary.shape)
    shape = (len(unary), *pairwise.shape) if shared else pairwise.shape
    d_pairwise = unary.new_zeros(shape) if pairs else None
    _launch(
        kernels.backward,
        scores,
        **state,
        weights=weights.detach().to(unary.dtype).contiguous(),
        marginals=unary.new_empty(unary.shape),
        d_unary=d_unary,
        d_pairwise=d_pairwise,
        TAGS=state["tags"] is not None,
        PAIRS=pairs,
        SHARED=shared,
    )
    return d_unary, d_pairwise.sum(0) if shared and d_pairwise is not None else d_pairwise


def trace_back(scores: Scores, state: Any) -> Tensor:
    tags = scores.lengths.new_full(scores.unary.shape[:2], -1)
    _launch(kernels.trace_back, scores, alphas=state["alphas"], tags=tags)
    return tags


def _launch(kernel: Any, scores: Scores, **arguments: Any) -> None:
    """Runs a program a sentence, with whichever of the scores and sizes the kernel names."""
    batch, length, labels = scores.unary.shape
    assert scores.pairwise is not None
    token_stride = 0 if scores.pairwise.dim() == 2 else labels * labels
    tiles = tiling(labels)
    offered = {
        **{n: v if v is None else v.detach().contiguous() for n, v in scores._asdict().items()},
        **tiles,
        "length": length,
        "labels": labels,
        "sentence_stride": (length - 1) * token_stride,
        "token_stride": token_stride,
        "PENALTY": scores.penalty is not None,
    }
    arguments |= {name: offered[name] for name in kernel.arg_names if name in offered}
    if batch:
        with torch.cuda.device_of(scores.unary):
            kernel[(batch,)](**arguments, num_warps=tiles["num_warps"])
