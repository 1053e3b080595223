"""Forward, backward and Viterbi for the CPU, over the sentences `start` to `stop` of a batch.

Rows that the kernels own are padded to whole vectors. `pairwise` is [1, 1, labels, labels] when
shared, and `tags`, `penalty` and `tables` are empty when they do not apply.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import Any

import numba
from numpy import ndarray as Array

from workbench.crf.numba_steps import (
    OPTIONS,
    PAIRWISE_T,
    PEAKS,
    SCALED,
    SCALED_T,
    best_step,
    finite,
    log_step,
    log_step_back,
    logsumexp,
    product,
    scaled_step,
    scaled_step_back,
)
from workbench.crf.simd import (
    LANES,
    exp,
    full_like,
    if_less,
    largest,
    load,
    maximum,
    store,
    total,
)


def _kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiles on first use. Whatever is wrong with the cache on disk costs only a compilation."""
    jit: Any = partial(numba.njit, function, nogil=True, **OPTIONS)
    try:
        # Numba watches this file alone, but it names a kernel's cache after the kernel.
        inlined = (Path(__file__).with_name(name) for name in ("numba_steps.py", "simd.py"))
        function.__qualname__ += sha256(b"".join(map(Path.read_bytes, inlined))).hexdigest()[:12]
        compiled = jit(cache=True)
    except (OSError, RuntimeError):  # There are no sources, or no folder is writable.
        return jit()

    def run(*arguments: Any) -> Any:
        nonlocal compiled
        with suppress(Exception):  # Kernels never raise, but a damaged pickle can raise anything.
            return compiled(*arguments)
        with suppress(OSError, RuntimeError):
            jit(cache=True).recompile()  # With nothing compiled, this only empties the cache.
        with suppress(Exception):  # Code that could not be saved is still in memory.
            return compiled(*arguments)
        compiled = jit()
        return compiled(*arguments)

    return run


@_kernel
def tabulate(edges: Array, tables: Array) -> None:
    """Fills the zeroed `tables` from shared scores."""
    labels = len(edges)
    for j in range(0, labels, LANES):
        peak = full_like(edges, -inf)
        for i in range(labels):
            peak = maximum(peak, load(edges[i], j, -inf))
        store(tables[PEAKS, 0], j, finite(peak))
        for i in range(labels):
            store(tables[SCALED, i], j, exp(load(edges[i], j, -inf) - finite(peak)))
    for j in range(labels):
        for i in range(labels):
            tables[SCALED_T, j, i] = tables[SCALED, i, j]
            tables[PAIRWISE_T, j, i] = edges[i, j]


@_kernel
def forward(
    start: int,
    stop: int,
    unary: Array,
    pairwise: Array,
    lengths: Array,
    penalty: Array,
    tags: Array,
    tables: Array,
    maximise: bool,
    alphas: Array,
    incomings: Array,
    totals: Array,
    scratch: Array,
) -> float:
    """Writes totals[0] = the log-partition, or the best score, and totals[1] = log p(tags).

    Returns the largest magnitude that a live label's sum reached.
    """
    labels, shared = unary.shape[2], pairwise.shape[0] * pairwise.shape[1] == 1
    magnitude = full_like(unary, 0.0)
    for b in range(start, stop):
        whole = gold = 0.0
        for t in range(lengths[b]):
            alpha, incoming, scores = alphas[b, t], incomings[b, t], unary[b, t]
            if t == 0:
                for j in range(0, labels, LANES):
                    store(incoming, j, 0.0)
            else:
                before = alphas[b, t - 1]
                edges = pairwise[0, 0] if shared else pairwise[b, t - 1]
                if len(tables):
                    scaled_step(before, scores, tables, scratch, incoming)
                else:
                    for j in range(0, labels, LANES):
                        step = best_step(before, edges, penalty, j)
                        if not maximise:
                            step = log_step(before, edges, penalty, j, step)
                        store(incoming, j, step)
                if len(tags):
                    gold += edges[tags[b, t - 1], tags[b, t]]
                    gold += penalty[tags[b, t - 1], tags[b, t]] if len(penalty) else 0.0
            if len(tags):
                gold += scores[tags[b, t]]

            peaks = full_like(alpha, -inf)
            for j in range(0, labels, LANES):
                step = load(incoming, j, 0.0)
                value = step + load(scores, j, -inf)
                peaks = maximum(peaks, value)
                magnitude = maximum(magnitude, if_less(-inf, value, maximum(step, 0.0 - step), 0.0))
            peak = finite(full_like(alpha, largest(peaks)))
            magnitude = maximum(magnitude, maximum(peak, 0.0 - peak))
            whole += largest(peak)
            for j in range(0, labels, LANES):
                store(alpha, j, load(incoming, j, 0.0) + load(scores, j, -inf) - peak)
        if lengths[b]:
            rest = logsumexp(alphas[b, lengths[b] - 1], scratch[:0])
            whole += 0.0 if maximise and rest > -inf else rest
        totals[0, b] = whole
        totals[1, b] = -inf if whole == -inf else 0.0 if gold > whole else gold - whole
    return largest(magnitude)


@_kernel
def trace_back(
    unary: Array, pairwise: Array, lengths: Array, penalty: Array, alphas: Array, tags: Array
) -> None:
    """Finds each back-pointer only when it is needed: one a token, in place of one a label."""
    labels, shared = unary.shape[2], pairwise.shape[0] * pairwise.shape[1] == 1
    for b in range(len(lengths)):
        for t in range(lengths[b], tags.shape[1]):
            tags[b, t] = -1
        after = 0
        for t in range(lengths[b] - 1, -1, -1):
            best, choice = -inf, 0
            for i in range(labels):
                score = alphas[b, t, i]
                if t + 1 < lengths[b]:
                    score += pairwise[0, 0, i, after] if shared else pairwise[b, t, i, after]
                    if len(penalty):
                        score += penalty[i, after]
                if score > best:
                    best, choice = score, i
            tags[b, t] = after = choice


@_kernel
def backward(
    start: int,
    stop: int,
    unary: Array,
    pairwise: Array,
    lengths: Array,
    penalty: Array,
    tags: Array,
    tables: Array,
    alphas: Array,
    incomings: Array,
    totals: Array,
    weights: Array,
    d_unary: Array,
    d_pairwise: Array,
    scratch: Array,
) -> None:
    """Writes weights[b] × (the marginals - the counts in tags) over the real tokens.

    Shared pairs are added, transposed, to d_pairwise[0, 0]. Its last two axes may be empty.
    """
    labels, shared, pairs = unary.shape[2], len(tables) > 0, d_pairwise.shape[2] > 0
    marginal, spare, lefts, rights = scratch[0, 0], scratch[1, 0], scratch[2], scratch[3]
    for b in range(start, stop):
        length, weight = lengths[b], weights[b]
        if length == 0 or totals[0, b] == -inf:
            continue
        for j in range(0, labels, LANES):
            store(marginal, j, exp(load(alphas[b, length - 1], j, -inf)))
        for t in range(length - 1, -1, -1):
            mass = full_like(unary, 0.0)
            for j in range(0, labels, LANES):
                mass += load(marginal, j, 0.0)
            scale = 1.0 / total(mass)  # Renormalising stops rounding errors from piling up.
            for j in range(0, labels, LANES):
                share = load(marginal, j, 0.0) * scale
                store(marginal, j, share)
                store(d_unary[b, t], j, share * weight)
            if len(tags):
                d_unary[b, t, tags[b, t]] -= weight
            if t == 0:
                break
            alpha, incoming = alphas[b, t - 1], incomings[b, t]
            if shared:
                d_edges, left, right = d_pairwise[0, 0], lefts[t - 1], rights[t - 1]
                scaled_step_back(
                    alpha, tables, incoming, weight, marginal, left, right, spare, d_edges
                )
                if pairs and len(tags):
                    d_edges[tags[b, t], tags[b, t - 1]] -= weight
            else:
                d_edges, edges = d_pairwise[b, t - 1], pairwise[b, t - 1]
                log_step_back(alpha, edges, penalty, incoming, weight, marginal, spare, d_edges)
                if pairs and len(tags):
                    d_edges[tags[b, t - 1], tags[b, t]] -= weight
        if shared and pairs:
            for j in range(labels):
                row, column = d_pairwise[0, 0, j], rights[:, j]
                for i in range(0, labels, LANES):
                    count = product(column, lefts, length - 1, i)
                    count = count * load(tables[SCALED_T, j], i, 0.0)
                    store(row, i, load(row, i, 0.0) + count * weight)
