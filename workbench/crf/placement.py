"""Reading a value from a GPU, or sending one to it, waits for all its work. A loss does neither."""

from functools import lru_cache

import torch
from torch import Tensor

from workbench.crf.tracing import traced


def on_host(value: Tensor) -> bool:
    """Whether reading it costs no wait."""
    return value.is_cpu


def sent(value: Tensor, device: torch.device) -> Tensor:
    """`value` on the device, behind the work that is queued there."""
    if traced() or not value.is_cpu or device.type in ("cpu", "mps"):
        return value.to(device)
    return (value.pin_memory() if device.type == "cuda" else value).to(device, non_blocking=True)


def resident(constant: Tensor, device: torch.device) -> Tensor:
    """The same for a tensor that never changes, which is sent once."""
    return constant.to(device) if traced() or device.type == "cpu" else _sent_once(constant, device)


@lru_cache(maxsize=64)
def _sent_once(constant: Tensor, device: torch.device) -> Tensor:
    with torch.inference_mode(False):
        return constant.to(device)
