"""Tuning: equal budgets, on dev alone, repeatable, and confirmed on fresh seeds."""

import json
from pathlib import Path

import pandas as pd
import pytest
import torch
import yaml

from tests.study.helpers import TINY, WINDOW
from tests.study.notebooks import run_cells
from workbench import (
    InputError,
    RunConfig,
    Study,
    load_corpus,
    register_corpus,
    register_potential,
)
from workbench.potentials.additive import Softmax, Vanilla
from workbench.runs import executor, forecast, job
from workbench.runs.store import Store
from workbench.study.notebook.command import TOLD, DryRun, Told
from workbench.study.notebook.run_files import write_exports
from workbench.study.search.spaces import _distribution, at_edge, spaces
from workbench.study.show.names import named_trials
from workbench.study.show.table import write_csv

MODELS = ["vanilla", "d-trilinear"]


def tuned(config, trials=3, space=None, **axes):
    axes = {"potential": MODELS, "seed": [1, 2]} | axes
    return Study(config, **axes).tune(trials, space=space, progress=False)


def test_each_model_gets_the_budget_on_dev_and_its_winner_fresh_seeds(config, trained):
    study = tuned(config)
    assert sorted(trained) == sorted([(model, 0) for model in MODELS] * 3)
    assert "test" not in study.trials
    assert all(record.run["test"] is None for record in Store().records())
    assert not list(Path("runs").glob("*/predictions.json"))
    runs = study.run(progress=False)
    assert list(runs["tuned"]) == [True] * 4
    assert set(runs["seed"]) == {1, 2}
    for model, trials in study.trials.groupby("model"):
        best = trials.loc[trials["dev"].idxmax()]
        assert best["best"]
        assert trials["learning_rate"].nunique() == 3
        assert set(runs[runs["model"] == model]["learning_rate"]) == {best["learning_rate"]}
    assert set(study.trials["rank"].dropna()) == {TINY["rank"]}  # it was given
    assert list(study.table().text)[:2] == ["model", "parameters"]
    assert "untuned" not in study.compare(*({"potential": m} for m in MODELS)).qualifiers


def test_a_search_goes_on_from_exported_trials_elsewhere(config, trained, caplog):
    first = tuned(config, potential="vanilla")
    write_exports(Path("export"), first.run(progress=False), first.curves())
    write_csv(Path("export/trials.csv"), first.trials)
    trained.clear()
    second = tuned(config, resume="export", store="elsewhere")
    second.run(progress=False)
    assert sorted(trained) == [("d-trilinear", seed) for seed in (0, 0, 0, 1, 2)]
    shown = ["key", "dev", "best", "learning_rate", "converged", "seconds"]
    pd.testing.assert_frame_equal(second.trials[shown][:3], first.trials[shown])
    assert "another grid" not in caplog.text
    write_csv(Path("export/trials.csv"), first.trials.assign(key="../up"))
    with pytest.raises(InputError, match=r"trials\.csv.*key"):
        Study(config, resume="export")


def test_the_trials_seed_is_none_of_the_studys(config):
    assert set(tuned(config, 2, potential="vanilla", seed=[0, 1]).trials["seed"]) == {2}


@pytest.mark.slow
def test_a_search_repeats_after_a_kill_and_in_any_order_of_results(config, trained, monkeypatch):
    columns = ["key", "dev", "learning_rate"]
    whole = tuned(config, 10, potential="vanilla", store="whole").trials[columns]
    fit = job.fit

    def dying(*arguments, **options):
        if len(trained) == 16:
            raise KeyboardInterrupt
        return fit(*arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(job, "fit", dying)
        tuned(config, 10, potential="vanilla")
    results = executor.Executor.results

    def backwards(self):
        while ended := list(results(self)):
            yield from reversed(ended)

    monkeypatch.setattr(executor.Executor, "results", backwards)
    pd.testing.assert_frame_equal(tuned(config, 10, potential="vanilla").trials[columns], whole)
    assert len(trained) == 20


def test_a_users_potential_declares_its_space_and_space_overrides_it(config):
    @register_potential("mine")
    class Mine(Softmax):
        search_space = {"gain": [2, 3], "start_spread": None}  # noqa: RUF012

        def __init__(self, input_size, num_labels, gain=1, shift=0):
            super().__init__(input_size, num_labels)

    config = config.replace(potential="mine", potential_options={"shift": 5})
    models = ["mine", "d-trilinear"]
    study = tuned(config, space={"rank": (5, 6), "dropout": None}, potential=models)
    mine, theirs = (study.trials.query(f"model == '{m}' and trial > 0") for m in models)
    assert all(own["gain"] in (2, 3) and own["shift"] == 5 for own in mine["potential_options"])
    assert set(mine["start_spread"]) == {0}
    assert set(theirs["rank"]) <= {5, 6}
    assert study.trials["dropout"].nunique() == 1
    study.save_settings("won.yaml")
    again = Study(config, settings="won.yaml", potential=models, seed=[1, 2]).plan()
    assert list(again["key"]) == list(study.plan()["key"])
    assert again["tuned"].all()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"trials": 1}, "2 or more"),
        ({"space": {"ranks": (1, 2)}}, "ranks"),
        ({"space": {"dropuot": None}}, "dropuot"),
        ({"space": {"rank": (1, 2)}}, "no model"),
        ({"space": {"seed": (1, 2)}}, "axis"),
        ({"space": {"dropout": (0.5, 0.1)}}, "low, high"),
        ({"space": {"dropout": [7]}}, "dropout=7"),
        ({"space": ["dropout"]}, "space must"),
    ],
)
def test_a_bad_search_is_refused_before_training(config, trained, arguments, message):
    with pytest.raises(InputError, match=message):
        tuned(config, potential="vanilla", **arguments)
    assert not trained


def test_each_value_of_an_axis_is_tuned_apart_and_keeps_its_own_winner(config):
    axes = {"potential": "vanilla", "layers": [1, 2], "learning_rate": 0.05}
    study = tuned(config, 2, **axes)
    assert list(study.trials["layers"].value_counts()) == [2, 2]
    assert set(study.trials["learning_rate"]) == {0.05}
    study.save_settings("won.yaml")
    deeper = Study(config, settings="won.yaml", seed=[1, 2], **axes | {"layers": [1, 2, 3]}).plan()
    assert list(deeper["tuned"]) == [True, True, False] * 2
    assert set(deeper[deeper["tuned"]]["key"]) == set(study.plan()["key"])


@pytest.mark.parametrize(
    "axis", [{"encoder": ["bilstm", "transformer"]}, {"recipe": ["fair", "edges-paper"]}]
)
def test_a_winner_replaces_the_rate_that_follows_from_an_axis(config, axis):
    axes = {"potential": "vanilla", "layers": 1, "seed": [1]} | axis
    study = tuned(config, 3, {"learning_rate": [0.03, 0.05]}, **axes)
    assert study.trials[study.trials["best"]]["trial"].any()
    study.save_settings("won.yaml")
    again = Study(config, settings="won.yaml", **axes).plan()
    assert list(again["key"]) == list(study.plan()["key"])
    assert again["tuned"].all()


def test_winners_bring_their_held_settings_and_count_only_at_those(config, caplog):
    study = tuned(config, 2)
    study.save_settings("won.yaml")
    bare = RunConfig(corpus="mine", inputs="word", device="cpu")

    def plan(seed=(1, 2), **changes):
        return Study(
            bare.replace(**changes), settings="won.yaml", potential=MODELS, seed=seed
        ).plan()

    for same in (plan(), plan(learning_rate=0.5)):
        assert list(same["key"]) == list(study.plan()["key"])
        assert same["tuned"].all()
    assert not plan(epochs=9)["tuned"].any()
    assert not plan(batch_size=3)["tuned"].any()
    plan(seed=[0])
    assert "no fresh test" in caplog.text


def test_tuning_again_goes_on_from_the_same_start(config):
    twice = tuned(config, 2).tune(3, progress=False)
    assert list(twice.trials["key"]) == list(tuned(config, 3).trials["key"])


def test_matched_models_are_confirmed_at_the_sizes_that_were_searched(config):
    config = RunConfig(corpus="mine", inputs="word", hidden_size=6, word_size=4, epochs=1)
    study = tuned(config, 2, match="parameters")
    sizes = ["model", "hidden_size", "rank"]
    assert study.trials[sizes].drop_duplicates().to_csv(index=False) == (
        study.plan()[sizes].drop_duplicates().to_csv(index=False)
    )
    with pytest.raises(InputError, match="match holds"):
        tuned(config, 2, {"hidden_size": [6, 8]}, match="parameters")


def test_a_matched_width_makes_no_variant_of_a_model_in_its_trials(config):
    config = RunConfig(corpus="mine", inputs="word", hidden_size=6, word_size=4, epochs=1)
    axes = {"potential": ["edge-1", "trilinear"], "edge_embedding": ["concat", "feedforward"]}
    trials = tuned(config, 2, match="parameters", **axes).trials
    assert trials[trials["model"] == "edge-1"]["hidden_size"].nunique() == 2
    names = {"edge-1", "edge-1, edge_embedding feedforward", "trilinear"}
    assert set(named_trials(trials)["model"]) == names


def test_an_option_that_two_components_share_is_searched_in_each(config):
    @register_potential("wide")
    class Wide(Softmax):
        search_space = {"width": [1, 2]}  # noqa: RUF012

        def __init__(self, input_size, num_labels, width=1):
            super().__init__(input_size, num_labels)

    exec(WINDOW + "Window.search_space = {'width': [3, 5]}", {"__name__": "__main__"})
    config = config.replace(potential="wide", encoder="window")
    [both], [one] = (spaces([(config, ())], own) for own in ({}, {"encoder_options.width": None}))
    assert both["encoder_options.width"].choices == (3, 5)
    assert both.keys() - one.keys() == {"encoder_options.width"}
    assert one["potential_options.width"].choices == (1, 2)


def test_a_winner_at_the_end_of_its_range_is_flagged():
    space = {"rate": (0.001, 0.1), "size": [1, 2, 3], "kind": ["a", "b"]}
    space = {name: _distribution(name, values) for name, values in space.items()}
    assert at_edge(space, {"rate": 0.003, "size": 2, "kind": "a"}) == []
    assert at_edge(space, {"rate": 0.0011, "size": 3, "kind": "b"}) == ["rate", "size"]


@pytest.mark.slow
def test_a_badly_scaled_start_is_worse_only_until_it_is_tuned(config):
    @register_potential("planted")
    class Planted(Vanilla):
        def __init__(self, input_size, num_labels):
            super().__init__(input_size, num_labels)
            for weight in self.parameters():
                torch.nn.init.normal_(weight, std=10)

    demo = load_corpus("demo")
    register_corpus("part", demo.train[:200], demo.dev[:60], demo.test[:200])
    config = config.replace(
        corpus="part", epochs=6, learning_rate=0.03, hidden_size=24, word_size=16
    )
    study = Study(config, potential=["vanilla", "planted"], seed=range(1, 5))
    sides = {"potential": "planted"}, {"potential": "vanilla"}
    study.run(progress=False)
    before = study.compare(*sides)
    assert before.high < 0
    assert "untuned" in before.qualifiers
    study = study.tune(4, progress=False)
    study.run(progress=False)
    after = study.compare(*sides)
    assert after.high > 0
    assert after.difference > before.high


@pytest.mark.slow
def test_a_notebook_tunes_exports_its_winners_and_reuses_them(config, trained):
    common = {"corpora": "mine", "potentials": MODELS, "seeds": 2, "jobs": 1, "pair": MODELS}
    run_cells("potentials", **common, settings=TINY, trials=2, out="first")
    assert len(pd.read_csv("first/trials.csv")) == len(pd.read_csv("first/runs.csv")) == 4
    assert Path("first/budget.png").exists()
    assert "Untuned" not in Path("first/scores.md").read_text()
    winners = yaml.safe_load(Path("first/settings.yaml").read_text())
    assert [winner["model"] for winner in winners["tuned"]] == MODELS
    Path("mine.yaml").write_text(yaml.safe_dump(winners | TINY, sort_keys=False))
    trained.clear()
    run_cells("potentials", **common, settings="mine.yaml", trials=2, out="second")
    run_cells("potentials", redraw="first", out="third")
    assert not trained
    for name in ("runs.csv", "scores.md", "settings.yaml", "breakdown.md"):
        texts = {Path(folder, name).read_text() for folder in ("first", "third")}
        assert texts == {Path("second", name).read_text()}
    assert Path("third/winners.md").read_text() == Path("first/winners.md").read_text()


def test_a_dry_run_counts_trials_and_runs_and_gives_a_time(config, monkeypatch):
    tuned(config, 2, potential="vanilla")
    monkeypatch.setenv(TOLD, json.dumps(Told(dry_run=True)))
    with pytest.raises(DryRun, match=r"(?s)4 runs.*10 trials: 8 to do.*Time: roughly \d+ sec"):
        tuned(config, 5)
    assert len(Store().records()) == 2


@pytest.mark.parametrize(("kept_epoch", "passes"), [("best", 20), ("last", 4)])
def test_the_forecast_counts_the_passes_over_dev(config, monkeypatch, kept_epoch, passes):
    dev_tokens = sum(map(len, load_corpus(config.corpus).dev))
    monkeypatch.setattr(forecast, "_seconds_a_token", lambda *_: (0.0, 1 / dev_tokens))
    monkeypatch.setenv(TOLD, json.dumps(Told(dry_run=True)))
    with pytest.raises(DryRun, match=f"roughly {passes} seconds"):
        Study(config.replace(epochs=20, kept_epoch=kept_epoch), seed=[1]).run()


def test_matching_widens_the_smaller_models_to_the_largest(config):
    models = ["softmax", "edge-2", "edge-1"]
    config = config.replace(hidden_size=40, epochs=1)
    plain, matched = (
        Study(config, potential=models, match=match).run(progress=False).set_index("model")
        for match in (None, "parameters")
    )
    largest = plain.loc["edge-2", "parameters"]
    assert plain.loc["softmax", "parameters"] < 0.6 * largest
    assert list(matched["parameters"]) == pytest.approx([largest] * 3, rel=0.03)
    assert matched.loc["edge-2", "key"] == plain.loc["edge-2", "key"]
