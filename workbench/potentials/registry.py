"""Every potential, by name."""

from collections.abc import Callable

from workbench.components import Registry, T
from workbench.potentials.base import Potential

POTENTIALS = Registry(
    Potential,
    {
        "softmax": "additive:Softmax",
        "vanilla": "additive:Vanilla",
        "two-bilinear": "additive:TwoBilinear",
        "three-bilinear": "additive:ThreeBilinear",
        "trilinear": "multilinear:Trilinear",
        "d-trilinear": "multilinear:DTrilinear",
        "d-quadrilinear": "multilinear:DQuadrilinear",
        "d-pentalinear": "multilinear:DPentalinear",
        "concat-1word": "concat:Concat1Word",
        "concat-2word": "concat:Concat2Word",
        "edge-1": "edge:Edge1",
        "edge-2": "edge:Edge2",
    },
)


def register_potential(name: str) -> Callable[[T], T]:
    """A class decorator that makes a potential known by `name`."""
    return POTENTIALS.decorator(name)
