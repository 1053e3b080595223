"""Potentials that add emission terms to one table of transitions (Hu et al. 2020, section 2).

h is an encoder state, t a label embedding and y_0 the label before the sentence.
"""

from collections.abc import Iterable
from typing import ClassVar

import torch
from torch import Tensor, nn

from workbench.components import Settings
from workbench.potentials.base import (
    ChainTerms,
    Potential,
    at_start,
    following,
    label_embeddings,
    state_weight,
    weight,
)


def _with_transitions(emissions: Tensor, transitions: Tensor) -> ChainTerms:
    """The last row of transitions [labels + 1, labels] leaves y_0: it scores the first label."""
    return emissions + at_start(transitions[-1], emissions.shape[1]), transitions[:-1]


class Softmax(Potential):
    """s = h_i W[y_i] + b[y_i]: the labels are independent."""

    def __init__(self, input_size: int, num_labels: int) -> None:
        super().__init__(input_size, num_labels)
        self.emission = nn.Linear(input_size, num_labels)

    def forward(self, states: Tensor, lengths: Tensor) -> ChainTerms:
        return self.emission(states), None


class Vanilla(Potential):
    """s = phi[y_i-1, y_i] + h_i W[y_i] + b[y_i]"""

    search_space: ClassVar = {"transition_rate": (1.0, 30.0)}

    def __init__(self, input_size: int, num_labels: int) -> None:
        super().__init__(input_size, num_labels)
        self.emission = nn.Linear(input_size, num_labels)
        self.transitions = nn.Parameter(torch.zeros(num_labels + 1, num_labels))

    def forward(self, states: Tensor, lengths: Tensor) -> ChainTerms:
        return _with_transitions(self.emission(states), self.transitions)

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return super().settings_read(settings) | {"transition_rate"}

    def parameter_groups(self) -> dict[float | str, Iterable[nn.Parameter]]:
        return super().parameter_groups() | {"transition_rate": [self.transitions]}


class TwoBilinear(Potential):
    """s = t[y_i-1] W_t t[y_i] + h_i W_h t[y_i]"""

    search_space: ClassVar = {"label_size": (16, 200)}

    def __init__(
        self,
        input_size: int,
        num_labels: int,
        *,
        label_size: int = 20,
        init_scale: float | None = None,
    ) -> None:
        super().__init__(input_size, num_labels)
        self.labels = label_embeddings(num_labels, label_size)
        self.transition = weight(label_size, label_size)
        self.emission = state_weight(input_size, label_size, scale=init_scale)

    def forward(self, states: Tensor, lengths: Tensor) -> ChainTerms:
        current = self.labels[:-1].T
        emissions = states @ self.emission @ current
        return _with_transitions(emissions, self.labels @ self.transition @ current)


class ThreeBilinear(TwoBilinear):
    """s = t[y_i-1] W_t t[y_i] + h_i W_h1 t[y_i] + h_i W_h2 t[y_i-1]"""

    def __init__(
        self,
        input_size: int,
        num_labels: int,
        *,
        label_size: int = 20,
        init_scale: float | None = None,
    ) -> None:
        super().__init__(input_size, num_labels, label_size=label_size, init_scale=init_scale)
        self.previous_emission = state_weight(input_size, label_size, scale=init_scale)

    def forward(self, states: Tensor, lengths: Tensor) -> ChainTerms:
        unary, transitions = super().forward(states, lengths)
        # The third term involves one label, so it is a unary score of the position before.
        third = states @ self.previous_emission @ self.labels.T
        unary = unary + following(third[..., :-1], third.new_zeros(()), lengths)
        return unary + at_start(third[:, 0, -1:], states.shape[1]), transitions
