"""The CPU back end: the buffers that each kernel needs."""

from typing import Any

import numpy as np
import torch
from torch import Tensor

from workbench.crf.cpu import entropy, paths, sums
from workbench.crf.cpu.sweep import Sweep, array, buffer
from workbench.crf.fused import Forward, Fused, Gradients, differentiable
from workbench.crf.scores import Scores


class _State(Sweep):
    tags: np.ndarray  # flat, or empty
    tables: np.ndarray  # of shared scores, or empty
    totals: np.ndarray  # [2, batch]


class NumbaBackend(Fused):
    def forward(self, scores: Scores, tags: Tensor | None, *, maximise: bool) -> Forward:
        state = _State(scores, keep=not maximise)
        totals = state.totals = np.zeros((2, len(state.lengths)))
        if maximise:
            magnitude = state.run(scores, paths.viterbi(state.shared), totals[0])
            return Forward(torch.from_numpy(totals[0]), magnitude, state)
        state.tags = np.empty(0, np.int64) if tags is None else tags.numpy().flatten()
        state.tables = buffer((4 * state.shared, state.labels, state.width), state.dtype, np.zeros)
        if state.shared:
            sums.tabulate(array(scores.pairwise), state.tables)
        magnitude = state.run(scores, sums.forward(state.shared), state.tags, state.tables, totals)
        return Forward(torch.from_numpy(totals[int(tags is not None)].copy()), magnitude, state)

    def backward(self, scores: Scores, state: Any, weights: Tensor, *, pairs: bool) -> Gradients:
        arguments = (state.tags, state.tables, state.spare)
        return _back(scores, state, weights, pairs, sums.backward(state.shared), *arguments)

    def trace_back(self, scores: Scores, state: Any) -> Tensor:
        tags = np.empty(state.alphas.shape[:2], np.int64)
        table = array(scores.pairwise) if state.shared else np.empty((0, 0), state.dtype)
        paths.trace_back(table, state.labels, state.lengths, state.alphas, state.incomings, tags)
        return torch.from_numpy(tags)

    def top_k(self, scores: Scores, k: int) -> tuple[Tensor, Tensor]:
        scores, (best, _, state) = self.exact(scores, None, maximise=True)
        batch, length, _ = scores.unary.shape
        tags = np.full((batch, length, k), -1)
        beams = np.empty((2, batch * length, k), np.int32)
        regrets = np.full((batch, 2, k), -np.inf)
        regrets[:, 0, 0] = 0
        state.run(scores, paths.top_k, beams, regrets, tags.reshape(-1, k), back=True)
        totals = best[:, None] + torch.from_numpy(regrets[:, 0])
        totals[:, 0] = best  # It may be NaN.
        return torch.from_numpy(tags), totals

    def sample(self, scores: Scores, chances: Tensor) -> tuple[Tensor, Tensor]:
        scores, (totals, _, state) = self.exact(scores, None)
        tags, flat = np.full(chances.shape, -1), (-1, chances.shape[2])
        arguments = array(chances).reshape(flat), tags.reshape(flat)
        state.run(scores, paths.sample, *arguments, back=True)
        return torch.from_numpy(tags), totals

    def entropy(self, scores: Scores) -> Tensor:
        exact, (totals, _, state) = self.exact(scores, None)
        (doubts, slopes), found = state.spare, np.zeros(len(totals))
        state.run(exact, entropy.forward, doubts, found)

        def back(scores: Scores, weights: Tensor, pairs: bool) -> Gradients:
            arguments = (doubts, slopes, state.shared)
            return _back(scores, state, weights, pairs, entropy.backward, *arguments)

        value = torch.where(totals.isneginf(), 0, torch.from_numpy(found))
        return differentiable(value, scores, exact, back)


def _back(scores: Scores, state: Any, weights: Tensor, pairs: bool, *kernel: Any) -> Any:
    """Runs a kernel that takes (..., totals, weights, marginals, d_unary, d_pairwise)."""
    d_unary = buffer(scores.unary.shape, state.dtype, np.zeros)
    common = (
        state.totals[0],
        weights.numpy(force=True).astype(state.dtype),
        buffer((len(d_unary), state.width), state.dtype),
        d_unary.reshape(-1, state.labels),
    )
    return torch.from_numpy(d_unary), *state.run(scores, *kernel, *common, back=True, pairs=pairs)


BACKEND = NumbaBackend()
