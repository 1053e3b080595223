"""What the formats with named fields share: lists of tokens and tags, or text with spans."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from workbench.data.reading import columns
from workbench.data.reading.base import Found, Note, RawSentence
from workbench.data.reading.lines import LineError, shown
from workbench.data.reading.offsets import Mark, Marked, read_marked, tokens_at
from workbench.data.reading.options import COUNTINGS, Reading
from workbench.data.schemes import SpanRange, from_spans
from workbench.data.sentence import Passage

Fields = dict[str, Any]
Numbered = Iterable[tuple[int, Fields] | Note]

_TEXT_FIELDS = ("text", "data", "content", "sentence")
_SPAN_FIELDS = ("label", "entities", "entity", "span", "annotation", "ner", "ents")
_SPANS_CURE = 'Add "label": [[start, end, type], ...], or name the field with --label-column.'


def read_records(records: Numbered, reading: Reading) -> Found:
    """To be tagged, each record gives one result, an empty one too, so that they match in order."""
    return read_marked(_rejoined(_items(records, reading)), reading)


def _items(records: Numbered, reading: Reading) -> Iterator[Marked | RawSentence | Note]:
    chosen_for: dict[tuple[str, ...], columns.Columns] = {}
    bare, any_spans, document = None, False, None
    for item in records:
        if isinstance(item, Note):
            yield item
            continue
        number, record = item
        if reading.labelled and record.get("answer") in ("reject", "ignore"):
            yield Note(number, "rejected or ignored records left out")
        elif reading.labelled and reading.offsets == "tokens":
            yield _by_token(number, record, reading)
        elif (text := _raw_text(record, reading)) is None:
            if (fields := tuple(record)) not in chosen_for:
                chosen_for = {fields: columns.by_name(fields, reading, number)}
            sentence = _tokens(number, record, chosen_for[fields], reading)
            if (own := _field(record, columns.DOCUMENT_NAMES[:2])) != document:
                sentence, document = sentence._replace(opens_document=True), own
            yield from [sentence] if sentence.words or not reading.labelled else []
        elif not reading.labelled:
            yield RawSentence(
                number, [], None, None, Passage(text, 0, len(text)), True, _id(record)
            )
        else:
            marks = _marks(number, record, reading)
            if marks and reading.offsets is None:
                _require_characters(number, record, text, marks)
            any_spans |= marks is not None
            if marks is None:
                bare = bare or number
                if record.get("answer") != "accept":
                    yield Note(number, "texts with no list of spans, read as holding none")
            unit = next((c for c in COUNTINGS if c == record.get("offset_unit")), None)
            yield Marked(number, text, marks or [], _id(record), unit, record.get("token_offsets"))
    if bare and not any_spans:
        raise LineError(bare, f"text with no list of spans. {_SPANS_CURE}")


def _require_characters(number: int, record: Fields, text: str, marks: list[Mark]) -> None:
    tokens = _field(record, ("token", "word"))
    if not isinstance(tokens, list) or _is_nested(tokens):
        return
    edges = (edge for mark in marks for edge in mark[1:3] if 0 < edge < len(text))
    cuts_a_word = any(text[edge - 1 : edge + 1].isalnum() for edge in edges)
    if cuts_a_word and max(mark.end for mark in marks) <= len(tokens) < len(text):
        raise LineError(
            number, "these spans may count tokens. Give --offsets tokens or characters."
        )


def _by_token(number: int, record: Fields, reading: Reading) -> RawSentence:
    words = _strings(number, "tokens", _field(record, ("token", "word")))
    if not words:
        raise LineError(number, "--offsets tokens needs a list named tokens.")
    spans = sorted(SpanRange(*mark[1:4]) for mark in _marks(number, record, reading) or ())
    edges = [0, *(edge for span in spans for edge in span[:2]), len(words)]
    if edges != sorted(edges) or any(span.start == span.end for span in spans):
        raise LineError(number, "spans overlap, are empty, or pass the tokens. Ends are exclusive.")
    return RawSentence(number, words, from_spans(spans, len(words), "iob2"), id=_id(record))


def _field(record: Fields, names: Sequence[str]) -> Any:
    found = columns.find(list(record), names)
    return None if found is None else list(record.values())[found]


def _id(record: Fields) -> Any:
    return record.get("id", _field(record, ("id",)))


def _is_nested(value: Any) -> bool:
    return bool(value) and (
        isinstance(value, dict) or (isinstance(value, list) and isinstance(value[0], list | dict))
    )


def _raw_text(record: Fields, reading: Reading) -> str | None:
    """The record's text, unless it comes as tokens with a tag each."""
    if reading.word_column is not None:
        text = record.get(str(reading.word_column))
        return text if isinstance(text, str) else None
    text, tokens = _field(record, _TEXT_FIELDS), _field(record, ("token", "word"))
    if not isinstance(text, str) or "confidences" in record:  # `tag`'s own spans count tokens
        return None
    if tokens is None or _is_nested(tokens) or "spans" in record:
        return text
    tags = _field(record, (*columns.LABEL_NAMES[None], *_SPAN_FIELDS))
    return text if reading.labelled and (tags == [] or _is_nested(tags)) and tokens else None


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
    if isinstance(text, str) and words and not reading.labelled:
        passage = Passage(text, 0, len(text))
    if isinstance(text, str) and isinstance(start, int):
        [tokens] = tokens_at(text, [record.get("offsets")]) or [[]]
        if tokens and [token.text for token in tokens] == words:
            start, offsets = start * reading.labelled, tuple(token[1:] for token in tokens)
            passage = Passage(text, start, start + len(text), offsets, (), "tokenised" in record)
    opens = record.get("opens_document") is True
    return RawSentence(number, words, labels, pos, passage, opens, _id(record))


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


def _marks(number: int, record: Fields, reading: Reading) -> list[Mark] | None:
    """None if no field could hold spans. An empty one, or a text's class, yields to a full one."""
    if reading.label_column is not None:
        names = [name for name in record if name == str(reading.label_column)]
    else:
        names = [name for name in record if columns.find([name], _SPAN_FIELDS) is not None]
    fields = {name: record[name] for name in names if isinstance(record[name], list | dict)}
    full = [name for name in fields if _is_nested(fields[name])]
    if not full and all(fields.values()):
        full = list(fields)[:1]  # so that the error shows it
    found = [[m for item in _listed(fields[name]) for m in _mark(number, item)] for name in full]
    if len(list(groupby(sorted(mark[1:4] for mark in marks) for marks in found))) > 1:
        cure = " or ".join(f"--label-column {name}" for name in full)
        raise LineError(number, f"several fields hold spans, and they differ. Give {cure}.")
    return found[0] if found else [] if fields else None


def _listed(spans: Any) -> list[Any]:
    if isinstance(spans, list):
        return spans
    try:
        if all(isinstance(own, list) for own in spans.values()):  # a list for each of the keys
            return [dict(zip(spans, row, strict=True)) for row in zip(*spans.values(), strict=True)]
        return [  # CLUENER's, whose ends are included
            [start, int(end) + 1, kind, quote]
            for kind, quotes in spans.items()
            for quote, places in quotes.items()
            for start, end in places
        ]
    except (AttributeError, TypeError, ValueError):
        return [spans]


def _are_whole(*values: Any) -> bool:
    """Tables turn 3 into 3.0, and forms into "3"."""
    return all(re.fullmatch(r"-?[0-9]{1,12}(\.0)?", str(value)) for value in values)


def _mark(number: int, item: Any) -> list[Mark]:
    parts = item
    if isinstance(item, dict):
        if item.get("answer") in ("reject", "ignore"):
            return []
        start = _field(item, ("start offset", "start", "start char", "start idx", "begin"))
        end = _field(item, ("end offset", "end", "end char", "end idx"))
        kind = _field(item, ("label", "type", "tag", "entity group", "entity type"))
        # `entity` is Rasa's name for the type, and others' for the text.
        quote = _field(item, ("text", "mention", "word", *["entity"] * (kind is not None)))
        parts = [start, end, item.get("entity") if kind is None else kind, quote]
    match parts:
        case [start, end, str() | list() as kinds, *rest] if (
            _are_whole(start, end) and not rest[1:]
        ):
            quote = rest[0] if rest and isinstance(rest[0], str) else None
            kinds = [kinds] if isinstance(kinds, str) else kinds
            return [
                Mark(number, int(float(start)), int(float(end)), str(kind).strip(), quote)
                for kind in kinds
            ]
    raise LineError(number, f"{shown(item)} is not a span with a named type. {_SPANS_CURE}")
