"""Forward, backward and Viterbi for CUDA: one program a sentence, one launch a window.

A window is the positions `start` to `stop`. It is the whole sentence, unless the scores are
factored: then `pairwise` holds those of the window alone, which `multiply` has just made.

The recursions are those of cpu/steps.py, always in log space. A step reads its label pairs in
tiles of ROWS previous labels × BLOCK next ones, so that 256 labels fit in registers.
They compute in the type of `alphas`, which may be wider than that of the scores.

A program's threads pass vectors to each other through global memory, so a barrier follows each
such write. Offsets are int64. Shared scores have strides of 0. Loops are `while`, because the
interpreter cannot take a run-time bound in `range`.
"""

# mypy: allow-untyped-defs
# ruff: noqa: ANN001, ANN201, ANN202
# Triton reads annotations as instructions, so only its compile-time constants have them.

import triton
import triton.language as tl

INF = tl.constexpr(float("inf"))
# Sizes change from batch to batch, and must not each get a compilation of their own.
_SIZES = ["length", "labels", "sentence_stride", "token_stride", "start", "stop"]


@triton.jit
def _finite(peak):
    """A peak that is safe to subtract: -inf less -inf would be NaN."""
    return tl.where(peak == -INF, 0.0, peak)


@triton.jit
def _terms(alpha, edges, penalty, rows, columns, labels, PENALTY: tl.constexpr):
    """alpha[i] + edges[i, j] for a tile, and -inf outside the labels."""
    at = rows[:, None] * labels + columns[None, :]
    inside = (rows[:, None] < labels) & (columns[None, :] < labels)
    terms = tl.load(edges + at, mask=inside, other=-INF)
    if PENALTY:
        terms += tl.load(penalty + at, mask=inside, other=0.0)
    return terms + tl.load(alpha + rows, mask=rows < labels, other=0.0)[:, None]


@triton.jit(do_not_specialize=_SIZES)
def forward(
    unary, pairwise, lengths, penalty, tags, alphas, incomings, totals,
    length, labels, sentence_stride, token_stride, start, stop,
    PENALTY: tl.constexpr, TAGS: tl.constexpr, MAXIMISE: tl.constexpr,
    ROWS: tl.constexpr, BLOCK: tl.constexpr,
):  # fmt: skip
    """Sums totals[b] = (the log-partition or best score, log p(tags), the largest sum met)."""
    b = tl.program_id(0).to(tl.int64)
    dtype = alphas.dtype.element_ty
    columns = tl.arange(0, BLOCK)
    real = columns < labels
    tokens = tl.load(lengths + b)
    whole = tl.load(totals + 3 * b)
    gold = tl.load(totals + 3 * b + 1)
    magnitude = tl.zeros([BLOCK], dtype) + tl.load(totals + 3 * b + 2).to(dtype)
    alpha = tl.zeros([BLOCK], dtype)
    t = tl.zeros([], tl.int64) + start
    tl.debug_barrier()
    while t < tl.minimum(tokens, stop):
        token = b * length + t
        incoming = tl.zeros([BLOCK], dtype)
        if t > 0:
            edges = pairwise + b * sentence_stride + (t - tl.maximum(start, 1)) * token_stride
            best = tl.full([BLOCK], -INF, dtype)
            mass = tl.zeros([BLOCK], dtype)
            first = tl.zeros([], tl.int32)
            while first < labels:
                rows = first + tl.arange(0, ROWS)
                before = alphas + (token - 1) * labels
                terms = _terms(before, edges, penalty, rows, columns, labels, PENALTY)
                higher = tl.maximum(best, tl.max(terms, 0))
                if MAXIMISE:  # max drops NaN, so a sum carries it.
                    mass += tl.sum(tl.where(terms < INF, 0.0, terms - terms), 0)
                else:
                    mass *= tl.exp(best - _finite(higher))
                    mass += tl.sum(tl.exp(terms - _finite(higher)[None, :]), 0)
                best = higher
                first += ROWS
            incoming = best + (mass if MAXIMISE else tl.log(mass))
            if TAGS:
                pair = tl.load(tags + token - 1) * labels + tl.load(tags + token)
                gold += tl.load(edges + pair).to(tl.float64)
                if PENALTY:
                    gold += tl.load(penalty + pair).to(tl.float64)
        if TAGS:
            gold += tl.load(unary + token * labels + tl.load(tags + token)).to(tl.float64)
        value = incoming + tl.load(unary + token * labels + columns, mask=real, other=0.0)
        value = tl.where(real, value, -INF)
        peak = _finite(tl.max(value, 0))
        size = tl.maximum(tl.abs(incoming), tl.abs(peak))
        magnitude = tl.maximum(magnitude, tl.where(value > -INF, size, 0.0))
        whole += peak.to(tl.float64)
        alpha = value - peak
        tl.store(alphas + token * labels + columns, alpha, mask=real)
        tl.store(incomings + token * labels + columns, incoming, mask=real)
        tl.debug_barrier()
        t += 1
    if (start < tokens) & (tokens <= stop):
        rest = tl.log(tl.sum(tl.exp(alpha), 0))
        if MAXIMISE:
            rest = tl.where(rest > -INF, 0.0, rest)
        whole += rest.to(tl.float64)
        gold = tl.where(whole == -INF, whole, tl.where(gold > whole, 0.0, gold - whole))
    tl.store(totals + 3 * b, whole)
    tl.store(totals + 3 * b + 1, gold)
    tl.store(totals + 3 * b + 2, tl.max(magnitude, 0).to(tl.float64))


@triton.jit(do_not_specialize=_SIZES)
def backward(
    unary, pairwise, lengths, penalty, tags, alphas, incomings, totals,
    weights, marginals, d_unary, d_pairwise,
    length, labels, sentence_stride, token_stride, start, stop,
    PENALTY: tl.constexpr, TAGS: tl.constexpr, PAIRS: tl.constexpr, SHARED: tl.constexpr,
    ROWS: tl.constexpr, BLOCK: tl.constexpr,
):  # fmt: skip
    """Writes weights[b] × (the marginals - the counts in tags) into zeroed gradients.

    Each sentence sums shared pairs in its own d_pairwise[b]: atomics would add in any order.
    """
    b = tl.program_id(0).to(tl.int64)
    columns = tl.arange(0, BLOCK)
    real = columns < labels
    weight = tl.load(weights + b)
    tokens = tl.where(tl.load(totals + 3 * b) == -INF, 0, tl.load(lengths + b))
    t = tl.minimum(tokens, stop) - 1
    last = (b * length + t) * labels + columns
    marginal = tl.exp(tl.load(alphas + last, mask=real & (t >= start), other=-INF))
    if tokens > stop:  # The window after this one left it.
        marginal = tl.load(marginals + last, mask=real, other=0.0)
    while t >= start:
        token = b * length + t
        marginal = marginal / tl.sum(marginal, 0)  # Stops rounding errors from piling up.
        change = marginal
        if TAGS:
            tag = tl.load(tags + token)
            change = tl.where(columns == tag, marginal - 1.0, marginal)
        tl.store(d_unary + token * labels + columns, change * weight, mask=real)
        if t > 0:
            offset = b * sentence_stride + (t - tl.maximum(start, 1)) * token_stride
            before = (token - 1) * labels
            incoming = tl.load(incomings + token * labels + columns, mask=real, other=0.0)
            lift = tl.log(marginal) - _finite(incoming)
            first = tl.zeros([], tl.int32)
            while first < labels:
                rows = first + tl.arange(0, ROWS)
                edges = pairwise + offset
                terms = _terms(alphas + before, edges, penalty, rows, columns, labels, PENALTY)
                pairs = tl.exp(terms + lift[None, :])
                tl.store(marginals + before + rows, tl.sum(pairs, 1), mask=rows < labels)
                if PAIRS:
                    if TAGS:
                        previous = tl.load(tags + token - 1)
                        is_gold = (rows[:, None] == previous) & (columns[None, :] == tag)
                        pairs = tl.where(is_gold, pairs - 1.0, pairs)
                    at = rows[:, None] * labels + columns[None, :]
                    inside = (rows[:, None] < labels) & real[None, :]
                    if SHARED:
                        sums = d_pairwise + b * labels * labels + at
                        so_far = tl.load(sums, mask=inside, other=0.0)
                        tl.store(sums, so_far + pairs * weight, mask=inside)
                    else:
                        tl.store(d_pairwise + offset + at, pairs * weight, mask=inside)
                first += ROWS
            tl.debug_barrier()
            marginal = tl.load(marginals + before + columns, mask=real, other=0.0)
        t -= 1


@triton.jit(do_not_specialize=_SIZES)
def trace_back(
    pairwise, lengths, penalty, alphas, tags,
    length, labels, sentence_stride, token_stride, start, stop,
    PENALTY: tl.constexpr, BLOCK: tl.constexpr,
):  # fmt: skip
    """Finds each back-pointer only when it is needed."""
    b = tl.program_id(0).to(tl.int64)
    rows = tl.arange(0, BLOCK)
    real = rows < labels
    tokens = tl.load(lengths + b)
    after = tl.load(tags + b * length + stop - 1, mask=tokens > stop, other=0).to(tl.int32)
    # The edges of this window lead into t + 1.
    t = tl.where(
        tokens > stop, tl.cast(stop, tl.int64) - 2, tl.where(tokens > start, tokens - 1, -1)
    )
    lowest = tl.maximum(start, 1) - 1
    while t >= lowest:
        score = tl.load(alphas + (b * length + t) * labels + rows, mask=real, other=-INF)
        if t < tokens - 1:
            at = rows * labels + after
            edges = pairwise + b * sentence_stride + (t - lowest) * token_stride
            score += tl.load(edges + at, mask=real, other=0.0)
            if PENALTY:
                score += tl.load(penalty + at, mask=real, other=0.0)
        # The lowest of the best labels, and a real one even among NaN.
        after = tl.min(tl.where(real & (score == tl.max(score, 0)), rows, labels - 1), 0)
        tl.store(tags + b * length + t, after.to(tl.int64))
        t -= 1


@triton.jit(do_not_specialize=["height", "width", "depth"])
def multiply(
    left, right, out, height, width, depth, left_row, left_step, right_step, right_column,
    TILE: tl.constexpr, PRECISION: tl.constexpr,
):  # fmt: skip
    """out = left @ right, a tile a program."""
    across = tl.cdiv(width, TILE)
    rows = (tl.program_id(0) // across).to(tl.int64) * TILE + tl.arange(0, TILE)[:, None]
    columns = (tl.program_id(0) % across).to(tl.int64) * TILE + tl.arange(0, TILE)[None, :]
    sums = tl.zeros([TILE, TILE], tl.float32)
    first = tl.zeros([], tl.int64)
    while first < depth:
        along, down = first + tl.arange(0, 32)[None, :], first + tl.arange(0, 32)[:, None]
        a = tl.load(
            left + rows * left_row + along * left_step, (rows < height) & (along < depth), 0.0
        )
        b = tl.load(
            right + down * right_step + columns * right_column,
            (down < depth) & (columns < width),
            0.0,
        )
        sums = tl.dot(a, b, sums, input_precision=PRECISION)
        first += 32
    tl.store(out + rows * width + columns, sums, (rows < height) & (columns < width))


@triton.jit(do_not_specialize=["first", "edges", "length", "count", "rank"])
def widen(
    tokens, pairs, readout, lengths, out, first, edges, length, count, rank,
    LAYERED: tl.constexpr, TILE: tl.constexpr,
):  # fmt: skip
    """A window of factored scores in float64, for the few sentences whose length here is not 0."""
    b = tl.program_id(0).to(tl.int64)
    at = tl.program_id(1).to(tl.int64) * TILE + tl.arange(0, TILE)
    edge = tl.zeros([], tl.int64)
    stop = tl.minimum(tl.load(lengths + b) - 1 - first, edges)
    while edge < stop:
        own = tokens + (b * (length - 1) + first + edge) * rank
        sums = tl.zeros([TILE], tl.float64)
        r = tl.zeros([], tl.int32)
        while r < rank:
            pair = tl.load(pairs + at * rank + r, mask=at < count, other=0.0)
            pair, token = _wide(pair), _wide(tl.load(own + r))
            if LAYERED:
                tanh = 1.0 - 2.0 / (tl.exp(2.0 * (pair + token)) + 1.0)
                sums += tanh * _wide(tl.load(readout + r))
            else:
                sums += pair * token
            r += 1
        tl.store(out + (b * edges + edge) * count + at, sums, mask=at < count)
        edge += 1


@triton.jit
def _wide(values):
    """Half types have no direct way to float64."""
    return values.to(tl.float32).to(tl.float64)
