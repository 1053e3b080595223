"""A tagger that `workbench export` wrote, on onnxruntime. It needs neither torch nor numba."""

import json
from collections.abc import Iterable
from importlib.metadata import version
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, Field

from workbench.crf.numpy_backend import solved
from workbench.crf.posterior import ScoreArrays
from workbench.data.cutting import Cutting
from workbench.data.dictionary import Dictionary
from workbench.data.hashing import json_digest
from workbench.data.text import Form
from workbench.encoders.arrays import SentenceArrays
from workbench.encoders.collators import PieceCollator, spelling_collator
from workbench.encoders.dictionary import COLUMN, marks
from workbench.encoders.lexicon import Column, Lexicon
from workbench.errors import InputError
from workbench.files import file_digest
from workbench.tagging.base import BaseTagger, Solutions
from workbench.tagging.decoding import Solution, allowed_by_pins, impossible_pins
from workbench.tagging.requests import Request
from workbench.tagging.tagset import TagSet

EXPORT_FORMAT = 1
EXPORT_MANIFEST, SCORES, TOKENIZER = "export.json", "scores.onnx", "tokenizer.json"


class ExportManifest(BaseModel):
    """All but the graph. As in a saved tagger, it holds hashes in place of words."""

    format_version: int = EXPORT_FORMAT
    files: dict[Annotated[str, Field(pattern=r"^[^/\\]+$")], str]
    """The SHA-256 of each other file."""
    task: str | None
    split_digits: bool | None
    context: int
    language: str | None
    cutting: Cutting
    tagset: TagSet
    salt: str
    form: Form
    vocabularies: dict[str, list[str]]
    pretrained_words: list[str]
    dictionary: dict[str, Any] | None
    unknown_piece: int | None


class ExportedTagger(BaseTagger):
    """`tag` and `tag_many` give what they do for the tagger that it came from, less `n_best`."""

    def __init__(self, folder: Path, saved: ExportManifest, threads: int) -> None:
        import onnxruntime

        columns = {}
        if saved.dictionary:
            arrays: Any = {part: np.array(saved.dictionary[part]) for part in ("keys", "kinds")}
            names = Dictionary(**saved.dictionary | arrays)
            columns[COLUMN] = Column(lambda sentence: marks(names, sentence.words), by_word=False)
        no_vectors: Any = None  # they are in the graph
        known = (saved.vocabularies, saved.pretrained_words, no_vectors)
        lexicon = Lexicon(*known, salt=saved.salt, form=saved.form, own_columns=columns)
        super().__init__(saved, lexicon, saved.tagset, saved.language, saved.cutting)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = threads, 3
        options.add_session_config_entry("session.force_spinning_stop", "1")  # numpy runs next
        self._session = onnxruntime.InferenceSession(
            folder / SCORES, options, providers=["CPUExecutionProvider"]
        )
        if TOKENIZER in saved.files:
            from tokenizers import Tokenizer

            self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
            self._tokenizer.encode_special_tokens = True  # a word "[SEP]" is text

    @classmethod
    def load(cls, folder: str | PathLike[str], *, threads: int = 0) -> Self:
        """With `threads` at 0, onnxruntime uses every core."""
        saved = _read_manifest(Path(folder))
        if not find_spec("onnxruntime"):
            raise InputError("An export needs onnxruntime: pip install onnxruntime")
        if TOKENIZER in saved.files and not (
            find_spec("tokenizers") and version("tokenizers") < "1"
        ):
            raise InputError("This export needs tokenizers before 1.0: pip install 'tokenizers<1'")
        return cls(Path(folder), saved, threads)

    def _pieces(self, words: Iterable[str]) -> dict[str, list[int]]:
        split = {word: self._tokenizer.encode([word], None, True, False) for word in set(words)}
        return {word: own.ids or [self.config.unknown_piece] for word, own in split.items()}

    def _solutions(self, requests: list[Request], n_best: int) -> Solutions:
        if n_best:
            raise InputError("An export gives no n_best. Use the tagger that it came from.")
        sentences, collators = self._as_read(requests), []
        if "char" in self._lexicon.vocabularies:
            collators.append(spelling_collator(self._lexicon, sentences))
        if TOKENIZER in self.config.files:
            collators.append(PieceCollator(self._pieces, sentences))
        encoded = SentenceArrays(sentences, self._lexicon, collators)
        for indexes in encoded.tagging_batches(len(self._tagset.shown)):
            scores = self._scores(encoded.arrays(encoded.rows(indexes)))
            allowed = allowed_by_pins([requests[index] for index in indexes], self._tagset)
            if allowed is not None:
                scores = scores._replace(unary=np.where(allowed, scores.unary, -np.inf))
            paths, posterior = solved(scores)
            if allowed is not None and not posterior.marginals[:, 0].any(axis=1).all():
                raise impossible_pins(self._tagset)
            yield indexes, Solution(paths, posterior)

    def _scores(self, batch: dict[str, np.ndarray]) -> ScoreArrays:
        names = [output.name for output in self._session.get_outputs()]
        given = {one.name: batch[one.name] for one in self._session.get_inputs()}
        found = dict(zip(names, self._session.run(names, given), strict=True))
        return ScoreArrays._make(map((batch | found).get, ScoreArrays._fields))


def _read_manifest(folder: Path) -> ExportManifest:
    def damaged(cause: str) -> InputError:
        return InputError(f"The export in {folder} is damaged: {cause}. Copy or export it again.")

    if not (folder / EXPORT_MANIFEST).is_file():
        raise InputError(
            f"{folder} holds no {EXPORT_MANIFEST}. If it is a tagger, or the export of an earlier "
            "release, make a new export with `workbench export TAGGER FOLDER`."
        )
    try:
        stored = json.loads((folder / EXPORT_MANIFEST).read_bytes())
        format, intact = (
            int(stored["format_version"]),
            stored.pop("sha256", 0) == json_digest(stored),
        )
        saved = ExportManifest(**stored) if intact and format == EXPORT_FORMAT else None
    except (ValueError, KeyError, TypeError) as error:
        raise damaged(f"{EXPORT_MANIFEST} cannot be read") from error
    if format > EXPORT_FORMAT:
        raise InputError(
            f"The export in {folder} has format {format}, newer than this release reads "
            f"({EXPORT_FORMAT}). Upgrade crf-workbench."
        )
    if saved is None:
        raise damaged(f"{EXPORT_MANIFEST} does not match its checksum")
    for name, digest in saved.files.items():
        if not (folder / name).is_file():
            raise damaged(f"{name} is missing")
        if file_digest(folder / name) != digest:
            raise damaged(f"{name} does not match its checksum")
    return saved
