"""What the formats with a header share. A row holds a token, or a whole sentence."""

import ast
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from workbench.data.formats.paired import paired_sentence, split_tags, split_words
from workbench.data.reading import columns
from workbench.data.reading.base import Found, Note
from workbench.data.reading.columns import Columns
from workbench.data.reading.lines import LineError, peek, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.records import Fields, read_records
from workbench.data.reading.rows import (
    NEW_DOCUMENT,
    OPENS_DOCUMENT,
    Row,
    header_row,
    sentences,
    wrong_width,
)

_LIST = re.compile(r"\[.*\]", re.DOTALL)
_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+""")


def read_sheet(rows: Iterable[Row], reading: Reading) -> Found:
    """Read the rows below a header. A sentence column, if any, says where sentences end."""
    head, rows = peek(rows)
    found = header_row(head, reading)
    if found is None:
        raise LineError(1, "the header's quotes do not match its separators. Save it as plain CSV.")
    header_line, header = found
    head, body = peek(_body(rows, found))
    filled = [cells for _, cells in head if cells]
    sentence = columns.find(header, columns.SENTENCE_NAMES)
    unnamed = reading.word_column is None and columns.find(header, columns.WORD_NAMES) is None
    if unnamed and sentence is not None and any(row[sentence].count(" ") > 1 for row in filled):
        reading = reading.but(word_column=sentence)
    chosen = columns.by_name(header, reading, header_line)
    needed = [i for i in chosen[:2] if i is not None]
    if 2 * sum(bool(_LIST.fullmatch(cells[needed[-1]])) for cells in filled) > len(filled):
        by_our_names = reading.but(word_column=None, label_column=None)
        yield from read_records(_records(body, header, chosen), by_our_names)
    elif chosen.label is not None and _hold_sentences(filled, chosen.word, chosen.label):
        for number, cells in body:
            if cells and (cells[chosen.word] or cells[chosen.label]):
                yield paired_sentence(number, cells[chosen.word], cells[chosen.label])
    else:
        if sentence == chosen.word or not any(cells[sentence or 0] for cells in filled):
            sentence = None
        first, tokens = peek(_tokens(body, header, sentence))
        if sentence is None and len(filled) > 1 and all(cells for _, cells in first[1:]):
            cure = "fill a column named sentence, or leave a blank row after each"
            yield Note(header_line, f"tables with nothing to say where sentences end ({cure})")
        yield from sentences(tokens, chosen)


def _body(rows: Iterable[Row], header: Row) -> Iterator[Row]:
    """Rows as wide as the header, with no comments."""
    header_line, names = header
    for number, cells in rows:
        if number <= header_line or cells == names:
            continue
        comment = bool(cells) and cells[0][:1] == "#" and " " in cells[0] and not any(cells[1:])
        if "-DOCSTART-" in cells or (comment and OPENS_DOCUMENT.match(cells[0])):
            yield number, NEW_DOCUMENT
        elif any(cells[len(names) :]):
            cure = "Put quotes round a word that holds the separator."
            raise wrong_width(number, cells, len(names), cure)
        elif not comment:
            yield number, cells + [""] * (len(names) - len(cells)) if any(cells) else []


def _tokens(rows: Iterable[Row], header: Sequence[str], sentence: int | None) -> Iterator[Row]:
    document, misc = columns.find(header, columns.DOCUMENT_NAMES), columns.find(header, ["misc"])
    current = {key: "" for key in (document, sentence) if key is not None}
    for number, cells in rows:
        for key in current if cells else ():
            if cells[key] and cells[key] != current[key]:
                current[key] = cells[key]
                yield number, NEW_DOCUMENT if key == document else []
        if cells or cells is NEW_DOCUMENT or sentence is None:
            yield number, cells
        if cells and misc is not None and "EndOfSentence" in cells[misc]:  # as HIPE has it
            yield number, []


def _hold_sentences(rows: Sequence[Sequence[str]], word: int, label: int) -> bool:
    """A word may hold a space, and so may a label, but in most rows not both."""
    several = 0
    for words, tags in ((row[word], row[label]) for row in rows):
        count = len(split_tags(tags))
        several += count > 1 and (len(split_words(words)) > 1 or len(words) == count > 2)
    return 2 * several > len(rows)


def _records(
    rows: Iterable[Row], header: Sequence[str], chosen: Columns
) -> Iterator[tuple[int, Fields]]:
    """Rows whose cells hold lists, as pandas, Hugging Face and Label Studio save them."""
    name = columns.find(header, ["id"])
    for number, cells in (row for row in rows if row[1]):
        words = cells[chosen.word]
        labels = [] if chosen.label is None else _items(number, cells[chosen.label] or "[]")
        record: Fields = {"id": None if name is None else cells[name], "label": labels}
        if _LIST.fullmatch(words) and not any(isinstance(each, list | dict) for each in labels):
            with suppress(LineError):
                record |= {"tokens": _items(number, words)}
        elif any(isinstance(each, str | int) for each in labels):
            record |= {"tokens": words.split()}
        yield number, record if "tokens" in record else record | {"text": words}


def _items(number: int, cell: str) -> list[Any]:
    """A list as JSON, Python or numpy prints it. numpy has no commas."""
    if _ITEM.sub("", cell).replace(",", "").split() in (["[]"], ["[", "]"]):
        cell = f"[{','.join(_ITEM.findall(cell))}]"
    for parse in (json.loads, ast.literal_eval):
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return [list(item) if isinstance(item, tuple) else item for item in parse(cell)]
    raise LineError(number, f"{shown(cell)} is not a list. Save the table as JSON Lines.")
