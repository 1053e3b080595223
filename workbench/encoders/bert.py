"""A Hugging Face encoder: how it loads and cuts words, and its frozen features.

Those are the last four layers, joined, at a word's first piece or over all its pieces.
"""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cache, cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import torch
from filelock import FileLock

from workbench.data.batching import length_batches
from workbench.errors import InputError
from workbench.files import atomic_path, cache_folder
from workbench.progress import progress_bar

LAYERS = 4
MAX_PIECES = 512
_WEIGHTS = "model.safetensors"
_FEATURES_REVISION = 1  # raise it when a change alters the features, to retire cached files

_PAPER_MODELS = {
    "en": "google-bert/bert-base-cased",
    "de": "google-bert/bert-base-german-cased",
    "zh": "google-bert/bert-base-chinese",
}

Words = tuple[str, ...]
WordVectors = Callable[[Words], np.ndarray]  # a row for each word of a sentence
Pooling = Literal["first", "mean"]


def paper_bert(language: str | None) -> str:
    """The first paper's choice: the language's own BERT, else the multilingual one."""
    return _PAPER_MODELS.get(language or "", "google-bert/bert-base-multilingual-cased")


def is_at_hand(name: str, file: str = "config.json") -> bool:
    """Whether a model can be loaded with no download."""
    if Path(name).is_dir():
        return True
    try:
        from huggingface_hub import try_to_load_from_cache

        return isinstance(try_to_load_from_cache(name, file), str)
    except (ImportError, ValueError):
        return False


def bert_fingerprint(name: str) -> str:
    """A hub name stands for itself; a folder is known by its content."""
    if not Path(name).is_dir():
        return name
    files = sorted(path for path in Path(name).iterdir() if path.is_file())
    digests = [_file_digest(path.resolve(), path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256("".join(digests).encode()).hexdigest()


@cache
def _file_digest(path: Path, modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class _Window(NamedTuple):
    pieces: list[int]
    rows: np.ndarray  # the words that take their vector from this window
    begins: np.ndarray  # where the pieces that each of them reads lie in it
    ends: np.ndarray


def window_starts(first_pieces: np.ndarray, total: int, width: int) -> np.ndarray:
    """For each word, where its window opens: windows overlap by half, and the word is central."""
    centred = window_numbers(first_pieces, width).astype(np.int64) * max(1, width // 2)
    return centred.clip(0, max(0, total - width))


def window_numbers(first_pieces: Any, width: int) -> Any:
    """The same as a count of half windows, unclipped, for an array or a tensor."""
    return ((first_pieces - (width - 1) / 2) / max(1, width // 2)).round()


class Frame(NamedTuple):
    """The special pieces around a window, and how many others it holds."""

    opening: list[int]
    closing: list[int]
    padding: int
    width: int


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


def _positions(model: Any) -> int:
    """How many pieces a model can number. RoBERTa and its kin start after a row for padding."""
    rows = getattr(model.config, "max_position_embeddings", -1)
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    reserved = 0 if padding is None else padding + 1
    return rows - reserved if rows > 0 else MAX_PIECES


class Bert:
    """A Hugging Face encoder, by name or folder. Each part is loaded when it is first needed."""

    def __init__(self, name: str, device: torch.device, pooling: Pooling = "first") -> None:
        self.name, self.device, self.pooling = name, device, pooling

    def _load(self, part: str, **options: Any) -> Any:
        try:
            import transformers
        except ImportError:
            raise InputError("BERT input needs transformers: pip install transformers") from None
        try:
            # A download keeps its progress bar.
            with quietly() if is_at_hand(self.name, _WEIGHTS) else nullcontext():
                return getattr(transformers, part).from_pretrained(self.name, **options)
        except Exception as error:  # each library below has errors of its own
            cure = "Give a folder with a model and its tokeniser, as save_pretrained writes them."
            if not Path(self.name).is_dir() and re.fullmatch(r"\w[\w.-]*(/[\w.-]+)?", self.name):
                cure = (
                    "Give a Hugging Face name or a folder. With no network, run "
                    f"`hf download {self.name} --local-dir FOLDER` elsewhere, and give that folder."
                )
            cause = next(iter(str(error).splitlines()), type(error).__name__)
            raise InputError(f"Cannot load the BERT model {self.name!r}. {cure} {cause}") from error

    @cached_property
    def config(self) -> Any:
        return self._load("AutoConfig")

    @cached_property
    def tokenizer(self) -> Any:
        return self._load("AutoTokenizer", add_prefix_space=True)

    @cached_property
    def model(self) -> Any:
        return self._load("AutoModel").float().to(self.device).eval()

    @cached_property
    def frame(self) -> Frame:
        tokenizer = self.tokenizer
        marked = tokenizer(tokenizer.unk_token)["input_ids"]
        middle = marked.index(tokenizer.unk_token_id)
        opening, closing = marked[:middle], marked[middle + 1 :]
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
        unknown = [self.tokenizer.unk_token_id]
        return {w: ids or unknown for w, ids in zip(distinct, encoded["input_ids"], strict=True)}

    @property
    def size(self) -> int:
        config = self.model.config
        return int(config.hidden_size * min(LAYERS, config.num_hidden_layers + 1))

    def save(self, folder: Path) -> None:
        with quietly():
            for part in (self.tokenizer, self.model):
                part.save_pretrained(folder)

    def features(self, sentences: Iterable[Words]) -> WordVectors:
        """Features of a few sentences, in memory."""
        distinct = list(dict.fromkeys(sentences))
        matrix = np.empty((sum(map(len, distinct)), self.size), dtype=np.float16)
        self._fill(matrix, distinct, progress=False)
        return _by_sentence(matrix, distinct)

    def cached_features(self, sentences: Iterable[Words], *, progress: bool) -> WordVectors:
        """Features of a corpus, computed once and memory-mapped by every run that wants them."""
        distinct = sorted(set(sentences))
        model = bert_fingerprint(self.name)
        identity = json.dumps([_FEATURES_REVISION, model, self.pooling, distinct])
        path = cache_folder() / "bert" / f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.npy"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".lock")):
                if not path.exists():  # another run may have made it while this one waited
                    self._write(path, distinct, progress)
        return _by_sentence(np.load(path, mmap_mode="r"), distinct)

    def _write(self, path: Path, sentences: list[Words], progress: bool) -> None:
        shape = (sum(map(len, sentences)), self.size)
        with atomic_path(path) as partial:
            matrix = np.lib.format.open_memmap(partial, "w+", np.float16, shape)
            self._fill(matrix, sentences, progress)
            matrix.flush()
            del matrix

    def _windows(self, sentences: Sequence[Words]) -> Iterator[_Window]:
        split = self.pieces(word for sentence in sentences for word in sentence)
        opening, closing, _, width = self.frame
        row = 0
        for sentence in sentences:
            pieces = [piece for word in sentence for piece in split[word]]
            bounds = np.cumsum([0] + [len(split[word]) for word in sentence])
            firsts = bounds[:-1]
            stops = bounds[1:] if self.pooling == "mean" else firsts + 1
            starts = window_starts(firsts, len(pieces), width)
            for start in np.unique(starts):
                (chosen,) = np.nonzero(starts == start)
                window = opening + pieces[start : start + width] + closing
                begins, ends = firsts[chosen] - start, (stops[chosen] - start).clip(max=width)
                yield _Window(window, row + chosen, begins + len(opening), ends + len(opening))
            row += len(sentence)

    @torch.no_grad()
    def _fill(self, matrix: np.ndarray, sentences: Sequence[Words], progress: bool) -> None:
        windows = list(self._windows(sentences))
        lengths = [len(window.pieces) for window in windows]
        with progress_bar(total=len(matrix), desc="BERT", unit="word", disable=not progress) as bar:
            for indexes in length_batches(lengths, batch_size=16, num_labels=1):
                rows = [torch.tensor(windows[index].pieces) for index in indexes]
                pieces = torch.nn.utils.rnn.pad_sequence(rows, True, -1).to(self.device)
                output = self.model(
                    input_ids=pieces.masked_fill(pieces < 0, self.frame.padding),
                    attention_mask=(pieces >= 0).long(),
                    output_hidden_states=True,
                )
                joined = torch.cat(output.hidden_states[-LAYERS:], dim=-1).cpu().numpy()
                for states, index in zip(joined, indexes, strict=True):
                    _, words, begins, ends = windows[index]
                    for word, begin, end in zip(words, begins, ends, strict=True):
                        matrix[word] = states[begin:end].mean(axis=0)
                    bar.update(len(words))


def _by_sentence(matrix: np.ndarray, sentences: list[Words]) -> WordVectors:
    ends = dict(zip(sentences, accumulate(map(len, sentences)), strict=True))
    return lambda words: matrix[ends[words] - len(words) : ends[words]]
