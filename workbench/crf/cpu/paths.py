"""The best, the k best and random paths, for the CPU."""

from functools import cache
from math import inf, nan
from typing import Any

from numpy import ndarray as Array

from workbench.crf.cpu.cache import inline, kernel
from workbench.crf.cpu.simd import (
    LANES,
    exp,
    full_like,
    get,
    if_less,
    largest,
    load,
    maximum,
    prefetch,
    put,
)
from workbench.crf.cpu.steps import Feed, edges_at, group_size, settle


@cache
def viterbi(shared: bool) -> Any:
    """Sums each best score into `totals`. Returns the largest magnitude of a live label's sum.

    Shared scores get no back-pointers: finding one a token later beats one a label now.
    """

    @kernel
    def run(
        start: int, stop: int, feed: Feed, unary: Array, lengths: Array,
        alphas: Array, pointers: Array, scratch: Array,
        totals: Array,
    ) -> float:  # fmt: skip
        order, length, labels = feed[0], len(unary) // max(1, len(lengths)), unary.shape[1]
        magnitude, first, ready, broken = 0.0, start, start, False
        if shared:  # A maximum would drop NaN.
            for score in feed[2].flat:
                broken |= not score < inf
        for k in range(start, stop):
            n = order[k]
            b, t = divmod(n, length)
            if t == 0:
                first = k
                for j in range(0, labels, LANES):
                    put(scratch[0], j, 0.0)
            elif k >= ready:
                edges, first, ready = feed[2][0] if shared else edges_at(feed, k), k, k + 1
                if shared:
                    ready = k + group_size(order, k, stop - k, 1, length)
                    w, x = alphas[n - 1], alphas[order[min(k + 1, ready - 1)] - 1]
                    y, z = alphas[order[min(k + 2, ready - 1)] - 1], alphas[order[ready - 1] - 1]
                    for j in range(0, labels, LANES):
                        p = q = r = s = full_like(unary, -inf)
                        for i in range(labels):
                            edge = load(edges[i], j, -inf)
                            p, q = maximum(p, edge + w[i]), maximum(q, edge + x[i])
                            r, s = maximum(r, edge + y[i]), maximum(s, edge + z[i])
                        put(scratch[0], j, p)
                        put(scratch[1], j, q)
                        put(scratch[2], j, r)
                        put(scratch[3], j, s)
                else:
                    for j in range(0, labels, LANES):
                        best = full_like(unary, -inf)
                        label = pointer = check = full_like(unary, 0.0)
                        for i in range(labels):
                            prefetch(edges, (labels + j) * labels + i * LANES)
                            term = load(edges[i], j, -inf) + alphas[n - 1, i]
                            pointer = if_less(best, term, label, pointer)
                            best, label, check = maximum(best, term), label + 1.0, check + term
                        put(scratch[0], j, if_less(check, inf, best, nan))
                        put(pointers[n], j, pointer)
            peak, size = settle(scratch[k - first], unary[n], alphas[n])
            magnitude = max(magnitude, size)
            totals[b] += nan if broken and t else peak
        return magnitude

    return run


@kernel
def trace_back(
    shared: Array, labels: int, lengths: Array, alphas: Array, pointers: Array, tags: Array
) -> None:
    for b in range(len(lengths)):
        for t in range(lengths[b], tags.shape[1]):
            tags[b, t] = -1
        after = 0
        for t in range(lengths[b] - 1, -1, -1):
            best, choice, linked = -inf, 0, t + 1 < lengths[b]
            if linked and len(shared) == 0:
                choice = int(pointers[b, t + 1, after])
            else:
                for i in range(labels):
                    score = alphas[b, t, i] + shared[i, after] if linked else alphas[b, t, i]
                    if score > best:
                        best, choice = score, i
            tags[b, t] = after = choice


@inline
def _column(alpha: Array, edges: Array, label: int, column: Array) -> float:
    """Writes the scores of the ways into a label, or with no edges alpha, and gives the best."""
    for i in range(0, len(alpha), LANES):
        put(column, i, get(alpha, i))
    for i in range(len(edges)):
        column[i] += edges[i, label]
    peaks = full_like(alpha, -inf)
    for i in range(0, len(alpha), LANES):
        peaks = maximum(peaks, get(column, i))
    return largest(peaks)


@inline
def _grow(alpha: Array, edges: Array, beams: Array, n: int, regrets: Array, column: Array) -> None:
    """Extends the beam of token n + 1 to token n, by insertion. Ties keep their order."""
    old, new, last = regrets[0], regrets[1], regrets.shape[1] - 1
    labels, parents, filled = beams[0, n], beams[1, n], 0
    for rank in range(last + 1):
        new[rank] = -inf
    for parent in range(last + 1):
        if not old[parent] > new[last]:
            break
        best = _column(alpha, edges, beams[0, n + 1, parent] if len(edges) else 0, column)
        for i in range(len(column)):
            regret = old[parent] + (column[i] - best)
            if regret > new[last]:
                at, filled = min(filled, last), filled + 1
                while at > 0 and regret > new[at - 1]:
                    new[at], labels[at], parents[at] = new[at - 1], labels[at - 1], parents[at - 1]
                    at -= 1
                new[at], labels[at], parents[at] = regret, i, parent
    for rank in range(last + 1):
        old[rank] = new[rank]


@kernel
def top_k(
    start: int, stop: int, feed: Feed, unary: Array, lengths: Array,
    alphas: Array, _: Array, scratch: Array,
    beams: Array, regrets: Array, paths: Array,
) -> None:  # fmt: skip
    """A beam of k endings, grown from the last token. It is exact, as alpha is the best start.

    regrets[b, 0] is each ending's best whole path less the best of all: at first 0, then -inf.
    """
    order, length = feed[0], len(unary) // max(1, len(lengths))
    for k in range(stop - 1, start - 1, -1):
        n = order[k]
        b, t = divmod(n, length)
        for at in range(n if t == lengths[b] - 1 else n - 1, n - 2 if t else n - 1, -1):
            edges = unary[:0] if at == n else edges_at(feed, k)
            _grow(alphas[at], edges, beams, at, regrets[b], scratch[0])
        for rank in range(paths.shape[1] if t == 0 else 0):
            if regrets[b, 0, rank] > -inf:
                ending = rank
                for at in range(n, n + lengths[b]):
                    paths[at, rank], ending = beams[0, at, ending], beams[1, at, ending]


@kernel
def sample(
    start: int, stop: int, feed: Feed, unary: Array, lengths: Array,
    alphas: Array, _: Array, scratch: Array,
    chances: Array, paths: Array,
) -> None:  # fmt: skip
    """Draws the last label, then each label given the next."""
    order, length, column = feed[0], len(unary) // max(1, len(lengths)), scratch[0]
    for k in range(stop - 1, start - 1, -1):
        n = order[k]
        b, t = divmod(n, length)
        for at in range(n if t == lengths[b] - 1 else n - 1, n - 2 if t else n - 1, -1):
            edges = unary[:0] if at == n else edges_at(feed, k)
            for draw in range(paths.shape[1]):
                best = _column(alphas[at], edges, paths[n, draw], column)
                for i in range(0, len(column), LANES):
                    put(column, i, exp(get(column, i) - best))
                left, choice = 0.0, 0
                for i in range(unary.shape[1]):
                    left += column[i]
                left *= chances[at, draw]
                for i in range(unary.shape[1]):
                    if column[i] > 0:  # However the sums round, the choice is a possible one.
                        left, choice = left - column[i], i
                        if left < 0:
                            break
                paths[at, draw] = choice
