"""Every format, by name. A file is of the first that claims it, and otherwise CoNLL."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import dropwhile
from pathlib import Path

from workbench.data.reading.base import Format
from workbench.data.reading.lines import Line, numbered, peek
from workbench.data.reading.options import Reading
from workbench.errors import InputError, unknown_name

FORMATS: dict[str, Format] = {
    name: import_module(f"workbench.data.formats.{name.replace('-', '_')}").FORMAT
    for name in (
        *("parquet", "arrow", "xlsx", "spacy", "brat", "parallel", "label-studio", "jsonl"),
        *("doccano", "webanno", "pubtator", "conllu", "csv", "inline", "paired", "bars", "slash"),
        *("segmented", "conll"),
    )
}


def recognise_path(path: Path, reading: Reading) -> tuple[str, Sequence[Path]] | None:
    """The format and the files to read, unless this is one file of text."""
    for name, format in FORMATS.items():
        if format.read_path and reading.format in (None, name):
            if members := format.members(path):
                return name, members
            if not path.exists():
                continue
            if path.is_file() and path.suffix.lower() in format.suffixes:
                return name, [path]
            if reading.format and not (format.suffixes and path.is_file()):
                raise InputError(f"{path} is not {name} data, or one of its files is missing.")
            if reading.format:
                return name, [path]
    return None


def recognise(
    lines: Iterable[str], suffixes: Iterable[str], reading: Reading
) -> tuple[str, Iterator[Line] | None]:
    """The format, and the lines from the first that is not blank; None if there is none."""
    head, rest = peek(dropwhile(lambda line: not line[1].strip(), numbered(lines)), 50)
    known = {suffix for format in FORMATS.values() for suffix in format.suffixes}
    endings = set([suffix for suffix in map(str.lower, suffixes) if suffix in known][-1:])
    claiming = (
        name
        for name, format in FORMATS.items()
        if format.read
        and (endings.intersection(format.suffixes) or format.recognises(head, reading))
        and not format.declines(head, reading)
    )
    name = reading.format or next(claiming, "conll")
    if name not in FORMATS:
        raise unknown_name("format", name, FORMATS)
    return name, rest if head else None
