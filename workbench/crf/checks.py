"""Checks of what a user hands to the chain. The kernels trust whatever has passed these."""

from collections.abc import Callable, Sequence
from functools import reduce

import torch
from torch import Tensor


def _tensor(name: str, value: object) -> Tensor:
    if not isinstance(value, Tensor):
        raise TypeError(f"{name} must be a tensor, got {type(value).__name__}")
    return value


def _shaped(name: str, value: Tensor, axes: str, shape: Sequence[int], hint: str = "") -> None:
    if value.shape != tuple(shape):
        raise ValueError(
            f"{name} must have shape [{axes}] = {list(shape)}, got {list(value.shape)}{hint}"
        )


def _integers(name: str, value: Tensor, device: torch.device) -> Tensor:
    if value.is_floating_point() or value.is_complex() or value.dtype == torch.bool:
        raise TypeError(f"{name} must hold integers, got {value.dtype}")
    ready = value.dtype == torch.int64 and value.device == device
    return value if ready else value.to(device, torch.int64)


def potentials(unary: Tensor, pairwise: Tensor | None) -> torch.dtype:
    """Checks the scores and gives the type to compute in: float32, or float64 if either is."""
    given = {"unary": unary} if pairwise is None else {"unary": unary, "pairwise": pairwise}
    for name, value in given.items():
        if not _tensor(name, value).is_floating_point():
            raise TypeError(f"{name} must hold floating-point scores, got {value.dtype}")
    if unary.dim() != 3 or unary.shape[2] == 0:
        raise ValueError(
            "unary must have shape [batch, length, labels] with at least one label, "
            f"got {list(unary.shape)}"
        )
    if pairwise is not None:
        batch, length, labels = unary.shape
        shared, each = (labels, labels), (batch, max(length - 1, 0), labels, labels)
        if pairwise.shape not in (shared, each):
            raise ValueError(
                f"pairwise must have shape [labels, labels] = {list(shared)} or "
                f"[batch, length - 1, labels, labels] = {list(each)}, got {list(pairwise.shape)}"
            )
        if pairwise.device != unary.device:
            raise ValueError(f"unary is on {unary.device}, but pairwise is on {pairwise.device}")
    return reduce(torch.promote_types, (value.dtype for value in given.values()), torch.float32)


def lengths(value: Tensor | Sequence[int], unary: Tensor) -> Tensor:
    batch, length, _ = unary.shape
    value = torch.as_tensor(value)
    hint = " (pass a mask as mask=...)" if value.dim() == 2 else ""
    _shaped("lengths", value, "batch", [batch], hint)
    checked = _integers("lengths", value if batch else value.long(), unary.device)
    for row, found in enumerate(value.tolist()):
        if not 0 <= found <= length:
            raise ValueError(f"lengths must be from 0 to {length}, got {found} in sentence {row}")
    return checked.clone()  # Kernels read it again in the backward pass.


def flags(name: str, value: Tensor, axes: str, shape: Sequence[int], unary: Tensor) -> Tensor:
    """A boolean or 0/1 tensor of the given shape, as booleans beside `unary`."""
    value = torch.as_tensor(value, device=unary.device)
    _shaped(name, value, axes, shape)
    if value.dtype != torch.bool:
        wrong = (value != 0) & (value != 1)
        if wrong.any():
            raise ValueError(f"{name} must be boolean or 0/1, got {value[wrong][0].item()}")
    return value.bool()


def tags(value: Tensor, unary: Tensor, kept: Callable[[], Tensor]) -> Tensor:
    value, labels = torch.as_tensor(value), unary.shape[2]
    _shaped("tags", value, "batch, length", unary.shape[:2])
    value = _integers("tags", value, unary.device)
    in_range = value.clamp(0, labels - 1)
    if not in_range.equal(value) and (wrong := (in_range != value) & kept()).any():
        row, position = wrong.nonzero()[0].tolist()
        raise ValueError(
            f"tags must be from 0 to {labels - 1} inside the sequence, "
            f"got {value[row, position].item()} in sentence {row} at position {position}"
        )
    return value


def count(name: str, value: int) -> None:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, got {value!r}")
    if value < 1:
        raise ValueError(f"{name} must be at least 1, got {value}")


def not_tracing() -> None:
    """A trace would miss the kernels, and would fix the example's lengths and holes for good."""
    if torch.jit.is_tracing():
        raise RuntimeError(
            "torch.jit.trace cannot record a CRF, whose steps depend on its input: "
            "trace the encoder alone, or use torch.compile"
        )


def has_paths(totals: Tensor) -> None:
    """Refuses to decode a sentence whose best score or log-partition is not finite."""
    for row, total in enumerate(totals.tolist()):
        if total == float("-inf"):
            raise ValueError(f"no path is allowed in sentence {row}: every one scores -inf")
        if not total < float("inf"):
            raise ValueError(f"the scores of sentence {row} hold NaN or +inf")
