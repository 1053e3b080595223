"""Where a corpus's splits come from: the catalogue, a registered name, a folder or a file."""

import logging
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from workbench.data.corpora.catalogue import CATALOGUE, remote
from workbench.data.corpora.demo import demo_sentences
from workbench.data.corpora.downloads import MissingData, download, find, roots
from workbench.data.formats.registry import recognise_path
from workbench.data.formats.xlsx import sheet_splits
from workbench.data.readers import read_split
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import SPLIT_WORDS, Split, split_from_memory, split_named
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.files import cache_folder

log = logging.getLogger("workbench")

Source = str | Path | Iterable[Sentence | tuple[Sequence[str], Any] | Mapping[str, Any]]

AND = " + "
"""Joins the names of several training files into that of one corpus."""
_SHARD = re.compile(r"-\d+-of-\d+")


@dataclass(frozen=True)
class Plan:
    """A corpus that has been found but not yet read."""

    name: str
    sources: Mapping[str, Source]
    """By split. Further files of a split are under keys such as `train 2`."""
    reading: Reading = field(default_factory=Reading)
    split: bool = False
    language: str | None = None
    licence: str | None = None
    credit: str | None = None
    sentences: tuple[int, ...] | None = None  # how many each split should have

    def told(self, reading: Reading) -> "Plan":
        return replace(self, reading=self.reading.but(**reading.said()))


REGISTERED: dict[str, Plan] = {}


def find_corpus(name: str | Path, reading: Reading) -> Plan:
    path, task = _place(name), reading.task
    if name == "demo":
        sentences, demo = demo_sentences(task or "ner"), Reading(task="ner")
        plan = Plan("demo", sentences, demo, language="en", licence="MIT", credit="Generated")
    elif name in CATALOGUE:
        plan = _from_catalogue(str(name), task)
    elif name in REGISTERED:
        plan = REGISTERED[str(name)]
    elif paths := _several(name):
        plan = Plan(AND.join(each.name for each in paths), _keyed("train", paths))
    elif path.is_dir():
        plan = Plan(path.resolve().name, _folder_files(path))
    elif path.exists() or _members(path):
        plan = Plan(path.name, sheet_splits(path) or {"train": path})
    else:
        known = ", ".join(["demo", *CATALOGUE, *REGISTERED])
        raise InputError(
            f"No file, folder or corpus named {str(name)!r}. The names are: {known}, "
            f"and any folder in {cache_folder() / 'corpora'}."
        )
    named = name in ("demo", *CATALOGUE, *REGISTERED)  # each has its own way of being read
    return plan.told(reading.but(remembered=None) if named else reading)


def _place(name: str | Path) -> Path:
    """The path as given or, for a bare name that is no corpus here, a folder under `corpora/`."""
    path = Path(name).expanduser()
    bare = path.name and str(name) == path.name
    if not bare or _several(name) or path.is_file():
        return path
    if "train" in _split_files(path) or _members(path):
        return path
    beside = (root / "corpora" / path for root in roots())
    return next((folder for folder in beside if folder.is_dir()), path)


def joined(names: Any) -> Any:
    """A list of files as the name of one corpus. Anything else stays as it is."""
    listed = names if isinstance(names, list | tuple) else [names]
    if {isinstance(name, str | os.PathLike) for name in listed} != {True}:
        return names
    if (
        isinstance(listed[0], os.PathLike)
        and str(listed[0]) in ("demo", *CATALOGUE)
        and Path(listed[0]).is_file()
    ):
        listed = [Path(listed[0]).absolute(), *listed[1:]]  # a path is no catalogue name
    return AND.join(map(str, listed))


def _several(name: str | Path) -> list[Path]:
    """The files that `joined` made this name of, if it did."""
    paths = [Path(each).expanduser() for each in str(name).split(AND)]
    return paths if paths[1:] and any(path.exists() or _members(path) for path in paths) else []


def _keyed(part: str, paths: Sequence[Path]) -> dict[str, Path]:
    return {f"{part} {count}" if count > 1 else part: path for count, path in enumerate(paths, 1)}


def _members(path: Path) -> Sequence[Path]:
    """The files of a format that is not one text file, such as those of a brat folder."""
    return (recognise_path(path, Reading()) or ("", ()))[1]


def _split_files(folder: Path) -> dict[str, list[Path]]:
    """The files whose names give a split; or, if none is train, such folders of one format."""
    files: dict[str, list[Path]] = {}
    folders: dict[str, list[Path]] = {}
    for path in sorted(folder.glob("[!.~]*")):  # Excel keeps a ~$train.xlsx beside an open file
        if part := split_named(path.name):
            # Of a pair of files, such as train.txt and train.ann, one stands for both.
            if path.is_file() and path in (_members(path) or [path]):
                files.setdefault(part, []).append(path)
            elif path.is_dir() and _members(path):
                folders.setdefault(part, []).append(path)
    return folders if "train" in folders.keys() - files.keys() else files


def _folder_files(folder: Path) -> dict[str, Path]:
    found = _split_files(folder)
    own, first = set(_members(folder)), {paths[0] for paths in found.values()}
    # A document of a brat folder may well have `train` in its name.
    if own and ("train" not in found or (found["train"][0] in own and not own <= first)):
        return {"train": folder}
    if "train" not in found:
        raise InputError(f"{folder} has no file with `train` in its name. Name the file itself.")
    for part, paths in found.items():
        if paths[1:] and not all(_SHARD.search(path.name) for path in paths):
            raise InputError(
                f"{folder} has two {part} files, {paths[0].name} and {paths[1].name}. "
                "Name the files one by one."
            )
    return {key: path for part in found for key, path in _keyed(part, found[part]).items()}


def _on_disk(name: str, task: str | None) -> dict[str, Path | None]:
    entry, folder = CATALOGUE[name], f"corpora/{name}"
    paths = {part: find(folder, files) for part, files in entry.files.items()}
    stand_in = entry.stand_ins.get(task or entry.tasks[0])
    if paths["train"] is None and stand_in:
        paths["train"] = find(folder, [stand_in])
    return paths


def _from_catalogue(name: str, task: str | None) -> Plan:
    entry, folder = CATALOGUE[name], f"corpora/{name}"
    task = task or entry.tasks[0]
    if task not in entry.tasks:
        raise InputError(f"{name} has no labels for {task}. Choose from: {', '.join(entry.tasks)}.")
    paths = {}
    for part, path in _on_disk(name, task).items():
        if path is None:
            address = remote(name, part)
            if address is None:
                files = ", ".join(names[0] for names in entry.files.values())
                raise MissingData(
                    f"{name} is licensed, so it cannot be downloaded. Get it from {entry.source} "
                    f"and put {files} in {cache_folder() / folder}."
                )
            log.info(f"The licence of {name}: {entry.licence}.")
            path = download(address, folder)
        paths[part] = path
    original = paths["train"].name.removesuffix(".gz") == entry.files["train"][0]
    encoding = entry.encoding if original else "utf-8"
    column = entry.label_columns.get(task)
    return Plan(
        name,
        paths,
        Reading(task=task, format=entry.format, encoding=encoding, label_column=column),
        split=True,
        language=entry.language,
        licence=entry.licence,
        credit=entry.credit,
        sentences=tuple(entry.sentences),
    )


def availability(name: str | Path, task: str | None = None) -> str:
    """`present`, `download` or `missing`, without touching the network."""
    if name in CATALOGUE:
        if all(_on_disk(str(name), task).values()):
            return "present"
        return "download" if CATALOGUE[str(name)].url else "missing"
    known = name == "demo" or name in REGISTERED
    found = known or _several(name) or _place(name).exists() or _members(_place(name))
    return "present" if found else "missing"


def read_splits(plan: Plan) -> dict[str, Split]:
    """The splits that a plan names, before any is held out of train."""
    splits: dict[str, Split] = {}
    for part in sorted(plan.sources, key=lambda key: list(SPLIT_WORDS).index(key.split()[0])):
        source, reading = plan.sources[part], plan.reading
        if splits and not splits["train"].scheme:  # then no share of one label makes these spans
            reading = reading.but(as_written=True)
        if isinstance(source, str | Path):
            # Options meant for a training file of another format would misread a treebank.
            if splits and splits["train"].format != "conllu" and ".conllu" in Path(source).suffixes:
                reading = Reading(task=reading.task or splits["train"].task)
            splits[part] = read_split(source, reading)
        else:
            name = f"{plan.name} {part}"
            splits[part] = split_from_memory(source, reading, name)
    counts = tuple(len(split.sentences) for split in splits.values())
    if plan.sentences and counts != plan.sentences:
        log.warning(f"{plan.name} should have {plan.sentences} sentences, but has {counts}.")
    return splits
