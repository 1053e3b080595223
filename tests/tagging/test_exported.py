"""An export gives what its tagger gives, and says so when it cannot."""

import json
import re
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest
import spacy
import torch

from tests.study.helpers import WINDOW
from tests.tagging.exports import assert_alike, needs_export
from tests.test_cli import run
from workbench import (
    ExportedTagger,
    InputError,
    Sentence,
    Tagger,
    WordFeatures,
    load_corpus,
    register_corpus,
    train,
)
from workbench.data.schemes import to_spans
from workbench.encoders.registry import ENCODERS, INPUTS
from workbench.potentials.additive import Softmax
from workbench.potentials.registry import POTENTIALS
from workbench.tagging.export import export
from workbench.tagging.graphs import traced_model
from workbench.tagging.scoring import score

pytest.importorskip("onnxruntime")
pytestmark = [needs_export, pytest.mark.slow]
SAVED, DEMO = Path(__file__).parent / "saved", load_corpus("demo")
TEXTS = [
    *(" ".join(sentence.words) for sentence in DEMO.test[:70]),
    *("", "a", "a b", " \n", "Zoe\u0308 met Quixotella.\n\nShe left 東京 😀", "x" * 300),
    " ".join(word for sentence in DEMO.test[:30] for word in sentence.words if word.isalpha()),
    ["Mara", " ", "Linden", "left"],
]


@pytest.fixture(scope="module", autouse=True)
def each_model_traced_once():
    """Tracing takes seconds, and is the same with --int8."""
    traced = {}

    def remembered(model, batch):
        key = (model.config, model.temperature, sum(p.sum().item() for p in model.parameters()))
        return traced.get(key) or traced.setdefault(key, traced_model(model, batch))

    with patch("workbench.tagging.export.traced_model", remembered):
        yield


@pytest.fixture(scope="module")
def home(small, tmp_path_factory):
    """A tagger with a dictionary, vectors and a temperature, and its export."""
    home = tmp_path_factory.mktemp("shipping")
    names = ((s.words[a:b], kind) for s in DEMO.test for a, b, kind in to_spans(s.labels))
    lines = [f"{' '.join(words)}\t{kind}\n" for words, kind in names]
    (home / "names.txt").write_text("".join([*lines, "Quixotella\tPER\n"]), "utf-8")
    words = sorted({word for sentence in DEMO.test for word in sentence.words})
    rows = (f"{word} {at % 7 / 7} {at % 3} {at % 5 / 5}\n" for at, word in enumerate(words))
    (home / "vectors.txt").write_text("".join(rows), "utf-8")
    files = {"dictionary": home / "names.txt", "vectors": home / "vectors.txt"}
    tagger = train(small.replace(**files, epochs=6, learning_rate=0.03), progress=False).tagger
    tagger._model.temperature = 1.7
    tagger.save(home / "tagger")
    rows = ("".join(map("{} {}\n".format, s.words, s.labels)) for s in DEMO.test[:50])
    (home / "test.conll").write_text("\n".join(rows), "utf-8")
    assert run("export", home / "tagger", home / "shipped") == 0
    return home


@pytest.fixture
def shipped(home, tmp_path):
    return shutil.copytree(home / "shipped", tmp_path / "shipped")


def test_it_gives_what_its_tagger_gives(home):
    tagger, exported = Tagger.load(home / "tagger"), ExportedTagger.load(home / "shipped")
    expected = list(tagger.tag_many(TEXTS))
    assert len({span.type for tagged in expected for span in tagged.spans}) > 1
    assert_alike(exported.tag_many(TEXTS), expected)
    assert_alike(map(exported.tag, TEXTS[-10:]), expected[-10:])
    pinned = {1: "I-ORG", 3: "O"}
    assert_alike([exported.tag(TEXTS[0], pinned=pinned)], [tagger.tag(TEXTS[0], pinned=pinned)])
    with pytest.raises(InputError, match="No well-formed"):
        exported.tag("a b", pinned={0: "O", 1: "I-PER"})
    with pytest.raises(InputError, match="no n_best"):
        exported.tag("a b", n_best=2)


def test_it_holds_no_word_of_its_data_and_no_path(home):
    held = b"".join(path.read_bytes() for path in (home / "shipped").iterdir()).lower()
    names = (s.words[start] for s in DEMO.train[:96] for start, *_ in to_spans(s.labels))
    private = {name for name in names if len(name) > 5} | {"Quixotella", home.name, '.py"'}
    assert len(private) > 10
    assert [word for word in private if word.lower().encode() in held] == []


def test_its_labels_say_why_they_repeat(home):
    about = json.loads((home / "shipped/labels.json").read_text())
    read_as = dict(zip(about["chain_labels"], about["labels"], strict=True))
    assert read_as["S-PER"] == read_as["B-PER"] == "B-PER"
    assert "repeat" in about["note"]


@pytest.mark.parametrize(
    ("name", "change", "message"),
    [
        ("weights.data", lambda held: held[:-9], "weights.data does not match"),
        ("scores.onnx", None, "scores.onnx is missing"),
        ("export.json", None, "holds no export.json"),
        ("export.json", lambda held: held[:99], "cannot be read"),
        ("export.json", lambda held: b"[]", "cannot be read"),
        ("export.json", lambda held: held.replace(b"NFC", b"NFD"), "does not match"),
        ("export.json", lambda held: held.replace(b'n": 1', b'n": 2', 1), "format 2, newer"),
    ],
)
def test_a_damaged_or_newer_one_is_refused(shipped, name, change, message):
    path = shipped / name
    path.write_bytes(change(path.read_bytes())) if change else path.unlink()
    with pytest.raises(InputError, match=message):
        ExportedTagger.load(shipped)


def test_spacy_takes_it_along(shipped, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("crf_workbench", config={"folder": str(shipped)})
    spans = ExportedTagger.load(shipped).tag(TEXTS[0]).spans
    nlp.to_disk(tmp_path / "nlp")
    shutil.rmtree(shipped)
    (nlp := spacy.load(tmp_path / "nlp")).to_disk(tmp_path / "nlp")
    assert [(e.text, e.label_) for e in nlp(TEXTS[0]).ents] == [(s.text, s.type) for s in spans]
    assert spans


def test_int8_prints_the_score_and_size_of_what_it_writes(home, tmp_path, capsys):
    assert run("export", home / "tagger", tmp_path / "small", "--int8", home / "test.conll") == 0
    printed = re.findall(r"(?m)^(?:float32|int8) +(\S+) +(\S+) +[\d,]+$", capsys.readouterr().out)
    gold, found = DEMO.test[:50], []
    for folder in (home / "shipped", tmp_path / "small"):
        labels = [tagged.labels for tagged in ExportedTagger.load(folder).tag_many(gold)]
        size = sum(path.stat().st_size for path in folder.iterdir()) / 1e6
        found.append((score(gold, labels, spans=True).value, size))
    assert printed == [(f"{f1:.2f}", f"{size:.2f}") for f1, size in found]
    assert found[1][0] > found[0][0] - 5 > 20
    weights = [(f / "weights.data").stat().st_size for f in (home / "shipped", tmp_path / "small")]
    assert weights[1] < 0.7 * weights[0]


def test_what_no_graph_can_hold_is_refused(small, tiny_bert, tmp_path, monkeypatch):
    class Lengths(WordFeatures):
        def features(self, words):
            return [str(len(word)) for word in words]

    monkeypatch.setitem(INPUTS, "lengths", Lengths)
    for changes, message in [
        ({"inputs": "word+lengths"}, "'lengths' is Python code"),
        ({"inputs": "bert", "bert": tiny_bert}, "frozen BERT"),
    ]:
        with pytest.raises(InputError, match=message):
            export(train(small.replace(**changes, epochs=1), progress=False).tagger, tmp_path / "x")
    assert list(tmp_path.iterdir()) == []


def exported_like(tagger, folder):
    tagger._model.temperature = 0.6
    export(tagger, folder)
    exported, texts = ExportedTagger.load(folder), TEXTS
    if tagger.needs_pos:
        texts = [*load_corpus("demo", task="chunking").test[:70], Sentence(["a"], ["O"], ["DT"])]
    assert_alike(exported.tag_many(texts), tagger.tag_many(texts))
    assert_alike(map(exported.tag, texts[-10:]), map(tagger.tag, texts[-10:]))


@pytest.mark.thorough
@pytest.mark.parametrize("saved", sorted(SAVED.glob("format-*/*/")), ids=lambda path: path.name)
def test_a_tagger_of_a_released_format(saved, tmp_path):
    expected = json.loads((saved / "expected.json").read_bytes())
    export(Tagger.load(saved, device="cpu"), tmp_path / "as-saved")
    tagged = ExportedTagger.load(tmp_path / "as-saved").tag(expected["words"], pos=expected["pos"])
    assert tagged.labels == expected["labels"]
    assert tagged.confidences == pytest.approx(expected["confidences"], abs=1e-4)


TUNED = {"recipe": "fine-tune", "precision": "float32", "epochs": 1}
COMBINATIONS = [
    {"potential": "softmax", "encoder": "lstm", "task": "upos", "char_encoder": "lstm"},
    {"potential": "softmax", "encoder": "lan", "scheme": "iob2"},
    {"potential": "vanilla", "encoder": "rnn", "layers": 2, "task": "segmentation"},
    {"potential": "two-bilinear", "encoder": "none", "inputs": "char", "constraints": "none"},
    {"potential": "three-bilinear", "encoder": "transformer", "layers": 2},
    {"potential": "trilinear", "inputs": "word+pos", "task": "chunking", "emission": True},
    {"potential": "d-trilinear", "inputs": "features", "task": "chunking", "layers": 2},
    {"potential": "d-pentalinear", "inputs": "word+features", "task": "xpos"},
    {"potential": "concat-1word", "inputs": "word", "constraints": "train"},
    {"potential": "concat-2word", "encoder": "transformer", "layers": 1},
    {"potential": "edge-1", "edge_embedding": "bigram", "edge_encoder": "lstm"},
    {"potential": "edge-2", "edge_embedding": "feedforward"},
    {"potential": "edge-2", "inputs": "word+char+bert", "encoder": "bilstm", **TUNED},
    {"potential": "d-quadrilinear", "bert_pooling": "mean", "context": 5, **TUNED},
]


def test_the_combinations_have_every_built_in_part():
    named = {
        part for own in COMBINATIONS for value in own.values() for part in str(value).split("+")
    }
    assert {*INPUTS.built_in, *ENCODERS.built_in, *POTENTIALS.built_in} <= named


@pytest.mark.thorough
@pytest.mark.parametrize("changes", COMBINATIONS, ids=lambda own: own["potential"])
def test_every_combination(small, changes, tiny_bert, tmp_path):
    demo = load_corpus("demo", task=changes.get("task"))
    register_corpus("part", demo.train[:96], demo.dev[:24], task=demo.task, language="en")
    bert = {"bert": tiny_bert} if "recipe" in changes else {}
    tagger = train(small.replace(corpus="part", **changes, **bert), progress=False).tagger
    exported_like(tagger, tmp_path / "shipped")
    costs = export(tagger, tmp_path / "shipped", overwrite=True, int8=demo.dev[:24])
    assert costs["int8"].score == pytest.approx(costs["float32"].score, abs=5)


@pytest.mark.thorough
def test_ones_own_encoder_is_exported_unless_its_graph_would_be_wrong(small, tmp_path):
    class Branching(Softmax):
        def forward(self, states, lengths):
            return (1 if torch.compiler.is_compiling() else 9) * self.emission(states), None

    with patch.dict(ENCODERS), patch.dict(POTENTIALS, branching=Branching):
        exec(WINDOW, {"__name__": "__main__"})
        exported_like(train(small.replace(encoder="window"), progress=False).tagger, tmp_path / "a")
        tagger = train(small.replace(potential="branching"), progress=False).tagger
        with pytest.raises(InputError, match=r"potential 'branching'.*other probabilities"):
            export(tagger, tmp_path / "b")
    assert [path.name for path in tmp_path.iterdir()] == ["a"]
