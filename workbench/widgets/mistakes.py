"""What a run gets wrong on its test split: plain counts, with no HTML."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from workbench.data.corpora.catalogue import CATALOGUE
from workbench.data.corpora.holdout import last_tenths, spread_tenths
from workbench.data.corpora.sources import availability
from workbench.data.corpus import Corpus, in_language, read_corpus
from workbench.data.reading.options import Reading
from workbench.errors import InputError
from workbench.study.stats.breakdown import RunRow
from workbench.tagging.scoring import Fate, judged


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
    name = run["corpus"]
    bare = re.sub(r" \([^()]*\)$", "", name)  # a study adds to a name that several corpora share

    def places(file: str | None) -> list[Any]:
        return [f / file for f in folders if os.access(f / file, os.R_OK)] if file else [None]

    files = (
        [name, *places(name), bare, *places(bare)],
        places(run["dev_file"]),
        places(run["test_file"]),
    )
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


def count_mistakes(
    corpus: Corpus, predicted: Sequence[Sequence[str]], known: set[str] | None
) -> Mistakes:
    """`known` has the words that training saw, where that can be told."""
    spans = bool(corpus.scheme)
    found = Mistakes(predicted, {}, Counter(), Counter(), Counter())
    for index, (fates, unscored) in enumerate(judged(corpus.test, predicted, spans=spans)):
        gold = _classes(corpus.test[index].labels, (fate for fate in fates if fate.is_gold))
        given = _classes(predicted[index], (fate for fate in fates if fate.is_predicted))
        found.confusion.update(
            (gold[at], given[at]) for at in range(len(gold)) if at not in unscored
        )
        # A wrong prediction that meets a gold span is listed with that.
        for fate in (fate for fate in fates if fate.is_gold or fate.kind == "spurious"):
            if corpus.task == "segmentation":
                fate = fate._replace(words=["".join(fate.words)])
            found.kinds.update([fate.kind] * spans)
            if fate.is_gold and known is not None:
                found.seen[known.issuperset(fate.words), fate.kind == "correct"] += 1
            if fate.kind != "correct":
                found.wrong.setdefault(index, []).append(fate)
    return found


def labels_of(fate: Fate) -> list[str]:
    return [fate.span.type, *fate.instead]


def _classes(labels: Sequence[str], fates: Iterable[Fate]) -> list[str]:
    classes = ["O"] * len(labels)
    for start, end, kind in (fate.span for fate in fates):
        classes[start:end] = [kind] * (end - start) if kind else labels[start:end]
    return classes
