"""What is checked of every run: that it learned, converged and gives well-formed spans."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from workbench.data.corpus import Corpus
from workbench.data.schemes import UNKNOWN_LABEL, convert, from_spans
from workbench.data.sentence import Sentence
from workbench.tagging.scoring import score
from workbench.tagging.tagset import TagSet

FLAT_GAIN = 1.0  # on dev, over the second half of the epochs
FITTED_LOSS = 0.1  # of the second epoch's; the first's depends on the start


def baseline_score(sentences: Sequence[Sentence], corpus: Corpus) -> float:
    """On dev, each word gets its commonest label in `sentences`; an unseen one, that of all."""
    by_word: dict[str, Counter[str]] = defaultdict(Counter)
    overall = Counter[str]()
    for sentence in sentences:
        labels = convert(sentence.labels, "iob2") if corpus.scheme else sentence.labels
        for word, label in zip(sentence.words, labels, strict=True):
            if label != UNKNOWN_LABEL or not corpus.partial:
                by_word[word][label] += 1
                overall[label] += 1
    guess = {word: counts.most_common(1)[0][0] for word, counts in by_word.items()}
    usual = max(overall, key=overall.__getitem__, default="O")
    predicted = [[guess.get(word, usual) for word in sentence.words] for sentence in corpus.dev]
    return score(corpus.dev, predicted, spans=bool(corpus.scheme)).value


def ill_formed_spans(tagset: TagSet, paths: Iterable[list[int]]) -> int:
    """The spans that are scored only because they are read leniently."""
    count = 0
    for path in paths:
        spans = tagset.spans(path)
        proper = from_spans(spans, len(path), str(tagset.chain_scheme))
        given = [tagset.chain_labels[index] for index in path]
        count += sum(given[start:end] != proper[start:end] for start, end, _ in spans)
    return count


def converged(curve: Sequence[Mapping[str, Any]]) -> bool:
    """Whether a run twice as long would gain under half a point: see benchmarks/convergence.py.

    A falling rate makes the best epoch late in any run, so its place says nothing.
    """
    if len(curve) < 2:
        return False
    scores = [epoch["dev"] or 0.0 for epoch in curve]  # None, where dev was not scored
    is_flat = max(scores) - max(scores[: len(scores) // 2]) < FLAT_GAIN
    return max(scores) > 0 and (is_flat or curve[-1]["loss"] < FITTED_LOSS * curve[1]["loss"])
