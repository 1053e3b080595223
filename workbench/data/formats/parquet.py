"""Parquet, with the label names that Hugging Face keeps in its schema."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from workbench.data.formats.arrow import read_table
from workbench.data.reading.base import Format, Found
from workbench.data.reading.options import Reading


def read_path(path: Path, reading: Reading) -> Found:
    def open_table() -> tuple[Any, Iterable[Any]]:
        from pyarrow.parquet import ParquetFile

        return (file := ParquetFile(path)).schema_arrow, file.iter_batches(1000)

    return read_table(path, reading, open_table)


FORMAT = Format(suffixes=(".parquet",), numbers_need_names=True, read_path=read_path)
