"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial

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
from workbench.data.schemes import are_span_tags

_HEADER = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_MISC = _HEADER.index("misc")
_ENTITY_KEYS = ("ner", "ne", "name", "entity")


def read(lines: Iterable[Line], reading: Reading) -> Found:
    """Read the syntactic words, leaving out multiword-token lines and empty nodes."""
    head, lines = peek(lines)
    split, told, key = splitter(head), reading.label_column, None
    spans_wanted = reading.task in ("ner", "chunking", "np-chunking")
    if isinstance(told, str) and columns.find(_HEADER, [told]) is None:
        told, key = "misc", told
    if told is None:
        told = "misc" if spans_wanted else "xpos" if reading.task == "xpos" else "upos"
    chosen = columns.by_name(_HEADER, reading.but(label_column=told), 1)
    if chosen.label in (3, 4):
        chosen = chosen._replace(pos=None)
    notes = columns_left_out(1, reading, _HEADER, (0, *chosen))

    def words() -> Iterator[Row]:
        expected = 1
        for number, line in lines:
            if not line.strip() or line.lstrip().startswith("#"):
                notes.extend(left_out(number, reading, "comments") if line.strip() else ())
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
            elif columns.EXTRA_ID.fullmatch(cells[0]):
                notes.extend(left_out(number, reading, "multiword tokens and empty nodes"))
            else:
                cure = "Number each sentence's words from 1."
                raise LineError(number, f"the id is {shown(cells[0])}, not {expected}. {cure}")

    found = sentences(words(), chosen)
    yield from _from_misc(list(found), key, reading) if chosen.label == _MISC else found
    yield from notes


@lru_cache(maxsize=4096)
def _items(cell: str) -> dict[str, str]:
    """The last column's `key=value|key=value`. A value with no key is under `misc`."""
    pairs = (item.rpartition("=") for item in cell.split("|") if item != "_")
    return {key or "misc": value for key, _, value in pairs}


def _from_misc(
    records: list[RawSentence], key: str | None, reading: Reading
) -> Sequence[RawSentence | Note]:
    """The labels under this key, or under the one that holds span tags. `O` may be left out."""
    values: dict[str, Counter[str]] = {}
    for cell, count in Counter(cell for r in records for cell in r.labels or ()).items():
        for name, value in _items(cell).items():
            values.setdefault(name, Counter())[value] += count
    if key is None:
        keys = [
            name
            for name, own in values.items()
            if name.lower() in _ENTITY_KEYS or (are_span_tags(own) and any(tag[2:] for tag in own))
        ]
        if len(keys) != 1 and reading.label_column is not None and reading.task is None:
            return records
        key = keys[0] if len(keys) == 1 else None
    if records and key not in values:
        cure = f"one of its columns, or a key of the last: {', '.join(list(values)[:12]) or 'none'}"
        raise LineError(
            1,
            f"this CoNLL-U has no column for {key or reading.task}. Choose --task upos, xpos or "
            f"segmentation, or give --label-column {cure}.",
        )
    name = key or ""
    others = sorted(values.keys() - {name})
    notes = left_out(1, reading, "keys of the last column", others) if others else []
    holding = partial(_holding, name, "O" in values.get(name, ()))
    are_mentions = any(value.startswith("(") for value in values.get(name, ()))
    for index, record in enumerate(records):
        labels = [_items(cell).get(name, "O") for cell in record.labels or ()]
        if are_mentions:
            records[index] = record._replace(labels=list(map(_as_brackets, labels)), source=None)
        else:
            records[index] = record._replace(
                labels=labels, source=record.source._replace(holding=holding)
            )
    return [*records, *notes]


def _as_brackets(mentions: str) -> str:
    """CorefUD's and GUM's `(e1-person-1` and `e1)`, as CoNLL-2012's `(person*` and `*)`."""
    types = re.findall(r"\((?:[^()-]*\d[^()-]*-)?([^\W\d_]+)(?=[-()]|$)", mentions)
    return "".join(f"({kind}" for kind in types) + "*" + ")" * mentions.count(")")


def _holding(key: str, writes_outside: bool, cell: str, label: str) -> str:
    """The last column with another label under `key`."""
    items = {item.rpartition("=")[0] or "misc": item for item in cell.split("|") if item != "_"}
    items[key] = label if key == "misc" else f"{key}={label}"
    if label == "O" and not writes_outside:
        del items[key]
    return "|".join(items.values()) or "_"


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    return any(re.fullmatch(r"1(-\d+)?(\t[^\t]+){9}", line) for line in content(head)[:1])


def declines(head: Sequence[Line], reading: Reading) -> bool:
    """People give this suffix to other columns too."""
    return any(len(splitter(head)(line)) != len(_HEADER) for line in content(head)[:1])


def task(reading: Reading) -> str | None:
    return reading.task or ("upos" if reading.label_column is None else None)


FORMAT = Format(read, recognises, (".conllu",), declines, task)
