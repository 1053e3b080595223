"""A frozen transformer's features, and the windows in which a long sentence is read.

Those are the last four layers, joined, at a word's first piece or over all its pieces.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import torch
from filelock import FileLock

from workbench.data.batching import length_batches
from workbench.encoders.pretrained import Pretrained
from workbench.files import atomic_path, cache_folder
from workbench.progress import progress_bar

LAYERS = 4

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


class Bert(Pretrained):
    def __init__(
        self, name: str, device: torch.device, pooling: Pooling = "first", **version: Any
    ) -> None:
        super().__init__(name, device, **version)
        self.pooling = pooling

    @property
    def size(self) -> int:
        config = self.model.config
        return int(config.hidden_size * min(LAYERS, config.num_hidden_layers + 1))

    def features(self, sentences: Iterable[Words]) -> WordVectors:
        """Features of a few sentences, in memory."""
        distinct = list(dict.fromkeys(sentences))
        matrix = np.empty((sum(map(len, distinct)), self.size), dtype=np.float16)
        self._fill(matrix, distinct, progress=False)
        return _by_sentence(matrix, distinct)

    def cached_features(self, sentences: Iterable[Words], *, progress: bool) -> WordVectors:
        """Features of a corpus, computed once and memory-mapped by every run that wants them."""
        distinct = sorted(set(sentences))
        identity = json.dumps([self.fingerprint(), self.pooling, distinct])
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
