"""Where a run stands after an epoch, and the one file that lets it go on from there."""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor, nn

from workbench.files import atomic_path
from workbench.tagging.model import TaggingModel
from workbench.training.optimising import Optimiser, warm_up_epochs


@dataclass
class TrainingState:
    model: TaggingModel
    criterion: nn.Module
    history: list[dict[str, Any]] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)
    average: dict[str, Tensor] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.optimiser = Optimiser(nn.ModuleList([self.model, self.criterion]), self.model.config)

    @property
    def dev_scores(self) -> list[float]:
        return [row["dev"] for row in self.history]

    @contextmanager
    def averaged(self, count: int) -> Iterator[None]:
        """Take the weights into the mean of the last `count` epochs, and use that for a while."""
        if count < 1:
            yield
            return
        latest = self.model.weights()
        self.average = {
            name: self.average.get(name, new).lerp(new, 1 / count)
            if new.is_floating_point()
            else new
            for name, new in latest.items()
        }
        self.model.load_state_dict(self.average)
        yield
        self.model.load_state_dict(latest)

    def kept(self) -> dict[str, Any]:
        """The row of the `kept_epoch` so far. Of those that tie, the later wins."""
        config = self.model.config
        rows = self.history[warm_up_epochs(config) :] if config.kept_epoch == "best" else []
        return max(reversed(rows), key=lambda row: row["dev"], default=self.history[-1])

    def record(self, row: dict[str, Any]) -> None:
        self.history.append(row)
        may_be_kept = row["dev"] is not None or row["epoch"] == self.model.config.epochs
        if may_be_kept and self.kept() is row:
            self.best_weights.clear()  # first, or a large model is in memory once more
            self.best_weights = self.model.weights()

    def save(self, path: Path) -> None:
        parts = {
            "model": {name: w.cpu() for name, w in self.model.state_dict().items()},
            "criterion": self.criterion.state_dict(),
            "optimiser": self.optimiser.state(),
            "best": self.best_weights,
            "average": self.average,
        }
        tensors = {
            f"{part}/{name}": tensor.contiguous()
            for part, named in parts.items()
            for name, tensor in named.items()
        }
        with atomic_path(path) as partial:  # not through memory: it may be gigabytes
            save_file(tensors, partial, {"history": json.dumps(self.history)})

    def resume(self, path: Path) -> None:
        """Take up a checkpoint. With none, or a damaged one, the run starts from the beginning."""
        parts: dict[str, dict[str, Tensor]] = defaultdict(dict)
        try:
            with safe_open(path, "pt") as file:
                history = json.loads(file.metadata()["history"])
                for key in file.keys():  # noqa: SIM118 (it is not a dict)
                    part, name = key.split("/", 1)
                    parts[part][name] = file.get_tensor(key).clone()
        except (FileNotFoundError, SafetensorError, KeyError, TypeError, ValueError):
            return
        self.model.load_state_dict(parts["model"])
        self.criterion.load_state_dict(parts["criterion"])
        self.optimiser.restore(parts["optimiser"])
        self.history, self.best_weights, self.average = history, parts["best"], parts["average"]
