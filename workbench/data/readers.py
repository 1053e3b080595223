"""Labelled files to sentences: recognise the format, and read it."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from workbench.data.formats.base import Found, Note, RawSentence, Reading, without_blanks
from workbench.data.formats.table import FORMATS, recognise, recognise_path
from workbench.data.lines import LineError, located, numbered, open_text, place
from workbench.data.schemes import UNKNOWN_LABEL
from workbench.data.sentence import Sentence
from workbench.data.splits import Split, build_split, within_limits
from workbench.errors import InputError

log = logging.getLogger("workbench")


def read_sentences(
    path: str | Path,
    *,
    task: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    word_column: int | str | None = None,
    label_column: int | str | None = None,
    label_names: Sequence[str] | None = None,
    overlaps: str | None = None,
    offsets: str | None = None,
    split_digits: bool = False,
) -> list[Sentence]:
    """Read a labelled file or folder. Labels stay in the file's own scheme.

    Args:
        task: picks the label column where there are several. `np-chunking` keeps only NP spans;
            `segmentation` turns words into characters tagged B, M, E or S.
        format: such as `conll`, `jsonl` or `brat`; recognised if None.
        word_column, label_column: 0-based, negative from the end, or a header or field name.
        label_names: the names of integer tags, in order; by default a `labels.txt` beside the file.
        overlaps: `longest` keeps the longest of spans that overlap, which are otherwise refused.
        offsets: what they count, such as `characters` or `utf-16`, where the file does not show it.
        split_digits: cut raw text between digits and letters too, so that `10IU` is two tokens.

    Raises:
        InputError: naming the file, the line and the cure.
    """
    return list(read_split(path, Reading.among(locals())).sentences)


def read_split(path: str | Path, reading: Reading) -> Split:
    """`read_sentences`, with the format, the scheme and the faults that were found."""
    path = Path(path).expanduser()
    notes: list[Note] = []
    with _opened(path, reading) as (name, found):
        format = FORMATS[name]
        task = format.task(reading)
        records = list(within_limits(_sentences(found, notes)))
        counts, firsts = Counter(n.what for n in notes), {n.what: n.line for n in reversed(notes)}
        for what, count in counts.items():
            log.warning(f"{path}: {what}: {count:,}, the first at {place(firsts[what])}.")
        if not records:
            raise InputError(f"{path} holds no sentences. Check that it is the right file.")
        if task != "segmentation" and all(set(r.labels or ()) == {"_"} for r in records):
            raise InputError(
                f"{path} has only _ for labels. Give another --task or --label-column."
            )
        records = _named(records, reading.label_names, path, required=format.numbers_need_names)
        split = build_split(records, replace(reading, task=task, format=name), str(path))
        return replace(split, notes=counts)


def files_of(path: Path, reading: Reading) -> list[Path]:
    """All that reading `path` would open."""
    name, members = recognise_path(path, reading) or ("conll", [])
    return [path, *members, *(file for each in members for file in FORMATS[name].companions(each))]


@contextmanager
def _opened(path: Path, reading: Reading) -> Iterator[tuple[str, Found]]:
    if claimed := recognise_path(path, reading):
        with located(path):
            yield claimed[0], read_members(*claimed, reading)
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
    return name, read(rest, reading) if rest else iter(())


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
    return unlabelled(_read_lines(lines, suffixes, replace(reading, labelled=False))[1])


def unlabelled(found: Found) -> Iterator[RawSentence]:
    records = (item._replace(labels=None) for item in found if isinstance(item, RawSentence))
    return (without_blanks(record) if "" in record.words else record for record in records)


def _named(
    records: list[RawSentence], names: Sequence[str] | None, path: Path, *, required: bool
) -> list[RawSentence]:
    """Replace integer tags by their names."""
    labels = {label for record in records for label in record.labels or [""]} - {UNKNOWN_LABEL}
    if not (labels and all(label.lstrip("-").isdigit() for label in labels)):
        return records
    beside = path.with_name("labels.txt")
    if names is None and beside.is_file():
        with open_text(beside) as lines:
            names = [line.strip() for _, line in numbered(lines) if line.strip()]
    cure = f"List all their names in order, one a line, in {beside}."
    if names is None:
        if required:
            raise LineError(records[0].line, f"the tags are numbers. {cure}")
        return records
    table = {str(index): name for index, name in enumerate(names)} | {UNKNOWN_LABEL: UNKNOWN_LABEL}
    for record in records:
        if unnamed := set(record.labels or ()) - table.keys():
            raise LineError(record.line, f"no name for the tag {min(unnamed)}. {cure}")
    return [r._replace(labels=[table[label] for label in r.labels or ()]) for r in records]
