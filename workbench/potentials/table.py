"""The one table from a potential's name to its class."""

import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from pathlib import Path
from typing import TypeVar

from workbench.errors import InputError, unknown_name
from workbench.potentials.additive import Softmax, ThreeBilinear, TwoBilinear, Vanilla
from workbench.potentials.base import EXTRAS, Potential
from workbench.potentials.concat import Concat1Word, Concat2Word
from workbench.potentials.edge import Edge1, Edge2
from workbench.potentials.multilinear import DPentalinear, DQuadrilinear, DTrilinear, Trilinear

POTENTIALS: dict[str, type[Potential]] = {
    "softmax": Softmax,
    "vanilla": Vanilla,
    "two-bilinear": TwoBilinear,
    "three-bilinear": ThreeBilinear,
    "trilinear": Trilinear,
    "d-trilinear": DTrilinear,
    "d-quadrilinear": DQuadrilinear,
    "d-pentalinear": DPentalinear,
    "concat-1word": Concat1Word,
    "concat-2word": Concat2Word,
    "edge-1": Edge1,
    "edge-2": Edge2,
}
BUILT_IN = tuple(POTENTIALS)

P = TypeVar("P", bound=type[Potential])


def register_potential(name: str) -> Callable[[P], P]:
    """A class decorator that makes a potential known by `name`.

    Registering a name again replaces the class, so that a notebook cell can be run twice.
    """
    if not isinstance(name, str) or not name:
        raise InputError('A potential needs a name: write @register_potential("mine").')
    if name in BUILT_IN:
        raise InputError(f"{name!r} is a built-in potential. Give yours another name.")

    def register(potential: P) -> P:
        require_potential(potential)
        POTENTIALS[name] = potential
        return potential

    return register


def import_potentials(modules: Iterable[str]) -> None:
    """Run users' modules, given by name or as .py files, so that they register their potentials."""
    for module in modules:
        path = Path(module)
        folder, name = (path.parent, path.stem) if path.suffix == ".py" else (Path(), module)
        sys.path.insert(0, str(folder.absolute()))
        try:
            import_module(name)
        except ModuleNotFoundError as error:
            raise InputError(f"Cannot import {module}: {error}.") from None


def require_potential(potential: object) -> None:
    if not (isinstance(potential, type) and issubclass(potential, Potential)):
        raise InputError(f"Expected a subclass of workbench.Potential, got {potential!r}.")
    for need in potential.needs:
        if need not in EXTRAS:
            raise unknown_name(f"entry in {potential.__name__}.needs", need, EXTRAS)


def potential_class(name: str) -> type[Potential]:
    if name not in POTENTIALS:
        raise InputError(
            f"{unknown_name('potential', name, POTENTIALS)} "
            "One of your own is known once its @register_potential has run: see --import."
        )
    return POTENTIALS[name]
