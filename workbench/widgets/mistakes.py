"""What a run gets wrong on its test split: plain counts, with no HTML."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.corpora.catalogue import CATALOGUE
from workbench.data.corpora.holdout import last_tenths, spread_tenths
from workbench.data.corpora.sources import availability
from workbench.data.corpus import Corpus, in_language, read_corpus
from workbench.data.reading.base import Reading
from workbench.data.schemes import SpanRange, to_spans
from workbench.data.sentence import Sentence, unreachable_spans
from workbench.errors import InputError
from workbench.study.stats.breakdown import RunRow, known_words

KINDS = ("correct", "wrong type", "wrong boundary", "wrong type and boundary", "missed", "spurious")
WRONG_LABEL = "wrong label"


class Fate(NamedTuple):
    """What became of a gold span, a prediction that meets none, or a word with no span tag."""

    kind: str
    words: Sequence[str]
    labels: Sequence[str]
    """The gold label or type, and then any others that were predicted."""


class Mistakes(NamedTuple):
    predicted: Sequence[Sequence[str]]
    wrong: dict[int, list[Fate]]
    """The mistakes of each test sentence that holds any."""
    confusion: Counter[tuple[str, str]]
    """Words, by gold and predicted class: their span's type if it has one, else their label."""
    kinds: Counter[str]
    """Spans, by KINDS. It is empty if the labels are not span tags."""
    seen: Counter[tuple[bool, bool]]
    """Gold spans (or words), by whether training had all their words and whether they are found."""


def corpus_of(run: RunRow, folders: Sequence[Path]) -> Corpus:
    """The very data of a run, by its hash. A record names files, but never their folder."""
    name = run["corpus"].removesuffix(f" ({run['data'][:6]})")

    def places(file: str | None) -> list[Any]:
        return [f / file for f in folders if os.access(f / file, os.R_OK)] if file else [None]

    files = [name, *places(name)], places(run["dev_file"]), places(run["test_file"])
    # Older runs were tested on the ends of a user's files.
    for holdout, source, dev, test in product((spread_tenths, last_tenths), *files):
        with suppress(InputError):
            if availability(source, run["task"]) == "present":
                others = {"dev": dev, "test": test}
                corpus = read_corpus(source, Reading.among(run), others, run["split"], holdout)
                corpus = in_language(corpus, run["language"]) if run["language"] else corpus
                if corpus.fingerprint == run["data"]:
                    return corpus
    cure = "Give the folder that holds it as the parameter data_folders"
    if name in CATALOGUE:
        cure = f"Call load_corpus({name!r}) to fetch it, or set WORKBENCH_DATA"
    raise InputError(f"The corpus {name} is not at hand, or has changed since this run. {cure}.")


def count_mistakes(run: RunRow, corpus: Corpus, predicted: Sequence[Sequence[str]]) -> Mistakes:
    known = known_words(run, corpus)
    found = Mistakes(predicted, {}, Counter(), Counter(), Counter())
    for index, (sentence, labels) in enumerate(zip(corpus.test, predicted, strict=True)):
        gold = sentence.labels
        if corpus.scheme is None:
            found.confusion.update(zip(gold, labels, strict=True))
            outcomes = [
                Fate("correct" if ours == theirs else WRONG_LABEL, [word], [theirs, ours])
                for word, theirs, ours in zip(sentence.words, gold, labels, strict=True)
            ]
        else:
            wanted, given = to_spans(gold), to_spans(labels)
            classes = _classes(gold, wanted), _classes(labels, given)
            found.confusion.update(zip(*classes, strict=True))
            outcomes = list(span_outcomes(sentence, wanted, given))
            found.kinds.update(outcome.kind for outcome in outcomes)
        for outcome in outcomes:
            if corpus.task == "segmentation":
                outcome = outcome._replace(words=["".join(outcome.words)])
            if outcome.kind != "spurious":
                found.seen[known.issuperset(outcome.words), outcome.kind == "correct"] += 1
            if outcome.kind != "correct":
                found.wrong.setdefault(index, []).append(outcome)
    return found


def _classes(labels: Sequence[str], spans: Sequence[SpanRange]) -> list[str]:
    classes = ["O"] * len(labels)
    for start, end, kind in spans:
        classes[start:end] = [kind] * (end - start) if kind else labels[start:end]
    return classes


def span_outcomes(
    sentence: Sentence, gold: Sequence[SpanRange], predicted: Sequence[SpanRange]
) -> Iterator[Fate]:
    """What became of each gold span, and then each prediction that meets none."""
    owner = {index: span for span in predicted for index in range(span.start, span.end)}
    untouched = set(predicted)
    for span in gold:
        met = {owner[index] for index in range(span.start, span.end) if index in owner}
        untouched -= met
        types = [span.type, *sorted({other.type for other in met} - {span.type})]
        yield Fate(_kind(span, met), sentence.words[span.start : span.end], types)
    for text, kind in unreachable_spans(sentence):
        yield Fate("missed", text.split(), [kind])
    for start, end, kind in sorted(untouched):
        yield Fate("spurious", sentence.words[start:end], [kind])


def _kind(gold: SpanRange, met: set[SpanRange]) -> str:
    if not met:
        return "missed"
    if any(other[:2] == gold[:2] for other in met):
        return "correct" if gold in met else "wrong type"
    same_type = any(other.type == gold.type for other in met)
    return "wrong boundary" if same_type else "wrong type and boundary"
