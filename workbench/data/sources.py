"""Where a corpus's splits come from: the catalogue, a registered name, a folder or a file."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from workbench.data.catalogue import CATALOGUE, remote
from workbench.data.demo import demo_sentences
from workbench.data.formats.base import Reading
from workbench.data.locate import MissingData, download, find, roots
from workbench.data.readers import read_split
from workbench.data.sentence import Sentence
from workbench.data.splits import Split, split_from_memory
from workbench.errors import InputError
from workbench.files import cache_folder

log = logging.getLogger("workbench")

Source = str | Path | Iterable[Sentence | tuple[Sequence[str], Sequence[str]]]

_SPLIT_WORDS = {
    "train": r".*train(ing)?",
    "dev": r"dev|devel|development|val|valid|validation|testa",
    "test": r"test|testb|testing",
}


@dataclass(frozen=True)
class Plan:
    """A corpus that has been found but not yet read."""

    name: str
    sources: Mapping[str, Source]
    reading: Reading = field(default_factory=Reading)
    split: bool = False
    language: str | None = None
    licence: str | None = None
    credit: str | None = None
    sentences: tuple[int, ...] | None = None  # how many each split should have

    def told(self, reading: Reading) -> "Plan":
        return replace(self, reading=reading.over(self.reading))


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
    elif path.is_dir():
        plan = Plan(path.resolve().name, _folder_files(path))
    elif path.exists():
        plan = Plan(path.name, {"train": path})
    else:
        known = ", ".join(["demo", *CATALOGUE, *REGISTERED])
        raise InputError(
            f"No file, folder or corpus named {str(name)!r}. The names are: {known}, "
            f"and any folder in {cache_folder() / 'corpora'}."
        )
    return plan.told(reading)


def _place(name: str | Path) -> Path:
    """The path as given or, for a bare name that is no corpus here, a folder under `corpora/`."""
    path = Path(name).expanduser()
    bare = path.name and str(name) == path.name
    if not bare or path.is_file() or "train" in dict(_split_files(path)):
        return path
    beside = (root / "corpora" / path for root in roots())
    return next((folder for folder in beside if folder.is_dir()), path)


def _split_files(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file whose name gives a split, with that split."""
    for path in sorted(p for p in folder.glob("[!.]*") if p.is_file()):
        words = re.findall("[a-z]+", path.name.lower())
        for part, pattern in _SPLIT_WORDS.items():
            if any(re.fullmatch(pattern, word) for word in words):
                yield part, path
                break


def _folder_files(folder: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for part, path in _split_files(folder):
        if part in found:
            raise InputError(
                f"{folder} has two {part} files, {found[part].name} and {path.name}. "
                "Name the files one by one."
            )
        found[part] = path
    if "train" not in found:
        raise InputError(f"{folder} has no file with `train` in its name. Name the file itself.")
    return found


def _on_disk(name: str, task: str | None) -> dict[str, Path | None]:
    entry, folder = CATALOGUE[name], f"corpora/{name}"
    paths = {part: find(folder, files) for part, files in entry.files.items()}
    if paths["train"] is None and task is not None and task in entry.stand_ins:
        paths["train"] = find(folder, [entry.stand_ins[task]])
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
    return "present" if known or _place(name).exists() else "missing"


def read_splits(plan: Plan) -> dict[str, Split]:
    """The splits that a plan names, before any is held out of train."""
    splits: dict[str, Split] = {}
    for part in ("train", "dev", "test"):
        source, reading = plan.sources.get(part), plan.reading
        if isinstance(source, str | Path):
            # Options meant for a training file of another format would misread a treebank.
            if splits and splits["train"].format != "conllu" and ".conllu" in Path(source).suffixes:
                reading = Reading(task=reading.task or splits["train"].task)
            splits[part] = read_split(source, reading)
        elif source is not None:
            name = f"{plan.name} {part}"
            splits[part] = split_from_memory(source, reading, name)
    counts = tuple(len(split.sentences) for split in splits.values())
    if plan.sentences and counts != plan.sentences:
        log.warning(f"{plan.name} should have {plan.sentences} sentences, but has {counts}.")
    return splits
