"""CSV with a header, and a token a row."""

import csv
from collections.abc import Iterable, Iterator, Sequence

from workbench.data.formats.base import Format, RawSentence, Reading
from workbench.data.formats.rows import (
    Row,
    header_row,
    read_sheet,
)
from workbench.data.lines import Line, LineError, peek


def csv_delimiter(head: Sequence[Line], reading: Reading) -> str | None:
    """The delimiter under which one of the first lines is a header."""
    for delimiter in ",;\t|":
        if header_row(((n, line.split(delimiter)) for n, line in head), reading):
            return delimiter
    return None


def read(lines: Iterable[Line], reading: Reading) -> Iterator[RawSentence]:
    head, lines = peek(lines)
    delimiter = csv_delimiter(head, reading)
    if delimiter is None:
        raise LineError(
            1,
            "no header found. Start with one such as sentence,word,label, "
            "or give your own names as --word-column and --label-column.",
        )
    return read_sheet(_csv_rows(lines, delimiter), reading)


def _csv_rows(lines: Iterable[Line], delimiter: str) -> Iterator[Row]:
    # A line at a time, so that a stray quote cannot swallow the rows after it.
    for number, line in lines:
        try:
            cells = next(
                csv.reader([line.rstrip()], delimiter=delimiter, skipinitialspace=True, strict=True)
            )
        except csv.Error as error:
            cure = 'Keep each row on one line, and write the word " as """".'
            raise LineError(number, f"not a CSV row ({error}). {cure}") from None
        yield number, [cell.strip(" \t") for cell in cells]


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    return csv_delimiter(head, reading) in (",", ";", "|")


FORMAT = Format(read, recognises, (".csv",))
