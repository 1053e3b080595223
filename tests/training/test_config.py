import json
from pathlib import Path

import pytest

from workbench import InputError, RunConfig, load_corpus
from workbench.settings.config import recorded
from workbench.settings.machine import choose_device
from workbench.training.resolve import resolve


def test_it_is_frozen_hashable_and_json_safe():
    config = RunConfig(corpus=Path("mine.conll"), inputs="char + word", recipe="edges-paper")
    again = RunConfig(**json.loads(config.model_dump_json()))
    assert (again.corpus, again.inputs) == ("mine.conll", "word+char")
    assert dict(again) == dict(config)
    assert len({config, config.replace(), again}) == 2  # `again` was given every setting
    with pytest.raises(ValueError, match="frozen"):
        config.seed = 2


def test_settings_left_out_follow_the_recipe():
    config = RunConfig(dropout=0.2).replace(recipe="potentials-paper")
    assert (config.optimizer, config.learning_rate, config.epochs) == ("sgd", 0.1, 300)
    assert (config.hidden_size, config.dropout) == (512, 0.2)
    assert dict(config.replace(recipe="fast")) == dict(RunConfig(dropout=0.2))
    lan = config.replace(encoder="lan")
    assert (lan.potential, lan.layers, lan.momentum, lan.batch_size) == ("softmax", 2, 0.9, 10)
    assert RunConfig(encoder="transformer").layers == 6


def test_pretrained_vectors_change_the_default_recipe_alone():
    config = RunConfig(vectors="glove.6B.50d")
    assert (config.table_rate, config.dropout, config.averaging) == (1, 0.4, 0.25)
    assert config.replace(vectors=None) == RunConfig()
    assert config.replace(table_rate=3).table_rate == 3
    assert config.replace(encoder="transformer").dropout == 0.33
    for schedule in ("plateau", "until-flat"):
        assert config.replace(schedule=schedule).averaging == 0
    assert dict(config.replace(recipe="fair")) == dict(config) | {"recipe": "fair"}
    for recipe in ("potentials-paper", "edges-paper"):
        assert config.replace(recipe=recipe) == RunConfig(recipe=recipe).model_copy(
            update={"vectors": "glove.6B.50d"}
        )


def test_only_adam_decays_weights_unasked():
    decays = [RunConfig(optimizer=name).weight_decay for name in (None, "adam", "sgd", "adagrad")]
    assert decays == [0.1, 0.1, 0, 0]
    assert RunConfig(optimizer="sgd", weight_decay=0.01).weight_decay == 0.01


def test_the_second_papers_width_follows_the_task():
    for task, width in {"chunking": 300, "upos": 200}.items():
        config = resolve(RunConfig(recipe="edges-paper"), load_corpus("demo", task=task))
        assert (config.hidden_size, config.optimizer, config.epochs) == (width, "adagrad", 40)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"potential": "quadrilinear"}, "Choose from: softmax"),
        ({"encoder": "gru"}, "Choose from: bilstm"),
        ({"task": "pos"}, "Choose from: ner"),
        ({"inputs": "word+elmo"}, "Choose from: word"),
        ({"recipe": "slow"}, "Choose from: fast"),
        ({"epoch": 3}, "Unknown setting 'epoch'"),
        ({"epochs": 0}, "epochs=0"),
        ({"fraction": 10}, "fraction=10"),
        ({"learning_rate": float("nan")}, "learning_rate=nan"),
        ({"scheme": "iob1"}, "'bioes' or 'iob2'"),
        ({"encoder": "lan", "potential": "vanilla"}, "implies softmax"),
        ({"encoder": "lan", "layers": 1}, "layers=2"),
        ({"potential": "edge-1", "encoder": "transformer"}, "no node encoder"),
        ({"potential": "vanilla", "emission": True}, "emission=True"),
        ({"potential": "vanilla", "edge_embedding": "bigram"}, "edge models"),
        ({"potential_options": {"depth": 2}}, "no option"),
        ({"inputs": "char", "vectors": "glove.6B.50d"}, "word input"),
        ({"bert": "some/model"}, "bert input"),
        ({"momentum": 0.9}, "sgd"),
        ({"recipe": "potentials-paper", "averaging": 0.5}, "stop short"),
    ],
)
def test_bad_settings_are_refused_with_the_reason(changes, reason):
    with pytest.raises(InputError, match=reason) as caught:
        RunConfig(**changes)
    assert "\n" not in str(caught.value)


def test_recorded_settings_hold_no_folder_and_nothing_ignored(tmp_path):
    corpus = load_corpus("demo")
    config = RunConfig(potential="vanilla", corpus=tmp_path / "a.conll", vectors=tmp_path / "v.txt")
    kept = recorded(resolve(config, corpus))
    assert (kept["corpus"], kept["vectors"], kept["rank"]) == ("a.conll", "v.txt", None)
    assert kept == recorded(resolve(config.replace(rank=7, word_size=9), corpus))
    assert kept != recorded(resolve(config.replace(hidden_size=7), corpus))


def test_a_device_that_is_absent_is_refused():
    with pytest.raises(InputError, match="Choose from: auto, cpu"):
        choose_device("cuda:99")


def test_the_manual_explains_every_setting():
    manual = (Path(__file__).parents[2] / "docs" / "training.md").read_text(encoding="utf-8")
    assert [name for name in RunConfig.model_fields if f"`{name}`" not in manual] == []
