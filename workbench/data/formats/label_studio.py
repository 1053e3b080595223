"""Label Studio's JSON: tasks, each with its data and the results of annotators or a model."""

import re
from collections.abc import Iterable, Iterator, Sequence

from workbench.data.formats import jsonl
from workbench.data.reading.base import OTHER_LAYOUTS, Format, Found, Note, left_out
from workbench.data.reading.documents import documents
from workbench.data.reading.lines import Line, LineError
from workbench.data.reading.options import Reading
from workbench.data.reading.records import RENAMED, UNTYPED, Fields, read_records
from workbench.data.reading.shapes import is_rejected
from workbench.data.sentence import Sentence

_OWN_FIELDS = re.compile(
    r'(?<!\\)"(from_name"\s*:|data"\s*:\s*\{|(annotations|completions)".*"result")'
)
_TASK_FIELDS = {"id", "data", "meta", "annotations", "completions"}


def read(lines: Iterable[Line], reading: Reading) -> Found:
    plain = reading.but(word_column="text", label_column="label")
    return read_records(_records(lines, reading), plain)


def _records(lines: Iterable[Line], reading: Reading) -> Iterator[tuple[int, Fields] | Note]:
    typed, unread, fields = set[str](), set[str](), set[str]()
    for number, task in jsonl.parsed(lines):
        try:
            made, notes = annotation_of(number, task) if reading.labelled else ({"result": []}, [])
            yield from notes
            if made is None:
                continue
            results = made["result"]
            regions = regions_among(results, reading)
            typed |= {_name(each) for each in results if types_key(each)}
            unread |= set(map(_name, results)) - set(map(_name, regions))
            fields |= {name for name, value in task.items() if value and value != [made]}
            yield from _record(number, task, results, regions, reading)
        except (AttributeError, KeyError, TypeError):
            cure = "Export it as JSON, or give --format jsonl."
            raise LineError(number, f"not a Label Studio task. {cure}") from None
    if typed and reading.label_column not in (None, *typed):
        cure = f"Give --label-column one of {', '.join(sorted(typed))}."
        raise LineError(1, f"no labels are named {reading.label_column!r}. {cure}")
    if unread and not typed:
        listed = ", ".join(sorted(unread))
        raise LineError(1, f"the results ({listed}) label no span of any text. {OTHER_LAYOUTS}")
    for what, names in (("results", unread), ("fields of tasks", fields - _TASK_FIELDS)):
        yield from left_out(0, reading, what, sorted(names)) if names else ()


def annotation_of(number: int, task: Fields) -> tuple[Fields | None, list[Note]]:
    """The one that is read."""
    notes = []
    # An export always has annotations, if only an empty list, and its predictions are no gold.
    made = task.get("annotations", task.get("completions"))
    if made is None and (made := task.get("predictions")):
        notes.append(Note(number, "tasks read from a model's predictions"))
    made = [each for each in made or () if not each.get("was_cancelled")]
    made = [each for each in made if each.get("ground_truth")] or made
    if not made:
        return None, [Note(number, "skipped or unlabelled tasks left out")]
    if len(made) > 1:
        notes.append(Note(number, "tasks with several annotations, of which the last is read"))
    return made[-1], notes


def regions_among(results: list[Fields], reading: Reading) -> list[Fields]:
    """The results that are read as spans. A region's labels come before what refines them."""
    typed = [each for each in results if types_key(each)]
    if reading.label_column is not None:
        return [each for each in typed if each["from_name"] == reading.label_column]
    kinds = {_place(each): types_key(each) for each in sorted(typed, key=types_key)}
    kinds |= {_place(each): types_key(each) for each in typed if types_key(each).endswith("labels")}
    return [each for each in typed if types_key(each) == kinds[_place(each)]]


def types_key(result: Fields) -> str:
    """The key under which a result's value has the types of a span, if it does."""
    value = result.get("value", {})
    keys = [key for key in value if key.endswith("labels")]
    keys += ["taxonomy", "choices"] * ("start" in value)
    return next((key for key in keys if value.get(key)), "")


def _place(result: Fields) -> tuple[object, object]:
    return result.get("value", {}).get("start"), result.get("value", {}).get("end")


def _name(result: Fields) -> str:
    return str(result.get("from_name") or result.get("type"))


def _record(
    number: int, task: Fields, results: list[Fields], regions: list[Fields], reading: Reading
) -> Iterator[tuple[int, Fields] | Note]:
    untyped = set(map(_place, results)) - {_place(each) for each in results if types_key(each)}
    yield from (Note(number, UNTYPED) for start, _ in untyped if start is not None)
    data = dict(task["data"])
    texts = [name for name in data if isinstance(data[name], str) and name != "id"]
    if not texts:
        raise LineError(number, "this task's data holds no text. Add it, or delete the task.")
    names = [*(each.get("to_name") for each in regions), "text", *texts[: len(texts) == 1]]
    name = reading.word_column or next((name for name in names if name in texts), None)
    if name not in texts or len({each.get("to_name") for each in regions}) > 1:
        cure = "Give --word-column, and --label-column with the name of its labels."
        raise LineError(number, f"the text may be in any of {', '.join(texts)}. {cure}")
    spans = [
        {key: each["value"].get(key) for key in ("start", "end", "text")}
        | {"label": each["value"][types_key(each)]}
        for each in regions
    ]
    record = {"text": data.pop(name), "label": spans, "id": data.pop("id", task.get("id"))}
    if task.get("meta"):
        data.setdefault("meta", task["meta"])
    # What was given to the annotators says nothing of how to read their work.
    taken = (*record, "offset_unit", "tokens", "words", *["answer"] * is_rejected(data))
    yield number, record | {RENAMED * (key in taken) + key: value for key, value in data.items()}


def write(sentences: Iterable[Sentence], predicted: bool) -> Iterator[str]:
    """The names are those of Label Studio's own template for named entities."""
    yield "["
    for index, (text, spans, tokens, name, fields) in enumerate(documents(sentences)):
        result = [
            {"id": f"s{number}", "from_name": "label", "to_name": "text", "type": "labels"}
            | {"value": {"start": start, "end": end, "text": text[start:end], "labels": [kind]}}
            for number, (start, end, kind) in enumerate(spans)
        ]
        data = {"text": text, "id": name, "token_offsets": tokens}
        task = {
            "data": {key: v for key, v in data.items() if v is not None} | dict(fields or {}),
            "predictions" if predicted else "annotations": [{"result": result}],
        }
        yield "," * bool(index) + "\n" + jsonl.json_text(task)
    yield "\n]\n"


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    """A record that opens with its text or tokens is a plain one, whatever else it holds."""
    opening = "".join(line[:5000].strip() for _, line in head)[:5000]
    found = jsonl.recognises(head, reading) and _OWN_FIELDS.search(opening)
    return bool(found) and not re.match(r'[^{]*\{[^{]*"(text|tokens)"\s*:', opening)


FORMAT = Format(read, recognises, write=write, holds=("id", "fields"), reserved=("text",))
