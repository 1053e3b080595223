"""Sentences as arrays, and padded batches of them. It needs no torch."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from workbench.data.batching import length_batches
from workbench.data.sentence import Sentence
from workbench.encoders.lexicon import OUTSIDE, Lexicon

_TAGGING_BATCH_SIZE = 64
PASS_SIZE = 1024
"""Padded pieces in one pass. For their gradient, a base-sized model keeps up to 1.5 MB of each."""


class BatchRows(NamedTuple):
    """The sentences of one batch."""

    indexes: list[int]
    tokens: np.ndarray
    """[batch, length]: each token's place among all the sentences' tokens, and -1 in padding."""


Collate = Callable[[BatchRows], dict[str, np.ndarray]]


class SentenceArrays:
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
        numbers: dict[str, int] = {}
        words = [numbers.setdefault(word, len(numbers)) for s in sentences for word in s.words]
        self.words = np.array(words, dtype=np.int64)
        """Each token's number among the distinct words."""
        distinct = [Sentence(tuple(numbers), ("",) * len(numbers))]
        self.columns: dict[str, np.ndarray] = {}
        for name in lexicon.vocabularies:
            if (column := lexicon.column(name)).one_a_token:
                strings = chain.from_iterable(
                    map(column.strings, distinct if column.by_word else sentences)
                )
                ids = np.array(lexicon.ids(name, strings), dtype=np.int64)
                self.add_column(name, ids[self.words] if column.by_word else ids)

    def add_column(self, name: str, ids: ArrayLike) -> None:
        """One id a token. The array ends with the value that padding points at."""
        self.columns[name] = np.append(np.asarray(ids, dtype=np.int64), OUTSIDE)

    def passes(self, indexes: list[int]) -> list[list[int]]:
        """A batch, in parts that a fine-tuned model can read at once."""
        if self.sizes is self.lengths:
            return [indexes]
        each = max(1, PASS_SIZE // self.sizes[indexes].max())
        return [part.tolist() for part in np.array_split(indexes, -(-len(indexes) // each))]

    def tagging_batches(self, num_labels: int) -> list[list[int]]:
        batches = length_batches(self.sizes, _TAGGING_BATCH_SIZE, num_labels)
        return [part for batch in batches for part in self.passes(batch)]

    def rows(self, indexes: list[int]) -> BatchRows:
        lengths = self.lengths[indexes][:, None]
        position = np.arange(lengths.max())
        tokens = np.where(position < lengths, self.starts[indexes][:, None] + position, -1)
        return BatchRows(indexes, tokens)

    def arrays(self, rows: BatchRows, *, collated: bool = True) -> dict[str, np.ndarray]:
        arrays = {name: ids[rows.tokens] for name, ids in self.columns.items()}
        arrays["lengths"] = (rows.tokens >= 0).sum(axis=1)
        for collate in self.collators if collated else ():
            arrays |= collate(rows)
        return arrays
