"""Whether things said with 80% confidence are right 80% of the time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from workbench.tagging.bootstrap import span_scores
from workbench.tagging.scoring import Judged, as_labels
from workbench.tagging.tagged import Tagged

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BINS = 10
THRESHOLDS = (0, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)


class Claims(NamedTuple):
    """For each label or span that was given: its sentence, its confidence, and if it is right."""

    sentence: np.ndarray
    confidence: np.ndarray
    right: np.ndarray

    @classmethod
    def of(cls, rows: Sequence[tuple[int, float, bool]]) -> Self:
        sentence, confidence, right = np.array(rows, dtype=np.float64).reshape(-1, 3).T
        return cls(sentence.astype(int), confidence, right.astype(bool))


def claims_of(
    scored: Sequence[Judged], tagged: Sequence[Tagged], scheme: str | None
) -> dict[str, Claims]:
    """A confidence is that of a label or span as `tag` shows it, so that is what must be right."""
    tokens, spans = [], []
    for index, ((fates, unscored), result) in enumerate(zip(scored, tagged, strict=True)):
        truth = as_labels((f for f in fates if f.is_gold), len(result.labels), scheme)
        known = (at for at in range(len(truth)) if at not in unscored)
        tokens += [(index, result.confidences[at], truth[at] == result.labels[at]) for at in known]
        right: dict[object, bool] = {f.span: f.is_gold for f in fates if f.is_predicted}
        spans += [(index, s.confidence, right[s[:3]]) for s in result.spans if s[:3] in right]
    return {"tokens": Claims.of(tokens), "spans": Claims.of(spans)}


def by_threshold(spans: Claims, gold: np.ndarray) -> list[dict[str, Any]]:
    """The scores if the spans below each confidence are dropped. `gold` counts each sentence's."""
    rows = []
    for threshold in THRESHOLDS:
        if (kept := spans.confidence >= threshold).any():
            sides = (spans.sentence[kept & spans.right], spans.sentence[kept])
            counts = np.stack([*(np.bincount(own, minlength=len(gold)) for own in sides), gold], 1)
            found = span_scores(counts)
            rows.append(
                {"threshold": threshold, "kept": int(kept.sum())}
                | {name: one.value for name, one in found.items()}
                | {"intervals": {name: list(one[1:]) for name, one in found.items()}}
            )
    return rows


def calibration(claims: Claims) -> dict[str, Any] | None:
    """The expected calibration error, in points of 100.

    It is the gap between mean confidence and share correct in each tenth of the confidence
    range, averaged by how many fall there.
    """
    if not len(claims.right):
        return None
    confidences, right = 100 * claims.confidence, 100.0 * claims.right
    tenth = np.minimum(confidences * BINS // 100, BINS - 1)
    bins = [
        {
            "confidence": float(confidences[inside].mean()),
            "correct": float(right[inside].mean()),
            "count": int(inside.sum()),
        }
        for inside in (tenth == index for index in np.unique(tenth))
    ]
    return {
        "error": sum(b["count"] * abs(b["confidence"] - b["correct"]) for b in bins) / len(right),
        "confidence": float(confidences.mean()),
        "correct": float(right.mean()),
        "bins": bins,
    }


def reliability_figure(report: dict[str, Any]) -> "Figure":
    """The bins of an evaluation report, with how many predictions each rests on."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.6, 5.4), layout="constrained")
    shares, counts = figure.subplots(2, sharex=True, height_ratios=(3, 1))
    shares.plot([0, 100], [0, 100], ":", color="grey", label="perfect")
    styles = {"tokens": ("o-", "#0072B2"), "spans": ("s-", "#D55E00")}
    for unit, found in report["calibration"].items():
        if found:
            line, colour = styles[unit]
            x, y, count = zip(*(row.values() for row in found["bins"]), strict=True)
            shares.plot(x, y, line, color=colour, label=f"{unit}: error {found['error']:.1f}")
            counts.plot(x, count, line, color=colour)
    title = "Reliability" + " (trained on synthetic data)" * report["synthetic"]
    shares.set(title=title, ylabel="Correct (%)")
    shares.legend(frameon=False)
    counts.set(xlabel="Confidence (%)", ylabel="Predictions", yscale="log")
    return figure
