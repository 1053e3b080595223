"""The optimisers and the schedules of the learning rate."""

import math
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn, optim

from workbench.components import Component
from workbench.potentials.base import Potential
from workbench.settings.config import RunConfig, recorded
from workbench.settings.recipes import STOPPING_SCHEDULES
from workbench.training.rows import RowGradient, RowOptimiser

WARM_UP = 0.05
COOLING = 0.5  # under until-flat, the epochs of a falling rate for each one before
LEAST_GAIN = 0.1  # on dev
LOWEST_PLATEAU_RATE = 1e-4
_BETAS = (0.9, 0.98)
_MARKS = 4


def warm_up_epochs(config: RunConfig) -> int:
    """Those in which a margin run uses likelihood. None is kept, or counts towards stopping.

    While no label is likelier than not, equal scores have the least hinge loss, and a product of
    weights that reaches them never leaves.
    """
    if config.criterion != "margin" or not config.epochs:
        return 0
    return min(math.ceil(config.margin_warm_up * config.epochs), config.epochs - 1)


def learning_rate(config: RunConfig, epochs_done: float, dev_scores: Sequence[float]) -> float:
    """A function of the run so far, so that a resumed run has no state to restore."""
    assert config.epochs is not None
    if config.schedule == "linear":
        share = epochs_done / config.epochs
        return config.learning_rate * min(share / WARM_UP, (1 - share) / (1 - WARM_UP))
    if config.schedule == "until-flat":
        flat, end = _flat_and_end(config, dev_scores)
        return config.learning_rate * min(1, epochs_done, (end - epochs_done) / (end - flat))
    if config.schedule == "inverse":
        return config.learning_rate / (1 + config.rate_decay * int(epochs_done))
    rate, best, stalled = config.learning_rate, -1.0, 0
    for dev in dev_scores[warm_up_epochs(config) :] if config.schedule == "plateau" else ():
        best, stalled = max(best, dev), 0 if dev > best else stalled + 1
        if stalled > config.patience:
            rate, stalled = rate / 2, 0
    return rate


def _flat_and_end(config: RunConfig, dev_scores: Sequence[float]) -> tuple[int, int]:
    """The epochs after which the rate starts to fall, and reaches zero."""
    assert config.epochs is not None
    latest = int(config.epochs / (1 + COOLING))
    first = warm_up_epochs(config)
    for done in range(first + config.patience + 1, min(len(dev_scores) + 1, latest)):
        scores = dev_scores[first:done]
        if max(scores) < max(scores[: -config.patience]) + LEAST_GAIN:
            return done, min(config.epochs, done + math.ceil(COOLING * done))
    return latest, config.epochs


def finished(config: RunConfig, dev_scores: Sequence[float]) -> bool:
    if config.schedule == "until-flat":
        return len(dev_scores) == _flat_and_end(config, dev_scores)[1]
    if len(dev_scores) == config.epochs:
        return True
    lowest = min(LOWEST_PLATEAU_RATE, config.learning_rate)
    return config.schedule == "plateau" and learning_rate(config, 0, dev_scores) < lowest


def is_scored(config: RunConfig, epoch: int) -> bool:
    """Where dev chooses nothing, a few passes show the curve: each can cost several epochs."""
    if config.kept_epoch == "best" or config.schedule in STOPPING_SCHEDULES:
        return True
    return epoch in {(config.epochs or 0) * mark // _MARKS for mark in range(1, _MARKS + 1)}


def likely_epochs(config: RunConfig) -> range:
    """A schedule that stops by itself tends to use only a part of those that it may."""
    share = {"plateau": 1 / 2, "until-flat": 1 / 4}.get(config.schedule, 1)
    return range(1, math.ceil(share * (config.epochs or 0)) + 1)


def _speeds(model: nn.Module, config: RunConfig) -> dict[nn.Parameter, float]:
    """The multiples of the rate that the components ask for. The outermost has the last word."""
    settings = recorded(config)
    speeds = {
        parameter: (settings[speed] or 1) if isinstance(speed, str) else speed
        for part in reversed([m for m in model.modules() if isinstance(m, Component)])
        for speed, parameters in part.parameter_groups().items()
        for parameter in parameters
    }
    for weight in {w for m in model.modules() if isinstance(m, Potential) for w in m.own_weights()}:
        speeds[weight] = speeds.get(weight, 1) * config.potential_rate
    return speeds


class Optimiser:
    """Clips the gradient and takes a step. Sparse embedding tables move only in the rows seen.

    So a step does not grow with the vocabulary; the price is that decay and momentum skip them.
    """

    def __init__(self, model: nn.Module, config: RunConfig) -> None:
        self.clip, self.weight_decay = config.clip, config.weight_decay
        self.parameters = [p for p in model.parameters() if p.requires_grad]
        self.tables = {
            m.weight for m in model.modules() if isinstance(m, nn.Embedding) and m.sparse
        }
        speeds = _speeds(model, config)

        def groups(sparse: bool) -> list[dict[str, Any]]:
            by_speed: dict[float, list[nn.Parameter]] = {}
            for parameter in (p for p in self.parameters if (p in self.tables) == sparse):
                by_speed.setdefault(speeds.get(parameter, 1), []).append(parameter)
            return [{"params": p, "speed": speed} for speed, p in (by_speed or {1: []}).items()]

        dense, own = groups(sparse=False), dict[str, Any]()
        self.dense: optim.Optimizer
        if config.optimizer == "adam":
            own["betas"] = _BETAS
            self.dense = optim.Adam(dense, weight_decay=config.l2, fused=True, **own)
        elif config.optimizer == "sgd":
            self.dense = optim.SGD(dense, momentum=config.momentum, weight_decay=config.l2)
        else:
            # From a sum of zero, the first step would move every weight by the whole rate.
            own["initial_accumulator_value"] = 0.1
            self.dense = optim.Adagrad(dense, weight_decay=config.l2, **own)
        self.sparse = RowOptimiser(groups(sparse=True), config.optimizer, **own)
        self.parts = self.dense, self.sparse

    def step(self, rate: float) -> None:
        gradients = []
        for parameter in self.parameters:
            if parameter.grad is not None and parameter in self.tables:
                self.sparse.gradients[parameter] = RowGradient.of(parameter.grad)
                gradients.append(self.sparse.gradients[parameter].sums)
            elif parameter.grad is not None:
                gradients.append(parameter.grad)
        shrink = (self.clip / nn.utils.get_total_norm(gradients)).clamp(max=1)
        torch._foreach_mul_(gradients, shrink)
        for group in self.dense.param_groups if self.weight_decay else ():
            if weights := [parameter.detach() for parameter in group["params"]]:
                torch._foreach_mul_(weights, 1 - group["speed"] * rate * self.weight_decay)
        for part in self.parts:
            for group in part.param_groups:
                group["lr"] = group["speed"] * rate
            part.step()
        for parameter in self.parameters:
            parameter.grad = None

    def state(self) -> dict[str, Tensor]:
        return {
            f"{number}.{index}.{name}": torch.as_tensor(value)
            for number, part in enumerate(self.parts)
            for index, values in part.state_dict()["state"].items()
            for name, value in values.items()
        }

    def restore(self, state: dict[str, Tensor]) -> None:
        nested: list[dict[int, dict[str, Any]]] = [{} for _ in self.parts]
        for key, value in state.items():
            number, index, name = key.split(".")
            # The tables' Adam counts its steps in a plain integer.
            restored = value if value.is_floating_point() else int(value)
            nested[int(number)].setdefault(int(index), {})[name] = restored
        for part, values in zip(self.parts, nested, strict=True):
            part.load_state_dict(part.state_dict() | {"state": values})
