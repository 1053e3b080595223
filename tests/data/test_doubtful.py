"""Files that could be read in two ways, and scores beside unknown labels."""

import json

import pytest

from workbench import InputError, Sentence, read_sentences
from workbench.tagging.scoring import score


def read(tmp_path, name, text, **options):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    return [(s.words, s.labels) for s in read_sentences(path, **options)]


def test_spans_that_may_count_tokens_ask_and_the_answer_works(tmp_path):
    words, spans = ("Anna", "Lee", "saw"), [{"start": 0, "end": 2, "label": "PER"}]
    record = json.dumps({"text": " ".join(words), "tokens": words, "spans": spans})
    with pytest.raises(InputError, match="--offsets tokens"):
        read(tmp_path, "a.jsonl", record)
    assert read(tmp_path, "a.jsonl", record, offsets="tokens") == [(words, ("B-PER", "I-PER", "O"))]


def test_other_signs_between_tags_and_tokens(tmp_path):
    assert read(tmp_path, "a.txt", "Ann B.PER\nLee I.PER\nsaw O\n")[0][1] == ("B-PER", "I-PER", "O")
    assert read(tmp_path, "b.txt", "猫/n\u3000跑/v 了/u\n") == [
        (("猫", "跑", "了"), ("n", "v", "u"))
    ]


@pytest.mark.parametrize("second", ["I-PER", "O"])
def test_a_span_that_may_run_into_an_unknown_word_is_not_scored(second):
    gold = Sentence(("Ann", "Lee", "in", "Rome"), ("B-PER", "?", "O", "B-LOC"))
    assert score([gold], [["B-PER", second, "O", "B-LOC"]], spans=True).value == 100
