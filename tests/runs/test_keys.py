import shutil
from pathlib import Path

import pytest

from tests.study.helpers import WINDOW, write_corpus, write_vectors
from workbench import InputError, RunConfig, Study, load_corpus, register_corpus
from workbench.potentials.registry import POTENTIALS
from workbench.runs import built_in, keys
from workbench.runs.plan import STALE
from workbench.runs.store import Store
from workbench.settings import recipes


def key_of(config):
    return Study(config).plan()["key"].item()


def test_the_key_follows_content_and_not_place(config):
    first = config.replace(vectors=write_vectors(Path("first.txt")))
    shutil.copytree("mine", "moved")
    assert key_of(first) == key_of(first.replace(corpus="moved", vectors=write_vectors(Path("b"))))
    assert key_of(first) != key_of(first.replace(vectors=write_vectors(Path("c"), seed=1)))
    other = write_corpus(Path("elsewhere/mine"), seed=1)
    plan = Study(config, corpus=["mine", other]).plan()
    assert plan["key"].nunique() == plan["corpus"].nunique() == 2


def test_a_changed_default_or_revision_never_finds_a_stale_run(config, monkeypatch):
    before = key_of(config)
    monkeypatch.setitem(recipes.RECIPES, "fast", {"dropout": 0.123})
    assert (changed := key_of(config.replace())) != before
    monkeypatch.setattr(keys, "TRAINING_REVISION", -1)
    assert key_of(config.replace()) not in (before, changed)


def test_a_setting_added_later_orphans_no_run(monkeypatch):
    old = keys.run_key({"rank": 4}, {})
    monkeypatch.setitem(keys.ADDED, "warmth", 0.5)
    assert keys.run_key({"rank": 4, "warmth": 0.5}, {}) == old
    assert keys.run_key({"rank": 4, "warmth": 0.6}, {}) != old


def test_every_new_setting_is_declared():
    first_release = """task fraction inputs word_size char_size char_hidden_size feature_size
    encoder layers hidden_size potential label_size rank emission init_scale edge_embedding
    edge_encoder potential_options recipe criterion scheme constraints optimizer learning_rate
    momentum schedule patience rate_decay epochs batch_size dropout word_dropout l2 clip seed"""
    declared = {*first_release.split(), *keys.PLACES, *keys.ADDED}
    assert set(RunConfig.model_fields) == declared, "see ADDED in settings/migration.py"


CELL = """
import torch
from workbench import Potential, register_potential

SCALE = 2.0

def squash(scores):
    return scores.tanh()

@register_potential("mine")
class Mine(Potential):
    def __init__(self, input_size, num_labels, bias=True):
        super().__init__()
        self.linear = torch.nn.Linear(input_size, num_labels, bias)

    def forward(self, states, lengths):
        return SCALE * squash(self.linear(states)) + 1, None
"""


def test_the_key_follows_the_code_of_a_potential_that_has_no_file(config):
    def key(source):
        exec(source, {"__name__": "__main__"})
        return key_of(config.replace(potential="mine"))

    assert key(CELL) == key("# a comment\n\n" + CELL)
    edits = [("+ 1", "+ 2"), ("2.0", "3.0"), ("tanh", "relu"), ("True", "False"), ("", "")]
    assert len({key(CELL.replace(*edit)) for edit in edits}) == len(edits)


def test_the_back_end_is_used_and_is_no_part_of_the_key(config):
    assert Study(config, backend="torch").run()["backend"].item() == "torch"
    assert key_of(config.replace(backend="torch")) == key_of(config)


@pytest.fixture
def edit(monkeypatch):
    """As if a file of the package had been edited, and Python then started anew or not."""

    def edited(module, old, new, restarted=True):
        sources = built_in._read()
        assert old.encode() in sources[f"workbench.{module}"]
        sources[f"workbench.{module}"] = sources[f"workbench.{module}"].replace(
            old.encode(), new.encode()
        )
        monkeypatch.setattr(built_in, "_read", lambda: dict(sources))
        if restarted:
            monkeypatch.setattr(built_in, "_IMPORTED", sources)

    return edited


ALL = {"softmax", "vanilla", "mine", "edge-1", "lan"}
SUBCLASS = """
from workbench import register_potential
from workbench.potentials.additive import Vanilla
register_potential("mine")(type("Mine", (Vanilla,), {"__module__": "__main__"}))
"""


@pytest.mark.parametrize(
    ("module", "old", "new", "stale"),
    [
        ("potentials.additive", "torch.zeros(", "torch.ones(", {"vanilla", "mine"}),
        ("potentials.base", "length - 1))", "length - 1)) / 2", {"vanilla", "mine", "edge-1"}),
        ("encoders.lan", "HEADS = 5", "HEADS = 4", {"lan"}),
        ("encoders.dropout", "1 - self.p)", "1)", ALL),
        ("encoders.lexicon", "words, least=1", "words, least=3", ALL),
        ("encoders.lexicon", "word[-2:]", "word[-4:]", set()),
        ("encoders.lexicon", "COLUMNS = {", 'COLUMNS = {"new": Column(len),', set()),
        ("encoders.words", "\nclass Word", '\nCOLUMNS["new"] = Column(len)\nclass Word', ALL),
        ("encoders.transformer", "DROPOUT = 0.1", "DROPOUT = 0.2", set()),
        ("potentials.additive", "class Vanilla", "# A remark.\n\n\nclass Vanilla", set()),
        ("potentials.additive", "s = phi", "The score is phi", set()),
    ],
)
def test_an_edit_to_the_package_retrains_the_runs_that_it_reaches(
    config, edit, module, old, new, stale
):
    exec(SUBCLASS)
    configs = [config.replace(potential=p) for p in ("softmax", "vanilla", "mine", "edge-1")]
    study = Study([*configs, config.replace(encoder="lan", potential=None)])
    before = study.plan()
    edit(module, old, new)
    assert set(before["model"][before["key"] != study.plan()["key"]]) == stale


@pytest.mark.parametrize(
    ("line", "use"),
    [
        ("from workbench.encoders import lan", "lan.HEADS"),
        ("import workbench.encoders.lan", "workbench.encoders.lan.HEADS"),
        ("from ..encoders.lan import HEADS as H", "H"),
    ],
)
def test_every_kind_of_import_is_followed(config, edit, line, use):
    edit("potentials.additive", "import torch\n", f"import torch\n{line}\n")
    edit("potentials.additive", "torch.zeros(", f"{use} * torch.zeros(")
    before = key_of(config)
    edit("encoders.lan", "HEADS = 5", "HEADS = 4")
    assert key_of(config) != before


def test_a_name_that_is_given_another_class_is_retrained_and_the_plan_says_why(config, monkeypatch):
    Study(config := config.replace(transition_rate=1)).run()
    monkeypatch.setitem(POTENTIALS, "vanilla", POTENTIALS["softmax"])
    assert Study(config).plan()[["status", "note"]].to_numpy().tolist() == [["to do", STALE]]


def test_an_edit_that_python_has_not_loaded_is_refused(config, edit):
    edit("potentials.additive", "class Vanilla", "# A remark.\nclass Vanilla", restarted=False)
    assert list(Study(config).plan()["status"]) == ["to do"]
    edit("potentials.additive", "torch.zeros(", "torch.ones(", restarted=False)
    with pytest.raises(InputError, match="Vanilla was edited while Python was running"):
        Study(config).run()


def test_the_key_follows_the_code_of_an_encoder(config):
    def key(source):
        exec(source, {"__name__": "__main__"})
        return key_of(config.replace(encoder="window"))

    assert key(WINDOW) == key("# a comment\n" + WINDOW) != key(WINDOW.replace("tanh", "relu"))


def test_a_record_of_a_release_opens_and_the_plan_says_why_it_is_trained_again(config):
    shutil.copytree(Path(__file__).parent / "released", "runs")
    [record] = Store("runs").records()
    assert (record.run["code_hash"], len(record.curve)) == (None, 2)
    plan = Study(config, seed=[1, 2], start_spread=0, transition_rate=1).plan()
    assert list(plan["status"]) == ["to do"] * 2
    assert list(plan["note"] == STALE) == [True, False]


def test_what_was_given_tells_two_configs_apart():
    config = RunConfig(corpus="ud-pos", recipe="edges-paper")
    register_corpus("ud-pos", load_corpus("demo", task="upos").train[:20], task="upos")
    assert list(Study([config, config.replace(hidden_size=300)]).plan()["hidden_size"]) == [
        200,
        300,
    ]


def test_two_test_files_of_one_name_are_told_apart(config):
    files = [write_corpus(Path(name), seed) / "test.txt" for seed, name in enumerate("ab", 1)]
    study = Study(config, test_file=files)
    study.run()
    assert list(study.table().data["dataset"]) == [
        f"mine (test_file {name}/test.txt), word" for name in "ab"
    ]
