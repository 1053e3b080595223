"""The qualifiers in plain words: a few beside a verdict, and once in full beneath its table."""

from collections.abc import Collection, Iterable

import pandas as pd

from workbench.study.stats import qualifiers
from workbench.study.stats.contrasts import Measured
from workbench.study.stats.selection import decoding

_WORDS = {
    qualifiers.UNTUNED: (
        "not tuned",
        "had no search, so a gap may show only which model the recipe suits. Give each `trials`",
    ),
    qualifiers.UNEQUAL: ("unequally tuned", "had fewer trials than the others"),
    qualifiers.ONE_SEARCH: (
        "one search",
        "take their settings from one search for all seeds. The intervals leave out its luck, "
        "and are too narrow",
    ),
    qualifiers.UNCONVERGED: ("still learning", "had not converged, so more epochs may move a gap"),
    qualifiers.UNLEARNED: (
        "runs failed to learn",
        "score less on dev than each word's most frequent label does",
    ),
    qualifiers.CONTROL_FAILED: ("equal models differ", ""),
}


def qualified(verdict: str, names: str) -> str:
    """`names` are qualifiers, with commas between."""
    words = [_WORDS[name][0] for name in names.split(", ") if name]
    return f"{verdict} ({', '.join(words)})" if words else verdict


def run_doubts(runs: pd.DataFrame, only: Collection[str] = _WORDS) -> list[str]:
    """A note for each shortcoming, which counts its runs, model by model unless it is of all."""
    notes = []
    for name, marked in qualifiers.shortcomings(runs).items():
        counts = marked.groupby(runs["model"].to_numpy(), sort=False).sum()
        models = ", ".join(f"{count} of {model}" for model, count in counts[counts > 0].items())
        some = f"{marked.sum()} of {len(runs)} runs" + f" ({models})" * (len(counts) > 1)
        label, meaning = _WORDS[name]
        if name in only:
            notes.append(f"{label.capitalize()}: {'all runs' if marked.all() else some} {meaning}.")
    return notes


def control_doubts(failed: Iterable[Measured]) -> list[str]:
    gaps: dict[str, dict[str, str]] = {}
    for one in failed:
        datasets = one.runs["dataset"].unique()
        where = f"on {datasets[0]}" if len(datasets) == 1 else f"over {len(datasets)} datasets"
        pair = " and ".join(one.runs["model"].unique())
        gaps.setdefault(pair, {})[f"{abs(one.estimate.value):.2f} {where}"] = ""
    return [
        f"Equal models differ: {pair} ought to tie, yet lie apart by {'; '.join(own)}. "
        "So a gap of that size may come from how a model trains, and not from what it can express."
        for pair, own in gaps.items()
    ]


def all_doubts(runs: pd.DataFrame, value: str) -> list[str]:
    """For a table that has no verdicts beside it."""
    failed = filter(qualifiers.differs, qualifiers.control_gaps(runs, value=value))
    return [*run_doubts(runs), *control_doubts(failed)]


def figure_notes(runs: pd.DataFrame) -> list[str]:
    kind = decoding(runs)
    return [*qualifiers.synthetic_note(runs), *[f"Decoded {kind} constraints."] * bool(kind)]


DECODINGS = {
    "with": ["With constraints: only well-formed spans can be emitted, as `train` ships a tagger."],
    "without": ["Without constraints: ill-formed spans can be emitted, as in the papers."],
    "with and without": [
        "With constraints, only well-formed spans can be emitted, as `train` ships a tagger. "
        "The papers' models are without."
    ],
}
