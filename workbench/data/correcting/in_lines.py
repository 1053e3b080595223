"""The edits of a file that is read by lines: its cells of tags, or its lines of spans."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, islice

from workbench.data.correcting.changes import Change, Edit
from workbench.data.reading.offsets import Mark
from workbench.data.reading.rows import Cells

_BRAT_SPAN = re.compile(r"(\s*\S+\s+)\S+[ \t][\d \t;]*\d.*")
_PUBTATOR_SPAN = re.compile(r"([^\t]+\t)\d+\t\d+\t[^\t]*\t[^\t\r\n]+")


def tag_edits(lines: Sequence[str], changes: Sequence[Change], delimiter: str) -> Iterator[Edit]:
    """`delimiter` is that of a CSV file, and otherwise empty."""
    text, starts = "".join(lines), _starts(lines)
    for record, labels, _ in changes:
        if not isinstance(cells := record.source, Cells):
            continue
        rows = [index for index, row in enumerate(cells.rows) if row[cells.word]]
        old = record.labels or ()
        if len(rows) == len(old):
            new = [
                (index, cells.holding(cells.rows[index][cells.label], label))
                for index, label, was in zip(rows, labels, old, strict=True)
                if label != was
            ]
        else:
            new = [(0, _with_tags(cells, old, labels))]
        for index, cell in new:
            yield from _in_cell(text, starts[cells.lines[index]], cells, index, cell, delimiter)


def _starts(lines: Sequence[str]) -> list[int]:
    """Of each line by its number, and of the text's end."""
    return [0, *accumulate(map(len, lines), initial=0)]


def _with_tags(cells: Cells, old: Sequence[str], new: Sequence[str]) -> str:
    """The one cell that holds all of a sentence's tags."""
    [row], labels = cells.rows, iter(new)
    cell = row[cells.label]
    between = r"][\s,'\"" if cell[:1] == "[" else r"\s\x02" + "," * (" " not in cell)
    pieces = re.split(f"([{between}]+)", cell)
    places = [place for place in range(0, len(pieces), 2) if pieces[place]]
    framed = row[cells.word].startswith("BOS ") and len(places) > len(old)  # as in ATIS
    for place in places[framed:]:
        pieces[place] = next(labels, pieces[place])
    return "".join(pieces)


def _in_cell(
    text: str, start: int, cells: Cells, index: int, new: str, delimiter: str
) -> Iterator[Edit]:
    """`start` is that of the row's line."""
    old, skipped = cells.rows[index][cells.label], 0
    if delimiter:
        field = rf'(?: *"(?:[^"]|"")*" *|[^{delimiter}\n]*)[{delimiter}]'
        if before := re.compile(f'(?:{field}){{{cells.label}}} *"?').match(text, start):
            start = before.end()
        old, new = (cell.replace('"', '""') for cell in (old, new))
        if text[start - 1] != '"' and re.search(f'["{delimiter}]', new):
            new = f'"{new}"'
    else:  # by how often its text stands in the cells before it, whatever divides them
        same_line = (i for i in range(index) if cells.lines[i] == cells.lines[index])
        others = [
            *(cell for i in same_line for cell in cells.rows[i]),
            *cells.rows[index][: cells.label],
        ]
        skipped = sum(cell.count(old) for cell in others)
    for match in islice(re.compile(re.escape(old)).finditer(text, start), skipped, skipped + 1):
        yield Edit(*match.span(), new)


def pubtator_edits(lines: Sequence[str], changes: Sequence[Change]) -> Iterator[Edit]:
    starts = _starts(lines)
    for record, _, marks in changes:
        item = record.source
        text_ends = next(n for n in count(item.line) if not _is_passage(lines[n : n + 1], item.id))
        for old, new in marks:
            cells = new and f"{new.start}\t{new.end}\t{_on_one_line(new)}\t{new.type}"
            if old and cells and (span := _PUBTATOR_SPAN.match(lines[old.line - 1])):
                yield Edit(starts[old.line] + span.end(1), starts[old.line] + span.end(), cells)
            elif old:
                yield Edit(starts[old.line], starts[old.line + 1], "")
            elif new:
                earlier = (mark.line for mark in item.marks if mark.start <= new.start)
                line = f"{item.id}\t{cells}\t-"  # which stands for no concept
                yield _after(lines, starts, max(earlier, default=text_ends), line)


def _is_passage(lines: Sequence[str], name: str) -> bool:
    return any(line.startswith(f"{name}|") and not line.startswith(f"{name}|t|") for line in lines)


def brat_edits(
    lines: Sequence[str], changes: Sequence[Change], stored: dict[str, str], lost: list[str]
) -> Iterator[Edit]:
    """`stored` has brat's names for types. `lost` gets the lines that hung on a removed span."""
    starts, gone = _starts(lines), set()
    numbers = count(1 + max(map(int, re.findall(r"(?m)^\W*T(\d+)", "".join(lines))), default=0))
    for old, new in (pair for change in changes for pair in change.marks):
        cells = new and f"{stored.get(new.type, new.type)} {_pieces(new)}\t{_on_one_line(new)}"
        if old and cells and (span := _BRAT_SPAN.match(lines[old.line - 1].rstrip("\r\n"))):
            yield Edit(starts[old.line] + span.end(1), starts[old.line] + span.end(), cells)
            # An event repeats the type of its trigger.
            event = rf"(?m)^E\S*\s+(\S+):{re.escape(span[1].split()[0])}(?!\S)"
            for found in re.finditer(event, "".join(lines)):
                yield Edit(*found.span(1), cells.split()[0])
        elif old:
            gone.add(old.line)
        else:
            yield _after(lines, starts, len(lines), f"T{next(numbers)}\t{cells}")
    # brat refuses a file in which a relation, an event or a note names a span that is not there.
    parts = [re.findall(r"[\w#*]+", "\t".join(line.split("\t")[:2])) for line in ("", *lines)]
    for number, own in enumerate(parts):  # a set of equal spans may only lose a member
        left = [name for name in own[2:] if not any(parts[n][0] == name for n in gone)]
        if own[:1] == ["*"] and 1 < len(left) < len(own[2:]):
            members = re.compile(r"(?: +T\w+)+").search(lines[number - 1], 2)
            parts[number], start = [], starts[number]
            yield from (
                [Edit(start + members.start(), start + members.end(), " " + " ".join(left))]
                if members
                else ()
            )
    while hanging := {
        number
        for number, own in enumerate(parts)
        if number not in gone and own[1:] and any(parts[n][0] in own[2:] for n in gone)
    }:
        gone |= hanging
        lost += [lines[number - 1] for number in hanging]
    yield from (Edit(starts[number], starts[number + 1], "") for number in gone)


def _pieces(mark: Mark) -> str:
    """brat cuts a span at each line end."""
    pieces = [piece.span() for piece in re.finditer(r"\S(?:[^\r\n]*\S)?", mark.quote or "")]
    if not pieces[1:]:
        return f"{mark.start} {mark.end}"
    return ";".join(f"{mark.start + start} {mark.start + end}" for start, end in pieces)


def _on_one_line(mark: Mark) -> str:
    return re.sub(r"\s*[\r\n\t]\s*", " ", mark.quote or "")


def _after(lines: Sequence[str], starts: Sequence[int], number: int, new: str) -> Edit:
    """A new line, which ends as the file's first does."""
    end = "\r\n" if lines and lines[0].endswith("\r\n") else "\n"
    is_open = number and lines[number - 1][-1] not in "\r\n"
    return Edit(starts[number + 1], starts[number + 1], end + new if is_open else new + end)
