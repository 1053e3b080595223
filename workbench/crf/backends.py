"""Which back end runs where. Each is imported on first use."""

from functools import cache
from importlib.util import find_spec

import torch

from workbench.crf import torch_backend
from workbench.crf.scores import Backend

BACKENDS = ("auto", "torch", "numba", "triton")


def choose_backend(device: torch.device | str, num_labels: int) -> str:
    """The back end that `backend="auto"` means for scores on this device."""
    return "torch"


def resolve(name: str, device: torch.device, num_labels: int) -> str:
    if name not in BACKENDS:
        raise ValueError(f"backend must be one of {', '.join(BACKENDS)}, got {name!r}")
    return "torch"


def load(name: str) -> Backend:
    return torch_backend
