"""JSON Lines, or one JSON array, of records."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from workbench.data.passages import passage_of
from workbench.data.reading.base import OTHER_LAYOUTS, Format, Found, content
from workbench.data.reading.lines import WHOLE_JSON, Line, LineError, RecordNumber, peek
from workbench.data.reading.options import Reading
from workbench.data.reading.records import Fields, read_records
from workbench.data.sentence import MAX_JSON_CHARACTERS, Sentence

_GAP = re.compile(r"[\s,]*")
_REPEATED_CHARACTERS = 2000  # fields that are longer go only with a record's first sentence


def parsed(lines: Iterable[Line]) -> Iterator[tuple[int, Fields]]:
    head, lines = peek(lines, 5)
    if WHOLE_JSON.match("".join(line[:200] for _, line in head)) or head[0][1].strip() == "{":
        for count, record in enumerate(_whole(head[0][0], lines), 1):
            if record is not None:
                yield RecordNumber(count), fields_of(RecordNumber(count), record)
        return
    for number, line in lines:
        if line.strip():
            record, end = _decoded(number, line, len(line) - len(line.lstrip()))
            if line[end:].strip(", \t\r\n"):
                raise LineError(number, "not JSON (Extra data). Write one {...} on each line.")
            yield number, fields_of(number, record)


def _whole(number: int, lines: Iterable[Line]) -> list[Any]:
    """The items of an array, or else objects that each take several lines."""
    parts, size = [], 0
    for last, line in lines:
        parts.append(line)
        if (size := size + len(line)) > MAX_JSON_CHARACTERS:
            limit = f"{MAX_JSON_CHARACTERS:,} characters"
            raise LineError(last, f"past the limit of {limit} for one JSON value. Use JSON Lines.")
    text, values, start, at = "".join(parts), [], 0, 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        value, at = _decoded(number, text, start := gap.end())
        values.append(value)
    if (records := records_among(values)) is None:
        number += text.count("\n", 0, start)
        raise LineError(number, "more follows the array. Keep one array in a file.")
    return records


def records_among(values: list[Any]) -> list[Any] | None:
    """Of a file's values. None if something follows their array."""
    match values:
        case [[str(), dict()], *_]:
            return values
        case [list(records) | {"rasa_nlu_data": {"common_examples": list(records)}}]:
            return records
        case [{"classes": _, "annotations": list(records)}]:
            return records
        case [list() | {"rasa_nlu_data": _} | {"classes": _, "annotations": _}, *_]:
            return None
    return values


def _decoded(number: int, text: str, start: int) -> tuple[Any, int]:
    try:
        record, end = json.JSONDecoder().raw_decode(text, start)
        if "\\ud" in text[start:end].lower():  # half a character, which nothing could print
            json.dumps(record, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        problem = getattr(error, "msg", "broken text, or too deep")
        cure = "Write one whole {...} on each line, or one whole array of them."
        number += text.count("\n", 0, min(getattr(error, "pos", 0), len(text.rstrip())))
        raise LineError(number, f"not JSON ({problem}). {cure}") from None
    return record, end


def fields_of(number: int, record: Any) -> Fields:
    match record:
        case dict():
            return record
        case [str(text), dict(fields)]:  # as in spaCy's training examples
            return {"text": text, **fields}
    raise LineError(number, f"not a JSON object. Write each record as {{...}}. {OTHER_LAYOUTS}")


def read(lines: Iterable[Line], reading: Reading) -> Found:
    return read_records(parsed(lines), reading)


def json_text(record: Fields) -> str:
    """On one line, whichever characters a reader takes for line ends."""
    text = json.dumps(record, ensure_ascii=False, default=str)
    return re.sub("[\x85\u2028\u2029]", lambda found: json.dumps(found[0])[1:-1], text)


def write(sentences: Iterable[Sentence], predicted: bool) -> Iterator[str]:
    fields, repeated = None, True
    for sentence in sentences:
        record = {"id": sentence.id, "tokens": sentence.words, "tags": sentence.labels}
        record |= {"pos": sentence.pos, "opens_document": sentence.opens_document or None}
        if passage := passage_of(sentence):
            text, start, end, offsets, _, tokenised = passage
            record |= {"text": text[start:end], "start_char": start}
            record |= {"offsets": [(a - start, b - start) for a, b in offsets]}
            record |= {"tokenised": tokenised or None}
        record = {name: value for name, value in record.items() if value is not None}
        if sentence.fields and sentence.fields is not fields:
            record |= (fields := sentence.fields)
            repeated = len(str(fields)) <= _REPEATED_CHARACTERS
        elif sentence.fields and repeated:
            record |= sentence.fields
        yield json_text(record) + "\n"


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    opening = "".join(line[:200] for line in content(head)[:3])
    return bool(re.match(r'\[?\s*\{\s*"\w[^"\t]*"\s*:|\[\s*\[\s*".*",\s*\{', opening))


FORMAT = Format(
    read,
    recognises,
    (".jsonl", ".json", ".ndjson"),
    numbers_need_names=True,
    write=write,
    holds=("pos", "id", "fields"),
)
