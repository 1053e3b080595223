"""Masks with holes: move the kept tokens to the front, and move results back."""

import torch
from torch import Tensor
from torch.nn.functional import pad

from workbench.crf.placement import on_host
from workbench.crf.tracing import traced


class Holes:
    """The order that closes a mask's holes. Each row of it is a permutation of the positions."""

    def __init__(self, mask: Tensor) -> None:
        kept, skipped = mask.long().cumsum(1), (~mask).long().cumsum(1)
        self.places = torch.where(mask, kept, kept[:, -1:] + skipped) - 1
        self.order = torch.zeros_like(kept).scatter(1, self.places, kept + skipped - 1)

    @staticmethod
    def of(mask: Tensor) -> "Holes | None":
        """None if the mask is known to have none."""
        unknown = traced() or not on_host(mask)
        return Holes(mask) if unknown or (mask[:, 1:] > mask[:, :-1]).any() else None

    def close(self, tokens: Tensor) -> Tensor:
        """[batch, length, ...] with the kept tokens first."""
        return _select(tokens, self.order)

    def close_edges(self, edges: Tensor) -> Tensor:
        """The edge into a kept token is the one stored just before it."""
        return _select(edges, (self.order[:, 1:] - 1).clamp(min=0))

    def open(self, tokens: Tensor) -> Tensor:
        """Undoes `close`."""
        return _select(tokens, self.places)

    def open_edges(self, edges: Tensor) -> Tensor:
        """Undoes `close_edges`, with 0 where no edge is used."""
        return self.open(pad(edges, (0, 0) * (edges.dim() - 2) + (1, 0)))[:, 1:]


def _select(values: Tensor, positions: Tensor) -> Tensor:
    if traced():  # An exported program cannot take the views below with one token.
        places = positions[(..., *[None] * (values.dim() - 2))]
        return values.gather(1, places.expand(-1, -1, *values.shape[2:]))
    # index_select copies whole rows, and its gradient on the CPU is deterministic.
    batch, length = values.shape[:2]
    rows = positions + length * torch.arange(batch, device=positions.device)[:, None]
    return values.flatten(0, 1).index_select(0, rows.flatten()).view(values.shape)
