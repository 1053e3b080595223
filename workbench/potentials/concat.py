"""The concatenation baselines: a one-layer MLP over words and labels (Hu et al. 2020, A.4)."""

from typing import Any, ClassVar

from torch import Tensor, nn

from workbench.crf.edges import Layered
from workbench.potentials.base import previous, weight
from workbench.potentials.joint import JointPotential


class Concat1Word(JointPotential):
    """s = v . tanh(W [h_i; t[y_i-1]; t[y_i]] + b), with `rank` hidden units"""

    search_space: ClassVar = {"rank": (32, 200)}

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

    def combine(self, words: Tensor, pairs: Tensor) -> Tensor:
        return (words[:, None] + pairs).tanh() @ self.output

    def edges(self, words: Tensor, pairs: Tensor) -> Layered:
        return Layered(words, pairs, self.output)


class Concat2Word(Concat1Word):
    """s = v . tanh(W [h_i-1; h_i; t[y_i-1]; t[y_i]] + b), with h_0 learned"""

    def __init__(self, input_size: int, num_labels: int, **options: Any) -> None:
        super().__init__(input_size, num_labels, **options)
        self.previous_word = nn.Linear(input_size, len(self.output), bias=False)
        self.start_state = weight(input_size)

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        before = previous(self.previous_word(states), self.previous_word(self.start_state))
        return before + super().word_features(states, lengths)
