"""The strings that a tagger knows, and the numbers that it gives them. It needs no torch."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np

from workbench.data.dictionary import Dictionary
from workbench.data.hashing import salted
from workbench.data.sentence import Sentence
from workbench.data.text import Form

if TYPE_CHECKING:
    from torch import Tensor

    from workbench.encoders.bert import Bert, WordVectors

OUTSIDE, UNKNOWN, FIRST_ID = 0, 1, 2
"""The ids of what lies beyond a sentence, of what was never seen, and of the first string."""


@lru_cache(maxsize=2**16)
def shape(word: str) -> str:
    """McCain-30 -> XxXx-d"""
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isnumeric() else c for c in word
    )
    return "".join(kind for kind, _ in groupby(kinds))


class Column(NamedTuple):
    """The strings that an embedding table sees in a sentence."""

    strings: Callable[[Sentence], Iterable[str]]
    least: int = 2
    """Rarer ones are left to train the unknown row; word dropout does that for words."""
    one_a_token: bool = True
    by_word: bool = True
    """Whether a word has the same string wherever it stands."""


COLUMNS = {
    "word": Column(lambda sentence: sentence.words, least=1),
    "char": Column(lambda sentence: "".join(sentence.words), one_a_token=False),
    "window": Column(lambda sentence: (word.lower() for word in sentence.words)),
    "suffix1": Column(lambda sentence: (word[-1:] for word in sentence.words)),
    "suffix2": Column(lambda sentence: (word[-2:] for word in sentence.words)),
    "shape": Column(lambda sentence: map(shape, sentence.words)),
    "prefix3": Column(lambda sentence: (word[:3].lower() for word in sentence.words)),
    "suffix3": Column(lambda sentence: (word[-3:].lower() for word in sentence.words)),
    "pos": Column(lambda sentence: sentence.pos or (), least=1, by_word=False),
    "bigram": Column(
        lambda sentence: map("\t".join, pairwise(("", *sentence.words))), by_word=False
    ),
    "next_bigram": Column(
        lambda sentence: map("\t".join, pairwise((*sentence.words, ""))), by_word=False
    ),
}


def column_name(name: str) -> str:
    """Apart from the built-in columns, and from all else in a batch."""
    return f"input {name}"


def count_strings(column: Column, sentences: Iterable[Sentence]) -> list[str]:
    """A column's vocabulary, most frequent first."""
    strings, least, *_ = column
    counts = Counter(string for sentence in sentences for string in strings(sentence))
    return [string for string, count in counts.most_common() if count >= least]


@dataclass(frozen=True, eq=False)
class Lexicon:
    vocabularies: dict[str, list[str]]
    """The strings with a trained embedding, by column."""
    pretrained_words: list[str]
    """Words that training lacked. Their ids follow those of the trained words."""
    pretrained_vectors: Tensor
    """[pretrained words, word size], kept as they came."""
    bert_size: int = 0
    bert: Bert | None = None
    salt: str | None = None
    """With one, as in a saved tagger, it holds each string's `entry` and not the string."""
    form: Form = "NFC"
    """How its strings spell accents."""
    dictionary: Dictionary | None = None
    own_columns: Mapping[str, Column] = field(default_factory=dict)
    """Those of the inputs that bring their own."""
    # Only while it trains:
    bert_features: WordVectors | None = None
    """Those of the whole corpus."""
    word_starts: tuple[Tensor, Tensor] | None = None
    """The ids of the trained words that have a pretrained vector, and those vectors."""

    def column(self, name: str) -> Column:
        return self.own_columns.get(name) or COLUMNS[name]

    def kept(self) -> Self:
        """What a tagger keeps."""
        return replace(self, bert_features=None, word_starts=None)

    def with_case_folded(self, but: Container[str] = ()) -> Self:
        """Where shapes show the case, "The" can share the row of "the"."""
        if "shape" not in self.vocabularies:
            return self
        words = dict.fromkeys(w if w in but else w.lower() for w in self.vocabularies["word"])
        return replace(self, vocabularies=self.vocabularies | {"word": list(words)})

    def trained_ids(self, column: str) -> np.ndarray:
        """[rows]: true but for OUTSIDE and UNKNOWN."""
        return np.arange(self.rows(column)) >= FIRST_ID

    def rows(self, column: str) -> int:
        return FIRST_ID + len(self.vocabularies[column])

    def entry(self, column: str, string: str) -> str:
        """A hash, but for a POS tag. A character's opens with its kind, which the CNN reads."""
        if self.salt is None or column == "pos":
            return string
        kind = {"X": "X", "x": "x", "d": "0"}.get(shape(string), "-") if column == "char" else ""
        return kind + salted(self.salt, string)

    def hashed(self, salt: str) -> Self:
        """The same ids, with no string that a person could read."""
        if self.salt is not None:
            return self
        entry = replace(self, salt=salt).entry
        return replace(
            self,
            salt=salt,
            vocabularies={c: [entry(c, s) for s in own] for c, own in self.vocabularies.items()},
            pretrained_words=[entry("word", word) for word in self.pretrained_words],
        )

    @cached_property
    def _indexes(self) -> dict[str, dict[str, int]]:
        extra = {"word": self.pretrained_words}
        return {
            column: {string: i for i, string in enumerate(known + extra.get(column, []), FIRST_ID)}
            for column, known in self.vocabularies.items()
        }

    def ids(self, column: str, strings: Iterable[str]) -> Sequence[int]:
        """Look each string up as it is, then in lower case."""
        index, strings = self._indexes[column], list(strings)
        entry = partial(self.entry, column)
        found = {
            string: index.get(entry(string)) or index.get(entry(string.lower()), UNKNOWN)
            for string in set(strings)
        }
        return list(map(found.__getitem__, strings))
