"""A sentence a line, then a tab or `|||`, then its tags."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import product

from workbench.data.reading import columns
from workbench.data.reading.base import (
    Format,
    Found,
    Note,
    RawSentence,
    columns_left_out,
    content,
    left_out,
)
from workbench.data.reading.lines import Line, LineError, peek
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import (
    SECTION_MARK,
    SECTION_MARKS,
    Cells,
    header_row,
    is_remark,
    quoted_splitter,
    split_spaces,
    split_tabs,
)
from workbench.data.schemes import are_span_tags
from workbench.data.sentence import POS_TASKS


def split_words(cell: str) -> list[str]:
    """Baidu's corpora have the character 2 where others have a space."""
    cell = cell.rstrip("\r\n")
    return cell.split("\x02") if "\x02" in cell else split_spaces(re.sub("[\r\n]", " ", cell))


def split_tags(cell: str) -> list[str]:
    tags = split_words(cell)
    return (
        tags[0].split(",") if len(tags) == 1 and re.fullmatch(r"[\w.-]+(,[\w.-]+)+", cell) else tags
    )


def paired_sentence(number: int, cells: Sequence[str], word: int, label: int) -> RawSentence:
    words, tags = split_words(cells[word]), split_tags(cells[label])
    # ATIS frames its words. The tag under EOS, if there is one, is the sentence's intent.
    if words[:1] == ["BOS"] and words[-1] == "EOS" and len(words) - len(tags) in (0, 1, 2):
        words, tags = words[1:-1], tags[len(words) - len(tags) < 2 :][: len(words) - 2]
    elif len(words) == 1 < len(tags) == len(words[0]):  # a tag for each character
        words = list(words[0])
    if len(words) != len(tags):
        raise LineError(number, f"{len(words)} words but {len(tags)} tags. Give one for each word.")
    source = Cells([number], [cells], word, label)
    return RawSentence(number, [own.strip(" ") for own in words], tags, source=source)


def _cutter(head: Sequence[Line]) -> Callable[[str], list[str]]:
    split = quoted_splitter([split_tabs(line) for line in content(head)])

    def cells(line: str) -> list[str]:
        line = line if "\t" in line else line.replace(" ||| ", "\t")
        plain, unquoted = split_tabs(line), split(line)
        # Quotes that have tags of their own are words.
        changed = {old: new for old, new in zip(plain, unquoted, strict=True) if old != new}
        sizes = {len(split_words(cell)) for cell in plain if changed and cell not in changed}
        tagged = (
            len(split_words(new)) < len(split_words(old)) in sizes for old, new in changed.items()
        )
        return plain if any(tagged) else unquoted

    return cells


def _columns(rows: Sequence[list[str]]) -> tuple[int, int] | None:
    """The words' and the tags': span tags, or else as many of something as there are words."""
    width = max(Counter(map(len, rows)).items(), key=lambda item: item[1], default=[0])[0]
    rows = [row for row in rows if len(row) == width]
    tags = [[split_tags(row[i]) for row in rows] for i in range(min(width, 10))]
    several = [i for i, own in enumerate(tags) if 2 * sum(len(t) > 1 for t in own) > len(rows)]
    spans = [i for i in several if are_span_tags(Counter(t for own in tags[i] for t in own))]
    for label, word in product(reversed(spans or several), range(len(tags))):
        sizes = [{len(split_words(row[word])), len(row[word]) * bool(spans)} for row in rows]
        fits = sum(len(own) in size for own, size in zip(tags[label], sizes, strict=True))
        if word not in (label, *spans) and 2 * fits > len(rows):
            return word, label
    words = [i for i in several if i not in spans]
    return (words[0], spans[-1]) if words and spans else None


def _label_column(rows: Sequence[list[str]], word: int, label: int, reading: Reading) -> int:
    """Where several columns have a tag for each word, choose as among a token file's."""
    tags = [list(map(split_tags, row)) for row in rows if len(row) > max(word, label)]
    full = [
        i
        for i in range(min(map(len, tags), default=0))
        if i != word and all(len(row[i]) == len(row[label]) for row in tags)
    ]
    flat = [[tag for row in tags for tag in row[i]] for i in range(max(full, default=-1) + 1)]
    spans = [i for i in full if are_span_tags(Counter(flat[i]))]
    if reading.task in POS_TASKS:
        return ([i for i in full if i not in spans] or [label])[-1]
    return columns.outer(spans, flat, 1) if spans[1:] else label


def read(lines: Iterable[Line], reading: Reading) -> Found:
    head, lines = peek(lines, 50)
    cut = _cutter(head)
    rows = [cut(line) for line in content(head)]
    word, label = _columns(rows) or (0, 1)
    if reading.labelled and reading.label_column is None:
        label = _label_column(rows, word, label, reading)
    given = (reading.word_column, word), (reading.label_column, label)
    width = max([2, *map(len, rows)])
    word, label = (
        usual if told is None else columns.given(told, option, width, (), head[0][0])
        for (told, usual), option in zip(given, ("--word-column", "--label-column"), strict=True)
    )
    labels = {tag for row in rows if len(row) > label for tag in split_tags(row[label])}
    yield from columns_left_out(head[0][0], reading, range(width), (word, label))
    for number, line in lines:
        cells = cut(line)
        if line[:1] == "#" and (len(cells) <= max(word, label) or is_remark(cells, labels)):
            yield from left_out(number, reading, "comments")
        elif len(cells) > max(word, label):
            yield paired_sentence(number, cells, word, label)
        elif SECTION_MARK.fullmatch(line.strip()):
            yield Note(number, SECTION_MARKS)
        elif line.strip():
            raise LineError(number, "no tags. Write the words, a tab, and a tag for each word.")


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    rows = list(map(_cutter(head), content(head)))
    found = None if header_row(enumerate(rows), reading) else _columns(rows)
    if found is None or reading.labelled:
        return found is not None
    tags = (tag for row in rows if len(row) > found[1] for tag in split_tags(row[found[1]]))
    return are_span_tags(Counter(tags))


FORMAT = Format(read, recognises)
