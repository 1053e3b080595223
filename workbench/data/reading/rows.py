"""What the formats with a token on each row share: cells, comments, and where sentences end."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, groupby, islice, zip_longest
from sys import intern
from typing import NamedTuple

from workbench.data.reading import columns
from workbench.data.reading.base import Found, RawSentence, columns_left_out, too_long
from workbench.data.reading.columns import Columns
from workbench.data.reading.lines import Line, LineError, peek, shown
from workbench.data.reading.options import Reading
from workbench.data.schemes import are_span_tags, is_stray
from workbench.data.sentence import MAX_SENTENCE_TOKENS
from workbench.errors import InputError

Row = tuple[int, list[str]]  # a line's number and its cells; none for a blank line


class Cells(NamedTuple):
    """A sentence's rows, with each one's line, and the columns of its words and labels."""

    lines: Sequence[int]
    rows: Sequence[Sequence[str]]
    word: int
    label: int
    holding: Callable[[str, str], str] = lambda cell, label: label
    """A cell as it would be with another label."""


NEW_DOCUMENT: list[str] = []
"""The cells of a row that opens a document. It is as empty as a blank line's: test with `is`."""
OPENS_DOCUMENT = re.compile(
    r"-DOCSTART-|# ?(begin document|newdoc(?=\s+id\b|\s*$)|(\w+:)?doc(ument)?_id =)"
)
SECTION_MARK = re.compile(r"<[/!?]?\w[^\t]*>")
"""Such as `<HEADLINE>` or `</doc>`, on a line of its own."""
SECTION_MARKS = "lines such as <TITLE> left out"
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_OFFSETS = re.compile(r"""[\s"]*\[\s*([\[(]\s*\d+\s*,|\{.*\d)""", re.DOTALL)
_TITLE_ROWS = 20


def split_spaces(line: str) -> list[str]:
    """Split at spaces and tabs alone: no-break and ideographic spaces occur inside words."""
    cells = line.rstrip("\r\n").replace("\t", " ").split(" ")
    return [cell for cell in cells if cell] if "" in cells else cells


def split_tabs(line: str) -> list[str]:
    cells = line.rstrip(" \t\r\n").split("\t")
    return stripped(cells) if " " in line else cells


def stripped(cells: Sequence[str], blank: str = " ") -> list[str]:
    """Beside a list of spans, a text stays as it is, since their offsets count its spaces."""
    counted = any("[" in cell and _OFFSETS.match(cell) for cell in cells)
    return [c if counted and not _OFFSETS.match(c) else c.strip(blank) for c in cells]


def _split_quoted(needs_quotes: re.Pattern[str], line: str) -> list[str]:
    matches = ((cell, '"' in cell and _QUOTED.fullmatch(cell)) for cell in split_tabs(line))
    return [
        match[1].replace('""', '"').strip(" ") if match and needs_quotes.search(match[1]) else cell
        for cell, match in matches
    ]


def quoted_splitter(rows: Sequence[Sequence[str]]) -> Callable[[str], list[str]]:
    """Split at tabs, and take off the quotes that a spreadsheet would have put on.

    It quotes whole columns, or else each cell with a quote, and perhaps each with a comma.
    """
    plain = "".join(cell for row in rows for cell in row if not _QUOTED.fullmatch(cell))
    if '"' in plain:
        return split_tabs
    filled = ([*filter(None, column)] for column in zip_longest(*rows, fillvalue=""))
    if not plain or any(own[1:] and all(map(_QUOTED.fullmatch, own)) for own in filled):
        return partial(_split_quoted, re.compile(""))
    signs = "".join(sign for sign in '",;' if sign not in plain)
    return partial(_split_quoted, re.compile(f"^#|[{signs}]"))


def splitter(head: Sequence[Line]) -> Callable[[str], list[str]]:
    lines = (line.strip() for _, line in head if line[:1] != "#")
    tabbed = ["\t" in line for line in lines if line and not SECTION_MARK.fullmatch(line)]
    return split_tabs if 2 * sum(tabbed) > len(tabbed) else split_spaces


def csv_rows(lines: Iterable[Line], delimiter: str) -> Iterator[Row]:
    """Each row, with the line on which it starts."""
    held: list[Line] = []

    def texts() -> Iterator[str]:
        for number, line in lines:
            held.append(
                (number, re.sub(r'(?<=")[ \t]+(?=\r?$)', "", line) if '" ' in line else line)
            )
            yield held[-1][1]

    sign = re.escape(delimiter)
    swallowed = re.compile(rf"^{sign}|{sign}\Z|^\S*{sign}[^\W\d]\S*({sign}|\r|\n)")
    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
            # A quote that is a word swallows the rows up to the next such, and each is a whole row.
            widths = {line.count(delimiter) + 1 for _, line in held if held[1:] and line.strip()}
            if widths == {len(cells)} and any(map(swallowed.search, cells)):
                raise csv.Error(f"its quote runs on to line {held[-1][0]}")
            if any("[" in cell and _OFFSETS.match(cell) for cell in cells):
                spaced = next(csv.reader((line for _, line in held), delimiter=delimiter))
                cells = (
                    spaced
                    if [c.lstrip(" ") for c in spaced] == [c.lstrip(" ") for c in cells]
                    else cells
                )
            yield held[0][0], stripped([cell.rstrip("\r\n") for cell in cells], " \t")
            held.clear()
    except csv.Error as error:
        cure = 'Close the quote, or write the word " as """".'
        raise LineError(held[0][0], f"not a CSV row ({error}). {cure}") from None


def is_remark(cells: Sequence[str], labels: Collection[str]) -> bool:
    """Whether a row is a comment with tabs in it. A word that opens with `#` has labels."""

    def holds_labels(cell: str) -> bool:
        known = [piece in labels or not is_stray(piece) for piece in re.split(r"[ ,\x02]+", cell)]
        return cell in labels or cell.startswith(("B-", "I-", "[")) or 2 * sum(known) > len(known)

    if cells[0][:1] != "#" or any(map(holds_labels, filter(None, cells[1:]))):
        return False
    wordy = any(" " in cell for cell in cells)
    return wordy or (any(cells[1:]) and are_span_tags(Counter(labels)))


def cut_at_ids(rows: Iterable[Row], document: int | None, sentence: int | None) -> Iterator[Row]:
    """Put a break where the id in one of these columns changes."""
    current = {key: "" for key in (document, sentence) if key is not None}
    for number, cells in rows:
        for key in current if cells else ():
            if cells[key] and cells[key] != current[key]:
                current[key] = cells[key]
                yield number, NEW_DOCUMENT if key == document else []
        yield number, cells


def sentences(rows: Iterable[Row], chosen: Columns) -> Iterator[RawSentence]:
    """Gather rows into sentences; an empty row ends one."""
    word, label, pos = chosen
    block: list[list[str]] = []
    lines: list[int] = []
    opens = False
    for number, cells in chain(rows, [(0, [])]):
        if cells:
            if label is not None and cells[word] and not cells[label]:
                raise LineError(number, f"no label for {shown(cells[word])}. Add it.")
            if len(block) == MAX_SENTENCE_TOKENS:
                raise too_long(lines[0])
            block.append(cells)
            lines.append(number)
        elif block:
            yield RawSentence(
                lines[0],
                [intern(cells[word]) for cells in block],
                None if label is None else [intern(cells[label]) for cells in block],
                None if pos is None else [intern(cells[pos] or "_") for cells in block],
                opens_document=opens,
                source=None if label is None else Cells(lines, block, word, label),
            )
            block, lines, opens = [], [], False
        opens |= cells is NEW_DOCUMENT


def read_columns(rows: Iterable[Row], reading: Reading) -> Found:
    """Equally wide rows with no header. Ids that stand before the words end sentences too."""
    first, rows = peek(rows)
    if not (sample := [row for row in first if row[1]]):
        return
    chosen = columns.by_content([cells for _, cells in sample], reading, sample[0][0])
    document = sentence = None
    for key in range(chosen.word):
        if key != chosen.label and columns.repeats([cells[key] for _, cells in sample]):
            runs = [
                [c[key] for _, c in run] for on, run in groupby(first, lambda r: bool(r[1])) if on
            ]
            if any(len(set(run)) > 1 for run in runs):
                document, sentence = sentence if document is None else document, key
            elif document is None and len({run[0] for run in runs}) < len(runs):
                document = key
    used = (*chosen, document, sentence)
    yield from columns_left_out(sample[0][0], reading, range(len(sample[0][1])), used)
    yield from sentences(cut_at_ids(rows, document, sentence), chosen)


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
