"""Write the manual's tables of scores from the run tables in figures/. It trains nothing.

    python -m benchmarks.results

A table stands between the lines `<!-- name -->`, or `<!-- name argument -->`, and `<!-- end -->`.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
from scipy.stats import ttest_rel
from tabulate import tabulate

from workbench.study.show.doubts import qualified
from workbench.study.show.findings import difference_text
from workbench.study.show.table import read_csv
from workbench.study.stats.selection import setting_text
from workbench.study.tables import mean_sd

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "docs/results.md", ROOT / "docs/training.md"]
PUBLISHED = ROOT / "workbench/study/stats/published.csv"
FIGURES = ROOT / "figures"
Rows = Iterator[dict[str, str]]

BEST = {
    "best/conll2000-chunking": ("conll2000", "chunking", "word+features"),
    "best/conll2000-np": ("conll2000", "np-chunking", "word+features"),
    "best/ewt-upos": ("ud-en-ewt", "upos", "word+char"),
    "best/ewt-xpos": ("ud-en-ewt", "xpos", "word+char"),
    "best/zh-upos": ("ud-zh-gsd", "upos", "bert"),
}
"""Profiles in notebooks/profiles/, and the papers' corpus, task and inputs for each."""


FEW_LABELS = {
    "nothing": "Nothing",
    "a dictionary": "`--dictionary`",
    "a dictionary, pinned": "The same names, pinned instead",
    "the labels' own names": "A dictionary made from the labels",
    "random words": "A dictionary of random words",
    "vectors": "`--vectors glove.6B.100d`",
    "its own teacher, with vectors": "Vectors and `--text`",
    "fine-tuning": "`--fine-tune` MiniLM, 10 epochs",
    "a teacher, with vectors": "Vectors, `--text` and that `--teacher`, 12 epochs",
}


CORPORA = {"conll2000": "Chunks", "conll2002-es": "Names", "ud-en-ewt": "Parts of speech"}


def _exported(study: str, table: str) -> pd.DataFrame:
    return read_csv(FIGURES / study / f"{table}.csv", text=())


def _on_corpus(contrasts: pd.DataFrame, corpus: str) -> dict[str, pd.Series]:
    own = contrasts[contrasts["scope"].str.startswith(f"{corpus} ")]
    return {row["contrast"]: row for _, row in own.iterrows()}


def gains(study: str) -> Rows:
    contrasts = _exported(study, "contrasts")
    for corpus, name in CORPORA.items():
        texts = {
            contrast: qualified(difference_text(row), setting_text(row["qualifiers"]))
            for contrast, row in _on_corpus(contrasts, corpus).items()
        }
        yield {
            "Task": name,
            "`vanilla` − `softmax`": texts["vanilla - softmax"],
            "The same, constrained": texts.get("vanilla - softmax, constraints decode", ""),
            "`d-quadrilinear` − `vanilla`": texts["d-quadrilinear - vanilla"],
        }


def longer() -> Rows:
    """What twice the epochs add on dev to the first trials of `whole`, and the test gaps then."""
    trials = _exported("whole/potentials", "trials")
    pairs = _exported("checks/longer", "runs").merge(
        trials[trials["trial"] == 0], on=["corpus", "model", "seed"], suffixes=("", "_short")
    )
    contrasts = _exported("checks/longer", "contrasts")
    for corpus, own in pairs.groupby("corpus"):
        added = (own["dev"] - own["dev_short"]).groupby(own["model"]).mean()
        rows = _on_corpus(contrasts, str(corpus))
        gaps = {contrast: difference_text(row) for contrast, row in rows.items()}
        yield {
            "Task": CORPORA[str(corpus)],
            "Models' dev change": f"{added.min():+.2f} to {added.max():+.2f}",
            "`vanilla` − `softmax`, constrained": gaps["vanilla - softmax, constraints decode"],
            "`d-quadrilinear` − `vanilla`": gaps["d-quadrilinear - vanilla"],
        }


def verdicts(study: str) -> Rows:
    for _, row in _exported(study, "verdicts").dropna(subset="contrast").iterrows():
        yield {
            "Claim": row["claim"],
            "Verdict": qualified(f"**{row['verdict']}**", setting_text(row["qualifiers"])),
            "Published": f"{row['published']:+.2f}" if pd.notna(row["published"]) else "",
            "Difference": difference_text(row),
        }


def scores(study: str) -> Rows:
    """A row a model: its test scores, then its dev score and its time beside `vanilla`'s."""
    runs = _exported(study, "runs")
    dev = runs.pivot_table("dev", "seed", "model")
    epochs = runs.pivot_table("train_seconds_per_epoch", "corpus", "model", "median")
    for model, own in runs.groupby("model", sort=False):
        tests = own.groupby("corpus")["test"]
        lead = ""
        if model != "vanilla":
            low, high = ttest_rel(dev[model], dev["vanilla"]).confidence_interval()
            lead = f"{(low + high) / 2:+.2f} [{low:+.2f}, {high:+.2f}]"
        yield {
            "Model": f"`{model}`",
            **{CORPORA[str(corpus)]: mean_sd(test.mean(), test.std()) for corpus, test in tests},
            "Dev − `vanilla`": lead,
            "Time": f"{(epochs[model] / epochs['vanilla']).mean():.1f}×",
        }


def default_tagger() -> Rows:
    runs = pd.read_csv(FIGURES / "default-tagger/scores.csv").sort_values(
        "sentences", kind="stable"
    )
    for _, pair in runs.groupby("row", sort=False):
        about, scores = pair.iloc[0], pair.pivot(index="seed", columns="system", values="test")
        ours, theirs = scores["workbench"], scores["crfsuite"]
        yield {
            "Corpus": f"`{about['corpus']}` {about['task']}",
            "Sentences": f"{about['sentences']:,}",
            "Our test": mean_sd(ours.mean(), ours.std()),
            "CRFsuite test": mean_sd(theirs.mean(), theirs.std()),
        }


def best() -> Rows:
    published = pd.read_csv(PUBLISHED)
    cells = published.groupby(["corpus", "task", "inputs"])
    for name, cell in BEST.items():
        runs = pd.read_csv(FIGURES / name / "runs.csv")
        theirs = cells.get_group(cell).nlargest(1, "mean").iloc[0]
        yield {
            "Setting": f"[`{Path(name).name}`](../notebooks/profiles/{name}.yaml)",
            "Test": mean_sd(runs["test"].mean(), runs["test"].std()),
            "Best published": f"{mean_sd(theirs['mean'], theirs['sd'])} (`{theirs['model']}`)",
            "Gap": f"{runs['test'].mean() - theirs['mean']:+.2f}",
            "Minutes": f"{runs['seconds'].mean() / 60:.1f}",
        }


def fine_tuning() -> Rows:
    runs = pd.read_csv(FIGURES / "fine_tune/scores.csv")
    first = runs[runs["seed"] == 1].sort_values("dev")
    chosen = first.groupby(["corpus", "side"])["rate"].last()
    for (corpus, side, rate), own in runs.groupby(["corpus", "side", "rate"], sort=False):
        if len(own) > 1:
            yield {
                "Corpus": f"`{corpus}`",
                "Recipe": side,
                "Rate": f"{rate:g}" + ", not chosen" * bool(rate != chosen[corpus, side]),
                "Test F1": mean_sd(own["test"].mean(), own["test"].std()),
            }


def few_labels() -> Rows:
    runs = pd.read_csv(FIGURES / "few-labels/scores.csv")
    corpora = {"wnut17": "Tweets", "conll2002-es": "Spanish names", "conll2000": "Chunks"}
    for way, name in FEW_LABELS.items():
        own = dict(list(runs[runs["way"] == way].groupby("corpus")))
        scores = {corpora[c]: mean_sd(own[c]["test"].mean(), own[c]["test"].std(), 1) for c in own}
        seconds, speed = own.get("wnut17", runs[:0])[["seconds", "speed"]].mean()
        yield {
            "Add": name,
            **{heading: scores.get(heading, "") for heading in corpora.values()},
            "Minutes": f"{seconds / 60:.1f}" if seconds > 0 else "",
            "Tokens a second": f"{round(speed, -2):,.0f}" if speed > 0 else "",
        }


def paper_recipe() -> Rows:
    runs = pd.read_csv(FIGURES / "checks/paper/runs.csv")
    cell = ["corpus", "task", "inputs", "encoder", "layers", "model"]
    published = pd.read_csv(PUBLISHED).drop_duplicates(cell)
    for run in runs.merge(published, on=cell).itertuples():
        yield {
            "Model": f"`{run.model}`",
            "Our test": f"{run.test:.2f}",
            "Published": mean_sd(run.mean, run.sd),
        }


TABLES: dict[str, Callable[..., Rows]] = {
    table.__name__: table
    for table in (
        gains,
        longer,
        verdicts,
        scores,
        paper_recipe,
        default_tagger,
        best,
        fine_tuning,
        few_labels,
    )
}


def filled(page: str) -> str:
    def table(match: re.Match[str]) -> str:
        name, *arguments = match[1].split()
        rows = pd.DataFrame(TABLES[name](*arguments))
        columns = {heading: list(cells) for heading, cells in rows.items() if any(cells)}
        body = tabulate(columns, "keys", tablefmt="github", disable_numparse=True)
        return f"<!-- {match[1]} -->\n{body}\n<!-- end -->"

    return re.sub(r"<!-- ([\w /]+) -->\n.*?<!-- end -->", table, page, flags=re.DOTALL)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
