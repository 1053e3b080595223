"""Labels that would train to the end and mean nothing are told of first."""

import pytest

from workbench import InputError, RunConfig, load_corpus, register_corpus
from workbench.training.resolve import corpus_for

WORDS = ["Oslo", "is", "far", "north"]


def sentences(*labels):
    return [(WORDS, labels)] * 10


SPANS = sentences("B-LOC", "O", "O", "O")


@pytest.mark.parametrize(
    ("arguments", "warning"),
    [
        ({"train": sentences(",", "O", "O", "O")}, "flatters the accuracy"),
        ({"train": SPANS, "task": "upos"}, "these are span tags"),
        ({"train": SPANS, "test": sentences("B-loc", *"OOO")}, "no span type of test"),
        ({"train": SPANS, "test": sentences("B-LOC", "O", "O", "B-DIR")}, None),
    ],
)
def test_a_warning_names_the_cause(caplog, arguments, warning):
    register_corpus("doubtful", **arguments)
    load_corpus("doubtful")
    assert warning in caplog.text if warning else not caplog.text


def test_a_dev_split_without_span_tags_is_refused():
    with pytest.raises(InputError, match="labels of dev are like 'NNP'"):
        register_corpus("doubtful", SPANS, sentences("NNP", "VBZ", "RB", "NN"))


def test_labels_before_words_are_refused():
    with pytest.raises(InputError, match=r"\(words, labels\)"):
        register_corpus("doubtful", [(labels, words) for words, labels in SPANS])


@pytest.mark.parametrize(("shared", "warning"), [(1, ""), (5, "50% of test's tokens")])
def test_training_warns_of_test_sentences_that_train_has_too(caplog, shared, warning):
    numbered = [([f"w{n}", "x"], ["B-X", "O"]) for n in range(40)]
    register_corpus("leaky", numbered[:20], numbered[30:], numbered[20 - shared : 30 - shared])
    corpus_for(RunConfig(corpus="leaky"))
    assert warning in caplog.text if warning else not caplog.text
    assert "dev" not in caplog.text


def test_one_label_is_nothing_to_learn():
    register_corpus("unlabelled", sentences(*"OOOO"))
    with pytest.raises(InputError, match="every label is 'O'"):
        corpus_for(RunConfig(corpus="unlabelled"))
