"""The formats with a token on each row: CoNLL columns, CSV and CoNLL-U."""

import csv
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from sys import intern
from typing import NamedTuple, TypeVar

from workbench.data import columns
from workbench.data.columns import Columns, Reading
from workbench.data.lines import Line, LineError, shown
from workbench.data.sentence import MAX_SENTENCE_TOKENS, Passage

log = logging.getLogger("workbench")

Row = tuple[int, list[str]]  # a line's number and its cells; none for a blank line
T = TypeVar("T")

SAMPLE_LINES = 1000  # how much of a file decides its layout; the rest is streamed
_TITLE_ROWS = 20
_CONLLU_HEADER = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_COMMENT = re.compile(r"#\s+\S")
_METADATA = re.compile(r"# (?:[\w. -]+ = |id .*=)")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')


class Record(NamedTuple):
    """A sentence as a format gives it."""

    line: int
    words: Sequence[str]
    labels: Sequence[str] | None = None
    pos: Sequence[str] | None = None
    passage: Passage | None = None


def peek(items: Iterable[T], count: int = SAMPLE_LINES) -> tuple[list[T], Iterator[T]]:
    """The first items, and an iterator that still holds them all."""
    rest = iter(items)
    head = list(islice(rest, count))
    return head, chain(head, rest)


def split_spaces(line: str) -> list[str]:
    """Split at spaces and tabs alone: no-break and ideographic spaces occur inside words."""
    cells = line.rstrip("\r\n").replace("\t", " ").split(" ")
    return [cell for cell in cells if cell] if "" in cells else cells


def _split_tabs(line: str) -> list[str]:
    cells = line.rstrip(" \t\r\n").split("\t")
    return [cell.strip(" ") for cell in cells] if " " in line else cells


def _split_quoted_tabs(line: str) -> list[str]:
    """As a spreadsheet writes them. A lone `"` is still a word."""
    matches = ((cell, _QUOTED.fullmatch(cell)) for cell in _split_tabs(line))
    return [match[1].replace('""', '"') if match else cell for cell, match in matches]


def _splitter(head: Sequence[Line]) -> Callable[[str], list[str]]:
    tabbed = ["\t" in line.strip() for _, line in head if line.strip() and line[0] != "#"]
    return _split_tabs if 2 * sum(tabbed) > len(tabbed) else split_spaces


def too_long(number: int) -> LineError:
    return LineError(
        number,
        f"the sentence that starts here is past the limit of {MAX_SENTENCE_TOKENS:,} tokens. "
        "Separate the sentences: in a column file, with a blank line.",
    )


def _records(rows: Iterable[Row], chosen: Columns) -> Iterator[Record]:
    """Gather rows into sentences; an empty row ends one."""
    word, label, pos = chosen
    block: list[list[str]] = []
    start = 0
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
            yield Record(
                start,
                [intern(cells[word]) for cells in block],
                None if label is None else [intern(cells[label]) for cells in block],
                None if pos is None else [intern(cells[pos] or "_") for cells in block],
            )
            block = []


def _wrong_width(number: int, cells: list[str], width: int, cure: str) -> LineError:
    found = f"{len(cells)} column{'s' * (len(cells) != 1)}"
    return LineError(number, f"{shown(' '.join(cells))} has {found}, not {width}. {cure}")


def read_conll(lines: Iterable[Line], reading: Reading) -> Iterator[Record]:
    head, lines = peek(lines)
    split = _splitter(head)
    rows = [(n, split(text)) for n, text in head if text.strip() and "-DOCSTART-" not in text]
    header = _header_row(rows if split is _split_tabs else rows[:1], reading)
    has_header = header is not None and (split is _split_tabs or header[1][0] != "#")
    quotes = [cell for _, cells in rows for cell in cells if '"' in cell]
    if split is _split_tabs and (quotes or has_header) and all(map(_QUOTED.fullmatch, quotes)):
        split = _split_quoted_tabs
    if has_header:
        return _read_sheet(((number, split(line)) for number, line in lines), reading)

    rows = [row for row in rows if not row[1][0].startswith("#")] or rows
    widths = Counter(len(cells) for _, cells in rows)
    # In a tie the wider layout wins, since a lost label is the commonest fault.
    width = max(widths, key=lambda width: (widths[width], width), default=2)
    if width == 1 and reading.labelled:
        number, (word,) = next(row for row in rows if len(row[1]) == 1)
        raise LineError(
            number,
            f"{shown(word)} has no label. Put one after each word, with a space or tab between. "
            "With commas or semicolons, start with a header such as sentence,word,label.",
        )
    first, tokens = peek(_token_rows(lines, split, width))
    sample = [row for row in first if row[1]]
    if not sample:
        return iter(())
    chosen = columns.by_content([cells for _, cells in sample], reading, sample[0][0])
    return _records(tokens, chosen)


def _token_rows(
    lines: Iterable[Line], split: Callable[[str], list[str]], width: int
) -> Iterator[Row]:
    inside = False
    for number, line in lines:
        if not line or line.isspace() or line.startswith("-DOCSTART-"):
            inside = False
            yield number, []
            continue
        cells = split(line)
        # `#` is also a word, so a comment must stand before a sentence and not look like a row.
        if not inside and (_METADATA if len(cells) == width else _COMMENT).match(line):
            continue
        if len(cells) < width:
            cure = "Add the missing label, or delete the line if it is not a token."
            if split is not split_spaces:
                cure += " The other lines have tabs between their columns."
            raise _wrong_width(number, cells, width, cure)
        if len(cells) > width:
            cure = (
                "If a word holds a space, separate the columns with tabs. "
                "For a sentence on each line, give --format slash or --format segmented."
            )
            raise _wrong_width(number, cells, width, cure)
        inside = True
        yield number, cells


def _header_row(rows: Iterable[Row], reading: Reading) -> Row | None:
    return next((r for r in islice(rows, _TITLE_ROWS) if columns.is_header(r[1], reading)), None)


def csv_delimiter(head: Sequence[Line], reading: Reading) -> str | None:
    """The delimiter under which one of the first lines is a header."""
    for delimiter in ",;\t|":
        if _header_row(((n, line.split(delimiter)) for n, line in head), reading):
            return delimiter
    return None


def read_csv(lines: Iterable[Line], reading: Reading) -> Iterator[Record]:
    head, lines = peek(lines)
    delimiter = csv_delimiter(head, reading)
    if delimiter is None:
        raise LineError(
            1,
            "no header found. Start with one such as sentence,word,label, "
            "or give your own names as --word-column and --label-column.",
        )
    return _read_sheet(_csv_rows(lines, delimiter), reading)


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


def _read_sheet(rows: Iterable[Row], reading: Reading) -> Iterator[Record]:
    """Read the rows below a header. A sentence column, if any, says where sentences end."""
    head, rows = peek(rows)
    found = _header_row(head, reading)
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
                if not numbered:
                    yield number, []
                continue
            if any(cells[len(header) :]):
                cure = "Put quotes round a word that holds the separator."
                raise _wrong_width(number, cells, len(header), cure)
            cells += [""] * (len(header) - len(cells))
            for key in keys:
                if cells[key] and cells[key] != current[key]:
                    current[key] = cells[key]
                    yield number, []
            yield number, cells

    return _records(tokens(), chosen)


def read_conllu(lines: Iterable[Line], reading: Reading) -> Iterator[Record]:
    """Read the syntactic words, leaving out multiword-token lines and empty nodes."""
    head, lines = peek(lines)
    split = _splitter(head)
    if reading.label_column is None:
        if reading.task in ("ner", "chunking", "np-chunking") and reading.labelled:
            cure = "Choose --task upos, xpos or segmentation, or give --label-column."
            raise LineError(1, f"CoNLL-U has no column for {reading.task}. {cure}")
        reading = replace(reading, label_column="xpos" if reading.task == "xpos" else "upos")
    chosen = columns.by_name(_CONLLU_HEADER, reading, 1)
    if chosen.label in (3, 4):
        chosen = chosen._replace(pos=None)

    def words() -> Iterator[Row]:
        expected = 1
        for number, line in lines:
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            cells = split(line)
            if len(cells) != len(_CONLLU_HEADER):
                raise _wrong_width(number, cells, 10, "CoNLL-U has ten, with tabs between them.")
            if cells[0] == "1":
                expected = 1
                yield number, []
            if cells[0] == str(expected):
                expected += 1
                yield number, cells
            elif not re.fullmatch(r"\d+[-.]\d+", cells[0]):
                cure = "Number each sentence's words from 1."
                raise LineError(number, f"the id is {shown(cells[0])}, not {expected}. {cure}")

    return _records(words(), chosen)
