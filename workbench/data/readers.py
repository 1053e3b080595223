"""Labelled files to sentences: recognise the format, and read it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from workbench.data.formats.base import RawSentence, Reading
from workbench.data.formats.table import FORMATS, recognise
from workbench.data.lines import LineError, numbered, open_text
from workbench.data.sentence import Sentence
from workbench.data.splits import Split, build_split, within_limits
from workbench.errors import InputError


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
    return list(read_split(path, Reading.among(locals())).sentences)


def read_split(path: str | Path, reading: Reading) -> Split:
    """`read_sentences`, with the format, the scheme and the faults that were found."""
    path = Path(path).expanduser()
    with open_text(path, reading.encoding) as lines:
        name, rest = recognise(lines, path.suffixes, reading)
        format = FORMATS[name]
        task = format.task(reading)
        records = list(within_limits(format.read(rest, reading))) if rest else []
        if not records:
            raise InputError(f"{path} holds no sentences. Check that it is the right file.")
        if task != "segmentation" and all(set(r.labels or ()) == {"_"} for r in records):
            raise InputError(
                f"{path} has only _ for labels. Give another --task or --label-column."
            )
        records = _named(records, reading.label_names, path, required=format.numbers_need_names)
        return build_split(records, task=task, format=name, name=str(path))


def read_tokens(
    lines: Iterable[str], suffixes: Sequence[str], reading: Reading
) -> Iterator[RawSentence | str]:
    """Stream the `words`, and any `pos` tags, of a token file that need not have labels.

    A record that holds raw text comes as that text.
    """
    reading = replace(reading, labelled=False)
    name, rest = recognise(lines, suffixes, reading)
    return (FORMATS[name].read_to_tag or FORMATS[name].read)(rest, reading) if rest else iter(())


def _named(
    records: list[RawSentence], names: Sequence[str] | None, path: Path, *, required: bool
) -> list[RawSentence]:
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
