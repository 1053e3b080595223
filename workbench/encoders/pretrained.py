"""A Hugging Face model and its tokeniser: which version, how it loads, and how it cuts words."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import torch

from workbench.errors import InputError
from workbench.files import file_digest

MAX_PIECES = 512
_WEIGHTS = "model.safetensors"
_READING_REVISION = 2  # raise it when a model comes to give other states, to retire what is stored
_UNUSED = re.compile(r"(^|\.)(pooler|decoder)\.")


class Unloadable(InputError):
    """The model, or the library that loads it, cannot be used."""


def is_at_hand(name: str, file: str = "config.json") -> bool:
    """Whether a model can be loaded with no download."""
    if Path(name).is_dir():
        return True
    try:
        from huggingface_hub import try_to_load_from_cache

        return isinstance(try_to_load_from_cache(name, file), str)
    except (ImportError, ValueError):
        return False


def file_digests(folder: Path) -> dict[str, str]:
    """Hidden files, such as a file manager leaves, are no part of a model."""
    files = sorted(path for path in folder.glob("[!.]*") if path.is_file())
    return {path.name: _digest(path.resolve(), _stamp(path)) for path in files}


def _stamp(path: Path) -> tuple[int, ...]:
    found = path.stat()
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns


@cache
def _digest(path: Path, stamp: tuple[int, ...]) -> str:
    return file_digest(path)


def folder_digest(folder: Path) -> str:
    return hashlib.sha256("".join(file_digests(folder).values()).encode()).hexdigest()


@contextmanager
def quietly() -> Iterator[None]:
    """Without the library's bars, and its reports of a pretraining head that we have no use for."""
    from transformers.utils import logging

    level, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(level)
        if bars:
            logging.enable_progress_bar()


class Frame(NamedTuple):
    """The special pieces around a window, and how many others it holds."""

    opening: list[int]
    closing: list[int]
    padding: int
    width: int


class Pretrained:
    """An encoder, by name or folder. Each part is loaded when it is first needed.

    `revision` is a commit on the hub, by default the newest. With `as_found`, the tokeniser is
    neither checked nor repaired.
    """

    def __init__(
        self,
        name: str,
        device: torch.device | None = None,
        *,
        revision: str | None = None,
        as_found: bool = False,
    ) -> None:
        self.name, self.device, self.as_found = name, device, as_found
        self.is_folder, self._revision = Path(name).is_dir() and not revision, revision

    def revision(self, *, download: bool = True) -> str | None:
        """Found once, so that all the parts and features are of one version."""
        if not (self._revision or self.is_folder):
            with self._loading() as transformers:
                cached = transformers.utils.cached_file(
                    self.name, "config.json", local_files_only=not download
                )
            self._revision = Path(cached).parent.name
        return self._revision

    def fingerprint(self, *, download: bool = True) -> str:
        """A folder is known by its content, and a name by its revision."""
        version = self.revision(download=download) or folder_digest(Path(self.name))
        return f"{version}-{_READING_REVISION}" + "-as-found" * self.as_found

    @contextmanager
    def _loading(self) -> Iterator[Any]:
        try:
            import transformers
        except ImportError:
            raise Unloadable("BERT input needs transformers: pip install transformers") from None
        try:
            # A download keeps its progress bar.
            with quietly() if is_at_hand(self.name, _WEIGHTS) else nullcontext():
                yield transformers
        except Exception as error:  # each library below has errors of its own
            cure = "Give a folder with a model and its tokeniser, as save_pretrained writes them."
            if not self.is_folder and re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", self.name):
                cure = (
                    "Give a Hugging Face name or a folder. With no network, run "
                    f"`hf download {self.name} --local-dir FOLDER` elsewhere, and give that folder."
                )
            cause = next(iter(str(error).splitlines()), type(error).__name__)
            if "trust_remote_code" in str(error):
                cure, cause = "It needs code of its own, which is never run.", "Choose another."
            raise Unloadable(f"Cannot load the BERT model {self.name!r}. {cure} {cause}") from error

    def _load(self, part: str, **options: Any) -> Any:
        revision = self.revision() or "main"
        with self._loading() as transformers:
            return getattr(transformers, part).from_pretrained(
                self.name, revision=revision, trust_remote_code=False, **options
            )

    def _load_model(self, **options: Any) -> tuple[Any, Any]:
        """On a GPU, a model that may use kernels fetches their code from the hub, and runs it."""
        with self._loading() as transformers:
            if hasattr(transformers.PreTrainedModel, "use_kernels"):
                options["use_kernels"] = False
        return self._load("AutoModel", output_loading_info=True, **options)

    def _unusable(self, cause: str) -> InputError:
        return Unloadable(f"Cannot use the BERT model {self.name!r}: {cause}.")

    @cached_property
    def config(self) -> Any:
        return self._load("AutoConfig")

    @cached_property
    def tokenizer(self) -> Any:
        tokenizer = self._load("AutoTokenizer", add_prefix_space=True)
        if self.as_found:
            return tokenizer
        # With no files to read, transformers 5 makes one of the special pieces alone.
        if len(tokenizer.get_vocab().keys() - tokenizer.get_added_vocab().keys()) <= 1:
            raise self._unusable("it has no tokeniser. Save one beside it with save_pretrained")
        if tokenizer.is_fast:
            _mark_word_starts(tokenizer.backend_tokenizer)
        return tokenizer

    @cached_property
    def _whole_model(self) -> Any:
        model, report = self._load_model()
        if missing := _needed(report["missing_keys"]):
            # A wrapper, such as DataParallel, puts its own name before each weight's.
            wrapped = (k for k in report["unexpected_keys"] if k.endswith(f".{missing[0]}"))
            if prefix := min(wrapped, default="", key=len).removesuffix(missing[0]):
                renamed = {f"^{re.escape(prefix)}": ""}
                model, report = self._load_model(key_mapping=renamed)
        if missing := _needed(report["missing_keys"]):
            raise self._unusable(
                f"its checkpoint lacks {len(missing)} of its weights, such as {missing[0]}. "
                "Save the model itself with save_pretrained"
            )
        self._fit_table(model)
        if _has_decoder(model):
            model.decoder = torch.nn.Module()  # so that it is neither held nor saved
        return model.float()

    def _fit_table(self, model: Any) -> None:
        """Pieces that were added to the tokeniser alone start as the average piece."""
        rows, tokenizer = len(model.get_input_embeddings().weight), self.tokenizer
        beyond = {piece: at for piece, at in tokenizer.get_vocab().items() if at >= rows}
        if beyond.keys() - tokenizer.get_added_vocab().keys() and not self.as_found:
            raise self._unusable(
                f"its tokeniser has {len(tokenizer):,} pieces and its table {rows:,} rows, so they "
                "belong to different models. Save the model's own tokeniser beside it"
            )
        if beyond:
            table = model.resize_token_embeddings(max(beyond.values()) + 1, mean_resizing=False)
            table.weight.detach()[rows:] = table.weight.detach()[:rows].mean(dim=0)

    @cached_property
    def model(self) -> Any:
        """Of an encoder-decoder, the encoder."""
        whole = self._whole_model
        return (whole.encoder if _has_decoder(whole) else whole).to(self.device).eval()

    @cached_property
    def unknown_piece(self) -> int:
        """For a word with no pieces. A byte-level tokeniser may have no unknown one."""
        special = (self.tokenizer.unk_token_id, self.tokenizer.pad_token_id, 0)
        return next(piece for piece in special if piece is not None)

    @cached_property
    def frame(self) -> Frame:
        tokenizer = self.tokenizer
        marked = tokenizer("a", return_special_tokens_mask=True)
        pieces, special = marked["input_ids"], marked["special_tokens_mask"]
        inside = [at for at, flag in enumerate(special) if not flag] or [1]
        opening, closing = pieces[: inside[0]], pieces[inside[-1] + 1 :]
        longest = min(MAX_PIECES, tokenizer.model_max_length, _positions(self.model))
        return Frame(
            opening, closing, tokenizer.pad_token_id or 0, longest - len(opening + closing)
        )

    def pieces(self, words: Iterable[str]) -> dict[str, list[int]]:
        """Each word's pieces. One that has none, such as a joiner, gets the unknown piece."""
        if not (distinct := list(set(words))):
            return {}
        encoded = self.tokenizer(
            [[word] for word in distinct],
            is_split_into_words=True,
            add_special_tokens=False,
            split_special_tokens=True,  # a word "[SEP]" is text
            verbose=False,
        )
        unknown = [self.unknown_piece]
        return {w: ids or unknown for w, ids in zip(distinct, encoded["input_ids"], strict=True)}

    def save(self, folder: Path) -> None:
        with quietly():
            for part in (self.tokenizer, self._whole_model):
                part.save_pretrained(folder)


def _has_decoder(model: Any) -> bool:
    return hasattr(model, "encoder") and hasattr(model, "decoder")


def _needed(weights: Iterable[str]) -> list[str]:
    return sorted(name for name in weights if not _UNUSED.search(name))


def _mark_word_starts(tokenizer: Any) -> None:
    """A word on its own must get the pieces that it has after a space.

    Only some classes of tokeniser honour `add_prefix_space`. The repair goes into the tokeniser
    itself, so that an exported copy has it too.
    """
    from tokenizers import normalizers

    def pieces(text: str) -> list[int]:
        return list(tokenizer.encode(text, add_special_tokens=False).ids)

    alone, spaced, running = pieces("the"), pieces(" the"), pieces("the the")
    if running != alone + alone and running == alone + spaced:
        steps = [tokenizer.normalizer] if tokenizer.normalizer else []
        tokenizer.normalizer = normalizers.Sequence([*steps, normalizers.Prepend(" ")])


def _positions(model: Any) -> int:
    """How many pieces a model can number. RoBERTa and its kin start after a row for padding."""
    rows = getattr(model.config, "max_position_embeddings", -1)
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    reserved = 0 if padding is None else padding + 1
    return rows - reserved if rows > 0 else MAX_PIECES
