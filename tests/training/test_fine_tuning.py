"""A fine-tuned transformer: what it reads, what learns, and that it is a tagger like any other."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import torch

from tests.tagging.exports import RELEASED_LINES, assert_alike, needs_export
from workbench import (
    ExportedTagger,
    InputError,
    RunConfig,
    Sentence,
    Study,
    Tagger,
    load_corpus,
    train,
)
from workbench.data.context import with_context
from workbench.encoders import arrays, fine_tuned
from workbench.encoders.bert import Bert, window_starts
from workbench.tagging.export import export
from workbench.training import run
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

transformers = pytest.importorskip("transformers")
CPU = torch.device("cpu")
LONG = ["The", "quick", "[SEP]", "\u200d", "Brown-Fox", "jumped", "over", "a", "lazy", "dog"] * 3


@pytest.fixture
def config(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo = load_corpus("demo")
    Path("mine").mkdir()
    for name, split in {
        "train": demo.train[:16],
        "dev": demo.dev[:4],
        "test": demo.test[:4],
    }.items():
        rows = (
            "".join(f"{w} {x}\n" for w, x in zip(s.words, s.labels, strict=True)) for s in split
        )
        Path("mine", f"{name}.txt").write_text("\n".join(rows))
    shutil.copytree(tiny_bert, "bert")
    settings = {"epochs": 1, "batch_size": 8, "precision": "float32", "device": "cpu"}
    return RunConfig(corpus="mine", recipe="fine-tune", bert="bert", **settings)


def trainer(config):
    return Trainer(resolve(config, corpus := corpus_for(config)), corpus, CPU)


@pytest.mark.parametrize("pooling", ["first", "mean"])
def test_each_word_is_read_in_its_own_window_and_context(config, pooling):
    model, bert = trainer(config.replace(bert_pooling=pooling)).model.eval(), Bert("bert", CPU)
    plain = [Sentence(words, [""] * len(words)) for words in (LONG, ["a"], ["in", "it"])]
    sentences = [*plain, replace(plain[2], context=(("Put",), ("now", ".")))]
    states, _ = model.read(model.encode(sentences).batch([0, 1, 2, 3], CPU))
    for row, sentence in zip(states, sentences, strict=True):
        before, after = sentence.context
        split = [bert.pieces([word])[word] for word in (*before, *sentence.words, *after)]
        pieces, firsts = [p for own in split for p in own], np.cumsum([0, *map(len, split)])
        starts = window_starts(firsts, len(pieces), 30)
        for state, at in zip(row, range(len(before), len(before) + len(sentence)), strict=False):
            window = [2, *pieces[starts[at] : starts[at] + 30], 3]
            read = bert.model(torch.tensor([window])).last_hidden_state[0, 1:-1]
            own = read[firsts[at] - starts[at] :][: len(split[at]) if pooling == "mean" else 1]
            torch.testing.assert_close(state, own.mean(dim=0), atol=1e-4, rtol=0)


def test_context_stays_within_its_document():
    opens = [True, False, False, True, False]
    texts = ["a b", "c", "d e f", "g", "h"]
    sentences = [
        Sentence(t.split(), t.split(), opens_document=o) for t, o in zip(texts, opens, strict=True)
    ]
    found = ["|".join(map("".join, s.context)) for s in with_context(iter(sentences), 2)]
    assert found == ["|cd", "ab|de", "bc|", "|h", "g|"]


def test_a_batch_in_several_passes_has_the_gradient_of_one(config, monkeypatch):
    gradients = []
    for size in (10_000, 40):
        monkeypatch.setattr(arrays, "PASS_SIZE", size)
        monkeypatch.setattr(fine_tuned, "PASS_SIZE", size)
        own = trainer(config)
        monkeypatch.setattr(own.model, "train", lambda _=True, model=own.model: model)
        monkeypatch.setattr(own.state.optimiser, "step", lambda rate: None)
        torch.nn.Module.train(own.model, False)
        if gradients:
            own.model.load_state_dict(weights)  # noqa: F821
        weights = own.model.weights()  # noqa: F841
        own.step([0, 1, 2, 3, 4], 0.1)
        gradients.append([p.grad.to_dense() for p in own.model.parameters() if p.grad is not None])
    assert len(own.train.passes([0, 1, 2, 3, 4])) > 2
    torch.testing.assert_close(*gradients, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize(("top", "moved"), [(None, {"embeddings", *"01234"}), (2, {"3", "4"})])
def test_only_the_layers_asked_for_learn(config, top, moved):
    tagger = train(config.replace(bert_layers=top), progress=False).tagger
    before, after = Bert("bert", CPU).model.state_dict(), tagger._model.lexicon.bert.model
    changed = (name for name, w in after.state_dict().items() if not torch.equal(w, before[name]))
    assert {re.search(r"\d|embeddings|pooler", name)[0] for name in changed} == moved


@pytest.mark.parametrize(
    "changes",
    [
        {"potential": "d-quadrilinear", "context": 3},
        {"potential": "edge-2", "encoder": "bilstm", "inputs": "word+bert", "hidden_size": 4},
    ],
)
def test_it_opens_elsewhere_and_tags_as_it_was_scored(config, changes):
    result, test = train(config.replace(**changes), progress=False), load_corpus("mine").test
    result.tagger.save("saved")
    shutil.rmtree("bert")
    tagger = Tagger.load(Path("saved").rename("moved"))
    assert [tagged.labels for tagged in tagger.tag_many(test)] == result.predictions
    assert list(tagger.tag_many(test)) == list(result.tagger.tag_many(test))
    alone, placed = tagger.tag(test[1]), list(tagger.tag_many(test))[1]
    differs = alone.confidences != pytest.approx(placed.confidences, abs=1e-5)
    assert differs == ("context" in changes)


@pytest.mark.slow
def test_a_killed_run_goes_on_to_the_same_weights_and_a_study_keeps_none(config, monkeypatch):
    config, epoch, calls = config.replace(epochs=2), Trainer.epoch, []
    whole = train(config, progress=False)

    def dying(self, report):
        calls.append(len(self.state.history))
        if len(calls) == 2:
            raise KeyboardInterrupt
        return epoch(self, report)

    monkeypatch.setattr(Trainer, "epoch", dying)
    with pytest.raises(KeyboardInterrupt):
        run.train(config, progress=False, _checkpoints=Path("out"))
    resumed = run.train(config, progress=False, _checkpoints=Path("out"))
    assert calls == [0, 1, 1]
    torch.testing.assert_close(
        *(r.tagger._model.weights() for r in (whole, resumed)), atol=0, rtol=0
    )
    study = Study(config.replace(epochs=1)).tune(2, progress=False)
    assert study.trials["bert_rate"].nunique() == 2
    study.run(progress=False)
    assert {path.name for path in Path("runs").glob("*/*")} <= {
        "record.json",
        "predictions.json",
        "lock",
        "shown-2.json",
    }


@pytest.mark.parametrize("start", [None, "old"])
@pytest.mark.slow
def test_a_checkpoint_is_not_taken_up_once_its_start_has_changed(config, start, monkeypatch):
    def renew(seed):
        torch.manual_seed(seed)
        transformers.BertModel(transformers.AutoConfig.from_pretrained("bert")).save_pretrained(
            "bert"
        )
        if start:
            train(config, progress=False).tagger.save(start, overwrite=True)

    renew(1)
    run.train(config, start=start, _checkpoints=Path("out"))  # it leaves its checkpoint
    renew(2)
    again, fresh = (run.train(config, start=start, _checkpoints=out) for out in (Path("out"), None))
    torch.testing.assert_close(*(r.tagger._model.weights() for r in (again, fresh)), atol=0, rtol=0)


def test_a_rate_of_zero_freezes_it_in_a_grid_and_on_disk(config):
    assert list(Study(config, bert_rate=[0, 1e-4]).plan()["bert_rate"]) == [0, 1e-4]
    train(config.replace(bert_rate=0), progress=False).tagger.save("saved")
    assert Tagger.load("saved").config.bert_rate == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"bert_layers": 6}, "5 layers"),
        ({"bert_rate": 0, "context": 4}, "no fine-tuned model"),
        ({"bert": "nobody/nothing"}, "hf download nobody/nothing"),
        ({"bert": "mine"}, "save_pretrained"),
    ],
)
def test_a_mistake_names_its_cure(config, changes, message, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(InputError, match=message):
        train(config.replace(**changes), progress=False)


@pytest.mark.slow
@needs_export
def test_an_export_gives_its_labels_with_the_lines_of_a_release_and_all_else_with_ours(config):
    pytest.importorskip("onnxruntime")
    transformers.BertModel.from_pretrained("bert", num_hidden_layers=1).save_pretrained("bert")
    config = config.replace(potential="d-trilinear", start_spread=3, context=2)
    tagger = train(config, progress=False).tagger
    tagger._model.temperature = 2.5
    export(tagger, Path("shipped"))
    assert RELEASED_LINES in (Path(__file__).parents[2] / "docs/fine-tuning.md").read_text("utf-8")
    exec(RELEASED_LINES, variables := {})
    for words in (["a"], LONG[:3], LONG):
        assert variables["tag"](words) == tagger.tag(words).labels
    assert len(set(tagger.tag(LONG).labels)) > 2
    assert variables["tag"](["b", "c"], ["a", "!"]) == tagger.tag("a ! b c").labels[2:]
    assert variables["about"]["context"] == 2
    texts = [
        LONG,
        LONG[::-1],
        ["a", "half \ud83d"],
        "Put it in. Now! Zoe\u0308 said so.",
        *load_corpus("mine").test,
    ]
    assert_alike(ExportedTagger.load("shipped").tag_many(texts), tagger.tag_many(texts))
    with pytest.raises(InputError, match="exists"):
        export(tagger, Path("shipped"))
