"""What `workbench evaluate` reads: gold sentences, in the way that the tagger's own were read."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.corpora.sources import find_corpus, read_splits
from workbench.data.corpus import read_corpus
from workbench.data.readers import inputs_of, read_split
from workbench.data.reading.options import Reading, Remembered
from workbench.data.reading.splits import Split, split_from_memory
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.tagging.tagger import Tagger


class Gold(NamedTuple):
    sentences: Sequence[Sentence]
    places: Sequence[tuple[str | None, int | None]]
    """Each sentence's file, and the line on which it or its record starts."""
    task: str | None
    scheme: str | None

    def where(self, index: int) -> str:
        file, line = self.places[index]
        return f"{file}, line {line}" if file else f"sentence {index + 1} of the gold"


def remembered(had: RunConfig, labels: Collection[str], told: Collection[str]) -> Remembered | None:
    """How a tagger's files were read, but for what is `told` anew or is the tagger's own."""
    said, others = Reading.among(dict(had)).said(), {*told, "task", "split_digits", "scheme"}
    own = {name: said[name] for name in said if name not in others}
    return Remembered(own, frozenset(labels)) if own else None


def gold_files(source: Path, reading: Reading) -> Iterator[Path]:
    paths = [source] if _is_one_file(source) else find_corpus(str(source), reading).sources.values()
    return inputs_of((path for path in paths if isinstance(path, Path)), reading)


def read_gold(tagger: Tagger, source: Path, told: Mapping[str, object]) -> Sequence[Sentence]:
    return gold_of(source, tagger, told).sentences


def gold_of(
    source: Iterable[Any] | str | PathLike[str], tagger: Tagger | None, told: Mapping[str, object]
) -> Gold:
    """Of a file, of a corpus's test split, or of sentences in memory."""
    reading = Reading(**told, scheme="iob2")  # nothing is trained, so the limit is the wider one
    if tagger:
        before = remembered(tagger.config, tagger.labels, told)
        # A tagger that learned `PER-B` as a plain tag is scored on such.
        ours = {"as_written": not tagger.scheme, "remembered": before}
        reading = reading.but(task=reading.task or tagger.config.task, **ours)
    if isinstance(source, str | PathLike):
        splits = _test_splits(Path(source).expanduser(), reading)
    else:
        splits = [split_from_memory(source, reading, "The gold")]
    places = [(s.name, line) if s.format else (None, None) for s in splits for line in s.lines]
    sentences = [sentence for split in splits for sentence in split.sentences]
    return Gold(sentences, places, splits[0].task, splits[0].scheme)


def _test_splits(source: Path, reading: Reading) -> list[Split]:
    plan = None if _is_one_file(source) else find_corpus(str(source), reading)
    if not plan or plan.sources == {"train": source}:
        return [read_split(source, reading)]
    if "test" in plan.sources:
        return [split for part, split in read_splits(plan).items() if part.startswith("test")]
    if not (held_out := read_corpus(str(source), reading, {}, split=False).test):
        raise InputError(f"{source} has no test split. Name one of its files.")
    return [split_from_memory(held_out, plan.reading, plan.name)]


def _is_one_file(source: Path) -> bool:
    return str(source) == "-" or (source.exists() and not source.is_dir())
