"""Unknown labels, and going on from a saved tagger."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
import torch

from benchmarks.partial import halved
from tests.study.helpers import TINY, write_corpus, write_vectors
from workbench import InputError, RunConfig, Sentence, Tagger, load_corpus, register_corpus, train
from workbench.encoders.lexicon import UNKNOWN
from workbench.potentials.registry import POTENTIALS
from workbench.tagging import saving
from workbench.training.continuing import continued
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

CPU = torch.device("cpu")


def trainer(config, old=None):
    return Trainer(resolve(config, corpus := corpus_for(config)), corpus, CPU, old=old)


@pytest.mark.parametrize(
    ("known", "unknown", "fills"),
    [
        (["B-X", "I-X", "O"], ["B-X", "?", "O"], ["O", "B-X", "I-X"]),
        (["N", "V", "A"], ["N", "?", "?"], ["N", "V", "A"]),
    ],
)
def test_the_loss_sums_over_what_a_question_mark_may_be(known, unknown, fills):
    words = ["one", "two", "three"]
    register_corpus("some", [(words, unknown), (words, known)], [(words, known)])
    own = trainer(
        RunConfig(corpus="some", scheme="iob2", dropout=0, word_dropout=0, start_spread=1)
    )
    chain = own.model(own.train.batch([0], CPU))
    paths = product(*(fills if label == "?" else [label] for label in unknown))
    scores = torch.cat([chain.log_prob(torch.tensor([own.tagset.encode(p)])) for p in paths])
    torch.testing.assert_close(own._loss([0]), -scores.logsumexp(0))
    with pytest.raises(InputError, match="margin"):
        trainer(RunConfig(corpus="some", criterion="margin"))


@pytest.mark.slow
def test_unmarked_entities_are_found_and_not_everything_is_tagged():
    demo = load_corpus("demo")
    splits = (list(halved(split, by_name=False)) for split in (demo.train[:800], demo.dev[:100]))
    register_corpus("halved", *splits, demo.test)
    sizes = {"inputs": "word", "word_size": 24, "hidden_size": 32, "potential": "vanilla"}
    config = RunConfig(corpus="halved", epochs=6, learning_rate=0.02, dropout=0.2, **sizes)
    plain, unknown = (
        train(config.replace(unlabelled=how), progress=False).metrics
        for how in ("outside", "unknown")
    )
    assert unknown["test"] > plain["test"] + 10
    assert unknown["precision"] > 60


@pytest.fixture
def old(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_corpus(Path("mine"))
    more = [Sentence(["ana", "mane", "Acme", "Zürich"], ["B-PER", "O", "B-ORG", "I-ORG"])] * 8
    register_corpus("more", more, more[:1], more[:1])

    def saved(**settings):
        config = RunConfig(corpus="mine", device="cpu", **TINY | {"epochs": 1} | settings)
        train(config, progress=False).tagger.save("old")
        return Tagger.load("old")

    return saved


@pytest.mark.parametrize(
    "settings",
    [
        *({"potential": name} for name in POTENTIALS.built_in),
        {"encoder": "lan"},
        {"inputs": "word+features", "potential": "edge-1", "edge_embedding": "bigram"},
    ],
    ids=str,
)
def test_before_it_learns_a_grown_tagger_scores_old_labels_as_the_old_one(old, settings):
    tagger = old(**settings)
    saved = saving.read(Path("old"), "cpu", "auto")
    grown = trainer(continued(RunConfig(corpus="more"), saved)[0], saved.model).model
    assert grown.temperature == 1, "It learns from its own scores, and is given a new one after."
    grown.temperature = saved.model.temperature
    words, size = ["ana", "mane", "york"], len(tagger.chain_labels)
    before, after = (
        t.chain(words, constrained=False) for t in (tagger, Tagger(grown, saved.origin))
    )
    assert after.unary.shape[2] == size + 4
    if "encoder" not in settings:  # LAN's states attend to the new labels too
        tags = torch.randint(size, (1, 3), generator=torch.Generator().manual_seed(0))
        torch.testing.assert_close(after.score(tags), before.score(tags))


def test_it_learns_new_words_and_labels_and_the_old_tagger_stays(old):
    with write_vectors(Path("vectors.txt")).open("a") as file:
        file.write("acme 1 2 3 4 5 6\n")
    old(vectors="vectors.txt", potential="vanilla")
    Path("vectors.txt").unlink()
    files = {path: path.read_bytes() for path in Path("old").iterdir()}
    config = RunConfig(corpus="more", epochs=25, learning_rate=0.05, dropout=0)
    train(config, start="old", progress=False, forget=True).tagger.save("new")
    tagger = Tagger.load("new")
    assert tagger.tag(["ana", "mane", "Acme", "Zürich"]).labels[2:] == ["B-ORG", "I-ORG"]
    assert "B-LOC" in tagger.labels
    lexicon = tagger._model.lexicon
    assert all(
        UNKNOWN < row < lexicon.rows("word") for row in lexicon.ids("word", ["acme", "zürich"])
    )
    assert files == {path: path.read_bytes() for path in Path("old").iterdir()}
    with pytest.raises(InputError, match="potential='vanilla'"):
        train(config.replace(potential="softmax"), start="old")
    tags = [replace(s, labels=("N", "V", "A", "N")) for s in load_corpus("more").train]
    register_corpus("tags", tags, tags)
    with pytest.raises(InputError, match="another kind"):
        train(RunConfig(corpus="tags"), start="old")
