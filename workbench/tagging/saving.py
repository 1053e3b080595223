"""A tagger on disk: `tagger.json`, and the safetensors file and BERT folder that it names."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError
from safetensors.torch import load, save
from torch import Tensor

from workbench.encoders.bert import Bert, bert_fingerprint
from workbench.errors import InputError
from workbench.files import atomic_path, write_text

FORMAT_VERSION = 1
MANIFEST = "tagger.json"
_PART = re.compile(r"weights-[0-9a-f]{12}\.safetensors|bert-[0-9a-f]{12}")


class Manifest(BaseModel):
    format_version: int = FORMAT_VERSION
    settings: dict[str, Any]
    language: str | None
    synthetic: bool
    scheme: str | None
    chain_scheme: str | None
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
    TemporaryDirectory(dir=existing).cleanup()


def write(folder: Path, manifest: Manifest, tensors: dict[str, Tensor], bert: Bert | None) -> None:
    """Parts are named by content and the manifest goes last, so a tagger is replaced at once."""
    weights = save(tensors)
    manifest.weights_sha256 = hashlib.sha256(weights).hexdigest()
    with atomic_path(folder / manifest.weights_file) as partial:
        partial.write_bytes(weights)
    if bert and Path(bert.name).is_dir():  # another machine could not fetch it by name
        with TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
            bert.save(copy := Path(scratch, "bert"))
            manifest.bert_folder = f"bert-{bert_fingerprint(str(copy))[:12]}"
            if not (folder / manifest.bert_folder).exists():
                copy.rename(folder / manifest.bert_folder)
    write_text(folder / MANIFEST, manifest.model_dump_json())
    for path in folder.iterdir():
        current = path.name in (manifest.weights_file, manifest.bert_folder)
        if _PART.fullmatch(path.name) and not current:
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"The tagger in {folder} is damaged: {cause}. Copy or train it again.")


def read(folder: Path) -> tuple[Manifest, dict[str, Tensor]]:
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
    for part in filter(None, (manifest.weights_file, manifest.bert_folder)):
        if not (folder / part).exists():
            raise damaged(folder, f"{part} is missing")
    weights = (folder / manifest.weights_file).read_bytes()
    if hashlib.sha256(weights).hexdigest() != manifest.weights_sha256:
        raise damaged(folder, f"{manifest.weights_file} does not match its checksum")
    return manifest, load(weights)
