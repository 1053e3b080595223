"""One token's step of the CPU kernels, forward and back.

    incoming[t, j] = log sum_i exp(alpha[t - 1, i] + pairwise[t - 1, i, j])
    alpha[t, j]    = incoming[t, j] + unary[t, j], less the largest of them

The backward pass needs no beta. It carries the marginals themselves, which cannot overflow:

    p(y_t-1 = i, y_t = j) = p(y_t = j) exp(alpha[t - 1, i] + pairwise[t - 1, i, j] - incoming[t, j])

Position-dependent scores need an `exp` each anyway, so they stay in log space. Shared ones are
exponentiated once, and a step is a matrix product of scaled probabilities. Since alpha itself is
kept as a logarithm, a label whose sum underflows there is simply redone in log space.
"""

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
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINE: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}
_inline: Any = numba.njit(**OPTIONS, **_INLINE)


@_inline
def finite(peak: Any) -> Any:
    """A peak that is safe to subtract: -inf less -inf would be NaN."""
    return if_less(-inf, peak, peak, 0.0)


@_inline
def _edge(edges: Array, penalty: Array, i: int, j: int) -> Any:
    edge = load(edges[i], j, -inf)
    return edge + load(penalty[i], j, 0.0) if len(penalty) else edge


@_inline
def best_step(alpha: Array, edges: Array, penalty: Array, j: int) -> Any:
    """max_i alpha[i] + edges[i, j...], or NaN if any term is NaN or +inf."""
    peak, check = full_like(alpha, -inf), full_like(alpha, 0.0)
    for i in range(len(edges)):
        term = _edge(edges, penalty, i, j) + alpha[i]
        peak = maximum(peak, term)
        check += term
    return if_less(check, inf, peak, nan)


@_inline
def log_step(alpha: Array, edges: Array, penalty: Array, j: int, best: Any) -> Any:
    """log sum_i exp(alpha[i] + edges[i, j...]), given the largest term."""
    labels, peak, mass = len(edges), finite(best), full_like(alpha, 0.0)
    for i in range(labels):
        prefetch(edges, (labels + j) * labels + i * LANES)  # The next token's, in memory order.
        mass += exp(_edge(edges, penalty, i, j) + alpha[i] - peak)
    return peak + log(mass)


@_inline
def product(x: Array, matrix: Array, n: int, j: int) -> Any:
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
def logsumexp(x: Array, y: Array) -> float:
    """log sum_i exp(x[i] + y[i]), where y is 0 past its end."""
    peaks, mass = full_like(x, -inf), full_like(x, 0.0)
    for i in range(0, len(x), LANES):
        peaks = maximum(peaks, load(x, i, -inf) + load(y, i, 0.0))
    peak = finite(full_like(x, largest(peaks)))
    for i in range(0, len(x), LANES):
        mass += exp(load(x, i, -inf) + load(y, i, 0.0) - peak)
    return largest(peak + log(full_like(x, total(mass))))


@_inline
def scaled_step(alpha: Array, unary: Array, tables: Array, scaled: Array, incoming: Array) -> None:
    labels, peaks = len(unary), tables[PEAKS, 0]
    for i in range(0, labels, LANES):
        store(scaled, i, exp(load(alpha, i, -inf)))
    lost = full_like(alpha, 0.0)
    for j in range(0, labels, LANES):
        log_mass = log(product(scaled, tables[SCALED], labels, j))
        store(incoming, j, log_mass + load(peaks, j, 0.0))
        lost = if_less(-inf, load(unary, j, -inf), maximum(lost, 0.0 - log_mass), lost)
    if largest(lost) > UNDERFLOW:
        for j in range(labels):
            if peaks[j] - incoming[j] > UNDERFLOW and unary[j] > -inf:
                incoming[j] = logsumexp(alpha, tables[PAIRWISE_T, j])


@_inline
def log_step_back(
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
        store(lift, j, log(load(marginal, j, 0.0)) - finite(load(incoming, j, 0.0)))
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
def scaled_step_back(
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
        store(marginal, i, load(left, i, 0.0) * product(right, tables[SCALED_T], labels, i))
    if total(lost) > 0:
        for j in range(labels):
            if after[j] > 0:
                for i in range(0, labels, LANES):
                    term = load(alpha, i, -inf) + load(tables[PAIRWISE_T, j], i, 0.0)
                    pair = exp(term - incoming[j]) * after[j]
                    store(marginal, i, load(marginal, i, 0.0) + pair)
                    if len(gradient):
                        store(gradient[j], i, load(gradient[j], i, 0.0) + pair * weight)
