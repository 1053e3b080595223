"""Labelled files to sentences: recognise the format, and read it."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any

from workbench.data.formats.registry import FORMATS, recognise, recognise_path
from workbench.data.reading.base import OTHER_LAYOUTS, Found, Note, RawSentence, without_blanks
from workbench.data.reading.lines import LineError, located, numbered, open_text
from workbench.data.reading.options import Reading, Remembered
from workbench.data.reading.splits import Split, build_split, tell_notes, within_limits
from workbench.data.schemes import UNKNOWN_LABEL
from workbench.data.sentence import Sentence
from workbench.errors import InputError

log = logging.getLogger("workbench")


def read_sentences(path: str | Path, **options: Any) -> list[Sentence]:
    """Read a labelled file or folder. Labels stay in the file's own scheme.

    The options are the command's, as keywords: `task`, `format`, `encoding`, `word_column`,
    `label_column`, `overlaps`, `offsets` and `split_digits`. `label_names` are the names of integer
    tags, in order; by default those of a `labels.txt` beside the file.

    Raises:
        InputError: naming the file, the line and the cure.
    """
    return list(read_split(path, Reading(**options)).sentences)


def read_split(path: str | Path, reading: Reading) -> Split:
    """`read_sentences`, with the format, the scheme and the faults that were found."""
    path = Path(path).expanduser()
    if reading.remembered:
        return _read_as_remembered(path, reading.but(remembered=None), reading.remembered)
    notes: list[Note] = []
    with _opened(path, reading) as (name, found):
        format = FORMATS[name]
        task = format.task(reading)
        given = within_limits(_sentences(found, notes))
        records = written = [r if reading.correcting else r._replace(source=None) for r in given]
        counts = tell_notes(notes, path)
        if not records:
            raise InputError(f"{path} holds no sentences. Check that it is the right file.")
        if task != "segmentation" and all(set(r.labels or ()) == {"_"} for r in records):
            raise InputError(
                f"{path} has only _ for labels. Give another --task or --label-column."
            )
        records = _named(records, reading, path, required=format.numbers_need_names)
        split = build_split(records, reading.but(task=task, format=name), str(path))
        return replace(split, notes=counts, records=written if reading.correcting else ())


def _read_as_remembered(path: Path, plain: Reading, remembered: Remembered) -> Split:
    """Its opening decides whether the options fit, so that a later fault switches no column."""
    options = dict(remembered.options)
    if path.is_file() or path.is_dir():  # a pipe can be read only once
        # This one opens any file without complaint, so a file must show that it needs it.
        exclusive = plain.but(**options).but(offsets=None)
        if options.get("offsets") == "inclusive" and all(_fit(path, exclusive, remembered)):
            del options["offsets"]
        if _fit(path, plain, remembered) > _fit(path, plain.but(**options), remembered):
            options = {name: options[name] for name in options.keys() & {"encoding"}}
        # UTF-8 goes first, as latin-1 would read any file without complaint.
        if encoding := options.pop("encoding", None):
            with suppress(InputError):
                return _read_with(path, plain, options)
            options["encoding"] = encoding
    return _read_with(path, plain, options)


def _fit(path: Path, reading: Reading, remembered: Remembered) -> tuple[bool, bool, bool]:
    """Whether the opening can be read, has labels that we know, and gives no cause for a note."""
    labels: list[str] = []
    notes: list[Note] = []
    reading = reading.but(encoding=remembered.options.get("encoding", reading.encoding))
    with suppress(InputError), _opened(path, reading) as (_, found):
        for record in islice(_sentences(found, notes), 50):
            labels += record.labels or [UNKNOWN_LABEL]
    known = any(label in remembered.labels or label.isdigit() for label in labels)
    return bool(labels), known, not notes


def _read_with(path: Path, plain: Reading, options: dict[str, Any]) -> Split:
    flags = " ".join(f"--{name.replace('_', '-')} {value}" for name, value in options.items())
    told = f"{path} was read as the tagger's own files were, with {flags}."
    try:
        split = read_split(path, plain.but(**options))
    except InputError as error:
        raise InputError(f"{error} {told}" if flags else str(error)) from None
    if flags:
        log.info(told)
    return split


def files_of(path: Path, reading: Reading) -> list[Path]:
    """The files that hold the data of `path`."""
    name, members = recognise_path(path, reading) or ("conll", [])
    return [path, *members, *(file for each in members for file in FORMATS[name].companions(each))]


def inputs_of(paths: Iterable[Path], reading: Reading) -> Iterator[Path]:
    """All that reading these may open, and that no output may therefore replace."""
    for path in map(Path.expanduser, paths):
        yield from (*files_of(path, reading), _names_beside(path))


def _names_beside(path: Path) -> Path:
    return path.parent / "labels.txt"


@contextmanager
def _opened(path: Path, reading: Reading) -> Iterator[tuple[str, Found]]:
    if claimed := recognise_path(path, reading):
        with located(path):
            passed_over = FORMATS[claimed[0]].passed_over(path)
            yield claimed[0], chain(passed_over, read_members(*claimed, reading))
    elif path.is_dir():
        raise InputError(f"{path} is a folder of several files or splits. Name one of them.")
    else:
        with open_text(path, reading.encoding) as lines:
            yield _read_lines(lines, path.suffixes, reading)


def read_members(name: str, members: Sequence[Path], reading: Reading) -> Found:
    read = FORMATS[name].read_path
    assert read
    for member in members:
        with located(member):
            yield from read(member, reading)


def _read_lines(
    lines: Iterable[str], suffixes: Sequence[str], reading: Reading
) -> tuple[str, Found]:
    name, rest = recognise(lines, suffixes, reading)
    if not (read := FORMATS[name].read):
        raise InputError(f"{name} cannot be read from standard input. Name the file or folder.")

    def found() -> Found:
        started = False
        try:
            for item in read(rest, reading) if rest else ():
                started |= isinstance(item, RawSentence)
                yield item
        except LineError as error:
            # A file that gives no sentence at all may be of a layout that we do not know.
            number, why = error.args
            if started or not reading.labelled or re.search("--encoding|limit|register_", why):
                raise
            raise LineError(number, f"{why} {OTHER_LAYOUTS}") from None

    return name, found()


def _sentences(found: Found, notes: list[Note]) -> Iterator[RawSentence]:
    for item in found:
        if isinstance(item, Note):
            notes.append(item)
        elif "" in item.words:
            notes += [Note(item.line, "blank tokens dropped")] * item.words.count("")
            yield from [kept] if (kept := without_blanks(item)).words else []
        else:
            yield item


def read_tokens(
    lines: Iterable[str], suffixes: Sequence[str], reading: Reading
) -> Iterator[RawSentence]:
    """Stream the `words`, and any `pos` tags, of a token file that need not have labels."""
    return unlabelled(_read_lines(lines, suffixes, reading.but(labelled=False))[1])


def unlabelled(found: Found) -> Iterator[RawSentence]:
    records = (item._replace(labels=None) for item in found if isinstance(item, RawSentence))
    return (without_blanks(record) if "" in record.words else record for record in records)


def label_names(path: Path, reading: Reading) -> Sequence[str] | None:
    """Those of integer tags."""
    if reading.label_names is not None or not _names_beside(path).is_file():
        return reading.label_names
    with open_text(_names_beside(path)) as lines:
        return [line.strip() for _, line in numbered(lines) if line.strip()]


def _named(
    records: list[RawSentence], reading: Reading, path: Path, *, required: bool
) -> list[RawSentence]:
    """Replace integer tags by their names."""
    labels = {label for record in records for label in record.labels or [""]} - {UNKNOWN_LABEL}
    if not (labels and all(label.lstrip("-").isdigit() for label in labels)):
        return records
    names = label_names(path, reading)
    cure = f"List all their names in order, one a line, in {_names_beside(path)}."
    if names is None:
        if required:
            raise LineError(records[0].line, f"the tags are numbers. {cure}")
        return records
    table = {str(index): name for index, name in enumerate(names)} | {UNKNOWN_LABEL: UNKNOWN_LABEL}
    for record in records:
        if unnamed := set(record.labels or ()) - table.keys():
            raise LineError(record.line, f"no name for the tag {min(unnamed)}. {cure}")
    return [r._replace(labels=[table[label] for label in r.labels or ()]) for r in records]
