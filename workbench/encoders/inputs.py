"""Sentences as arrays, and padded batches of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from workbench.data.sentence import Sentence
from workbench.encoders.lexicon import COLUMNS, OUTSIDE, Lexicon

SPELLING_ENDS = 12
"""Of a very long word (a URL, say), a character encoder reads this much from each end."""

WordVectors = Callable[[tuple[str, ...]], np.ndarray]
"""A sentence's words -> a row for each."""


@dataclass
class Batch:
    lengths: Tensor
    """[batch]"""
    ids: dict[str, Tensor]
    """[batch, length] for each column, with OUTSIDE in the padding."""
    spellings: Tensor | None = None
    """[distinct words, characters]; ids["spelling"] points into it."""
    bert: Tensor | None = None
    """[batch, length, bert size]"""


class EncodedSentences:
    """Looks every string up once, so that a batch costs only a few array operations."""

    def __init__(
        self, sentences: Sequence[Sentence], lexicon: Lexicon, bert: WordVectors | None = None
    ) -> None:
        self.sentences, self.bert = sentences, bert
        self.lengths = np.array([len(sentence.words) for sentence in sentences], dtype=np.int64)
        self.starts = self.lengths.cumsum() - self.lengths
        self.columns: dict[str, np.ndarray] = {}
        self.spellings: np.ndarray | None = None
        for column in lexicon.vocabularies:
            if column == "char":
                self._spell(lexicon)
            else:
                strings = (string for each in sentences for string in COLUMNS[column](each))
                self.add_column(column, lexicon.ids(column, strings))

    def add_column(self, name: str, ids: Iterable[int]) -> None:
        """One id a token. The array ends with the value that padding points at."""
        self.columns[name] = np.array([*ids, OUTSIDE], dtype=np.int64)

    def _spell(self, lexicon: Lexicon) -> None:
        distinct: dict[str, int] = {}
        words = (word for sentence in self.sentences for word in sentence.words)
        self.add_column("spelling", (distinct.setdefault(word, len(distinct)) for word in words))
        self.spellings = np.full((len(distinct), 2 * SPELLING_ENDS), OUTSIDE, dtype=np.int64)
        for row, word in zip(self.spellings, distinct, strict=True):
            ends = word[:SPELLING_ENDS] + word[SPELLING_ENDS:][-SPELLING_ENDS:] or " "
            row[: len(ends)] = lexicon.ids("char", ends)

    def batch(self, indexes: list[int], device: torch.device) -> Batch:
        def tensor(array: np.ndarray) -> Tensor:
            return torch.from_numpy(array).to(device)

        lengths = self.lengths[indexes]
        position = np.arange(lengths.max())
        inside = position < lengths[:, None]
        tokens = np.where(inside, self.starts[indexes][:, None] + position, -1)
        ids = {name: column[tokens] for name, column in self.columns.items()}
        spellings = bert = None
        if self.spellings is not None:
            distinct, ids["spelling"][inside] = np.unique(
                ids["spelling"][inside], return_inverse=True
            )
            characters = self.spellings[distinct]
            spellings = tensor(characters[:, (characters != OUTSIDE).any(axis=0)])
        if self.bert is not None:
            rows = np.concatenate([self.bert(self.sentences[index].words) for index in indexes])
            padded = np.zeros((*inside.shape, rows.shape[1]), dtype=rows.dtype)
            padded[inside] = rows
            bert = tensor(padded).float()
        return Batch(tensor(lengths), {name: tensor(ids[name]) for name in ids}, spellings, bert)
