"""From a grid of settings, or from a notebook's parameters, to the config of each run."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from workbench.components import Settings
from workbench.encoders.registry import ENCODERS
from workbench.errors import InputError
from workbench.settings.config import DEFAULTS, RunConfig
from workbench.settings.parts import OPTIONS, Parts, model_settings
from workbench.settings.recipes import recipe_settings
from workbench.study.notebook.parameters import Parameters, corpus_entries, listed
from workbench.study.notebook.stand_in import STAND_IN

Grids = Sequence[Mapping[str, Any]]
Given = tuple[str, str | None]  # a setting, and the option if it holds options


def suited_configs(grid: Iterable[Settings]) -> list[RunConfig]:
    """A switch or an option that suits only some runs, such as `emission`, goes to those alone."""
    wanted = [{name: value for name, value in s.items() if value is not None} for s in grid]
    verdicts = [dict(_suits(settings)) for settings in wanted]
    # One that suits none stays, for RunConfig to refuse with its reason.
    useful = {item for own in verdicts for item, suits in own.items() if suits}
    for settings, own in zip(wanted, verdicts, strict=True):
        for name, option in (item for item, suits in own.items() if item in useful and not suits):
            kept = {k: v for k, v in settings[name].items() if k != option} if option else None
            settings[name] = kept
    return [RunConfig(**settings) for settings in wanted]


def _suits(given: Settings) -> Iterator[tuple[Given, bool]]:
    settings = _completed(given)
    named = RunConfig(inputs=settings["inputs"], potential=settings["potential"])
    parts = Parts.of(settings | {"inputs": named.inputs})
    idle = parts.idle_switches(settings)
    for name, value in given.items():
        if name in OPTIONS and isinstance(value, dict):
            yield from (((name, key), key in parts.options_taken(name)) for key in value)
        else:
            yield (name, None), name not in idle


def _completed(given: Settings) -> dict[str, Any]:
    given = {name: value for name, value in given.items() if value is not None}
    return DEFAULTS | recipe_settings(DEFAULTS | given) | given


def grid_configs(parameters: Parameters, grids: Grids) -> list[RunConfig]:
    configs = suited_configs(_wanted(parameters, grids or [{}]))
    return [_for_demo(config, bool(parameters.trials or parameters.tuned)) for config in configs]


def _for_demo(config: RunConfig, tuned: bool) -> RunConfig:
    """A small, short run is enough for the built-in corpus. No other corpus is cut down."""
    if config.corpus == "demo" and Path(config.bert or "").name == STAND_IN:
        brisk = {"epochs": 10, "learning_rate": 0.02, "bert_projection": 0, "hidden_size": 32}
        brisk |= {"bert_rate": 0.005} if config.bert_rate else {"dropout": 0.1}
        return config.replace(**{n: brisk[n] for n in brisk.keys() - config.model_fields_set})
    if config.corpus != "demo" or config.recipe not in ("fast", "fair"):
        return config
    epochs = (5 if "features" in config.inputs else 10) / max(config.fraction, 0.1) ** 0.5
    small = {
        **{"hidden_size": 80, "word_size": 32, "rank": 32, "epochs": round(epochs)},
        **{"batch_size": 32, "dropout": 0.33, "word_dropout": 0.25, "learning_rate": 0.02},
        **ENCODERS[config.encoder].recipes.get("demo", {}),
    }
    kept = config.model_fields_set | ({"learning_rate", "dropout"} if tuned else set())
    return config.replace(**{name: small[name] for name in small.keys() - kept})


def _wanted(parameters: Parameters, grids: Grids) -> Iterator[dict[str, Any]]:
    """The settings of every run: each grid's axes, crossed with the corpora, inputs and seeds.

    Later ones win: the notebook's plain parameters, a corpus's own entry, `settings`, and
    the axes. A grid may have `corpora` of its own, and its axis `model` is as in `model_name`.
    """
    swept = set.intersection(*(set(grid) for grid in grids)) | {"corpus", "seed"}
    swept |= {"potential" for grid in grids if "model" in grid}
    if clash := sorted(swept & parameters.settings.keys()):
        raise InputError(f"This study varies {clash[0]} itself, so settings may not hold it.")
    plain = parameters.model_dump(include=DEFAULTS.keys() - {"inputs"})
    for grid in grids:
        axes = {name: listed(name, values) for name, values in grid.items() if name != "corpora"}
        entries = corpus_entries(grid.get("corpora", parameters.corpora))
        for entry, inputs in product(entries, parameters.inputs):
            base = plain | {"inputs": inputs} | entry | parameters.settings
            # Seed by seed, so that a study cut short has whole seeds, and timings share any drift.
            for seed, *values in product(parameters.seeds, *axes.values()):
                cell = {"seed": seed} | dict(zip(axes, values, strict=True))
                cell |= model_settings(str(cell.pop("model"))) if "model" in cell else {}
                settings = _completed(base | cell)
                skipped = ENCODERS[settings["encoder"]].studied_without
                if "model" not in grid or not any(k in str(settings["inputs"]) for k in skipped):
                    yield base | cell
