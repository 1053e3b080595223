import json

from workbench.data.reading.options import Reading
from workbench.data.summary import summarise, summary_text

TRAIN = "Ann B-PER\nTarn I-PER\nran O\n\nVel B-LOC\n\nVel B-LOC\n\nto O\nEsk I-LOC\n"
DEV = "Vel B-LOC\n\nZen B-ORG\nran O\nZen B-ORG\n"


def test_one_file(write):
    found = json.loads(json.dumps(summarise([write("train.txt", TRAIN)], Reading())))
    assert (found["sentences"], found["tokens"], found["spans"]) == (4, 7, 4)
    assert (found["format"], found["scheme"], found["repairs"]) == ("conll", "iob2", 1)
    assert found["lengths"] == {"shortest": 1, "median": 1.5, "longest": 3}
    assert found["labels"] == {"O": 2, "B-LOC": 2, "B-PER": 1, "I-PER": 1, "I-LOC": 1}
    assert (found["span_types"], found["repeated_sentences"]) == ({"LOC": 3, "PER": 1}, 1)
    assert found["first"]["words"] == ["Ann", "Tarn", "ran"]
    assert "Ann/B-PER Tarn/I-PER ran/O" in summary_text(found)


def test_pos_tags_have_no_spans(write):
    found = summarise([write("a.txt", "a S--\nb NN\n")], Reading())
    assert (found["spans"], found["stray_tags"]) == (None, {})
    assert "scored by accuracy" in summary_text(found)


def test_later_splits_are_compared_with_the_first(write):
    train, dev = write("x/train.txt", TRAIN), write("x/dev.txt", DEV)
    found = summarise([train, dev], Reading())
    [other] = found["others"]
    assert (other["unseen_words"], other["unseen_tokens"]) == (1, 2)
    assert other["unseen_labels"] == {"B-ORG": 2}
    assert other["shared_sentences"] == {str(train): 1}
    assert "1 (50.0% of tokens)" in summary_text(found)
    assert summarise([train.parent], Reading()) == found
