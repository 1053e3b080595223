"""A tagger on disk: `tagger.json`, and the safetensors file and BERT folder that it names."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Annotated, Any, Literal

import torch
from filelock import FileLock
from pydantic import BaseModel, Field, ValidationError
from safetensors.torch import load, save
from torch import Tensor

from workbench.encoders.bert import Bert, bert_fingerprint
from workbench.encoders.lexicon import Lexicon
from workbench.encoders.table import ENCODERS
from workbench.errors import InputError
from workbench.files import PARTIAL, atomic_path, naming, remove, remove_partials
from workbench.outputs import Outputs
from workbench.potentials.table import POTENTIALS
from workbench.settings.config import ADDED_SETTINGS, ALWAYS_RECORDED, RunConfig, recorded
from workbench.settings.machine import MACHINE_SETTINGS, choose_backend, choose_device
from workbench.tagging.model import TaggingModel
from workbench.tagging.tagset import TagSet

FORMAT_VERSION = 1
MANIFEST = "tagger.json"
METRICS = "metrics.json"
_IN_BERT_FOLDER = ("inputs.bert.model.",)
_PART = re.compile(r"weights-[0-9a-f]{12}\.safetensors|bert-[0-9a-f]{12}")


class Manifest(BaseModel):
    format_version: int = FORMAT_VERSION
    settings: dict[str, Any]
    language: str | None
    synthetic: bool
    scheme: Literal["iob2", "bioes", "bilou", "bmes"] | None
    chain_scheme: Literal["iob2", "bioes"] | None
    chain_labels: tuple[str, ...]
    bert_size: int
    bert_folder: Annotated[str, Field(pattern=r"^bert-[0-9a-f]{12}$")] | None = None
    weights_sha256: Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")] = "0" * 64
    vocabularies: dict[str, list[str]]
    pretrained_words: list[str]

    @property
    def weights_file(self) -> str:
        return f"weights-{self.weights_sha256[:12]}.safetensors"


def require_free(folder: Path, overwrite: bool) -> None:
    """Raise unless a tagger can be written to `folder`. It is cheap, so ask before training."""
    if (folder / MANIFEST).exists() and not overwrite:
        raise InputError(
            f"{folder} already holds a tagger. Choose another folder, or replace it with "
            "--overwrite (in Python, overwrite=True)."
        )
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    if not existing.is_dir():
        raise InputError(f"Cannot write a tagger to {folder}: {existing} is a file.")
    with naming(folder):
        TemporaryFile(dir=existing, prefix=PARTIAL).close()


def beside(folder: Path) -> Outputs:
    """What `workbench train` writes beside a tagger."""
    return Outputs(folder, ".tagger-files", _holds_metrics)


def _holds_metrics(folder: Path) -> bool:
    path = folder / METRICS
    return path.is_file() and b'\n  "train_seconds_per_epoch": ' in path.read_bytes()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Saves to one folder take turns. The holder may take the lock again."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.resolve() / ".lock", is_singleton=True):
        yield


def write(
    folder: Path, model: TaggingModel, language: str | None, synthetic: bool, overwrite: bool
) -> None:
    require_free(folder, overwrite)
    lexicon, tagset, settings = model.lexicon, model.tagset, recorded(model.config)
    manifest = Manifest(
        settings={name: settings[name] for name in settings if name not in MACHINE_SETTINGS},
        language=language,
        synthetic=synthetic,
        scheme=tagset.scheme,
        chain_scheme=tagset.chain_scheme,
        chain_labels=tagset.chain_labels,
        bert_size=lexicon.bert_size,
        vocabularies=lexicon.vocabularies,
        pretrained_words=lexicon.pretrained_words,
    )
    tensors = model.weights(but=_IN_BERT_FOLDER) | {
        "pretrained_vectors": lexicon.pretrained_vectors
    }
    # Another machine could fetch neither a folder nor a fine-tuned model by its name.
    travels = lexicon.bert and (model.config.bert_rate or Path(lexicon.bert.name).is_dir())
    with locked(folder):
        require_free(folder, overwrite)  # another save may have come first
        _write(folder, manifest, tensors, lexicon.bert if travels else None)


def _write(folder: Path, manifest: Manifest, tensors: dict[str, Tensor], bert: Bert | None) -> None:
    """Parts are named by content and the manifest goes last, so a tagger is replaced at once."""
    remove_partials(folder, locked=True)
    weights = save(tensors)
    manifest.weights_sha256 = hashlib.sha256(weights).hexdigest()
    with atomic_path(folder / manifest.weights_file) as partial:
        partial.write_bytes(weights)
    if bert:
        with naming(folder), TemporaryDirectory(dir=folder, prefix=PARTIAL) as scratch:
            bert.save(copy := Path(scratch, "bert"))
            manifest.bert_folder = f"bert-{bert_fingerprint(str(copy))[:12]}"
            if not (folder / manifest.bert_folder).exists():
                copy.rename(folder / manifest.bert_folder)
    with atomic_path(folder / MANIFEST) as partial:
        partial.write_text(manifest.model_dump_json(), encoding="utf-8")
        beside(folder).remove([METRICS])  # they are another tagger's
    for path in folder.iterdir():
        current = path.name in (manifest.weights_file, manifest.bert_folder)
        if _PART.fullmatch(path.name) and not current:
            remove(path.rename(folder / f"{PARTIAL}old"))  # half a BERT must not pass for one


def damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"The tagger in {folder} is damaged: {cause}. Copy or train it again.")


def read(folder: Path, device: str, backend: str) -> tuple[TaggingModel, str | None, bool]:
    """The model, its language, and whether it was trained on generated text."""
    chosen = choose_device(device)
    saved, tensors = _read(folder)
    choose_backend(backend, chosen, len(saved.chain_labels))
    own = []
    for known in (ENCODERS, POTENTIALS):
        name = saved.settings[known.kind]
        if name and str(name) not in known:
            raise InputError(
                f"The tagger in {folder} uses the {known.kind} {name!r}, which is not registered. "
                f"Run its @register_{known.kind} first (in a command, --import MODULE)."
            )
        own += [f", or the class {name!r} changed"] * (name not in (None, *known.built_in))
    try:
        here = {"device": device, "backend": backend}
        config = RunConfig(**ADDED_SETTINGS | saved.settings | here)
        source = str(folder.absolute() / saved.bert_folder) if saved.bert_folder else config.bert
        bert = Bert(source, chosen, config.bert_pooling) if source else None
        words, vectors = saved.pretrained_words, tensors.pop("pretrained_vectors")
        lexicon = Lexicon(saved.vocabularies, words, vectors, saved.bert_size, bert)
        tagset = TagSet(saved.chain_labels, saved.chain_scheme, saved.scheme)
        with torch.random.fork_rng([]):
            model = TaggingModel(config, lexicon, tagset)
        tuned = {n: w for n, w in model.state_dict().items() if n.startswith(_IN_BERT_FOLDER)}
        model.load_state_dict(tensors | tuned)
    except (InputError, KeyError, TypeError, RuntimeError) as error:
        if isinstance(error.__context__, ImportError):
            raise
        raise damaged(folder, f"its weights do not fit {MANIFEST}{''.join(own)}") from error
    return model.to(chosen).requires_grad_(False), saved.language, saved.synthetic


def _read(folder: Path) -> tuple[Manifest, dict[str, Tensor]]:
    manifest = _read_manifest(folder)
    try:
        weights = (folder / manifest.weights_file).read_bytes()
        (folder / (manifest.bert_folder or "")).stat()
    except FileNotFoundError as error:
        if _read_manifest(folder) != manifest:  # a save has replaced it meanwhile
            return _read(folder)
        raise damaged(folder, f"{Path(error.filename).name} is missing") from None
    if hashlib.sha256(weights).hexdigest() != manifest.weights_sha256:
        raise damaged(folder, f"{manifest.weights_file} does not match its checksum")
    return manifest, load(weights)


def _read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"No tagger in {folder}: expected a folder that holds {MANIFEST}.")
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if (version := stored["format_version"]) > FORMAT_VERSION:
            raise InputError(
                f"The tagger in {folder} has format {version}, newer than this release reads "
                f"({FORMAT_VERSION}). Upgrade crf-workbench."
            )
        manifest = Manifest.model_validate(stored)
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, ValidationError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read") from error
    if absent := (Manifest.model_fields.keys() - stored) | (ALWAYS_RECORDED - {*manifest.settings}):
        raise damaged(folder, f"{MANIFEST} lacks {min(absent)}")
    return manifest
