"""The edits of a JSON file: its records' tags, or their spans in whatever shape they have."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import count
from typing import Any, NamedTuple

from workbench.data.correcting.changes import Change, Edit
from workbench.data.correcting.json_text import edits_for, style_of, values_in
from workbench.data.correcting.relations import following
from workbench.data.formats import jsonl, label_studio
from workbench.data.reading import columns
from workbench.data.reading.lines import RecordNumber
from workbench.data.reading.offsets import Mark
from workbench.data.reading.options import Reading
from workbench.data.reading.records import Fields, counted_field, end_step, spans_of
from workbench.data.reading.shapes import SHAPES, Shape, is_rejected, key_of, part_of, pieces_of


class _Spans(NamedTuple):
    """A record's."""

    items: list[Any]
    """The very list that it holds, which is changed in place."""
    read: list[tuple[Any, Any, Shape]]
    """Each item that is read as a span, with the part of it that has this shape."""
    links: list[Any]
    """The list in which its relations are."""
    field: str | None = None


def record_edits(
    lines: Sequence[str], changes: Sequence[Change], reading: Reading, lost: list[Any]
) -> Iterator[Edit]:
    """`lost` gets the relations that hung on a removed span."""
    text = "".join(lines)
    values = list(values_in(text))
    listed = jsonl.records_among([value for value, *_ in values]) or []
    records = [jsonl.fields_of(0, one) if one is not None else {} for one in listed]
    filled = (number for number, line in enumerate(lines, 1) if line.strip("\ufeff \t\r\n"))
    on_line = {number: index for index, number in enumerate(filled)}
    has_marks = any(change.marks for change in changes)
    every = [_spans_in(record, reading) for record in records if has_marks]
    usual = next((spans for spans in every if spans.read), None)
    ids = _unused_ids([part_of(item, ("id",)) for spans in every for item in spans.items])
    for sentence, labels, marks in changes:
        number = sentence.line
        index = number - 1 if isinstance(number, RecordNumber) else on_line[number]
        record = records[index]
        if labels:
            tags = [*record.values()][columns.by_name(tuple(record), reading, number).label or 0]
            tags[:] = map(_like, tags, labels)
        if not (marks and usual):
            continue
        if usual.field and not every[index].field:  # its list is empty, null or missing
            if not isinstance(record.get(usual.field), list):
                record[usual.field] = []
            every[index] = every[index]._replace(items=record[usual.field])
        spans = every[index]
        with following(spans.links, spans.items, lost):
            for old, new in marks:
                if old:
                    lost += _replace(spans, old, new, record, reading)
                elif new:
                    _add(spans, (*spans.read, *usual.read)[0], new, record, reading, ids)
    style = style_of(text)
    for value, start, _ in values:
        yield from edits_for(text, start, value, style)


def _spans_in(record: Fields, reading: Reading) -> _Spans:
    if reading.format == "label-studio":
        results = (label_studio.annotation_of(0, record)[0] or {"result": []})["result"]
        read = [
            (one, one["value"], SHAPES["objects"]._replace(type=(label_studio.types_key(one),)))
            for one in label_studio.regions_among(results, reading)
        ]
        return _Spans(results, read, results)
    if not is_rejected(record) and counted_field(record, reading):
        fields, shape, _ = spans_of(0, record, reading)
        if shape and isinstance(items := record[fields[0]], list):
            read = [(item, item, shape) for item in items if not is_rejected(item)]
            return _Spans(items, read, record.get("relations") or [], fields[0])
    return _Spans([], [], [])


def _replace(
    spans: _Spans, old: Mark, new: Mark | None, record: Fields, reading: Reading
) -> list[Any]:
    """Change the span or, with no `new`, remove it. Gives what went with it."""
    lost = []
    for item, part, shape in spans.read:
        [piece, *others] = pieces_of(part, shape)
        place = (piece.start, piece.end + end_step(shape, reading))
        if others or place != old[1:3] or old.type not in piece.types:
            continue
        # Label Studio gives the region's id to each result that says more about it.
        name = None if part is item else item.get("id")
        more = [
            other for other in spans.items if name and other is not item and other.get("id") == name
        ]
        if new:
            _restate(part, shape, old.quote, new, record, reading)
            for other in more:
                own = {"start", "end"} | (
                    {"text"} if isinstance(other["value"].get("text"), str) else set()
                )
                other["value"] |= {key: part[key] for key in own & part.keys()}
        else:
            spans.items[:] = [x for x in spans.items if not any(x is y for y in (item, *more))]
            lost += more
    return lost


def _add(
    spans: _Spans,
    model: tuple[Any, Any, Shape],
    new: Mark,
    record: Fields,
    reading: Reading,
    ids: Iterator[int],
) -> None:
    """It is shaped like `model`, without what is true of that span alone."""
    item, part, shape = deepcopy(model)
    [piece, *_] = pieces_of(part, shape)
    if isinstance(part, dict):
        for name in {*piece.unread} - {"id", "token_start", "token_end", "value"}:
            del part[name]
        part |= {"value": new.quote} if "value" in part else {}  # Rasa's
    elif not piece.quote:
        del part[3:]
    _restate(part, shape, None, new, record, reading)
    if part is not item:
        item = {
            key: item[key] for key in item if key in ("id", "from_name", "to_name", "type", "value")
        }
    if (key := key_of(item, ("id",))) is not None:
        item[key] = _like(item[key], str(next(ids)))
    later = (one for one, own, its in spans.read if next(pieces_of(own, its)).start > new.start)
    after = next(later, None)
    places = (at for at, other in enumerate(spans.items) if other is after)
    spans.items.insert(next(places, len(spans.items)), item)


def _restate(
    span: Any, shape: Shape, quote: str | None, new: Mark, record: Fields, reading: Reading
) -> None:
    place = span if shape.place is None else part_of(span, shape.place)
    if shape.place and isinstance(place, list) and isinstance(place[0], list | dict):
        del place[1:]
        place = place[0]
    for holder in (span, place):
        # Any part that repeats the span's text, such as Rasa's "value", follows it.
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            is_quote = key == key_of(holder, shape.quote) or holder[key] == quote
            if is_quote and isinstance(holder[key], str) and key != key_of(span, shape.type):
                holder[key] = new.quote
    for keys, edge in ((shape.start, new.start), (shape.end, new.end - end_step(shape, reading))):
        place[key_of(place, keys)] = _like(part_of(place, keys), str(edge))
    kinds = part_of(span, shape.type)
    if isinstance(kinds, list):
        span[key_of(span, shape.type)] = [
            new.type.split("/") if isinstance(kinds[0], list) else new.type
        ]
    else:
        span[key_of(span, shape.type)] = new.type
    if "token_start" in span:  # Prodigy counts its tokens too, with the last included
        tokens = enumerate(record.get("tokens") or ())
        inside = [i for i, t in tokens if t["start"] < new.end and new.start < t["end"]]
        span |= {"token_start": inside[0], "token_end": inside[-1]} if inside else {}


def _like(old: Any, text: str) -> Any:
    """A number where the file has one."""
    return type(old)(text) if type(old) in (int, float) and text.isdigit() else text


def _unused_ids(taken: Sequence[Any]) -> Iterator[int]:
    return count(1 + max((int(name) for name in taken if str(name).isdecimal()), default=0))
