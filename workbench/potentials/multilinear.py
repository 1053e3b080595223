"""Multilinear potentials, whole and decomposed (Hu et al. 2020, section 2).

Each is one matrix product of per-token features with a table of label pairs.
"""

from typing import Any, ClassVar

import torch
from torch import Tensor

from workbench.potentials.base import following, previous, state_weight, weight
from workbench.potentials.joint import JointPotential


class Trilinear(JointPotential):
    """s = sum_abc U[a, b, c] h_i[a] t[y_i-1][b] t[y_i][c]"""

    search_space: ClassVar = {"label_size": (10, 50)}  # its weights grow with the square

    def __init__(
        self, input_size: int, num_labels: int, *, init_scale: float | None = None, **options: Any
    ) -> None:
        super().__init__(input_size, num_labels, **options)
        label_size = self.labels.shape[1]
        self.tensor = state_weight(input_size, label_size, label_size, scale=init_scale)

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        return states

    def pair_features(self, before: Tensor, after: Tensor) -> Tensor:
        return torch.einsum("pb,abc,nc->pna", before, self.tensor, after).contiguous()


class DTrilinear(JointPotential):
    """s = sum(t[y_i-1] U_t1 * t[y_i] U_t2 * h_i U_h)"""

    search_space: ClassVar = {"rank": (48, 400)}

    def __init__(
        self,
        input_size: int,
        num_labels: int,
        *,
        rank: int = 128,
        init_scale: float | None = None,
        **options: Any,
    ) -> None:
        super().__init__(input_size, num_labels, **options)
        self.rank, self.init_scale = rank, init_scale
        self.previous_label = weight(self.labels.shape[1], rank)
        self.current_label = weight(self.labels.shape[1], rank)
        self.current_word = state_weight(input_size, rank, scale=init_scale)

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        return states @ self.current_word

    def pair_features(self, before: Tensor, after: Tensor) -> Tensor:
        return (before @ self.previous_label)[:, None] * (after @ self.current_label)


class DQuadrilinear(DTrilinear):
    """s = sum(t[y_i-1] U_t1 * t[y_i] U_t2 * h_i-1 U_h1 * h_i U_h2), with h_0 learned"""

    def __init__(self, input_size: int, num_labels: int, **options: Any) -> None:
        super().__init__(input_size, num_labels, **options)
        self.previous_word = state_weight(input_size, self.rank, scale=self.init_scale)
        self.start_state = weight(input_size)

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        before = previous(states @ self.previous_word, self.start_state @ self.previous_word)
        return before * super().word_features(states, lengths)


class DPentalinear(DQuadrilinear):
    """The quadrilinear product times h_i+1 U_h3, with the state after the sentence learned"""

    def __init__(self, input_size: int, num_labels: int, **options: Any) -> None:
        super().__init__(input_size, num_labels, **options)
        self.next_word = state_weight(input_size, self.rank, scale=self.init_scale)
        self.end_state = weight(input_size)

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        after = following(states @ self.next_word, self.end_state @ self.next_word, lengths)
        return after * super().word_features(states, lengths)
