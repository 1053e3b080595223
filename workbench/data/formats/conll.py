"""CoNLL columns: a token a line, cut by spaces or tabs, and a blank line after a sentence."""

import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from workbench.data.reading import columns
from workbench.data.reading.base import Format, Found, Note, RawSentence, left_out, without_blanks
from workbench.data.reading.dialects import are_brackets
from workbench.data.reading.lines import Line, LineError, numbered, peek, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import (
    NEW_DOCUMENT,
    OPENS_DOCUMENT,
    SECTION_MARK,
    SECTION_MARKS,
    Row,
    csv_rows,
    header_row,
    is_remark,
    quoted_splitter,
    read_columns,
    split_spaces,
    split_tabs,
    splitter,
    wrong_width,
)
from workbench.data.reading.sheets import read_sheet
from workbench.data.schemes import are_span_tags, is_outside, is_stray
from workbench.data.sentence import POS_TASKS, Sentence

Splitter = Callable[[str], list[str]]

_COMMENT = re.compile(r"#(\S*\s+\S|\w+=|[#=-]{2})")
_METADATA = re.compile(r"# (?:[\w.: -]+ =(?: |\s*$)|id .*=)|# ?end document")
_BREAKS = re.compile(r"[\t\r\n]+")
_ALL_QUOTED = re.compile(
    r'"([^"\t]|"")*"(\t"([^"\t]|"")*")*\s*'
)  # as some programs write every row
_ESCAPED = re.compile(r"\\*-DOCSTART-")  # as a word, it is written after one more backslash
_TYPE_WORDS = re.compile(r"([^\W\d_]|[ &/()-])+")


def read(lines: Iterable[Line], reading: Reading) -> Found:
    for item in _read(lines, reading):
        if isinstance(item, RawSentence) and "\\-DOCSTART-" in "".join(item.words):
            words = [w.removeprefix("\\") if _ESCAPED.match(w) else w for w in item.words]
            item = item._replace(words=words)
        yield item


def _read(lines: Iterable[Line], reading: Reading) -> Found:
    head, lines = peek(lines)
    if splitter(head) is split_tabs and all(_ALL_QUOTED.fullmatch(x) for _, x in head if x.strip()):
        head, lines = peek((n, "\t".join(cells)) for n, cells in csv_rows(lines, "\t"))
    split = splitter(head)
    rows = [(n, split(text)) for n, text in head if text.strip() and text[:10] != "-DOCSTART-"]
    header = header_row(rows if split is split_tabs else rows[:1], reading)
    has_header = header is not None and (split is split_tabs or header[1][0] != "#")
    rows = [row for row in rows if not SECTION_MARK.fullmatch(" ".join(row[1]))] or rows
    rows = [row for row in rows if not row[1][0].startswith("#")] or rows
    if split is split_tabs and has_header and _breaks_cells(head):
        yield from read_sheet(csv_rows(lines, "\t"), reading)
        return
    if split is split_tabs and (has_header or any('"' in line for _, line in head)):
        split = quoted_splitter([cells for n, cells in rows if not header or n > header[0]])
    if has_header:
        yield from read_sheet(((number, split(line)) for number, line in lines), reading)
        return
    if rows and all(cells[11:] and are_brackets([cells[5], cells[10]]) for _, cells in rows):
        usual = {"word_column": 3, "label_column": 4 if reading.task in POS_TASKS else 10}
        reading = reading.but(**usual | reading.said())  # CoNLL-2012

    outside = [row for row in rows if row[1][1:] and row[1][-1] == "O"]
    # Beside rows that end in O, a longer one may only have a type with spaces.
    widths = Counter(len(cells) for _, cells in (split is split_spaces and outside) or rows)
    # In a tie the wider layout wins, since a lost label is the commonest fault.
    width = max(widths, key=lambda width: (widths[width], width), default=2)
    if width == 1 and reading.labelled:
        number, (word,) = next(row for row in rows if len(row[1]) == 1)
        raise LineError(
            number,
            f"{shown(word)} has no label. Put one after each word, with a space or tab between. "
            "With commas or semicolons, start with a header such as sentence,word,label.",
        )
    notes: list[Note] = []
    last = Counter(cells[-1] for _, cells in rows)
    labels = {cells[-1] for _, cells in rows if len(cells) == width and not is_stray(cells[-1])}
    first, tokens = peek(
        (number, _fitted(number, cells, width, split, labels, reading, notes))
        if cells and len(cells) != width
        else (number, cells)
        for number, cells in _token_rows(lines, split, width, last, reading, notes)
    )
    # As in CoNLL-U, a word with a number such as 1-2 or 2.1 is left out.
    ids = [cells[0] for _, cells in first if cells and not columns.EXTRA_ID.fullmatch(cells[0])]
    if width > 2 and columns.counts_words(ids):
        tokens = (row for row in tokens if not (row[1] and columns.EXTRA_ID.fullmatch(row[1][0])))
    yield from read_columns(tokens, reading)
    yield from notes


def _breaks_cells(head: Sequence[Line]) -> bool:
    """Whether a spreadsheet has saved a cell with a line end in it."""
    with suppress(LineError):
        return any("\n" in cell for _, cells in csv_rows(head, "\t") for cell in cells)
    return False


def _token_rows(
    lines: Iterable[Line],
    split: Splitter,
    width: int,
    labels: Counter[str],
    reading: Reading,
    notes: list[Note],
) -> Iterator[Row]:
    """`labels` are what the first rows end in."""
    inside, spans = False, are_span_tags(labels)
    for number, line in lines:
        opens = line[:1] in "#-" and OPENS_DOCUMENT.match(line)
        # Inside a sentence, `<URL>` is a word that has lost its label.
        between = line[:1] == "<" and width > 1 and (line[1:2] == "/" or not inside)
        if mark := between and SECTION_MARK.fullmatch(line.strip()):
            notes.append(Note(number, SECTION_MARKS))
            opens = re.match(r"<doc[ >]", line, re.IGNORECASE)
        if opens or mark or not line or line.isspace():
            inside = False
            yield number, NEW_DOCUMENT if opens else []
            continue
        cells = split(line)
        tabbed = (
            "#" in line and split is not split_spaces and cells[1:] and is_remark(cells, labels)
        )
        if tabbed or (line[0] == "#" and _is_comment(line, cells, width, inside, spans)):
            notes += left_out(number, reading, "comments")
            continue
        if len(cells) == width - 1 and line[0] in " \t" and not is_stray(cells[-1]):
            cells.insert(0, "")  # the word is a space
        inside = True
        yield number, cells


def _is_comment(line: str, cells: list[str], width: int, inside: bool, spans: bool) -> bool:
    """`#` is also a word, so a comment must not look like a row. With `spans`, rows end in such."""
    tagged = cells[-1] == "O" or (len(cells[-1]) > 2 and not is_stray(cells[-1]))
    if _METADATA.match(line):
        return not (tagged and len(cells) == width)
    plain = not tagged or (cells[0] == "#" and len(cells) > width + 1)
    unlike = len(cells) != width or (spans and cells[0] == "#" and is_stray(cells[-1]))
    return plain and not inside and unlike and bool(_COMMENT.match(line))


def _fitted(
    number: int,
    cells: list[str],
    width: int,
    split: Splitter,
    labels: Collection[str],
    reading: Reading,
    notes: list[Note],
) -> list[str]:
    """A row with another number of cells, made as wide as the rest if its label is beyond doubt."""
    tabs, column, more = split is not split_spaces, reading.label_column, cells[width:]
    typed = more and len(cells[width - 1]) > 2 and not is_outside(cells[width - 1])
    if typed and not tabs and _TYPE_WORDS.fullmatch(" ".join(more)) and all(map(is_stray, more)):
        notes += [Note(number, "tags read as having a type with spaces")] * reading.labelled
        return [*cells[: width - 1], " ".join(cells[width - 1 :])]
    if column is None and ((tabs and not typed) if reading.labelled else (tabs or width > 2)):
        column = -1 if cells[-1] in labels or (more and not is_stray(cells[-1])) else None
    if isinstance(column, int) and -min(width, len(cells)) < column < min(width, len(cells)):
        front, back = (cells[:column], cells[column:]) if column < 0 else (cells, [])
        return (front + ["_"] * width)[: width - len(back)] + back
    if more:
        cure = "If a word holds a space, separate the columns with tabs."
    else:
        cure = "Add the missing label, or delete the line if it is not a token."
        cure += " The other lines have tabs between their columns." * tabs
    if len(cells) > 3 and not any(map(is_stray, cells[-3:])):
        cure = "For a sentence on each line, put a tab between its words and its tags."
    elif typed and not is_stray(cells[-1]):
        cure = (
            f"For the first tag, give --label-column {width - 1}; for the last, --label-column -1."
        )
    elif len(cells) > 1 and not is_stray(cells[-1]):
        cure = f"If the label is always last, give --label-column -1. {cure}"
    elif more and not is_stray(cells[width - 1]):
        cure = f"If the rest does not matter, give --label-column {width - 1}."
    elif more:
        cure += " For a sentence on each line, give --format slash or --format segmented."
    raise wrong_width(number, cells, width, cure)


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
        words, *others = cells(record)
        words = ["\\" * bool(_ESCAPED.match(word)) + word for word in words]
        rows = [
            [_quoted(c) if quoted else c for c in row] for row in zip(words, *others, strict=True)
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
