"""Label Studio's JSON: tasks, each with its data and the results of annotators or a model."""

import re
from collections.abc import Iterable, Iterator, Sequence

from workbench.data.formats import jsonl
from workbench.data.reading.base import Format, Found, Note
from workbench.data.reading.documents import documents
from workbench.data.reading.lines import Line, LineError
from workbench.data.reading.options import Reading
from workbench.data.reading.records import Fields, read_records
from workbench.data.sentence import Sentence

_OWN_FIELDS = re.compile(
    r'(?<!\\)"(from_name"\s*:|data"\s*:\s*\{|(annotations|completions)".*"result")'
)


def read(lines: Iterable[Line], reading: Reading) -> Found:
    def records() -> Iterator[tuple[int, Fields] | Note]:
        names: set[str] = set()
        for number, task in jsonl.parsed(lines):
            try:
                yield from _record(number, task, reading, names)
            except (AttributeError, KeyError, TypeError):
                cure = "Export it as JSON, or give --format jsonl."
                raise LineError(number, f"not a Label Studio task. {cure}") from None
        if names and reading.label_column not in names:
            cure = f"Give --label-column one of {', '.join(sorted(names))}."
            raise LineError(1, f"no labels are named {reading.label_column!r}. {cure}")

    return read_records(records(), reading.but(word_column=None, label_column=None))


def _record(
    number: int, task: Fields, reading: Reading, seen: set[str]
) -> Iterator[tuple[int, Fields] | Note]:
    data, results = task["data"], []
    if reading.labelled:
        # An export always has annotations, if only an empty list, and its predictions are no gold.
        made = task.get("annotations", task.get("completions"))
        if made is None and (made := task.get("predictions")):
            yield Note(number, "tasks read from a model's predictions")
        made = [each for each in made or () if not each.get("was_cancelled")]
        made = [each for each in made if each.get("ground_truth")] or made
        if not made:
            yield Note(number, "skipped or unlabelled tasks left out")
            return
        if len(made) > 1:
            yield Note(number, "tasks with several annotations, of which the last is read")
        results = [
            each
            for each in made[-1]["result"]
            if any(key.endswith("labels") for key in each.get("value", ()))
        ]
        if reading.label_column is not None:
            seen.update(str(each["from_name"]) for each in results)
            results = [each for each in results if each["from_name"] == reading.label_column]
    texts = [name for name in data if isinstance(data[name], str) and name != "id"]
    names = [*(each.get("to_name") for each in results), "text", *texts[: len(texts) == 1]]
    name = reading.word_column or next((name for name in names if name in texts), None)
    if name not in texts or len({each.get("to_name") for each in results}) > 1:
        cure = "Give --word-column, and --label-column with the name of its labels."
        raise LineError(number, f"the text may be in any of {', '.join(texts)}. {cure}")
    record = {"text": data[name], "label": [each["value"] for each in results]}
    extras = {"id": data.get("id", task.get("id")), "token_offsets": data.get("token_offsets")}
    yield number, record | extras


def write(sentences: Iterable[Sentence], predicted: bool) -> Iterator[str]:
    """The names are those of Label Studio's own template for named entities."""
    yield "["
    for index, (text, spans, name, tokens) in enumerate(documents(sentences)):
        result = [
            {"id": f"s{number}", "from_name": "label", "to_name": "text", "type": "labels"}
            | {"value": {"start": start, "end": end, "text": text[start:end], "labels": [kind]}}
            for number, (start, end, kind) in enumerate(spans)
        ]
        data = {"text": text, "id": name, "token_offsets": tokens}
        task = {
            "data": {key: value for key, value in data.items() if value is not None},
            "predictions" if predicted else "annotations": [{"result": result}],
        }
        yield "," * bool(index) + "\n" + jsonl.json_text(task)
    yield "\n]\n"


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    """A record that opens with its text or tokens is a plain one, whatever else it holds."""
    opening = "".join(line[:5000].strip() for _, line in head)[:5000]
    found = jsonl.recognises(head, reading) and _OWN_FIELDS.search(opening)
    return bool(found) and not re.match(r'[^{]*\{[^{]*"(text|tokens)"\s*:', opening)


FORMAT = Format(read, recognises, write=write)
