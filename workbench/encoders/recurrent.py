"""RNN, LSTM and BiLSTM encoders that never let padding reach a real token."""

import torch
from torch import Tensor, nn

from workbench.encoders.dropout import Dropout


def reverse_within(values: Tensor, lengths: Tensor) -> Tensor:
    """Reverse each row of values [batch, length, size] within its length; padding stays last."""
    batch, length, size = values.shape
    position = torch.arange(length, device=values.device)
    source = torch.where(position < lengths[:, None], lengths[:, None] - 1 - position, position)
    source = source + length * torch.arange(batch, device=values.device)[:, None]
    return values.reshape(-1, size).index_select(0, source.flatten()).view(batch, length, size)


class Recurrent(nn.Module):
    """[batch, length, input_size] -> [batch, length, hidden_size], both directions together.

    A BiLSTM is two one-way LSTMs over padded input, as packed input misses the CPU's fused kernel.
    """

    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        *,
        layers: int = 1,
        dropout: float = 0.0,
        cell: type[nn.LSTM | nn.RNN] = nn.LSTM,
        both_ways: bool = True,
    ) -> None:
        super().__init__()
        self.output_size = hidden_size
        self.dropout = Dropout(dropout)
        sizes = [input_size] + [hidden_size] * (layers - 1)
        backward_size = hidden_size // 2 if both_ways else 0
        self.forwards = nn.ModuleList(
            cell(size, hidden_size - backward_size, batch_first=True) for size in sizes
        )
        self.backwards = nn.ModuleList(
            cell(size, backward_size, batch_first=True) for size in sizes if both_ways
        )

    def forward(self, states: Tensor, lengths: Tensor) -> Tensor:
        for layer, forwards in enumerate(self.forwards):
            inputs = self.dropout(states) if layer else states
            states, _ = forwards(inputs)
            if self.backwards:
                backwards, _ = self.backwards[layer](reverse_within(inputs, lengths))
                states = torch.cat([states, reverse_within(backwards, lengths)], dim=-1)
        return states
