"""From a grid of settings to the config of each run."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from workbench.components import Settings
from workbench.errors import InputError
from workbench.settings.config import DEFAULTS, RunConfig
from workbench.settings.parts import OPTIONS
from workbench.settings.recipes import recipe_settings
from workbench.training.criteria import trained_parts

Given = tuple[str, str | None]  # a setting, and the option if it holds options


def crossed_configs(bases: Iterable[RunConfig], axes: Mapping[str, Any]) -> list[RunConfig]:
    grid = {name: _values(name, values) for name, values in axes.items()}
    return suited_configs(
        base.model_dump(exclude_unset=True) | dict(zip(grid, values, strict=True))
        for base in bases
        for values in product(*grid.values())
    )


def _values(name: str, values: Any) -> list[Any]:
    if isinstance(values, str | dict) or not isinstance(values, Iterable):
        return [values]
    if not (listed := values.tolist() if hasattr(values, "tolist") else list(values)):
        raise InputError(f"The list of values for {name} is empty.")
    return listed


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
    settings = completed(given)
    named = RunConfig(inputs=settings["inputs"], potential=settings["potential"])
    parts = trained_parts(settings | {"inputs": named.inputs})
    idle = parts.idle_switches(settings)
    for name, value in given.items():
        if name in OPTIONS and isinstance(value, dict):
            yield from (((name, key), key in parts.options_taken(name)) for key in value)
        else:
            yield (name, None), name not in idle


def completed(given: Settings) -> dict[str, Any]:
    given = {name: value for name, value in given.items() if value is not None}
    return DEFAULTS | recipe_settings(DEFAULTS | given) | given


def constrained_twins(configs: Collection[RunConfig]) -> dict[RunConfig, RunConfig]:
    """For each config with no constraints, the one among these that differs in decoding alone."""

    def rest(config: RunConfig) -> str:
        return config.model_dump_json(exclude={"constraints"})

    constrained = {rest(config): config for config in configs if config.constraints == "decode"}
    plain = (config for config in configs if constrained and config.constraints == "none")
    return {config: constrained[rest(config)] for config in plain if rest(config) in constrained}
