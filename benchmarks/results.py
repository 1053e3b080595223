"""Write the manual's tables of scores from the run tables in figures/. It trains nothing.

    python -m benchmarks.results

A table stands between the lines `<!-- name -->`, or `<!-- name argument -->`, and `<!-- end -->`.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from benchmarks.recipe import LEVELS
from workbench.study.formats import read_csv
from workbench.study.runs import setting_text
from workbench.study.tables import mean_sd
from workbench.study.verdicts import difference_text, qualified
from workbench.training.checks import converged

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / name for name in ("README.md", "docs/results.md", "docs/recipes.md")]
PAGES += [ROOT / "docs/fine-tuning.md"]
FIGURES = ROOT / "figures"
Rows = Iterator[dict[str, str]]

BEST = {
    "conll2000-chunking": ("conll2000", "chunking", "word+features"),
    "conll2000-np": ("conll2000", "np-chunking", "word+features"),
    "ewt-upos": ("ud-en-ewt", "upos", "word+char"),
    "ewt-xpos": ("ud-en-ewt", "xpos", "word+char"),
    "zh-upos": ("ud-zh-gsd", "upos", "bert"),
}
"""Each profile in notebooks/profiles/best/, and the papers' corpus, task and inputs for it."""


def _exported(study: str, table: str) -> pd.DataFrame:
    return read_csv(FIGURES / "laptop" / study / f"{table}.csv", text=())


def verdicts(study: str) -> Rows:
    for _, row in _exported(study, "verdicts").iterrows():
        yield {
            "Claim": row["claim"],
            "Verdict": qualified(f"**{row['verdict']}**", setting_text(row["qualifiers"])),
            "Deciding contrast": row["contrast"],
            "Published": f"{row['published']:+.2f}" if pd.notna(row["published"]) else "",
            "Difference [95% interval]": difference_text(row),
        }


def scores(study: str) -> Rows:
    """A row a model, in the notebook's order, and a column a dataset."""
    cells = _exported(study, "scores").groupby("model")
    for model in _exported(study, "runs")["model"].unique():
        rows = cells.get_group(model).itertuples()
        yield {"Model": f"`{model}`"} | {row.dataset: mean_sd(row.test, row.sd) for row in rows}


def headline() -> Rows:
    """The first paper's main claim, on the average and on each corpus."""
    contrasts = _exported("potentials", "contrasts")
    for _, row in contrasts.query("claim == 'd-quadrilinear beats the vanilla CRF'").iterrows():
        yield {
            "Data": row["scope"],
            "`d-quadrilinear` less `vanilla` [95% interval]": difference_text(row),
            "A gain?": qualified(row["verdict"], setting_text(row["qualifiers"])),
        }


def default_tagger() -> Rows:
    runs = pd.read_csv(FIGURES / "default-tagger/scores.csv").sort_values(
        "sentences", kind="stable"
    )
    for _, pair in runs.groupby("row", sort=False):
        ours, theirs = (pair.set_index("system").loc[name] for name in ("workbench", "crfsuite"))
        yield {
            "Corpus": f"`{ours['corpus']}` {ours['task']}",
            "Sentences": f"{ours['sentences']:,}",
            "Our dev": f"{ours['dev']:.2f}",
            "CRFsuite dev": f"{theirs['dev']:.2f}",
            "Our test": f"{ours['test']:.2f}",
            "CRFsuite test": f"{theirs['test']:.2f}",
            "Test gap": f"{ours['test'] - theirs['test']:+.2f}",
            "Our minutes": f"{ours['seconds'] / 60:.1f}",
            "CRFsuite minutes": f"{theirs['seconds'] / 60:.1f}",
        }


def best() -> Rows:
    published = pd.read_csv(ROOT / "workbench/study/published.csv")
    cells = published.groupby(["corpus", "task", "inputs"])
    for name, cell in BEST.items():
        runs = pd.read_csv(FIGURES / "best" / name / "runs.csv")
        theirs = cells.get_group(cell).nlargest(1, "mean").iloc[0]
        yield {
            "Setting": f"[`{name}`](../notebooks/profiles/best/{name}.yaml)",
            "Dev": f"{runs['dev'].mean():.2f}",
            "Test": mean_sd(runs["test"].mean(), runs["test"].std()),
            "Each seed": " ".join(f"{score:.2f}" for score in runs["test"]),
            "Best published": f"{mean_sd(theirs['mean'], theirs['sd'])} (`{theirs['model']}`)",
            "Gap": f"{runs['test'].mean() - theirs['mean']:+.2f}",
            "Minutes": f"{runs['seconds'].mean() / 60:.1f}",
        }


def _trials(stage: str) -> pd.DataFrame:
    trials = pd.read_csv(FIGURES / "recipe/trials.csv")
    trials = trials.join(pd.DataFrame(map(json.loads, trials["settings"])))
    return trials[trials["stage"] == stage]


def screening() -> Rows:
    trials = _trials("screening")
    by_corpus = trials.groupby("corpus", sort=False)["dev"]
    yield {"Change": "(mean of all 16)"} | by_corpus.mean().map("{:.2f}".format).to_dict()
    for name, (first, second) in LEVELS.items():
        means = trials.pivot_table("dev", "corpus", name, sort=False)
        gains = (means[second] - means[first]).map("{:+.2f}".format).to_dict()
        yield {"Change": f"`{name}` {setting_text(first)} → {setting_text(second)}"} | gains


def confirming() -> Rows:
    trials = _trials("confirming").fillna({"char_encoder": "cnn"})
    for (encoder, epochs, corpus), pair in trials.groupby(
        ["char_encoder", "epochs", "corpus"], sort=False
    ):
        scores = {f"`{run.potential}`": f"{run.dev:.2f}" for run in pair.itertuples()}
        yield {"Corpus": corpus, "Characters": encoder, "Epochs": str(epochs)} | scores


def starting() -> Rows:
    trials = _trials("starting").fillna({"potential_rate": 1, "transition_rate": 1})
    trials["model"] = trials["potential"].mask(trials["transition_rate"] > 1, "vanilla, ×10")
    for (spread, rate), cell in trials.groupby(["start_spread", "potential_rate"]):
        means = cell.groupby("model", sort=False)["dev"].mean().map("{:.2f}".format)
        usual = cell[cell["transition_rate"] == 1]["dev"].mean()
        row = {"`start_spread`": f"{spread:g}", "`potential_rate`": f"{rate:g}"}
        yield row | {"Mean of the four": f"{usual:.2f}"} | means.to_dict()


def doubling() -> Rows:
    """The best dev score of each run; bold where the rule says that it converged."""
    curves = pd.read_csv(FIGURES / "recipe/convergence.csv")
    for case, runs in curves.groupby("case", sort=False):
        row = {"Case": str(case)}
        for (schedule, epochs), curve in runs.groupby(["schedule", "epochs"], sort=False):
            mark = "**" * converged(curve.to_dict("records"))
            best = f"{mark}{curve['dev'].max():.1f}{mark}"
            row |= (
                {str(epochs): best}
                if schedule == "linear"
                else {"`until-flat`": f"{best} ({len(curve)})"}
            )
        yield row


def control() -> Rows:
    folder = FIGURES / "checks/control"
    winners = read_csv(folder / "winners.csv", text=()).set_index("model")
    for row in read_csv(folder / "scores.csv", text=()).itertuples():
        yield {
            "Model": f"`{row.model}`",
            "Winning settings": winners.loc[row.model, "settings"],
            "Dev": f"{row.dev:.2f}",
            "Test": mean_sd(row.test, row.sd),
        }


def fine_tuning() -> Rows:
    runs = pd.read_csv(FIGURES / "fine_tune/scores.csv")
    seconds = runs.groupby(["corpus", "side"])["seconds"].mean()
    first = runs[runs["seed"] == 1].sort_values("dev")
    chosen = first.groupby(["corpus", "side"])["rate"].last()
    for (corpus, side, rate), own in runs.groupby(["corpus", "side", "rate"], sort=False):
        if len(own) > 1:
            ratio = f" ({seconds[corpus, side] / seconds[corpus, 'stock']:.2f}×)" * (side == "ours")
            yield {
                "Corpus": f"`{corpus}`",
                "Recipe": side,
                "Rate": f"{rate:g}" + ", not chosen" * bool(rate != chosen[corpus, side]),
                "Test F1": mean_sd(own["test"].mean(), own["test"].std()),
                "Each seed": " ".join(f"{score:.1f}" for score in own["test"]),
                "CPU seconds to train": f"{seconds[corpus, side]:.0f}{ratio}",
            }


def converge() -> Rows:
    for folder in sorted((FIGURES / "converge").iterdir(), reverse=True):
        curves = pd.read_csv(folder / "curves.csv").groupby("key")
        for run in pd.read_csv(folder / "runs.csv").itertuples():
            curve = curves.get_group(run.key)
            near = curve[curve["dev"] >= run.dev - 1]["epoch"].min()
            yield {
                "Recipe": f"`{run.recipe}`",
                "Model": f"`{run.model}`",
                "Epochs": str(len(curve)),
                "Within 1 of its best by": str(near),
                "First loss": f"{curve['loss'].iloc[0]:.2f}",
                "Last loss": f"{curve['loss'].iloc[-1]:.2f}",
                "Dev, last 10 epochs": "{:.2f} to {:.2f}".format(
                    *curve["dev"].tail(10).agg(["min", "max"])
                ),
                "Test": f"{run.test:.2f}",
                "Minutes": f"{run.seconds / 60:.1f}",
            }


TABLES: dict[str, Callable[..., Rows]] = {
    table.__name__: table
    for table in (
        *(headline, verdicts, scores, default_tagger, best, fine_tuning),
        *(screening, confirming, starting, control, doubling, converge),
    )
}


def filled(page: str) -> str:
    def table(match: re.Match[str]) -> str:
        name, *arguments = match[1].split()
        rows = list(TABLES[name](*arguments))
        body = tabulate(rows, "keys", tablefmt="github", disable_numparse=True)
        return f"<!-- {match[1]} -->\n{body}\n<!-- end -->"

    return re.sub(r"<!-- ([\w ]+) -->\n.*?<!-- end -->", table, page, flags=re.DOTALL)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
