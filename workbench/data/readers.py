"""Labelled files to sentences: recognise the format, and read it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import dropwhile
from pathlib import Path

from workbench.data import tables
from workbench.data.columns import Reading
from workbench.data.jsonl import read_jsonl, read_unlabelled
from workbench.data.lines import Line, LineError, numbered, open_text, shown
from workbench.data.schemes import is_stray
from workbench.data.sentence import Sentence
from workbench.data.splits import Split, build_split, check_task, within_limits
from workbench.data.tables import Record, peek, split_spaces
from workbench.errors import InputError, unknown_name


def _read_slash(lines: Iterable[Line], reading: Reading) -> Iterator[Record]:
    for number, line in lines:
        words, labels = [], []
        for token in split_spaces(line):
            # In `///` both the word and the tag are a slash.
            cut = token.rfind("/", 0, -1)
            if cut < 1:
                raise LineError(number, f"{shown(token)} has no tag. Write it as word/TAG.")
            words.append(token[:cut].replace("\\/", "/"))
            labels.append(token[cut + 1 :])
        if words:
            yield Record(number, words, labels)


def _read_segmented(lines: Iterable[Line], reading: Reading) -> Iterator[Record]:
    for number, line in lines:
        if line.strip():
            yield Record(number, split_spaces(line))


FORMATS: dict[str, Callable[[Iterable[Line], Reading], Iterator[Record]]] = {
    "conll": tables.read_conll,
    "conllu": tables.read_conllu,
    "jsonl": read_jsonl,
    "csv": tables.read_csv,
    "slash": _read_slash,
    "segmented": _read_segmented,
}


def _recognise(head: Sequence[Line], suffixes: Sequence[str], reading: Reading) -> str:
    lines = [line.strip(" \t\r\n") for _, line in head if line.strip() and line[0] != "#"]
    if {".jsonl", ".json"} & set(suffixes) or (lines and re.match(r'\[?\{\s*"\w', lines[0])):
        return "jsonl"
    if ".conllu" in suffixes or (lines and re.fullmatch(r"1(-\d+)?(\t[^\t]+){9}", lines[0])):
        return "conllu"
    if ".csv" in suffixes or tables.csv_delimiter(head, reading) in (",", ";", "|"):
        return "csv"
    rows = [split_spaces(line) for line in lines]
    tokens = [token for row in rows for token in row]
    if reading.labelled and sum("/" in token[1:-1] for token in tokens) > 0.9 * len(tokens):
        return "slash"
    if reading.task == "segmentation":
        tabbed = all(line.count("\t") == lines[0].count("\t") > 0 for line in lines)
        if not tabbed and any(len(row) < 2 or is_stray(row[-1]) for row in rows):
            return "segmented"
    return "conll"


def _with_format(
    lines: Iterable[str], format: str | None, suffixes: Sequence[str], reading: Reading
) -> tuple[str, Iterator[Line] | None]:
    """The format, and the lines from the first that is not blank; None if there is none."""
    head, rest = peek(dropwhile(lambda line: not line[1].strip(), numbered(lines)), 50)
    format = format or _recognise(head, [suffix.lower() for suffix in suffixes], reading)
    if format not in FORMATS:
        raise unknown_name("format", format, FORMATS)
    return format, rest if head else None


def _column(column: int | str | None) -> int | str | None:
    """A command line gives numbers as text."""
    return int(column) if isinstance(column, str) and re.fullmatch(r"-?\d+", column) else column


def read_tokens(
    lines: Iterable[str],
    *,
    suffixes: Sequence[str] = (),
    format: str | None = None,
    word_column: int | str | None = None,
) -> Iterator[Record | str]:
    """Stream the `words`, and any `pos` tags, of a token file that need not have labels.

    A JSON record that holds raw text comes as that text.
    """
    reading = Reading(word_column=_column(word_column), labelled=False)
    format, rest = _with_format(lines, format, suffixes, reading)
    if rest is None:
        return iter(())
    return read_unlabelled(rest, reading) if format == "jsonl" else FORMATS[format](rest, reading)


def read_sentences(
    path: str | Path,
    *,
    task: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    word_column: int | str | None = None,
    label_column: int | str | None = None,
    label_names: Sequence[str] | None = None,
) -> list[Sentence]:
    """Read a labelled file, gzipped or not. Labels stay in the file's own scheme.

    Args:
        task: picks the label column where there are several. `np-chunking` keeps only NP spans;
            `segmentation` turns words into characters tagged B, M, E or S.
        format: `conll`, `conllu`, `jsonl`, `csv`, `slash` or `segmented`; recognised if None.
        word_column, label_column: 0-based, negative from the end, or a header or field name.
        label_names: the names of integer tags, in order; by default a `labels.txt` beside the file.

    Raises:
        InputError: naming the file, the line and the cure.
    """
    split = read_split(
        path,
        task=task,
        format=format,
        encoding=encoding,
        word_column=word_column,
        label_column=label_column,
        label_names=label_names,
    )
    return list(split.sentences)


def read_split(
    path: str | Path,
    *,
    task: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    word_column: int | str | None = None,
    label_column: int | str | None = None,
    label_names: Sequence[str] | None = None,
) -> Split:
    """`read_sentences`, with the format, the scheme and the faults that were found."""
    check_task(task)
    path = Path(path).expanduser()
    reading = Reading(
        task=task, word_column=_column(word_column), label_column=_column(label_column)
    )
    with open_text(path, encoding) as lines:
        format, rest = _with_format(lines, format, path.suffixes, reading)
        if format == "segmented":
            if task not in (None, "segmentation"):
                raise InputError(f"{path} is segmented text, with no {task} labels. Drop --task.")
            task = "segmentation"
        elif format == "conllu" and label_column is None:
            task = task or "upos"
        records = list(within_limits(FORMATS[format](rest, reading))) if rest else []
        if not records:
            raise InputError(f"{path} holds no sentences. Check that it is the right file.")
        if format == "segmented" and all(len(record.words) == 1 for record in records):
            raise InputError(f"{path} is not segmented. Put a plain space between its words.")
        if task != "segmentation" and all(set(r.labels or ()) == {"_"} for r in records):
            raise InputError(
                f"{path} has only _ for labels. Give another --task or --label-column."
            )
        records = _named(records, label_names, path, required=format == "jsonl")
        return build_split(records, task=task, format=format, name=str(path))


def _named(
    records: list[Record], names: Sequence[str] | None, path: Path, *, required: bool
) -> list[Record]:
    """Replace integer tags by their names."""
    if not all(r.labels and all(x.lstrip("-").isdigit() for x in r.labels) for r in records):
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
    table = {str(index): name for index, name in enumerate(names)}
    for record in records:
        if unnamed := set(record.labels or ()) - table.keys():
            raise LineError(record.line, f"no name for the tag {min(unnamed)}. {cure}")
    return [r._replace(labels=[table[label] for label in r.labels or ()]) for r in records]
