"""`tagger.json`: what it holds, and how that of an older format becomes today's."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal
from unicodedata import is_normalized

import torch
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_serializer

from workbench.data.cutting import Cutting
from workbench.data.dictionary import MOST_PIECES
from workbench.data.hashing import json_digest
from workbench.data.text import Form
from workbench.encoders.lexicon import Lexicon
from workbench.encoders.pretrained import file_digests, folder_digest
from workbench.errors import InputError
from workbench.settings.config import DEFAULTS
from workbench.settings.migration import ALWAYS_RECORDED, migrated

FORMAT_VERSION = 2
MANIFEST = "tagger.json"
Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]


class SavedBert(BaseModel):
    """The transformer: in a `folder` beside the manifest, or else at a `revision` on the hub."""

    folder: Annotated[str, Field(pattern=r"^bert-[0-9a-f]{12}$")] | None = None
    files: dict[Annotated[str, Field(pattern=r"^[^/\\]+$")], Digest] = {}
    revision: str | None = None
    as_found: bool = False
    """Whether its tokeniser is used with no check or repair, as in format 1."""


class SavedDictionary(BaseModel):
    """Its keys and their kinds are among the weights."""

    salt: str
    types: tuple[str, ...]
    longest: Annotated[int, Field(ge=1, le=MOST_PIECES)]


class Manifest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format_version: int = FORMAT_VERSION
    settings: dict[str, Any]
    language: str | None
    synthetic: bool
    scheme: Literal["iob2", "ioe2", "bioes", "bilou", "bmes"] | None
    chain_scheme: Literal["iob2", "bioes"] | None
    chain_labels: tuple[str, ...]
    bert_size: int
    bert: SavedBert | None
    weights_sha256: Digest
    salt: str
    form: Form
    cutting: Cutting
    vocabularies: dict[str, list[str]]
    pretrained_words: list[str]
    sentences: dict[str, frozenset[str]] | None
    types: dict[str, int]
    dictionary: SavedDictionary | None = None
    temperature: Annotated[float, Field(gt=0, allow_inf_nan=False)] = 1.0

    @property
    def weights_file(self) -> str:
        return f"weights-{self.weights_sha256[:12]}.safetensors"

    @field_serializer("cutting", "sentences")
    def _in_one_order(self, value: Any) -> Any:
        fields = value and (vars(value) if isinstance(value, Cutting) else value).items()
        return fields and {k: sorted(v) if isinstance(v, frozenset) else v for k, v in fields}

    def text(self) -> str:
        content = self.model_dump(mode="json")
        return json.dumps(content | {"sha256": json_digest(content)}, separators=(",", ":"))


def damaged(folder: Path, cause: str) -> InputError:
    return InputError(f"The tagger in {folder} is damaged: {cause}. Copy or train it again.")


def read_manifest(folder: Path) -> tuple[Manifest, bool]:
    """In today's format; and whether it matches its checksum, if it has one."""
    if not (folder / MANIFEST).is_file():
        told = f"No tagger in {folder}: expected a folder that holds {MANIFEST}."
        is_export = (folder / "model.onnx").is_file()
        raise InputError(told + " It is an export, which ExportedTagger runs." * is_export)
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        if (version := stored["format_version"]) > FORMAT_VERSION:
            raise InputError(
                f"The tagger in {folder} has format {version}, newer than this release reads "
                f"({FORMAT_VERSION}). Upgrade crf-workbench."
            )
        intact = version == 1 or stored.pop("sha256") == json_digest(stored)
        manifest = Manifest.model_validate(
            _from_format_1(stored, folder) if version == 1 else stored
        )
    except KeyError as error:
        raise damaged(folder, f"{MANIFEST} lacks {error.args[0]}") from error
    except ValidationError as error:
        first = error.errors()[0]
        fault = f"lacks {first['loc'][-1]}" if first["type"] == "missing" else "cannot be read"
        raise damaged(folder, f"{MANIFEST} {fault}") from error
    except (json.JSONDecodeError, UnicodeError, TypeError, AttributeError) as error:
        raise damaged(folder, f"{MANIFEST} cannot be read") from error
    if absent := ALWAYS_RECORDED - {*manifest.settings}:
        raise damaged(folder, f"{MANIFEST} lacks {min(absent)}")
    manifest.settings = migrated(manifest.settings)
    if intact and (unknown := manifest.settings.keys() - DEFAULTS.keys()):
        raise InputError(
            f"The tagger in {folder} has the setting {min(unknown)}, which is newer than this "
            "release. Upgrade crf-workbench."
        )
    return manifest, intact


def _from_format_1(stored: dict[str, Any], folder: Path) -> dict[str, Any]:
    """It had its words in plain text, and of a transformer only its folder's name or its own."""
    stored = dict(stored)
    name, salt = stored.pop("bert_folder"), stored["weights_sha256"][32:]
    bert = SavedBert(folder=name, as_found=True) if name or stored["settings"]["bert"] else None
    if bert and name and (folder / name).is_dir():  # it was named by its content
        bert.files = file_digests(folder / name)
        if name != f"bert-{folder_digest(folder / name)[:12]}":
            raise damaged(folder, f"a file in {name} was changed, added or lost")
    plain = Lexicon(stored["vocabularies"], stored["pretrained_words"], torch.empty(0))
    # The first release did not compose accents.
    strings = [s for known in plain.vocabularies.values() for s in known if not s.isascii()]
    decomposed = sum(is_normalized("NFD", s) - is_normalized("NFC", s) for s in strings) > 0
    hashed = plain.hashed(salt)
    return stored | {
        "format_version": 2,
        "bert": bert,
        "salt": salt,
        "form": "NFD" if decomposed else "NFC",
        "cutting": Cutting(salt),
        "vocabularies": hashed.vocabularies,
        "pretrained_words": hashed.pretrained_words,
        "sentences": None,
        "types": {},
    }
