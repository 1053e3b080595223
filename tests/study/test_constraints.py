"""One training, decoded with constraints and without."""

from pathlib import Path

import pandas as pd
import pytest

from tests.study.helpers import TINY
from tests.study.notebooks import run_cells
from workbench import Study, load_corpus, train
from workbench.study.tables import unconstrained

SCORES = ["dev", "test", "precision", "recall", "ill_formed"]


@pytest.fixture
def softmax(config):
    return config.replace(potential="softmax", kept_epoch="last", epochs=3, learning_rate=0.03)


def test_both_decodings_come_from_one_training_and_are_those_of_train(softmax, trained):
    study = Study(softmax, constraints=["none", "decode"], seed=[1, 2])
    runs = study.run(progress=False, keep_weights=True)
    assert len(trained) == 2
    assert set(study.plan()["status"]) == {"done"}
    words = [list(sentence.words) for sentence in load_corpus("mine").test]
    for run in runs[runs["seed"] == 1].to_dict("records"):
        alone = train(softmax.replace(constraints=run["constraints"]), progress=False)
        assert [run[name] for name in SCORES] == [alone.metrics[name] for name in SCORES]
        assert bool(run["ill_formed"]) == (run["constraints"] == "none")
        assert study.predictions(run["key"]) == alone.predictions
        tagged = (tagger.tag_many(words) for tagger in (study.tagger(run["key"]), alone.tagger))
        assert all(ours.labels == theirs.labels for ours, theirs in zip(*tagged, strict=True))
    assert study.compare({"constraints": "decode"}, {"constraints": "none"}).seeds == 2
    plain = unconstrained(runs[runs["constraints"] == "decode"])
    assert plain[["key", *SCORES]].to_csv(index=False) == runs[:2][["key", *SCORES]].to_csv(
        index=False
    )


def test_both_decodings_share_a_search(softmax, trained):
    axes = {"constraints": ["none", "decode"], "seed": [1, 2]}
    study = Study(softmax, **axes).tune(3, progress=False)
    runs = study.run(progress=False)
    assert len(trained) == 6
    assert (runs.groupby("seed")["learning_rate"].nunique() == 1).all()
    study.save_settings("won.yaml")
    assert list(Study(softmax, settings="won.yaml", **axes).plan()["key"]) == list(runs["key"])


@pytest.mark.slow
def test_a_notebook_ranks_with_constraints_and_tests_the_papers_claims_without(softmax, trained):
    given = {"corpora": "mine", "potentials": ["softmax", "vanilla"], "seeds": 3, "jobs": 1}
    run_cells("potentials", **given, settings=TINY, out="first")
    assert len(trained) == 6
    runs, verdicts = (pd.read_csv(f"first/{name}.csv") for name in ("runs", "verdicts"))
    for row, column in zip(verdicts.itertuples(), ["test_unconstrained", "test"], strict=False):
        means = runs.groupby("model")[column].mean()
        assert row.difference == pytest.approx(means["vanilla"] - means["softmax"])
        assert row.covers_sentences
    assert list(verdicts["constraints"][:2]) == ["without", "with"]
    assert "With constraints" in Path("first/scores.md").read_text()
    run_cells("potentials", redraw="first", out="again")
    assert Path("again/verdicts.md").read_text() == Path("first/verdicts.md").read_text()
