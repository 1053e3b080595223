"""Figures that set a score beside its price: in trials, in weights and in seconds."""

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from workbench.study.show.doubts import figure_notes
from workbench.study.show.names import named_trials, with_variants
from workbench.study.show.style import STYLE, add_legend, looks, metric_name, panels_for, wrapped
from workbench.study.stats.estimates import expected_best
from workbench.study.stats.qualifiers import synthetic_note

MOST_DATASETS = 6
_PRICES = {"parameters": "Weights", "seconds": "Seconds a run"}


@rc_context(STYLE)
def budget_plot(trials: pd.DataFrame) -> Figure:
    """The best dev score to expect from a number of trials. A failed trial scores 0."""
    trials = named_trials(trials.assign(dev=trials["dev"].fillna(0)))
    datasets = list(trials.groupby("dataset", sort=False))[:MOST_DATASETS]
    look = looks(trials["model"])
    figure, all_axes = panels_for(synthetic_note(trials), len(datasets), 2.6)
    for axes, (name, members) in zip(all_axes, datasets, strict=True):
        for model, cell in members.groupby("model", sort=False):
            searches = cell.groupby(["search", "seed"])["dev"]
            best = np.mean([expected_best(scores) for _, scores in searches], axis=0)
            style = {"lw": 1.2, "ms": 4, "markevery": len(best) // 12 + 1, **look[str(model)]}
            axes.plot(range(1, len(best) + 1), best, label=model, **style)
        axes.set(title=wrapped(name), xlabel="Trials")
        axes.set_ylabel(f"Expected best dev {metric_name(members.dropna(subset='metric'))}")
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(axis="y")
    add_legend(figure)
    return figure


@rc_context(STYLE)
def cost_plot(runs: pd.DataFrame) -> Figure | None:
    """Each model's test score against its weights and its seconds: mean ± sd over seeds."""
    notes = figure_notes(runs)
    runs = with_variants(runs.dropna(subset="test"))
    datasets = list(runs.groupby("dataset", sort=False))[:MOST_DATASETS]
    if not datasets:
        return None
    cases = [(name, members, price) for name, members in datasets for price in _PRICES]
    look = looks(runs["model"])
    figure, all_axes = panels_for(notes, len(cases), 2.4, columns=2, sharey="row")
    for axes, (name, members, price) in zip(all_axes, cases, strict=True):
        for model, cell in members.groupby("model", sort=False):
            score, style = cell["test"].astype(float), look[str(model)]
            axes.errorbar(cell[price].mean(), score.mean(), score.std(), lw=1, color=style["color"])
            axes.plot(cell[price].mean(), score.mean(), ls="", ms=6, label=model, **style)
        axes.set(title=wrapped(name), xlabel=_PRICES[price])
        axes.xaxis.set_major_locator(MaxNLocator(4))
        if price == "parameters":
            axes.set_ylabel(f"Test {metric_name(members)}, ± sd")
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.grid()
    add_legend(figure)
    return figure
