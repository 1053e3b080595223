"""Sentences to a file that an annotation tool imports, and that we read back the same."""

import gzip
import logging
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from workbench.data.formats.registry import FORMATS
from workbench.data.reading import columns
from workbench.data.reading.lines import shown
from workbench.data.reading.records import READ_FIELDS, RENAMED
from workbench.data.sentence import Sentence
from workbench.errors import InputError, unknown_name
from workbench.files import atomic_path

log = logging.getLogger("workbench")

WRITTEN = [name for name, format in FORMATS.items() if format.write or format.write_folder]
_BY_SUFFIX = {".jsonl": "jsonl", ".json": "label-studio"} | dict.fromkeys(
    (*FORMATS["conll"].suffixes, ".txt"), "conll"
)


def format_for(out: Path, format: str | None) -> str:
    """The format to write, once sure that `out` can take it. It is cheap, so ask first."""
    suffix = Path(out.name.lower().removesuffix(".gz")).suffix
    format = format or ("conll" if str(out) == "-" else _BY_SUFFIX.get(suffix))
    if format is None:
        raise InputError(f"The name {out} gives no format. Give --to: {', '.join(WRITTEN)}.")
    if format not in WRITTEN:
        raise unknown_name("format to write", format, WRITTEN)
    if FORMATS[format].write_folder:
        if str(out) == "-" or (out.exists() and not out.is_dir()):
            raise InputError(f"{format} is a folder of files. Name a new one to write to.")
    elif out.is_dir():
        raise InputError(f"{out} is a folder, and {format} is one file. Name the file.")
    return format


def fitted(sentences: Iterable[Sentence], format: str) -> Iterator[Sentence]:
    """With their fields under names that are free in this format. Tells what it has no room for."""
    holds, reserved = FORMATS[format].holds, FORMATS[format].reserved
    left: dict[str, None] = {}
    renamed: dict[str, str] = {}
    given, kept = None, dict[str, object]()
    for sentence in sentences:
        for part, what in (("pos", "POS tags"), ("id", "ids")):
            if part not in holds and getattr(sentence, part) is not None:
                left[what] = None
        if sentence.fields and "fields" not in holds:
            left |= dict.fromkeys(f"the field {shown(name)}" for name in sentence.fields)
        elif sentence.fields and sentence.fields is not given:
            given, kept = sentence.fields, {}
            taken = (*reserved, *("text", "start_char", "offsets") * bool(sentence.passage))
            for name, value in given.items():
                if name in taken or columns.find([name], READ_FIELDS) is not None:
                    renamed[name] = RENAMED + name
                    while renamed[name] in given:
                        renamed[name] = RENAMED + renamed[name]
                kept[renamed.get(name, name)] = value
        yield replace(sentence, fields=kept) if sentence.fields else sentence
    if left:
        log.warning(f"Left out, as {format} has no room for them: {', '.join(left)}.")
    if renamed:
        changes = ", ".join(f"{shown(old)} is now {shown(new)}" for old, new in renamed.items())
        log.warning(f"Some fields' names mean something else in {format}, so {changes}.")


def write_sentences(
    sentences: Iterable[Sentence],
    out: Path,
    format: str | None = None,
    *,
    predicted: bool = False,
    overwrite: bool = False,
) -> None:
    """Stream sentences to `out`, which appears whole or not at all. `-` is standard output.

    Args:
        format: `conll`, `jsonl`, `doccano`, `label-studio` or `brat`; by the suffix if None.
        predicted: the labels are a model's, so Label Studio is to offer them for review.
    """
    out = Path(out).expanduser()
    chosen = FORMATS[format_for(out, format)]
    sentences = (sentence for sentence in sentences if sentence.words)
    if chosen.write:
        write_lines(chosen.write(sentences, predicted), out, overwrite)
    elif chosen.write_folder:
        with atomic_path(out, overwrite=overwrite) as folder:
            folder.mkdir()
            chosen.write_folder(sentences, folder)


def write_lines(lines: Iterable[str], out: Path, overwrite: bool) -> None:
    if str(out) == "-":
        sys.stdout.writelines(lines)
        return
    opened = gzip.open if out.suffix.lower() == ".gz" else open
    with (
        atomic_path(out, overwrite=overwrite) as partial,
        opened(partial, "wt", encoding="utf-8", newline="") as file,
    ):
        file.writelines(lines)
