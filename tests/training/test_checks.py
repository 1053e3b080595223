"""A fair start, both criteria, and what is checked of every run."""

from itertools import count

import pytest
import torch

from workbench import LinearChain, RunConfig, load_corpus, register_corpus, train
from workbench.potentials.registry import POTENTIALS
from workbench.tagging.scoring import score
from workbench.tagging.tagset import TagSet
from workbench.training.checks import converged, ill_formed_spans
from workbench.training.optimising import finished, learning_rate
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

SMALL = {"inputs": "word", "word_size": 24, "hidden_size": 24, "rank": 16, "device": "cpu"}


@pytest.fixture(scope="module")
def config():
    demo = load_corpus("demo", task="upos")
    register_corpus("a little", demo.train[:200], demo.dev[:50])
    return RunConfig(corpus="a little", **SMALL)


def trainer(config):
    return Trainer(resolve(config, corpus := corpus_for(config)), corpus, torch.device("cpu"))


@pytest.mark.parametrize("potential", POTENTIALS.built_in)
def test_every_potential_starts_at_the_same_spread(config, potential):
    own = trainer(config.replace(recipe="fair", potential=potential))
    indexes = [i for i, length in enumerate(own.train.lengths) if length == 8]
    chain = own.model.eval()(own.train.batch(indexes, own.device))
    scores = chain.unary[:, 1:, None] + (0 if chain.pairwise is None else chain.pairwise)
    assert scores.flatten(0, 1).std(dim=0).mean().item() == pytest.approx(0.3, rel=0.4)


def test_the_potentials_rate_reaches_its_own_weights_alone(config):
    own = trainer(config.replace(potential="edge-2", potential_rate=3))
    names = {weight: name for name, weight in own.model.named_parameters()}
    groups = (group for part in own.state.optimiser.parts for group in part.param_groups)
    fast = {names[w].split(".")[1] for g in groups if g["speed"] == 3 for w in g["params"]}
    assert fast == {"start_word", "start", "transition", "emission"}


@pytest.mark.parametrize("potential", ["d-quadrilinear", "d-pentalinear"])
@pytest.mark.slow
def test_a_product_of_weights_learns_by_margin(config, potential):
    config = config.replace(potential=potential, epochs=8, learning_rate=0.03, dropout=0.1)
    by_margin, by_likelihood = (
        train(config.replace(criterion=name), progress=False).metrics["dev"]
        for name in ("margin", "likelihood")
    )
    assert by_margin > by_likelihood - 8


def test_keeping_the_last_epoch_trains_the_same_and_scores_dev_four_times(config):
    config = config.replace(epochs=8, learning_rate=0.3, schedule="constant", fraction=0.2)
    best, last = (train(config.replace(kept_epoch=w), progress=False) for w in ("best", "last"))
    every = [row["dev"] for row in best.history]
    assert every[-1] < max(every), "so that the two differ"
    assert [row["dev"] for row in last.history] == [
        dev if epoch % 2 == 0 else None for epoch, dev in enumerate(every, 1)
    ]
    assert (last.metrics["dev"], last.metrics["best_epoch"]) == (every[-1], 8)
    dev = load_corpus("a little").dev
    labels = [tagged.labels for tagged in last.tagger.tag_many(dev)]
    assert score(dev, labels, spans=False).value == every[-1]


def test_a_schedule_that_reads_dev_gets_it_after_every_epoch(config):
    config = config.replace(epochs=6, schedule="plateau", kept_epoch="last", fraction=0.1)
    assert all(row["dev"] is not None for row in train(config, progress=False).history)


def test_epochs_with_no_dev_score_do_not_decide_convergence():
    def curve(*scores):
        return [{"dev": dev, "loss": 1.0} for dev in scores]

    assert converged(curve(None, 80.0, None, 80.5))
    assert not converged(curve(None, 80.0, None, 82.0))


def test_a_run_under_the_most_frequent_label_is_flagged(caplog):
    pairs = [(["a", "b", "a"], ["X", "Y", "X"]), (["b", "a"], ["Y", "Z"])]
    register_corpus("few", pairs, [(["a", "b", "c", "a"], ["X", "Y", "X", "Z"])])
    config = RunConfig(corpus="few", epochs=1, learning_rate=1e-9, seed=3, **SMALL)
    metrics = train(config, progress=False).metrics
    assert (metrics["baseline"], metrics["learned"]) == (75, False)
    assert "failed to learn" in caplog.text


@pytest.mark.parametrize(
    ("dev", "loss", "expected"),
    [
        ([80, 85, 85.5, 85.9], [9, 5, 4, 3], True),
        ([80, 85, 86, 86.5], [9, 5, 4, 3], False),
        ([80, 85, 86, 86.5], [9, 5, 1, 0.4], True),
        ([0, 0, 0, 0], [9, 9, 9, 9], False),
        ([80], [9], False),
    ],
)
def test_convergence(dev, loss, expected):
    assert converged([{"dev": d, "loss": x} for d, x in zip(dev, loss, strict=True)]) == expected


@pytest.mark.parametrize(("rising", "limit", "expected"), [(4, 99, 9), (99, 12, 12), (99, 1, 1)])
def test_until_flat_holds_the_rate_while_dev_rises_and_ends_at_zero(rising, limit, expected):
    config, scores = RunConfig(schedule="until-flat", patience=2, epochs=limit), []
    while not finished(config, scores):
        rate = learning_rate(config, len(scores) + 0.99, scores)
        scores.append(min(len(scores) + 1, rising))
        assert len(scores) != 6 or rate == config.learning_rate
    assert len(scores) == expected
    assert 0 < rate < 0.02 * config.learning_rate


@pytest.mark.parametrize("schedule", ["until-flat", "plateau", "linear"])
@pytest.mark.parametrize("epochs", [1, 40])
def test_a_margin_run_neither_stops_in_its_warm_up_nor_keeps_it(
    small, schedule, epochs, monkeypatch
):
    hinges, hinge_loss, falling = [], LinearChain.hinge_loss, count(99, -1)
    monkeypatch.setattr(
        LinearChain, "hinge_loss", lambda *given: hinges.append(1) or hinge_loss(*given)
    )
    monkeypatch.setattr(Trainer, "dev_score", lambda _: next(falling))
    settings = {"criterion": "margin", "patience": 1, "fraction": 0.05, "learning_rate": 2e-4}
    result = train(small.replace(schedule=schedule, epochs=epochs, **settings), progress=False)
    assert result.metrics["best_epoch"] == epochs // 5 + 1
    assert len(hinges) == len(result.history) - epochs // 5 > 0


def test_ill_formed_spans_are_counted():
    tagset = TagSet(("B-X", "E-X", "I-X", "O", "S-X"), "bioes", "iob2")
    assert ill_formed_spans(tagset, [[0, 1, 4, 3], [2, 1, 3, 0], [0, 2, 3]]) == 3
