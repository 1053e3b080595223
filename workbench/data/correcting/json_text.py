"""The least edits that make a JSON text hold another value, in the text's own style."""

import json
import re
from collections.abc import Iterator
from typing import Any

from workbench.data.correcting.changes import Edit

_PUNCTUATION = re.compile(r"[\s,:\ufeff]*")
_decoded = json.JSONDecoder().raw_decode


def values_in(text: str, at: int = 0) -> Iterator[tuple[Any, int, int]]:
    """Each from `at` on, with its start and end, until a bracket closes. Keys are values too."""
    while (gap := _PUNCTUATION.match(text, at)) and text[gap.end() : gap.end() + 1] not in "]}":
        value, at = _decoded(text, gap.end())
        yield value, gap.end(), at


def edits_for(text: str, start: int, new: Any, style: dict[str, Any]) -> Iterator[Edit]:
    """For the value at `start`."""
    old, end = _decoded(text, start)
    if json.dumps(old) == json.dumps(new):  # unlike the values, their texts are equal with a NaN
        return
    inner = list(values_in(text, start + 1)) if isinstance(old, list | dict) else []
    if isinstance(old, dict) and isinstance(new, dict) and old and old.keys() <= new.keys():
        for (key, *_), (_, at, _) in zip(inner[::2], inner[1::2], strict=True):
            yield from edits_for(text, at, new[key], style)
        between = "," + (text[start + 1 : inner[0][1]] or style["separators"][0][1:])
        for key in (key for key in new if key not in old):
            value = style["separators"][1] + _dumped(new[key], text, inner[0][1], style)
            yield Edit(inner[-1][2], inner[-1][2], between + json.dumps(key) + value)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for (_, at, _), item in zip(inner, new, strict=True):
            yield from edits_for(text, at, item, style)
    elif isinstance(old, list) and isinstance(new, list) and old and new:
        opening, closing = text[start : inner[0][1]], text[inner[-1][2] : end]
        between = "," + (opening[1:] or style["separators"][0][1:])
        kept = {json.dumps(value): text[a:b] for value, a, b in inner}
        items = (kept.get(json.dumps(x)) or _dumped(x, text, inner[0][1], style) for x in new)
        yield Edit(start, end, opening + between.join(items) + closing)
    else:
        yield Edit(start, end, _dumped(new, text, start, style))


def style_of(text: str) -> dict[str, Any]:
    """The options with which `json.dumps` writes alike."""
    indented = re.match(r"\ufeff?\s*[\[{]+\r?\n([ \t]+)(?!.*[\]}],?\r?\n)", text)
    indent = indented and indented[1]
    space = " " * bool(re.match(r'[^"]*"(?:[^"\\]|\\.)*"(?:[:,] |,\s)', text))
    return {
        "ensure_ascii": text.isascii() and "\\u" in text,
        "indent": indent,
        "separators": ("," if indent else "," + space, ":" + space),
    }


def _dumped(value: Any, text: str, at: int, style: dict[str, Any]) -> str:
    """Its further lines are indented as the line at `at` is."""
    margin = re.compile(r"\r?\n[ \t]*").search(text, max(0, text.rfind("\n", 0, at) - 1), at)
    return json.dumps(value, **style).replace("\n", margin[0] if margin else "\n")
