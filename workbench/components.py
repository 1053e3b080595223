"""What inputs, encoders, potentials and criteria share: a class, its options, and a name."""

import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, TypeVar

from torch import nn

from workbench.errors import InputError, unknown_name

Settings = Mapping[str, Any]
_signature = cache(inspect.signature)


class Component(nn.Module):
    """A part of a tagger. A run gives it those of its settings that its constructor names."""

    search_space: ClassVar[Mapping[str, Any]] = {}
    """What `Study.tune` tries, by setting or option: a range (low, high), or a list of choices.

    It adds to that of the base classes, from which None takes a name away.
    """

    _positional: ClassVar[int] = 1  # how many of its first arguments are no options
    _offered: ClassVar[set[str] | None] = None  # the settings that it may name, if not all

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        """The run's settings that decide what it computes. Those of no component go unrecorded."""
        return offered_settings(cls)

    def parameter_groups(self) -> dict[float | str, Iterable[nn.Parameter]]:
        """Weights that learn at a multiple of the rate, by that multiple or the setting for it."""
        tables = (m for m in self.modules() if isinstance(m, nn.Embedding) and m.sparse)
        return {"table_rate": [weight for table in tables for weight in table.parameters()]}


def option_names(component: type[Component]) -> list[str]:
    """The options that a constructor names, with those it hands on to a base through `**`."""
    names: list[str] = []
    for owner in component.__mro__[: component.__mro__.index(Component)]:
        if "__init__" not in vars(owner):
            continue
        given = list(_signature(vars(owner)["__init__"]).parameters.values())[
            1 + component._positional :
        ]
        names += [p.name for p in given if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
        if not any(p.kind is p.VAR_KEYWORD for p in given):
            break
    return list(dict.fromkeys(names))


def offered_settings(component: type[Component]) -> set[str]:
    """Its other options keep their defaults, though a run has a setting of their name."""
    names = set(option_names(component))
    return names if component._offered is None else names & component._offered


def options_for(component: type[Component], offered: Settings) -> dict[str, Any]:
    return {name: offered[name] for name in option_names(component) if name in offered}


C = TypeVar("C", bound=Component)
T = TypeVar("T", bound=type)


def constructed(kind: type[C], options: Settings) -> C:
    """A user's class, built from keywords alone."""
    try:
        inspect.signature(kind).bind(**options)
    except TypeError as error:
        raise InputError(f"Cannot build {kind.__name__}: {error}. Give it a default.") from None
    if not hasattr(made := kind(**options), "_modules"):
        raise InputError(f"{kind.__name__}.__init__ must first call super().__init__().")
    return made


class Registry(dict[str, type[C]]):
    """One kind of component by name. `built_in` gives each as "file:Class", beside `base`."""

    def __init__(self, base: type[C], built_in: Mapping[str, str]) -> None:
        package = base.__module__.rpartition(".")[0]
        super().__init__({name: resolve_name(f"{package}.{at}") for name, at in built_in.items()})
        self.base, self.kind, self.built_in = base, base.__name__.lower(), tuple(built_in)

    def __missing__(self, name: str) -> type[C]:
        raise InputError(
            f"{unknown_name(self.kind, name, self)} "
            f"One of your own is known once its @register_{self.kind} has run: see --import."
        )

    def find(self, component: object) -> type[C]:
        """The class that is given, or named."""
        found = self[component] if isinstance(component, str) else component
        if not (isinstance(found, type) and issubclass(found, self.base)):
            raise InputError(f"Expected a subclass of workbench.{self.base.__name__}: {found!r}.")
        return found

    def decorator(self, name: str) -> Callable[[T], T]:
        """Registering a name again replaces the class, so that a cell can be run twice."""
        if not isinstance(name, str) or not name:
            raise InputError(f'Your {self.kind} needs a name: write @register_{self.kind}("mine").')
        if name in self.built_in:
            raise InputError(f"{name!r} is a built-in {self.kind}. Give yours another name.")

        def register(component: T) -> T:
            self[name] = self.find(component)
            return component

        return register


def import_components(modules: Iterable[str]) -> None:
    """Run users' modules, given by name or as .py files, so that they register their classes."""
    for module in modules:
        path = Path(module)
        folder, name = (path.parent, path.stem) if path.suffix == ".py" else (Path(), module)
        sys.path.insert(0, str(folder.absolute()))
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            raise InputError(f"Cannot import {module}: {error}.") from None
