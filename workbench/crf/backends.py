"""Which back end runs where. The compiled ones are imported on first use."""

import os
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib import import_module
from importlib.util import find_spec

import torch

from workbench.crf import torch_backend
from workbench.crf.scores import Backend
from workbench.crf.tracing import constant

BACKENDS = ("auto", "torch", "numba", "triton")
TRITON_MAX_LABELS = 256


def choose_backend(device: torch.device | str, num_labels: int) -> str:
    """The back end that `backend="auto"` means for scores on this device."""
    device = torch.device(device) if isinstance(device, str) else device
    if device.type == "cpu":
        return "numba"
    return (
        _on_cuda(device) if device.type == "cuda" and num_labels <= TRITON_MAX_LABELS else "torch"
    )


def resolve(name: str, device: torch.device, num_labels: int) -> str:
    """The back end to use for this name. One that was asked for and cannot run is an error."""
    if name not in BACKENDS:
        raise ValueError(f"backend must be one of {', '.join(BACKENDS)}, got {name!r}")
    if name == "numba" and device.type != "cpu":
        raise ValueError(f"the numba back end takes scores on the CPU, got them on {device}")
    if name == "triton":
        if num_labels > TRITON_MAX_LABELS:
            raise ValueError(
                f"the triton back end takes up to {TRITON_MAX_LABELS} labels, got {num_labels}"
            )
        if device.type != "cuda" and os.environ.get("TRITON_INTERPRET") != "1":
            raise ValueError(f"the triton back end takes scores on CUDA, got them on {device}")
        if not _has_triton():
            raise ValueError("the triton back end needs Triton: pip install triton")
    return choose_backend(device, num_labels) if name == "auto" else name


@cache
def load(name: str) -> Backend:
    if name == "torch":
        return torch_backend
    return import_module(f"workbench.crf.{'cpu' if name == 'numba' else 'gpu'}.backend").BACKEND


@constant
def _on_cuda(device: torch.device) -> str:
    # Triton compiles for nothing older than Volta.
    if not _has_triton() or torch.cuda.get_device_capability(device) < (7, 0):
        return "torch"
    return _triton_or_torch(torch.cuda.current_device() if device.index is None else device.index)


@constant
def _has_triton() -> bool:
    return find_spec("triton") is not None


@cache  # So it warns once.
def _triton_or_torch(card: int) -> str:
    try:
        # A new thread has none of the caller's modes: no_grad, autocast, or a trace.
        with ThreadPoolExecutor(1) as thread:
            trial = import_module("workbench.crf.gpu.trial")
            thread.submit(trial.compare, torch.device("cuda", card)).result()
    except Exception as error:  # a compiler's errors are of any kind
        cause = next(iter(str(error).strip().splitlines()), "")
        warnings.warn(
            "Using the slower torch back end, as the Triton kernels failed their check on this "
            f"card: {type(error).__name__}: {cause}\nTriton needs a C compiler and Python.h: on "
            "Debian or Ubuntu, gcc and python3-dev.",
            stacklevel=2,
        )
        return "torch"
    return "triton"
