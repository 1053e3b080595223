"""Write the manual's tables of scores from the run tables in figures/. It trains nothing.

    python -m benchmarks.results

A table stands between the lines `<!-- name -->`, or `<!-- name argument -->`, and `<!-- end -->`.
"""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from tabulate import tabulate

from workbench.study.show.doubts import qualified
from workbench.study.show.findings import difference_text
from workbench.study.show.table import read_csv
from workbench.study.stats.selection import setting_text
from workbench.study.tables import mean_sd

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / name for name in ("README.md", "docs/results.md", "docs/training.md")]
PUBLISHED = ROOT / "workbench/study/stats/published.csv"
FIGURES = ROOT / "figures"
Rows = Iterator[dict[str, str]]

BEST = {
    "checks/defaults": ("conll2000", "chunking", "word+features"),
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


class Answer(NamedTuple):
    when: str
    advice: str
    study: str
    contrast: str
    scope: str
    """How the contrast's scope starts."""
    suffix: str = ""
    """What follows the two models in the contrast's name."""


CONSTRAINED = "checks/constrained"
"""The study `potentials` again, decoded as `train` ships a tagger."""
CRF_GAIN, WORDS_GAIN = "vanilla - softmax", "d-quadrilinear - vanilla"
FINE_TUNED = ", transformer fine-tuned"
ANSWERS = [
    Answer("Names", "`softmax` will do", CONSTRAINED, CRF_GAIN, "average ner"),
    Answer("Chunks", "`vanilla`", CONSTRAINED, CRF_GAIN, "conll2000"),
    Answer("Parts of speech", "`softmax` will do", CONSTRAINED, CRF_GAIN, "ud-vi-vtb"),
    Answer("All three tasks", "Not `d-quadrilinear`", CONSTRAINED, WORDS_GAIN, "average"),
    Answer("Word segmentation", "`edge-2`", "edge_features", "edge-2 - vanilla", "ud1.4-zh"),
    Answer(
        "Names, fine-tuned",
        "Try `vanilla`",
        "pretrained",
        CRF_GAIN,
        "wnut17",
        f", constrained{FINE_TUNED}",
    ),
    Answer(
        "Parts of speech, fine-tuned",
        "`softmax` will do",
        "pretrained",
        CRF_GAIN,
        "ud-",
        FINE_TUNED,
    ),
]


def _exported(study: str, table: str) -> pd.DataFrame:
    folder = FIGURES / study if study == CONSTRAINED else FIGURES / "laptop" / study
    return read_csv(folder / f"{table}.csv", text=())


def _time_ratio(runs: pd.DataFrame, model: str, other: str) -> str:
    """Of the median epochs, averaged over the datasets."""
    times = runs.pivot_table("train_seconds_per_epoch", ["corpus", "task"], "model", "median")
    return f"{(times[model] / times[other]).mean():.1f}×"


def _gain(study: str, contrast: str, scope: str) -> str:
    rows = _exported(study, "contrasts")
    row = rows[(rows["contrast"] == contrast) & rows["scope"].str.startswith(scope)].iloc[0]
    return qualified(difference_text(row), _doubts(row, "untuned"))


def _doubts(row: pd.Series, *said: str) -> str:
    """The pages say once, in words, that all settings come from one search with no constraints."""
    names = setting_text(row["qualifiers"]).split(", ")
    return ", ".join(name for name in names if name not in ("one search", *said))


def answers() -> Rows:
    for when, advice, study, contrast, scope, suffix in ANSWERS:
        # The constrained runs train as the study's own do, but were timed on a busy machine.
        runs = _exported("potentials" if study == CONSTRAINED else study, "runs")
        model, other = contrast.split(" - ")
        gain = _gain(study, contrast + suffix, scope)
        yield {
            "When": when,
            "Use": advice,
            "Test points [95% interval]": f"`{model}` minus `{other}`: {gain}",
            "Time to train": _time_ratio(
                runs[runs["bert_rate"] > 0] if suffix else runs, model, other
            ),
        }


def constraints() -> Rows:
    for corpus in ("conll2002-es", "conll2002-nl", "conll2000"):
        yield {
            "Corpus": f"`{corpus}`",
            "With no constraints": _gain("potentials", CRF_GAIN, corpus),
            "As `train` ships them": _gain(CONSTRAINED, CRF_GAIN, corpus),
        }


def verdicts(study: str) -> Rows:
    for _, row in _exported(study, "verdicts").dropna(subset="contrast").iterrows():
        yield {
            "Claim": row["claim"],
            "Verdict": qualified(f"**{row['verdict']}**", _doubts(row)),
            "Deciding contrast": row["contrast"],
            "Published": f"{row['published']:+.2f}" if pd.notna(row["published"]) else "",
            "Difference [95% interval]": difference_text(row),
        }


def scores(study: str) -> Rows:
    """A row a model, in the notebook's order, and a column a dataset."""
    cells, runs = _exported(study, "scores").groupby("model"), _exported(study, "runs")
    for model in runs["model"].unique():
        own = cells.get_group(model)
        yield {
            "Model": f"`{model}`",
            **{row.dataset: mean_sd(row.test, row.sd) for row in own.itertuples()},
            "Mean on dev": f"{own['dev'].mean():.2f}",
            "Time to train": _time_ratio(runs, model, "vanilla"),
        }


def stages(study: str) -> Rows:
    for stage, table in {"The search": "trials", "The confirming runs": "runs"}.items():
        seconds = _exported(study, table)["seconds"]
        yield {
            "Stage": stage,
            "Runs": str(len(seconds)),
            "CPU minutes": f"{seconds.sum() / 60:.0f}",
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
            "Test gap": f"{ours.mean() - theirs.mean():+.2f}",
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
    epochs = pd.read_csv(FIGURES / "checks/paper/curves.csv").groupby("key").size()
    cell = ["corpus", "task", "inputs", "encoder", "layers", "model"]
    published = pd.read_csv(PUBLISHED).drop_duplicates(cell)
    for run in runs.merge(published, on=cell).itertuples():
        yield {
            "Model": f"`{run.model}`",
            "Epochs": str(epochs[run.key]),
            "CPU minutes": f"{run.seconds / 60:.0f}",
            "Our test": f"{run.test:.2f}",
            "Published": mean_sd(run.mean, run.sd),
            "Gap": f"{run.test - run.mean:+.2f}",
        }


TABLES: dict[str, Callable[..., Rows]] = {
    table.__name__: table
    for table in (
        answers,
        constraints,
        stages,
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
        rows = list(TABLES[name](*arguments))
        body = tabulate(rows, "keys", tablefmt="github", disable_numparse=True)
        return f"<!-- {match[1]} -->\n{body}\n<!-- end -->"

    return re.sub(r"<!-- ([\w ]+) -->\n.*?<!-- end -->", table, page, flags=re.DOTALL)


if __name__ == "__main__":
    for page in PAGES:
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
