"""The edits of a file that is read by lines: its cells of tags, or its lines of spans."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, count, islice

from workbench.data.correcting.changes import Change, Edit
from workbench.data.reading.offsets import Mark
from workbench.data.reading.rows import Cells

_BETWEEN_TAGS = "[\\s,'\"\x02]+"
_BRAT_SPAN = re.compile(r"(\s*\S+\s+)\S+[ \t][\d \t;]*\d.*")
_PUBTATOR_SPAN = re.compile(r"([^\t]+\t)\d+\t\d+\t[^\t]*\t[^\t\r\n]+")


def tag_edits(lines: Sequence[str], changes: Sequence[Change], *, csv: bool) -> Iterator[Edit]:
    text, starts = "".join(lines), _starts(lines)
    for record, labels, _ in changes:
        if isinstance(record.source, Cells):
            edits = _in_cells(text, starts, record.source, record.labels or (), labels)
        else:
            edits = _in_one_cell(text, starts[record.line], record.labels or (), labels)
        for start, end, new in edits:
            needs_quotes = csv and re.search("[,;|]", new) and text[start - 1] not in "\"'"
            yield Edit(start, end, f'"{new}"' if needs_quotes else new)


def _starts(lines: Sequence[str]) -> list[int]:
    """Of each line by its number, and of the text's end."""
    return [0, *accumulate(map(len, lines), initial=0)]


def _in_cells(
    text: str, starts: Sequence[int], cells: Cells, old: Sequence[str], new: Sequence[str]
) -> Iterator[Edit]:
    """A cell is found by how often its text stands in those before it, whatever divides them."""
    rows = list(zip(cells.lines, cells.rows, strict=True))
    words = [index for index, (_, row) in enumerate(rows) if row[cells.word]]
    for index, was, label in zip(words, old, new, strict=True):
        if was != label:
            line, row = rows[index]
            cell = row[cells.label]
            before = [c for own, other in rows[:index] if own == line for c in other]
            skipped = sum(other.count(cell) for other in (*before, *row[: cells.label]))
            found = re.compile(re.escape(cell)).finditer(text, starts[line])
            for match in islice(found, skipped, skipped + 1):
                yield Edit(*match.span(), cells.holding(cell, label))


def _in_one_cell(text: str, start: int, old: Sequence[str], new: Sequence[str]) -> Iterator[Edit]:
    tags = _BETWEEN_TAGS.join(f"({re.escape(tag)})" for tag in old)
    if match := re.compile(rf"(?<![\w-]){tags}(?![\w-])").search(text, start):
        for group, (was, label) in enumerate(zip(old, new, strict=True), 1):
            yield from [Edit(*match.span(group), label)] * (was != label)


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
        elif old:
            gone.add(old.line)
        else:
            yield _after(lines, starts, len(lines), f"T{next(numbers)}\t{cells}")
    # brat refuses a file in which a relation, an event or a note names a span that is not there.
    parts = [re.findall(r"[\w#*]+", "\t".join(line.split("\t")[:2])) for line in ("", *lines)]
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
