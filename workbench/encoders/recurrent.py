"""RNN, LSTM and BiLSTM encoders that never let padding reach a real token."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from workbench.encoders.base import Encoder
from workbench.encoders.dropout import Dropout


def reverse_within(values: Tensor, lengths: Tensor) -> Tensor:
    """Reverse each row of values [batch, length, size] within its length; padding stays last."""
    batch, length, size = values.shape
    position = torch.arange(length, device=values.device)
    source = torch.where(position < lengths[:, None], lengths[:, None] - 1 - position, position)
    source = source + length * torch.arange(batch, device=values.device)[:, None]
    return values.reshape(-1, size).index_select(0, source.flatten()).view(batch, length, size)


def states_of(layer: nn.Module, inputs: Tensor) -> Tensor:
    """On a card, in the weights' own type: autocast would give cuDNN float16, which underflows."""
    if not inputs.is_cuda:
        return layer(inputs)[0]
    with torch.autocast("cuda", enabled=False):
        return layer(inputs.to(next(layer.parameters()).dtype))[0]


class BiLSTM(Encoder):
    """[batch, length, input_size] -> [batch, length, hidden_size], both directions together.

    It is two one-way LSTMs over padded input, as packed input misses the CPU's fused kernel.
    """

    cell: ClassVar[type[nn.LSTM | nn.RNN]] = nn.LSTM
    both_ways: ClassVar[bool] = True

    def __init__(
        self, input_size: int, hidden_size: int = 200, layers: int = 1, dropout: float = 0.0
    ) -> None:
        super().__init__(input_size)
        self.output_size = hidden_size
        self.dropout = Dropout(dropout)
        sizes = [input_size] + [hidden_size] * (layers - 1)
        backward_size = hidden_size // 2 if self.both_ways else 0
        self.forwards = nn.ModuleList(
            self.cell(size, hidden_size - backward_size, batch_first=True) for size in sizes
        )
        self.backwards = nn.ModuleList(
            self.cell(size, backward_size, batch_first=True) for size in sizes if self.both_ways
        )

    def forward(self, states: Tensor, lengths: Tensor, first_layer: int = 0) -> Tensor:
        for layer in range(first_layer, len(self.forwards)):
            inputs = self.dropout(states) if layer else states
            states = states_of(self.forwards[layer], inputs)
            if self.backwards:
                backwards = states_of(self.backwards[layer], reverse_within(inputs, lengths))
                states = torch.cat([states, reverse_within(backwards, lengths)], dim=-1)
        return states


class LSTM(BiLSTM):
    both_ways, is_model = False, True


class RNN(LSTM):
    cell = nn.RNN
