"""The GPU back end: buffers and launches around its kernels. Nothing here waits for the device.

So it cannot ask whether float32 was exact. It always makes a second pass, in float64, in which
the sentences that need none have a length of 0.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from workbench.crf import blocks
from workbench.crf.fused import FLOAT32_LIMIT, Forward, Fused, Gradients
from workbench.crf.gpu import kernels
from workbench.crf.scores import Scores

TILE = 4096  # Label pairs in registers at once: 16 a thread, at 8 warps.
PRODUCT_TILE = 64  # The side that one warp group's tensor-core instruction takes.
WIDE_TILE = 512  # Label pairs that one program makes in float64.
WINDOW = 2**23  # Factored scores that are made at once: 32 MB, within an H100's cache.


def tiling(labels: int) -> dict[str, int]:
    block = max(16, 1 << (labels - 1).bit_length())
    rows = min(block, TILE // block)
    return {"ROWS": rows, "BLOCK": block, "num_warps": max(1, rows * block // 512)}


def product_precision(maker: str) -> str:
    """Three TF32 products keep float32's digits on tensor cores, but AMD's compiler lacks them."""
    return "ieee" if maker == "hip" else "tf32x3"


class _Pass(NamedTuple):
    lengths: Tensor
    alphas: Tensor
    incomings: Tensor
    totals: Tensor

    @classmethod
    def of(cls, unary: Tensor, lengths: Tensor, dtype: torch.dtype) -> "_Pass":
        alphas, incomings = (unary.new_empty(unary.shape, dtype=dtype) for _ in range(2))
        return cls(
            lengths, alphas, incomings, unary.new_zeros((len(unary), 3), dtype=torch.float64)
        )


class _Memory(NamedTuple):
    tags: Tensor | None
    passes: list[_Pass]
    """Each sentence has its length in one of them."""

    def merged(self, name: str) -> Tensor:
        first, last = (getattr(self.passes[index], name) for index in (0, -1))
        redone = self.passes[-1].lengths.view(-1, *[1] * (last.dim() - 1)) > 0
        return torch.where(redone, last, first)

    @property
    def alphas(self) -> Tensor:
        return self.merged("alphas")

    @property
    def incomings(self) -> Tensor:
        return self.merged("incomings")


class TritonBackend(Fused):
    def forward(self, scores: Scores, tags: Tensor | None, *, maximise: bool) -> Forward:
        unary, lengths = scores.unary, scores.lengths
        gold = None if tags is None else tags.clone(memory_format=torch.contiguous_format)
        options = {"tags": gold, "TAGS": gold is not None, "MAXIMISE": maximise}
        passes = [first := _Pass.of(unary, lengths, unary.dtype)]
        _sweep(kernels.forward, scores, passes, **options)
        if unary.dtype == torch.float32:
            again = _Pass.of(unary, lengths * (first.totals[:, 2] > FLOAT32_LIMIT), torch.float64)
            _sweep(kernels.forward, scores, [again], **options)
            passes = [first._replace(lengths=lengths - again.lengths), again]
        state = _Memory(gold, passes)
        return Forward(state.merged("totals")[:, int(tags is not None)].contiguous(), 0.0, state)

    def backward(self, scores: Scores, state: Any, weights: Tensor, *, pairs: bool) -> Gradients:
        unary = scores.unary
        assert scores.pairwise is not None
        d_unary = unary.new_zeros(unary.shape)
        return d_unary, *_sweep(
            kernels.backward,
            scores,
            state.passes,
            tags=state.tags,
            weights=weights.detach().to(unary.dtype).contiguous(),
            d_unary=d_unary,
            TAGS=state.tags is not None,
            PAIRS=pairs,
            SHARED=scores.pairwise.dim() == 2,
        )

    def trace_back(self, scores: Scores, state: Any) -> Tensor:
        tags = scores.lengths.new_full(scores.unary.shape[:2], -1)
        _sweep(kernels.trace_back, scores, state.passes, tags=tags)
        return tags


def _sweep(kernel: Any, scores: Scores, passes: Sequence[_Pass], **arguments: Any) -> Gradients:
    """Launches a kernel on each window. Gives the gradients of the edges, if it writes PAIRS."""
    scores = Scores._make(v if v is None else v.detach().contiguous() for v in scores)
    unary, pairwise, pairs = scores.unary, scores.pairwise, arguments.get("PAIRS")
    batch, length, labels = unary.shape
    each = [
        one._asdict() | {"marginals": torch.empty_like(one.alphas)} | arguments for one in passes
    ]
    assert pairwise is not None
    if scores.tokens is None:
        shared = pairwise.dim() == 2
        found = unary.new_zeros(batch, *pairwise.shape[0 if shared else 1 :]) if pairs else None
        for own in each:
            _launch(kernel, scores, 0, length, own | {"d_pairwise": found})
        return found.sum(0) if shared and found is not None else found, None, None

    factors = blocks.Blocks(scores, None, _multiply)
    tokens = scores.tokens.masked_fill(~scores.inside[:, 1:, None], 0)
    d_tokens = tokens.new_zeros(tokens.shape) if pairs else None
    size = max(1, WINDOW // max(1, batch * labels**2))
    for first in range(0, max(1, length - 1), size)[:: 1 if kernel is kernels.forward else -1]:
        given = tokens[:, first : first + size]
        shape = (*given.shape[:2], labels, labels)
        found = unary.new_zeros(batch * shape[1], labels**2) if pairs else None
        for own in each:
            edges = own["alphas"].new_empty(shape)
            if edges.dtype == unary.dtype:
                factors.scores(given.flatten(0, 1), edges.view(-1, labels**2))
            else:
                _widen(scores, own["lengths"], first, edges)
            window = first + (first > 0), first + size + 1
            _launch(kernel, scores._replace(pairwise=edges), *window, own | {"d_pairwise": found})
        if d_tokens is not None and found is not None:
            d_given = factors.back(given.flatten(0, 1), found)
            d_tokens[:, first : first + size] = d_given.view(given.shape)
    return (factors.pairs_gradient(), d_tokens, factors.d_readout) if pairs else (None, None, None)


def _launch(kernel: Any, scores: Scores, start: int, stop: int, own: dict[str, Any]) -> None:
    """Runs a program a sentence, with whichever of the scores and sizes the kernel names."""
    batch, length, labels = scores.unary.shape
    assert scores.pairwise is not None
    token_stride = 0 if scores.pairwise.dim() == 2 else labels * labels
    tiles = tiling(labels)
    offered = {
        **scores._asdict(),
        **tiles,
        **own,
        "start": start,
        "stop": stop,
        "length": length,
        "labels": labels,
        "sentence_stride": scores.pairwise.shape[1] * token_stride,
        "token_stride": token_stride,
        "PENALTY": scores.penalty is not None,
    }
    named = {name: offered[name] for name in kernel.arg_names}
    _run(kernel, (batch,), scores.unary, **named, num_warps=tiles["num_warps"])


def _run(kernel: Any, grid: tuple[int, ...], place: Tensor, *given: Any, **named: Any) -> None:
    if all(grid):
        with torch.cuda.device_of(place):
            kernel[grid](*given, **named)


def _widen(scores: Scores, lengths: Tensor, first: int, out: Tensor) -> None:
    assert scores.tokens is not None
    (batch, length, labels), rank = scores.unary.shape, scores.tokens.shape[2]
    given = (scores.tokens, scores.pairwise, scores.readout, lengths, out)
    sizes = (first, out.shape[1], length, labels**2, rank)
    grid = (batch, -(-(labels**2) // WIDE_TILE))
    _run(
        kernels.widen, grid, out, *given, *sizes, LAYERED=scores.readout is not None, TILE=WIDE_TILE
    )


def _multiply(left: Tensor, right: Tensor, *, out: Tensor) -> Tensor:
    """torch's own product uses the tensor cores for every float type but float32."""
    if left.dtype != torch.float32:
        return torch.mm(left, right, out=out)
    (height, depth), width = left.shape, right.shape[1]
    tiles = -(-height // PRODUCT_TILE) * -(-width // PRODUCT_TILE)
    sizes = (height, width, depth, *left.stride(), *right.stride())
    options = {"PRECISION": product_precision("hip" if torch.version.hip else "cuda")}
    _run(kernels.multiply, (tiles,), left, left, right, out, *sizes, TILE=PRODUCT_TILE, **options)
    return out


BACKEND = TritonBackend()
