"""A tagger on disk: `tagger.json`, and the safetensors file and BERT folder that it names."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

import torch
from filelock import FileLock
from safetensors.torch import load, save
from torch import Tensor

from workbench.data.dictionary import Dictionary
from workbench.encoders.bert import Bert
from workbench.encoders.lexicon import Lexicon
from workbench.encoders.own import with_own_columns
from workbench.encoders.pretrained import Unloadable, file_digests, folder_digest
from workbench.encoders.registry import ENCODERS, INPUTS
from workbench.errors import InputError
from workbench.files import (
    PARTIAL,
    atomic_path,
    naming,
    remove,
    remove_partials,
    scratch_in,
    settle,
)
from workbench.outputs import Outputs
from workbench.potentials.registry import POTENTIALS
from workbench.settings.config import RunConfig, recorded
from workbench.settings.machine import MACHINE_SETTINGS, choose_backend, choose_device
from workbench.settings.parts import Parts
from workbench.tagging.manifest import (
    MANIFEST,
    Manifest,
    SavedBert,
    SavedDictionary,
    damaged,
    read_manifest,
)
from workbench.tagging.model import TaggingModel
from workbench.tagging.origin import Origin
from workbench.tagging.tagset import TagSet

METRICS = "metrics.json"
_LEDGER = ".tagger-files"
_IN_BERT_FOLDER = ("inputs.bert.model.",)
_ARRAYS = ("keys", "kinds")  # of a dictionary
_PART = re.compile(r"weights-[0-9a-f]{12}\.safetensors|bert-[0-9a-f]{12}")


class Saved(NamedTuple):
    model: TaggingModel
    origin: Origin


def own_files(folder: Path) -> list[Path]:
    parts = [path for path in folder.glob("*") if _PART.fullmatch(path.name)]
    named = [folder / name for name in (MANIFEST, METRICS, _LEDGER)]
    return [*named, *parts, *(file for part in parts for file in part.glob("*"))]


def require_room(folder: Path, overwrite: bool) -> None:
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
    return Outputs(folder, _LEDGER)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Saves to one folder take turns. The holder may take the lock again."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.resolve() / ".lock", is_singleton=True):
        yield


def write(folder: Path, model: TaggingModel, origin: Origin, overwrite: bool) -> None:
    """Parts are named by content and the manifest goes last, so a tagger is replaced at once."""
    require_room(folder, overwrite)
    lexicon, tagset = model.lexicon.hashed(origin.salt), model.tagset
    settings = recorded(model.config)
    vectors = {"pretrained_vectors": lexicon.pretrained_vectors}
    if names := lexicon.dictionary:
        vectors |= {f"dictionary_{part}": torch.tensor(getattr(names, part)) for part in _ARRAYS}
    weights = save(model.weights(but=_IN_BERT_FOLDER) | vectors)
    with locked(folder):
        require_room(folder, overwrite)  # another save may have come first
        remove_partials(folder, locked=True)
        manifest = Manifest(
            **vars(origin),
            **{name: getattr(tagset, name) for name in ("scheme", "chain_scheme", "chain_labels")},
            settings={name: settings[name] for name in settings if name not in MACHINE_SETTINGS},
            bert_size=lexicon.bert_size,
            bert=lexicon.bert and _write_bert(folder, lexicon.bert, bool(model.config.bert_rate)),
            weights_sha256=hashlib.sha256(weights).hexdigest(),
            form=lexicon.form,
            dictionary=names and SavedDictionary.model_validate(names, from_attributes=True),
            temperature=model.temperature,
            vocabularies=lexicon.vocabularies,
            pretrained_words=lexicon.pretrained_words,
        )
        with atomic_path(folder / manifest.weights_file) as partial:
            partial.write_bytes(weights)
        with atomic_path(folder / MANIFEST) as partial:
            partial.write_text(manifest.text(), encoding="utf-8")
            beside(folder).remove([METRICS])  # they are another tagger's
        for path in folder.iterdir():
            current = path.name in (manifest.weights_file, manifest.bert and manifest.bert.folder)
            if _PART.fullmatch(path.name) and not current:
                remove(path.rename(folder / f"{PARTIAL}old"))


def _write_bert(folder: Path, bert: Bert, fine_tuned: bool) -> SavedBert:
    """Another machine could fetch neither a folder nor a fine-tuned model by its name."""
    if not (fine_tuned or bert.is_folder):
        return SavedBert(revision=bert.revision(), as_found=bert.as_found)
    with naming(folder), scratch_in(folder) as scratch:
        bert.save(copy := scratch / "bert")
        settle(copy)
        files, home = file_digests(copy), folder / f"bert-{folder_digest(copy)[:12]}"
        if home.exists() and file_digests(home) != files:
            home.rename(scratch / "damaged")
        if not home.exists():
            copy.rename(home)
    return SavedBert(folder=home.name, files=files, as_found=bert.as_found)


def read(folder: Path, device: str, backend: str) -> Saved:
    chosen = choose_device(device)
    saved, intact, tensors = _read(folder)
    choose_backend(backend, chosen, len(saved.chain_labels))
    own = []
    inputs = ((INPUTS, name) for name in str(saved.settings["inputs"]).split("+"))
    for known, name in (*inputs, *((k, saved.settings[k.kind]) for k in (ENCODERS, POTENTIALS))):
        if name and str(name) not in known:
            raise InputError(
                f"The tagger in {folder} uses the {known.kind} {name!r}, which is not registered. "
                f"Run its @register_{known.kind} first (in a command, --import MODULE)."
            )
        own += [f", or the class {name!r} changed"] * (name not in (None, *known.built_in))
    try:
        here = {"device": device, "backend": backend}
        config = RunConfig(**saved.settings | here)
        bert = None
        if saved.bert:
            source = folder.absolute() / saved.bert.folder if saved.bert.folder else config.bert
            version = saved.bert.model_dump(include={"revision", "as_found"})
            bert = Bert(str(source), chosen, config.bert_pooling, **version)
        words, vectors = saved.pretrained_words, tensors.pop("pretrained_vectors")
        names = None
        if saved.dictionary:
            keys, kinds = (tensors.pop(f"dictionary_{part}").numpy() for part in _ARRAYS)
            names = Dictionary(**dict(saved.dictionary), keys=keys, kinds=kinds)
        lexicon = Lexicon(
            saved.vocabularies, words, vectors, saved.bert_size, bert, saved.salt, saved.form, names
        )
        lexicon = with_own_columns(lexicon, Parts.of(dict(config)).inputs)
        tagset = TagSet(saved.chain_labels, saved.chain_scheme, saved.scheme)
        with torch.random.fork_rng([]):
            model = TaggingModel(config, lexicon, tagset)
        tuned = {n: w for n, w in model.state_dict().items() if n.startswith(_IN_BERT_FOLDER)}
        model.load_state_dict(tensors | tuned)
        model.temperature = saved.temperature
    except (InputError, KeyError, TypeError, RuntimeError) as error:
        if isinstance(error, Unloadable):
            raise
        raise damaged(folder, f"its weights do not fit {MANIFEST}{''.join(own)}") from error
    if not intact:
        raise damaged(folder, f"{MANIFEST} does not match its checksum")
    origin = Origin(**{field.name: getattr(saved, field.name) for field in fields(Origin)})
    return Saved(model.to(chosen).requires_grad_(False), origin)


def _read(folder: Path) -> tuple[Manifest, bool, dict[str, Tensor]]:
    manifest, intact = read_manifest(folder)
    try:
        weights = (folder / manifest.weights_file).read_bytes()
        if manifest.bert and manifest.bert.folder:
            _verify(folder / manifest.bert.folder, manifest.bert.files)
    except FileNotFoundError as error:
        if read_manifest(folder)[0] != manifest:  # a save has replaced it meanwhile
            return _read(folder)
        raise damaged(folder, f"{Path(error.filename).relative_to(folder)} is missing") from None
    if hashlib.sha256(weights).hexdigest() != manifest.weights_sha256:
        raise damaged(folder, f"{manifest.weights_file} does not match its checksum")
    return manifest, intact, load(weights)


def _verify(bert: Path, files: dict[str, str]) -> None:
    """A file too many counts as well: transformers would read an `added_tokens.json`."""
    for path in (bert, *(bert / name for name in files)):
        path.stat()
    for name, digest in file_digests(bert).items():
        if digest != files.get(name):
            fault = "does not match its checksum" if name in files else "was added"
            raise damaged(bert.parent, f"{bert.name}/{name} {fault}")
