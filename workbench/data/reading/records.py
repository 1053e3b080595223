"""What the formats with named fields share: lists of tokens and tags, or text with spans."""

import json
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from workbench.data.reading import columns, shapes
from workbench.data.reading.base import Found, Note, RawSentence, left_out
from workbench.data.reading.lines import LineError, shown
from workbench.data.reading.offsets import GAPS, Mark, Marked, disjoint, read_marked, tokens_at
from workbench.data.reading.options import COUNTINGS, Reading
from workbench.data.reading.shapes import SPANS_CURE, Piece, Shape, key_of, part_of
from workbench.data.schemes import SpanRange, from_spans
from workbench.data.sentence import Passage

Fields = dict[str, Any]
Numbered = Iterable[tuple[int, Fields] | Note]

UNTYPED = "spans with no type left out"
RENAMED = "source_"  # opens the name of a field whose own name means something else
_TEXT_FIELDS = ("text", "data", "content", "sentence")
_WORD_FIELDS = ("token", "word")
_SPAN_FIELDS = ("label", "entities", "entity", "span", "annotation", "ner", "ents", "taxonomy")
_LABEL_FIELDS = (*columns.LABEL_NAMES[None], *_SPAN_FIELDS)
_OWN_FIELDS = ("opens_document", "tokenised", "token_offsets", "offset_unit")
_TOLD_ENDS = ("tokens", "inclusive")
READ_FIELDS = (
    *(*_WORD_FIELDS, *_SPAN_FIELDS, *_OWN_FIELDS, *columns.LABEL_NAMES["ner"], *columns.POS_NAMES),
    *("id", "confidences"),
)
"""Beside the words and labels that we write, a field with such a name might be read instead."""


class RecordSpans(NamedTuple):
    fields: list[str]
    """Those that hold these spans: as a rule one, and none if the record has no list of spans."""
    shape: Shape | None
    pieces: list[Piece]


def read_records(records: Numbered, reading: Reading) -> Found:
    """To be tagged, each record gives one result, an empty one too, so that they match in order."""
    return read_marked(_rejoined(_items(records, reading)), reading)


def _items(records: Numbered, reading: Reading) -> Iterator[Marked | RawSentence | Note]:
    chosen_for: dict[tuple[str, ...], columns.Columns] = {}
    bare, any_spans, document = None, False, None
    unread: dict[str, int] = {}
    for item in records:
        if isinstance(item, Note):
            yield item
            continue
        number, record = item
        if reading.labelled and shapes.is_rejected(record):
            yield Note(number, "rejected or ignored records left out")
        elif (body := counted_field(record, reading)) is None:
            if (fields := tuple(record)) not in chosen_for:
                chosen_for = {fields: columns.by_name(fields, reading, number)}
            sentence = _tokens(number, record, chosen_for[fields], reading)
            if (own := part_of(record, columns.DOCUMENT_NAMES[:2])) != document:
                sentence, document = sentence._replace(opens_document=True), own
            yield from [sentence] if sentence.words or not reading.labelled else []
        elif reading.labelled:
            spans = spans_of(number, record, reading)
            unread = {name: number for piece in spans.pieces for name in piece.unread} | unread
            any_spans |= bool(spans.fields)
            bare = bare or (None if spans.fields else number)
            yield from _with_spans(number, record, body, spans, reading)
        elif isinstance(record[body], str):
            yield Marked(number, record[body], [], _id(record))
        else:
            yield RawSentence(number, _strings(number, body, record[body]), id=_id(record))
    if bare and not any_spans:
        raise LineError(bare, f"text with no list of spans. {SPANS_CURE}")
    if unread:
        yield from left_out(min(unread.values()), reading, "fields of spans", sorted(unread))


def counted_field(record: Fields, reading: Reading) -> str | None:
    """The text, or the list of words, that a record's spans count. None if each word has a tag."""
    if (shape := shapes.with_words(record)) and reading.word_column in (None, shape.words):
        return shape.words
    text, words = key_of(record, _TEXT_FIELDS), key_of(record, _WORD_FIELDS)
    if reading.word_column is not None:
        told = str(reading.word_column)
        text = told if told in record else None
        words = words if isinstance(record.get(told), str) else text
    tokens, is_text = record.get(words), isinstance(record.get(text), str)
    if reading.labelled and reading.offsets == "tokens":
        return words or text
    if is_text and reading.word_column is not None:
        return text
    if "confidences" in record:  # `tag`'s own spans count tokens
        return None
    if is_text and (tokens is None or _is_nested(tokens) or "spans" in record):
        return text
    names = _LABEL_FIELDS if reading.label_column is None else (str(reading.label_column),)
    tags = part_of(record, names)
    if reading.labelled and tokens and (tags == [] or _is_nested(tags)):
        return text if is_text else words if isinstance(tokens, list) else None
    return None


def spans_of(number: int, record: Fields, reading: Reading) -> RecordSpans:
    """An empty field, or one with a text's class, yields to one that holds spans."""
    if reading.label_column is not None:
        names = [name for name in record if name == str(reading.label_column)]
    elif shape := shapes.with_words(record):
        names = [str(shape.field)]
    else:
        names = [name for name in record if key_of({name: None}, _SPAN_FIELDS)]
    names = [name for name in names if isinstance(record[name], list | dict)]
    empty = [name for name in names if not record[name]]
    full = [name for name in names if _is_nested(record[name])]
    if not full and not empty:
        full = names[:1]  # so that the error shows it
    found = [shapes.read_spans(number, record, name) for name in full]
    if len({repr(sorted(piece[:3] for piece in pieces)) for _, pieces in found}) > 1:
        cure = " or ".join(f"--label-column {name}" for name in full)
        raise LineError(number, f"several fields hold spans, and they differ. Give {cure}.")
    return RecordSpans(full + empty, *(found[0] if found else (None, [])))


def _with_spans(
    number: int, record: Fields, body: str, spans: RecordSpans, reading: Reading
) -> Iterator[Marked | RawSentence | Note]:
    if not spans.fields and record.get("answer") != "accept":
        yield Note(number, "texts with no list of spans, read as holding none")
    yield from (Note(number, UNTYPED) for p in spans.pieces if not p.types)
    yield from [Note(number, GAPS)] * any(piece.gapped for piece in spans.pieces)
    step = end_step(spans.shape, reading)
    marks = [
        Mark(number, piece.start, piece.end + step, kind, piece.quote)
        for piece in spans.pieces
        for kind in piece.types
    ]
    text, others = record[body], _other_fields(record, [body, *spans.fields], reading)
    if others and others.get("relations"):  # they name spans by ids or places that are not carried
        del others["relations"]
        yield from left_out(number, reading, "relations")
    if isinstance(text, str):
        if marks and reading.offsets is None:
            _require_characters(number, record, text, marks)
        unit = next((c for c in COUNTINGS if c == record.get("offset_unit")), None)
        yield Marked(number, text, marks, _id(record), unit, record.get("token_offsets"), others)
    elif words := _strings(number, body, text):
        if reading.offsets not in _TOLD_ENDS and not shapes.with_words(record):
            cure = "--offsets tokens, or --offsets inclusive if a span's end is its last word"
            why = f"{len(words)} words but no tag for each. If spans count the words, give {cure}."
            raise LineError(number, why)
        ranges, notes = disjoint(dict(_word_ranges(marks, len(words), reading)), reading)
        labels = from_spans(ranges, len(words), "iob2")
        yield from notes
        counting = "inclusive" if reading.offsets == "inclusive" else None
        source = Marked(number, "_" * len(words), marks, counting=counting)  # a letter for a word
        yield RawSentence(number, words, labels, id=_id(record), fields=others, source=source)
    elif marks:
        raise LineError(number, f"spans, but no words in {body!r}. Add them.")


def end_step(shape: Shape | None, reading: Reading) -> bool:
    """What makes a written end exclusive, unless --offsets says how ends count in every shape."""
    return bool(shape and shape.inclusive) and reading.offsets not in _TOLD_ENDS


def _other_fields(record: Fields, used: Collection[str | None], reading: Reading) -> Fields | None:
    if not reading.converting:
        return None
    used = {*used, *_OWN_FIELDS, "id" if "id" in record else key_of(record, ("id",))}
    others = {name: value for name, value in record.items() if name not in used}
    # Python writes NaN, and a table may hold dates, but neither is JSON.
    return json.loads(json.dumps(others, default=str), parse_constant=lambda _: None)


def _require_characters(number: int, record: Fields, text: str, marks: list[Mark]) -> None:
    tokens = part_of(record, _WORD_FIELDS)
    if not isinstance(tokens, list) or _is_nested(tokens):
        return
    edges = (edge for mark in marks for edge in mark[1:3] if 0 < edge < len(text))
    cuts_a_word = any(text[edge - 1 : edge + 1].isalnum() for edge in edges)
    if cuts_a_word and max(mark.end for mark in marks) <= len(tokens) < len(text):
        raise LineError(
            number, "these spans may count tokens. Give --offsets tokens or characters."
        )


def _word_ranges(
    marks: list[Mark], count: int, reading: Reading
) -> Iterator[tuple[SpanRange, int]]:
    for line, start, end, kind, _ in marks:
        end += reading.offsets == "inclusive"
        if not (0 <= start < end <= count and kind[:1].isalnum()):
            raise LineError(
                line,
                f"the {shown(kind)} at word {start} is not a span of these {count} words. "
                "Ends are exclusive with --offsets tokens, and included with --offsets inclusive.",
            )
        yield SpanRange(start, end, kind), line


def _id(record: Fields) -> Any:
    return record.get("id", part_of(record, ("id",)))


def _is_nested(value: Any) -> bool:
    return bool(value) and (
        isinstance(value, dict)
        or (isinstance(value, list) and isinstance(value[0], list | tuple | dict))
    )


def _tokens(number: int, record: Fields, chosen: columns.Columns, reading: Reading) -> RawSentence:
    fields = list(record.items())
    words, labels, pos = (None if i is None else _strings(number, *fields[i]) for i in chosen)
    words, pos = words or [], pos or None
    for name, tags in (("labels", labels), ("POS tags", pos)):
        if tags is not None and len(tags) != len(words):
            counts = f"{len(words)} words but {len(tags)} {name}"
            raise LineError(number, f"{counts}. Give one for each word.")
    if labels and "" in labels:
        raise LineError(number, f"no label for {shown(words[labels.index('')])}. Add it.")
    passage, text, start = None, record.get("text"), record.get("start_char")
    used = [fields[index][0] for index in chosen if index is not None]
    if isinstance(text, str) and words and not reading.labelled:
        passage = Passage(text, 0, len(text))
    if isinstance(text, str) and isinstance(start, int):
        [tokens] = tokens_at(text, [record.get("offsets")]) or [[]]
        if tokens and [token.text for token in tokens] == words:
            start, offsets = start * reading.labelled, tuple(token[1:] for token in tokens)
            passage = Passage(text, start, start + len(text), offsets, (), "tokenised" in record)
            used += "text", "start_char", "offsets"
    opens = record.get("opens_document") is True
    others = _other_fields(record, used, reading)
    return RawSentence(number, words, labels, pos, passage, opens, _id(record), fields=others)


def _rejoined(
    items: Iterable[Marked | RawSentence | Note],
) -> Iterator[Marked | RawSentence | Note]:
    """Our own JSON Lines cut a text into a line a sentence. Give those their one text again."""
    run: list[tuple[RawSentence, Passage]] = []

    def whole() -> Iterator[RawSentence]:
        text, start = "".join(passage.text for _, passage in run), 0
        for record, own in run:
            end, offsets = start + len(own.text), [(a + start, b + start) for a, b in own.offsets]
            moved = Passage(text, start, end, tuple(offsets), (), own.tokenised)
            yield record._replace(passage=moved)
            start = end
        run.clear()

    for item in items:
        if not (isinstance(item, RawSentence) and item.passage and item.labels):
            yield from (*whole(), item)
            continue
        if run and (run[-1][0].id, run[-1][1].end) != (item.id, item.passage.start):
            yield from whole()
        run.append((item, item.passage))
    yield from whole()


def _strings(number: int, field: str, values: Any) -> list[str]:
    if values is None:
        return []
    if not isinstance(values, list):
        raise LineError(
            number, f"{field!r} is {shown(values)}. Give a list, an item for each word."
        )
    for value in values:
        if type(value) not in (str, int, float):
            raise LineError(number, f"{field!r} holds {shown(value)}. Give text for each word.")
    return list(map(str, values))
