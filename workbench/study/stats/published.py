"""The papers' own scores, and how a run of ours differs from theirs.

published.csv holds the scores in Tables 1, 3 and 6 to 10 of Hu, Jiang, Bach, Wang, Huang, Huang
and Tu (2020), "An Investigation of Potential Function Designs for Neural CRF", and in Table 3 of
Ma and Sun (2016), "A New Recurrent Neural CRF for Learning Non-linear Edge Features".
"""

import math
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from workbench.data.sentence import POS_TASKS
from workbench.data.vectors import paper_vectors
from workbench.encoders.registry import ENCODERS
from workbench.settings.config import RunConfig
from workbench.study.claims import Contrast
from workbench.study.stats.selection import decoding

CREDIT = {"potential-functions": "Hu et al. (2020)", "edge-features": "Ma and Sun (2016)"}
RECIPE = {"potential-functions": "potentials-paper", "edge-features": "edges-paper"}
EDGE_PAPER_NAMES = {"bilstm": "softmax", "bilstm-crf": "vanilla"}


class Published(NamedTuple):
    mean: float
    sd: float


@cache
def _scores() -> pd.DataFrame:
    scores = pd.read_csv(Path(__file__).with_name("published.csv"))
    # Table 6 repeats five models of Table 8.
    repeated = (scores["table"] == 6) & ~scores["model"].str.startswith("concat")
    return scores[~repeated].replace({"model": EDGE_PAPER_NAMES})


def has_own_recipe(model: str) -> bool:
    """Whether the first paper ran this model with other settings than the rest."""
    return model in ENCODERS and RECIPE["potential-functions"] in ENCODERS[model].recipes


def published_score(runs: pd.DataFrame) -> Published | None:
    """The paper's score for one model's runs, on one corpus or on exactly the paper's average."""
    run, scores = runs.iloc[0], _scores()
    if not runs["catalogued"].all() or runs["synthetic"].any():
        return None
    scores = scores[scores["task"] == run["task"]]
    corpus, *others = runs["corpus"].unique()
    if others:
        averaged = scores[scores["paper"] == "potential-functions"]["corpus"]
        if {corpus, *others, "average"} != set(averaged):
            return None
        corpus = "average"
    found = scores[
        (scores["corpus"] == corpus)
        & (scores["inputs"] == run["inputs"])
        & (scores["model"] == run["model"])
        & (scores["encoder"].isna() | (scores["encoder"] == run["encoder"]))
        & (scores["layers"].isna() | (scores["layers"] == run["layers"]))
    ]
    return Published(*found.iloc[0][["mean", "sd"]]) if len(found) else None


def published_effect(contrast: Contrast, runs: pd.DataFrame) -> float:
    """The contrast in the papers' averages over languages; NaN if they do not report it.

    Each dataset takes the figure for its task, and for its inputs if there is one. The papers'
    models have no constraints, so a contrast of constrained ones has no figure.
    """
    contrast = contrast.size if isinstance(contrast.size, Contrast) else contrast
    if contrast.size is not None or contrast.value != "test":
        return contrast.size if isinstance(contrast.size, int | float) else math.nan
    if "with" in decoding(runs).split() or any(
        selection.keys() - {"model", "encoder", "layers"} for _, selection in contrast.terms
    ):
        return math.nan
    terms = [weight * _averages(**selection) for weight, selection in contrast.terms]
    effects = pd.concat(terms, axis="columns").dropna().sum(axis="columns")
    if effects.empty:
        return math.nan
    sizes = []
    datasets = zip(*(runs[name] for name in ("corpus", "task", "fraction", "inputs")), strict=True)
    for _, task, _, inputs in dict.fromkeys(datasets):
        ran = effects.index.get_level_values("task")
        alike = POS_TASKS if task in POS_TASKS and task not in ran else [task]
        of_task = effects[ran.isin(alike)].droplevel("task")
        sizes.append(of_task.get(inputs, of_task.mean()))
    return float(sum(sizes) / len(sizes))


@cache
def _averages(model: str | None = None, encoder: str = "bilstm", layers: int = 1) -> pd.Series:
    """By task and inputs, the score of one model."""
    scores = _scores()
    scores = scores[(scores["corpus"] == "average") | (scores["paper"] == "edge-features")]
    scores = scores[scores["model"] == model]
    if encoder != "bilstm":
        scores = scores[scores["encoder"] == encoder]
    else:
        scores = scores[scores["layers"].fillna(1) == layers]
    return scores.groupby(["task", "inputs"])["mean"].mean()


def published_notes(runs: pd.DataFrame) -> list[str]:
    """Credit for the scores that stand beside these runs, and what sets the runs apart."""
    corpora: dict[str, dict[str, None]] = {}
    for run in runs.drop_duplicates(["corpus", "task", "inputs", "model"]).to_dict("records"):
        paper = "edge-features" if "features" in run["inputs"] else "potential-functions"
        if not has_own_recipe(run["model"]) or runs["model"].nunique() == 1:
            note = f"{CREDIT[paper]}. What differs: {'; '.join(_differences(run, paper))}."
            corpora.setdefault(note, {})[f"{run['corpus']} {run['task']}"] = None
    return [f"Published for {', '.join(names)}: {note}" for note, names in corpora.items()]


def _differences(run: Mapping[Any, Any], paper: str) -> list[str]:
    first = paper == "potential-functions"
    found = []
    if run["fraction"] < 1:
        found.append("only a part of the training data")
    if run["corpus"] in ("vi-chunk", "conll2000", "nlpcc2016-weibo"):
        found.append("our own held-out split")
    if "word" in run["inputs"]:
        ours = run["vectors"] if pd.notna(run["vectors"]) else "random"
        theirs = paper_vectors(run["language"]) if first else "senna"
        if ours != theirs and run["task"] != "segmentation":
            found.append(f"{ours} vectors, not {theirs}")
    if run.get("constraints") in ("decode", "train"):
        found.append("our spans are constrained")
    if run["recipe"] != RECIPE[paper]:
        found.append(f"the {run['recipe']} recipe")
    hidden = RunConfig(recipe=RECIPE[paper], task=run["task"]).hidden_size
    if pd.isna(run["hidden_size"]):  # blanked, where matching or a search chose it
        found.append(f"hidden units chosen for each model, not {hidden}")
    elif run["hidden_size"] != hidden and not has_own_recipe(run["model"]):
        found.append(f"{run['hidden_size']} hidden units, not {hidden}")
    found.append(
        "the paper's tuned sizes are unknown"
        if first
        else "the models are our reading of its prose"
    )
    return found
