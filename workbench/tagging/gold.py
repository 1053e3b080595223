"""What `workbench evaluate` reads: gold sentences, in the way that the tagger's own were read."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from workbench.data.corpora.sources import find_corpus
from workbench.data.corpus import read_corpus
from workbench.data.readers import inputs_of, read_split
from workbench.data.reading.options import Reading, Remembered
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.tagging.tagger import Tagger


def remembered(had: RunConfig, labels: Collection[str], told: Collection[str]) -> Remembered | None:
    """How a tagger's files were read, but for what is `told` anew or is the tagger's own."""
    said, others = Reading.among(dict(had)).said(), {*told, "task", "split_digits", "scheme"}
    own = {name: said[name] for name in said if name not in others}
    return Remembered(own, frozenset(labels)) if own else None


def gold_files(source: Path, reading: Reading) -> Iterator[Path]:
    paths = [source] if _is_one_file(source) else find_corpus(str(source), reading).sources.values()
    return inputs_of((path for path in paths if isinstance(path, Path)), reading)


def read_gold(tagger: Tagger, source: Path, told: Mapping[str, object]) -> Sequence[Sentence]:
    before = remembered(tagger.config, tagger.labels, told)
    # A tagger that learned `PER-B` as a plain tag is scored on such. And nothing is trained here.
    ours = {"as_written": not tagger.scheme, "scheme": "iob2", "remembered": before}
    reading = Reading(**{"task": tagger.config.task, **told, **ours})
    if _is_one_file(source) or find_corpus(str(source), reading).sources == {"train": source}:
        return read_split(source, reading).sentences
    if not (sentences := read_corpus(str(source), reading, {}, split=False).test):
        raise InputError(f"{source} has no test split. Name one of its files.")
    return sentences


def _is_one_file(source: Path) -> bool:
    return str(source) == "-" or (source.exists() and not source.is_dir())
