"""The pieces of every view, as HTML. A `str` is always escaped, and a `Markup` never again."""

import re
from base64 import b64encode
from collections.abc import Collection, Iterable, Mapping, Sequence
from colorsys import hls_to_rgb
from pathlib import Path
from typing import NamedTuple
from unicodedata import east_asian_width

import numpy as np
from markupsafe import Markup, escape
from matplotlib.colors import to_hex

from workbench.errors import for_a_notebook
from workbench.study.show.style import LOOKS

STYLE = Markup(f"<style>{Path(__file__).with_name('style.css').read_text()}</style>")
_INLINE = dict(re.findall(r"(?m)^\.wb-(\w+) \{ (.*) \}$", STYLE))
# The colour-blind-safe colours of the figures, less those too dark for a dark page.
_TINTS = ("three-bilinear", "d-pentalinear", "trilinear", "two-bilinear", "d-quadrilinear")
PALETTE = [LOOKS[name][0] for name in (*_TINTS, "concat-1word", "d-trilinear", "lstm", "edge-1")]
BLUE, ORANGE = "#3b8fd4", "#e66e14"
MOST_LETTERS_IN_LEVEL_HEADS = 48


class Page(Markup):
    """Finished HTML. It shows itself as a cell's result, and is the value of an HTML widget."""

    def _repr_html_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<HTML view>"


class Picture(Page):
    """As a cell's result it is a PNG, since an untrusted output loses the images in its HTML."""

    png: tuple[bytes, dict[str, object]]

    def _repr_html_(self) -> None:  # type: ignore[override]
        return None

    def _repr_png_(self) -> tuple[bytes, dict[str, object]]:
        return self.png


class Chip(NamedTuple):
    """words[start:end], coloured by `type`."""

    start: int
    end: int
    type: str
    confidence: float | None = None


def tag(name: str, *children: object, kind: str = "", **attributes: object) -> Markup:
    """An element of the class `wb-<kind>`. Empty attributes are left out."""
    attributes["class"] = " ".join(f"wb-{one}" for one in kind.split())
    styles = [*map(_INLINE.get, kind.split()), attributes.get("style")]
    attributes["style"] = "; ".join(map(str, filter(None, styles)))
    pairs = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value)
    return Markup(f"<{name}{pairs}>{''.join(map(escape, children))}</{name}>")


def page(*children: object) -> Page:
    # Without these two classes, Jupyter reads the text between two $ signs as mathematics.
    wrapper = Markup('{}<div class="wb mathjax_ignore tex2jax_ignore">{}</div>')
    return Page(wrapper.format(STYLE, Markup().join(map(escape, children))))


def picture(png: bytes, width: int, alt: str | None) -> Picture:
    image = Markup('<img src="data:image/png;base64,{}" width="{}" alt="{}">')
    shown = Picture(page(image.format(b64encode(png).decode(), width, alt)))
    shown.png = png, {"width": width, "alt": alt}
    return shown


def note(text: str) -> Markup:
    return tag("div", text, kind="note")


def warning(text: object) -> Markup:
    return tag("div", for_a_notebook(str(text)), kind="warning")


def heading(text: str) -> Markup:
    return tag("div", text, kind="heading")


def card(title: str, *children: object, synthetic: bool = False, roomy: bool = False) -> Markup:
    badge = " " + tag("span", "synthetic data", kind="badge") if synthetic else ""
    head = tag("div", title, badge, kind="title")
    return tag("div", head, *children, kind="card roomy" if roomy else "card")


def columns(cards: Iterable[Markup]) -> Markup:
    return tag("div", *cards, kind="columns")


def bar(share: float, text: str) -> Markup:
    filled = round(48 * share)
    rest = f"border-right: {48 - filled}px solid rgba(136,136,136,0.2)"
    style = f"width: {filled}px; box-sizing: content-box; background-clip: padding-box; {rest}"
    return tag("span", kind="bar", style=style) + text


def dot(colour: str) -> Markup:
    return tag("span", kind="dot", style=f"background-color: {colour}")


def table(
    header: Iterable[object], rows: Iterable[Sequence[object]], whole: bool = False
) -> Markup:
    """A long one scrolls in a box of its own, unless it is wanted `whole`."""
    head = tag("thead", tag("tr", *(tag("th", name) for name in header)))
    body = (
        tag("tr", tag("th", tag("div", name, kind="name")), *(tag("td", cell) for cell in cells))
        for name, *cells in rows
    )
    return tag(
        "div",
        tag("table", head, tag("tbody", *body), kind="list"),
        kind="wide" if whole else "scroll",
    )


def colours_of(types: Iterable[str]) -> dict[str, str]:
    """No two are the same. Past the palette, neighbours in the alphabet lie far apart in hue."""
    names = sorted(set(types))
    wheel = (hls_to_rgb(0.382 * i % 1, (0.5, 0.3, 0.68)[i % 3], 0.9) for i in range(len(names)))
    colours = PALETTE if len(names) <= len(PALETTE) else map(to_hex, wheel)
    return dict(zip(names, colours, strict=False))


def word(text: str, kind: str = "", number: int | None = None) -> Markup:
    """A word with marks of these kinds. A view may answer a click on one that has a `number`."""
    if not kind and number is None:
        return escape(text)
    return tag("span", text, kind=kind, **{"data-word": "" if number is None else str(number)})


def sentence(
    words: Sequence[str],
    chips: Iterable[Chip],
    colours: Mapping[str, str],
    drawn: Sequence[Markup] | None = None,
) -> Markup:
    """Words with their spans coloured. `drawn` has each as `word` gives it."""
    pieces = list(map(escape, drawn or words))
    gaps = [" " * _spaced(*pair) for pair in zip(["", *words], words, strict=False)]
    characters = all(len(word) == 1 for word in words)
    for start, end, kind, confidence in sorted(chips, reverse=True):
        spaced = range(0) if characters else range(start + 1, end)
        inside = (gaps[i] * (i in spaced) + pieces[i] for i in range(start, end))
        caption = [tag("b", kind)] * bool(kind)
        caption += [] if confidence is None else [escape(percent(confidence))]
        small = " " + tag("small", Markup(" ").join(caption), kind="caption") if caption else ""
        colour = colours.get(kind, PALETTE[0])
        style = f"{_background(colour, 0.3)}; border-bottom: 2px solid {colour}"
        pieces[start:end] = [tag("span", *inside, small, kind="span", style=style)]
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
        cells = "".join(
            _cell(text, shade, (row, column) in chosen)
            for column, (shade, text) in enumerate(zip(values, texts[row], strict=True))
        )
        lines.append(tag("tr", tag("th", tag("bdi", name)), Markup(cells)))
    head = tag("tr", tag("th"), *(tag("th", tag("bdi", name), title=name) for name in heads))
    narrow = narrow or sum(max(4, len(name)) for name in heads) > MOST_LETTERS_IN_LEVEL_HEADS
    kind = "heat narrow" if narrow else "heat"
    return tag(
        "div", tag("table", tag("thead", head), tag("tbody", *lines), kind=kind), kind="scroll"
    )


def _cell(text: str, shade: float, chosen: bool) -> str:
    if not chosen and abs(shade) < 0.005:  # there may be thousands, each holding at most a number
        return f"<td>{text}</td>"
    # Stopping short of full colour keeps both black and white text readable.
    tint = _background(BLUE if shade > 0 else ORANGE, 0.06 + 0.69 * min(1, abs(shade)))
    return (
        tag("td", text, kind="chosen", style=tint) if chosen else f'<td style="{tint}">{text}</td>'
    )


def _background(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"background-color: rgba({red},{green},{blue},{opacity:.2f})"
