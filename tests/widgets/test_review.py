from pathlib import Path

import pytest

from tests.annotation.conftest import model  # noqa: F401
from tests.annotation.helpers import QUICK, conll, notes
from tests.widgets.pages import parse, texts
from tests.widgets.test_live import pin
from workbench import read_sentences
from workbench.widgets.review import Reviewer, open_review, review_html, train_on_saved


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def spans(view):
    return texts(view.result.value, ".wb-large .wb-span")


def test_one_corrects_goes_back_keeps_and_saves():
    spoilt = notes(at3="B-PRE O B-LOC I-LOC O", at41="B-PER O O O O")
    Path("notes.conll").write_text(conll(spoilt))
    view = Reviewer(open_review("notes.conll", settings=QUICK))
    assert texts(view.result.value, ".wb-title") == ["1 of 2: notes.conll, line 19, score 100"]
    assert spans(view) == ["Ann PER", "San Remo LOC"]
    assert texts(view.result.value, ".wb-differs") == ["Ann"] * 2
    assert view.back.disabled and view.save.disabled
    pin(view, "saw", "I-LOC")
    pin(view, "Ann", "O")
    assert "No well-formed" in texts(view.result.value, ".wb-warning")[0]
    view.accept.click()
    assert view.review.decided() == {}
    view.clear.click()
    pin(view, "again", "B-PER")
    view.accept.click()
    view.accept.click()
    assert "last sentence" in view.result.value and view.accept.disabled
    view.back.click()
    view.keep.click()
    view.back.click()
    assert spans(view) == ["Cy PER", "New York LOC"]
    assert texts(view.result.value, ".wb-heading") == ["Proposed", "In the file, and kept"]
    view.save.click()
    assert "Corrected: 1." in view.status.value
    mended = notes(at3="B-PER O B-LOC I-LOC B-PER", at41="B-PER O O O O")
    assert Path("notes-reviewed.conll").read_text() == conll(mended)
    Path("notes-reviewed.conll").write_text("mine")
    view.save.click()
    assert "was edited" in texts(view.status.value, ".wb-warning")[0]


def test_save_takes_the_pins_or_says_that_it_does_not_and_the_last_cell_trains(model, capsys):  # noqa: F811
    Path("pool.txt").write_text("Xi saw New York today\nBo saw Quito today\n")
    view = Reviewer(review := open_review("pool.txt", tagger=model, settings={"epochs": 1}))
    assert train_on_saved(review) is None and "Press Save" in capsys.readouterr().out
    pin(view, "today", "B-PER")
    view.save.click()
    assert "saved with your pins" in view.status.value
    assert read_sentences(review.out)[0].labels[-1] == "B-PER"
    pin(view, "saw", "O")
    assert "Saved" not in view.status.value
    pin(view, view.word.options[2][1].text, "I-PER")
    view.save.click()
    assert "not saved" in texts(view.status.value, ".wb-warning")[0]
    view.skip.click()
    assert "not kept" in texts(view.status.value, ".wb-warning")[0]
    tagger = train_on_saved(review, also=[model.with_name("notes.conll")])
    assert tagger.config.corpus.endswith(f"notes.conll + {review.out}")
    assert tagger.config.hidden_size == QUICK["hidden_size"]


@pytest.mark.parametrize("name", ["vanilla", "pos", "segmenter", "<u>hostile"])
def test_any_taggers_suggestions_take_a_pin_and_stay_text(name, taggers):
    taggers[name].save("tagger")
    Path("<i>pool.jsonl").write_text('{"tokens": ["<b>x</b>", "$a$", "東京"]}\n', encoding="utf-8")
    view = Reviewer(review := open_review("<i>pool.jsonl", tagger="tagger"))
    (case,), label = review.cases, next(x for x in review.labels if not x.startswith(("E", "I")))
    pin(view, case.sentence.words[0], label)
    page = parse(view.result.value + review_html(review))
    assert not page.select("i, u") and "x" not in [bold.text for bold in page("b")]
    view.accept.click()
    view.save.click()
    (saved,) = read_sentences(review.out)
    assert (saved.words, saved.labels[0]) == (case.sentence.words, label)
