"""Frozen BERT features: the last four layers, joined, at a word's first piece or over all."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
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


def is_at_hand(name: str) -> bool:
    """Whether a model can be loaded with no download."""
    if Path(name).is_dir():
        return True
    try:
        from huggingface_hub import try_to_load_from_cache

        return isinstance(try_to_load_from_cache(name, "config.json"), str)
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
    stride = max(1, width // 2)
    centred = np.round((first_pieces - (width - 1) / 2) / stride).astype(np.int64) * stride
    return centred.clip(0, max(0, total - width))


def _positions(model: Any) -> int:
    """How many pieces a model can number. RoBERTa and its kin start after a row for padding."""
    rows = getattr(model.config, "max_position_embeddings", -1)
    table = getattr(getattr(model, "embeddings", None), "position_embeddings", None)
    padding = getattr(table, "padding_idx", None)
    reserved = 0 if padding is None else padding + 1
    return rows - reserved if rows > 0 else MAX_PIECES


class Bert:
    """A Hugging Face encoder, by name or folder. It is loaded only when features are computed."""

    def __init__(self, name: str, device: torch.device, pooling: Pooling = "first") -> None:
        self.name, self.device, self.pooling = name, device, pooling

    @cached_property
    def _loaded(self) -> tuple[Any, Any]:
        try:
            from transformers import AutoModel, AutoTokenizer
        except ImportError:
            raise InputError("BERT input needs transformers: pip install transformers") from None
        try:
            tokenizer = AutoTokenizer.from_pretrained(self.name, add_prefix_space=True)
            return tokenizer, AutoModel.from_pretrained(self.name).float().to(self.device).eval()
        except (OSError, ValueError) as error:
            raise InputError(
                f"Cannot load the BERT model {self.name!r}; give a Hugging Face name or a folder. "
                f"{str(error).splitlines()[0]}"
            ) from error

    @property
    def size(self) -> int:
        config = self._loaded[1].config
        return int(config.hidden_size * min(LAYERS, config.num_hidden_layers + 1))

    def save(self, folder: Path) -> None:
        for part in self._loaded:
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
        tokenizer, model = self._loaded
        words = list({word for sentence in sentences for word in sentence})
        encoded = tokenizer(
            [[word] for word in words],
            is_split_into_words=True,
            add_special_tokens=False,
            split_special_tokens=True,  # a word "[SEP]" is text
            verbose=False,
        )
        unknown = [tokenizer.unk_token_id]
        split = {w: ids or unknown for w, ids in zip(words, encoded["input_ids"], strict=True)}
        marked = tokenizer(tokenizer.unk_token)["input_ids"]
        middle = marked.index(tokenizer.unk_token_id)
        opening, closing = marked[:middle], marked[middle + 1 :]
        longest = min(MAX_PIECES, tokenizer.model_max_length, _positions(model))
        width = longest - len(opening + closing)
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
        tokenizer, model = self._loaded
        windows = list(self._windows(sentences))
        lengths = [len(window.pieces) for window in windows]
        with progress_bar(total=len(matrix), desc="BERT", unit="word", disable=not progress) as bar:
            for indexes in length_batches(lengths, batch_size=16, num_labels=1):
                rows = [torch.tensor(windows[index].pieces) for index in indexes]
                pieces = torch.nn.utils.rnn.pad_sequence(rows, True, -1).to(self.device)
                output = model(
                    input_ids=pieces.masked_fill(pieces < 0, tokenizer.pad_token_id or 0),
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
