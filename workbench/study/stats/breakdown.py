"""Where one model wins: a difference by label, span length, unseen words and sentence length."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

from workbench.data.corpus import Corpus, subset
from workbench.data.schemes import to_spans
from workbench.errors import InputError
from workbench.runs.store import Store
from workbench.study.claims import Selection
from workbench.study.stats.comparison import require_runs
from workbench.study.stats.contrasts import shared_arms
from workbench.study.stats.counts import draw_seed
from workbench.study.stats.estimates import estimate
from workbench.study.stats.qualifiers import shortcomings
from workbench.study.stats.selection import decoding, setting_text
from workbench.tagging.bootstrap import ALPHA, f1_of, resampled_scores
from workbench.tagging.scoring import judged
from workbench.tagging.slices import Slice, shown_slices, slice_counts

RunRow = Mapping[Any, Any]
"""A row of the table of runs."""


def known_words(run: RunRow, corpus: Corpus) -> set[str]:
    sentences = subset(corpus.train, run["fraction"], run["seed"])
    if corpus.task == "segmentation":  # nearly every character is seen: what counts is the word
        return {"".join(s.words[a:b]) for s in sentences for a, b, _ in to_spans(s.labels)}
    return {word for sentence in sentences for word in sentence.words}


def _counts(run: RunRow, corpus: Corpus, store: Store) -> dict[Slice, np.ndarray]:
    spans, segmenting = bool(corpus.scheme), corpus.task == "segmentation"
    scored = judged(corpus.test, store.predictions(run["key"])["labels"], spans=spans)
    known = known_words(run, corpus)
    return slice_counts(corpus.test, scored, known, spans=spans, segmenting=segmenting)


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
        counts = [[_counts(run, corpus, store) for run in s.to_dict("records")] for s in sides]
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
    for part, gold in shown_slices(counts[0][0]).items():
        sides = [np.stack([run[part] for run in side], axis=1) for side in counts]
        scores = [f1_of(side.sum(axis=0)) for side in sides]
        draws = [resampled_scores(side, seed) for side in sides]
        found = estimate(scores, [1, -1], resampled=draws)
        interval = found.interval
        if found.seeds == 1:
            leads = draws[0].mean(axis=0) - draws[1].mean(axis=0)
            interval = tuple(np.quantile(leads, [ALPHA / 2, 1 - ALPHA / 2]))
        yield {
            **{"by": part[0], "part": part[1], "gold": gold, "seeds": found.seeds},
            **{"first_score": scores[0].mean(), "second_score": scores[1].mean()},
            **{"difference": found.value, "low": interval[0], "high": interval[1]},
        }
