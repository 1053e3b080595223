"""Figures from a table of runs. Each function returns a matplotlib figure and saves nothing."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from workbench.runs.keys import PLACES
from workbench.runs.store import SETTING_COLUMNS
from workbench.study.claims import Contrast, gap
from workbench.study.show.doubts import figure_notes
from workbench.study.show.names import with_variants
from workbench.study.show.style import STYLE, add_legend, looks, metric_name, panels_for, wrapped
from workbench.study.stats.contrasts import AVERAGE, Measured, measure
from workbench.study.stats.qualifiers import synthetic_note
from workbench.study.stats.selection import evidence, setting_text, with_datasets

MOST_PANELS = 6
KEY = "Mean and 95% interval, in points; a dot is a seed"


def _gaps(
    runs: pd.DataFrame, baseline: str | None, ats: Sequence[dict[str, Any]], value: str = "test"
) -> dict[str, dict[tuple[str, int], Measured]]:
    """Panel -> (model, index into `ats`) -> its gap to the baseline. Many datasets are averaged."""
    panels: dict[str, dict[tuple[str, int], Measured]] = {}
    for model in runs["model"].unique():
        for index, at in enumerate(ats):
            own = Contrast(model, [(1, {"model": model, **at})], value=value)
            for one in measure(runs, gap(model, baseline, value=value, **at) if baseline else own):
                panels.setdefault(one.scope, {})[model, index] = one
    averages = {scope: gaps for scope, gaps in panels.items() if scope.startswith(AVERAGE)}
    datasets = {scope: gaps for scope, gaps in panels.items() if scope not in averages}
    if len(datasets) > MOST_PANELS:
        return averages
    pooled = with_datasets(evidence(runs), swept=ats[0])["dataset"].nunique()
    return datasets | ({AVERAGE: panels[AVERAGE]} if pooled > 1 and AVERAGE in panels else {})


def _baseline(runs: pd.DataFrame, wanted: str) -> str:
    return wanted if (runs["model"] == wanted).any() else runs["model"].iloc[0]


def _draw_gap(axes: Axes, one: Measured, place: float, *, upright: bool, **look: Any) -> None:
    """Each seed as a small dot, beside the mean and its interval."""

    def plot(values: Any, offset: float = 0.0, **style: Any) -> None:
        places = np.full(len(values), place + offset)
        axes.plot(*((places, values) if upright else (values, places)), **style)

    colour = look["color"]
    plot(one.per_seed, 0.045 if upright else 0.25, color=colour, marker=".", ls="", ms=5, alpha=0.6)
    plot(one.estimate.interval, color=colour, lw=1.5)
    plot([one.estimate.value], ls="", ms=6, **look)


@rc_context(STYLE)
def difference_plot(
    runs: pd.DataFrame, baseline: str = "vanilla", *, value: str = "test"
) -> Figure | None:
    """Each model's difference from the baseline; None if there is no other model."""
    baseline = _baseline(runs, baseline)
    if not (panels := _gaps(runs, baseline, [{}], value)):
        return None
    models = [model for model in runs["model"].unique() if model != baseline]
    look = looks(runs["model"])
    figure, all_axes = panels_for(
        figure_notes(runs), len(panels), 0.6 + 0.3 * len(models), sharey=True
    )
    for axes, (scope, gaps) in zip(all_axes, panels.items(), strict=True):
        axes.axvline(0, color=look[baseline]["color"], lw=0.8)
        for (model, _), one in gaps.items():
            _draw_gap(axes, one, models.index(model), upright=False, **look[model])
        axes.set_yticks(range(len(models)), models)
        axes.set(title=wrapped(scope), ylim=(len(models) - 0.4, -0.6))
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
        axes.grid(axis="x")
    score = f"{value.capitalize()} {metric_name(runs)}"
    figure.supxlabel(f"{score} minus that of {baseline}\n{KEY}", fontsize=9)
    return figure


@rc_context(STYLE)
def trend_plot(
    runs: pd.DataFrame, setting: str, label: str, baseline: str | None = "vanilla"
) -> Figure | None:
    """At each value of a setting, each model's difference from the baseline, or else its score."""
    runs = with_datasets(runs)
    column = runs[SETTING_COLUMNS.get(setting, setting)].replace("", None)
    baseline, values = baseline and _baseline(runs, baseline), sorted(column.dropna().unique())
    values = [None] * (setting in PLACES and column.hasnans) + values  # as with no vectors
    if not (panels := _gaps(runs, baseline, [{setting: value} for value in values])):
        return None
    models = [model for model in runs["model"].unique() if model != baseline]
    look = looks(runs["model"])
    figure, all_axes = panels_for(figure_notes(runs), len(panels), 2.6)
    for axes, (scope, gaps) in zip(all_axes, panels.items(), strict=True):
        if baseline:
            axes.axhline(0, color=look[baseline]["color"], lw=0.8, label=baseline)
        for rank, model in enumerate(models):
            shift = 0.5 * ((rank + 0.5) / len(models) - 0.5)
            line = {index + shift: one for (name, index), one in gaps.items() if name == model}
            means = [one.estimate.value for one in line.values()]
            axes.plot(list(line), means, color=look[model]["color"], lw=0.8, ls=":")
            for place, one in line.items():
                _draw_gap(axes, one, place, upright=True, label=model, **look[model])
        ticks = [
            f"{100 * v:g}%" if setting == "fraction" else setting_text(v) or "none" for v in values
        ]
        axes.set_xticks(range(len(values)), ticks)
        axes.set(title=wrapped(scope), xlabel=label, xlim=(-0.5, len(values) - 0.5))
        axes.grid(axis="y")
    against = f" minus that of {baseline}" if baseline else ""
    figure.supylabel(f"Test {metric_name(runs)}{against}", fontsize=9)
    figure.supxlabel(KEY, fontsize=9)
    add_legend(figure)
    return figure


@rc_context(STYLE)
def gain_plot(runs: pd.DataFrame, gains: Mapping[str, tuple[str, str]]) -> Figure | None:
    """By title, one model's lead over another against the amount of data: a line a corpus."""
    models = set(runs["model"])
    if not (gains := {title: pair for title, pair in gains.items() if models.issuperset(pair)}):
        return None
    corpora = with_datasets(runs, swept=["fraction", "inputs"]).groupby("dataset", sort=False)
    look, fractions = looks(map(str, corpora.groups)), sorted(runs["fraction"].unique())
    figure, all_axes = panels_for(figure_notes(runs), len(gains), 2.8, sharey=True)
    for axes, (title, (model, other)) in zip(all_axes, gains.items(), strict=True):
        axes.axhline(0, color="black", lw=0.8)
        for rank, (name, own) in enumerate(corpora):
            shift, style = 1.12 ** (rank - (len(corpora) - 1) / 2), look[str(name)]
            gaps = (next(measure(own, gap(model, other, fraction=f)), None) for f in fractions)
            line = {f * shift: one.estimate for f, one in zip(fractions, gaps, strict=True) if one}
            axes.plot(list(line), [one.value for one in line.values()], lw=1, label=name, **style)
            for place, one in line.items():
                axes.plot([place, place], one.interval, color=style["color"], lw=1.5)
        axes.set(title=f"{title}\n({model} minus {other})", xscale="log")
        axes.set_xticks(fractions, [f"{100 * fraction:g}%" for fraction in fractions])
        axes.set_xmargin(0.15)
        axes.minorticks_off()
        axes.grid(axis="y")
    all_axes[0].set_ylabel(f"Points of test {metric_name(runs)}")
    figure.supxlabel("Share of the training data. Bars are 95% intervals.", fontsize=9)
    add_legend(figure)
    return figure


@rc_context(STYLE)
def time_plot(runs: pd.DataFrame, times: dict[str, str]) -> Figure:
    """A bar a model for each of the columns in `times`, which maps them to axis labels."""
    runs = with_variants(runs)
    models, look = list(runs["model"].unique()), looks(runs["model"])
    datasets = runs.groupby("dataset", sort=False)
    cases = [(str(name), members, column) for name, members in datasets for column in times]
    figure, all_axes = panels_for(
        synthetic_note(runs), len(cases), 0.6 + 0.3 * len(models), sharey=True
    )
    for axes, (name, members, column) in zip(all_axes, cases, strict=True):
        for model, cell in members.groupby("model"):
            place, colour = models.index(model), look[str(model)]["color"]
            axes.barh(place, cell[column].mean(), 0.7, color=colour)
            axes.plot(cell[column], [place] * len(cell), "o", ms=3.5, mfc="white", mec="black")
        axes.set_yticks(range(len(models)), models)
        axes.set(title=wrapped(name), xlabel=times[column], ylim=(len(models) - 0.4, -0.6))
        axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
        axes.grid(axis="x")
    figure.supxlabel("Mean over seeds; a dot is a seed", fontsize=9)
    return figure


@rc_context(STYLE)
def search_plot(searches: dict[str, pd.DataFrame]) -> Figure | None:
    """The dev score against each searched setting; a dot is a seed's mean over all else."""
    if not (searches := {name: evidence(runs) for name, runs in searches.items() if len(runs)}):
        return None
    everything = pd.concat(searches.values())
    look = looks(everything["model"])
    figure, all_axes = panels_for(synthetic_note(everything), len(searches), 2.3)
    for axes, (setting, runs) in zip(all_axes, searches.items(), strict=True):
        values = sorted(runs[setting].unique())
        for model, members in runs.groupby("model", sort=False):
            seeds = members.groupby([setting, "seed"])["dev"].mean().droplevel("seed")
            means, style = seeds.groupby(level=0).mean(), look[str(model)]
            axes.plot(seeds.index.map(values.index), seeds, ".", color=style["color"], alpha=0.4)
            axes.plot(means.index.map(values.index), means, label=model, lw=1, ms=5, **style)
        axes.set_xticks(range(len(values)), map(setting_text, values))
        axes.set(xlabel=setting, xlim=(-0.3, len(values) - 0.7))
        axes.grid(axis="y")
    figure.supylabel(f"Dev {metric_name(everything)}; a dot is a seed", fontsize=9)
    add_legend(figure)
    return figure


@rc_context(STYLE)
def curve_plot(runs: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    """The dev score after each epoch: a thin line a seed, and a thick one for their mean."""
    runs = with_variants(runs)
    datasets = runs.groupby("dataset", sort=False)
    look = looks(runs["model"])
    figure, all_axes = panels_for(figure_notes(runs), len(datasets), 2.6)
    for axes, (name, members) in zip(all_axes, datasets, strict=True):
        points = curves[["key", "epoch", "dev"]].dropna().merge(members[["key", "model"]])
        for model, cell in points.groupby("model", sort=False):
            seeds, style = cell.pivot(index="epoch", columns="key", values="dev"), look[str(model)]
            axes.plot(seeds, color=style["color"], lw=0.4, alpha=0.4)
            means = seeds.mean(axis="columns", skipna=False)
            axes.plot(means, label=model, lw=1.3, ms=4, markevery=len(means) // 10 + 1, **style)
        # The first epochs would squeeze the differences that matter into a sliver.
        late = points[points["epoch"] > points["epoch"].max() / 4]["dev"]
        margin = 0.1 * (late.max() - late.min()) + 0.1
        axes.set(title=wrapped(name), xlabel="Epoch", ylabel=f"Dev {metric_name(members)}")
        axes.set_ylim(late.min() - margin, min(points["dev"].max() + margin, 100))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.grid(axis="y")
    add_legend(figure)
    return figure
