"""Arrow tables, and the folders that Hugging Face's `save_to_disk` makes of them."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from workbench.data.reading import columns
from workbench.data.reading.base import Format, Found, left_out, opening
from workbench.data.reading.lines import RecordNumber
from workbench.data.reading.options import Reading
from workbench.data.reading.records import READ_FIELDS, Fields, read_records
from workbench.data.reading.shapes import SHAPES
from workbench.data.reading.sheets import read_sheet
from workbench.data.schemes import UNKNOWN_LABEL

OpenTable = tuple[Any, Callable[[list[str]], Iterable[Any]]]
"""A schema, and what gives the batches of some of its columns."""
_READ = (
    *(*READ_FIELDS, *columns.WORD_NAMES, *columns.LABEL_NAMES[None], *columns.SENTENCE_NAMES),
    *(*columns.DOCUMENT_NAMES, *(shape.words for shape in SHAPES.values() if shape.words)),
    *("data", "content", "answer", "start_char", "offsets", "misc"),
)


def _holds_bytes(kind: Any) -> bool:
    """As a column of images or sound does."""
    parts = (kind.field(index).type for index in range(kind.num_fields))
    return any(map(_holds_bytes, parts)) if kind.num_fields else "binary" in str(kind)


def _named(value: Any, feature: Any) -> Any:
    """Class numbers as their names. Hugging Face marks a missing class with a negative one."""
    if isinstance(feature, list):
        feature = {"feature": feature[0]}
    if not isinstance(feature, dict):
        return value
    if isinstance(value, list):
        return [_named(item, feature.get("feature", feature)) for item in value]
    if isinstance(value, dict):
        fields = feature.get("feature", feature)
        return {name: _named(item, fields.get(name)) for name, item in value.items()}
    if isinstance(value, int) and value < len(names := feature.get("names") or ()) and names:
        return names[value] if value >= 0 else UNKNOWN_LABEL
    return value


def read_table(path: Path, reading: Reading, open_table: Callable[[], OpenTable]) -> Found:
    import pyarrow

    with opening(path, (pyarrow.ArrowException, OSError)):
        schema, batches = open_table()
        features = {}
        with suppress(OSError, ValueError, KeyError):
            features = json.loads(path.with_name("dataset_info.json").read_bytes())["features"]
        with suppress(ValueError, KeyError):
            features = json.loads((schema.metadata or {})[b"huggingface"])["info"]["features"]

        textual = [field for field in schema if not _holds_bytes(field.type)]
        names = [field.name for field in textual]
        if media := [name for name in schema.names if name not in names]:
            yield from left_out(RecordNumber(1), reading, "columns", media)
        for option in ("word_column", "label_column"):
            if (told := getattr(reading, option)) is not None:
                flag, first = "--" + option.replace("_", "-"), RecordNumber(1)
                index = columns.given(told, flag, len(schema), schema.names, first)
                reading = reading.but(**{option: schema.names[index]})
        wanted = (*_READ, str(reading.word_column), str(reading.label_column))
        loaded = [
            name for name in names if reading.converting or columns.find([name], wanted) is not None
        ]

        def records() -> Iterator[tuple[int, Fields]]:
            """The columns that are not loaded keep their names, so that an error can offer them."""
            rows = (row for batch in batches(loaded or names[:1]) for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield (
                    RecordNumber(number),
                    dict.fromkeys(names) | {k: _named(v, features.get(k)) for k, v in row.items()},
                )

        flat = not any(pyarrow.types.is_nested(field.type) for field in textual)
        if (
            flat
            and columns.is_header(names, reading)
            and (reading.labelled or columns.find(names, ["text"]) is None)
        ):
            cells = ((n, ["" if v is None else str(v) for v in r.values()]) for n, r in records())
            yield from read_sheet(chain([(RecordNumber(0), names)], cells), reading)
        else:
            yield from read_records(records(), reading)


def read_path(path: Path, reading: Reading) -> Found:
    def open_table() -> OpenTable:
        from pyarrow import ipc, memory_map

        source = memory_map(str(path))
        is_file = source.read_at(6, 0) == b"ARROW1"
        opened = ipc.open_file if is_file else ipc.open_stream
        schema = opened(source).schema

        def batches(names: list[str]) -> Iterable[Any]:
            source.seek(0)
            fields = list(map(schema.names.index, names))
            reader = opened(source, options=ipc.IpcReadOptions(included_fields=fields))
            return reader.read_all().to_batches(1000)

        return schema, batches

    return read_table(path, reading, open_table)


def members(path: Path) -> list[Path]:
    saved = (path / "state.json").is_file()
    return sorted(f for f in path.glob("[!.]*.arrow") if saved and not f.name.startswith("cache-"))


FORMAT = Format(
    suffixes=(".arrow", ".feather"), numbers_need_names=True, read_path=read_path, members=members
)
