"""What the formats with a token on each row share: cells, comments, and where sentences end."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from sys import intern

from workbench.data.reading import columns
from workbench.data.reading.base import RawSentence, too_long
from workbench.data.reading.columns import Columns
from workbench.data.reading.lines import Line, LineError, shown
from workbench.data.reading.options import Reading
from workbench.data.sentence import MAX_SENTENCE_TOKENS
from workbench.errors import InputError

Row = tuple[int, list[str]]  # a line's number and its cells; none for a blank line

NEW_DOCUMENT: list[str] = []
"""The cells of a row that opens a document. It is as empty as a blank line's: test with `is`."""
OPENS_DOCUMENT = re.compile(
    r"-DOCSTART-|# ?(begin document|newdoc(?=\s+id\b|\s*$)|(\w+:)?doc(ument)?_id =)"
)
QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_TITLE_ROWS = 20


def split_spaces(line: str) -> list[str]:
    """Split at spaces and tabs alone: no-break and ideographic spaces occur inside words."""
    cells = line.rstrip("\r\n").replace("\t", " ").split(" ")
    return [cell for cell in cells if cell] if "" in cells else cells


def split_tabs(line: str) -> list[str]:
    cells = line.rstrip(" \t\r\n").split("\t")
    return [cell.strip(" ") for cell in cells] if " " in line else cells


def split_quoted_tabs(line: str) -> list[str]:
    """As a spreadsheet writes them. A lone `"` is still a word."""
    matches = ((cell, QUOTED.fullmatch(cell)) for cell in split_tabs(line))
    return [match[1].replace('""', '"').strip(" ") if match else cell for cell, match in matches]


def splitter(head: Sequence[Line]) -> Callable[[str], list[str]]:
    tabbed = ["\t" in line.strip() for _, line in head if line.strip() and line[0] != "#"]
    return split_tabs if 2 * sum(tabbed) > len(tabbed) else split_spaces


def sentences(rows: Iterable[Row], chosen: Columns) -> Iterator[RawSentence]:
    """Gather rows into sentences; an empty row ends one."""
    word, label, pos = chosen
    block: list[list[str]] = []
    start, opens = 0, False
    for number, cells in chain(rows, [(0, [])]):
        if cells:
            if label is not None and cells[word] and not cells[label]:
                raise LineError(number, f"no label for {shown(cells[word])}. Add it.")
            if not block:
                start = number
            elif len(block) == MAX_SENTENCE_TOKENS:
                raise too_long(start)
            block.append(cells)
        elif block:
            yield RawSentence(
                start,
                [intern(cells[word]) for cells in block],
                None if label is None else [intern(cells[label]) for cells in block],
                None if pos is None else [intern(cells[pos] or "_") for cells in block],
                opens_document=opens,
            )
            block, opens = [], False
        opens |= cells is NEW_DOCUMENT


def wrong_width(number: int, cells: list[str], width: int, cure: str) -> LineError:
    found = f"{len(cells)} column{'s' * (len(cells) != 1)}"
    return LineError(number, f"{shown(' '.join(cells))} has {found}, not {width}. {cure}")


def hold_prose(rows: Iterable[Sequence[str]]) -> bool:
    """Whether most rows have a cell of several words."""
    wordy = [any(len(cell.split()) > 3 for cell in row) for row in rows]
    return sum(wordy) >= len(wordy) / 2 > 0


def prose_error(file: object) -> InputError:
    return InputError(
        f"The rows of {file} hold running text, not a token each. Save the text column "
        'alone and give --format text; or save JSON Lines with a "text" field.'
    )


def header_row(rows: Iterable[Row], reading: Reading) -> Row | None:
    return next((r for r in islice(rows, _TITLE_ROWS) if columns.is_header(r[1], reading)), None)
