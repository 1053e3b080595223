"""Buffers and threads around the CPU kernels."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from ctypes import addressof, c_char
from math import prod
from typing import Any, TypeVar

import numpy as np
import torch
from torch import Tensor

from workbench.crf import numba_kernels as kernels
from workbench.crf.fused import Forward
from workbench.crf.scores import Scores
from workbench.crf.simd import LANES

Result = TypeVar("Result")

# Label pairs that a thread must have to itself to repay starting it.
PAIRS_A_THREAD = 1_000_000
_NO_TAGS = np.empty((0, 0), np.int64)


def forward(scores: Scores, tags: Tensor | None, *, maximise: bool = False) -> Forward:
    unary, pairwise, lengths, _ = inputs = _arrays(scores)
    batch, length, labels = unary.shape
    width = -(-labels // LANES) * LANES
    if scores.pairwise is not None and scores.pairwise.dim() == 2 and not maximise:
        tables = _buffer((4, labels, width), unary.dtype, np.zeros)
        kernels.tabulate(pairwise[0, 0], tables)
    else:
        tables = np.empty((0, 0, 0), unary.dtype)
    gold = _NO_TAGS if tags is None else tags.numpy().copy()
    alphas, incomings = _buffer((2, batch, length, width), unary.dtype)
    totals = np.empty((2, batch))

    def run(start: int, stop: int) -> float:
        scratch = np.empty(width, unary.dtype)
        return kernels.forward(
            start, stop, *inputs, gold, tables, maximise, alphas, incomings, totals, scratch
        )

    magnitude = max(_in_threads(run, lengths, labels))
    result = torch.from_numpy(totals[0 if tags is None else 1].copy())
    return Forward(result, magnitude, (gold, tables, alphas, incomings, totals))


def backward(
    scores: Scores, state: Any, weights: Tensor, *, pairs: bool
) -> tuple[Tensor, Tensor | None]:
    unary, pairwise, lengths, _ = inputs = _arrays(scores)
    _, tables, alphas, _, _ = state
    (_, length, width), labels, shared = alphas.shape, unary.shape[2], len(tables) > 0
    factors = np.ascontiguousarray(weights.numpy(force=True), unary.dtype)
    d_unary = _buffer(unary.shape, unary.dtype, np.zeros)
    side = labels if pairs else 0
    if not shared:
        d_pairwise = _buffer((*pairwise.shape[:2], side, side), unary.dtype, np.zeros)

    def run(start: int, stop: int) -> np.ndarray:
        # Each thread sums shared pairs apart, so the order of additions is fixed.
        target = _buffer((1, 1, side, width), unary.dtype, np.zeros) if shared else d_pairwise
        scratch = _buffer((4, length, width), unary.dtype)
        kernels.backward(start, stop, *inputs, *state, factors, d_unary, target, scratch)
        return target

    parts = _in_threads(run, lengths, labels)
    if shared and pairs:
        d_pairwise = sum(parts[1:], parts[0])[0, 0, :, :labels].T.copy()
    return torch.from_numpy(d_unary), torch.from_numpy(d_pairwise) if pairs else None


def trace_back(scores: Scores, state: Any) -> Tensor:
    tags = torch.empty(scores.unary.shape[:2], dtype=torch.int64, device="cpu")
    kernels.trace_back(*_arrays(scores), state[2], tags.numpy())
    return tags


def _arrays(scores: Scores) -> tuple[np.ndarray, ...]:
    """One layout and rank for every case, so that each kernel compiles once a float type."""
    unary, pairwise, lengths, penalty = (
        None if value is None else np.ascontiguousarray(value.numpy(force=True)) for value in scores
    )
    assert unary is not None and pairwise is not None and lengths is not None
    return (
        unary,
        pairwise[None, None] if pairwise.ndim == 2 else pairwise,
        lengths,
        np.empty((0, 0), unary.dtype) if penalty is None else penalty,
    )


def _buffer(shape: tuple[int, ...], dtype: np.dtype, make: Any = np.empty) -> np.ndarray:
    """An array aligned as torch's are. NumPy's large ones get huge pages, which fill far faster."""
    size = prod(shape) * dtype.itemsize
    memory = make(size + 64, np.uint8)
    return np.ndarray(shape, dtype, memory, -addressof(c_char.from_buffer(memory)) % 64)


def _in_threads(
    run: Callable[[int, int], Result], lengths: np.ndarray, labels: int
) -> list[Result]:
    """Calls run(start, stop) on up to torch's number of threads, with equal shares of tokens.

    Numba's own pool would reset torch's thread count and break processes forked later.
    """
    threads = min(torch.get_num_threads(), len(lengths))
    if threads > 1:
        threads = min(threads, int(lengths.sum()) * labels**2 // PAIRS_A_THREAD)
    if threads <= 1:
        return [run(0, len(lengths))]
    middles = lengths.cumsum() - lengths / 2
    cuts = middles.searchsorted(lengths.sum() * np.arange(1, threads) / threads).tolist()
    with ThreadPoolExecutor(threads - 1) as pool:
        others = pool.map(run, cuts, [*cuts[1:], len(lengths)])
        return [run(0, cuts[0]), *others]
