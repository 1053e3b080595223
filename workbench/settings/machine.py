"""The settings that say where a run computes, and what they come to on this machine."""

import os
import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import torch

from workbench.crf import backends
from workbench.errors import InputError

MACHINE_SETTINGS = ("device", "backend")
"""They are no part of a run's key, nor binding on its tagger."""


def choose_device(name: str) -> torch.device:
    """With "auto", CUDA if there is a card, else the CPU."""
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    cards = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    available = ["auto", "cpu", *(["cuda", *cards] if cards else [])]
    if name not in available:
        raise InputError(f"No device {name!r} here. Choose from: {', '.join(available)}.")
    return torch.device(name)


def choose_backend(name: str, device: torch.device, num_labels: int) -> str:
    try:
        return backends.resolve(name, device, num_labels)
    except ValueError as error:
        raise InputError(f"Cannot use that back end: {error}.") from None


def choose_precision(name: str, device: torch.device) -> str:
    return name if name != "auto" else "bfloat16" if has_bfloat16(str(device)) else "float32"


def has_bfloat16(device: str) -> bool:
    """Whether its matrix products are faster in bfloat16. Only Linux says so of a CPU."""
    if device != "cpu" and torch.cuda.is_available():
        return torch.cuda.get_device_capability(choose_device(device)) >= (8, 0)
    return not {"avx512_bf16", "amx_bf16"}.isdisjoint(_cpu_info("flags").split())


@contextmanager
def in_bfloat16(device: torch.device) -> Iterator[None]:
    with ExitStack() as stack, torch.autocast(device.type, torch.bfloat16):
        if device.type == "cpu" and not has_bfloat16("cpu"):  # oneDNN's LSTM would fail there
            stack.callback(setattr, torch.backends.mkldnn, "enabled", torch.backends.mkldnn.enabled)
            torch.backends.mkldnn.enabled = False  # type: ignore[assignment]
        yield


@contextmanager
def true_float32(device: torch.device) -> Iterator[None]:
    """By default cuDNN rounds float32 to TF32, which keeps three digits."""
    with ExitStack() as stack:
        if device.type == "cuda":
            cudnn: Any = torch.backends.cudnn
            # From torch 2.9 the old switch cannot be read once the new ones have been set.
            switches: list[Any] = [(cudnn, "allow_tf32", False)]
            if torch.__version__ >= "2.9":
                switches = [(own, "fp32_precision", "ieee") for own in (cudnn.rnn, cudnn.conv)]
            for owner, name, value in switches:
                stack.callback(setattr, owner, name, getattr(owner, name))
                setattr(owner, name, value)
        yield


def hardware(device: str) -> str:
    if device.startswith("cuda"):
        return torch.cuda.get_device_name(device)
    name = _cpu_info("model name") or platform.processor() or platform.machine()
    return f"{name}, {os.cpu_count()} logical cores"


@cache
def _cpu_info(field: str) -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else ()
    return next((line for line in lines if line.startswith(field)), "").partition(":")[2].strip()
