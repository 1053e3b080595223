"""Finished runs from every source, as a table of scores and a picture of learning curves."""

import logging
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure

from workbench.errors import InputError, for_a_notebook
from workbench.runs.store import Record, Store, curve_table, run_table
from workbench.study.figures import curve_plot
from workbench.study.notebook.run_files import read_exports
from workbench.study.notebook.shipped import shipped_figures
from workbench.study.show.names import with_variants
from workbench.study.show.style import STYLE, looks
from workbench.study.stats.selection import with_datasets
from workbench.study.tables import score_table, time_table
from workbench.widgets import markup
from workbench.widgets.markup import Page

STORE, TIMED = "your store", "your store: timed"
NO_RUNS = "There are no finished runs yet. Run start_here, or `workbench study potentials`."
TIMES = {"train_seconds_per_epoch": "seconds an epoch", "tag_seconds": "seconds to tag test"}
MOST_CURVES = 12
WIDER_BY_INCHES = 1.8  # than on paper
log = logging.getLogger("workbench")


class Results(NamedTuple):
    """`runs` has a row for each run and `source` that holds it, and names its `dataset`."""

    runs: pd.DataFrame
    curves: pd.DataFrame
    store: Store

    @property
    def stored(self) -> pd.DataFrame:
        """The runs in the store: only these have predictions."""
        return self.runs[self.runs["source"] == STORE] if len(self.runs) else self.runs


def load_results(store: str | Path = "runs", figures: str | Path = "figures") -> Results:
    """The store, the studies exported under `figures`, and those that come with the package."""
    own, theirs = Path(str(figures)).expanduser().resolve(), shipped_figures()
    stored = Store(str(store))
    records = [(TIMED if record.run.get("timed") else STORE, record) for record in stored.shown()]
    for root, prefix in {theirs: "shipped: ", own: ""}.items():
        # The largest study first, since a browser opens on the first.
        for file in sorted(root.glob("**/runs.csv"), key=lambda file: -file.stat().st_size):
            name = file.parent.relative_to(root if file.parent != root else root.parent).as_posix()
            try:
                if root == own or not name.startswith("quick/"):
                    records += [(prefix + name, record) for record in _exported(file.parent)]
            except InputError as error:
                log.warning("Left out: %s", error)
    runs = run_table(Record(run | {"source": source}, own) for source, (run, own) in records)
    if len(runs):
        runs = runs.reindex(columns=runs.columns.union(["trials", "timed", "on_dev"], sort=False))
        # Of a stored run that no study has marked, nobody knows whether it was tuned.
        runs["tuned"] = runs["tuned"].where((runs["source"] != STORE) | runs["trials"].notna())
        runs = with_datasets(runs, swept=["inputs"]).sort_values("synthetic", kind="stable")
        shared_name = runs.groupby("dataset")["data"].transform("nunique") > 1
        runs.loc[shared_name, "dataset"] += " [" + runs["data"].str[:6] + "]"
    curves = curve_table({record.run["key"]: record for _, record in records}.values())
    return Results(runs, curves, stored)


def _exported(folder: Path) -> list[Record]:
    """The tables beside a study's runs tell what it asked: which is quickest, or best on dev."""
    asked = {"timed": (folder / "times.csv").exists(), "on_dev": (folder / "search.csv").exists()}
    return [record._replace(run=record.run | asked) for record in read_exports(folder)]


def for_scores(runs: pd.DataFrame) -> pd.DataFrame:
    """Less those that were made only to be timed or to choose settings, if there are others."""
    apart = runs[["timed", "on_dev"]].eq(True).any(axis="columns")
    return runs if apart.all() else runs[~apart]


def comparable(runs: pd.DataFrame) -> pd.DataFrame:
    """Runs on one dataset and input, named so that only seeds share a name."""
    # A study's export knows more of a run than the store does, and comes later.
    unknown = runs["trials"].isna() & runs.duplicated("key", keep="last")
    runs = runs[~unknown & ~runs.duplicated(["key", "trials"], keep="last")]
    return with_variants(runs).drop_duplicates(["model", "seed"])


def first_selection(runs: pd.DataFrame) -> pd.DataFrame:
    """What a browser opens on: the first dataset and input, real data before synthetic."""
    runs = for_scores(runs) if len(runs) else runs
    for column in ("dataset", "inputs") if len(runs) else ():
        runs = runs[runs[column] == runs[column].iloc[0]]
    return comparable(runs) if len(runs) else runs


def results_html(runs: pd.DataFrame, by: str | None = None) -> Page:
    """Each model's scores, ranked by dev. `by` "dev" also hides test, and "test" ranks by it."""
    if by not in (None, "dev", "test"):
        raise InputError(f'Models are ranked by "dev" or "test", not by {by!r}.')
    if runs["dev"].isna().all():
        return markup.page(markup.note(NO_RUNS))
    failed = runs["error"].notna()
    finished = runs[~failed].astype({"dev": float, "test": float})
    is_timed, on_dev = runs.reindex(columns=["timed", "on_dev"]).eq(True).all()
    no_test = runs["test"].isna().all()
    if is_timed:
        scores = time_table(finished, TIMES)
    else:
        value = "dev" if on_dev or no_test or by == "dev" else "test"
        scores = score_table(finished, with_doubts=True, value=value, ranked_by=by or "dev")
    text, notes = (
        scores.text.copy(),
        [*scores.notes, *["These runs have no test split."] * int(no_test)],
    )
    causes = map(for_a_notebook, runs["error"][failed].unique())
    notes += [f"Left out, as it failed: {cause}" for cause in causes]
    if usual := ", ".join(f"{name} {value}" for name, value in runs.attrs.get("usual", {}).items()):
        notes.append(f"Unless a row says otherwise: {usual}.")
    dots = {model: markup.dot(look["color"]) for model, look in looks(_best(runs)).items()}
    text["model"] = pd.Series([dots.get(m, "") + m for m in text["model"]], text.index, object)
    table = markup.table(text.columns, text.to_numpy().tolist(), whole=True)
    title, synthetic = scores.title.partition(": ")[2] or "Scores", runs["synthetic"].any()
    card = markup.card(title, table, *map(markup.note, notes), synthetic=bool(synthetic))
    return markup.page(markup.columns([card]))


def _best(runs: pd.DataFrame) -> list[str]:
    """The models to draw: more curves than these cannot be told apart."""
    means = runs["dev"].astype(float).groupby(runs["model"]).mean()
    return list(means.dropna().nlargest(MOST_CURVES).index)


def picture(plot: Callable[..., Figure | None], *arguments: Any, **options: Any) -> Page:
    """What `plot` draws, on white so that it reads in either theme."""
    with rc_context(STYLE), BytesIO() as file:
        if (figure := plot(*arguments, **options)) is None:
            return markup.page(markup.note("These runs hold nothing to draw."))
        figure.set_figwidth(figure.get_figwidth() + WIDER_BY_INCHES)
        figure.savefig(file, format="png", dpi=200, facecolor="white")
        return markup.picture(file.getvalue(), round(110 * figure.get_figwidth()), plot.__doc__)


def curves_picture(runs: pd.DataFrame, curves: pd.DataFrame) -> Page:
    return picture(_best_curves, runs, curves) if len(runs) else markup.page()


def _best_curves(runs: pd.DataFrame, curves: pd.DataFrame) -> Figure | None:
    """The dev score after each epoch."""
    if not (best := _best(runs)):
        return None
    figure = curve_plot(runs[runs["model"].isin(best)], curves)
    figure.set_figheight(figure.get_figheight() + 0.8)
    if len(best) < (count := runs["model"].nunique()):
        some = f"The {len(best)} best on dev of {count} models. Choose others to see theirs."
        figure.supxlabel(some, fontsize=9)
    return figure
