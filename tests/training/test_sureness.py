"""How sure a run is: the intervals that it prints, its folds, and its temperature."""

import json
from dataclasses import replace

import numpy as np
import pytest

from tests.test_cli import run
from workbench import InputError, Tagger, load_corpus, train
from workbench.data.hashing import wording
from workbench.tagging.calibration import Claims
from workbench.tagging.origin import origin_of
from workbench.training import temperature
from workbench.training.folding import each_fold
from workbench.training.temperature import Response, response_of

DEMO = load_corpus("demo")
SMALL = ("--epochs", 8, "--potential", "vanilla", "--inputs", "word")
SMALL += ("--set", "hidden_size=16", "--set", "learning_rate=0.03")


def test_train_says_how_sure_it_is_and_folds_make_it_surer(tmp_path, capsys):
    blocks = ("".join(map("{} {}\n".format, s.words, s.labels)) for s in DEMO.train[:80])
    (file := tmp_path / "train.conll").write_text("\n".join(blocks))
    found = {}
    for name, options in {"once": (), "folded": ("--folds", 3)}.items():
        assert run("train", "--train", file, "--out", tmp_path / name, *SMALL, *options) == 0
        metrics = found[name] = json.loads((tmp_path / name / "metrics.json").read_text())
        printed = capsys.readouterr().out
        assert (
            "{dev_low:.1f} to {dev_high:.1f}, from {dev_count} spans".format(**metrics) in printed
        )
        assert ("--folds 5" in printed) != ("--min-confidence" in printed) == bool(options)
    once, folded = found.values()
    assert folded["dev_high"] - folded["dev_low"] < 0.6 * (once["dev_high"] - once["dev_low"])
    tagger = Tagger.load(tmp_path / "folded")
    learned = tagger.evaluate(file)
    assert (learned.trained_on, learned.spans) == (80, folded["dev_count"])
    assert folded["dev_high"] < learned.score  # the folds were not scored on what they learned
    assert folded["thresholds"][0]["f1"] == pytest.approx(folded["dev"])
    assert tagger._model.temperature == folded["temperature"] != 1


def test_each_sentence_is_held_out_once_with_its_document_and_without_its_copies():
    distinct = list({wording(s.words): s for s in DEMO.train[:70]}.values())[:60]
    sentences = [
        replace(s, opens_document=at % 4 == 0, id=at // 4) for at, s in enumerate(distinct)
    ]
    whole = replace(
        DEMO,
        train=(*sentences, replace(sentences[0], id=14, opens_document=False)),
        dev=(),
        test=(),
    )
    folds = list(each_fold(whole, 5, None))
    assert sorted(s.words for f in folds for s in f.dev) == sorted(s.words for s in whole.train)
    for fold in folds:
        for key in (lambda s: s.words, lambda s: s.id):
            assert not {*map(key, fold.train)} & {*map(key, fold.dev)}
    old = origin_of(whole, sentences[:30], 1, None)
    assert {s for fold in each_fold(whole, 5, old) for s in fold.dev} == {*sentences[30:]}


@pytest.mark.parametrize(
    ("folds", "settings", "message"),
    [
        (1, {}, "from 2 to"),
        (5, {"schedule": "plateau"}, "no dev"),
        (5, {"unlabelled": "unknown"}, "partly"),
    ],
)
def test_folds_that_could_give_no_fair_score_are_refused(small, folds, settings, message):
    with pytest.raises(InputError, match=message):
        train(small.replace(**settings), folds=folds)


def made_up(size, true_temperature):
    random = np.random.default_rng(0)
    logits = random.normal(2, 3, size)
    right = random.uniform(size=size) < 1 / (1 + np.exp(-logits / true_temperature))
    sure = 1 / (1 + np.exp(-logits / np.exp(temperature._TRIED)[:, None]))
    claims = Claims(np.arange(size), sure, right)
    return Response(claims, np.zeros((size, 3)), temperature.loss_of(claims))


def test_the_temperature_is_found_and_little_dev_moves_it_less():
    assert made_up(20_000, 3).best_temperature() == pytest.approx(3, rel=0.05)
    assert made_up(20_000, 0.5).best_temperature() == pytest.approx(0.5, rel=0.05)
    assert 1 < made_up(10, 3).best_temperature() < 2.5
    assert made_up(0, 3).best_temperature() == 1


@pytest.mark.parametrize("potential", ["softmax", "vanilla", "d-quadrilinear", "concat-1word"])
def test_a_temperature_changes_every_probability_and_no_label(small, potential):
    tagger = train(small.replace(potential=potential, epochs=3), progress=False).tagger
    model, sentences, words = tagger._model, DEMO.dev[:20], DEMO.dev[0].words
    model.temperature = 1.0
    plain, chain = list(tagger.tag_many(sentences)), tagger.chain(words)
    expected = response_of(model, sentences, model.encode(sentences)).at(1.7).confidence
    model.temperature = 1.7
    warm = list(tagger.tag_many(sentences))
    assert [one.labels for one in warm] == [one.labels for one in plain]
    assert [s.confidence for one in warm for s in one.spans] == pytest.approx(expected, abs=0.01)
    exact = type(chain)(chain.unary / 1.7, chain.pairwise / 1.7).top_k(3).log_probs[:, 0].exp()
    found = [one.probability for one in tagger.tag(words, n_best=3).alternatives]
    assert found == pytest.approx(exact.tolist(), rel=1e-3)
