"""The label `?`: kept in reading, summed over in training, and left out of scores."""

import json
import random
import re
from itertools import product

import numpy as np
import pytest

from tests.test_cli import run
from workbench import Sentence, load_corpus, read_sentences, register_corpus
from workbench.data.schemes import convert, detect_scheme, from_spans, to_spans
from workbench.tagging.scoring import score, sentence_counts
from workbench.tagging.tagset import TagSet


def sentence(labels):
    return Sentence(["w"] * len(labels.split()), labels.split())


def test_it_is_read_as_it_is_and_counted_apart(tmp_path, capsys, caplog):
    (path := tmp_path / "a.conll").write_text("a ?\nb I-X\nc ?\nd ?\ne ?\n\nf B-X\ng ?\n")
    assert [" ".join(s.labels) for s in read_sentences(path)] == ["? I-X ? ? ?", "B-X ?"]
    assert run("inspect", path, "--json") == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["unknown_labels"], found["labels"]) == (5, {"I-X": 1, "B-X": 1})
    assert (found["scheme"], found["stray_tags"], found["repairs"]) == ("iob2", {}, 0)
    assert load_corpus(path).partial
    assert not caplog.text


@pytest.mark.parametrize(
    ("words", "labels", "partial"),
    [
        ("so what ?", "RB WP ?", False),
        ("so what now", ", ? .", False),
        ("so what ?", "RB ? .", True),
    ],
)
def test_it_may_be_a_real_tag(words, labels, partial):
    register_corpus("marks", [(words.split(), labels.split())] * 10)
    corpus = load_corpus("marks")
    tagset = TagSet.learn(corpus.train, None, "bioes")
    assert (corpus.partial, "?" not in tagset.chain_labels) == (partial, partial)
    assert tagset.allowed(labels.split()).sum() == 3 + partial
    assert sentence_counts(corpus.dev, [labels.split()], spans=False).tolist() == [
        [3 - partial] * 3
    ]


def test_conversion_leaves_a_span_open_beside_it():
    labels = ["?", "I-X", "O", "B-X", "?", "B-X", "I-X"]
    assert convert(labels, "bioes") == ["?", "E-X", "O", "B-X", "?", "B-X", "E-X"]
    assert convert(convert(labels, "bilou"), "iob2") == labels
    assert detect_scheme([["?", "I-X", "?", "I-X", "B-Y"]]) == "iob2"


@pytest.mark.parametrize("scheme", ["iob2", "bioes", "bilou"])
@pytest.mark.parametrize("chain_scheme", ["bioes", "iob2"])
def test_allowed_is_what_enumeration_finds(scheme, chain_scheme):
    tagset = TagSet.learn([sentence("B-X ? B-Y")], scheme, chain_scheme)
    sequences = product(["O", "B-X", "I-X", "B-Y", "I-Y"], repeat=4)
    truths = [from_spans(own, 4, scheme) for own in sorted({(*to_spans(s),) for s in sequences})]
    chance = random.Random(0)
    for _ in range(150):
        labels = [chance.choice([label, "?"]) for label in chance.choice(truths)]
        expected = np.zeros((4, len(tagset.chain_labels)), dtype=bool)
        for truth in truths:
            if all(label in ("?", own) for label, own in zip(labels, truth, strict=True)):
                expected[range(4), tagset.encode(truth)] = True
        assert (tagset.allowed(labels, scheme) == expected).all(), labels


@pytest.mark.parametrize(
    ("labels", "scheme", "at", "expected"),
    [
        ("B-X ?", None, 0, "B-X S-X"),
        ("? I-X O", None, 1, "E-X"),
        ("? I-X O", "iob1", 1, "E-X S-X"),
        ("B-X ? E-Y", "bioes", 2, "E-Y S-Y"),
    ],
)
def test_allowed_at_the_edges(labels, scheme, at, expected):
    tagset = TagSet.learn([sentence("B-X ? B-Y")], "iob2", "bioes")
    allowed = tagset.allowed(labels.split(), scheme)[at]
    assert list(np.array(tagset.chain_labels)[allowed]) == expected.split()


def test_a_predicted_span_that_holds_an_unknown_word_is_not_counted():
    gold, predicted = [sentence("B-X O ? O ? O")], [["B-X", "O", "B-X", "I-X", "O", "B-X"]]
    assert sentence_counts(gold, predicted, spans=True).tolist() == [[1, 2, 1]]


def test_evaluate_agrees_with_training_on_partial_gold(trained):
    chance = random.Random(1)
    gold = [
        Sentence(s.words, [chance.choice([label, label, "?"]) for label in s.labels])
        for s in load_corpus("demo").test[:60]
    ]
    tagged, report = trained.tagger.tag_many(gold), trained.tagger.evaluate(gold).as_json()
    assert report["f1"] == pytest.approx(score(gold, [t.labels for t in tagged], spans=True).value)
    open_span = r"(?<=\?)( I-\S+)+|B-\S+ (I-\S+ )*(?=\?)"
    known = [re.sub(open_span, " ", " ".join(s.labels)).replace("?", "").split() for s in gold]
    assert report["tokens"] == sum(map(len, known))
    assert report["tokens"] == sum(row["count"] for row in report["calibration"]["tokens"]["bins"])
