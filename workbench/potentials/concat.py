"""The concatenation baselines: a one-layer MLP over words and labels (Hu et al. 2020, A.4)."""

from collections.abc import Iterator
from typing import Any

import torch
from torch import Tensor, nn
from torch.autograd.function import once_differentiable

from workbench.potentials.base import previous, weight
from workbench.potentials.joint import JointPotential

# Hidden units alive at once: within the cache on a CPU, enough to keep a GPU busy.
_CPU_BLOCK, _GPU_BLOCK = 2**18, 2**26


def _hidden_blocks(words: Tensor, pairs: Tensor) -> Iterator[tuple[slice, Tensor]]:
    step = max(1, (_CPU_BLOCK if words.is_cpu else _GPU_BLOCK) // pairs.numel())
    for start in range(0, len(words), step):
        block = slice(start, start + step)
        yield block, (words[block, None] + pairs).sigmoid_()


class _SigmoidScores(torch.autograd.Function):
    """sigmoid(words[t] + pairs[p]) . output, for every t and p.

    The hidden layer is tokens x labels x labels x rank, gigabytes at 50 labels. So it is made
    a block at a time, and made again for the gradient.
    """

    @staticmethod
    def forward(ctx: Any, words: Tensor, pairs: Tensor, output: Tensor) -> Tensor:
        ctx.save_for_backward(words, pairs, output)
        scores = words.new_empty(len(words), len(pairs))
        for block, hidden in _hidden_blocks(words, pairs):
            scores[block] = hidden @ output
        return scores

    @staticmethod
    @once_differentiable
    def backward(ctx: Any, grad: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words, pairs, output = ctx.saved_tensors
        to_words, to_pairs, to_output = map(torch.zeros_like, ctx.saved_tensors)
        for block, hidden in _hidden_blocks(words, pairs):
            to_output += grad[block].flatten() @ hidden.flatten(0, 1)
            inner = torch.ops.aten.sigmoid_backward(grad[block, :, None], hidden)
            to_words[block] = inner.sum(1)
            to_pairs += inner.sum(0)
        return to_words * output, to_pairs * output, to_output


class Concat1Word(JointPotential):
    """s = v . tanh(W [h_i; t[y_i-1]; t[y_i]] + b), with `rank` hidden units"""

    def __init__(
        self, input_size: int, num_labels: int, *, rank: int = 128, **options: Any
    ) -> None:
        super().__init__(input_size, num_labels, **options)
        self.current_word = nn.Linear(input_size, rank)
        self.previous_label = weight(self.labels.shape[1], rank)
        self.current_label = weight(self.labels.shape[1], rank)
        self.output = weight(rank)

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        return self.current_word(states)

    def pair_features(self, before: Tensor, after: Tensor) -> Tensor:
        return (before @ self.previous_label)[:, None] + after @ self.current_label

    @torch.compiler.disable  # tracing would unroll the loop over blocks
    def combine(self, words: Tensor, pairs: Tensor) -> Tensor:
        # tanh(x) = 2 sigmoid(2x) - 1, and torch's sigmoid is several times faster on a CPU.
        doubled = (2 * part.to(self.output.dtype) for part in (words, pairs, self.output))
        return _SigmoidScores.apply(*doubled) - self.output.sum()


class Concat2Word(Concat1Word):
    """s = v . tanh(W [h_i-1; h_i; t[y_i-1]; t[y_i]] + b), with h_0 learned"""

    def __init__(self, input_size: int, num_labels: int, **options: Any) -> None:
        super().__init__(input_size, num_labels, **options)
        self.previous_word = nn.Linear(input_size, len(self.output), bias=False)
        self.start_state = weight(input_size)

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        before = previous(self.previous_word(states), self.previous_word(self.start_state))
        return before + super().word_features(states, lengths)
