"""What a dictionary says of a word: its place in the longest name that matches, and its type."""

from collections.abc import Container, Sequence

from workbench.data.dictionary import Dictionary
from workbench.data.schemes import SpanRange, from_spans
from workbench.encoders.lexicon import column_name

COLUMN = column_name("dictionary")
LOWER = " in lower case"
"""After its type, it marks a match with no capital, which is far less often a name: us, may."""


def matches(
    dictionary: Dictionary, words: Sequence[str], but: Container[tuple[int, int]] = ()
) -> list[SpanRange]:
    return [
        SpanRange(start, end, kind + LOWER * "".join(words[start:end]).islower())
        for start, end, kind in dictionary.matches(words, but)
    ]


def match_types(dictionary: Dictionary) -> list[str]:
    return [kind + case for kind in dictionary.types for case in ("", LOWER)]


def places(kind: str) -> list[str]:
    """The marks of a match's first, inner, last and only word."""
    return [f"{letter}-{kind}" if kind else letter for letter in "BIES"]


def all_marks(dictionary: Dictionary) -> list[str]:
    """Its column's vocabulary: a type that training never matched gets hints too."""
    return ["O", *(mark for kind in match_types(dictionary) for mark in places(kind))]


def marks(dictionary: Dictionary, words: Sequence[str]) -> list[str]:
    return from_spans(matches(dictionary, words), len(words), "bioes")
