"""Forward, backward and Viterbi for the CPU, over the sentences `start` to `stop` of a batch.

    incoming[t, j] = log sum_i exp(alpha[t - 1, i] + pairwise[t - 1, i, j])
    alpha[t, j]    = incoming[t, j] + unary[t, j], less the largest of them

The backward pass needs no beta. It carries the marginals themselves, which cannot overflow:

    p(y_t-1 = i, y_t = j) = p(y_t = j) exp(alpha[t - 1, i] + pairwise[t - 1, i, j] - incoming[t, j])

Position-dependent scores need an `exp` each anyway, so they stay in log space. Shared ones are
exponentiated once, and a step is a matrix product of scaled probabilities. Since alpha itself is
kept as a logarithm, a label whose sum underflows there is simply redone in log space.

Rows that the kernels own are padded to whole vectors. `pairwise` is [1, 1, labels, labels] when
shared, and `tags`, `penalty` and `tables` are empty when they do not apply.
"""

from collections.abc import Callable
from math import inf, nan
from typing import Any

import numba
from numpy import ndarray as Array

from workbench.crf.simd import (
    LANES,
    exp,
    full_like,
    if_less,
    largest,
    load,
    log,
    maximum,
    prefetch,
    store,
    total,
)

# simd.exp drops terms below e^-80, which a scaled sum above e^-50 cannot miss.
UNDERFLOW = 50.0
# tables[...] of shared scores. SCALED[i, j] = exp(pairwise[i, j] - PEAKS[0, j]).
SCALED, SCALED_T, PAIRWISE_T, PEAKS = range(4)

# Nothing here allocates, so array views can do without reference counts (_nrt).
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_inline = numba.njit(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)


def _kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    try:
        return numba.njit(nogil=True, cache=True, **_OPTIONS)(function)
    except RuntimeError:  # Neither the package nor the user's cache folder is writable.
        return numba.njit(nogil=True, **_OPTIONS)(function)


@_inline
def _finite(peak: Any) -> Any:
    """A peak that is safe to subtract: -inf less -inf would be NaN."""
    return if_less(-inf, peak, peak, 0.0)


@_inline
def _edge(edges: Array, penalty: Array, i: int, j: int) -> Any:
    edge = load(edges[i], j, -inf)
    return edge + load(penalty[i], j, 0.0) if len(penalty) else edge


@_inline
def _best_step(alpha: Array, edges: Array, penalty: Array, j: int) -> Any:
    """max_i alpha[i] + edges[i, j...], or NaN if any term is NaN or +inf."""
    peak, check = full_like(alpha, -inf), full_like(alpha, 0.0)
    for i in range(len(edges)):
        term = _edge(edges, penalty, i, j) + alpha[i]
        peak = maximum(peak, term)
        check += term
    return if_less(check, inf, peak, nan)


@_inline
def _log_step(alpha: Array, edges: Array, penalty: Array, j: int, best: Any) -> Any:
    """log sum_i exp(alpha[i] + edges[i, j...]), given the largest term."""
    labels, peak, mass = len(edges), _finite(best), full_like(alpha, 0.0)
    for i in range(labels):
        prefetch(edges, (labels + j) * labels + i * LANES)  # The next token's, in memory order.
        mass += exp(_edge(edges, penalty, i, j) + alpha[i] - peak)
    return peak + log(mass)


@_inline
def _product(x: Array, matrix: Array, n: int, j: int) -> Any:
    """sum_i<n x[i] matrix[i, j...], as four sums so that none waits for another."""
    a = b = c = d = full_like(matrix, 0.0)
    for i in range(0, n - 3, 4):
        a += load(matrix[i], j, 0.0) * x[i]
        b += load(matrix[i + 1], j, 0.0) * x[i + 1]
        c += load(matrix[i + 2], j, 0.0) * x[i + 2]
        d += load(matrix[i + 3], j, 0.0) * x[i + 3]
    for i in range(n - n % 4, n):
        a += load(matrix[i], j, 0.0) * x[i]
    return (a + b) + (c + d)


@_inline
def _logsumexp(x: Array, y: Array) -> float:
    """log sum_i exp(x[i] + y[i]), where y is 0 past its end."""
    peaks, mass = full_like(x, -inf), full_like(x, 0.0)
    for i in range(0, len(x), LANES):
        peaks = maximum(peaks, load(x, i, -inf) + load(y, i, 0.0))
    peak = _finite(full_like(x, largest(peaks)))
    for i in range(0, len(x), LANES):
        mass += exp(load(x, i, -inf) + load(y, i, 0.0) - peak)
    return largest(peak + log(full_like(x, total(mass))))


@_kernel
def tabulate(edges: Array, tables: Array) -> None:
    """Fills the zeroed `tables` from shared scores."""
    labels = len(edges)
    for j in range(0, labels, LANES):
        peak = full_like(edges, -inf)
        for i in range(labels):
            peak = maximum(peak, load(edges[i], j, -inf))
        store(tables[PEAKS, 0], j, _finite(peak))
        for i in range(labels):
            store(tables[SCALED, i], j, exp(load(edges[i], j, -inf) - _finite(peak)))
    for j in range(labels):
        for i in range(labels):
            tables[SCALED_T, j, i] = tables[SCALED, i, j]
            tables[PAIRWISE_T, j, i] = edges[i, j]


@_inline
def _scaled_step(alpha: Array, unary: Array, tables: Array, scaled: Array, incoming: Array) -> None:
    labels, peaks = len(unary), tables[PEAKS, 0]
    for i in range(0, labels, LANES):
        store(scaled, i, exp(load(alpha, i, -inf)))
    lost = full_like(alpha, 0.0)
    for j in range(0, labels, LANES):
        log_mass = log(_product(scaled, tables[SCALED], labels, j))
        store(incoming, j, log_mass + load(peaks, j, 0.0))
        lost = if_less(-inf, load(unary, j, -inf), maximum(lost, 0.0 - log_mass), lost)
    if largest(lost) > UNDERFLOW:
        for j in range(labels):
            if peaks[j] - incoming[j] > UNDERFLOW and unary[j] > -inf:
                incoming[j] = _logsumexp(alpha, tables[PAIRWISE_T, j])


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
                    _scaled_step(before, scores, tables, scratch, incoming)
                else:
                    for j in range(0, labels, LANES):
                        step = _best_step(before, edges, penalty, j)
                        if not maximise:
                            step = _log_step(before, edges, penalty, j, step)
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
            peak = _finite(full_like(alpha, largest(peaks)))
            magnitude = maximum(magnitude, maximum(peak, 0.0 - peak))
            whole += largest(peak)
            for j in range(0, labels, LANES):
                store(alpha, j, load(incoming, j, 0.0) + load(scores, j, -inf) - peak)
        if lengths[b]:
            rest = _logsumexp(alphas[b, lengths[b] - 1], scratch[:0])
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


@_inline
def _log_step_back(
    alpha: Array,
    edges: Array,
    penalty: Array,
    incoming: Array,
    weight: float,
    marginal: Array,
    lift: Array,
    gradient: Array,
) -> None:
    """Writes weight × the pair marginals, and turns `marginal` into the previous token's."""
    labels = len(edges)
    for j in range(0, labels, LANES):
        store(lift, j, log(load(marginal, j, 0.0)) - _finite(load(incoming, j, 0.0)))
    for i in range(labels):
        mass = full_like(alpha, 0.0)
        for j in range(0, labels, LANES):
            prefetch(edges, (i - labels) * labels + j)
            pair = exp(_edge(edges, penalty, i, j) + alpha[i] + load(lift, j, 0.0))
            mass += pair
            if len(gradient):
                prefetch(gradient, (i - labels) * labels + j)
                store(gradient[i], j, pair * weight)
        marginal[i] = total(mass)


@_inline
def _scaled_step_back(
    alpha: Array,
    tables: Array,
    incoming: Array,
    weight: float,
    marginal: Array,
    left: Array,
    right: Array,
    after: Array,
    gradient: Array,
) -> None:
    """As above, where a pair's marginal is left[i] SCALED[i, j] right[j], to be summed later.

    The labels that underflowed get right[j] = 0, and add their own pairs to the gradient.
    """
    labels, peaks = tables.shape[1], tables[PEAKS, 0]
    lost = full_like(alpha, 0.0)
    for j in range(0, labels, LANES):
        gap, share = load(peaks, j, 0.0) - load(incoming, j, 0.0), load(marginal, j, 0.0)
        store(right, j, if_less(UNDERFLOW, gap, 0.0, share * exp(gap)))
        store(after, j, if_less(UNDERFLOW, gap, share, 0.0))
        lost += load(after, j, 0.0)
    for i in range(0, labels, LANES):
        store(left, i, exp(load(alpha, i, -inf)))
        store(marginal, i, load(left, i, 0.0) * _product(right, tables[SCALED_T], labels, i))
    if total(lost) > 0:
        for j in range(labels):
            if after[j] > 0:
                for i in range(0, labels, LANES):
                    term = load(alpha, i, -inf) + load(tables[PAIRWISE_T, j], i, 0.0)
                    pair = exp(term - incoming[j]) * after[j]
                    store(marginal, i, load(marginal, i, 0.0) + pair)
                    if len(gradient):
                        store(gradient[j], i, load(gradient[j], i, 0.0) + pair * weight)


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
                _scaled_step_back(
                    alpha, tables, incoming, weight, marginal, left, right, spare, d_edges
                )
                if pairs and len(tags):
                    d_edges[tags[b, t], tags[b, t - 1]] -= weight
            else:
                d_edges, edges = d_pairwise[b, t - 1], pairwise[b, t - 1]
                _log_step_back(alpha, edges, penalty, incoming, weight, marginal, spare, d_edges)
                if pairs and len(tags):
                    d_edges[tags[b, t - 1], tags[b, t]] -= weight
        if shared and pairs:
            for j in range(labels):
                row, column = d_pairwise[0, 0, j], rights[:, j]
                for i in range(0, labels, LANES):
                    count = _product(column, lefts, length - 1, i)
                    count = count * load(tables[SCALED_T, j], i, 0.0)
                    store(row, i, load(row, i, 0.0) + count * weight)
