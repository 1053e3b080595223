"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterable, Iterator, Sequence

from workbench.data.reading import columns
from workbench.data.reading.base import Format, RawSentence, content
from workbench.data.reading.lines import Line, LineError, peek, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import (
    NEW_DOCUMENT,
    OPENS_DOCUMENT,
    Row,
    sentences,
    splitter,
    wrong_width,
)

_HEADER = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")


def read(lines: Iterable[Line], reading: Reading) -> Iterator[RawSentence]:
    """Read the syntactic words, leaving out multiword-token lines and empty nodes."""
    head, lines = peek(lines)
    split = splitter(head)
    if reading.label_column is None:
        if reading.task in ("ner", "chunking", "np-chunking") and reading.labelled:
            cure = "Choose --task upos, xpos or segmentation, or give --label-column."
            raise LineError(1, f"CoNLL-U has no column for {reading.task}. {cure}")
        reading = reading.but(label_column="xpos" if reading.task == "xpos" else "upos")
    chosen = columns.by_name(_HEADER, reading, 1)
    if chosen.label in (3, 4):
        chosen = chosen._replace(pos=None)

    def words() -> Iterator[Row]:
        expected = 1
        for number, line in lines:
            if not line.strip() or line.lstrip().startswith("#"):
                yield from [(number, NEW_DOCUMENT)] if OPENS_DOCUMENT.match(line) else []
                continue
            cells = split(line)
            if len(cells) != len(_HEADER):
                raise wrong_width(number, cells, 10, "CoNLL-U has ten, with tabs between them.")
            if cells[0] == "1":
                expected = 1
                yield number, []
            if cells[0] == str(expected):
                expected += 1
                yield number, cells
            elif not columns.EXTRA_ID.fullmatch(cells[0]):
                cure = "Number each sentence's words from 1."
                raise LineError(number, f"the id is {shown(cells[0])}, not {expected}. {cure}")

    return sentences(words(), chosen)


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    return any(re.fullmatch(r"1(-\d+)?(\t[^\t]+){9}", line) for line in content(head)[:1])


def declines(head: Sequence[Line], reading: Reading) -> bool:
    """People give this suffix to other columns too."""
    return any(len(splitter(head)(line)) != len(_HEADER) for line in content(head)[:1])


def task(reading: Reading) -> str | None:
    return reading.task or ("upos" if reading.label_column is None else None)


FORMAT = Format(read, recognises, (".conllu",), declines, task)
