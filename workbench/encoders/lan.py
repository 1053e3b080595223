"""BiLSTM-LAN (Cui and Zhang 2019): BiLSTM layers that attend to the labels' embeddings."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from workbench.components import Settings
from workbench.encoders.base import Encoder
from workbench.encoders.dropout import Dropout
from workbench.encoders.recurrent import BiLSTM

HEADS = 5


def _relu_layer(size: int) -> nn.Module:
    return nn.Sequential(nn.Linear(size, size), nn.ReLU())


def _scaled_products(queries: Tensor, keys: Tensor) -> Tensor:
    return queries @ keys.T / keys.shape[-1] ** 0.5


class LabelAttentionNetwork(Encoder):
    """[batch, length, input_size] -> logits [batch, length, labels]: it needs no potential."""

    gives_logits = is_model = True
    studied_without = ("bert",)
    recipes: ClassVar = {
        "all": {"layers": 2, "potential": "softmax"},
        "demo": {"learning_rate": 0.012},
        # The first paper ran it with its own authors' settings.
        "potentials-paper": {
            **{"hidden_size": 400, "batch_size": 10},
            **{"learning_rate": 0.01, "momentum": 0.9, "schedule": "inverse"},
        },
    }

    def __init__(
        self,
        input_size: int,
        num_labels: int,
        hidden_size: int = 200,
        layers: int = 2,
        dropout: float = 0.0,
    ) -> None:
        super().__init__(input_size)
        self.output_size = num_labels
        self.labels = nn.Parameter(torch.randn(num_labels, hidden_size))
        self.dropout = Dropout(dropout)
        sizes = [input_size] + [2 * hidden_size] * (layers - 1)
        self.lstms = nn.ModuleList(BiLSTM(size, hidden_size) for size in sizes)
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

    @classmethod
    def refusal(cls, settings: Settings) -> str | None:
        too_few = settings["layers"] < 2
        return "needs layers=2 or more: its last layer only gives the logits" if too_few else None
