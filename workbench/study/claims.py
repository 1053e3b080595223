"""Claims, and the contrasts that test them."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from workbench.errors import InputError

Selection = Mapping[str, Any]


class Contrast(NamedTuple):
    """A weighted sum of mean scores, claimed to lie between `above` and `below`."""

    name: str
    terms: Sequence[tuple[float, Selection]]
    above: float = 0.0
    below: float = math.inf
    value: str = "test"
    size: Any = None

    def published(self, size: "float | Contrast") -> "Contrast":
        """Give the effect that a paper reports, or the contrast to look up in our two papers."""
        return self._replace(size=size)

    def within(self, margin: float) -> "Contrast":
        """Claim equivalence instead: finding no difference does not show that there is none."""
        if not isinstance(margin, int | float) or not margin > 0:
            raise InputError(f"margin must be a number above 0, not {margin!r}.")
        return self._replace(above=-margin, below=margin)

    def at_most(self, bound: float) -> "Contrast":
        return self._replace(above=-math.inf, below=bound)


class Claim(NamedTuple):
    """Supported when every one of its contrasts is, and contradicted when any one is.

    `runs` are the runs to test it on, where those are not the study's main ones.
    """

    text: str
    contrasts: Sequence[Contrast]
    runs: pd.DataFrame | None = None


def gap(first: str, second: str, *, value: str = "test", **at: Any) -> Contrast:
    """The model `first` minus the model `second`, both at the settings `at`."""
    terms = [(1.0, {"model": first, **at}), (-1.0, {"model": second, **at})]
    suffix = "".join(f", {name} {setting}" for name, setting in at.items())
    return Contrast(
        f"{first} - {second}{suffix}" + ("" if value == "test" else f" ({value})"),
        terms,
        value=value,
    )


def effect(model: str, setting: str, first: Any, second: Any, *, value: str = "test") -> Contrast:
    """One model with `setting` at `first`, minus the same with it at `second`."""
    terms = [(1.0, {"model": model, setting: first}), (-1.0, {"model": model, setting: second})]
    return Contrast(f"{model}: {setting} {first} minus {setting} {second}", terms, value=value)


def wider_gap(first: str, second: str, setting: str, wide: Any, narrow: Any) -> Contrast:
    """The gap between two models with `setting` at `wide`, minus their gap with it at `narrow`."""
    terms = [
        *gap(first, second, **{setting: wide}).terms,
        *gap(second, first, **{setting: narrow}).terms,
    ]
    return Contrast(f"({first} - {second}): at {setting} {wide} minus at {setting} {narrow}", terms)
