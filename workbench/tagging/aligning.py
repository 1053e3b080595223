"""Two cuttings of one text, held against each other by their characters."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise, zip_longest
from unicodedata import normalize

import numpy as np

from workbench.data.cutting_learner import came_as_tokens
from workbench.data.schemes import SpanRange, convert, from_spans, to_spans
from workbench.data.sentence import Sentence


@lru_cache(maxsize=2**16)
def signs(word: str) -> str:
    """What every cutting keeps of a word."""
    return "".join(filter(str.isprintable, normalize("NFC", "".join(word.split()))))


def size(words: Iterable[str]) -> int:
    return sum(map(len, map(signs, words)))


def starts(sentences: Sequence[Sentence]) -> list[int]:
    """How many signs come before each."""
    return list(accumulate((size(sentence.words) for sentence in sentences[:-1]), initial=0))


def shared_starts(first: Sequence[Sentence], second: Sequence[Sentence]) -> list[np.ndarray]:
    """For each cutting, the sentences that start where one of the other does."""
    return list(np.intersect1d(starts(first), starts(second), return_indices=True)[1:])


def first_difference(
    gold: Sequence[Sentence], predicted: Sequence[Sentence]
) -> list[tuple[int, str] | None] | None:
    """On each side, the sentence and the word where they part, or None past its end.

    We cut raw text ourselves, so there only the signs must be the same.
    """
    by_word = all(map(came_as_tokens, (*gold, *predicted)))
    sides = (
        (
            (unit, index, word)
            for index, sentence in enumerate(side)
            for word in sentence.words
            for unit in ([signs(word)] if by_word else signs(word))
        )
        for side in (gold, predicted)
    )
    for ours, theirs in zip_longest(*sides):
        if not (ours and theirs and ours[0] == theirs[0]):
            return [ours and ours[1:], theirs and theirs[1:]]
    return None


def aligned(
    gold: Sequence[Sentence], predicted: Sequence[Sentence], spans: bool
) -> tuple[Sequence[Sentence], list[Sequence[str]]]:
    """The gold, cut so that it can hold the predictions too; and their labels for it."""
    if [s.words for s in gold] == [s.words for s in predicted]:
        return gold, [sentence.labels for sentence in predicted]
    if not spans:
        tags = iter([label for sentence in predicted for label in sentence.labels])
        return gold, [[next(tags) for _ in sentence.words] for sentence in gold]
    found = []
    for start, sentence in zip(starts(predicted), predicted, strict=True):
        edges = _edges(sentence.words, start)
        found += [SpanRange(edges[a], edges[b], kind) for a, b, kind in to_spans(sentence.labels)]
    found = [span for span in found if span.start < span.end]
    words, labels = _cut_at(gold, sorted({edge for span in found for edge in span[:2]}))
    edges = _edges(words, 0)
    place = {edge: at for at, edge in enumerate(edges)}
    given = from_spans(((place[a], place[b], kind) for a, b, kind in found), len(words), "iob2")
    # A sentence's end gives way to a span that runs over it.
    ends = {place[start] for start in starts(gold)}
    ends -= {at for at, label in enumerate(given) if label[0] == "I"}
    bounds = list(pairwise(sorted({0, *ends, len(words)})))
    return [Sentence(words[a:b], labels[a:b]) for a, b in bounds], [given[a:b] for a, b in bounds]


def _edges(words: Iterable[str], start: int) -> list[int]:
    return list(accumulate(map(len, map(signs, words)), initial=start))


def _cut_at(gold: Sequence[Sentence], cuts: list[int]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """All its words and their labels in IOB2, with a word in pieces if it has a cut inside."""
    whole = [word for sentence in gold for word in sentence.words]
    tags = (label for sentence in gold for label in convert(sentence.labels, "iob2"))
    words, labels = [], []
    for word, label, (start, end) in zip(whole, tags, pairwise(_edges(whole, 0)), strict=True):
        inside = cuts[bisect_right(cuts, start) : bisect_right(cuts, end - 1)]
        pieces = [signs(word)[a - start : b - start] for a, b in pairwise([start, *inside, end])]
        words += pieces if inside else [word]
        labels += [label, *["I" + label[1:] if label[0] == "B" else label] * len(inside)]
    return tuple(words), tuple(labels)
