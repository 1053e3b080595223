"""PubTator: a document's title and abstract, then a line for each span or relation."""

import re
from collections.abc import Iterable, Iterator, Sequence

from workbench.data.reading.base import OTHER_LAYOUTS, Format, Found, Note, content, left_out
from workbench.data.reading.lines import Line, LineError, shown
from workbench.data.reading.offsets import Mark, Marked, read_marked
from workbench.data.reading.options import Reading

_PASSAGE = re.compile(r"([^\s|]+)\|(\w+)\|(.*)", re.DOTALL)
_SPAN = re.compile(r"([^\t]+)\t(\d{1,12})\t(\d{1,12})\t([^\t]*)\t([^\t]+)(.*)")
_RELATION = re.compile(r"[^\t]+\t[^\W\d][^\t]*\t.+")


def read(lines: Iterable[Line], reading: Reading) -> Found:
    return read_marked(_documents(lines, reading), reading)


def _documents(lines: Iterable[Line], reading: Reading) -> Iterator[Marked | Note]:
    first, name = 0, None
    passages: list[str] = []
    marks: list[Mark] = []

    def whole() -> list[Marked]:
        # Offsets count one character between passages. As a line end, it also ends the title.
        return [Marked(first, "\n".join(passages), marks, name)] if passages else []

    for number, line in lines:
        line = line.rstrip("\r\n")
        if passage := _PASSAGE.fullmatch(line):
            if passage[1] != name or passage[2] == "t":
                yield from whole()
                first, name, passages, marks = number, passage[1], [], []
            passages.append(passage[3])
        elif span := _SPAN.fullmatch(line):
            if span[1] != name:
                raise LineError(number, f"this span is not below the text of {shown(span[1])}.")
            marks.append(Mark(number, int(span[2]), int(span[3]), span[5].strip(), span[4]))
            yield from left_out(number, reading, "concept ids") if span[6].strip() else ()
        elif line.startswith("#"):
            yield from left_out(number, reading, "comments")
        elif _RELATION.fullmatch(line):
            yield from left_out(number, reading, "relations")
        elif line.strip():
            raise LineError(
                number,
                f"{shown(line)} is not id|t|title, id|a|abstract, or a span's id, start, end, text "
                f"and type with tabs between. {OTHER_LAYOUTS}",
            )
    yield from whole()


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    return bool(re.match(r"([^\s|]+)\|t\|.*\n\1(\|a\||\t\d)", "\n".join(content(head)[:2])))


FORMAT = Format(read, recognises, (".pubtator",))
