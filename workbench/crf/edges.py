"""Position-dependent scores given by their factors, so that they need never be held whole."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor

from workbench.crf.recompute import recomputed

HIDDEN_UNITS = 2**22  # that `product` has alive at once


class Factored(NamedTuple):
    """pairwise[b, t, i, j] = tokens[b, t] @ pairs[i, j]. Both factors must be finite."""

    tokens: Tensor  # [batch, length - 1, rank]
    pairs: Tensor  # [labels, labels, rank]


class Layered(NamedTuple):
    """pairwise[b, t, i, j] = tanh(tokens[b, t] + pairs[i, j]) @ readout"""

    tokens: Tensor
    pairs: Tensor
    readout: Tensor  # [rank]


Pairwise = Tensor | Factored | Layered | None


def parts(pairwise: Pairwise) -> tuple[Tensor | None, Tensor | None, Tensor | None]:
    """The table of label pairs, the tokens' factor and the readout, or None for each."""
    if isinstance(pairwise, Layered):
        return pairwise.pairs, pairwise.tokens, pairwise.readout
    if isinstance(pairwise, Factored):
        return pairwise.pairs, pairwise.tokens, None
    return pairwise, None, None


def moved(pairwise: Pairwise, move: Callable[[Tensor], Tensor]) -> Pairwise:
    """With `move` applied to the part that is [batch, length - 1, ...], if there is one."""
    if isinstance(pairwise, tuple):
        return type(pairwise)(move(pairwise.tokens), *pairwise[1:])
    return move(pairwise) if pairwise is not None and pairwise.dim() == 4 else pairwise


def scaled(pairwise: Pairwise, factor: float) -> Pairwise:
    """With every score multiplied. In either kind of factors, the scores are linear in the last."""
    if isinstance(pairwise, tuple):
        parts = [*pairwise[:-1], pairwise[-1] * factor]
        return type(pairwise)(*parts)
    return None if pairwise is None else pairwise * factor


def product(pairs: Tensor, tokens: Tensor, readout: Tensor | None) -> Tensor:
    """[batch, edges, labels, labels]: the scores themselves, in the factors' type."""
    rows, table = tokens.flatten(0, 1), pairs.flatten(0, 1)
    with torch.autocast(tokens.device.type, enabled=False):
        if readout is None:
            flat = rows @ table.T
        else:
            chunks = rows.split(max(1, HIDDEN_UNITS // max(1, table.numel())))
            flat = torch.cat([recomputed(_layer, chunk, table, readout)[0] for chunk in chunks])
    return flat.view(*tokens.shape[:2], *pairs.shape[:2])


def _layer(rows: Tensor, table: Tensor, readout: Tensor) -> tuple[Tensor]:
    return ((rows[:, None] + table).tanh() @ readout,)


def widened(factor: Any, dtype: torch.dtype) -> Any:
    """A factor in this type, unless it is None, or autocast has lowered it on purpose."""
    return factor if factor is None or factor.element_size() < 4 else factor.to(dtype)


def matched(pairs: Tensor, tokens: Tensor, readout: Tensor | None, dtype: torch.dtype) -> Tensor:
    """[...]: the score of each pair [..., rank] at its own token [..., rank], summed in `dtype`."""
    left, right = pairs.to(dtype), tokens.to(dtype)
    terms = left * right if readout is None else (left + right).tanh() * readout
    return terms.sum(-1).to(pairs.dtype) if pairs.element_size() < 4 else terms.sum(-1)
