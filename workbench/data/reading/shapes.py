"""The shapes that tools give to the spans of a record."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from workbench.data.reading import columns
from workbench.data.reading.base import OTHER_LAYOUTS
from workbench.data.reading.lines import LineError, shown

Keys = tuple[str, ...] | int
"""The names that a part of an object may have, or its place in a list."""

SPANS_CURE = (
    'Add "label": [[start, end, type], ...], or name the field with --label-column. '
    + OTHER_LAYOUTS
)
_WHOLE = re.compile(r"-?[0-9]{1,12}(\.0)?")  # tables turn 3 into 3.0, and forms into "3"
_START = ("start offset", "start", "start char", "start idx", "begin")
_END = ("end offset", "end", "end char", "end idx")
# `entity` is Rasa's name for the type, and others' for the text.
_TYPE = ("label", "type", "tag", "entity group", "entity type", "taxonomy", "entity")
_QUOTE = ("text", "mention", "word", "entity")
_PLACE = ("span", "offset", "position")


def _listed(spans: Any) -> list[Any]:
    """A list of spans; or, as Hugging Face has it, a list for each of their keys; or just one."""
    if isinstance(spans, list):
        return spans
    if not _all(spans.values(), list):
        return [spans]
    return [dict(zip(spans, row, strict=True)) for row in zip(*spans.values(), strict=True)]


def _by_type(spans: Any) -> list[Any]:
    return [
        [start, end, kind, quote]
        for kind, quotes in spans.items()
        for quote, places in quotes.items()
        for start, end in places
    ]


class Shape(NamedTuple):
    start: Keys
    end: Keys
    type: Keys
    quote: Keys
    place: Keys | None = None
    """The part of a span that holds its start and end, or a list of such, if it does not itself."""
    inclusive: bool = False
    items: Callable[[Any], list[Any]] = _listed
    words: str | None = None
    """Where a record has a list of this name and a `field`, the offsets count that list's items."""
    field: str | None = None


SHAPES = {
    # {"tokenized_text": ["Zoë", "sang"], "ner": [[0, 0, "PER"]]}
    "GLiNER": Shape(0, 1, 2, 3, inclusive=True, words="tokenized_text", field="ner"),
    # [[0, 3, "PER"]], as in doccano and spaCy
    "lists": Shape(0, 1, 2, 3),
    # [{"start": 0, "end": 3, "label": "PER"}], as in Prodigy, Rasa and Label Studio
    "objects": Shape(_START, _END, _TYPE, _QUOTE),
    # [{"span": [0, 3], "type": "PER"}]
    "pairs": Shape(0, 1, _TYPE, (*_QUOTE, "name"), _PLACE),
    # [{"span": {"start": 0, "end": 3}, "type": "PER"}]
    "places": Shape(_START, _END, _TYPE, _QUOTE, _PLACE),
    # [{"label": ["PER"], "points": [{"start": 0, "end": 2}]}]
    "Dataturks": Shape(_START, _END, _TYPE, _QUOTE, ("points",), inclusive=True),
    # {"PER": {"Zoë": [[0, 2]]}}
    "CLUENER": Shape(0, 1, 2, 3, inclusive=True, items=_by_type),
}


class Piece(NamedTuple):
    """A span, or one piece of a span with gaps, with its offsets as they are written."""

    start: int
    end: int
    types: list[str]
    quote: str | None
    gapped: bool
    unread: list[str]
    """The names of the span's other parts."""


@lru_cache(maxsize=1024)
def _name(present: tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    found = columns.find(present, wanted)
    return None if found is None else present[found]


def key_of(holder: Any, keys: Keys) -> Any:
    """Which of `keys` an object or a list has, or None."""
    if isinstance(keys, int):
        return keys if isinstance(holder, list | tuple) and keys < len(holder) <= 4 else None
    return _name(tuple(holder), keys) if isinstance(holder, dict) else None


def part_of(holder: Any, keys: Keys) -> Any:
    return None if (key := key_of(holder, keys)) is None else holder[key]


def is_rejected(item: Any) -> bool:
    """Prodigy keeps the records and spans that an annotator turned down."""
    return isinstance(item, dict) and item.get("answer") in ("reject", "ignore")


def with_words(record: dict[str, Any]) -> Shape | None:
    """The shape, if there is one, that says which of this record's lists its spans count."""
    for shape in SHAPES.values():
        if shape.words in record and shape.field in record:
            words, spans = record[shape.words], record[shape.field] or []
            if _all([words, spans], list) and not _all(spans, str):  # which would be tags
                return shape
    return None


def read_spans(number: int, record: dict[str, Any], field: str) -> tuple[Shape, list[Piece]]:
    """The first shape that all the spans in a field have, and those that were not rejected."""
    worded, misfit = with_words(record), (0, record[field])
    for shape in (s for s in SHAPES.values() if s.words is None or s is worded):
        pieces: list[Piece] = []
        item = None
        try:
            for item in shape.items(record[field]):
                if not is_rejected(item):
                    pieces += pieces_of(item, shape)
            return shape, pieces
        except (AttributeError, TypeError, ValueError):
            if item is not None and len(pieces) >= misfit[0]:
                misfit = len(pieces), item
    raise LineError(number, f"{shown(misfit[1])} is not a span with a named type. {SPANS_CURE}")


def pieces_of(item: Any, shape: Shape) -> Iterator[Piece]:
    places = [item if shape.place is None else part_of(item, shape.place)]
    if shape.place and isinstance(places[0], list) and _all(places[0], list | dict):
        places = places[0]
    keys = [key_of(item, keys) for keys in (shape.type, shape.quote, shape.place or ())]
    quote = item[keys[1]] if keys[1] not in (None, keys[0]) and not places[1:] else None
    keys += key_of(item, shape.start), key_of(item, shape.end)
    unread = [name for name in item if name not in keys] if isinstance(item, dict) else []
    for place in places:
        edges = part_of(place, shape.start), part_of(place, shape.end)
        if not all(_WHOLE.fullmatch(str(edge)) for edge in edges):
            raise ValueError
        if shape.place and isinstance(place, list) and len(place) != 2:  # of every word, perhaps
            raise ValueError
        own = part_of(place, shape.quote) if shape.place else None
        text = next((each for each in (own, quote) if isinstance(each, str)), None)
        start, end = (int(float(edge)) for edge in edges)
        yield Piece(start, end, _types(part_of(item, shape.type)), text, len(places) > 1, unread)


def _all(values: Collection[Any], kind: Any) -> bool:
    return bool(values) and all(isinstance(value, kind) for value in values)


def _types(value: Any) -> list[str]:
    """A name, or a list of them. In a taxonomy, each is a path from its root."""
    if not isinstance(value, str | list):
        raise TypeError
    kinds = [value] if isinstance(value, str) else value
    return [("/".join(kind) if isinstance(kind, list) else str(kind)).strip() for kind in kinds]
