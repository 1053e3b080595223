"""Whether things said with 80% confidence are right 80% of the time."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.figure import Figure

BINS = 10


def calibration(trials: Sequence[tuple[float, bool]]) -> dict[str, Any] | None:
    """The expected calibration error of (confidence, was right) pairs, in points of 100.

    It is the gap between mean confidence and share correct in each tenth of the confidence
    range, averaged by how many fall there.
    """
    if not trials:
        return None
    confidences, right = 100 * np.array(trials, dtype=np.float64).T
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
        "error": sum(b["count"] * abs(b["confidence"] - b["correct"]) for b in bins) / len(trials),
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
