"""What the formats with a header share. A row holds a token, or a whole sentence."""

import ast
import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, dropwhile, pairwise
from typing import Any

from workbench.data.formats.paired import paired_sentence, split_tags, split_words
from workbench.data.reading import columns
from workbench.data.reading.base import Found, Note, RawSentence, columns_left_out, left_out
from workbench.data.reading.columns import Columns
from workbench.data.reading.lines import LineError, peek, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.records import Fields, read_records
from workbench.data.reading.rows import (
    NEW_DOCUMENT,
    OPENS_DOCUMENT,
    SECTION_MARK,
    SECTION_MARKS,
    Cells,
    Row,
    cut_at_ids,
    header_row,
    is_remark,
    sentences,
    wrong_width,
)
from workbench.data.schemes import to_spans

_LIST = re.compile(r"\[.*\]", re.DOTALL)
_ITEM = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+""")


def read_sheet(rows: Iterable[Row], reading: Reading) -> Found:
    """Read the rows below a header. A sentence column, if any, says where sentences end."""
    head, rows = peek(rows)
    found = header_row(head, reading)
    if found is None:
        raise LineError(1, "the header's quotes do not match its separators. Save it as plain CSV.")
    header_line, header = found
    # A sheet that goes on numbers its rows anew, so only the first rows are passed by number.
    head, rows = peek(dropwhile(lambda row: row[0] <= header_line, rows))
    notes: list[Note] = []
    sample = [row for row in head if any(row[1]) and row[1][0][:1] != "#"]
    sample = sample or [row for row in head if not any(row[1][len(header) :])]
    filled = [cells for _, cells in _body(sample, header, None, reading, []) if cells]
    sentence = columns.find(header, columns.SENTENCE_NAMES)
    unnamed = reading.word_column is None and columns.find(header, columns.WORD_NAMES) is None
    if unnamed and sentence is not None and any(row[sentence].count(" ") > 1 for row in filled):
        reading = reading.but(word_column=sentence)
    chosen = columns.by_name(header, reading, header_line)
    needed = [i for i in chosen[:2] if i is not None]
    # With no labels to go by, a row with any other cell filled is a token.
    labels = {tag for cells in filled for tag in split_tags(cells[needed[-1]])}
    body = _body(rows, header, labels if reading.labelled else None, reading, notes)
    if 2 * sum(bool(_LIST.fullmatch(cells[needed[-1]])) for cells in filled) > len(filled):
        by_our_names = reading.but(word_column=None, label_column=None)
        kept = list(body) if reading.correcting else []
        records, by_line = _records(kept or body, header, chosen, reading), dict(kept)
        for item in read_records(records, by_our_names):
            if kept and isinstance(item, RawSentence):
                source = Cells([item.line], [by_line[item.line]], needed[0], needed[-1])
                item = item._replace(source=source)
            yield item
    elif chosen.label is not None and _hold_sentences(filled, chosen.word, chosen.label):
        name = columns.find(header, ["id"])
        for number, cells in body:
            if cells and (cells[chosen.word] or cells[chosen.label]):
                record = paired_sentence(number, cells, chosen.word, chosen.label)
                if reading.converting:
                    others = _fields(header, cells, {*range(len(header))} - {name, *needed})
                    record = record._replace(
                        id=None if name is None else cells[name], fields=others
                    )
                yield record
    else:
        if sentence == chosen.word or not any(cells[sentence or 0] for cells in filled):
            sentence = None
        document = columns.find(header, columns.DOCUMENT_NAMES)
        yield from columns_left_out(header_line, reading, header, (*chosen, sentence, document))
        if sentence is not None:
            body = (row for row in body if row[1] or row[1] is NEW_DOCUMENT)
        first, tokens = peek(_cut_at_flags(cut_at_ids(body, document, sentence), header, chosen))
        if sentence is None and len(filled) > 1 and all(cells for _, cells in first[1:]):
            cure = "fill a column named sentence, or leave a blank row after each"
            yield Note(header_line, f"tables with nothing to say where sentences end ({cure})")
        for record in sentences(tokens, chosen):
            if reading.converting and record.source:
                ids = _fields(header, record.source.rows[0], {sentence, document})
                record = record._replace(fields=ids)
            yield record
    yield from notes


def _fields(header: Sequence[str], cells: Sequence[str], wanted: Collection[int | None]) -> Fields:
    return {name: cells[i] for i, name in enumerate(header) if i in wanted and name}


def _body(
    rows: Iterable[Row],
    names: list[str],
    labels: Collection[str] | None,
    reading: Reading,
    notes: list[Note],
) -> Iterator[Row]:
    """Rows as wide as the header, with no comments."""
    for number, cells in rows:
        alone = any(cells) and not any(cells[1:])
        if "-DOCSTART-" in cells:
            yield number, NEW_DOCUMENT
        elif cells and (alone or labels is not None) and is_remark(cells, labels or ()):
            notes += left_out(number, reading, "comments")
            yield from [(number, NEW_DOCUMENT)] if OPENS_DOCUMENT.match(cells[0]) else []
        elif alone and reading.labelled and SECTION_MARK.fullmatch(cells[0]):
            notes.append(Note(number, SECTION_MARKS))
            yield number, []
        elif any(cells[len(names) :]):
            cure = "Name every column, and put quotes round a word that holds the separator."
            raise wrong_width(number, cells, len(names), cure)
        elif cells != names:
            yield number, cells + [""] * (len(names) - len(cells)) if any(cells) else []


def _cut_at_flags(rows: Iterable[Row], header: Sequence[str], chosen: Columns) -> Iterator[Row]:
    """HIPE flags a sentence's last word. A program did so, and at times inside a span."""
    if (misc := columns.find(header, ["misc"])) is None:
        yield from rows
        return
    label = chosen.label or columns.find(header, columns.LABEL_NAMES[None]) or 0
    for (number, cells), (_, after) in pairwise(chain(rows, [(0, [])])):
        yield number, cells
        if cells and after and "EndOfSentence" in cells[misc]:
            spans = to_spans([cells[label], after[label]])
            yield from [] if spans and spans[0][:2] == (0, 2) else [(number, [])]


def _hold_sentences(rows: Sequence[Sequence[str]], word: int, label: int) -> bool:
    """A word may hold a space, and so may a label, but in most rows not both."""
    several = 0
    for words, tags in ((row[word], row[label]) for row in rows):
        count = len(split_tags(tags))
        several += count > 1 and (len(split_words(words)) > 1 or len(words) == count > 2)
    return 2 * several > len(rows)


def _records(
    rows: Iterable[Row], header: Sequence[str], chosen: Columns, reading: Reading
) -> Iterator[tuple[int, Fields]]:
    """Rows whose cells hold lists, as pandas, Hugging Face and Label Studio save them."""
    name = columns.find(header, ["id"])
    for number, cells in (row for row in rows if row[1]):
        words = cells[chosen.word]
        labels = [] if chosen.label is None else _items(number, cells[chosen.label] or "[]")
        record: Fields = {"id": None if name is None else cells[name], "label": labels}
        if reading.converting:
            record = _fields(header, cells, {*range(len(header))} - {name, *chosen[:2]}) | record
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
