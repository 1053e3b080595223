"""Padded batches of sentences, as tensors."""

import torch
from torch import Tensor

from workbench.crf.placement import sent
from workbench.encoders.arrays import BatchRows, SentenceArrays

Batch = dict[str, Tensor]
""""lengths" [batch]; each column's ids [batch, length], OUTSIDE in padding; what inputs add."""


class EncodedSentences(SentenceArrays):
    def batch(self, indexes: list[int], device: torch.device) -> Batch:
        return self.tensors(self.rows(indexes), device)

    def tensors(self, rows: BatchRows, device: torch.device, *, collated: bool = True) -> Batch:
        arrays = self.arrays(rows, collated=collated)
        return {name: sent(torch.from_numpy(array), device) for name, array in arrays.items()}
