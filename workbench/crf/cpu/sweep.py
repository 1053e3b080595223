"""Takes a CPU kernel over a batch's real tokens: in threads, or a block of scores at a time."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from ctypes import addressof, c_char
from itertools import pairwise as neighbours
from math import prod
from typing import Any

import numpy as np
import torch

from workbench.crf.blocks import Blocks, legal_pairs
from workbench.crf.cpu.cache import kernel
from workbench.crf.cpu.simd import LANES
from workbench.crf.cpu.steps import GROUP
from workbench.crf.scores import Scores

PAIRS_A_THREAD = 4_000_000  # that a thread must have to itself to repay starting it
BLOCK = 2**18  # scores in a block, which then stays in the cache
KEPT = 2**22  # scores that the way forward keeps, to save the way back their product
FRESH = 2**25  # bytes past which malloc takes new pages, whose zeros cost nothing
_ALL_PAIRS = np.empty(0, np.uint32)


def array(values: Any) -> np.ndarray:
    return np.ascontiguousarray(values.numpy(force=True))


def buffer(shape: tuple[int, ...], dtype: np.dtype, make: Any = np.empty) -> np.ndarray:
    """An array aligned as torch's are. NumPy's large ones get huge pages, which fill far faster."""
    memory = make(prod(shape) * dtype.itemsize + 64, np.uint8)
    return np.ndarray(shape, dtype, memory, -addressof(c_char.from_buffer(memory)) % 64)


@kernel
def _arrange(
    lengths: np.ndarray, first: int, last: int, length: int, dense: bool,
    order: np.ndarray, rows: np.ndarray, k: int,
) -> int:  # fmt: skip
    """Lists the real tokens of some sentences from order[k] on, and gives the next free place.

    Dense scores are read as they lie. Others go by position, so that neighbours need not wait.
    """
    for outer in range(last - first if dense else length):
        for inner in range(length if dense else last - first):
            b, t = (first + outer, inner) if dense else (first + inner, outer)
            if t < lengths[b]:
                order[k], rows[k] = b * length + t, b * (length - 1) + t - 1 if dense else 0
                k += 1
    return k


@kernel
def _clear_padding(sentences: np.ndarray, lengths: np.ndarray, size: int) -> None:
    for b in range(len(lengths)):
        padding = sentences[b, max(0, lengths[b] - 1) * size :]
        for at in range(len(padding)):
            padding[at] = 0


class Sweep:
    """The order of the tokens, each named by its flat index, and the messages at each.

    Kernels take (start, stop, feed, unary, lengths, alphas, incomings, scratch, ...), and work
    on order[start:stop]. `steps.edges_at` reads the feed. One layout and rank serve every
    case, so that each kernel compiles once a float type.
    """

    def __init__(self, scores: Scores, *, keep: bool) -> None:
        """With `keep`, the way forward keeps its last few blocks for a way back."""
        assert scores.pairwise is not None
        batch, length, self.labels = scores.unary.shape
        self.dtype = np.dtype(f"f{scores.unary.element_size()}")
        self.width = -(-self.labels // LANES) * LANES
        self.lengths, self.shared = array(scores.lengths), scores.pairwise.dim() == 2
        memory = buffer((4, batch * length + GROUP, self.width), self.dtype)
        self.messages, self.spare = (memory[0, :-GROUP], memory[1, :-GROUP]), memory[2:]
        self.alphas, self.incomings = memory[:2, :-GROUP].reshape(2, batch, length, self.width)
        self.legal = legal_pairs(scores)
        self.spared = KEPT if keep else 0
        self.kept: dict[int, np.ndarray] = {}

        self.order, self.rows = np.empty((2, batch * length), np.int64)
        dense, self.cuts = scores.pairwise.dim() == 4, [0]
        for first, last in neighbours([0, batch] if scores.tokens is not None else self._shares()):
            lists = (self.order, self.rows, self.cuts[-1])
            self.cuts.append(_arrange(self.lengths, first, last, length, dense, *lists))

    def run(
        self, scores: Scores, job: Any, *arguments: Any, back: bool = False, pairs: Any = None
    ) -> Any:
        """The largest of the kernel's results or, unless `pairs` is None, three gradients.

        Such a kernel takes one more argument, shaped as the feed's scores, to write theirs in.
        It is empty, and the gradients are None, if `pairs` is false.
        """
        labels, dtype = self.labels, self.dtype
        legal = _ALL_PAIRS if self.legal is None else self.legal.numpy().astype(np.uint32)
        unary = array(scores.unary).reshape(-1, labels)
        last = () if pairs is None else (np.empty((0, 0, 0), dtype),)

        def worker() -> Callable[..., Any]:
            scratch = buffer((12, self.width), dtype, np.zeros)
            spread = np.empty((0 if self.legal is None else 2, labels, labels), dtype)
            spread.fill(-np.inf)
            rest = (unary, self.lengths, *self.messages, scratch, *arguments)
            return lambda start, stop, edges, *d_edges: job(
                start, stop, (self.order, self.rows, edges, legal, spread), *rest, *d_edges or last
            )

        if scores.tokens is not None:
            return self._in_blocks(scores, worker(), back, pairs)
        edges = array(scores.pairwise).reshape(-1, labels, labels)
        if not pairs:
            found = self._in_threads(lambda _, start, stop: worker()(start, stop, edges))
            return max(value or 0.0 for value in found) if pairs is None else (None, None, None)
        # Each thread sums shared pairs apart, so the order of additions is fixed.
        count = len(self.cuts) - 1 if self.shared else 1
        fresh = self.shared or edges.nbytes > FRESH
        sums = buffer((count, *edges.shape), dtype, np.zeros if fresh else np.empty)
        if not fresh and edges.size:
            _clear_padding(sums.reshape(len(self.lengths), -1), self.lengths, labels**2)
        self._in_threads(lambda n, start, stop: worker()(start, stop, edges, sums[n % len(sums)]))
        assert scores.pairwise is not None
        return torch.from_numpy(sum(sums[1:], sums[0]).reshape(scores.pairwise.shape)), None, None

    def _in_blocks(self, scores: Scores, work: Callable[..., Any], back: bool, pairs: Any) -> Any:
        assert scores.tokens is not None
        blocks, labels = Blocks(scores, self.legal), self.labels
        count, rank = blocks.pairs.shape
        table = (labels, labels) if self.legal is None else (1, count)
        # Each product reads all the pairs, so it must have enough tokens to repay that.
        size = max(BLOCK // max(1, count), min(rank, 64), 1)
        opening = np.count_nonzero(self.lengths)  # These come first, and have no edge.
        linked = self.order[opening : self.cuts[-1]]
        self.rows[opening : self.cuts[-1]] = np.arange(len(linked)) % size
        places = torch.from_numpy(linked - linked // scores.unary.shape[1] - 1)
        tokens = scores.tokens.detach().flatten(0, 1)
        d_tokens = torch.zeros_like(tokens) if pairs else None
        nothing = np.empty((0, 0, 0), self.dtype)

        found = [None if back else work(0, opening, nothing)]
        room = buffer((min(size, len(linked)), count), self.dtype)
        for start in range(0, len(linked), size)[:: -1 if back else 1]:
            at = places[start : start + size]
            given, block = tokens.index_select(0, at), self.kept.pop(start, None)
            keep = not back and (len(linked) - start) * count <= self.spared
            if block is None:
                block = buffer((len(at), count), self.dtype) if keep else room[: len(at)]
                blocks.scores(given, torch.from_numpy(block))
            if keep:
                self.kept[start] = block
            span = (opening + start, opening + start + len(at), block.reshape(len(at), *table))
            if d_tokens is None:
                found.append(work(*span))
            else:  # The kernels read each score before they write its gradient.
                work(*span, span[2])
                d_tokens.index_copy_(0, at, blocks.back(given, torch.from_numpy(block)))
        if back:
            work(0, opening, nothing)
        if pairs is None:
            return max(value or 0.0 for value in found)
        if d_tokens is None:
            return None, None, None
        return blocks.pairs_gradient(), d_tokens.view(scores.tokens.shape), blocks.d_readout

    def _shares(self) -> list[int]:
        """Where to cut the batch, so that up to torch's number of threads get equal shares."""
        lengths = self.lengths
        threads = min(torch.get_num_threads(), len(lengths))
        if threads > 1:
            threads = min(threads, int(lengths.sum()) * self.labels**2 // PAIRS_A_THREAD)
        if threads <= 1:
            return [0, len(lengths)]
        middles = lengths.cumsum() - lengths / 2
        cuts = middles.searchsorted(lengths.sum() * np.arange(1, threads) / threads)
        return [0, *cuts.tolist(), len(lengths)]

    def _in_threads(self, run: Callable[[int, int, int], Any]) -> list[Any]:
        """Numba's own pool would reset torch's thread count and break processes forked later."""
        cuts = self.cuts
        if len(cuts) == 2:
            return [run(0, *cuts)]
        with ThreadPoolExecutor(len(cuts) - 2) as pool:
            others = pool.map(run, range(1, len(cuts)), cuts[1:-1], cuts[2:])
            return [run(0, 0, cuts[1]), *others]
