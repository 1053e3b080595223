"""Where one model wins: a difference by label, span length, unseen words and sentence length."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from workbench.data.corpus import Corpus, subset
from workbench.data.schemes import to_spans
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.runs.store import Store
from workbench.study.claims import Selection
from workbench.study.stats.comparison import require_runs
from workbench.study.stats.contrasts import shared_arms
from workbench.study.stats.counts import draw_seed
from workbench.study.stats.estimates import ALPHA, estimate, f1_of, resampled_scores
from workbench.study.stats.qualifiers import shortcomings
from workbench.study.stats.selection import decoding, setting_text
from workbench.tagging.scoring import judged

RunRow = Mapping[Any, Any]
"""A row of the table of runs."""
Slice = tuple[str, str]  # what it goes by, and which part it is

MOST_LABELS = 20
_SPAN_LENGTHS = {1: "1", 2: "2", 3: "3", 10**9: "4 or more"}
_SENTENCE_LENGTHS = {10: "1 to 10", 20: "11 to 20", 40: "21 to 40", 10**9: "over 40"}
_ORDER = ("all", "label", "span length", "words", "sentence length")


def known_words(run: RunRow, corpus: Corpus) -> set[str]:
    sentences = subset(corpus.train, run["fraction"], run["seed"])
    if corpus.task == "segmentation":  # nearly every character is seen: what counts is the word
        return {"".join(s.words[a:b]) for s in sentences for a, b, _ in to_spans(s.labels)}
    return {word for sentence in sentences for word in sentence.words}


def slice_counts(
    corpus: Corpus, predicted: Sequence[Sequence[str]], known: set[str]
) -> dict[Slice, np.ndarray]:
    """For each slice, [sentences, 3]: its correct, predicted and gold spans, or else words."""
    counts: dict[Slice, np.ndarray] = defaultdict(lambda: np.zeros((len(predicted), 3), np.int32))
    scored = judged(corpus.test, predicted, spans=bool(corpus.scheme))
    for index, (sentence, (fates, _)) in enumerate(zip(corpus.test, scored, strict=True)):
        for fate in fates:
            for part in _slices(corpus, sentence, fate.span.type, fate.words, known):
                counts[part][index] += fate.counts
    return counts


def _slices(
    corpus: Corpus, sentence: Sentence, kind: str, words: Sequence[str], known: set[str]
) -> Iterator[Slice]:
    yield "all", ""
    if corpus.task != "segmentation":
        yield "label", kind
    if corpus.scheme:
        yield "span length", _bucket(_SPAN_LENGTHS, len(words))
    seen = known.issuperset(["".join(words)] if corpus.task == "segmentation" else words)
    yield "words", "seen" if seen else "unseen"
    yield "sentence length", _bucket(_SENTENCE_LENGTHS, len(sentence))


def _bucket(names: dict[int, str], length: int) -> str:
    return list(names.values())[bisect_left(list(names), length)]


def breakdown(
    runs: pd.DataFrame,
    first: Selection,
    second: Selection,
    store: Store,
    corpus_of: Callable[[RunRow], Corpus],
) -> pd.DataFrame:
    """The score of `first` minus that of `second` in each slice, on each dataset."""
    require_runs(runs, first, second)
    arms, used = shared_arms(runs, [first, second])
    if used.empty or first == second:
        raise InputError("The two sides must differ, and have test scores on the same data.")
    lines = []
    for dataset, members in used.groupby("dataset", sort=False):
        sides = [arm[arm["dataset"] == dataset].sort_values("seed") for arm in arms]
        if not (shared := set(sides[0]["seed"]) & set(sides[1]["seed"])):
            raise InputError("The two sides need a seed in common.")
        sides = [side[side["seed"].isin(shared)] for side in sides]
        corpus = corpus_of(sides[0].iloc[0].to_dict())
        counts = [
            [
                slice_counts(
                    corpus, store.predictions(run["key"])["labels"], known_words(run, corpus)
                )
                for run in side.to_dict("records")
            ]
            for side in sides
        ]
        about = {
            "dataset": dataset,
            "synthetic": corpus.synthetic,
            "qualifiers": ", ".join(shortcomings(members)),
            "constraints": decoding(members),
            "first": ", ".join(map(setting_text, first.values())),
            "second": ", ".join(map(setting_text, second.values())),
        }
        lines += [about | line for line in _compared(counts, draw_seed(corpus.fingerprint))]
    return pd.DataFrame(lines)


def _compared(counts: list[list[dict[Slice, np.ndarray]]], seed: int) -> Iterator[dict[str, Any]]:
    gold = {part: own[:, 2].sum() for part, own in counts[0][0].items() if own[:, 2].any()}
    labels = sorted((part for part in gold if part[0] == "label"), key=lambda part: -gold[part])
    names = [*_SPAN_LENGTHS.values(), *_SENTENCE_LENGTHS.values(), "seen", "unseen", ""]
    others = sorted(gold.keys() - {*labels}, key=lambda part: names.index(part[1]))
    for part in sorted([*labels[:MOST_LABELS], *others], key=lambda part: _ORDER.index(part[0])):
        sides = [np.stack([run[part] for run in side], axis=1) for side in counts]
        scores = [f1_of(side.sum(axis=0)) for side in sides]
        draws = [resampled_scores(side, seed) for side in sides]
        found = estimate(scores, [1, -1], resampled=draws)
        interval = found.interval
        if found.seeds == 1:
            leads = draws[0].mean(axis=0) - draws[1].mean(axis=0)
            interval = tuple(np.quantile(leads, [ALPHA / 2, 1 - ALPHA / 2]))
        yield {
            **{"by": part[0], "part": part[1], "gold": gold[part], "seeds": found.seeds},
            **{"first_score": scores[0].mean(), "second_score": scores[1].mean()},
            **{"difference": found.value, "low": interval[0], "high": interval[1]},
        }
