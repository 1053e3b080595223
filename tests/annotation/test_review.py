import json
import shutil
from pathlib import Path

import pytest

from tests.annotation.helpers import QUICK, conll, notes
from workbench import InputError, Sentence, Tagger, read_sentences
from workbench.annotation.labels import repinned
from workbench.annotation.review import Review
from workbench.data.schemes import convert
from workbench.data.writers import write_sentences

FILE, FOLDER = Path("notes.conll"), Path("reviews/notes.conll-audit")
SPOILT = {"at3": "B-LOC O B-LOC I-LOC O", "at41": "B-PER O O O O"}


def opened(file=FILE, **options):
    return Review(file, **{"settings": QUICK} | options)


def accept(review, number):
    (case,) = (case for case in review.cases if case.number == number)
    review.decide(case, case.proposed)


@pytest.fixture(scope="module")
def begun(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home := tmp_path_factory.mktemp("begun"))
        FILE.write_text(conll(notes(**SPOILT)), encoding="utf-8")
        accept(opened(), 3)
    return home


@pytest.fixture(autouse=True)
def home(begun, tmp_path, monkeypatch):
    """An audit in which sentence 3 was corrected, and 41 waits."""
    monkeypatch.chdir(shutil.copytree(begun, tmp_path / "home"))


def test_it_goes_on_without_training_and_saves_the_whole_file_elsewhere(monkeypatch):
    monkeypatch.delattr("workbench.annotation.folds.fit")
    review = opened()
    assert review.decided() == {3: notes()[3][1]}
    assert review.save().endswith("notes-reviewed.conll. Sentences: 64. Corrected: 1.")
    assert review.out.read_text() == conll(notes(at41=SPOILT["at41"]))
    accept(opened(), 41)  # in another kernel
    review.save()
    assert (review.out.read_text(), FILE.read_text()) == (conll(notes()), conll(notes(**SPOILT)))


def test_save_replaces_neither_the_input_nor_a_users_edit():
    Path("link.conll").symlink_to(FILE)
    with pytest.raises(InputError, match="would replace the input"):
        opened(out=Path("link.conll"))
    (review := opened()).save()
    review.out.write_text("mine")
    with pytest.raises(InputError, match="was edited"):
        review.save()
    assert review.out.read_text() == "mine"


def test_a_changed_file_or_setting_is_refused_and_no_decision_is_lost():
    review, before = opened(), (FOLDER / "decisions.json").read_bytes()
    with pytest.raises(InputError, match="`seed` has changed"):
        opened(settings=QUICK | {"seed": 2})
    FILE.write_text(conll(notes(**SPOILT)[1:]), encoding="utf-8")
    for action in (opened, review.save):
        with pytest.raises(InputError, match=r"notes\.conll has changed since the review"):
            action()
    assert (FOLDER / "decisions.json").read_bytes() == before


@pytest.mark.slow
def test_with_no_decision_to_lose_a_changed_file_is_audited_anew():
    stale = opened(folder=Path("new"))
    FILE.write_text(conll(notes(at7=SPOILT["at3"])), encoding="utf-8")
    assert [case.number for case in opened(folder=Path("new")).cases] == [7]
    with pytest.raises(InputError, match="Another review has begun"):
        accept(stale, 3)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [('"format":1', '"format":2', "later release"), ("}", "", "damaged"), ("Ann", "A", "reading")],
)
def test_decisions_that_cannot_be_trusted_are_refused(old, new, cause):
    file = FOLDER / "decisions.json"
    file.write_text(text := file.read_text().replace(old, new))
    with pytest.raises(InputError, match=cause):
        opened()
    assert file.read_text() == text


@pytest.mark.parametrize("to", ["doccano", "label-studio", "brat"])
@pytest.mark.slow
def test_a_tools_export_comes_back_in_its_format(to):
    write_sentences(read_sentences(FILE), Path("export"), to)
    review = opened(Path("export"))
    for number in (3, 41):
        accept(review, number)
        review.save()
    assert [(list(s.words), list(s.labels)) for s in read_sentences(review.out)] == notes()
    if to == "doccano":
        assert json.loads(review.out.read_text().splitlines()[3])["label"][0] == [0, 3, "PER"]


def test_a_correction_is_written_in_the_files_scheme():
    def in_iob1(sentences):
        return conll((words, convert(labels, "iob1")) for words, labels in sentences)

    FILE.write_text(in_iob1(notes(at3=SPOILT["at3"])), encoding="utf-8")
    accept(review := opened(folder=Path("new")), 3)
    review.save()
    assert review.out.read_text() == in_iob1(notes())


def test_of_suggestions_only_the_decided_are_saved_even_with_a_smaller_top(model):
    Path("pool.txt").write_text("Ann saw New York today\nXi toured Lima\nBo saw Quito today\n")
    review = Review(Path("pool.txt"), tagger=model, top=2)
    case = review.cases[1]
    review.decide(case, labels := ["B-LOC"] * len(case.sentence))
    Review(Path("pool.txt"), tagger=model, top=1).save()
    assert read_sentences("pool-reviewed.conll") == [Sentence(case.sentence.words, labels)]


@pytest.mark.parametrize(
    ("labels", "pins", "expected"),
    [
        ("B-LOC O B-PER I-PER O", {2: "B-LOC"}, "B-LOC O B-LOC I-LOC O"),  # Ann is held
        ("B-LOC O B-PER I-PER O", {3: "I-LOC"}, "B-LOC O B-LOC I-LOC O"),
        ("O O O O O", {3: "I-LOC"}, "O O B-LOC I-LOC O"),
        ("O O O O O", {2: "B-LOC"}, "O O B-LOC O O"),
        ("B-RARE ? B-PER I-PER O", {2: "B-LOC"}, "B-RARE ? B-LOC I-LOC O"),
        ("B-PER O O O O", {4: "B-RARE"}, "B-PER O O O B-RARE"),
        ("B-PER O O O O", {1: "O", 2: "I-LOC"}, None),
        ("B-PER O O O O", {0: "I-PER"}, None),
    ],
)
def test_a_pin_changes_only_the_span_that_it_breaks(labels, pins, expected, model):
    arguments = Tagger.load(model), Sentence(*notes()[0]), labels.split(), pins
    if expected:
        assert repinned(*arguments) == expected.split()
    else:
        with pytest.raises(InputError, match="No well-formed"):
            repinned(*arguments)
