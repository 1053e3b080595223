"""What qualifies a verdict, what the papers' effects add to it, and where a model wins."""

from dataclasses import astuple

import numpy as np
import pytest
from matplotlib.figure import Figure
from seqeval.metrics import classification_report

from tests.study.helpers import made_up, together
from workbench import Study, load_corpus
from workbench.study import tables
from workbench.study.claims import Claim, effect, gap, wider_gap
from workbench.study.costs import cost_plot
from workbench.study.figures import difference_plot
from workbench.study.show.findings import contrast_tables, verdict_table
from workbench.study.stats.comparison import compare
from workbench.study.stats.published import published_effect
from workbench.study.stats.selection import with_datasets
from workbench.study.tables import score_table

NOISE, OTHER = np.array([0.1, -0.1, 0.0, 0.05]), np.array([-0.05, 0.0, 0.1, -0.1])
CLAIM = Claim("it wins", [gap("d-quadrilinear", "vanilla")])
FAIR = {"tuned": True, "trials": 12, "own_search": True, "converged": True, "learned": True}


def study(lead, control=0.0, **columns):
    return together(
        made_up({"d-quadrilinear": 90 + lead + NOISE}, **FAIR | columns),
        made_up({"vanilla": 90 + OTHER, "two-bilinear": 90 + control + NOISE}, **FAIR),
    )


def verdict(runs):
    return verdict_table(runs, [CLAIM]).data.iloc[0]


@pytest.mark.parametrize(
    ("runs", "expected", "words"),
    [
        (study(1, tuned=False), "untuned", "Not tuned: 4 of 8 runs (4 of d-quadrilinear) had no"),
        (study(1, trials=4), "unequally tuned", "Unequally tuned: 4 of 8"),
        (study(1, own_search=False), "one search", "One search: 4 of 8"),
        (study(1, converged=False), "unconverged", "Still learning: 4 of 8"),
        (study(-1, control=1.45), "control failed", "Equal models differ: two-bilinear and van"),
        (study(0.5, control=0.6), "control failed", "Equal models differ: two-bilinear and van"),
    ],
)
@pytest.mark.slow
def test_a_doubt_is_explained_once_beneath_the_verdicts(runs, expected, words):
    table, label = verdict_table(runs, [CLAIM]), words.partition(":")[0].lower()
    assert table.data["qualifiers"].item() == expected
    assert table.text["verdict"].item().endswith(f"({label})")
    assert all(form.count(words) == 1 for form in (table.plain(), table.markdown(), table.latex()))
    texts = [one.plain() for one in (*contrast_tables(runs, [CLAIM]), score_table(runs))]
    texts += [Figure.get_suptitle(plot(runs)) for plot in (difference_plot, cost_plot)]
    assert not any(label in text.lower() for text in texts)
    assert label in score_table(runs, with_doubts=True).plain().lower()


def test_runs_that_failed_to_learn_are_counted():
    runs = made_up({"softmax": 80 + NOISE, "vanilla": 90 + OTHER}, **FAIR)
    runs.loc[[0, 1, 5], "learned"] = False
    assert "failed to learn: 3 of 8 runs (2 of softmax, 1 of vanilla)" in score_table(runs).latex()


def test_only_what_bears_on_a_claim_qualifies_it():
    assert verdict(study(1))["qualifiers"] == ""
    assert verdict(study(2, control=0.4))["qualifiers"] == ""  # the paper's effect is 0.63
    unpublished = study(1, control=0.85).assign(
        task="segmentation"
    )  # the lead may be as low as 0.8
    assert verdict(unpublished)["qualifiers"] == "control failed"
    bystander = made_up({"softmax": 80 + NOISE}, **FAIR | {"tuned": False, "converged": False})
    assert verdict(together(study(1), bystander))["qualifiers"] == ""


def test_a_control_is_not_hidden_by_runs_at_other_settings():
    """It fails by 1.1 under one encoder: by more than the lead of 1, which its average is not."""
    encoders = {"bilstm": 0.0, "transformer": 1.1}
    runs = together(*(study(1, control).assign(encoder=name) for name, control in encoders.items()))
    claims = [Claim(name, [gap("d-quadrilinear", "vanilla", encoder=name)]) for name in encoders]
    assert list(verdict_table(runs, claims).data["qualifiers"]) == ["", "control failed"]
    wider = Claim("", [wider_gap("d-quadrilinear", "vanilla", "encoder", *encoders)])
    assert verdict_table(runs, [wider]).data["qualifiers"].item() == "control failed"
    sides = ({"model": name, "encoder": "transformer"} for name in ("d-quadrilinear", "vanilla"))
    assert compare(runs, *sides).qualifiers == ("control failed",)


@pytest.mark.parametrize(
    ("lead", "expected"),
    [(1, "supported"), (0.05, "smaller than published"), (-1, "contradicted")],
)
def test_a_gain_may_be_too_small_to_be_the_papers(lead, expected):
    assert verdict(study(lead))["verdict"] == expected


def test_noisy_runs_cannot_rule_out_the_papers_effect():
    runs = made_up({"d-quadrilinear": 90 + 10 * NOISE, "vanilla": 90 + 10 * OTHER})
    assert verdict(runs)["verdict"] == "not resolved"


@pytest.mark.parametrize(
    ("contrast", "columns", "expected"),
    [
        (gap("d-quadrilinear", "vanilla"), {}, 80.09 - 79.46),  # Table 8
        (gap("d-quadrilinear", "vanilla"), {"inputs": "bert"}, 88.38 - 88.06),  # Table 1
        (gap("d-quadrilinear", "vanilla", encoder="transformer"), {}, 79.56 - 78.25),
        (wider_gap("d-quadrilinear", "d-trilinear", "layers", 1, 3), {}, 0.68 - 0.13),
        (gap("edge-2", "vanilla"), {"task": "chunking"}, 94.80 - 94.29),
        (effect("edge-1", "criterion", "likelihood", "margin"), {}, np.nan),
        (gap("mine", "vanilla"), {}, np.nan),
        (gap("d-quadrilinear", "vanilla"), {"task": "segmentation"}, np.nan),
        (gap("d-quadrilinear", "vanilla"), {"task": None}, np.nan),
        (gap("vanilla", "softmax"), {"constraints": "decode"}, np.nan),
        (gap("mine", "vanilla").published(2), {}, 2),
    ],
)
def test_the_papers_effects(contrast, columns, expected):
    runs = with_datasets(made_up({"any": [1]}, **columns))
    assert published_effect(contrast, runs) == pytest.approx(expected, abs=0.006, nan_ok=True)


def test_the_seeds_in_which_the_first_is_ahead():
    table = verdict_table(made_up({"d-quadrilinear": [1, 3, 5], "vanilla": [2, 3, 4]}), [CLAIM])
    assert table.data["chance"].item() == 50
    assert table.text["first is ahead in"].item() == "1.5 of 3 seeds"


def test_a_dagger_covers_the_test_sentences_as_a_verdict_does(monkeypatch):
    runs = made_up({"a": 91 + NOISE, "b": 90 + OTHER}).assign(key=[*"abcdefgh"])
    assert list(score_table(runs).marks["test"]) == ["best", "below"]
    by_sentences = np.random.default_rng(0).normal(0, 2, 1000)
    draws = {key: by_sentences * (key < "e") for key in runs["key"]}
    monkeypatch.setattr(tables, "resampled_runs", lambda *_: draws)
    assert list(score_table(runs).marks["test"]) == ["best", ""]


def test_a_breakdown_agrees_with_seqeval_and_with_compare(config):
    config = config.replace(epochs=6, learning_rate=0.05)
    study = Study(config, potential=["vanilla", "softmax"], seed=[1, 2, 3])
    runs, sides = study.run(progress=False), ({"potential": "vanilla"}, {"potential": "softmax"})
    rows = study.breakdown(*sides).data.set_index(["by", "part"])
    gold = [list(sentence.labels) for sentence in load_corpus("mine").test]
    reports = [
        classification_report(gold, study.predictions(key), output_dict=True, zero_division=0)
        for key in runs[runs["model"] == "vanilla"]["key"]
    ]
    for label in ("PER", "LOC"):
        theirs = 100 * np.mean([report[label]["f1-score"] for report in reports])
        assert rows.loc[("label", label), "first_score"] == pytest.approx(theirs)
    assert set(rows.groupby("by")["gold"].sum()) == {reports[0]["micro avg"]["support"]}
    whole = rows.loc[("all", ""), ["difference", "low", "high"]]
    assert f"(difference={whole['difference']:.4g}, low=" in repr(study.compare(*sides))
    assert list(whole) == pytest.approx(astuple(study.compare(*sides))[:3], abs=1e-4)
