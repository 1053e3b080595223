"""Entropy and its gradient for the CPU, after the forward pass.

With q(i | j) = p(y_t-1 = i | y_t = j), the entropy of what came before a label is

    doubt[t, j] = sum_i q(i | j) (doubt[t - 1, i] - log q(i | j))

A step reads the doubts less their mean, so that they stay small in a long sentence. The way back
carries the marginals p and the slopes, dH / d unary. Summed over j, this is the previous slope:

    dH / d edge[i, j] = q(i | j) (slope[j] + p[j] (doubt[t - 1, i] - log q(i | j) - doubt[t, j]))
"""

from math import inf
from typing import Any

from numpy import ndarray as Array

from workbench.crf.cpu.cache import inline, kernel
from workbench.crf.cpu.simd import LANES, exp, full_like, get, if_less, load, log, put, store, total
from workbench.crf.cpu.steps import Feed, edges_at, finite, gather, gradient_at, normalise


@inline
def _close(alpha: Array, doubt: Array, marginal: Array, surprise: Array) -> float:
    """The entropy if the sentence ended here. Writes the marginal, and each label's surprise."""
    for j in range(0, len(alpha), LANES):
        put(marginal, j, exp(get(alpha, j)))
    normalise(marginal)
    mean = full_like(alpha, 0.0)
    for j in range(0, len(alpha), LANES):
        put(surprise, j, get(doubt, j) - finite(log(get(marginal, j))))
        mean += get(marginal, j) * get(surprise, j)
    return total(mean)


@inline
def _given(edges: Array, i: int, j: int, alpha: Array, level: Array, doubt: float) -> Any:
    """q(i | j...), and the doubt that it weighs."""
    log_q = load(edges[i], j, -inf) + alpha[i] - get(level, j)
    return exp(log_q), doubt - finite(log_q)


@inline
def _level(incoming: Array, alpha: Array, level: Array) -> None:
    """What q is measured from. A label that cannot occur, whose sum may be lost, gets q = 0."""
    for j in range(0, len(alpha), LANES):
        put(level, j, if_less(-inf, get(alpha, j), get(incoming, j), inf))


@kernel
def forward(
    start: int, stop: int, feed: Feed, unary: Array, lengths: Array,
    alphas: Array, incomings: Array, scratch: Array,
    doubts: Array, entropies: Array,
) -> None:  # fmt: skip
    order, length, labels = feed[0], len(unary) // max(1, len(lengths)), unary.shape[1]
    for k in range(start, stop):
        n = order[k]
        b, t = divmod(n, length)
        for j in range(0, labels, LANES):
            put(doubts[n], j, 0.0)
        if t > 0:
            edges, alpha, before = edges_at(feed, k), alphas[n - 1], doubts[n - 1]
            mean = _close(alpha, before, scratch[0], scratch[1])
            entropies[b] += mean
            _level(incomings[n], alphas[n], scratch[0])
            for j in range(0, labels, LANES):
                mass = doubt = full_like(alpha, 0.0)
                for i in range(labels):
                    q, weighed = _given(edges, i, j, alpha, scratch[0], before[i] - mean)
                    mass, doubt = mass + q, doubt + q * weighed
                put(doubts[n], j, doubt * (2.0 - mass))  # Divides by a mass that rounds near 1.
        if t == lengths[b] - 1:
            entropies[b] += _close(alphas[n], doubts[n], scratch[0], scratch[1])


@kernel
def backward(
    start: int, stop: int, feed: Feed, unary: Array, lengths: Array,
    alphas: Array, incomings: Array, scratch: Array,
    doubts: Array, slopes: Array, shared: bool,
    totals: Array, weights: Array, marginals: Array, d_unary: Array, d_pairwise: Array,
) -> None:  # fmt: skip
    order, length, labels = feed[0], len(unary) // max(1, len(lengths)), unary.shape[1]
    level, after, base = scratch[0], scratch[1], scratch[2]
    for k in range(stop - 1, start - 1, -1):
        n = order[k]
        b, t = divmod(n, length)
        marginal, slope, weight = marginals[b], slopes[b], weights[b] if totals[b] != -inf else 0.0
        if t == lengths[b] - 1:
            _close(alphas[n], doubts[n], marginal, slope)
            for j in range(0, labels, LANES):
                put(slope, j, get(slope, j) * get(marginal, j))
        normalise(marginal)
        drift = full_like(slope, 0.0)
        for j in range(0, labels, LANES):
            drift += get(slope, j)
        for j in range(0, labels, LANES):  # The slopes sum to 0, as a constant changes nothing.
            put(slope, j, get(slope, j) - get(marginal, j) * total(drift))
            store(d_unary[n], j, get(slope, j) * weight)
        if t == 0:
            continue

        edges, alpha, before = edges_at(feed, k), alphas[n - 1], doubts[n - 1]
        gradient, mean = gradient_at(feed, k, d_pairwise), _close(alpha, before, after, base)
        _level(incomings[n], alphas[n], level)
        for j in range(0, labels, LANES):
            put(after, j, get(marginal, j))
            put(base, j, get(slope, j) - get(marginal, j) * get(doubts[n], j))
        for i in range(labels):
            mass = change = full_like(alpha, 0.0)
            for j in range(0, labels, LANES):
                q, weighed = _given(edges, i, j, alpha, level, before[i] - mean)
                pair = q * (get(base, j) + get(after, j) * weighed)
                mass, change = mass + q * get(after, j), change + pair
                if len(gradient):
                    so_far = load(gradient[i], j, 0.0) if shared else full_like(alpha, 0.0)
                    store(gradient[i], j, so_far + pair * weight)
            marginal[i], slope[i] = total(mass), total(change)
        gather(feed, k, d_pairwise)
