"""BiLSTM-LAN (Cui and Zhang 2019): BiLSTM layers that attend to the labels' embeddings."""

import torch
from torch import Tensor, nn

from workbench.encoders.dropout import Dropout
from workbench.encoders.recurrent import Recurrent

HEADS = 5


def _relu_layer(size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(size, size), nn.ReLU())


def _scaled_products(queries: Tensor, keys: Tensor) -> Tensor:
    return queries @ keys.T / keys.shape[-1] ** 0.5


class LabelAttentionNetwork(nn.Module):
    """[batch, length, input_size] -> logits [batch, length, labels]: it needs no potential."""

    def __init__(
        self, input_size: int, hidden_size: int, num_labels: int, *, layers: int, dropout: float
    ) -> None:
        super().__init__()
        self.output_size = num_labels
        self.labels = nn.Parameter(torch.randn(num_labels, hidden_size))
        self.dropout = Dropout(dropout)
        sizes = [input_size] + [2 * hidden_size] * (layers - 1)
        self.lstms = nn.ModuleList(Recurrent(size, hidden_size) for size in sizes)
        self.queries = nn.ModuleList(_relu_layer(hidden_size) for _ in sizes)
        self.keys = nn.ModuleList(_relu_layer(hidden_size) for _ in sizes)
        self.values = nn.ModuleList(_relu_layer(hidden_size) for _ in sizes[1:])

    def forward(self, inputs: Tensor, lengths: Tensor) -> Tensor:
        for layer in range(len(self.values)):
            states = self.dropout(self.lstms[layer](inputs, lengths))
            inputs = torch.cat([states, states + self._attend(layer, states)], dim=-1)
        states = self.dropout(self.lstms[-1](inputs, lengths))
        return _scaled_products(self.queries[-1](states), self.keys[-1](self.labels))

    def _attend(self, layer: int, states: Tensor) -> Tensor:
        heads = zip(
            self.queries[layer](states).tensor_split(HEADS, dim=-1),
            self.keys[layer](self.labels).tensor_split(HEADS, dim=-1),
            self.values[layer](self.labels).tensor_split(HEADS, dim=-1),
            strict=True,
        )
        attended = [_scaled_products(query, key).softmax(-1) @ value for query, key, value in heads]
        return torch.cat(attended, dim=-1)
