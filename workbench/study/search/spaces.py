"""What a search may try for a model: the ranges that its components declare, and the user's."""

import math
import zlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import binom, qmc

from workbench.components import option_names
from workbench.errors import InputError, unknown_name
from workbench.runs.keys import PLACES
from workbench.settings.config import DEFAULTS, RunConfig, recorded
from workbench.settings.parts import OPTIONS
from workbench.training.criteria import trained_parts


class Bounds(NamedTuple):
    low: float
    high: float
    whole: bool

    @property
    def log(self) -> bool:
        return self.low > 0 and self.high >= 5 * self.low

    def at(self, share: float) -> float:
        low, high = (self.low - 0.5, self.high + 0.5) if self.whole else self[:2]
        value = low * (high / low) ** share if self.log else low + share * (high - low)
        # Three digits read well, and come out the same on every machine.
        rounded = round(value) if self.whole else float(f"{value:.3g}")
        return min(max(rounded, self.low), self.high)


Space = dict[str, Bounds | list[Any]]
"""By setting; a component's own option is named as in `potential_options.tables`."""

PARTS = 3  # of a range: so many trials in a row try each part once
_RATES, _RATE_SPAN = ("learning_rate", "bert_rate"), 3
_NOT_SEARCHED = {*PLACES, *OPTIONS, "task", "fraction", "inputs", "seed", "potential", "encoder"}


def spaces(
    held: Iterable[tuple[RunConfig, Collection[str]]], given: Mapping[str, Any]
) -> list[Space]:
    """For each config, all that is declared but not `held`, and all of `given` that it reads."""
    held, used = list(held), set[str]()
    for config, _ in held:
        used |= {name for name in given if _places(config, name)}
    for name in given.keys() - used:
        if name in _NOT_SEARCHED:
            raise InputError(f"{name} cannot be searched. Make it an axis of the study.")
        if name not in DEFAULTS:
            raise unknown_name("setting or option in space", name, DEFAULTS)
        if given[name] is not None:
            raise InputError(f"space has {name}, which no model of this study reads.")
    return [_space(config, own, given) for config, own in held]


def _places(config: RunConfig, name: str) -> list[str]:
    """What a name stands for in this run: a setting, or its components' options, or nothing."""
    parts, (options, _, option) = trained_parts(dict(config)), name.rpartition(".")
    if name in parts.settings_read(dict(config)):
        return [name] * (name not in _NOT_SEARCHED)
    owners = [o for o in OPTIONS if options in ("", o) and option in parts.options_taken(o)]
    is_read = name == "epochs" or recorded(config).get(name) is not None
    return [f"{o}.{option}" for o in owners] or [name] * (is_read and name not in _NOT_SEARCHED)


def _space(config: RunConfig, held: Collection[str], given: Mapping[str, Any]) -> Space:
    ranges: dict[str, Any] = {
        name: (rate / _RATE_SPAN, rate * _RATE_SPAN)
        for name in _RATES
        if isinstance(rate := getattr(config, name), float) and rate
    }
    ranges["dropout"] = (0.0, 0.3) if config.bert_rate else (0.15, 0.65)
    parts = trained_parts(dict(config))
    for kind in parts.classes():
        own = {o for o, role in OPTIONS.items() if getattr(parts, role) is kind}
        for base in reversed(kind.__mro__):
            for name, values in vars(base).get("search_space", {}).items():
                if name not in (*DEFAULTS, *option_names(kind)) and base is kind:
                    raise InputError(f"{kind.__name__}.search_space has {name!r}: no such option.")
                places = (p for p in _places(config, name) if p.partition(".")[0] in (name, *own))
                ranges |= dict.fromkeys(places, values)
    ranges = {place: values for place, values in ranges.items() if place not in held}
    ranges |= {place: given[name] for name in given for place in _places(config, name)}
    return {place: _range(place, v) for place, v in ranges.items() if v is not None}


def _range(name: str, values: Any) -> Bounds | list[Any]:
    if isinstance(values, dict) and values.keys() == {"low", "high"}:  # YAML has no tuples
        values = values["low"], values["high"]
    if isinstance(values, list | range) and len(values):
        return list(values)
    numbers = isinstance(values, tuple) and all(type(value) in (int, float) for value in values)
    if not (numbers and len(values) == 2 and -math.inf < values[0] < values[1] < math.inf):
        raise InputError(
            f"The space of {name} must be a list of choices, a range (low, high) or None, "
            f"not {values!r}. In YAML a range is {{low: 0.1, high: 0.5}}."
        )
    low, high = values
    whole = type(low) is type(high) is int and type(DEFAULTS.get(name)) is not float
    return Bounds(low, high, True) if whole else Bounds(float(low), float(high), False)


def shares(name: str, seed: int, count: int) -> list[float]:
    """Where in its range each trial puts a setting: Latin hypercubes, one after another.

    It depends on the name and the seed alone, so all models that have the setting try the same.
    """
    engine = qmc.LatinHypercube(1, seed=np.random.default_rng([seed, zlib.crc32(name.encode())]))
    return [float(share) for _ in range(0, count, PARTS) for [share] in engine.random(PARTS)][
        :count
    ]


def points(space: Space, seed: int, trials: int) -> list[dict[str, Any]]:
    """What each of a seed's trials changes. The first changes nothing."""
    columns = {
        name: [_value_at(own, share) for share in shares(name, seed, trials - 1)]
        for name, own in space.items()
    }
    return [{}, *({name: columns[name][row] for name in space} for row in range(trials - 1))]


def _value_at(values: Bounds | list[Any], share: float) -> Any:
    return values.at(share) if isinstance(values, Bounds) else values[int(share * len(values))]


def at_edge(space: Space, winners: Sequence[Mapping[str, Any]]) -> list[str]:
    """The ranges whose first or last part has more of the seeds' winners than luck would give."""
    found = []
    for name, own in space.items():
        if isinstance(own, Bounds):
            values = np.array([winner[name] for winner in winners if name in winner])
            most = max((values < own.at(1 / PARTS)).sum(), (values > own.at(1 - 1 / PARTS)).sum())
            found += [name] if binom.sf(most - 1, len(winners), 1 / PARTS) < 0.01 else []
    return found


def with_values(config: RunConfig, values: Mapping[str, Any]) -> RunConfig:
    changes: dict[str, Any] = {}
    for name, value in values.items():
        options, _, option = name.rpartition(".")
        if options in OPTIONS:
            value = changes.get(options, getattr(config, options)) | {option: value}
        changes[options if options in OPTIONS else name] = value
    return config.replace(**changes)


def given_names(config: RunConfig) -> set[str]:
    options = (f"{name}.{option}" for name in OPTIONS for option in getattr(config, name))
    return {*config.model_fields_set, *options}
