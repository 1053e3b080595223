"""Arrow tables, and the folders that Hugging Face's `save_to_disk` makes of them."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from workbench.data.reading import columns
from workbench.data.reading.base import Format, Found, opening
from workbench.data.reading.lines import RecordNumber
from workbench.data.reading.options import Reading
from workbench.data.reading.records import Fields, read_records
from workbench.data.reading.sheets import read_sheet
from workbench.data.schemes import UNKNOWN_LABEL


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


def read_table(
    path: Path, reading: Reading, open_table: Callable[[], tuple[Any, Iterable[Any]]]
) -> Found:
    """`open_table` gives the schema and the batches."""
    import pyarrow

    with opening(path, (pyarrow.ArrowException, OSError)):
        schema, batches = open_table()
        features = {}
        with suppress(OSError, ValueError, KeyError):
            features = json.loads(path.with_name("dataset_info.json").read_bytes())["features"]
        with suppress(ValueError, KeyError):
            features = json.loads((schema.metadata or {})[b"huggingface"])["info"]["features"]

        def records() -> Iterator[tuple[int, Fields]]:
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield RecordNumber(number), {k: _named(v, features.get(k)) for k, v in row.items()}

        flat = not any(pyarrow.types.is_nested(field.type) for field in schema)
        if (
            flat
            and columns.is_header(schema.names, reading)
            and (reading.labelled or columns.find(schema.names, ["text"]) is None)
        ):
            cells = ((n, ["" if v is None else str(v) for v in r.values()]) for n, r in records())
            yield from read_sheet(chain([(0, schema.names)], cells), reading)
        else:
            yield from read_records(records(), reading)


def read_path(path: Path, reading: Reading) -> Found:
    def open_table() -> tuple[Any, Iterable[Any]]:
        import pyarrow

        source = pyarrow.memory_map(str(path))
        if source.read_at(6, 0) == b"ARROW1":
            table = pyarrow.ipc.open_file(source).read_all()
            return table.schema, table.to_batches(1000)
        return (stream := pyarrow.ipc.open_stream(source)).schema, stream

    return read_table(path, reading, open_table)


def members(path: Path) -> list[Path]:
    saved = (path / "state.json").is_file()
    return sorted(f for f in path.glob("*.arrow") if saved and not f.name.startswith("cache-"))


FORMAT = Format(
    suffixes=(".arrow", ".feather"), numbers_need_names=True, read_path=read_path, members=members
)
