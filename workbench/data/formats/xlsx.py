"""An Excel workbook, laid out as a CSV file is. `book.xlsx/NAME` stands for one of its sheets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.formats import conll, paired
from workbench.data.reading.base import Format, Found, Note, RawSentence, opening
from workbench.data.reading.cells import UNSHOWN, cell_text
from workbench.data.reading.lines import LineError, SheetRow, peek, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import Row, header_row, hold_prose, prose_error, stripped
from workbench.data.reading.sheets import read_sheet
from workbench.data.reading.splits import split_named
from workbench.data.schemes import is_stray
from workbench.errors import InputError

_SUFFIXES = (".xlsx", ".xlsm")
_COLUMNS = 256  # openpyxl would otherwise fill each row up to its last styled cell


class _Sheet(NamedTuple):
    title: str
    first: list[Row]  # those of its first rows that are not blank
    rows: Iterator[Row]
    header: Row | None


@contextmanager
def _worksheets(path: Path) -> Iterator[list[Any]]:
    from openpyxl import load_workbook

    with path.open("rb") as file:
        with opening(path, Exception):  # openpyxl lets every kind through
            book = load_workbook(file, read_only=True, data_only=True)
        with closing(book):
            yield book.worksheets


def _rows(path: Path, sheet: Any) -> Iterator[Row]:
    with opening(path, Exception):
        sheet.reset_dimensions()  # some programs record a wrong size
        before = None
        for number, row in enumerate(sheet.iter_rows(max_col=_COLUMNS), 1):
            if row is not before:  # the rows that a file lacks are all one object
                filled = {i: cell for i, cell in enumerate(row) if cell.value is not None}
                cells, before = [""] * (max(filled, default=-1) + 1), row
                for index, cell in filled.items():
                    cells[index] = cell_text(cell.value, cell.number_format)
                yield SheetRow.at(sheet.title, number), stripped(cells, " \t\r\n")


def _split_of(title: str) -> str | None:
    """Sheets are also named like `TrainData` and `eval`."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", title)
    return split_named(re.sub(r"(?i)eval(uation)?", "dev", words))


def sheet_splits(path: Path) -> dict[str, Path]:
    """The splits of a workbook whose sheets are named for train and for dev or test."""
    if not (path.suffix.lower() in _SUFFIXES and path.is_file()):
        return {}
    with _worksheets(path) as sheets:
        parts = {_split_of(sheet.title) for sheet in sheets if sheet.sheet_state == "visible"}
    found = {part: path / part for part in parts if part}
    return found if "train" in found and len(found) > 1 else {}


def _named(sheets: Sequence[_Sheet], name: str) -> Iterator[_Sheet]:
    """The sheet of this name or the sheets of this split, with those that may go on from them."""
    taken = False
    for sheet in sheets:
        part = _split_of(sheet.title)
        taken = name in (sheet.title, part) or (taken and not (sheet.header or part))
        yield from [sheet] * taken


def _kinds(rows: Sequence[Row]) -> Counter[tuple[int, str]]:
    """How often each column opens with each value. All span tags count as `O`."""
    cells = ((i, re.search(r"[\w-]+", cell)) for _, row in rows for i, cell in enumerate(row))
    return Counter((i, found[0] if is_stray(found[0]) else "O") for i, found in cells if found)


def _goes_on(sheet: _Sheet, table: _Sheet, reading: Reading) -> bool:
    """Whether a sheet with no header has the table's columns: in one, mostly the same values."""
    own, theirs, half = _kinds(sheet.first), _kinds(table.first), len(sheet.first) / 2
    width, usual = (max(len(cells) for _, cells in each.first) for each in (sheet, table))
    if not reading.labelled:
        return width == usual
    tagged = {i for (i, kind), count in own.items() if kind == "O" and count > half}
    if any((i, "O") not in theirs for i in tagged - {0}):
        cure = "Give it a header, or hide it."
        raise LineError(sheet.first[0][0], f"the columns are not those of {table.title!r}. {cure}")
    shared = Counter(i for i, kind in own.elements() if (i, kind) in theirs and i)
    return any(count > half for count in shared.values())


def _tables(sheets: Sequence[_Sheet], reading: Reading) -> Iterator[_Sheet | Note]:
    """Each sheet with a header, or else the first, joined by those that go on from it."""
    table, headed = None, any(sheet.header for sheet in sheets)
    for sheet in sheets:
        start = sheet.first[0][0]
        if sheet.header or not (headed or table):
            if table:
                yield table
                yield Note(start, "later sheets read too")
            table = sheet
        elif table and _goes_on(sheet, table, reading):
            yield Note(start, "sheets with no header, read as going on")
            table = table._replace(rows=chain(table.rows, [(start, [])], sheet.rows))
        else:
            yield Note(start, "sheets with no header left out")
    yield from [table] if table else []


def _read_table(path: Path, table: _Sheet, reading: Reading) -> Found:
    if not reading.labelled and hold_prose([c for c in r if c[:1] != "["] for _, r in table.first):
        raise prose_error(path)
    if table.header:
        return read_sheet(table.rows, reading)
    margin = min(i for _, cells in table.first for i, cell in enumerate(cells) if cell)
    head, lines = peek(((n, "\t".join(cells[margin:])) for n, cells in table.rows), 50)
    return (paired if paired.recognises(head, reading) else conll).read(lines, reading)


def read_path(path: Path, reading: Reading) -> Found:
    book, name = (path.parent, path.name) if members(path) else (path, None)
    with _worksheets(book) as worksheets:
        sheets = []
        for each in worksheets:
            head, rows = peek(_rows(book, each), 200)
            if each.sheet_state != "visible" and each.title != name:
                yield Note(SheetRow.at(each.title, 1), "hidden sheets left out")
            elif first := [row for row in head if any(row[1])]:
                sheets.append(_Sheet(each.title, first, rows, header_row(head, reading)))
        titles = ", ".join(shown(sheet.title) for sheet in sheets)
        parts = {_split_of(sheet.title) for sheet in sheets}
        if name is None and reading.labelled and parts & {"dev", "test"} and len(parts) > 1:
            cure = f"Name one, as in {book / sheets[0].title}."
            raise InputError(f"{book} holds several splits, in the sheets {titles}. {cure}")
        if name == "train":  # so that this is said once of a corpus
            others = (s for s in sheets if s.header and not _split_of(s.title))
            yield from (Note(s.first[0][0], "sheets named for no split left out") for s in others)
        if name is not None and not (sheets := list(_named(sheets, name))):
            raise InputError(f"{book} has no sheet {name!r}. Name one of {titles}.")
        for table in _tables(sheets, reading):
            for item in [table] if isinstance(table, Note) else _read_table(path, table, reading):
                if isinstance(item, RawSentence) and UNSHOWN in "".join(item.words):
                    value = next(word for word in item.words if UNSHOWN in word)[1:]
                    cure = "Format the column as Text, and type the word again."
                    raise LineError(item.line, f"cannot tell how {value} is shown. {cure}")
                yield item


def companions(path: Path) -> list[Path]:
    """The workbook, if the path names a sheet of one."""
    return [path.parent] * (path.parent.suffix.lower() in _SUFFIXES and path.parent.is_file())


def members(path: Path) -> list[Path]:
    return [path] if companions(path) else []


FORMAT = Format(suffixes=_SUFFIXES, read_path=read_path, members=members, companions=companions)
