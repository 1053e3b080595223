"""JSON Lines, or one JSON array, of records."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from workbench.data.passages import passage_of
from workbench.data.reading.base import Format, Found, Reading, content
from workbench.data.reading.lines import WHOLE_JSON, Line, LineError, RecordNumber, peek
from workbench.data.reading.records import Fields, read_records
from workbench.data.sentence import MAX_JSON_CHARACTERS, Sentence

_ANOTHER_VALUE = re.compile(r"\][\s}]*[^\s,}]")
_GAP = re.compile(r"\s*,?\s*")
_LIST_OF_RECORDS = re.compile(r'\s*(?:\{.*?"(?:common_examples|annotations)"\s*:\s*)?\[', re.DOTALL)


def parsed(lines: Iterable[Line]) -> Iterator[tuple[int, Fields]]:
    head, lines = peek(lines, 5)
    opening = "".join(line[:200] for _, line in head)
    if WHOLE_JSON.match(opening) or head[0][1].strip() == "{":
        yield from _whole(head[0][0], lines, listed=bool(WHOLE_JSON.match(opening)))
        return
    for number, line in lines:
        if line.strip():
            record, end = _decoded(number, line, len(line) - len(line.lstrip()))
            if line[end:].strip(", \t\r\n"):
                raise LineError(number, "not JSON (Extra data). Write one {...} on each line.")
            yield number, _fields(number, record)


def _whole(number: int, lines: Iterable[Line], listed: bool) -> Iterator[tuple[int, Fields]]:
    """The items of an array, or else objects that each take several lines."""
    parts, size = [], 0
    for last, line in lines:
        parts.append(line)
        if (size := size + len(line)) > MAX_JSON_CHARACTERS:
            limit = f"{MAX_JSON_CHARACTERS:,} characters"
            raise LineError(last, f"past the limit of {limit} for one JSON value. Use JSON Lines.")
    text, one_line = "".join(parts).rstrip(), sum(not part.isspace() for part in parts) == 1
    opened = _LIST_OF_RECORDS.match(text) if listed else None
    at, counted, count = opened.end() if opened else 0, 0, 0
    while (gap := _GAP.match(text, at)) and not text.startswith("]", at := gap.end()):
        if at == len(text) and not opened:
            return
        number, counted, count = number + text.count("\n", counted, at), at, count + 1
        where = RecordNumber(count) if one_line else number
        record, at = _decoded(where, text, at)
        if record is not None:
            yield where, _fields(where, record)
    if not opened or _ANOTHER_VALUE.match(text, at):
        raise LineError(number, "more follows the array. Keep one array in a file.")


def _decoded(number: int, text: str, start: int) -> tuple[Any, int]:
    try:
        record, end = json.JSONDecoder().raw_decode(text, start)
        if "\\ud" in text[start:end].lower():  # half a character, which nothing could print
            json.dumps(record, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        problem = getattr(error, "msg", "broken text, or too deep")
        cure = "Write one whole {...} on each line, or one whole array of them."
        raise LineError(number, f"not JSON ({problem}). {cure}") from None
    return record, end


def _fields(number: int, record: Any) -> Fields:
    match record:
        case dict():
            return record
        case [str(text), dict(fields)]:  # as in spaCy's training examples
            return {"text": text, **fields}
    raise LineError(number, "not a JSON object. Write each record as {...}.")


def read(lines: Iterable[Line], reading: Reading) -> Found:
    return read_records(parsed(lines), reading)


def json_text(record: Fields) -> str:
    """On one line, whichever characters a reader takes for line ends. What is None is left out."""
    kept = {name: value for name, value in record.items() if value is not None}
    text = json.dumps(kept, ensure_ascii=False, default=str)
    return re.sub("[\x85\u2028\u2029]", lambda found: json.dumps(found[0])[1:-1], text)


def write(sentences: Iterable[Sentence], predicted: bool) -> Iterator[str]:
    for sentence in sentences:
        record = {"id": sentence.id, "tokens": sentence.words, "tags": sentence.labels}
        record |= {"pos": sentence.pos, "opens_document": sentence.opens_document or None}
        if passage := passage_of(sentence):
            text, start, end, offsets, _, tokenised = passage
            record |= {"text": text[start:end], "start_char": start}
            record |= {"offsets": [(a - start, b - start) for a, b in offsets]}
            record |= {"tokenised": tokenised or None}
        yield json_text(record) + "\n"


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    opening = "".join(line[:200] for line in content(head)[:3])
    return bool(re.match(r'\[?\s*\{\s*"\w[^"\t]*"\s*:|\[\s*\[\s*".*",\s*\{', opening))


FORMAT = Format(
    read, recognises, (".jsonl", ".json", ".ndjson"), numbers_need_names=True, write=write
)
