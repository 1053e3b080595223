"""The strings that a tagger knows, and the numbers that it gives them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise
from unicodedata import is_normalized

from torch import Tensor

from workbench.data.sentence import Sentence
from workbench.data.text import Form

OUTSIDE, UNKNOWN, FIRST_ID = 0, 1, 2
"""The ids of what lies beyond a sentence, of what was never seen, and of the first string."""


def shape(word: str) -> str:
    """McCain-30 -> XxXx-d"""
    kinds = (
        "X" if c.isupper() else "x" if c.isalpha() else "d" if c.isnumeric() else c for c in word
    )
    return "".join(kind for kind, _ in groupby(kinds))


COLUMNS: dict[str, Callable[[Sentence], Iterable[str]]] = {
    "word": lambda sentence: sentence.words,
    "char": lambda sentence: "".join(sentence.words),
    "window": lambda sentence: (word.lower() for word in sentence.words),
    "suffix1": lambda sentence: (word[-1:] for word in sentence.words),
    "suffix2": lambda sentence: (word[-2:] for word in sentence.words),
    "shape": lambda sentence: map(shape, sentence.words),
    "prefix3": lambda sentence: (word[:3].lower() for word in sentence.words),
    "suffix3": lambda sentence: (word[-3:].lower() for word in sentence.words),
    "pos": lambda sentence: sentence.pos or (),
    "bigram": lambda sentence: map("\t".join, pairwise(("", *sentence.words))),
    "next_bigram": lambda sentence: map("\t".join, pairwise((*sentence.words, ""))),
}
"""The strings that each embedding table sees in a sentence: one a token, but for "char"."""


def count_strings(column: str, sentences: Iterable[Sentence]) -> list[str]:
    """A column's vocabulary, most frequent first.

    Strings seen once are left to train the unknown row; word dropout does that for words.
    """
    counts = Counter(string for sentence in sentences for string in COLUMNS[column](sentence))
    least = 1 if column in ("word", "pos") else 2
    return [string for string, count in counts.most_common() if count >= least]


@dataclass(frozen=True, eq=False)
class Lexicon:
    vocabularies: dict[str, list[str]]
    """The strings with a trained embedding, by column."""
    pretrained_words: list[str]
    """Words that training lacked. Their ids follow those of the trained words."""
    pretrained_vectors: Tensor
    """[pretrained words, word size], kept as they came."""
    bert_size: int

    def rows(self, column: str) -> int:
        return FIRST_ID + len(self.vocabularies[column])

    @cached_property
    def form(self) -> Form:
        """How its strings spell accents. Training composes them; a saved tagger may not have."""
        strings = [s for known in self.vocabularies.values() for s in known if not s.isascii()]
        lead = sum(is_normalized("NFD", s) - is_normalized("NFC", s) for s in strings)
        return "NFD" if lead > 0 else "NFC"

    @cached_property
    def _indexes(self) -> dict[str, dict[str, int]]:
        extra = {"word": self.pretrained_words}
        return {
            column: {string: i for i, string in enumerate(known + extra.get(column, []), FIRST_ID)}
            for column, known in self.vocabularies.items()
        }

    def ids(self, column: str, strings: Iterable[str]) -> Sequence[int]:
        """Look each string up as it is, then in lower case."""
        index = self._indexes[column]
        return [index.get(string) or index.get(string.lower(), UNKNOWN) for string in strings]
