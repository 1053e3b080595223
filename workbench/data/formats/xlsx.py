"""An Excel workbook, laid out as a CSV file is."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from workbench.data.formats import conll, paired
from workbench.data.reading.base import Format, Found, Note, opening
from workbench.data.reading.lines import peek
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import Row, header_row, hold_prose, prose_error
from workbench.data.reading.sheets import read_sheet


def _text(value: Any) -> str:
    whole = isinstance(value, float) and value.is_integer()
    return "" if value is None else str(int(value) if whole else value).strip(" \t\r\n")


def _rows(path: Path, sheet: Any) -> Iterator[Row]:
    with opening(path, Exception):  # openpyxl lets every kind through
        sheet.reset_dimensions()  # some programs record a wrong size
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, list(map(_text, values))


def read_path(path: Path, reading: Reading) -> Found:
    """Every sheet that has a header; or else the first, as columns with none."""
    from openpyxl import load_workbook

    with path.open("rb") as file:
        with opening(path, Exception):
            book = load_workbook(file, read_only=True, data_only=True)
        with closing(book):
            sheets = [(sheet.title, *peek(_rows(path, sheet), 50)) for sheet in book.worksheets]
            filled = [sheet for sheet in sheets if any(any(cells) for _, cells in sheet[1])]
            headed = [sheet for sheet in filled if header_row(sheet[1], reading)]
            for _, first, _ in [] if reading.labelled else headed or filled[:1]:
                if hold_prose([c for c in cells if c[:1] != "["] for _, cells in first if cells):
                    raise prose_error(path)
            for title, _, rows in headed:
                yield from [Note(1, f"sheets read together, such as {title!r}")] * len(headed[1:2])
                yield from read_sheet(rows, reading)
            for _, first, rows in [] if headed else filled[:1]:
                yield from [Note(1, "later sheets left out")] * len(filled[1:])
                margin = min(i for _, cells in first for i, cell in enumerate(cells) if cell)
                head, lines = peek(((n, "\t".join(cells[margin:])) for n, cells in rows), 50)
                yield from (paired if paired.recognises(head, reading) else conll).read(
                    lines, reading
                )


FORMAT = Format(suffixes=(".xlsx", ".xlsm"), read_path=read_path)
