"""A corpus: train, dev and test, from a name, a folder, files or lists in memory."""

import hashlib
import json
import logging
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.catalogue import CATALOGUE, remote
from workbench.data.demo import demo_sentences
from workbench.data.locate import MissingData, download, find
from workbench.data.readers import Split, check_task, read_split, split_from_memory
from workbench.data.schemes import convert
from workbench.data.sentence import TASKS as TASKS
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.files import cache_folder

log = logging.getLogger("workbench")

Source = str | Path | Iterable[Sentence | tuple[Sequence[str], Sequence[str]]]

# Tried in order, since CoNLL's `testa` is a dev split.
_SPLIT_NAMES = {"dev": r"dev|development|val|valid|validation|testa", "test": r"testb?|testing"}
_SPLIT_NAMES["train"] = r"train|training"


@dataclass(frozen=True)
class Corpus:
    """Three splits for one task. `scheme` is None where the labels are not span tags."""

    name: str
    task: str | None
    train: tuple[Sentence, ...] = field(repr=False)
    dev: tuple[Sentence, ...] = field(repr=False)
    test: tuple[Sentence, ...] = field(repr=False)
    scheme: str | None = None
    language: str | None = None
    synthetic: bool = False
    licence: str | None = None
    credit: str | None = None

    @cached_property
    def fingerprint(self) -> str:
        """The SHA-256 of the splits' content, whatever files it came from."""
        splits = (self.train, self.dev, self.test)
        content = [[(s.words, s.labels, s.pos) for s in split] for split in splits]
        return hashlib.sha256(json.dumps(content).encode()).hexdigest()


class _Plan(NamedTuple):
    """Where a corpus's splits come from, and how to read them."""

    name: str
    sources: Mapping[str, Source]
    task: str | None
    split: bool
    options: Mapping[str, Any]
    about: Mapping[str, Any]


_REGISTERED: dict[str, _Plan] = {}


def register_corpus(
    name: str,
    train: Source,
    dev: Source | None = None,
    test: Source | None = None,
    *,
    task: str | None = None,
    split: bool = False,
    language: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    word_column: int | str | None = None,
    label_column: int | str | None = None,
    label_names: Sequence[str] | None = None,
) -> None:
    """Name your own data, so that in this process it stands wherever a catalogue name does.

    Each split is a file, or a list of `Sentence` or of (words, labels). `language` is an ISO 639-1
    code, which chooses the tokeniser, vectors and BERT. The rest is as in `load_corpus`.
    """
    if name == "demo" or name in CATALOGUE:
        raise InputError(f"{name!r} is a built-in corpus. Choose another name.")
    sources = {
        part: Path(source).expanduser().absolute()
        if isinstance(source, str | Path)
        else list(source)
        for part, source in {"train": train, "dev": dev, "test": test}.items()
        if source is not None
    }
    options = _options(format, encoding, word_column, label_column, label_names)
    plan = _Plan(name, sources, task, split, options, {"language": language})
    _build(plan)  # so that a fault is reported now, and not in the middle of a study
    _REGISTERED[name] = plan


def load_corpus(
    name: str | Path,
    *,
    task: str | None = None,
    dev: str | Path | None = None,
    test: str | Path | None = None,
    split: bool = False,
    format: str | None = None,
    encoding: str = "utf-8",
    word_column: int | str | None = None,
    label_column: int | str | None = None,
    label_names: Sequence[str] | None = None,
) -> Corpus:
    """Load a catalogue or registered name, a training file, or a folder of split files.

    With no dev split, the last tenth of train serves. `split=True` takes a tenth for a missing
    test split too, as a catalogue corpus always does. The rest is as in `read_sentences`.
    """
    options = _options(format, encoding, word_column, label_column, label_names)
    return _build(plan_corpus(name, task=task, dev=dev, test=test, split=split, **options))


def _options(
    format: str | None,
    encoding: str,
    word_column: int | str | None,
    label_column: int | str | None,
    label_names: Sequence[str] | None,
) -> dict[str, Any]:
    """The reader options that differ from their defaults."""
    options = {
        "format": format,
        "encoding": None if encoding == "utf-8" else encoding,
        "word_column": word_column,
        "label_column": label_column,
        "label_names": label_names,
    }
    return {key: value for key, value in options.items() if value is not None}


def plan_corpus(
    name: str | Path,
    *,
    task: str | None = None,
    dev: str | Path | None = None,
    test: str | Path | None = None,
    split: bool = False,
    **options: Any,
) -> _Plan:
    check_task(task)
    path = Path(name).expanduser()
    sources: Mapping[str, Source]
    if name == "demo":
        about = {"language": "en", "synthetic": True, "licence": "MIT", "credit": "Generated"}
        plan = _Plan("demo", demo_sentences(task or "ner"), task or "ner", False, {}, about)
    elif name in CATALOGUE:
        plan = _catalogue_plan(str(name), task)
    elif name in _REGISTERED:
        plan = _REGISTERED[str(name)]
    elif path.exists():
        sources = _folder_files(path) if path.is_dir() else {"train": path}
        plan = _Plan(
            path.resolve().name if path.is_dir() else path.name, sources, None, False, {}, {}
        )
    else:
        known = ", ".join(["demo", *CATALOGUE, *_REGISTERED])
        raise InputError(f"No file, folder or corpus named {str(name)!r}. The names are: {known}.")
    given = {part: file for part, file in {"dev": dev, "test": test}.items() if file is not None}
    return plan._replace(
        sources={**plan.sources, **given},
        task=task or plan.task,
        split=split or plan.split,
        options={**plan.options, **options},
    )


def _folder_files(folder: Path) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in sorted(folder.iterdir()):
        if not path.is_file() or path.name.startswith("."):
            continue
        words = re.findall("[a-z]+", path.name.lower())
        for part, pattern in _SPLIT_NAMES.items():
            if any(re.fullmatch(pattern, word) for word in words):
                if part in found:
                    raise InputError(
                        f"{folder} has two {part} files, {found[part].name} and {path.name}. "
                        "Name the files one by one."
                    )
                found[part] = path
                break
    if "train" not in found:
        raise InputError(f"{folder} has no file with `train` in its name. Name the file itself.")
    return found


def _on_disk(name: str, task: str | None) -> dict[str, Path | None]:
    entry, folder = CATALOGUE[name], f"corpora/{name}"
    paths = {part: find(folder, files) for part, files in entry.files.items()}
    if paths["train"] is None and task in entry.stand_ins:
        paths["train"] = find(folder, [entry.stand_ins[task]])
    return paths


def _catalogue_plan(name: str, task: str | None) -> _Plan:
    entry = CATALOGUE[name]
    task = task or next(iter(entry.tasks))
    if task not in entry.tasks:
        raise InputError(f"{name} has no labels for {task}. Choose from: {', '.join(entry.tasks)}.")
    sources = {}
    for part, path in _on_disk(name, task).items():
        if path is None:
            address = remote(name, part)
            if address is None:
                raise MissingData(
                    f"{name} is licensed, so it cannot be downloaded. Get it from {entry.source} "
                    f"and put {', '.join(files[0] for files in entry.files.values())} "
                    f"in {cache_folder() / 'corpora' / name}."
                )
            log.info(f"The licence of {name}: {entry.licence}.")
            path = download(address, f"corpora/{name}")
        sources[part] = path
    options = {
        "format": entry.format,
        "encoding": entry.encoding,
        "label_column": entry.tasks[task],
    }
    about = {"language": entry.language, "licence": entry.licence, "credit": entry.credit}
    return _Plan(name, sources, task, True, options, about)


def availability(name: str | Path, task: str | None = None) -> str:
    """`present`, `download` or `missing`, without touching the network."""
    if name in CATALOGUE:
        if all(_on_disk(str(name), task).values()):
            return "present"
        return "download" if CATALOGUE[str(name)].url else "missing"
    known = name == "demo" or name in _REGISTERED
    return "present" if known or Path(name).expanduser().exists() else "missing"


def read_splits(plan: _Plan) -> dict[str, Split]:
    """The splits that a plan names, before any is held out of train."""
    splits = {}
    for part in ("train", "dev", "test"):
        source = plan.sources.get(part)
        if isinstance(source, str | Path):
            options = dict(plan.options)
            # A treebank's dev and test may stand beside a training file of another format.
            if (
                part != "train"
                and ".conllu" in Path(source).suffixes != splits["train"].format != "conllu"
            ):
                options = {"encoding": options.get("encoding", "utf-8")}
            splits[part] = read_split(source, task=plan.task, **options)
        elif source is not None:
            splits[part] = split_from_memory(source, task=plan.task, name=f"{plan.name} {part}")
    return splits


def _build(plan: _Plan) -> Corpus:
    splits = read_splits(plan)
    task, scheme = plan.task, splits["train"].scheme
    formats = {split.format for split in splits.values()}
    if task is None and "segmented" in formats:
        task = "segmentation"
    elif task is None and "conllu" in formats and plan.options.get("label_column") is None:
        task = "upos"
    parts = {part: _like_train(plan, part, splits) for part in splits}
    expected = (
        CATALOGUE[plan.name].sentences
        if plan.about.get("licence") and plan.name in CATALOGUE
        else None
    )
    if expected and (counts := tuple(map(len, parts.values()))) != expected:
        log.warning(f"{plan.name} should have {expected} sentences, but these files have {counts}.")

    tenth = max(1, len(parts["train"]) // 10)
    for part in ("test", "dev") if plan.split else ("dev",):
        if part not in parts:
            parts["train"], parts[part] = parts["train"][:-tenth], parts["train"][-tenth:]
    if not parts["train"]:
        raise InputError(f"{plan.name} has too few sentences to split. Add more, or a dev file.")
    return Corpus(
        plan.name, task, parts["train"], parts["dev"], parts.get("test", ()), scheme, **plan.about
    )


def _like_train(plan: _Plan, part: str, splits: Mapping[str, Split]) -> tuple[Sentence, ...]:
    """A split in train's scheme, refused if its labels are of another kind altogether."""
    train, split = splits["train"], splits[part]
    sentences = split.sentences
    if part != "train" and not (train.scheme and split.scheme):
        known = {label for sentence in train.sentences for label in sentence.labels}
        labels = [label for sentence in sentences for label in sentence.labels]
        unseen = [label for label in labels if label not in known]
        if len(labels) >= 20 and len(unseen) > 0.8 * len(labels):
            raise InputError(
                f"{plan.name}: the labels of {part}, such as {unseen[0]!r}, are not those of train, "
                f"such as {train.sentences[0].labels[0]!r}. Check --task and --label-column."
            )
    if train.scheme and split.scheme and split.scheme != train.scheme:
        sentences = [replace(s, labels=tuple(convert(s.labels, train.scheme))) for s in sentences]
    return tuple(sentences)


def subset(sentences: Sequence[Sentence], fraction: float, seed: int) -> tuple[Sentence, ...]:
    """A random share, in the original order. For one seed, a smaller share is inside a larger."""
    if not 0 < fraction <= 1:
        raise InputError(f"fraction must be above 0 and at most 1, not {fraction}.")
    # A hash, unlike a library's shuffle, is the same in every version.
    order = sorted(
        range(len(sentences)), key=lambda i: hashlib.sha256(f"{seed}:{i}".encode()).digest()
    )
    return tuple(sentences[i] for i in sorted(order[: max(1, round(fraction * len(order)))]))
