"""Dev and test of a user's file come from all over it."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from workbench import RunConfig, Sentence, load_corpus, register_corpus
from workbench.data.context import with_context
from workbench.training.resolve import corpus_for


def numbered(kinds, size=None):
    """A sentence for each type, and a document of each `size`."""
    return [
        Sentence([f"w{i}", "x"], [f"B-{kind}", "O"], opens_document=bool(size) and i % size == 0)
        for i, kind in enumerate(kinds)
    ]


def parts(sentences):
    register_corpus("held", sentences, split=True)
    corpus = load_corpus("held")
    assert Counter(corpus.train + corpus.dev + corpus.test) == Counter(sentences)
    return corpus.train, corpus.dev, corpus.test


def types(part):
    return {sentence.labels[0][2:] for sentence in part}


@pytest.mark.parametrize("count", [20, 60, 411, 2000])
def test_a_sorted_file_gives_each_part_every_topic_and_a_tenth(count):
    train, dev, test = parts(numbered(kind for kind in "ABCDE" for _ in range(count)))
    assert types(train) == types(dev) == types(test) == set("ABCDE")
    assert len(dev) == pytest.approx(count / 2, rel=0.1) == len(test)


@pytest.mark.parametrize("period", [2, 5, 10])
def test_a_repeating_order_is_not_followed(period):
    _, dev, test = parts(numbered("A" if i % period else "B" for i in range(190)))
    assert types(dev) == types(test) == {"A", "B"}


def test_documents_stay_whole_and_train_keeps_a_type_that_only_one_has():
    for rare in range(20):
        found = parts(numbered(("R" if i // 7 == rare else "A" for i in range(140)), 7))
        assert "R" in types(found[0])
        for part in found:
            assert set(Counter(int(s.words[0][1:]) // 7 for s in part).values()) == {7}


def test_where_each_document_has_a_type_of_its_own_they_are_cut():
    train, dev, _ = parts(numbered((kind for kind in "ABCDE" for _ in range(30)), 30))
    assert types(train) == types(dev) == set("ABCDE")


@pytest.mark.parametrize("size", [None, 4])
def test_copies_stay_together(size):
    sentences = numbered("A" * 200, size)
    train, dev, test = map(set, parts(sentences + sentences))
    assert len(train) + len(dev) + len(test) == 200
    assert len(dev) == len(test) == 20


def test_a_stock_phrase_stays_in_train():
    stock = Sentence(["Read", "on"], ["O", "O"])
    train, _, _ = parts([one for sentence in numbered("A" * 100) for one in (sentence, stock)])
    assert train.count(stock) == 100


def test_a_sentence_gets_only_its_true_neighbours_as_context():
    for part in parts([replace(s, words=s.words[:1], labels=["O"]) for s in numbered("A" * 400)]):
        for sentence in with_context(part, 1):
            own = int(sentence.words[0][1:])
            assert sentence.context[0] in ((), (f"w{own - 1}",))
            assert sentence.context[1] in ((), (f"w{own + 1}",))


@pytest.mark.parametrize("start", [0, 1234, 9900])
def test_a_small_topic_in_a_large_file_is_in_every_part(start):
    found = parts(numbered("C" if start <= i < start + 100 else "A" for i in range(10_000)))
    assert [types(part) for part in found] == [{"A", "C"}] * 3


def test_documents_too_large_to_hold_out_are_cut():
    sentences = numbered("A" * 904, 300)
    sentences[902] = replace(sentences[902], opens_document=True)
    assert [len(part) for part in parts(sentences)[1:]] == [90, 90]


def test_of_many_files_each_stays_whole_and_a_file_may_have_a_corpuss_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = [Path(name) for name in ("demo", *map(str, range(19)))]
    for file in files:
        file.write_text("".join(f"{file} B-X\nw{n} O\n\n" for n in range(10)))
    assert set(Counter(s.words[0] for s in load_corpus(files).dev).values()) == {10}
    assert corpus_for(RunConfig(corpus=files[:1])).train[0].words[0] == "demo"


def test_records_that_share_a_doc_id_stay_together(tmp_path):
    rows = (
        {"doc_id": i // 10, "tokens": [f"d{i // 10}", f"w{i}"], "tags": ["B-X", "O"]}
        for i in range(200)
    )
    (file := tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert list(Counter(s.words[0] for s in load_corpus(file).dev).values()) == [10, 10]
