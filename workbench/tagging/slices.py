"""The parts of a score: by label, span length, unseen words and sentence length."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from workbench.data.sentence import Sentence
from workbench.tagging.scoring import Fate, Judged

Slice = tuple[str, str]  # what it goes by, and which part it is

MOST_LABELS = 20
_SPAN_LENGTHS = {1: "1", 2: "2", 3: "3", 10**9: "4 or more"}
_SENTENCE_LENGTHS = {10: "1 to 10", 20: "11 to 20", 40: "21 to 40", 10**9: "over 40"}
_ORDER = ("all", "label", "span length", "words", "sentence length")


def slice_counts(
    gold: Sequence[Sentence],
    scored: Iterable[Judged],
    known: set[str] | None,
    *,
    spans: bool,
    segmenting: bool,
) -> dict[Slice, np.ndarray]:
    """For each slice, [sentences, 3]: its correct, predicted and gold spans, or else words."""

    def slices(sentence: Sentence, fate: Fate) -> Iterator[Slice]:
        yield "all", ""
        if not segmenting:
            yield "label", fate.span.type
        if spans:
            yield "span length", _bucket(_SPAN_LENGTHS, len(fate.words))
        if known is not None:
            seen = known.issuperset(["".join(fate.words)] if segmenting else fate.words)
            yield "words", "seen" if seen else "unseen"
        yield "sentence length", _bucket(_SENTENCE_LENGTHS, len(sentence))

    counts: dict[Slice, np.ndarray] = defaultdict(lambda: np.zeros((len(gold), 3), np.int32))
    for index, (sentence, (fates, _)) in enumerate(zip(gold, scored, strict=True)):
        for fate in fates:
            for part in slices(sentence, fate):
                counts[part][index] += fate.counts
    return counts


def _bucket(names: dict[int, str], length: int) -> str:
    return list(names.values())[bisect_left(list(names), length)]


def shown_slices(counts: Mapping[Slice, np.ndarray]) -> dict[Slice, int]:
    """In order, with how much gold each has. Of the labels, only the commonest."""
    gold = {part: int(own[:, 2].sum()) for part, own in counts.items() if own[:, 2].any()}
    labels = sorted((part for part in gold if part[0] == "label"), key=lambda part: -gold[part])
    names = [*_SPAN_LENGTHS.values(), *_SENTENCE_LENGTHS.values(), "seen", "unseen", ""]
    others = sorted(gold.keys() - {*labels}, key=lambda part: names.index(part[1]))
    parts = sorted([*labels[:MOST_LABELS], *others], key=lambda part: _ORDER.index(part[0]))
    return {part: gold[part] for part in parts}
