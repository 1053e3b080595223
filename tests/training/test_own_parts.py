"""A user's own criterion and input, wherever a built-in one works."""

from pathlib import Path

import pytest

from tests.test_cli import run
from workbench import (
    Criterion,
    InputError,
    RunConfig,
    Study,
    Tagger,
    WordFeatures,
    register_criterion,
    register_input,
    train,
)
from workbench.encoders.registry import INPUTS
from workbench.training.criteria import CRITERIA
from workbench.training.resolve import corpus_for, resolve
from workbench.training.run import fit

PARTS = """
import torch
from workbench import Criterion, WordFeatures, register_criterion, register_input

@register_criterion("by-word")
class ByWord(Criterion):
    search_space = {"power": (0.0, 2.0)}

    def __init__(self, power=0.0):
        super().__init__()
        self.power, self.weight = power, torch.nn.Parameter(torch.zeros(()))

    def forward(self, chain, tags):
        right = chain.marginals().gather(2, tags[..., None])[..., 0].masked_fill(~chain.mask, 1)
        losses = -((1.001 - right) ** self.power * right.log()).sum(dim=1)
        return losses + (self.weight - 1) ** 2

@register_input("before")
class Before(WordFeatures):
    def features(self, words):
        return ["start", *(word.lower() for word in words[:-1])]

@register_input("case")
class Case(WordFeatures):
    def features(self, words):
        return (str(word.istitle()) for word in words)
"""
WORDS = ["then", "Mara", "Linden", "moved"]


@pytest.fixture(autouse=True)
def parts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(PARTS, {"__name__": "__main__"})
    yield
    forget()


def forget():
    for known in (INPUTS, CRITERIA):
        for name in known.keys() - {*known.built_in}:
            del known[name]


def test_a_criterion_of_ones_own_trains_as_the_same_built_in_one(small):
    @register_criterion("mine")
    class Mine(Criterion):
        def forward(self, chain, tags):
            assert len(self.labels) == chain.unary.shape[2]
            return chain.log_partition() - chain.score(tags)

    ours, theirs = (
        train(small.replace(criterion=c), progress=False) for c in ("mine", "likelihood")
    )
    losses = [[row["loss"] for row in result.history] for result in (ours, theirs)]
    assert losses[0] == pytest.approx(losses[1], rel=1e-4)


def test_a_loss_on_the_marginals_learns_and_its_tagger_opens_without_it(small):
    config = small.replace(criterion="by-word", potential="vanilla", learning_rate=0.03)
    auto, plain = (train(config.replace(backend=b), progress=False) for b in ("auto", "torch"))
    assert auto.history[1]["loss"] < 0.8 * auto.history[0]["loss"]
    assert auto.history[1]["loss"] == pytest.approx(plain.history[1]["loss"], rel=1e-3)
    auto.tagger.save("saved")
    forget()
    assert Tagger.load("saved").tag(WORDS) == auto.tagger.tag(WORDS)
    with pytest.raises(InputError, match="@register_criterion"):
        train(RunConfig(corpus="small"), start="saved", progress=False)


def test_a_criterions_own_weights_survive_a_checkpoint(small):
    config = resolve(config := small.replace(criterion="by-word"), corpus := corpus_for(config))
    options = {"progress": False, "checkpoint": Path("checkpoint")}
    with pytest.raises(ZeroDivisionError):
        fit(config, corpus, **options, on_epoch=lambda _: 1 / 0)
    resumed, whole = fit(config, corpus, **options), fit(config, corpus, progress=False)
    assert resumed.history[1]["loss"] == whole.history[1]["loss"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"criterion": "hinge"}, "likelihood, margin"),
        ({"criterion_options": {"power": 1}}, "criterion='likelihood' has no option 'power'"),
        ({"criterion": "by-word", "unlabelled": "unknown"}, "needs every label"),
        ({"criterion": "summed"}, "a loss for each of the"),
        ({"criterion": "empty"}, "needs a method forward"),
        ({"criterion": "needy"}, "Give it a default"),
        ({"criterion": "orphan"}, "call super"),
        ({"inputs": "short"}, "a string for each of a sentence's"),
        ({"inputs": "numbers"}, "a string for each of a sentence's"),
    ],
)
def test_a_part_that_breaks_its_contract_is_named(small, changes, message):
    CRITERIA["summed"] = type("Summed", (Criterion,), {"forward": lambda _, c, t: c.score(t).sum()})
    CRITERIA["empty"] = type("Empty", (Criterion,), {})
    CRITERIA["needy"] = type("Needy", (Criterion,), {"__init__": lambda _, power: None})
    CRITERIA["orphan"] = type("Orphan", (Criterion,), {"__init__": lambda _: None})
    INPUTS["short"] = type("Short", (WordFeatures,), {"features": lambda _, words: words[1:]})
    INPUTS["numbers"] = type("Numbers", (WordFeatures,), {"features": lambda _, w: map(len, w)})
    with pytest.raises(InputError, match=message):
        train(small.replace(**changes), progress=False)


@pytest.mark.parametrize("name", ["word", "dictionary", "a+b", "a.b", "keys"])
def test_an_input_cannot_take_just_any_name(name):
    with pytest.raises(InputError, match="nother"):
        register_input(name)


def test_an_input_is_learned_from_and_asked_for_by_name(small):
    config = small.replace(inputs="case+before", potential="vanilla", epochs=8, learning_rate=0.05)
    result = train(config, progress=False)
    assert result.metrics["dev"] > 30
    result.tagger.save("saved")
    assert "start" not in Path("saved/tagger.json").read_text().partition('"vocabularies"')[2]
    INPUTS["before"] = INPUTS.pop("before")  # registered in the other order
    assert Tagger.load("saved").tag(WORDS) == result.tagger.tag(WORDS)
    more = train(RunConfig(corpus="demo", fraction=0.2, epochs=1), start="saved", progress=False)
    assert more.metrics["dev"] > 30
    forget()
    with pytest.raises(InputError, match=r"input 'before'.*@register_input"):
        Tagger.load("saved")


@pytest.mark.slow
def test_both_are_axes_of_a_study_and_are_searched_in_workers(small):
    axes = {"criterion": ["likelihood", "by-word"], "inputs": ["word", "word+before"]}
    study = Study(small.replace(epochs=1), **axes).tune(2, jobs=2, progress=False)
    runs = study.run(progress=False)
    assert runs["error"].isna().tolist() == [True] * 4
    tried = study.trials[study.trials["trial"] == 1]
    assert [[*own] for own in tried["criterion_options"]] == [[], [], ["power"], ["power"]]
    for edit in (("1.001", "1.002"), ("word.lower()", "word")):
        exec(PARTS.replace(*edit), {"__name__": "__main__"})
        assert list(study.plan()["status"]).count("to do") == 2


def test_the_command_line_imports_them(small, monkeypatch):
    forget()
    monkeypatch.syspath_prepend(".")
    Path("my_parts.py").write_text(PARTS)
    flags = ["--import", "my_parts.py", "--inputs", "word+case", "--set", "criterion=by-word"]
    assert run("train", "--corpus", "small", "--epochs", 1, *flags, "--out", "saved") == 0
    assert Tagger.load("saved").config.inputs == "word+case"


def test_on_epoch_gets_each_row_of_history(small):
    rows = []
    assert train(small, progress=False, on_epoch=rows.append).history == rows
