"""The pieces of every view, as HTML. A `str` is always escaped, and a `Markup` never again."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from markupsafe import Markup, escape

from workbench.study.figures import LOOKS

STYLE = Markup(f"<style>{Path(__file__).with_name('style.css').read_text()}</style>")
# The colour-blind-safe colours of the figures, less those too dark for a dark page.
_TINTS = ("three-bilinear", "d-pentalinear", "trilinear", "two-bilinear", "d-quadrilinear")
PALETTE = [LOOKS[name][0] for name in (*_TINTS, "concat-1word", "d-trilinear", "lstm", "edge-1")]
BLUE, ORANGE = "59 143 212", "230 110 20"
WIDEST_WITH_LEVEL_HEADS = 10


class Page(Markup):
    """Finished HTML. It shows itself as a cell's result, and is the value of an HTML widget."""

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<HTML view>"


class Chip(NamedTuple):
    """words[start:end], coloured by `type`."""

    start: int
    end: int
    type: str
    confidence: float | None = None


def tag(name: str, *children: object, kind: str = "", **attributes: object) -> Markup:
    """An element of the class `wb-<kind>`. Empty attributes are left out."""
    attributes["class"] = " ".join(f"wb-{one}" for one in kind.split())
    pairs = (Markup(' {}="{}"').format(*pair) for pair in attributes.items() if pair[1])
    return Markup("<{0}{1}>{2}</{0}>").format(
        name, Markup().join(pairs), Markup().join(map(escape, children))
    )


def page(*children: object) -> Page:
    # Without these two classes, Jupyter reads the text between two $ signs as mathematics.
    wrapper = Markup('{}<div class="wb mathjax_ignore tex2jax_ignore">{}</div>')
    return Page(wrapper.format(STYLE, Markup().join(map(escape, children))))


def note(text: str) -> Markup:
    return tag("div", text, kind="note")


def warning(text: object) -> Markup:
    return tag("div", text, kind="warning")


def heading(text: str) -> Markup:
    return tag("div", text, kind="heading")


def card(title: str, *children: object, synthetic: bool = False) -> Markup:
    badge = tag("span", "synthetic data", kind="badge") if synthetic else ""
    return tag("div", tag("div", title, badge, kind="title"), *children, kind="card")


def columns(cards: Iterable[Markup], *, roomy: bool = False) -> Markup:
    return tag("div", *cards, kind="columns roomy" if roomy else "columns")


def bar(share: float, text: str) -> Markup:
    return tag("span", kind="bar", style=f"--share:{share:.1%}") + text


def table(header: Iterable[object], rows: Iterable[Sequence[object]]) -> Markup:
    head = tag("thead", tag("tr", *(tag("th", name) for name in header)))
    body = (tag("tr", tag("th", row[0]), *(tag("td", cell) for cell in row[1:])) for row in rows)
    return tag("div", tag("table", head, tag("tbody", *body), kind="list"), kind="scroll")


def colours_of(types: Iterable[str]) -> dict[str, str]:
    return {kind: PALETTE[index % len(PALETTE)] for index, kind in enumerate(sorted(set(types)))}


def sentence(
    words: Sequence[str],
    chips: Iterable[Chip],
    colours: Mapping[str, str],
    marked: Collection[int] = (),
) -> Markup:
    """Words with their spans coloured, and those at the `marked` indexes in bold."""
    pieces = [tag("b", w, kind="marked") if i in marked else w for i, w in enumerate(words)]
    gaps = [" " * _spaced(*pair) for pair in zip(["", *words], words, strict=False)]
    characters = all(len(word) == 1 for word in words)
    for start, end, kind, confidence in sorted(chips, reverse=True):
        spaced = range(0) if characters else range(start + 1, end)
        inside = (gaps[i] * (i in spaced) + escape(pieces[i]) for i in range(start, end))
        caption = [tag("b", kind)] * bool(kind)
        caption += [] if confidence is None else [escape(percent(confidence))]
        small = tag("small", Markup(" ").join(caption)) if caption else ""
        colour = f"--colour:{colours.get(kind, PALETTE[0])}"
        pieces[start:end] = [tag("span", *inside, small, kind="span", style=colour)]
        gaps[start:end] = [" "]
        gaps[start + 1 : start + 2] = [" "] * (start + 1 < len(gaps))
    parts = (part for pair in zip(gaps, pieces, strict=True) for part in pair)
    return tag("div", *parts, kind="sentence", dir="auto")


def _spaced(before: str, word: str) -> bool:
    """Chinese and Japanese characters stand together."""
    return not all(east_asian_width(sign) in ("W", "F") for sign in before[-1:] + word[:1])


def percent(probability: float) -> str:
    """Never 100% or 0% by rounding alone."""
    if 0.995 <= probability < 1 or 0 < probability < 0.005:
        return ">99%" if probability > 0.5 else "<1%"
    return f"{probability:.0%}"


def heat_map(
    rows: Sequence[object],
    heads: Sequence[str],
    shades: np.ndarray,
    texts: Sequence[Sequence[str]],
    *,
    chosen: Collection[tuple[int, int]] = (),
    narrow: bool = False,
) -> Markup:
    """`shades` run from -1 (orange) through 0 to 1 (blue). `chosen` cells are outlined."""
    lines = []
    for row, (name, values) in enumerate(zip(rows, shades.tolist(), strict=True)):
        # There may be thousands of cells, each holding only a number, so `tag` is bypassed.
        cells = "".join(
            "<td" + ' class="wb-chosen"' * ((row, column) in chosen) + f"{_tint(shade)}>{text}</td>"
            for column, (shade, text) in enumerate(zip(values, texts[row], strict=True))
        )
        lines.append(tag("tr", tag("th", tag("bdi", name)), Markup(cells)))
    head = tag("tr", tag("th"), *(tag("th", tag("bdi", name), title=name) for name in heads))
    kind = "heat narrow" if narrow or len(heads) > WIDEST_WITH_LEVEL_HEADS else "heat"
    return tag(
        "div", tag("table", tag("thead", head), tag("tbody", *lines), kind=kind), kind="scroll"
    )


def _tint(shade: float) -> str:
    # Stopping short of full colour keeps both black and white text readable.
    colour = f"rgb({BLUE if shade > 0 else ORANGE}/{0.06 + 0.69 * min(1, abs(shade)):.2f})"
    return f' style="background:{colour}"' if abs(shade) >= 0.005 else ""
