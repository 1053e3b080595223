"""Parquet, with the label names that Hugging Face keeps in its schema."""

from pathlib import Path

from workbench.data.formats.arrow import OpenTable, read_table
from workbench.data.reading.base import Format, Found
from workbench.data.reading.options import Reading


def read_path(path: Path, reading: Reading) -> Found:
    def open_table() -> OpenTable:
        from pyarrow.parquet import ParquetFile

        file = ParquetFile(path)
        return file.schema_arrow, lambda names: file.iter_batches(1000, columns=names)

    return read_table(path, reading, open_table)


FORMAT = Format(suffixes=(".parquet",), numbers_need_names=True, read_path=read_path)
