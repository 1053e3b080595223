"""The CUDA back end: buffers and launches around its kernels."""

from typing import Any, NamedTuple

import torch
from torch import Tensor

from workbench.crf import blocks
from workbench.crf.fused import Forward, Fused, Gradients
from workbench.crf.gpu import kernels
from workbench.crf.scores import NEVER, Scores

TILE = 4096  # Label pairs in registers at once: 16 a thread, at 8 warps.
PRODUCT_TILE = 64  # The side that one warp group's tensor-core instruction takes.
WINDOW = 2**23  # Factored scores that are made at once: 32 MB, within an H100's cache.


def tiling(labels: int) -> dict[str, int]:
    block = max(16, 1 << (labels - 1).bit_length())
    rows = min(block, TILE // block)
    return {"ROWS": rows, "BLOCK": block, "num_warps": max(1, rows * block // 512)}


class _Memory(NamedTuple):
    tags: Tensor | None
    alphas: Tensor
    incomings: Tensor
    totals: Tensor


class TritonBackend(Fused):
    def forward(self, scores: Scores, tags: Tensor | None, *, maximise: bool) -> Forward:
        unary = scores.unary
        totals = unary.new_zeros((len(unary), 3), dtype=torch.float64)
        gold = None if tags is None else tags.clone(memory_format=torch.contiguous_format)
        state = _Memory(gold, unary.new_empty(unary.shape), unary.new_empty(unary.shape), totals)
        _sweep(kernels.forward, scores, **state._asdict(), TAGS=gold is not None, MAXIMISE=maximise)
        magnitude = max(totals[:, 2].tolist(), default=0.0)  # This waits for the device.
        return Forward(totals[:, int(tags is not None)].clone(), magnitude, state)

    def backward(self, scores: Scores, state: Any, weights: Tensor, *, pairs: bool) -> Gradients:
        unary = scores.unary
        assert scores.pairwise is not None
        d_unary = unary.new_zeros(unary.shape)
        return d_unary, *_sweep(
            kernels.backward,
            scores,
            **state._asdict(),
            weights=weights.detach().to(unary.dtype).contiguous(),
            marginals=unary.new_empty(unary.shape),
            d_unary=d_unary,
            TAGS=state.tags is not None,
            PAIRS=pairs,
            SHARED=scores.pairwise.dim() == 2,
        )

    def trace_back(self, scores: Scores, state: Any) -> Tensor:
        tags = scores.lengths.new_full(scores.unary.shape[:2], -1)
        _sweep(kernels.trace_back, scores, alphas=state.alphas, tags=tags)
        return tags


def _sweep(kernel: Any, scores: Scores, **arguments: Any) -> Gradients:
    """Launches a kernel on each window. Gives the gradients of the edges, if it writes PAIRS."""
    unary, pairwise, pairs = (
        scores.unary.detach().contiguous(),
        scores.pairwise,
        arguments.get("PAIRS"),
    )
    batch, length, labels = unary.shape
    assert pairwise is not None
    if scores.tokens is None:
        shared = pairwise.dim() == 2
        shape = (batch, labels, labels) if shared else pairwise.shape
        found = unary.new_zeros(shape) if pairs else None
        _launch(kernel, scores._replace(unary=unary), 0, length, found, arguments)
        return found.sum(0) if shared and found is not None else found, None, None

    legal = blocks.legal_pairs(scores)
    factors = blocks.Blocks(scores, legal, _multiply)
    tokens = scores.tokens.detach().masked_fill(~scores.inside[:, 1:, None], 0)
    d_tokens = tokens.new_zeros(tokens.shape) if pairs else None
    size = max(1, WINDOW // max(1, batch * labels**2))
    for first in range(0, max(1, length - 1), size)[:: 1 if kernel is kernels.forward else -1]:
        given = tokens[:, first : first + size]
        block = unary.new_empty(batch * given.shape[1], len(factors.pairs))
        factors.scores(given.flatten(0, 1), block)
        if legal is not None:
            block = block.new_full((len(block), labels**2), NEVER).index_copy_(1, legal, block)
        found = torch.zeros_like(block) if pairs else None
        edges = block.view(*given.shape[:2], labels, labels)
        window = Scores(unary, edges, None, None, scores.lengths, None)
        _launch(kernel, window, first + (first > 0), first + size + 1, found, arguments)
        if d_tokens is not None and found is not None:
            found = found if legal is None else found.index_select(1, legal)
            d_given = factors.back(given.flatten(0, 1), found)
            d_tokens[:, first : first + size] = d_given.view(given.shape)
    return (factors.pairs_gradient(), d_tokens, factors.d_readout) if pairs else (None, None, None)


def _launch(
    kernel: Any, scores: Scores, start: int, stop: int, d_pairwise: Any, arguments: dict[str, Any]
) -> None:
    """Runs a program a sentence, with whichever of the scores and sizes the kernel names."""
    batch, length, labels = scores.unary.shape
    assert scores.pairwise is not None
    token_stride = 0 if scores.pairwise.dim() == 2 else labels * labels
    tiles = tiling(labels)
    offered = {
        **{n: v if v is None else v.detach().contiguous() for n, v in scores._asdict().items()},
        **tiles,
        "d_pairwise": d_pairwise,
        "start": start,
        "stop": stop,
        "length": length,
        "labels": labels,
        "sentence_stride": scores.pairwise.shape[1] * token_stride,
        "token_stride": token_stride,
        "PENALTY": scores.penalty is not None,
    }
    named = {name: offered[name] for name in kernel.arg_names if name in offered}
    if batch:
        with torch.cuda.device_of(scores.unary):
            kernel[(batch,)](**arguments, **named, num_warps=tiles["num_warps"])


def _multiply(left: Tensor, right: Tensor, *, out: Tensor) -> Tensor:
    """torch's own product uses the tensor cores for every float type but float32."""
    if left.dtype != torch.float32:
        return torch.mm(left, right, out=out)
    (height, depth), width = left.shape, right.shape[1]
    if tiles := -(-height // PRODUCT_TILE) * -(-width // PRODUCT_TILE):
        with torch.cuda.device_of(left):
            sizes = (height, width, depth, *left.stride(), *right.stride())
            kernels.multiply[(tiles,)](left, right, out, *sizes, TILE=PRODUCT_TILE)
    return out


BACKEND = TritonBackend()
