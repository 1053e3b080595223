"""CSV, with a token or a sentence in each row."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.data.reading.base import Format, Found, content
from workbench.data.reading.lines import Line, LineError, peek
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import Row, csv_rows, header_row, read_columns, wrong_width
from workbench.data.reading.sheets import read_sheet


def csv_delimiter(head: Sequence[Line], reading: Reading) -> str | None:
    """The delimiter under which one of the first lines is a header."""
    for delimiter in ",;\t|":
        if header_row(((n, line.split(delimiter)) for n, line in head), reading):
            return delimiter
    return None


def read(lines: Iterable[Line], reading: Reading) -> Found:
    head, lines = peek(lines)
    if delimiter := csv_delimiter(head, reading):
        return read_sheet(csv_rows(lines, delimiter), reading)
    if not isinstance(reading.label_column if reading.labelled else reading.word_column, int):
        raise LineError(
            1,
            "no header found. Start with one such as sentence,word,label, or give the columns' "
            "numbers or your own names as --word-column and --label-column.",
        )
    return read_columns(_equally_wide(csv_rows(lines, commonest_delimiter(head))), reading)


def commonest_delimiter(head: Sequence[Line]) -> str:
    return max(",;\t|", key=lambda each: sum(each in line for _, line in head))


def _equally_wide(rows: Iterable[Row]) -> Iterator[Row]:
    width = 0
    for number, cells in rows:
        if any(cells) and len(cells) != (width := width or len(cells)):
            raise wrong_width(number, cells, width, "Quote a word that holds the separator.")
        yield number, cells if any(cells) else []


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    return csv_delimiter(head, reading) in (",", ";", "|")


def declines(head: Sequence[Line], reading: Reading) -> bool:
    """With no header, and tabs or spaces for its commas, it is another format."""
    lines = content(head)
    tabs, commas = (sum(any(c in line for c in signs) for line in lines) for signs in ("\t", ",;|"))
    return not csv_delimiter(head, reading) and (2 * tabs > len(lines) or 2 * commas < len(lines))


FORMAT = Format(read, recognises, (".csv",), declines)
