"""How every figure looks: its panels, its legend, and each model's colour."""

import math
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from workbench.encoders.registry import ENCODERS
from workbench.potentials.registry import POTENTIALS
from workbench.settings.parts import encoder_models

_CJK_FONT = re.compile(r"SansCJK.*Regular|SourceHanSans|wqy-|Hiragino Sans|Arial Unicode|msyh\.")


def cjk_fonts() -> list[str]:
    """Found by file name, since matplotlib's own list misses fonts installed after it."""
    files = sorted(filter(_CJK_FONT.search, font_manager.findSystemFonts()))[:1]
    for file in files:
        font_manager.fontManager.addfont(file)
    return [font_manager.FontProperties(fname=file).get_name() for file in files]


STYLE: dict[Any, Any] = {
    "font.family": ["DejaVu Sans", *cjk_fonts()],
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "0.9",
    "legend.frameon": False,
    "pdf.fonttype": 42,
    "text.parse_math": False,
}
# From Okabe and Ito's and Paul Tol's colour-blind-safe palettes. Markers repeat the distinction.
_COLOURS = """CC6677 DDCC77 661100 888888 000000 56B4E9 009E73 E69F00 0072B2 D55E00 CC79A7 999933
882255 44AA99 332288"""
_LOOKS = zip((f"#{colour}" for colour in _COLOURS.split()), "H8*vo<>P^spXDhd", strict=True)
_BUILT_IN = [name for name in encoder_models() if name in ENCODERS.built_in]
LOOKS = dict(zip([*_BUILT_IN, *POTENTIALS.built_in], _LOOKS, strict=False))
SPARE_COLOURS = ("#117733", "#AA4499", "#6699CC", "#997700")
LEGEND_INCHES = 1.3  # the width that a figure sets aside for it


Look = dict[str, Any]


def looks(models: Iterable[str]) -> dict[str, Look]:
    """A built-in model looks the same in every figure. Any other gets what the rest left free."""
    names = sorted(set(models))
    found = {model: LOOKS[model] for model in names if model in LOOKS}
    colours = [*SPARE_COLOURS, *(colour for colour, _ in reversed(LOOKS.values()))]
    markers = [marker for _, marker in LOOKS.values()]
    for model in (model for model in names if model not in LOOKS):
        used = [part for pair in found.values() for part in pair]
        found[model] = min(colours, key=used.count), min(markers, key=used.count)
    return {model: {"color": one[0], "marker": one[1]} for model, one in found.items()}


def panels_for(
    notes: Sequence[str], count: int, height: float, columns: int = 0, **share: Any
) -> tuple[Figure, list[Axes]]:
    columns = columns or min(count, 2 if count == 4 else 3)
    rows = math.ceil(count / columns)
    size = (2.6 + 2.6 * columns, 0.7 + height * rows)
    figure = Figure(figsize=size, dpi=110, layout="constrained")
    axes = list(figure.subplots(rows, columns, squeeze=False, **share).flat)
    for unused in axes[count:]:
        unused.remove()
    if notes:
        text = textwrap.fill(" ".join(notes), round(16 * size[0]))
        figure.suptitle(text, fontsize=8, color="0.35")
        figure.set_figheight(size[1] + 0.14 * text.count("\n"))
    return figure, axes[:count]


def add_legend(figure: Figure) -> None:
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries.update(zip(labels, handles, strict=True))
    labels = [textwrap.fill(label, 40) for label in entries]
    outside: Any = "outside right center"  # which matplotlib's types leave out
    legend = figure.legend(entries.values(), labels, loc=outside)
    # The figure grows to hold it, or it would squeeze the axes and run off the page.
    width, height = (side / figure.dpi for side in legend.get_window_extent().size)
    figure.set_figwidth(figure.get_figwidth() + max(0, width - LEGEND_INCHES))
    figure.set_figheight(max(figure.get_figheight(), height + 0.3))


def wrapped(dataset: object) -> str:
    return textwrap.fill(str(dataset), 36)


def metric_name(runs: pd.DataFrame) -> str:
    return " or ".join({"f1": "F1"}.get(name, name) for name in runs["metric"].unique())
