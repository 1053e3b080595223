import gc
import json
import random

import pytest

from tests.annotation.helpers import notes
from tests.test_cli import run
from workbench import Sentence, Tagger, read_sentences
from workbench.annotation.suggest import Pick, most_useful
from workbench.tagging.tagged import Tagged

KNOWN = [" ".join(words) for words, _ in notes()]


class Unsure:
    """A tagger whose doubt about a word, in percent, is the number that ends it."""

    def tag_many(self, sentences):
        for words in (sentence.words for sentence in sentences):
            sure = [1 - int(word.lstrip("abcABC") or 0) / 100 for word in words]
            yield Tagged(list(words), ["O"] * len(words), sure)


def picked(texts, top):
    pool = (Sentence(text.split(), [""] * len(text.split())) for text in texts)
    return [" ".join(pick.sentence.words) for pick in most_useful(Unsure(), pool, top)]


def test_neither_the_longest_nor_a_lone_word_wins():
    long, lone, dense = "a10 " * 39 + "a10", "b60", "c50 c50 c50 a"
    assert picked([long, lone, "", dense, "a a"], 3) == [dense, lone, long]


def test_a_doubtful_word_comes_again_only_after_the_others_and_a_copy_never():
    texts = ["a90 a", "a90 a", "A90 A", "a90 b b", "b20 a"]
    assert picked(texts, 2) == ["a90 a", "b20 a"]
    assert picked(texts, 9) == ["a90 a", "b20 a", "a90 b b"]


def test_streaming_picks_what_sorting_would_and_holds_few():
    draw = random.Random(0)
    texts = [
        f"{draw.choice('abc')}{draw.randrange(1, 99)}" + " a" * draw.randrange(9)
        for _ in range(900)
    ]
    best = {}
    for text in sorted(texts, key=lambda t: -int(t.split()[0][1:]) / (len(t.split()) + 5.000001)):
        best.setdefault(text.split()[0], text)

    def counting():
        yield from texts
        assert sum(type(one) is Pick for one in gc.get_objects()) <= 4 * 7

    assert sorted(picked(counting(), 7)) == sorted([*best.values()][:7])


@pytest.mark.parametrize("to", ["conll", "jsonl", "doccano", "label-studio", "brat"])
def test_new_words_are_picked_and_read_back_with_the_taggers_labels(to, model, tmp_path):
    new = ["Xi toured Lima", "Ann saw Quito today"]
    (pool := tmp_path / "pool.txt").write_text("\n".join([*KNOWN, *new, *new]), encoding="utf-8")
    assert run("suggest", model, pool, "--top", 2, "--to", to, "--out", tmp_path / "next") == 0
    found, tagger = read_sentences(tmp_path / "next"), Tagger.load(model)
    assert sorted((" ".join(s.words), list(s.labels)) for s in found) == [
        (text, tagger.tag(text).labels) for text in sorted(new)
    ]


def test_a_record_gives_single_sentences_with_its_id_and_their_own_spacing(model, tmp_path, capsys):
    record = {"id": "r7", "text": f"{KNOWN[0]}\nXi, Lu  (Lima)\n{KNOWN[1]}"}
    (tmp_path / "pool.jsonl").write_text(json.dumps(record), encoding="utf-8")
    assert run("suggest", model, tmp_path / "pool.jsonl", "--top", 1, "--to", "doccano") == 0
    written = json.loads(capsys.readouterr().out)
    assert (written["id"], written["text"]) == ("r7", "Xi, Lu  (Lima)")


def test_picks_of_one_file_get_distinct_ids(model, tmp_path, capsys):
    (pool := tmp_path / "pool.txt").write_text("\n".join(KNOWN), encoding="utf-8")
    assert run("suggest", model, pool, "--top", 3, "--to", "doccano") == 0
    names = [json.loads(line)["id"] for line in capsys.readouterr().out.splitlines()]
    assert names == [str(pool), f"{pool}#2", f"{pool}#3"]


@pytest.mark.parametrize(
    ("text", "options"),
    [("7|t|Xi toured Lima\n7|a|\n", ()), ("[PER]Xi[/PER] toured Lima\n", ("--format", "inline"))],
)
def test_a_pool_gives_only_its_text(text, options, model, tmp_path, capsys):
    (pool := tmp_path / "pool.txt").write_text(text, encoding="utf-8")
    assert run("suggest", model, pool, *options, "--to", "doccano") == 0
    assert json.loads(capsys.readouterr().out)["text"] == "Xi toured Lima"


def test_a_folder_of_wrapped_text_is_one_pool(model, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(KNOWN[0], encoding="utf-8")
    (tmp_path / "b.txt").write_text("Xi toured\nLima", encoding="utf-8")
    assert run("suggest", model, tmp_path, "--lines", "wrapped", "--to", "jsonl") == 0
    picks = [json.loads(line)["tokens"] for line in capsys.readouterr().out.splitlines()]
    assert picks == [["Xi", "toured", "Lima"], KNOWN[0].split()]


def test_the_input_is_never_replaced(model, tmp_path, capsys):
    (pool := tmp_path / "pool.txt").write_text(KNOWN[0], encoding="utf-8")
    assert run("suggest", model, pool, "--out", pool) == 2
    assert "would replace the input" in capsys.readouterr().err
    assert pool.read_text(encoding="utf-8") == KNOWN[0]
