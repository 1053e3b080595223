"""What the formats with a token on each row share: cells, headers, and where sentences end."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from sys import intern

from workbench.data.formats import columns
from workbench.data.formats.base import RawSentence, Reading, too_long
from workbench.data.formats.columns import Columns
from workbench.data.lines import Line, LineError, peek, shown
from workbench.data.sentence import MAX_SENTENCE_TOKENS

log = logging.getLogger("workbench")

Row = tuple[int, list[str]]  # a line's number and its cells; none for a blank line

NEW_DOCUMENT: list[str] = []
"""The cells of a row that opens a document. It is as empty as a blank line's: test with `is`."""
_TITLE_ROWS = 20


def split_spaces(line: str) -> list[str]:
    """Split at spaces and tabs alone: no-break and ideographic spaces occur inside words."""
    cells = line.rstrip("\r\n").replace("\t", " ").split(" ")
    return [cell for cell in cells if cell] if "" in cells else cells


def split_tabs(line: str) -> list[str]:
    cells = line.rstrip(" \t\r\n").split("\t")
    return [cell.strip(" ") for cell in cells] if " " in line else cells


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
            if not cells[word]:
                raise LineError(number, "no word. Add it, or delete the line.")
            if label is not None and not cells[label]:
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


def header_row(rows: Iterable[Row], reading: Reading) -> Row | None:
    return next((r for r in islice(rows, _TITLE_ROWS) if columns.is_header(r[1], reading)), None)


def _refuse_sentence_rows(rows: Sequence[Row], chosen: Columns) -> None:
    """A word may hold a space, and so may a label, but in most rows not both."""
    if chosen.label is None:
        return
    spaced = [
        number
        for number, cells in rows
        if all(i < len(cells) and " " in cells[i] for i in (chosen.word, chosen.label))
    ]
    if 2 * len(spaced) > len(rows):
        raise LineError(
            spaced[0],
            "a row holds a whole sentence. Give each token a row, or save lists of tokens and "
            'tags as JSON Lines: in pandas, to_json(file, orient="records", lines=True).',
        )


def read_sheet(rows: Iterable[Row], reading: Reading) -> Iterator[RawSentence]:
    """Read the rows below a header. A sentence column, if any, says where sentences end."""
    head, rows = peek(rows)
    found = header_row(head, reading)
    if found is None:
        raise LineError(1, "the header's quotes do not match its separators. Save it as plain CSV.")
    header_line, header = found
    chosen = columns.by_name(header, reading, header_line)
    sentence = columns.find(header, columns.SENTENCE_NAMES)
    keys = [i for i in (columns.find(header, columns.DOCUMENT_NAMES), sentence) if i is not None]
    body = [(number, cells) for number, cells in head if number > header_line]
    filled = [(number, cells) for number, cells in body if any(cells)]
    _refuse_sentence_rows(filled, chosen)
    numbered = sentence is not None and any(any(row[sentence : sentence + 1]) for _, row in filled)
    if not numbered and len(filled) == len(body) > 1:
        log.warning(
            "Nothing says where sentences end, so all the rows are read as one. "
            "Fill a column named sentence, or leave a blank row after each sentence."
        )

    def tokens() -> Iterator[Row]:
        current = dict.fromkeys(keys, "")
        for number, cells in rows:
            if number <= header_line or cells == header:
                continue
            if not any(cells) or "-DOCSTART-" in cells:
                if any(cells) or not numbered:
                    yield number, NEW_DOCUMENT if any(cells) else []
                continue
            if any(cells[len(header) :]):
                cure = "Put quotes round a word that holds the separator."
                raise wrong_width(number, cells, len(header), cure)
            cells += [""] * (len(header) - len(cells))
            for key in keys:
                if cells[key] and cells[key] != current[key]:
                    current[key] = cells[key]
                    yield number, []
            yield number, cells

    return sentences(tokens(), chosen)
