"""JSON Lines: lists of tokens and tags, or text with spans given by character offsets."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from workbench.data.formats import columns
from workbench.data.formats.base import Format, RawSentence, Reading, content
from workbench.data.lines import Line, LineError, shown
from workbench.data.passages import cut_at_spans, labelled
from workbench.data.schemes import SpanRange
from workbench.data.sentence import Passage
from workbench.data.text import tokenise

_SPAN_FIELDS = ("label", "entities", "span", "annotation")
_VISIBLE = re.compile(r"[^\s\ufeff](.*[^\s\ufeff])?", re.DOTALL)


def read(lines: Iterable[Line], reading: Reading) -> Iterator[RawSentence]:
    chosen_for: dict[tuple[str, ...], columns.Columns] = {}
    for number, line in lines:
        if not line.strip():
            continue
        record = _parse(number, line)
        fields, values = tuple(record), list(record.values())
        text = _raw_text(record, reading)
        if text is not None:
            yield from _read_text(number, text, record, reading)
            continue
        if fields not in chosen_for:
            chosen_for = {fields: columns.by_name(fields, reading, number)}
        lists = [
            None if i is None else _strings(number, fields[i], values[i])
            for i in chosen_for[fields]
        ]
        words, labels, pos = lists[0] or [], lists[1], lists[2] or None
        for name, tags in (("labels", labels), ("POS tags", pos)):
            if tags is not None and len(tags) != len(words):
                counts = f"{len(words)} words but {len(tags)} {name}"
                raise LineError(number, f"{counts}. Give one for each word.")
        if words:
            yield RawSentence(number, words, labels, pos)


def read_to_tag(lines: Iterable[Line], reading: Reading) -> Iterator[RawSentence | str]:
    """Each record's tokens or raw text, empty ones too, so that results match records in order."""
    for number, line in lines:
        if line.strip():
            text = _raw_text(_parse(number, line), reading)
            tokens = read([(number, line)], reading)
            yield next(tokens, RawSentence(number, [])) if text is None else text


def _parse(number: int, line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
        if "\\ud" in line.lower():  # JSON can spell half a character, which nothing could print
            json.dumps(record, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        problem = f"not JSON ({getattr(error, 'msg', 'broken text, or too deep')})"
    else:
        if isinstance(record, dict):
            return record
        problem = "not a JSON object"
    if line.lstrip().startswith("["):
        problem = "a JSON array, not JSON Lines"
    raise LineError(number, f"{problem}. Write one whole {{...}} on each line.")


def _strings(number: int, field: str, values: Any) -> list[str]:
    if values is None:
        return []
    if not isinstance(values, list):
        raise LineError(
            number, f"{field!r} is {shown(values)}. Give a list, an item for each word."
        )
    for value in values:
        if type(value) not in (str, int, float) or value == "":
            raise LineError(number, f"{field!r} holds {shown(value)}. Give text for each word.")
    return list(map(str, values))


def _raw_text(record: dict[str, Any], reading: Reading) -> str | None:
    """The record's text, unless it comes as tokens with a tag each."""
    if reading.word_column is not None:
        text = record.get(str(reading.word_column))
        return text if isinstance(text, str) else None
    fields, values = list(record), list(record.values())
    tokens = columns.find(fields, ("token", "word"))
    if tokens is not None and ("spans" not in record or "text" not in record):
        return None
    found = columns.find(fields, ("text", "data"))
    return values[found] if found is not None and isinstance(values[found], str) else None


def _read_text(
    number: int, text: str, record: dict[str, Any], reading: Reading
) -> Iterator[RawSentence]:
    spans = _character_spans(number, text, record, reading)
    tokens = cut_at_spans(tokenise([text]), spans)
    for sentence in labelled(Passage(text, 0, len(text)), tokens, spans, "iob2"):
        yield RawSentence(number, sentence.words, sentence.labels, passage=sentence.passage)


def _character_spans(
    number: int, text: str, record: dict[str, Any], reading: Reading
) -> list[SpanRange]:
    fields = list(record)
    found = columns.find(fields, _SPAN_FIELDS)
    field = reading.label_column or (None if found is None else fields[found])
    items = record.get(str(field))
    if not isinstance(items, list):
        cure = 'Add "label": [[start, end, type], ...], or name the field with --label-column.'
        raise LineError(number, f"text with no list of spans. {cure}")
    spans = set()
    for item in items:
        match item:
            case (
                [int(start), int(end), str(kind)]
                | {"start_offset": int(start), "end_offset": int(end), "label": str(kind)}
                | {"start": int(start), "end": int(end), "label": str(kind)}
            ) if 0 <= start < end <= len(text) and kind[:1].isalnum():
                spans.add((start, end, kind))
            case _:
                raise LineError(
                    number,
                    f"{shown(item)} is not a span of these {len(text)} characters. "
                    "Write [start, end, type], with the end exclusive and the type a name.",
                )
    ordered = sorted(spans)
    for before, after in pairwise(ordered):
        if after[0] < before[1]:
            cure = "A token has one label: keep one of them."
            raise LineError(number, f"the spans {list(before)} and {list(after)} overlap. {cure}")
    return [_trimmed(number, text, *span) for span in ordered]


def _trimmed(number: int, text: str, start: int, end: int, kind: str) -> SpanRange:
    if not (visible := _VISIBLE.search(text, start, end)):
        raise LineError(number, "a span covers only white space. Mend its offsets.")
    return SpanRange(*visible.span(), kind)


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    return any(re.match(r'\[?\{\s*"\w', line) for line in content(head)[:1])


FORMAT = Format(
    read, recognises, (".jsonl", ".json"), read_to_tag=read_to_tag, numbers_need_names=True
)
