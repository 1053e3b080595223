"""Labelled files to sentences: recognise the format, read it, and check what came out."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from workbench.data import tables
from workbench.data.columns import Reading
from workbench.data.jsonl import read_jsonl
from workbench.data.lines import Line, LineError, numbered, open_text, shown
from workbench.data.schemes import (
    convert,
    detect_scheme,
    from_spans,
    ill_formed_spans,
    is_stray,
    to_spans,
)
from workbench.data.sentence import MAX_LABELS, MAX_SENTENCE_TOKENS, POS_TASKS, TASKS, Sentence
from workbench.data.tables import Record, peek, split_spaces
from workbench.errors import InputError, unknown_name

log = logging.getLogger("workbench")


@dataclass(frozen=True)
class Split:
    """The sentences of one file or list, with what was understood about them."""

    sentences: list[Sentence]
    format: str | None
    scheme: str | None
    repairs: int
    strays: Counter[str]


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
    lines = [line.strip() for _, line in head if line.strip() and not line.startswith("#")]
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


def _records(
    lines: Iterable[str], format: str | None, suffixes: Sequence[str], reading: Reading
) -> tuple[str, Iterator[Record]]:
    head, rest = peek(numbered(lines), 50)
    format = format or _recognise(head, suffixes, reading)
    if format not in FORMATS:
        raise unknown_name("format", format, FORMATS)
    if len(head) < 50 and not any(line.strip() for _, line in head):
        return format, iter(())
    return format, FORMATS[format](rest, reading)


def _column(column: int | str | None) -> int | str | None:
    """A command line gives numbers as text."""
    return int(column) if isinstance(column, str) and re.fullmatch(r"-?\d+", column) else column


def read_tokens(
    lines: Iterable[str], *, format: str | None = None, word_column: int | str | None = None
) -> Iterator[Record]:
    """Stream the `words`, and any `pos` tags, of a token file that need not have labels."""
    reading = Reading(word_column=_column(word_column), labelled=False)
    for record in _records(lines, format, (), reading)[1]:
        if len(record.words) > MAX_SENTENCE_TOKENS:
            raise tables.too_long(record.line)
        yield record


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
    return read_split(
        path,
        task=task,
        format=format,
        encoding=encoding,
        word_column=word_column,
        label_column=label_column,
        label_names=label_names,
    ).sentences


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
        format, found = _records(lines, format, [s.lower() for s in path.suffixes], reading)
        records = list(_within_limits(found))
        if not records:
            raise InputError(f"{path} holds no sentences. Check that it is the right file.")
        records = _named(records, label_names, path, required=format == "jsonl")
    if format == "segmented" and task not in (None, "segmentation"):
        raise InputError(f"{path} is segmented text, which has no labels for {task}. Drop --task.")
    if format == "conllu" and all(set(r.labels or ()) == {"_"} for r in records):
        raise InputError(f"{path} has only _ in that column. Choose another --task.")
    if format == "segmented":
        task = "segmentation"
    elif format == "conllu" and label_column is None:
        task = task or "upos"
    return _finish(records, task, format, str(path), "line")


def split_from_memory(items: Iterable[Any], *, task: str | None, name: str) -> Split:
    """Check a list of `Sentence` or of (words, labels), as a file's sentences are checked."""
    check_task(task)
    records = []
    for number, item in enumerate(items, 1):
        try:
            if not isinstance(item, Sentence | tuple | list):
                raise TypeError
            sentence = item if isinstance(item, Sentence) else Sentence(*item)
            values = (*sentence.words, *sentence.labels, *(sentence.pos or ()))
            if not values or not all(isinstance(value, str) and value for value in values):
                raise InputError("words and labels must be strings, and none may be empty.")
        except (InputError, TypeError) as error:
            cause = error if isinstance(error, InputError) else "give (words, labels)."
            raise InputError(f"{name}, sentence {number}: {cause}") from None
        records.append(Record(number, sentence.words, sentence.labels, sentence.pos))
    if not records:
        raise InputError(f"{name} holds no sentences.")
    try:
        return _finish(list(_within_limits(records)), task, None, name, "sentence")
    except LineError as error:
        raise InputError("{}, sentence {}: {}".format(name, *error.args)) from None


def check_task(task: str | None) -> None:
    if task is not None and task not in TASKS:
        raise unknown_name("task", task, TASKS)


def _within_limits(records: Iterable[Record]) -> Iterator[Record]:
    seen: set[str] = set()
    for record in records:
        if len(record.words) > MAX_SENTENCE_TOKENS:
            raise tables.too_long(record.line)
        seen.update(record.labels or ())
        if len(seen) > MAX_LABELS:
            raise LineError(
                record.line,
                f"past the limit of {MAX_LABELS:,} different labels. That usually means the wrong "
                "column: choose it with --label-column.",
            )
        yield record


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
    cure = "Give their names in order with --label-names O,B-PER,..., or a line each in labels.txt."
    if names is None:
        if required:
            raise LineError(records[0].line, f"the tags are numbers. {cure}")
        return records
    if isinstance(names, str):
        names = names.split(",")
    table = {str(index): name.strip() for index, name in enumerate(names)}
    for record in records:
        if unnamed := set(record.labels or ()) - table.keys():
            raise LineError(record.line, f"no name for the tag {min(unnamed)}. {cure}")
    return [r._replace(labels=[table[label] for label in r.labels or ()]) for r in records]


def _characters(record: Record) -> Record:
    words = [word.replace(" ", "") for word in record.words]
    labels = [tag for w in words if w for tag in from_spans([(0, len(w), "")], len(w), "bmes")]
    if len(labels) > MAX_SENTENCE_TOKENS:
        raise tables.too_long(record.line)
    return Record(record.line, list("".join(words)), labels)


def _finish(
    records: list[Record], task: str | None, format: str | None, name: str, unit: str
) -> Split:
    """Fit the labels to the task, and say aloud what is wrong with them."""
    scheme = None if task in POS_TASKS else detect_scheme(r.labels or () for r in records)
    if task == "segmentation" and scheme is None:
        try:
            records, scheme = [_characters(record) for record in records], "bmes"
        except LineError as error:
            raise InputError(f"{name}, {error}") from None
    sentences = [
        Sentence(tuple(r.words), tuple(r.labels or ()), tuple(r.pos) if r.pos else None)
        for r in records
    ]
    if len(sentences) > 3 and all(len(sentence) == 1 for sentence in sentences):
        log.warning(f"{name}: every sentence is one token. Only a sentence's end needs a break.")
    if scheme is None:
        if task not in (None, *POS_TASKS):
            raise InputError(
                f"{name}: {task} needs span tags such as B-PER, but the labels are like "
                f"{shown(sentences[0].labels[0])}. Give --label-column, or drop --task."
            )
        return Split(
            [replace(s, pos=None) if task else s for s in sentences], format, None, 0, Counter()
        )

    repairs = [r.line for r in records for _ in ill_formed_spans(r.labels or (), scheme)]
    if repairs:
        log.warning(
            f"{name}: repaired {len(repairs):,} ill-formed {scheme.upper()} span(s) as conlleval "
            f"does, the first in the sentence at {unit} {repairs[0]}."
        )
    counts = Counter(label for sentence in sentences for label in sentence.labels)
    strays = Counter({label: count for label, count in counts.items() if is_stray(label)})
    if strays:
        first = next(r.line for r in records if strays.keys() & set(r.labels or ()))
        log.warning(
            f"{name}: {strays.total():,} stray tag(s) count as O "
            f"({', '.join(shown(label) for label, _ in strays.most_common(5))}), "
            f"the first in the sentence at {unit} {first}."
        )
    if task == "np-chunking":
        sentences = [_noun_phrases(sentence, scheme) for sentence in sentences]
        if not any(to_spans(sentence.labels) for sentence in sentences):
            raise InputError(f"{name} has no NP chunks. Give --label-column, or another --task.")
    elif task == "segmentation" and scheme != "bmes":
        sentences = [replace(s, labels=tuple(convert(s.labels, "bmes"))) for s in sentences]
        scheme = "bmes"
    return Split(sentences, format, scheme, len(repairs), strays)


def _noun_phrases(sentence: Sentence, scheme: str) -> Sentence:
    spans = [span for span in to_spans(sentence.labels) if span.type.upper() == "NP"]
    return replace(sentence, labels=tuple(from_spans(spans, len(sentence), scheme)))
