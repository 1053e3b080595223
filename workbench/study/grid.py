"""From a study notebook's parameters and grids to the config of each run."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from pathlib import Path
from typing import Any

from workbench.errors import InputError
from workbench.potentials.base import option_names
from workbench.potentials.table import potential_class
from workbench.study.parameters import corpus_entries, listed, mapping, read_tuned, seed_list
from workbench.study.runs import model_settings
from workbench.tagging.config import RunConfig
from workbench.tagging.setup import POTENTIAL_SETTINGS

log = logging.getLogger("workbench")
Grids = Sequence[Mapping[str, Any]]


def grid_configs(parameters: Mapping[str, Any], grids: Grids) -> list[RunConfig]:
    """A setting that suits only some of the runs, such as `emission`, goes to those alone."""
    wanted = list(_wanted(parameters, grids))
    unsuited = [_unsuited(settings) for settings in wanted]
    # One that suits none stays, for RunConfig to refuse with its reason.
    suited = {name for s, out in zip(wanted, unsuited, strict=True) for name in s.keys() - out}
    return [
        _for_demo(RunConfig(**{name: s[name] for name in s.keys() - (out & suited)}))
        for s, out in zip(wanted, unsuited, strict=True)
    ]


def _for_demo(config: RunConfig) -> RunConfig:
    """A small, short run is enough for the built-in corpus. No other corpus is cut down."""
    if (config.corpus, config.recipe) != ("demo", "fast"):
        return config
    small = {
        **{"hidden_size": 80, "word_size": 32, "rank": 32},
        **{"batch_size": 32, "dropout": 0.33, "word_dropout": 0.25},
        "epochs": round(
            (5 if "features" in config.inputs else 10) / max(config.fraction, 0.1) ** 0.5
        ),
        "learning_rate": {"transformer": 0.005, "lan": 0.012}.get(config.encoder, 0.02),
    }
    return config.replace(**{name: small[name] for name in small.keys() - config.model_fields_set})


def _unsuited(settings: Mapping[str, Any]) -> set[str]:
    potential, inputs = potential_class(settings["potential"]), str(settings["inputs"])
    options = set(option_names(potential))
    suits = {
        "vectors": "word" in inputs,
        "bert": "bert" in inputs,
        "encoder": potential.needs_encoder,
        "layers": potential.needs_encoder,
        "emission": "emission" in options,
        "edge_embedding": "edge_embedding" in options,
        "potential_options": mapping("potential_options", settings.get("potential_options")).keys()
        <= options,
    }
    return {name for name, suited in suits.items() if not suited}


def _wanted(parameters: Mapping[str, Any], grids: Grids) -> Iterator[dict[str, Any]]:
    """The settings of every run: each grid's axes, crossed with the corpora, inputs and seeds.

    Later ones win: the notebook's plain parameters, a corpus's own entry, `settings`, `tuned`,
    and the axes. A grid has the axis `model`, and may have `corpora` of its own.
    """
    given = mapping("settings", parameters["settings"])
    swept = set.intersection(*(set(grid) for grid in grids)) | {"corpus", "potential", "seed"}
    if clash := sorted(swept & given.keys()):
        raise InputError(f"This study varies {clash[0]} itself, so settings may not hold it.")
    plain = {
        name: parameters[name] for name in ("fraction", "recipe", "vectors") if name in parameters
    }
    tuned, seeds = read_tuned(parameters.get("tuned")), seed_list(parameters["seeds"])
    for grid in grids:
        axes = {name: listed(name, values) for name, values in grid.items() if name != "corpora"}
        entries = corpus_entries(grid.get("corpora", parameters["corpora"]))
        for entry, inputs in product(entries, listed("inputs", parameters["inputs"])):
            base = {"constraints": "none", "split": True, "inputs": inputs} | plain | entry | given
            if tuned and all(winner["corpus"] != _name(base) for winner in tuned):
                log.warning("The tuned settings have nothing for %s.", _name(base))
            # Seed by seed, so that a study cut short has whole seeds, and timings share any drift.
            for seed, *values in product(seeds, *axes.values()):
                cell = dict(zip(axes, values, strict=True))
                model = str(cell.pop("model"))
                if model == "lan" and "bert" in str(base["inputs"]):
                    continue  # as in the paper
                cell |= model_settings(model) | {"seed": seed}
                yield base | _winner(tuned, base | cell, model) | cell


def _name(settings: Mapping[str, Any]) -> str:
    return Path(str(settings["corpus"])).absolute().name


def _winner(tuned: list[dict[str, Any]], base: Mapping[str, Any], model: str) -> dict[str, Any]:
    """The settings tuned for this corpus, task and model: with these inputs, if there are any."""
    found = [
        winner
        for winner in tuned
        if (winner["corpus"], winner["model"]) == (_name(base), model)
        and base.get("task") in (None, winner["task"])
    ]
    if len({winner["task"] for winner in found}) > 1:
        raise InputError(f"{base['corpus']} was tuned for several tasks. Name one, as corpus:task.")
    if not found:
        return {}
    winner = min(found, key=lambda winner: winner.get("inputs") != base["inputs"])
    settings = mapping("tuned", winner["settings"])
    # A learning rate does not carry over to another recipe or encoder; a potential's sizes do.
    encoder = base.get("encoder", "bilstm")
    alike = winner.get("recipe") == base["recipe"] and winner.get("encoder") in (encoder, None)
    return {name: settings[name] for name in settings if alike or name in POTENTIAL_SETTINGS}
