"""What the layers `CRFHead` and `CRF` share: labels' names, masks and reductions."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args

import torch
from torch import Tensor

from workbench.crf import checks
from workbench.crf.chain import LinearChain
from workbench.crf.placement import resident
from workbench.data.schemes import legal_moves
from workbench.errors import InputError, unknown_name

LabelNames = Iterable[str] | Mapping[int, str] | Mapping[str, str] | Mapping[str, int]
Reduction = Literal["mean", "sum", "token_mean", "none"]
_REDUCTIONS = get_args(Reduction)
_IGNORED = -100  # the tag that torch's losses and Hugging Face's collators use for "none"


def moves(labels: LabelNames | None, count: int) -> list[Tensor]:
    """The legal first labels, transitions and last labels.

    Keep them out of buffers, which `to_empty` and Hugging Face's loader replace with empty memory.
    """
    names = [] if labels is None else _in_order(labels, count)
    return [torch.tensor(legal, device="cpu") for legal in legal_moves(names)]


def constrained(chain: LinearChain, legal: Iterable[Tensor]) -> LinearChain:
    """The chain over the paths that `moves` allows."""
    first, transitions, last = (resident(part, chain.unary.device) for part in legal)
    return chain.constrain(first=first, transitions=transitions, last=last)


def kept_tokens(
    tokens: Tensor, mask: Tensor | None, tags: Tensor | None = None, axes: str = "batch, length"
) -> Tensor:
    """The first two axes of `tokens`: true where the mask is on and the tag is not -100."""
    shape = tokens.shape[:2]
    if mask is None:
        kept = tokens.new_ones(shape, dtype=torch.bool)
    else:
        kept = checks.flags("mask", mask, axes, shape, tokens)
    if tags is None:
        return kept
    given = torch.as_tensor(tags).long() != _IGNORED  # which in uint8 would wrap round to 156
    return kept & checks.flags("tags", given, axes, shape, tokens)


def at_token(scores: Tensor, kept: Tensor, count: Tensor | int) -> Tensor:
    """Unary scores that hold scores [labels] at each row's count-th kept token, and 0 elsewhere."""
    return torch.where((kept & (kept.cumsum(1) == count))[..., None], scores, 0)


def reduced(values: Tensor, kept: Tensor, reduction: Reduction) -> Tensor:
    """Reduces a value a sentence. A mean over no sentences or no tokens is 0."""
    if reduction not in _REDUCTIONS:
        raise unknown_name("reduction", reduction, _REDUCTIONS)
    if reduction == "none":
        return values
    if reduction == "sum" or values.shape[0] == 0:
        return values.sum()
    return values.mean() if reduction == "mean" else values.sum() / kept.sum().clamp(min=1)


def _in_order(labels: Any, count: int) -> list[str]:
    """The names by id, from a list or from Hugging Face's `id2label` or `label2id`."""
    pairs = list(labels.items() if isinstance(labels, Mapping) else enumerate(labels))
    if not all(isinstance(name, str) for _, name in pairs):
        pairs = [(index, name) for name, index in pairs]
    by_id = {str(index): name for index, name in pairs}  # JSON's keys are strings
    names: list[Any] = [by_id.get(str(index)) for index in range(count)]
    if len(pairs) != count or not all(isinstance(name, str) for name in names):
        raise InputError(f"labels must name the ids 0 to {count - 1}, got {labels!r:.80}.")
    return names
