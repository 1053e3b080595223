import logging

import pytest
import torch
from seqeval.metrics import f1_score, precision_score, recall_score

from workbench import (
    CRFHead,
    Encoder,
    InputError,
    Potential,
    RunConfig,
    Sentence,
    Tagger,
    load_corpus,
    register_corpus,
    register_potential,
    train,
)
from workbench.data.schemes import convert
from workbench.data.sentence import TASKS
from workbench.encoders.registry import ENCODERS, INPUTS
from workbench.potentials.registry import POTENTIALS
from workbench.tagging.scoring import score
from workbench.training.optimising import Optimiser, finished, learning_rate
from workbench.training.resolve import corpus_for, resolve
from workbench.training.run import fit
from workbench.training.trainer import Diverged, Trainer

VARIANTS = [
    *({"potential": name} for name in POTENTIALS.built_in),
    *({"encoder": name} for name in ENCODERS.built_in[1:] if name != "lan"),
    {"encoder": "lan", "potential": "softmax"},
    *({"inputs": kind, "potential": "vanilla"} for kind in INPUTS if kind != "pos"),
    {"inputs": "word+char+features+bert", "potential": "vanilla"},
    *({"corpus": "demo", "fraction": 0.1, "task": task, "inputs": "features"} for task in TASKS),
    {"corpus": "demo", "fraction": 0.1, "task": "chunking", "inputs": "pos", "table_rate": 1},
    {"char_encoder": "lstm", "averaging": 0.9, "input_dropout": 0.2},
    {"inputs": "bert", "bert_projection": 0, "bert_pooling": "mean"},
    {"corpus": "demo", "fraction": 0.1, "task": "segmentation"},
    {"layers": 3, "emission": True, "constraints": "train"},
    {"potential": "edge-1", "edge_embedding": "bigram", "recipe": "edges-paper"},
    {"potential": "edge-2", "edge_embedding": "feedforward", "encoder": "lstm"},
    {"recipe": "potentials-paper", "constraints": "none", "potential": "vanilla"},
]


def losses(result):
    return [row["loss"] for row in result.history]


@pytest.mark.parametrize(
    "changes", VARIANTS, ids=lambda changes: "-".join(map(str, changes.values()))
)
@pytest.mark.slow
def test_it_trains_saves_loads_and_predicts_the_same(small, changes, tmp_path, request):
    if "bert" in changes.get("inputs", ""):
        changes = changes | {"bert": request.getfixturevalue("tiny_bert")}
    config = small.replace(**changes)
    result = train(config, progress=False)
    assert losses(result)[-1] < losses(result)[0]
    result.tagger.save(tmp_path / "here")
    loaded = Tagger.load((tmp_path / "here").rename(tmp_path / "there"), device="cpu")
    test = corpus_for(config).test[:12]
    tagged = list(loaded.tag_many(test))
    assert tagged == list(result.tagger.tag_many(test))
    for each, predicted, sentence in zip(tagged, result.predictions, test, strict=False):
        scheme = loaded.scheme
        assert each.labels == predicted or convert(each.labels, scheme) == predicted
        assert loaded.tag(sentence).confidences == pytest.approx(each.confidences, abs=2e-3)


@pytest.mark.parametrize("potential", POTENTIALS.built_in)
@pytest.mark.slow
def test_every_potential_trains_by_the_margin_too(small, potential):
    result = train(small.replace(potential=potential, criterion="margin"), progress=False)
    assert 0 < losses(result)[-1] < losses(result)[0]


@pytest.mark.slow
def test_a_result_shows_its_scores_and_not_every_prediction(trained):
    assert repr(trained.metrics) in repr(trained)
    assert "B-PER" not in repr(trained)


@pytest.mark.slow
def test_scores_are_seqevals_on_the_best_dev_epoch(trained):
    demo = load_corpus("demo")
    gold = [convert(sentence.labels, "iob2") for sentence in demo.test]
    predicted = [convert(labels, "iob2") for labels in trained.predictions]
    for name, oracle in {
        "test": f1_score,
        "precision": precision_score,
        "recall": recall_score,
    }.items():
        assert trained.metrics[name] == pytest.approx(100 * oracle(gold, predicted))
    assert 50 < trained.metrics["test"] < 100


def test_the_tagger_has_the_weights_of_the_best_dev_epoch(small, monkeypatch):
    """The last epoch climbs the loss, which ruins it."""
    rates = lambda config, done, dev: 0.03 if done < 7 else -0.3  # noqa: E731
    monkeypatch.setattr("workbench.training.trainer.learning_rate", rates)
    result = train(small.replace(potential="vanilla", epochs=8, averaging=0), progress=False)
    dev, scores = corpus_for(small).dev, [row["dev"] for row in result.history]
    predicted = [each.labels for each in result.tagger.tag_many(dev)]
    again = score(dev, predicted, spans=True).value
    assert again == result.metrics["dev"] == max(scores) > scores[-1]


def test_averaging_scores_the_mean_of_the_last_epochs_and_leaves_training_alone(small):
    corpus = corpus_for(small)
    plain, averaged = (
        Trainer(
            resolve(small.replace(epochs=5, averaging=share), corpus), corpus, torch.device("cpu")
        )
        for share in (0, 0.6)
    )
    seen, weights = [], []
    averaged.dev_score = lambda **_: seen.append(averaged.model.weights()) or len(seen)
    for _ in range(5):
        assert plain.epoch(str)["loss"] == averaged.epoch(str)["loss"]
        weights.append(plain.model.weights())
    torch.testing.assert_close(seen[:3], weights[:3])
    mean = {name: sum(each[name] for each in weights[2:]) / 3 for name in weights[0]}
    torch.testing.assert_close(averaged.state.best_weights, mean)


def test_weight_decay_is_adamws():
    ours, theirs = torch.nn.Linear(3, 2), torch.nn.Linear(3, 2)
    theirs.load_state_dict(ours.state_dict())
    optimiser = Optimiser(ours, RunConfig(weight_decay=0.3, clip=1e9))
    oracle = torch.optim.AdamW(theirs.parameters(), 0.1, betas=(0.9, 0.98), weight_decay=0.3)
    for batch in torch.linspace(-1, 2, 24).view(4, 2, 3):
        ours(batch).square().sum().backward()
        optimiser.step(0.1)
        theirs(batch).square().sum().backward()
        oracle.step()
        oracle.zero_grad()
    torch.testing.assert_close(ours.state_dict(), theirs.state_dict())


@pytest.mark.parametrize(("table_rate", "moved"), [(1, 0.1), (5, 0.5)])
def test_a_table_learns_at_its_multiple_of_the_rate(table_rate, moved):
    table = torch.nn.Embedding.from_pretrained(torch.zeros(2, 1), freeze=False, sparse=True)
    model = Encoder()
    model.table = table
    table(torch.tensor([1])).sum().backward()
    Optimiser(model, RunConfig(table_rate=table_rate)).step(0.1)
    # Adam's first step is as long as the rate, whatever the gradient.
    assert table.weight.abs().flatten().tolist() == pytest.approx([0, moved], abs=1e-3)


def test_beside_the_cnn_a_capital_shares_its_row_unless_it_has_a_vector(small, tmp_path):
    register_corpus("cased", [(["The", "Rose", "the", "rose"], ["D", "P", "D", "N"])] * 20)
    (tmp_path / "vectors.txt").write_text("Rose 1 2\nrose 3 4\nthe 5 6\n")
    config = small.replace(corpus="cased", vectors=tmp_path / "vectors.txt", epochs=1)
    for changes, words in [
        ({}, ["Rose", "rose", "the"]),
        ({"vectors": None}, ["rose", "the"]),
        ({"inputs": "word"}, ["Rose", "The", "rose", "the"]),
    ]:
        lexicon = train(config.replace(**changes), progress=False).tagger._model.lexicon
        assert sorted(lexicon.vocabularies["word"]) == words


def test_text_with_a_character_a_token_is_read_in_pairs(small):
    whole = (["……"], ["S-W"])
    register_corpus("pairs", [whole, *[(list("山上山"), ["B-W", "E-W", "S-W"])] * 20])
    known = train(small.replace(corpus="pairs"), progress=False).tagger._model.lexicon.vocabularies
    assert set(known["bigram"]) == {"\t山", "山\t上", "上\t山"}
    assert set(known["next_bigram"]) == {"山\t上", "上\t山", "山\t"}
    assert "suffix3" not in known


def test_pos_tags_are_scored_whole():
    assert score([Sentence(("is", "it"), ("VBZ", "NN"))], [["RBZ", "NN"]], spans=False) == (
        50,
        None,
        None,
    )


def test_one_seed_gives_one_result_and_leaves_the_callers_generator_alone(small):
    before = torch.get_rng_state()
    first, again, other = (train(small.replace(seed=seed), progress=False) for seed in (1, 1, 2))
    assert losses(first) == losses(again) != losses(other)
    assert torch.equal(before, torch.get_rng_state())


@pytest.mark.parametrize(
    "changes",
    [
        {"averaging": 0.75, "kept_epoch": "last"},
        {"recipe": "edges-paper"},
        {"recipe": "potentials-paper", "encoder": "lan", "potential": "softmax"},
    ],
    ids=["adam", "adagrad", "sgd-momentum"],
)
@pytest.mark.slow
def test_a_resumed_run_ends_as_an_unbroken_one(small, changes, tmp_path):
    corpus = corpus_for(small)
    config, file = resolve(small.replace(epochs=4, **changes), corpus), tmp_path / "checkpoint"

    def stop(row):
        if row["epoch"] == 2:
            raise KeyboardInterrupt

    file.write_bytes(b"damaged")
    with pytest.raises(KeyboardInterrupt):
        fit(config, corpus, progress=False, checkpoint=file, on_epoch=stop)
    seen = []
    resumed = fit(config, corpus, progress=False, checkpoint=file, on_epoch=seen.append)
    unbroken = fit(config, corpus, progress=False)
    assert [row["epoch"] for row in seen] == [3, 4]
    assert losses(resumed) == losses(unbroken)
    assert resumed.tagger.tag(corpus.test[0]) == unbroken.tagger.tag(corpus.test[0])


def test_a_label_seen_only_in_test_is_an_error_and_no_crash(small):
    seen = [(["a", "b"], ["DET", "NOUN"])] * 40
    register_corpus("novel", seen, seen, [(["a", "b"], ["DET", "VERB"])])
    config = small.replace(corpus="novel", epochs=10, potential="vanilla", learning_rate=0.05)
    metrics = train(config, progress=False).metrics
    assert (metrics["dev"], metrics["test"], metrics["metric"]) == (100, 50, "accuracy")


def test_with_no_test_split_there_is_no_test_score(small):
    register_corpus("untested", [(["a", "b"], ["B-X", "I-X"])] * 20)
    config = small.replace(corpus="untested", epochs=10, potential="vanilla", learning_rate=0.05)
    result = train(config, progress=False)
    assert (result.metrics["test"], result.predictions) == (None, [])
    assert result.tagger.tag(["a", "b"]).labels == ["B-X", "I-X"]


@pytest.mark.parametrize("criterion", ["likelihood", "margin"])
def test_divergence_is_reported(small, criterion):
    config = small.replace(optimizer="sgd", learning_rate=1e30, criterion=criterion)
    with pytest.raises(Diverged, match="Lower learning_rate"):
        train(config, progress=False)


def test_it_says_which_device_and_back_end_it_chose(small, caplog):
    with caplog.at_level(logging.INFO, "workbench"):
        train(small.replace(epochs=1))
    assert "on cpu, with the numba back end" in caplog.text


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA card")
@pytest.mark.parametrize("potential", ["vanilla", "d-quadrilinear", "edge-2"])
def test_it_trains_on_a_card_and_loads_on_the_cpu(small, potential, tmp_path):
    result = train(small.replace(potential=potential, device="auto"), progress=False)
    assert result.metrics["device"] == "cuda"
    result.tagger.save(tmp_path)
    sentence = corpus_for(small).test[0]
    on_cpu = Tagger.load(tmp_path, device="cpu").tag(sentence)
    assert on_cpu.confidences == pytest.approx(result.tagger.tag(sentence).confidences, abs=1e-2)


def test_schedules():
    fast, paper = RunConfig(epochs=20, learning_rate=1), RunConfig(recipe="potentials-paper")
    assert [learning_rate(fast, done, []) for done in (0.5, 1, 10.5, 20)] == [0.5, 1, 0.5, 0]
    assert [learning_rate(paper, 0, [90] * epochs) for epochs in (11, 12, 23)] == [0.1, 0.05, 0.025]
    assert learning_rate(paper, 0, list(range(40))) == 0.1
    assert [finished(paper, [90] * epochs) for epochs in (110, 111)] == [False, True]
    lan = paper.replace(encoder="lan")
    assert learning_rate(lan, 10.5, []) == pytest.approx(0.01 / 1.35)


def test_a_users_potential_trains_and_loads_once_registered(small, tmp_path, monkeypatch):
    monkeypatch.setitem(POTENTIALS, "lexical", None)  # so that the name is gone afterwards

    @register_potential("lexical")
    class Lexical(Potential):
        needs = ("word_ids",)

        def __init__(self, input_size, num_labels, *, num_words, gain=1.0):
            super().__init__(input_size, num_labels)
            self.emit, self.gain = torch.nn.Linear(input_size, num_labels), gain
            self.moves = torch.nn.Embedding(num_words, num_labels**2)
            self.register_buffer("flags", torch.ones(2, dtype=torch.bool))  # not to be averaged

        def forward(self, states, lengths, *, word_ids):
            moves = self.gain * self.moves(word_ids[:, 1:])
            return self.emit(states), moves.unflatten(-1, (self.num_labels, -1))

    config = small.replace(potential="lexical", potential_options={"gain": 0.1}, inputs="char")
    tagger = train(config.replace(averaging=0.9), progress=False).tagger
    tagger.save(tmp_path)
    assert Tagger.load(tmp_path, device="cpu").tag(["New", "words"]) == tagger.tag(["New", "words"])
    with pytest.raises(InputError, match="needs word_ids"):
        CRFHead(4, 3, potential="lexical")
    del POTENTIALS["lexical"]
    with pytest.raises(InputError, match="'lexical', which is not registered"):
        Tagger.load(tmp_path)
