"""CoNLL columns: a token a line, cut by spaces or tabs, and a blank line after a sentence."""

import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from workbench.data.formats import columns
from workbench.data.formats.base import Format, Found, RawSentence, Reading, without_blanks
from workbench.data.formats.rows import (
    NEW_DOCUMENT,
    Row,
    header_row,
    read_sheet,
    sentences,
    split_spaces,
    split_tabs,
    splitter,
    wrong_width,
)
from workbench.data.lines import Line, LineError, numbered, peek, shown
from workbench.data.sentence import Sentence

_COMMENT = re.compile(r"#\s+\S")
_METADATA = re.compile(r"# (?:[\w. -]+ = |id .*=)")
_BREAKS = re.compile(r"[\t\r\n]+")
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')


def _split_quoted_tabs(line: str) -> list[str]:
    """As a spreadsheet writes them. A lone `"` is still a word."""
    matches = ((cell, _QUOTED.fullmatch(cell)) for cell in split_tabs(line))
    return [match[1].replace('""', '"') if match else cell for cell, match in matches]


def read(lines: Iterable[Line], reading: Reading) -> Found:
    head, lines = peek(lines)
    split = splitter(head)
    rows = [(n, split(text)) for n, text in head if text.strip() and "-DOCSTART-" not in text]
    header = header_row(rows if split is split_tabs else rows[:1], reading)
    has_header = header is not None and (split is split_tabs or header[1][0] != "#")
    quotes = [cell for _, cells in rows for cell in cells if '"' in cell]
    if split is split_tabs and (quotes or has_header) and all(map(_QUOTED.fullmatch, quotes)):
        split = _split_quoted_tabs
    if has_header:
        return read_sheet(((number, split(line)) for number, line in lines), reading)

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
    return sentences(tokens, chosen)


def _token_rows(
    lines: Iterable[Line], split: Callable[[str], list[str]], width: int
) -> Iterator[Row]:
    inside = False
    for number, line in lines:
        if not line or line.isspace() or line.startswith("-DOCSTART-"):
            inside = False
            yield number, NEW_DOCUMENT if line.strip() else []
            continue
        cells = split(line)
        # `#` is also a word, so a comment must stand before a sentence and not look like a row.
        if not inside and (_METADATA if len(cells) == width else _COMMENT).match(line):
            continue
        if len(cells) < width:
            cure = "Add the missing label, or delete the line if it is not a token."
            if split is not split_spaces:
                cure += " The other lines have tabs between their columns."
            raise wrong_width(number, cells, width, cure)
        if len(cells) > width:
            cure = (
                "If a word holds a space, separate the columns with tabs. "
                "For a sentence on each line, give --format slash or --format segmented."
            )
            raise wrong_width(number, cells, width, cure)
        inside = True
        yield number, cells


def write(sentences: Iterable[Sentence], predicted: bool) -> Iterator[str]:
    """Bare columns; or, where the first sentences would be misread so, a header and quotes."""
    cleaned = (without_blanks(RawSentence.of(0, s), " \t\r\n") for s in sentences)
    head, records = peek(record for record in cleaned if record.words)
    has_pos = any(record.pos for record in head)
    marked = len({record.opens_document for record in head[1:]}) > 1

    def cells(record: RawSentence) -> list[list[str]]:
        pos = [record.pos or ["_"] * len(record.words)] * has_pos
        own = (record.words, *pos, record.labels or ())
        return [[_BREAKS.sub(" ", cell).strip(" ") for cell in column] for column in own]

    def block(record: RawSentence, quoted: bool) -> str:
        rows = [
            [_quoted(c) if quoted else c for c in row] for row in zip(*cells(record), strict=True)
        ]
        mark = [["-DOCSTART-", *["-X-"] * has_pos, "O"], []] * (marked and record.opens_document)
        return "".join("\t".join(row) + "\n" for row in (*mark, *rows, []))

    try:
        text = "".join(block(record, False) for record in head)
        found = read(numbered(io.StringIO(text)), Reading())
        again = [cells(record) for record in found if isinstance(record, RawSentence)]
    except LineError:
        again = []
    if quoted := again != list(map(cells, head)):
        yield "token\t" + "pos\t" * has_pos + "label\n"
    yield from (block(record, quoted) for record in records)


def _quoted(cell: str) -> str:
    return '"{}"'.format(cell.replace('"', '""')) if '"' in cell or cell[:1] == "#" else cell


FORMAT = Format(read, suffixes=(".conll", ".bio", ".iob", ".tsv"), write=write)
