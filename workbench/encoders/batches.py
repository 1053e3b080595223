"""Sentences as arrays, and padded batches of them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from workbench.data.sentence import Sentence
from workbench.encoders.lexicon import COLUMNS, OUTSIDE, Lexicon

PASS_SIZE = 1024
"""Padded pieces in one pass. For their gradient, a base-sized model keeps up to 1.5 MB of each."""

Batch = dict[str, Tensor]
""""lengths" [batch]; each column's ids [batch, length], OUTSIDE in padding; what inputs add."""


class BatchRows(NamedTuple):
    """The sentences of one batch."""

    indexes: list[int]
    tokens: np.ndarray
    """[batch, length]: each token's place among all the sentences' tokens, and -1 in padding."""


Collate = Callable[[BatchRows], dict[str, np.ndarray]]


class EncodedSentences:
    """Looks every string up once, so that a batch costs only a few array operations."""

    def __init__(
        self, sentences: Sequence[Sentence], lexicon: Lexicon, collators: Iterable[Collate] = ()
    ) -> None:
        self.lengths = np.array([len(sentence.words) for sentence in sentences], dtype=np.int64)
        self.starts = self.lengths.cumsum() - self.lengths
        self.collators = list(collators)
        sized = [c.sizes for c in self.collators if hasattr(c, "sizes")]
        self.sizes: np.ndarray = sized[0] if sized else self.lengths
        """What each sentence costs to read: its words, or its pieces if a collator counts them."""
        self.columns: dict[str, np.ndarray] = {}
        for column in lexicon.vocabularies:
            if COLUMNS[column].one_a_token:
                strings = (s for sentence in sentences for s in COLUMNS[column].strings(sentence))
                self.add_column(column, lexicon.ids(column, strings))

    def add_column(self, name: str, ids: Iterable[int]) -> None:
        """One id a token. The array ends with the value that padding points at."""
        self.columns[name] = np.array([*ids, OUTSIDE], dtype=np.int64)

    def passes(self, indexes: list[int]) -> list[list[int]]:
        """A batch, in parts that a fine-tuned model can read at once."""
        if self.sizes is self.lengths:
            return [indexes]
        each = max(1, PASS_SIZE // self.sizes[indexes].max())
        return [part.tolist() for part in np.array_split(indexes, -(-len(indexes) // each))]

    def batch(self, indexes: list[int], device: torch.device) -> Batch:
        lengths = self.lengths[indexes]
        position = np.arange(lengths.max())
        tokens = np.where(position < lengths[:, None], self.starts[indexes][:, None] + position, -1)
        arrays = {"lengths": lengths} | {name: ids[tokens] for name, ids in self.columns.items()}
        for collate in self.collators:
            arrays |= collate(BatchRows(indexes, tokens))
        return {name: torch.from_numpy(array).to(device) for name, array in arrays.items()}
