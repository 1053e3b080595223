"""The transformer encoder of Hu et al. (2020, A.4): one head, six layers by default."""

from typing import ClassVar

import torch
from torch import Tensor, nn

from workbench.components import Settings
from workbench.encoders.base import Encoder

# The recipe's dropout, tuned for the two ends of an LSTM, is too strong for every sublayer.
_INNER_DROPOUT = 0.1


def sinusoids(length: int, size: int, device: torch.device) -> Tensor:
    """Fixed position vectors [length, size], so that no sentence is too long."""
    frequencies = 10_000 ** -(torch.arange(0, size, 2, device=device) / size)
    angles = torch.arange(length, device=device)[:, None] * frequencies
    return torch.stack([angles.sin(), angles.cos()], dim=-1).flatten(1)[:, :size]


class Transformer(Encoder):
    """Pre-norm layers over projected embeddings plus positions. States come out at unit scale."""

    recipes: ClassVar = {
        "all": {"layers": 6},
        "fast": {"hidden_size": 128, "learning_rate": 0.003, "dropout": 0.33},
        "demo": {"learning_rate": 0.005},
    }

    def __init__(self, input_size: int, hidden_size: int = 128, layers: int = 6) -> None:
        super().__init__(input_size)
        self.output_size = hidden_size
        # Normalised, or small starting embeddings would drown under the positions.
        self.project = nn.Sequential(nn.Linear(input_size, hidden_size), nn.LayerNorm(hidden_size))
        self.layers = nn.ModuleList(
            nn.TransformerEncoderLayer(
                hidden_size, 1, 2 * hidden_size, _INNER_DROPOUT, batch_first=True, norm_first=True
            )
            for _ in range(layers)
        )
        self.norm = nn.LayerNorm(hidden_size)

    def forward(self, embeddings: Tensor, lengths: Tensor) -> Tensor:
        length, device = embeddings.shape[1], embeddings.device
        padding = torch.arange(length, device=device) >= lengths[:, None]
        states = self.project(embeddings) + sinusoids(length, self.output_size, device)
        for layer in self.layers:
            states = layer(states, src_key_padding_mask=padding)
        return self.norm(states)

    @classmethod
    def starting_scale(cls, settings: Settings) -> float:
        return settings["hidden_size"] ** -0.5
