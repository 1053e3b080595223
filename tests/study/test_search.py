"""Tuning: a search for each seed, with equal budgets, on dev alone, and repeatable."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import torch
import yaml

from tests.study.helpers import TINY, WINDOW, write_vectors
from tests.study.notebooks import run_cells
from workbench import (
    InputError,
    RunConfig,
    Study,
    load_corpus,
    register_corpus,
    register_potential,
    train,
)
from workbench.potentials.additive import Softmax, Vanilla
from workbench.runs import executor, forecast, job
from workbench.runs.store import Store
from workbench.study.notebook.command import TOLD, DryRun, Told
from workbench.study.notebook.run_files import write_exports
from workbench.study.search.spaces import Bounds, at_edge, points, spaces
from workbench.study.show.names import named_trials
from workbench.study.show.table import write_csv
from workbench.study.stats.estimates import estimate
from workbench.widgets.results import first_selection, load_results

MODELS = ["vanilla", "d-trilinear"]


def tuned(config, trials=3, space=None, **axes):
    axes = {"potential": MODELS, "seed": [1, 2]} | axes
    return Study(config, **axes).tune(trials, space=space, progress=False)


def test_each_seed_keeps_its_best_on_dev_which_is_not_trained_again(config, trained):
    study = tuned(config)
    assert sorted(trained) == sorted([(model, seed) for model in MODELS for seed in (1, 2)] * 3)
    assert study.trials.filter(regex="^(test|precision|recall)(_unconstrained)?$").empty
    assert all(record.run["test"] is None for record in Store().records())
    runs = study.run(progress=False)
    assert len(trained) == 12
    assert runs["tuned"].all()
    best = study.trials.loc[study.trials.groupby(["model", "seed"])["dev"].idxmax()]
    assert best["best"].all()
    assert set(runs["key"]) == set(best["key"])
    assert set(study.trials["rank"].dropna()) == {TINY["rank"]}  # it was given
    assert list(study.table().text)[:2] == ["model", "parameters"]
    doubts = study.compare(*({"potential": m} for m in MODELS)).qualifiers
    assert not {"untuned", "one search"} & set(doubts)
    with pytest.raises(InputError, match="test is closed"):
        study.bootstrap(study.trials[~study.trials["best"]]["key"].iloc[0], runs["key"][0])
    assert study.predictions(runs["key"][0])
    won = runs.iloc[-1]
    chosen = {name: won[name] for name in won["chosen_settings"].split()}
    alone = config.replace(potential=won["potential"], seed=int(won["seed"]))
    alone = alone.replace(**pd.Series(chosen).convert_dtypes().to_dict())
    assert train(alone, progress=False).metrics["test"] == won["test"]


def test_models_share_a_seeds_values_and_seeds_do_not(config):
    trials = tuned(config).trials
    for name in ("learning_rate", "dropout", "start_spread", "potential_rate"):
        assert (trials.groupby(["seed", "trial"])[name].nunique() == 1).all()
        assert set(trials[trials["trial"] == 0][name]) == {getattr(config, name)}
        assert trials[trials["trial"] > 0][name].nunique() == 4


def test_a_seeds_points_are_spread_out_and_the_same_on_every_machine():
    space = {"dropout": Bounds(0.0, 0.6, False), "rank": Bounds(1, 3, True), "kind": [*"abc"]}
    for seed in range(20):
        first, *others = points(space, seed, 4)
        assert first == {}
        assert sorted(int(point["dropout"] * 4.9999) for point in others) == [0, 1, 2]
        assert sorted(point["rank"] for point in others) == [1, 2, 3]
        assert sorted(point["kind"] for point in others) == [*"abc"]
        assert points(space, seed, 9)[:4] == [first, *others]
    assert points(space, 1, 2)[1] == {"dropout": 0.0581, "rank": 2, "kind": "c"}


@pytest.mark.parametrize("shared", [True, False])
def test_twins_are_seldom_separated_on_made_up_scores(shared):
    """The rate matters ten times as much as a run's own luck, and the recipe's is poor."""
    random, seeds = np.random.default_rng(0), range(2000)

    def chosen_scores(name):
        tried = [points({name: Bounds(0, 1, False)}, seed, 4) for seed in seeds]
        rates = np.array([[point.get(name, 0.0) for point in own] for own in tried])
        truth = 80 - 20 * (rates - 0.6) ** 2 + random.normal(0, 0.2, rates.shape)
        dev, test = truth + random.normal(0, 0.1, (2, *rates.shape))
        return test[seeds, dev.argmax(axis=1)].reshape(-1, 5)

    studies = zip(chosen_scores("rate"), chosen_scores("rate" if shared else "own"), strict=True)
    assert 0.02 < np.mean([estimate(two, [1, -1]).p_value() < 0.05 for two in studies]) <= 0.07


def test_a_larger_or_smaller_search_trains_only_what_is_new(config, trained):
    Study(config, seed=[1, 2]).run(progress=False)
    tuned(config, 3, potential="vanilla").run(progress=False)
    assert len(trained) == 6
    tuned(config, 5, potential="vanilla").run(progress=False)
    assert tuned(config, 2, potential="vanilla").run(progress=False)["test"].notna().all()
    assert len(trained) == 10


def test_explore_shows_only_the_chosen_runs_as_one_model(config):
    Study(config, seed=[1, 2, 3]).run(progress=False)
    runs = tuned(config, potential="vanilla", seed=[1, 2, 3]).run(progress=False)
    shown = first_selection(load_results().stored).groupby("model")["key"]
    assert shown.size().to_dict() == {"vanilla": 3, "vanilla, tuned": 3}
    assert set(shown.get_group("vanilla, tuned")) == set(runs["key"])


def test_a_seed_that_the_winners_lack_rests_on_one_search_until_it_has_its_own(config, trained):
    tuned(config).save_settings("won.yaml")
    more = Study(config, settings="won.yaml", potential=MODELS, seed=[1, 2, 3])
    assert list(more.plan()["own_search"]) == [True, True, False] * 2
    trained.clear()
    more = more.tune(3, progress=False)
    assert {seed for _, seed in trained} == {3}
    assert [list(winner["each_seed"]) for winner in more.winners] == [[1, 2, 3]] * 2


def test_winners_of_format_1_give_the_runs_that_they_gave_and_say_one_search(config, trained):
    write_vectors(Path("vectors.txt"))
    config = config.replace(recipe="fair", vectors="vectors.txt")
    released = Path(__file__).with_name("released-winners.yaml")
    study = Study(config, settings=released, potential=MODELS, seed=[1, 2]).tune(3, progress=False)
    assert not trained
    runs = study.run(progress=False)
    assert runs.iloc[0][["table_rate", "word_dropout", "averaging"]].tolist() == [5, 2, 0]
    for winner in yaml.safe_load(released.read_text())["tuned"]:
        own = runs[runs["model"] == winner["model"]]
        assert all(set(own[name]) == {value} for name, value in winner["settings"].items())
    assert "one search" in study.compare(*({"potential": m} for m in MODELS)).qualifiers
    models = {"potential": [*MODELS, "softmax"], "seed": [1, 2]}
    Study(config, settings=released, **models).tune(3, progress=False).save_settings("both.yaml")
    assert Study(config, settings="both.yaml", **models).tune(3, progress=False).trials.empty


def test_a_search_goes_on_from_exported_trials_elsewhere(config, trained, caplog):
    first = tuned(config, potential="vanilla")
    write_exports(Path("export"), first.run(progress=False), first.curves())
    write_csv(Path("export/trials.csv"), first.trials)
    trained.clear()
    second = tuned(config, resume="export", store="elsewhere")
    second.run(progress=False)
    assert sorted(trained) == [("d-trilinear", seed) for seed in (1, 1, 1, 2, 2, 2)]
    shown = ["key", "dev", "best", "learning_rate", "converged", "seconds"]
    pd.testing.assert_frame_equal(second.trials[shown][:6], first.trials[shown])
    assert "another grid" not in caplog.text
    write_csv(Path("export/trials.csv"), first.trials.assign(key="../up"))
    with pytest.raises(InputError, match=r"trials\.csv.*key"):
        Study(config, resume="export")


@pytest.mark.slow
def test_a_search_repeats_after_a_kill_and_in_any_order_of_results(config, trained, monkeypatch):
    columns = ["key", "dev", "learning_rate"]
    whole = tuned(config, 5, potential="vanilla", store="whole").trials[columns]
    fit = job.fit

    def dying(*arguments, **options):
        if len(trained) == 16:
            raise KeyboardInterrupt
        return fit(*arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(job, "fit", dying)
        tuned(config, 5, potential="vanilla")
    results = executor.Executor.results

    def backwards(self):
        while ended := list(results(self)):
            yield from reversed(ended)

    monkeypatch.setattr(executor.Executor, "results", backwards)
    pd.testing.assert_frame_equal(tuned(config, 5, potential="vanilla").trials[columns], whole)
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
    assert set(mine["start_spread"]) == {config.start_spread}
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
    assert list(study.trials["layers"].value_counts()) == [4, 4]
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


def test_winners_bring_their_held_settings_and_count_only_at_those(config):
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
    assert both["encoder_options.width"] == [3, 5]
    assert both.keys() - one.keys() == {"encoder_options.width"}
    assert one["potential_options.width"] == [1, 2]


def test_a_range_is_flagged_when_the_winners_crowd_at_one_end():
    space = {
        "rate": Bounds(0.001, 0.1, False),
        "dropout": Bounds(0, 0.6, False),
        "kind": ["a", "b"],
    }
    winners = [{"rate": 0.002, "dropout": seed % 2 * 0.6, "kind": "a"} for seed in range(6)]
    assert at_edge(space, winners) == ["rate"]
    assert at_edge(space, winners[:3]) == at_edge(space, [*winners, {}, {}, {}]) == []


@pytest.mark.slow
@pytest.mark.thorough
def test_a_badly_scaled_start_is_worse_only_until_it_is_tuned(config):
    @register_potential("planted")
    class Planted(Vanilla):
        def __init__(self, input_size, num_labels):
            super().__init__(input_size, num_labels)
            for weight in self.parameters():
                torch.nn.init.normal_(weight, std=30)

    demo = load_corpus("demo")
    register_corpus("part", demo.train[:200], demo.dev[:60], demo.test[:200])
    config = config.replace(
        corpus="part", start_spread=0, epochs=6, learning_rate=0.03, hidden_size=24, word_size=16
    )
    study = Study(config, potential=["vanilla", "planted"], seed=range(1, 5))
    sides = {"potential": "planted"}, {"potential": "vanilla"}
    study.run(progress=False)
    before = study.compare(*sides)
    assert before.high < 0
    assert "untuned" in before.qualifiers
    study = study.tune(4, space={"start_spread": (0.05, 1.0)}, progress=False)
    study.run(progress=False)
    after = study.compare(*sides)
    assert after.high > 0
    assert after.difference > before.high


@pytest.mark.slow
def test_a_notebook_tunes_exports_its_winners_and_reuses_them(config, trained):
    common = {"corpora": "mine", "potentials": MODELS, "seeds": 2, "jobs": 1, "pair": MODELS}
    run_cells("potentials", **common, settings=TINY, trials=2, out="first")
    assert len(pd.read_csv("first/trials.csv")) == 2 * len(pd.read_csv("first/runs.csv")) == 8
    assert Path("first/budget.png").exists()
    assert "tuned" not in Path("first/verdicts.md").read_text()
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
    with pytest.raises(DryRun, match=r"(?s)4 runs.*20 trials: 16 to do.*Time: roughly \d+ sec"):
        tuned(config, 5)
    assert len(Store().records()) == 4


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
