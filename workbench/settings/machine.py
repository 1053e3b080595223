"""The settings that say where a run computes, and what they come to on this machine."""

import os
import platform
from pathlib import Path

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


def hardware(device: str) -> str:
    if device.startswith("cuda"):
        return torch.cuda.get_device_name(device)
    name = platform.processor() or platform.machine()
    if (info := Path("/proc/cpuinfo")).exists():
        models = (line for line in info.read_text().splitlines() if line.startswith("model name"))
        name = next(models, f":{name}").partition(":")[2].strip()
    return f"{name}, {os.cpu_count()} logical cores"
