"""One token's step of the CPU kernels, forward and back.

    incoming[t, j] = log sum_i exp(alpha[t - 1, i] + pairwise[t - 1, i, j])
    alpha[t, j]    = incoming[t, j] + unary[t, j], less the largest of them

The backward pass needs no beta. It carries the marginals themselves, which cannot overflow:

    p(y_t-1 = i, y_t = j) = p(y_t = j) exp(alpha[t - 1, i] + pairwise[t - 1, i, j] - incoming[t, j])

Position-dependent scores need an `exp` each anyway, so they stay in log space. Shared ones are
exponentiated once, and a step is a matrix product of scaled probabilities. Since alpha itself is
kept as a logarithm, a label whose sum underflows there is simply redone in log space.

Rows that the kernels own are padded to whole vectors, and take `get` and `put`.
"""

from math import inf, nan
from typing import Any

from numpy import ndarray as Array

from workbench.crf.cpu.cache import inline, pasted
from workbench.crf.cpu.simd import (
    LANES,
    exp,
    full_like,
    get,
    if_less,
    largest,
    load,
    log,
    maximum,
    prefetch,
    put,
    store,
    total,
)

# simd.exp drops terms below e^-80, which a scaled sum above e^-50 cannot miss.
UNDERFLOW = 50.0
# tables[...] of shared scores. SCALED[i, j] = exp(pairwise[i, j] - PEAKS[0, j]).
SCALED, SCALED_T, PAIRWISE_T, PEAKS = range(4)
GROUP = 4  # Tokens at one position that share each read of a table.

Feed = tuple[Array, Array, Array, Array, Array]
"""The order of tokens; for each, its row of the scores; the scores; the legal pairs; and, only if
some are illegal, two tables of -inf to spread a row and its gradient over."""


@pasted
def edges_at(feed: Feed, k: int) -> Array:
    """[labels, labels]: the scores into the k-th token."""
    edges = feed[2][feed[1][k]]
    if len(feed[4]):
        _scatter(edges, feed[3], feed[4][0])
        edges = feed[4][0]
    return edges


@inline
def _scatter(row: Array, legal: Array, edges: Array) -> None:
    """A row holds all the pairs, or the legal ones alone."""
    given, spread, packed = row.flat, edges.flat, row.size == len(legal)
    for p in range(len(legal)):
        spread[legal[p]] = given[p] if packed else given[legal[p]]


@pasted
def gradient_at(feed: Feed, k: int, d_pairwise: Array) -> Array:
    """Where to write the gradient of `edges_at`, before `gather`. It is empty if not wanted."""
    if len(d_pairwise) == 0:
        return feed[2][0, :0]
    whole = d_pairwise.shape[1] == feed[4].shape[1] == d_pairwise.shape[2]
    return d_pairwise[feed[1][k]] if whole else feed[4][1]


@inline
def gather(feed: Feed, k: int, d_pairwise: Array) -> None:
    _, rows, _, legal, spread = feed
    if len(d_pairwise) and d_pairwise.shape[1] < spread.shape[1]:
        row, written = rows[k], spread[1].flat
        for p in range(len(legal)):
            d_pairwise[row, 0, p] = written[legal[p]]


@inline
def group_size(order: Array, k: int, room: int, way: int, length: int) -> int:
    """How many of the tokens from the k-th on, up or down, stand at one position."""
    size = GROUP if room > GROUP else room
    while order[k + way * (size - 1)] % length != order[k] % length:
        size -= 1
    return size


@inline
def finite(peak: Any) -> Any:
    """A peak that is safe to subtract: -inf less -inf would be NaN."""
    return if_less(-inf, peak, peak, 0.0)


@inline
def settle(incoming: Array, unary: Array, alpha: Array) -> tuple[float, float]:
    """Writes alpha. Gives its peak, NaN if any value is NaN or +inf, and the largest live sum."""
    peaks, check, size = full_like(alpha, -inf), full_like(alpha, 0.0), full_like(alpha, 0.0)
    for j in range(0, len(alpha), LANES):
        step = get(incoming, j)
        value = step + load(unary, j, -inf)
        put(alpha, j, value)
        peaks = maximum(peaks, value)
        check += if_less(value, inf, 0.0, nan)
        size = maximum(size, if_less(-inf, value, maximum(step, 0.0 - step), 0.0))
    peak = largest(peaks)
    if peak > -inf:
        for j in range(0, len(alpha), LANES):
            put(alpha, j, get(alpha, j) - peak)
        size = maximum(size, abs(peak))
    return peak + total(check), largest(size)


@inline
def logsumexp(x: Array, y: Array) -> float:
    """log sum_i exp(x[i] + y[i]), where y is 0 past its end."""
    peaks, mass = full_like(x, -inf), full_like(x, 0.0)
    for i in range(0, len(x), LANES):
        peaks = maximum(peaks, get(x, i) + load(y, i, 0.0))
    peak = finite(full_like(x, largest(peaks)))
    for i in range(0, len(x), LANES):
        mass += exp(get(x, i) + load(y, i, 0.0) - peak)
    return largest(peak + log(full_like(x, total(mass))))


@inline
def log_step(alpha: Array, edges: Array, incoming: Array) -> None:
    labels = len(edges)
    for j in range(0, labels, LANES):
        peak, mass = full_like(alpha, -inf), full_like(alpha, 0.0)
        for i in range(labels):
            peak = maximum(peak, load(edges[i], j, -inf) + alpha[i])
        peak = finite(peak)
        for i in range(labels):
            prefetch(edges, (labels + j) * labels + i * LANES)  # The next token's, in memory order.
            mass += exp(load(edges[i], j, -inf) + alpha[i] - peak)
        put(incoming, j, peak + log(mass))


@inline
def log_step_back(
    alpha: Array,
    edges: Array,
    incoming: Array,
    weight: float,
    marginal: Array,
    lift: Array,
    gradient: Array,
) -> None:
    """Writes weight × the pair marginals, and turns `marginal` into the previous token's."""
    labels = len(edges)
    for j in range(0, labels, LANES):
        put(lift, j, log(get(marginal, j)) - finite(get(incoming, j)))
    for i in range(labels):
        mass = full_like(alpha, 0.0)
        for j in range(0, labels, LANES):
            prefetch(edges, (i - labels) * labels + j)
            pair = exp(load(edges[i], j, -inf) + alpha[i] + get(lift, j))
            mass += pair
            if len(gradient):
                prefetch(gradient, (i - labels) * labels + j)
                store(gradient[i], j, pair * weight)
        marginal[i] = total(mass)


@inline
def product(rows: Array, table: Array, sums: Array) -> None:
    """sums[:GROUP] = rows[:GROUP] @ table"""
    for j in range(0, table.shape[1], LANES):
        a = b = c = d = full_like(table, 0.0)
        for i in range(len(table)):
            entries = get(table[i], j)
            a += entries * rows[0, i]
            b += entries * rows[1, i]
            c += entries * rows[2, i]
            d += entries * rows[3, i]
        put(sums[0], j, a)
        put(sums[1], j, b)
        put(sums[2], j, c)
        put(sums[3], j, d)


@inline
def scaled_step(alpha: Array, unary: Array, tables: Array, sums: Array, incoming: Array) -> None:
    """Finishes the step from sums = exp(alpha) @ SCALED."""
    peaks, lost = tables[PEAKS, 0], full_like(alpha, 0.0)
    for j in range(0, len(alpha), LANES):
        log_mass = log(get(sums, j))
        put(incoming, j, log_mass + get(peaks, j))
        lost = if_less(-inf, load(unary, j, -inf), maximum(lost, 0.0 - log_mass), lost)
    if largest(lost) > UNDERFLOW:
        for j in range(len(unary)):
            if peaks[j] - incoming[j] > UNDERFLOW and unary[j] > -inf:
                incoming[j] = logsumexp(alpha, tables[PAIRWISE_T, j])


@inline
def scaled_step_back(
    alpha: Array,
    tables: Array,
    incoming: Array,
    weight: float,
    marginal: Array,
    right: Array,
    scratch: Array,
    gradient: Array,
) -> None:
    """Writes `right`, where a pair's marginal is exp(alpha[i]) SCALED[i, j] right[j].

    The labels that underflowed get right[j] = 0, and add their own pairs to the gradient.
    `marginal` is left with their part of the previous token's.
    """
    labels, peaks, after, pairs = tables.shape[1], tables[PEAKS, 0], scratch[0], scratch[1]
    lost = full_like(alpha, 0.0)
    for j in range(0, labels, LANES):
        gap, share = get(peaks, j) - get(incoming, j), get(marginal, j)
        put(right, j, if_less(UNDERFLOW, gap, 0.0, share * exp(gap)))
        put(after, j, if_less(UNDERFLOW, gap, share, 0.0))
        put(marginal, j, 0.0)
        lost += get(after, j)
    if total(lost) > 0:
        for j in range(labels):
            if after[j] > 0:
                for i in range(0, labels, LANES):
                    term = get(alpha, i) + get(tables[PAIRWISE_T, j], i)
                    put(pairs, i, exp(term - incoming[j]) * after[j])
                    put(marginal, i, get(marginal, i) + get(pairs, i))
                for i in range(len(gradient)):
                    gradient[i, j] += pairs[i] * weight


@inline
def normalise(marginal: Array) -> None:
    """Stops rounding errors from piling up. A sentence with no path keeps its zeros."""
    mass = full_like(marginal, 0.0)
    for j in range(0, len(marginal), LANES):
        mass += get(marginal, j)
    whole = total(mass)
    if whole != 0:
        for j in range(0, len(marginal), LANES):
            put(marginal, j, get(marginal, j) * (1.0 / whole))
