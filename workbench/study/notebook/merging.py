"""The one order in which a notebook's settings are merged. Each wins over those before it:

    the recipe, demo's small sizes, the plain parameters, a corpus's own entry, `settings`, the axes

`Study` then applies any winners, which change no axis.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from workbench.encoders.registry import ENCODERS
from workbench.errors import InputError
from workbench.settings.config import DEFAULTS, RunConfig
from workbench.settings.parts import model_settings
from workbench.study.notebook.parameters import Parameters, corpus_entries, listed, mapping
from workbench.study.notebook.stand_in import STAND_IN
from workbench.study.search.grid import completed, suited_configs


def grid_configs(parameters: Parameters, given: Sequence[Any]) -> list[RunConfig]:
    """Each grid's axes, crossed with the corpora, inputs and seeds.

    A grid may have its own `corpora`, and `settings` that win over its axes. Its axis `model` is
    as in `model_name`.
    """
    grids = [mapping("A grid", grid) for own in given for grid in listed("grids", own)] or [{}]
    swept = set.intersection(*(set(grid) for grid in grids)) | {"corpus", "seed"}
    swept |= {"potential" for grid in grids if "model" in grid}
    if clash := sorted(swept & parameters.settings.keys()):
        raise InputError(f"This study varies {clash[0]} itself, so settings may not hold it.")
    configs = suited_configs(settings for grid in grids for settings in _merged(parameters, grid))
    searched = bool(parameters.trials or parameters.tuned)
    return [
        RunConfig(**_demo_sizes(config, searched) | config.model_dump(exclude_unset=True))
        for config in configs
    ]


def _merged(parameters: Parameters, grid: Mapping[str, Any]) -> Iterator[dict[str, Any]]:
    plain = parameters.model_dump(include=DEFAULTS.keys() - {"inputs"})
    own = mapping("settings", grid.get("settings"))
    axes = {name: listed(name, grid[name]) for name in grid if name not in ("corpora", "settings")}
    entries = corpus_entries(grid.get("corpora", parameters.corpora))
    # Seed by seed, so that a study cut short has whole seeds, and timings share any drift.
    for entry, inputs, seed, *values in product(
        entries, parameters.inputs, parameters.seeds, *axes.values()
    ):
        cell = {"seed": seed} | dict(zip(axes, values, strict=True))
        cell |= model_settings(str(cell.pop("model"))) if "model" in cell else {}
        given = plain | {"inputs": inputs} | entry | parameters.settings | cell | own
        whole = completed(given)
        skipped = ENCODERS[whole["encoder"]].studied_without
        if "model" not in grid or not any(kind in str(whole["inputs"]) for kind in skipped):
            yield given


def _demo_sizes(config: RunConfig, searched: bool) -> dict[str, Any]:
    """A small, short run is enough for the built-in corpus. No other corpus is cut down."""
    if config.corpus != "demo":
        return {}
    if Path(config.bert or "").name == STAND_IN:
        brisk = {"epochs": 10, "learning_rate": 0.02, "bert_projection": 0, "hidden_size": 32}
        return brisk | ({"bert_rate": 0.005} if config.bert_rate else {"dropout": 0.1})
    if config.recipe not in ("fast", "fair"):
        return {}
    epochs = (5 if "features" in config.inputs else 10) / max(config.fraction, 0.1) ** 0.5
    small = {
        **{"hidden_size": 80, "word_size": 32, "rank": 32, "epochs": round(epochs)},
        **{"batch_size": 32, "dropout": 0.33, "word_dropout": 0.25, "learning_rate": 0.02},
        **ENCODERS[config.encoder].recipes.get("demo", {}),
    }
    left_to_the_search = ("learning_rate", "dropout") if searched else ()
    return {name: small[name] for name in small if name not in left_to_the_search}
