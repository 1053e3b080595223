"""Every format, by name. A file is of the first that claims it, and otherwise CoNLL."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import dropwhile

from workbench.data.formats.base import Format, Reading
from workbench.data.lines import Line, numbered, peek
from workbench.errors import unknown_name

FORMATS: dict[str, Format] = {
    name: import_module(f"workbench.data.formats.{name}").FORMAT
    for name in ("jsonl", "conllu", "csv", "slash", "segmented", "conll")
}


def recognise(
    lines: Iterable[str], suffixes: Iterable[str], reading: Reading
) -> tuple[str, Iterator[Line] | None]:
    """The format, and the lines from the first that is not blank; None if there is none."""
    head, rest = peek(dropwhile(lambda line: not line[1].strip(), numbered(lines)), 50)
    endings = set(map(str.lower, suffixes))
    claiming = (
        name
        for name, format in FORMATS.items()
        if endings.intersection(format.suffixes) or format.recognises(head, reading)
    )
    name = reading.format or next(claiming, "conll")
    if name not in FORMATS:
        raise unknown_name("format", name, FORMATS)
    return name, rest if head else None
