"""Scores in words and tables, for a terminal and for a notebook."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

MOST_CONFUSED = 12
SCORES = {
    "f1": "Span F1",
    "precision": "Precision",
    "recall": "Recall",
    "macro_f1": "Macro F1",
    "partial_f1": "F1 of partial matches",
    "accuracy": "Token accuracy",
}
Figures = Mapping[str, Any]


class Listing(NamedTuple):
    """A table whose first `names` columns are text, and the others numbers."""

    title: str
    headers: Sequence[str]
    rows: Sequence[Sequence[object]]
    names: int = 1


def with_interval(value: float, low: float, high: float, sign: str = "") -> str:
    return f"{value:{sign}.2f} [{low:{sign}.1f}, {high:{sign}.1f}]"


def trained_on_text(trained_on: int, sentences: int, score_of_others: float | None) -> str:
    if score_of_others is None:
        return f"It was trained on all {sentences:,} sentences, so this says nothing of new text."
    return (
        f"It was trained on {trained_on:,} of these {sentences:,} sentences. "
        f"On the other {sentences - trained_on:,} it scores {score_of_others:.2f}."
    )


def parts(report: Figures) -> Iterator[Listing | str]:
    """The details first, so that a terminal ends on the scores."""
    if types := report["by_type"]:
        yield Listing(
            "By type",
            ("Type", "P", "R", "F1 [95% interval]", "Gold"),
            [(kind, *_shares(row), f"{row['support']:,}") for kind, row in types.items()],
        )
    if report["confusion"]:
        yield _confusion(report["confusion"], bool(report["mode"]))
    if report["thresholds"]:
        yield threshold_table(report["thresholds"])
    if against := report["against"]:
        yield _breakdown(against)
    over = f"{report['tokens']:,} tokens"
    if report["mode"]:
        how = "ill-formed spans dropped" if report["mode"] == "strict" else "as conlleval counts"
        over = f"{report['spans']:,} gold spans ({report['mode']}: {how}) in {over}"
    scores = [name for name in SCORES if name in report["intervals"]]
    rows = [(SCORES[n], with_interval(report[n], *report["intervals"][n])) for n in scores]
    yield Listing(f"Over {over}", ("", "Score [95% interval]"), rows)
    yield from _notes(report)


def _shares(row: Figures) -> list[str]:
    f1 = with_interval(row["f1"], row["low"], row["high"])
    return [f"{row['precision']:.2f}", f"{row['recall']:.2f}", f1]


def _confusion(counts: Mapping[str, Mapping[str, int]], spans: bool) -> Listing:
    involved = Counter[str]()
    for gold, row in counts.items():
        for given, count in row.items():
            involved.update(dict.fromkeys((gold, given), count * (gold != given)))
    names = sorted(dict(involved.most_common(MOST_CONFUSED)), key=lambda name: (name == "O", name))
    title = "Gold down, predicted across" + "; O is no span" * spans
    title += f". The {len(names)} most confused of {len(involved)}" * (len(names) < len(involved))
    rows = [(a, *(counts.get(a, {}).get(b, "") for b in names)) for a in names]
    return Listing(title, ("", *names), rows)


def threshold_table(rows: Iterable[Figures]) -> Listing:
    names = ("precision", "recall", "f1")
    return Listing(
        "If the spans below a confidence are dropped",
        ("At least", "Spans kept", "Precision", "Recall", "F1"),
        [
            (
                f"{row['threshold']:g}",
                f"{row['kept']:,}",
                *(with_interval(row[name], *row["intervals"][name]) for name in names),
            )
            for row in rows
        ],
    )


def _breakdown(against: Figures) -> Listing:
    return Listing(
        "F1 within each part. The intervals allow for no choice among the rows",
        ("By", "Part", "Gold", *against["names"], "Difference [95% interval]"),
        [
            (
                *(row["by"], row["part"], f"{row['gold']:,}"),
                *(f"{row['score']:.2f}", f"{row['other']:.2f}", _difference(row)),
            )
            for row in against["breakdown"]
        ],
        names=2,
    )


def _difference(row: Figures) -> str:
    return with_interval(row["difference"], row["low"], row["high"], "+")


def _notes(report: Figures) -> Iterator[str]:
    if report["calibration"] and report["trained_on"] is None:
        yield "This tagger is too old to know whether it was trained on these sentences."
    elif count := report["trained_on"]:
        yield trained_on_text(count, report["sentences"], report["score_of_others"])
    if count := report["unknown_labels"]:
        yield f"Words labelled ?: {count:,}. They, and spans that may hold one, are not scored."
    if count := report["unreachable_spans"]:
        yield f"Gold spans that no tokens match: {count:,}. Each counts as a missed token."
    for unit, found in report["calibration"].items():
        if found:
            excess = found["confidence"] - found["correct"]
            yield (
                f"Calibration error of {unit} {found['error']:.2f} (on average, confidence is "
                f"{abs(excess):.2f} too {'high' if excess > 0 else 'low'})"
            )
    if against := report["against"]:
        first, second = against["names"]
        verdict = "cannot tell them apart" if against["p_value"] >= 0.05 else "tell them apart"
        yield (
            f"The score of {first} minus that of {second}: {_difference(against)}. These sentences "
            f"{verdict}. The interval leaves out the luck of training."
        )
        if count := against["trained_on"]:
            yield f"Of these sentences, {second} was trained on {count:,}, which flatters it."
    if report["synthetic"]:
        yield "This tagger was trained on synthetic data: its scores are no evidence."


def _table(listing: Listing, style: str) -> str:
    from tabulate import tabulate

    align = ["left" if at < listing.names else "right" for at in range(len(listing.headers))]
    return tabulate(listing.rows, listing.headers, style, disable_numparse=True, colalign=align)


def as_text(shown: Iterable[Listing | str]) -> str:
    lines = (p if isinstance(p, str) else f"{p.title}:\n{_table(p, 'simple')}\n" for p in shown)
    return "\n".join(lines).rstrip()


def for_a_notebook(report: Figures) -> list[Listing | str]:
    """The scores first, as a notebook is read from the top."""
    shown = list(parts(report))
    scores = max(at for at, part in enumerate(shown) if isinstance(part, Listing))
    return shown[scores:] + shown[:scores]


def as_html(shown: Iterable[Listing | str]) -> str:
    """tabulate escapes each cell. Without the two classes, Jupyter reads $...$ as mathematics."""
    body = "".join(
        f"<p>{escape(p)}</p>"
        if isinstance(p, str)
        else f"<p><b>{escape(p.title)}</b></p>{_table(p, 'html')}"
        for p in shown
    )
    return f'<div class="mathjax_ignore tex2jax_ignore">{body}</div>'
