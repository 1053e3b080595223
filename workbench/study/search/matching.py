"""Equal weights for all: each smaller model is widened to the largest's count."""

import logging
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

import torch
from torch import nn

from workbench.data.corpus import Corpus, subset
from workbench.errors import InputError
from workbench.runs.plan import Planner
from workbench.settings.config import RunConfig, recorded
from workbench.study.search.trials import Chosen
from workbench.tagging.model import TaggingModel
from workbench.training.build import new_model

WIDEST = 8192
log = logging.getLogger("workbench")


class _Counter:
    """A model's weights at any width. Tables of words are left out: width does not change them."""

    def __init__(self, config: RunConfig, corpus: Corpus) -> None:
        self.config = config
        sentences = subset(corpus.train, config.fraction, config.seed)
        with torch.random.fork_rng([]):
            self.model = new_model(config, corpus, sentences, torch.device("cpu"), False).model
        self.at = cache(self._at)

    def _at(self, width: int) -> int:
        with torch.random.fork_rng([]):
            config = self.config.replace(hidden_size=width)
            model = TaggingModel(config, self.model.lexicon, self.model.tagset)
        tables = {m.weight for m in model.modules() if isinstance(m, nn.Embedding) and m.sparse}
        return sum(weight.numel() for weight in model.parameters() if weight not in tables)

    def _allows(self, width: int) -> bool:
        try:
            return bool(self.config.replace(hidden_size=width))
        except InputError:
            return False

    def width_for(self, target: int) -> int:
        low = high = self.config.hidden_size
        while self.at(high) < target and 2 * high <= WIDEST:
            low, high = high, 2 * high
        widths = [width for width in range(low, high + 1) if self._allows(width)]
        reached = bisect_left(widths, target, key=self.at)
        near = widths[max(0, reached - 1) : reached + 1]
        return min(near, key=lambda width: abs(self.at(width) - target))


def matched(configs: Mapping[RunConfig, Chosen], planner: Planner) -> dict[RunConfig, Chosen]:
    """A tuned run keeps the width at which it was searched."""
    widths = _widths((chosen.start or config for config, chosen in configs.items()), planner)
    widened = {}
    for config, chosen in configs.items():
        if width := widths.get(chosen.start or config):
            config = config.replace(hidden_size=width)
            chosen = chosen._replace(names=tuple(dict.fromkeys([*chosen.names, "hidden_size"])))
        widened[config] = chosen
    return widened


def _widths(configs: Iterable[RunConfig], planner: Planner) -> dict[RunConfig, int]:
    """The `hidden_size` of each config whose corpus is at hand. Rivals share data and inputs."""
    rivals: dict[Any, dict[RunConfig, list[RunConfig]]] = defaultdict(lambda: defaultdict(list))
    for config in configs:
        if (run := planner.plan(config)).corpus:
            dataset = run.row["data"], config.fraction, config.inputs
            rivals[dataset][config.model_copy(update={"seed": 0})].append(config)
    widths: dict[RunConfig, int] = {}
    for models in rivals.values():
        planned = {model: planner.plan(seeds[0]) for model, seeds in models.items()}
        counters = {m: _Counter(run.config, run.corpus) for m, run in planned.items() if run.corpus}
        target = max(counter.at(model.hidden_size) for model, counter in counters.items())
        for model, counter in counters.items():
            if recorded(model)["hidden_size"]:
                widths |= dict.fromkeys(models[model], counter.width_for(target))
            elif counter.at(model.hidden_size) < target:
                log.warning(f"{planned[model].row['model']} has no hidden_size to widen.")
    return widths
