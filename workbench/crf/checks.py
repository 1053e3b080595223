"""Checks of what a user hands to the chain. The kernels trust whatever has passed these.

Under a trace values cannot be read, so the operators check them when they run.
On a GPU reading them would wait, so a sentence with a bad length or tag gets scores of NaN.
"""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from workbench.crf.edges import Factored, Layered, Pairwise
from workbench.crf.placement import on_host, sent
from workbench.crf.scores import Scores
from workbench.crf.tracing import traced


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
    return value if ready else sent(value.long(), device)


def potentials(unary: Tensor, pairwise: Pairwise) -> torch.dtype:
    """Checks the scores and gives the type to compute in: float32, or float64 if any is."""
    given, dtype = {"unary": unary}, torch.float32
    if isinstance(pairwise, (Factored, Layered)):
        given.update(zip(pairwise._fields, pairwise, strict=True))
    elif pairwise is not None:
        given["pairwise"] = pairwise
    for name, value in given.items():
        if not _tensor(name, value).is_floating_point():
            raise TypeError(f"{name} must hold floating-point scores, got {value.dtype}")
        if value.device != unary.device:
            raise ValueError(f"unary is on {unary.device}, but {name} is on {value.device}")
        dtype = torch.float64 if value.dtype == torch.float64 else dtype
    if unary.dim() != 3 or unary.shape[2] == 0:
        raise ValueError(
            "unary must have shape [batch, length, labels] with at least one label, "
            f"got {list(unary.shape)}"
        )
    batch, length, labels = unary.shape
    edges = length - 1 if length else 0
    if isinstance(pairwise, Tensor):
        shared, each = (labels, labels), (batch, edges, labels, labels)
        if pairwise.shape != (shared if pairwise.dim() == 2 else each):
            raise ValueError(
                f"pairwise must have shape [labels, labels] = {list(shared)} or "
                f"[batch, length - 1, labels, labels] = {list(each)}, got {list(pairwise.shape)}"
            )
    elif pairwise is not None:
        rank = pairwise.tokens.shape[-1:]
        _shaped("tokens", pairwise.tokens, "batch, length - 1, rank", (batch, edges, *rank))
        _shaped("pairs", pairwise.pairs, "labels, labels, rank", (labels, labels, *rank))
        if isinstance(pairwise, Layered):
            _shaped("readout", pairwise.readout, "rank", rank)
    return dtype


def lengths(value: Tensor | Sequence[int], unary: Tensor) -> tuple[Tensor, Tensor]:
    """The lengths, and the unary scores to go with them."""
    batch, length, _ = unary.shape
    value = value if isinstance(value, Tensor) else torch.as_tensor(value)
    hint = " (pass a mask as mask=...)" if value.dim() == 2 else ""
    _shaped("lengths", value, "batch", [batch], hint)
    checked = _integers("lengths", value if batch else value.long(), unary.device)
    if not on_host(value) and length:
        wrong = checked.clamp(0, length) != checked
        return checked.masked_fill(wrong, 1), unary.masked_fill(wrong[:, None, None], torch.nan)
    for row, found in enumerate(() if traced() else value.tolist()):
        if not 0 <= found <= length:
            raise ValueError(f"lengths must be from 0 to {length}, got {found} in sentence {row}")
    return checked.clone(), unary  # Kernels read it again in the backward pass.


def operands(scores: Scores) -> Scores:
    """An operator may be called from a saved program, or by hand."""
    unary, pairs, tokens, readout, counts, penalty = scores
    pairwise: Pairwise = pairs
    if tokens is not None and pairs is not None:
        pairwise = Factored(tokens, pairs) if readout is None else Layered(tokens, pairs, readout)
    dtype = potentials(unary, pairwise)
    if unary.dtype != dtype or counts.dtype != torch.int64:
        raise TypeError(f"expected {dtype} and int64 lengths, got {unary.dtype}, {counts.dtype}")
    counts, unary = lengths(counts, unary)
    if penalty is not None:
        _shaped("penalty", penalty, "labels, labels", [unary.shape[2]] * 2)
        if pairs is not None and pairs.dim() == 2:
            raise ValueError("shared scores take no penalty: add it to them")
    return scores._replace(unary=unary, lengths=counts)


def flags(name: str, value: Tensor, axes: str, shape: Sequence[int], unary: Tensor) -> Tensor:
    """A boolean or 0/1 tensor of the given shape, as booleans beside `unary`."""
    value = torch.as_tensor(value)
    _shaped(name, value, axes, shape)
    if value.dtype != torch.bool and on_host(value) and not traced():
        wrong = (value != 0) & (value != 1)
        if wrong.any():
            raise ValueError(f"{name} must be boolean or 0/1, got {value[wrong][0].item()}")
    return sent(value.bool(), unary.device)


def tags(value: Tensor, unary: Tensor, kept: Callable[[], Tensor]) -> tuple[Tensor, Tensor | None]:
    """The tags and, on a GPU, which sentences had a bad one, for `spoilt`."""
    value, labels = torch.as_tensor(value), unary.shape[2]
    _shaped("tags", value, "batch, length", unary.shape[:2])
    value = _integers("tags", value, unary.device)
    if on_host(value) and traced():
        return value, None
    in_range = value.clamp(0, labels - 1)
    if not on_host(value):
        return in_range, ((in_range != value) & kept()).any(1)
    if not in_range.equal(value) and (wrong := (in_range != value) & kept()).any():
        row, position = wrong.nonzero()[0].tolist()
        raise ValueError(
            f"tags must be from 0 to {labels - 1} inside the sequence, "
            f"got {value[row, position].item()} in sentence {row} at position {position}"
        )
    return value, None


def spoilt(values: Tensor, wrong: Tensor | None) -> Tensor:
    return values if wrong is None else values.masked_fill(wrong, torch.nan)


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
            too = "" if on_host(totals) else ", or its length is out of range"
            raise ValueError(f"the scores of sentence {row} hold NaN or +inf{too}")
