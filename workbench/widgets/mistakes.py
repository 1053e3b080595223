"""What a run gets wrong on its test split: plain counts, with no HTML."""

import os
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.catalogue import CATALOGUE
from workbench.data.corpus import Corpus, load_corpus, subset
from workbench.data.schemes import SpanRange, to_spans
from workbench.data.sources import availability
from workbench.errors import InputError
from workbench.tagging.setup import READER_SETTINGS

KINDS = ("correct", "wrong type", "wrong boundary", "wrong type and boundary", "missed", "spurious")

Run = Mapping[Any, Any]
"""A row of the table of runs, with None where it has no value."""


class Mistakes(NamedTuple):
    predicted: Sequence[Sequence[str]]
    wrong: set[int]
    """The test sentences that hold a mistake."""
    confusion: Counter[tuple[str, str]]
    """Words, by gold and predicted class: their span's type if it has one, else their label."""
    kinds: Counter[str]
    """Spans, by KINDS. It is empty if the labels are not span tags."""
    seen: Counter[tuple[bool, bool]]
    """Gold spans (or words), by whether training had all their words and whether they are found."""


def find_corpus(run: Run, folders: Sequence[Path]) -> Corpus:
    """The very data of a run, by its hash. A record names files, but never their folder."""
    name = run["corpus"].removesuffix(f" ({run['data'][:6]})")
    options = {key: run[key] for key in ("task", "split", *READER_SETTINGS) if run[key] is not None}

    def places(file: str | None) -> list[Any]:
        return [f / file for f in folders if os.access(f / file, os.R_OK)] if file else [None]

    files = [name, *places(name)], places(run["dev_file"]), places(run["test_file"])
    for source, dev, test in product(*files):
        with suppress(InputError):
            if availability(source, run["task"]) == "present":
                corpus = load_corpus(source, dev=dev, test=test, **options)
                if corpus.fingerprint == run["data"]:
                    return corpus
    cure = "Give the folder that holds it as the parameter data_folders"
    if name in CATALOGUE:
        cure = f"Call load_corpus({name!r}) to fetch it, or set WORKBENCH_DATA"
    raise InputError(f"The corpus {name} is not at hand, or has changed since this run. {cure}.")


def count_mistakes(run: Run, corpus: Corpus, predicted: Sequence[Sequence[str]]) -> Mistakes:
    trained_on = subset(corpus.train, run["fraction"], run["seed"])
    known = {word for sentence in trained_on for word in sentence.words}
    if corpus.task == "segmentation":  # nearly every character is seen: what counts is the word
        known = {"".join(s.words[a:b]) for s in trained_on for a, b, _ in to_spans(s.labels)}
    found = Mistakes(predicted, set(), Counter(), Counter(), Counter())
    for index, (sentence, labels) in enumerate(zip(corpus.test, predicted, strict=True)):
        words, gold = sentence.words, sentence.labels
        if corpus.scheme is None:
            found.confusion.update(zip(gold, labels, strict=True))
            right = list(map(str.__eq__, gold, labels))
            found.seen.update(zip(map(known.__contains__, words), right, strict=True))
        else:
            wanted, given = to_spans(gold), to_spans(labels)
            classes = _classes(gold, wanted), _classes(labels, given)
            found.confusion.update(zip(*classes, strict=True))
            found.kinds.update(kinds := list(span_kinds(wanted, given)))
            right = [kind == "correct" for kind in kinds]
            for (start, end, _), correct in zip(wanted, right, strict=False):
                own = words[start:end]
                own = ("".join(own),) if corpus.task == "segmentation" else own
                found.seen[known.issuperset(own), correct] += 1
        if not all(right):
            found.wrong.add(index)
    return found


def _classes(labels: Sequence[str], spans: Sequence[SpanRange]) -> list[str]:
    classes = ["O"] * len(labels)
    for start, end, kind in spans:
        classes[start:end] = [kind] * (end - start) if kind else labels[start:end]
    return classes


def span_kinds(gold: Sequence[SpanRange], predicted: Sequence[SpanRange]) -> Iterator[str]:
    """What became of each gold span, and then "spurious" for each prediction that meets none."""
    owner = {index: span for span in predicted for index in range(span.start, span.end)}
    untouched = set(predicted)
    for span in gold:
        met = {owner[index] for index in range(span.start, span.end) if index in owner}
        untouched -= met
        if span in met:
            yield "correct"
        elif not met:
            yield "missed"
        elif any(other[:2] == span[:2] for other in met):
            yield "wrong type"
        elif any(other.type == span.type for other in met):
            yield "wrong boundary"
        else:
            yield "wrong type and boundary"
    yield from ["spurious"] * len(untouched)
