"""What `workbench evaluate` reads: gold sentences, in the way that the tagger's own were read."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from workbench.data.catalogue import CATALOGUE
from workbench.data.corpus import read_corpus
from workbench.data.formats.base import Reading
from workbench.data.readers import files_of, read_split
from workbench.data.sentence import Sentence
from workbench.data.sources import find_corpus
from workbench.errors import InputError
from workbench.tagging.evaluation import check_labels
from workbench.tagging.tagger import Tagger

_REMEMBERED = ("format", "encoding", "word_column", "label_column", "overlaps", "offsets")

log = logging.getLogger("workbench")


def gold_files(source: Path, reading: Reading) -> list[Path]:
    paths = [source] if _is_one_file(source) else find_corpus(str(source), reading).sources.values()
    return [file for path in paths if isinstance(path, Path) for file in files_of(path, reading)]


def read_gold(tagger: Tagger, source: Path, told: dict[str, object]) -> Sequence[Sentence]:
    """`told` wins over what the tagger remembers, which is dropped if it does not fit the file."""
    task = told.get("task") or tagger.config.task
    told = {name: told[name] for name in _REMEMBERED if told.get(name) is not None}
    # A tagger that learned `PER-B` as a plain tag is scored on such. And nothing is trained here.
    plain = Reading.among(told | {"task": task, "as_written": not tagger.scheme, "scheme": "iob2"})
    own = {name: getattr(tagger.config, name) for name in _REMEMBERED if name not in told}
    own = {name: value for name, value in own.items() if value != getattr(Reading, name)}
    # UTF-8 goes before a remembered encoding, as latin-1 would read any file without complaint.
    attempts = [{name: own[name] for name in own if name != "encoding"}, own, {}]
    if not own or str(source) in ("demo", *CATALOGUE):
        attempts = [{}]
    elif not (source.is_file() or source.is_dir()):  # a pipe can be read only once
        attempts = [own]
    errors = []
    for attempt in (each for at, each in enumerate(attempts) if each not in attempts[:at]):
        flags = " ".join(f"--{name.replace('_', '-')} {attempt[name]}" for name in attempt)
        told_of = f"Read as the tagger's own files were, with {flags}." * bool(flags)
        try:
            sentences = _read(source, replace(plain, **attempt))
            check_labels(tagger, sentences)
        except InputError as error:
            errors.append((attempt == own, f"{error} {told_of}".strip()))
            continue
        if told_of:
            log.info(told_of)
        return sentences
    raise InputError(max(errors)[1])


def _is_one_file(source: Path) -> bool:
    return str(source) == "-" or (source.exists() and not source.is_dir())


def _read(source: Path, reading: Reading) -> Sequence[Sentence]:
    if _is_one_file(source) or find_corpus(str(source), reading).sources == {"train": source}:
        return read_split(source, reading).sentences
    if not (sentences := read_corpus(str(source), reading, {}, split=False).test):
        raise InputError(f"{source} has no test split. Name one of its files.")
    return sentences
