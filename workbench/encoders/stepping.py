"""An LSTM's pass for tagging on the CPU, from the input products of distinct words alone.

`nn.LSTM` is its plain twin. That makes the product again for each token, and reads padding.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
import torch
from numpy import ndarray as Array
from torch import Tensor, nn

from workbench.crf.cpu.cache import inline, kernel
from workbench.crf.cpu.simd import LANES, exp, if_less, load, store
from workbench.crf.cpu.steps import GROUP, product

_TOKENS_A_THREAD = 500  # that a thread must have to itself to repay starting it


@inline
def _sigmoid(x: Any) -> Any:
    return 1.0 / (1.0 + exp(if_less(x, -80.0, 80.0, 0.0 - x)))


@inline
def _cell(given: Array, sums: Array, cell: Array, state: Array) -> None:
    """One token's step. `given` and `sums` hold the input, forget, cell and output gates."""
    size = len(state)
    for j in range(0, size, LANES):
        i, f, g, o = j, j + size, j + 2 * size, j + 3 * size
        new = 2.0 * _sigmoid(2.0 * (load(given, g, 0.0) + load(sums, g, 0.0))) - 1.0
        kept = _sigmoid(load(given, f, 0.0) + load(sums, f, 0.0)) * load(cell, j, 0.0)
        kept += _sigmoid(load(given, i, 0.0) + load(sums, i, 0.0)) * new
        store(cell, j, kept)
        shown = _sigmoid(load(given, o, 0.0) + load(sums, o, 0.0))
        store(state, j, shown * (2.0 * _sigmoid(2.0 * kept) - 1.0))


@kernel
def _run(
    by_word: Array, weights: Array, backwards: bool, words: Array, lengths: Array,
    memory: Array, sums: Array, out: Array, offset: int,
) -> None:  # fmt: skip
    """Writes out[b, t, offset:], for GROUP sentences at a time. `memory` starts as zeros."""
    size = len(weights)
    for first in range(0, len(lengths), GROUP):
        cells, states = memory[0, first : first + GROUP], memory[1, first : first + GROUP]
        for step in range(words.shape[1]):
            product(states, weights, sums)
            going = False
            for b in range(first, min(first + GROUP, len(lengths))):
                if step < lengths[b]:
                    t, state = lengths[b] - 1 - step if backwards else step, states[b - first]
                    _cell(by_word[words[b, t]], sums[b - first], cells[b - first], state)
                    for j in range(size):
                        out[b, t, offset + j] = state[j]
                    going |= step + 1 < lengths[b]
            if not going:
                break


class Stepper:
    """One layer's LSTMs, the forward one and any backward one, over `vectors` [words, size]."""

    def __init__(self, lstms: list[nn.LSTM], vectors: Tensor) -> None:
        self.ways = []
        for weights, recurrent, bias, more in (lstm.all_weights[0] for lstm in lstms):
            by_word = nn.functional.linear(vectors, weights, bias + more)
            table = np.zeros((recurrent.shape[1], -(-len(recurrent) // LANES) * LANES), np.float32)
            table[:, : len(recurrent)] = recurrent.detach().numpy().T
            self.ways.append((by_word.numpy(), table))

    def __call__(self, words: Array, lengths: Array) -> Tensor:
        """[batch, length] rows of the vectors -> [batch, length, states], with 0 in padding."""
        out = np.zeros((*words.shape, sum(len(table) for _, table in self.ways)), np.float32)
        threads = min(torch.get_num_threads(), int(lengths.sum()) // _TOKENS_A_THREAD)
        if threads < 2:
            self._fill(words, lengths, out)
        else:
            with ThreadPoolExecutor(threads) as pool:
                shares = (np.array_split(whole, threads) for whole in (words, lengths, out))
                list(pool.map(self._fill, *shares))
        return torch.from_numpy(out)

    def _fill(self, words: Array, lengths: Array, out: Array) -> None:
        for backwards, (by_word, table) in enumerate(self.ways):
            memory = np.zeros((2, len(words) + GROUP, len(table)), np.float32)
            sums, offset = np.empty((GROUP, table.shape[1]), np.float32), len(self.ways[0][1])
            _run(
                by_word,
                table,
                bool(backwards),
                words,
                lengths,
                memory,
                sums,
                out,
                backwards * offset,
            )
