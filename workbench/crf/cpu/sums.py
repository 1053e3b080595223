"""Forward and backward for the CPU. `tags` and `tables` are empty when they do not apply."""

from functools import cache
from math import inf
from typing import Any

from numpy import ndarray as Array

from workbench.crf.cpu.cache import kernel
from workbench.crf.cpu.simd import LANES, exp, full_like, get, load, maximum, put, store
from workbench.crf.cpu.steps import (
    GROUP,
    PAIRWISE_T,
    PEAKS,
    SCALED,
    SCALED_T,
    Feed,
    edges_at,
    finite,
    gather,
    gradient_at,
    group_size,
    log_step,
    log_step_back,
    logsumexp,
    normalise,
    product,
    scaled_step,
    scaled_step_back,
    settle,
)

_TOKENS = 128  # in one product, whose two sides then stay in the cache


@kernel
def tabulate(edges: Array, tables: Array) -> None:
    """Fills the zeroed `tables` from shared scores."""
    labels = len(edges)
    for j in range(0, labels, LANES):
        peak = full_like(edges, -inf)
        for i in range(labels):
            peak = maximum(peak, load(edges[i], j, -inf))
        put(tables[PEAKS, 0], j, finite(peak))
        for i in range(labels):
            put(tables[SCALED, i], j, exp(load(edges[i], j, -inf) - finite(peak)))
    for j in range(labels):
        for i in range(labels):
            tables[SCALED_T, j, i] = tables[SCALED, i, j]
            tables[PAIRWISE_T, j, i] = edges[i, j]


@cache
def forward(shared: bool) -> Any:
    """Sums totals[0] = the log-partition and totals[1] = log p(tags), from zeros.

    Returns the largest magnitude that a live label's sum reached.
    """

    @kernel
    def run(
        start: int, stop: int, feed: Feed, unary: Array, lengths: Array,
        alphas: Array, incomings: Array, scratch: Array,
        tags: Array, tables: Array, totals: Array,
    ) -> float:  # fmt: skip
        order, length, width = feed[0], len(unary) // max(1, len(lengths)), alphas.shape[1]
        scaled, sums = scratch[:GROUP], scratch[GROUP:]
        magnitude, first, ready = 0.0, start, start
        for k in range(start, stop):
            n = order[k]
            b, t = divmod(n, length)
            if t == 0:
                for j in range(0, width, LANES):
                    put(incomings[n], j, 0.0)
            else:
                edges = feed[2][0] if shared else edges_at(feed, k)
                if len(tags):
                    totals[1, b] += edges[tags[n - 1], tags[n]]
                if not shared:
                    log_step(alphas[n - 1], edges, incomings[n])
                else:
                    if k >= ready:
                        first, ready = k, k + group_size(order, k, stop - k, 1, length)
                        for g in range(ready - first):
                            for i in range(0, width, LANES):
                                put(scaled[g], i, exp(get(alphas[order[k + g] - 1], i)))
                        product(scaled, tables[SCALED], sums)
                    scaled_step(alphas[n - 1], unary[n], tables, sums[k - first], incomings[n])
            peak, size = settle(incomings[n], unary[n], alphas[n])
            magnitude = max(magnitude, size)
            totals[0, b] += peak
            if len(tags):
                totals[1, b] += unary[n, tags[n]]
            if t == lengths[b] - 1:
                whole, gold = totals[0, b] + logsumexp(alphas[n], scratch[0, :0]), totals[1, b]
                totals[0, b] = whole
                totals[1, b] = -inf if whole == -inf else 0.0 if gold > whole else gold - whole
        return magnitude

    return run


@cache
def backward(shared: bool) -> Any:
    """Writes weights[b] × (the marginals - the counts in tags) over the real tokens.

    Shared pairs are summed at the end, as SCALED × (lefts.T @ rights).
    """

    @kernel
    def run(
        start: int, stop: int, feed: Feed, unary: Array, lengths: Array,
        alphas: Array, incomings: Array, scratch: Array,
        tags: Array, tables: Array, sides: Array,
        totals: Array, weights: Array, marginals: Array, d_unary: Array, d_pairwise: Array,
    ) -> None:  # fmt: skip
        order, length, width = feed[0], len(unary) // max(1, len(lengths)), alphas.shape[1]
        lefts, rights, sums, low, high = sides[0], sides[1], scratch[GROUP:], stop, stop
        for k in range(stop - 1, start - 1, -1):
            n = order[k]
            b, t = divmod(n, length)
            if totals[b] == -inf:  # Its weight may well be NaN.
                weights[b] = 0
            marginal, weight = marginals[b], weights[b]
            if t == lengths[b] - 1:
                for j in range(0, width, LANES):
                    put(marginal, j, exp(get(alphas[n], j)))
            normalise(marginal)
            for j in range(0, width, LANES):
                store(d_unary[n], j, get(marginal, j) * weight)
            if len(tags):
                d_unary[n, tags[n]] -= weight
            if t == 0:
                if shared:
                    for j in range(0, width, LANES):
                        put(lefts[k], j, 0.0)
                        put(rights[k], j, 0.0)
                continue

            alpha, incoming = alphas[n - 1], incomings[n]
            gradient = gradient_at(feed, k, d_pairwise)
            if not shared:
                edges = edges_at(feed, k)
                log_step_back(alpha, edges, incoming, weight, marginal, scratch[0], gradient)
            else:
                right = rights[k]
                scaled_step_back(
                    alpha, tables, incoming, weight, marginal, right, scratch, gradient
                )
                if k < low:
                    low, high = k + 1 - group_size(order, k, k + 1 - start, -1, length), k + 1
                if k == low:
                    product(rights[low:], tables[SCALED_T], sums)
                    for g in range(low, high):
                        row = order[g] // length
                        for i in range(0, width, LANES):
                            left = exp(get(alphas[order[g] - 1], i))
                            put(lefts[g], i, left * weights[row])
                            share = get(marginals[row], i) + left * get(sums[g - low], i)
                            put(marginals[row], i, share)
            if len(gradient) and len(tags):
                gradient[tags[n - 1], tags[n]] -= weight
            if not shared:
                gather(feed, k, d_pairwise)

        if not shared:
            return
        for first in range(start, stop if len(d_pairwise) else start, _TOKENS):
            last, labels = min(first + _TOKENS, stop), unary.shape[1]
            for i in range(labels):
                if i % GROUP == 0:
                    product(lefts[first:last].T[i:], rights[first:last], sums)
                for j in range(0, labels, LANES):
                    counts = get(sums[i % GROUP], j) * get(tables[SCALED, i], j)
                    store(d_pairwise[0, i], j, load(d_pairwise[0, i], j, 0.0) + counts)

    return run
