"""The settings that a search chose: as YAML, and applied to another study's runs."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import yaml

from workbench.errors import InputError
from workbench.files import write_text
from workbench.potentials.base import OWN_SETTINGS
from workbench.runs.keys import PLACES, run_key
from workbench.settings.config import DEFAULTS, RunConfig, recorded
from workbench.settings.machine import MACHINE_SETTINGS
from workbench.settings.migration import RETIRED, recipe_of_winners_1, without_retired
from workbench.settings.parts import model_name
from workbench.study.notebook.parameters import mapping, read_mapping
from workbench.study.search.spaces import with_values
from workbench.study.search.trials import Chosen, Search

FORMAT_VERSION = 2
Winner = dict[str, Any]
"""`each_seed` has what each seed's own search chose, and `settings` serves any other seed."""
_NAMES = ("corpus", "task", "model", "inputs", "recipe", "encoder", "synthetic")
_ALWAYS_TELLING = ("fraction", "layers", "criterion", "vectors", "bert", "dictionary")
_OF_A_SEARCH = ("rest", "trials", "searched")
_OF_THE_STUDY = (*PLACES, "seed", "potential")
log = logging.getLogger("workbench")


def winners_of(searches: Mapping[RunConfig, Search], matched: bool) -> Iterator[Winner]:
    """`searches` has each config as it was given, before any matching."""
    swept = swept_names(searches)
    # Configs that make the same run, as constraints do on POS tags, share a search. Each needs it.
    cells = {c.model_copy(update={"seed": 0}): search for c, search in searches.items()}
    for config, search in cells.items():
        seed = max(search.by_seed, key=lambda seed: search.best(seed).dev)
        best, settings = search.best(seed), recorded(config)
        telling = dict.fromkeys([*_ALWAYS_TELLING, *sorted(swept[_model(config)])])
        named = {*_NAMES, *search.space}
        held = config.model_fields_set - {*named, *telling, *_OF_THE_STUDY}
        yield {name: best.run[name] for name in _NAMES} | {
            "corpus": _corpus(config),
            "at": {name: settings[name] for name in telling if name not in named},
            "held": {name: getattr(config, name) for name in DEFAULTS if name in held},
            "rest": _rest(config, search.space, matched),
            "trials": search.budget,
            "dev": round(best.dev, 2),
            "searched": list(search.space),
            "at_edge": search.at_edge,
            "settings": search.winning_values(seed),
            "each_seed": {seed: search.winning_values(seed) for seed in search.by_seed},
        }


def _rest(config: RunConfig, searched: Iterable[str], matched: bool) -> str:
    """A hash of all the settings that a search did not choose."""
    settings = recorded(config)
    rest = {name: settings[name] for name in settings.keys() - {*searched, "seed", "task"}}
    return run_key(rest, {"match": "parameters" * matched})


def newest_winners(winners: Iterable[Winner]) -> list[Winner]:
    """More seeds of the same search add to those that it had."""
    newest: dict[str, Winner] = {}
    for winner in winners:
        old = newest.get(cell := repr([winner.get(name) for name in (*_NAMES, "at")]), {})
        if all(name in old and old[name] == winner.get(name) for name in _OF_A_SEARCH):
            winner = winner | {"each_seed": old.get("each_seed", {}) | winner.get("each_seed", {})}
        newest[cell] = winner
    return list(newest.values())


def _model(config: RunConfig) -> tuple[str, str | None, str]:
    return config.corpus, config.task, model_name(dict(config))


def swept_names(configs: Iterable[RunConfig]) -> dict[Any, set[str]]:
    """For each model on each corpus, the settings in which its runs differ."""
    firsts: dict[Any, RunConfig] = {}
    swept: dict[Any, set[str]] = {}
    for config in configs:
        first = firsts.setdefault(model := _model(config), config)
        differing = {name for name, value in config if value != getattr(first, name)}
        swept.setdefault(model, set()).update(differing - {"seed", *MACHINE_SETTINGS})
    return swept


def as_yaml(winners: Sequence[Winner]) -> str:
    """It is also a papermill parameter file, whose one parameter is `tuned`."""
    versioned = [{**winner, "format_version": FORMAT_VERSION} for winner in winners]
    return yaml.safe_dump({"tuned": versioned}, sort_keys=False, allow_unicode=True)


def write_winners(path: Path, winners: Sequence[Winner]) -> None:
    """It replaces earlier winners, and no other file, such as a user's own settings.yaml."""
    if path.is_file() and path.read_bytes()[:6] not in (b"tuned:", b""):
        raise InputError(f"{path} exists, and holds no tuned settings. Choose another name.")
    write_text(path, as_yaml(winners))


def read_winners(source: Any) -> list[Winner]:
    """From a file's path, or the list in that file."""
    if isinstance(source, str | Path):
        source = read_mapping(Path(source)).get("tuned", "")
    kinds = {
        "settings": dict | None,
        "at": dict,
        "held": dict,
        "each_seed": dict,
        "seed": int,
        "trials": int,
        "searched": list,
        "format_version": int,
    }
    for winner in source if isinstance(source, list) else [source] * (source is not None):
        if not (
            isinstance(winner, dict)
            and {"corpus", "task", "model", "settings"} <= winner.keys()
            and all(isinstance(winner[name], kinds[name]) for name in kinds.keys() & winner.keys())
            and all(
                str(s).isdecimal() and isinstance(own, dict)
                for s, own in winner.get("each_seed", {}).items()
            )
            and DEFAULTS.keys() >= without_retired(winner.get("at", {})).keys()
        ):
            raise InputError(
                "Tuned settings must be a settings.yaml or tuned.yaml that a study wrote."
            )
        if winner.get("format_version", 1) > FORMAT_VERSION:
            raise InputError("These settings were written by a newer crf-workbench. Upgrade it.")
    return [_current(winner) for winner in source or []]


def _current(winner: Winner) -> Winner:
    named = ("at", "held", "settings")
    parts: Winner = {name: without_retired(winner[name]) for name in named if winner.get(name)}
    if "searched" in winner:
        parts["searched"] = [name for name in winner["searched"] if name not in RETIRED]
    if "each_seed" in winner:
        parts["each_seed"] = {
            int(s): without_retired(own) for s, own in winner["each_seed"].items()
        }
    if winner.get("format_version", 1) == 1 and "rest" in winner:
        was = recipe_of_winners_1(winner.get("recipe"), bool(winner.get("at", {}).get("vectors")))
        searched = parts.get("searched", [])
        parts["held"] = {n: was[n] for n in was if n not in searched} | parts.get("held", {})
    return winner | parts


def with_winners(
    configs: Sequence[RunConfig], winners: Sequence[Winner], matched: bool
) -> list[tuple[RunConfig, Chosen]]:
    """Each config under its model's winner, which changes no setting that the study sweeps."""
    if not winners:
        return [(config, Chosen()) for config in configs]
    for name in sorted({_corpus(config) for config in configs} - {w["corpus"] for w in winners}):
        log.warning("The tuned settings have nothing for %s.", name)
    for seed in {config.seed for config in configs} & {w.get("seed") for w in winners}:
        log.warning(f"The seed {seed} chose the tuned settings, so its runs are no fresh test.")
    swept, found = swept_names(configs), []
    for config in configs:
        winner, exact = _nearest(winners, config)
        # A learning rate does not carry over to another recipe or encoder; a potential's sizes do.
        encoders = (config.encoder, None)
        alike = winner.get("recipe") == config.recipe and winner.get("encoder") in encoders
        held, searched = (winner.get("held", {}), winner.get("searched", [])) if alike else ({}, [])
        # What only follows from an axis, as a rate does from the encoder, is the winner's to set.
        fixed = swept[_model(config)] & config.model_fields_set
        config = config.replace(
            **{n: held[n] for n in held.keys() - config.model_fields_set - fixed}
        )
        own = winner.get("each_seed", {}).get(config.seed)
        settings = mapping("tuned", winner.get("settings") if own is None else own)
        values = {
            n: settings[n] for n in settings if (alike or n in OWN_SETTINGS) and n not in fixed
        }
        # Constraints that only decode change no training, so a search holds with or without them.
        decodings = ("none", "decode") if config.constraints != "train" else ("train",)
        decoded = (config.model_copy(update={"constraints": kind}) for kind in decodings)
        rests = [_rest(one, searched, matched) for one in decoded]
        exact &= winner.get("rest") in rests and fixed.isdisjoint(searched)
        names = tuple(name for name in dict.fromkeys([*searched, *values]) if name not in fixed)
        chosen = Chosen(names, winner.get("trials", 0), own is not None, config)
        chosen = chosen._replace(borrowed=own is None and "each_seed" in winner)
        found.append((with_values(config, values), chosen if exact else Chosen(names)))
    return found


def _corpus(config: RunConfig) -> str:
    return Path(config.corpus).absolute().name


def _nearest(winners: Sequence[Winner], config: RunConfig) -> tuple[Winner, bool]:
    """The winner for this corpus, task and model, and whether it was tuned at these settings."""
    found = [
        winner
        for winner in winners
        if (winner["corpus"], winner["model"]) == (_corpus(config), model_name(dict(config)))
        and config.task in (None, winner["task"])
    ]
    if len({winner["task"] for winner in found}) > 1:
        raise InputError(f"{config.corpus} was tuned for several tasks. Name one, as corpus:task.")
    settings = recorded(config)

    def distance(winner: Winner) -> list[int]:
        named = [winner.get(name) != settings[name] for name in ("inputs", "recipe", "encoder")]
        return [*named, sum(settings[name] != at for name, at in winner.get("at", {}).items())]

    winner = min(found, key=distance, default={})
    return winner, not any(distance(winner))
