"""Dropout of single values, several times as fast as torch's on the CPU, and of whole vectors."""

import torch
from torch import Tensor, nn


class Dropout(nn.Dropout):
    """torch draws a double for each element; here one 64-bit draw serves four."""

    def forward(self, values: Tensor) -> Tensor:
        if values.device.type != "cpu" or not (self.training and self.p):
            return super().forward(values)
        bits = torch.empty((values.numel() + 3) // 4, dtype=torch.int64).random_(-(2**63), None)
        draws = bits.view(torch.int16)[: values.numel()].view(values.shape)
        kept = draws.float().ge_(int(self.p * 2**16) - 2**15)  # booleans are slow to make
        return values * kept.div_(1 - self.p).to(values.dtype)


class VectorDropout(nn.Dropout):
    """Hides a token's whole vector, so that the other inputs and the context must stand in."""

    def forward(self, vectors: Tensor) -> Tensor:
        if not (self.training and self.p):
            return vectors
        return vectors * super().forward(vectors.new_ones(*vectors.shape[:-1], 1))
