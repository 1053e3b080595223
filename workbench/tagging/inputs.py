"""What `workbench tag` reads: files and folders of raw text or tokens, as sentences to tag."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from pathlib import Path
from statistics import median
from typing import NamedTuple

from workbench.data.formats import jsonl, paired, pubtator
from workbench.data.formats.csv import csv_delimiter
from workbench.data.formats.registry import FORMATS, recognise_path
from workbench.data.readers import read_members, read_tokens, unlabelled
from workbench.data.reading.base import RawSentence
from workbench.data.reading.lines import numbered, open_text, peek
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import hold_prose, prose_error
from workbench.data.schemes import is_stray
from workbench.data.sentence import Passage, Sentence
from workbench.data.text import unwrapped
from workbench.errors import InputError
from workbench.progress import progress_bar
from workbench.tagging.tagger import Tagger, sentences_of

_TOKEN_SUFFIXES = {suffix for format in FORMATS.values() for suffix in format.suffixes}
_TEXT_SUFFIXES = {"", ".txt", ".text", ".md"}
_LONGEST_TYPICAL_WORD = 12
_PART_CHARACTERS = 250_000  # a longer file is held, and written for a tool, in parts

log = logging.getLogger("workbench")


class Unit(NamedTuple):
    """What gives one result: a sentence, or a record with all the sentences of its text."""

    sentences: Sequence[Sentence]
    file: Path
    start: int = 0
    """Where in the file the text starts that the sentences' offsets count."""
    id: object = None
    text: str | None = None
    """A record's own."""


def files_among(paths: Sequence[Path]) -> list[Path]:
    """A folder stands for the files of text or tokens in it and below it, in order."""
    files = []
    for path in (path.expanduser() for path in paths):
        if str(path) != "-" and not path.exists():
            raise InputError(f"Cannot read {path}: no such file or folder. Check the path.")
        if not path.is_dir() or FORMATS["arrow"].members(path):
            files.append(path)
            continue
        inside = [file for file in sorted(path.rglob("*")) if file.is_file()]
        inside = [f for f in inside if not any(p[0] == "." for p in f.relative_to(path).parts)]
        known = _TEXT_SUFFIXES | _TOKEN_SUFFIXES
        kept = [f for f in inside if Path(f.name.lower().removesuffix(".gz")).suffix in known]
        if not kept:
            raise InputError(f"{path} holds no .txt or token files. Name the files themselves.")
        if left := sorted({*inside} - {*kept}):
            log.info(f"Passing over {len(left):,} file(s) of other kinds, such as {left[0]}.")
        files += kept
    return files


def read_units(
    tagger: Tagger, files: Sequence[Path], reading: Reading, *, wrapped: bool = False
) -> Iterator[Unit]:
    """Stream the sentences in order. The first of each file and record has `opens_document`."""
    told: set[bool] = set()
    with progress_bar(iterable=files, unit=" files", delay=2, disable=len(files) < 2) as counted:
        for file in counted:
            opens = True
            for unit in _units(tagger, file, reading, wrapped, told):
                if opens and unit.sentences:
                    first, opens = replace(unit.sentences[0], opens_document=True), False
                    unit = unit._replace(sentences=[first, *unit.sentences[1:]])
                yield unit


def _units(
    tagger: Tagger, file: Path, reading: Reading, wrapped: bool, told: set[bool]
) -> Iterator[Unit]:
    """With no `format`, it says once whether it found text or tokens."""
    claimed = recognise_path(file, reading)
    if claimed and (reading.format or FORMATS[claimed[0]].suffixes):
        records = unlabelled(read_members(*claimed, reading.but(labelled=False)))
        yield from (_unit(tagger, record, file, wrapped) for record in records)
        return
    with open_text(file, reading.encoding) as lines:
        format, (head, lines) = reading.format, peek(lines, 50)
        rows = [line.strip() for line in head if line.strip() and not line.startswith("# ")]
        named = _TOKEN_SUFFIXES.intersection(map(str.lower, file.suffixes))
        first, bare = list(numbered(head)), reading.but(labelled=False)
        known = any(each.recognises(first, bare) for each in (jsonl, paired, pubtator))
        plain = known or format in ("paired", "pubtator")
        commas = format == "csv" or ".csv" in named
        prose = not plain and _hold_prose(rows, "," if commas else "\t")
        is_text = format == "text"
        if format is None:
            marked = head and head[0].startswith(("#begin document", "-DOCSTART-"))
            sure = named or plain or marked or reading.word_column is not None
            is_text = not (sure or (not wrapped and _look_like_tokens(rows, tagger) and not prose))
            kind, other = ("raw text", "conll") if is_text else ("a token file", "text")
            if is_text not in told:
                what = "the input" if str(file) == "-" else file
                log.info(f"Reading {what} as {kind}. If it is not, give --format, such as {other}.")
                told.add(is_text)
        if is_text:
            name, start = None if str(file) == "-" else str(file), 0
            for part in _parts(lines, wrapped):
                yield from (Unit([s], file, start) for s in _cut(tagger, part, wrapped, name))
                start += len(part)
        elif prose:
            raise prose_error(file)
        else:
            records = read_tokens(lines, file.suffixes, reading)
            yield from (_unit(tagger, record, file, wrapped) for record in records)


def _unit(tagger: Tagger, record: RawSentence, file: Path, wrapped: bool) -> Unit:
    passage = record.passage
    if passage and not record.words:
        sentences = list(_cut(tagger, passage.text, wrapped, record.id))
        sentences[:1] = [replace(first, opens_document=True) for first in sentences[:1]]
    else:
        sentences = [record.sentence()]
    whole = passage and (passage.start, passage.end) == (0, len(passage.text))
    return Unit(sentences, file, 0, record.id, passage.text if passage and whole else None)


def _parts(lines: Iterable[str], wrapped: bool) -> Iterator[str]:
    held, size = [], 0
    for line in lines:
        held.append(line)
        size += len(line)
        if size > _PART_CHARACTERS * (2 if wrapped and line.strip() else 1):
            yield "".join(held)
            held, size = [], 0
    yield "".join(held)


def _cut(tagger: Tagger, text: str, wrapped: bool, name: object) -> Iterator[Sentence]:
    """Sentences whose passages leave out none of the text."""
    start = 0
    found = sentences_of(tagger, [unwrapped(text) if wrapped else text])
    for tokens, following in pairwise(chain(found, [[]])):
        end = following[0].start if following else len(text)
        passage = Passage(text, start, end, tuple(token[1:] for token in tokens))
        words = tuple(token.text for token in tokens)
        yield Sentence(words, ("",) * len(words), passage=passage, id=name)
        start = end


def _hold_prose(lines: list[str], delimiter: str) -> bool:
    """Whether most lines are table rows with a cell of several words."""
    rows = [line.split(delimiter) for line in lines if not line.startswith("{")]
    return hold_prose(row if row[1:] else () for row in rows)


def _look_like_tokens(lines: list[str], tagger: Tagger) -> bool:
    rows = [line.split() for line in lines]
    if len(rows) < 2:
        return False
    if csv_delimiter([(1, lines[0])], Reading()):
        return True
    if all("\t" in line or line.startswith('{"') for line in lines):
        return True
    if len({len(row) for row in rows}) > 1:
        return False
    if len(rows[0]) == 1:  # a word a line, or unspaced text such as Chinese
        short = median(map(len, lines)) <= _LONGEST_TYPICAL_WORD
        return short and (tagger.config.task != "segmentation" or max(map(len, lines)) == 1)
    labelled = [row[-1] in tagger.labels or not is_stray(row[-1]) for row in rows]
    # "." is a word as well as a tag, so lines that all end alike prove nothing.
    return tagger.needs_pos or (all(labelled) and any(row[-1].isupper() for row in rows))
