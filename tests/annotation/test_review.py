import json
import re
import shutil
from pathlib import Path

import pytest

from tests.annotation.helpers import QUICK, conll, notes
from workbench import InputError, Sentence, Tagger, read_sentences
from workbench.annotation import folds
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


def test_a_changed_setting_is_refused_and_no_decision_is_lost():
    before = (FOLDER / "decisions.json").read_bytes()
    with pytest.raises(InputError, match="`seed` has changed"):
        opened(settings=QUICK | {"seed": 2})
    assert (FOLDER / "decisions.json").read_bytes() == before


WRONG, RIGHT, NEW = notes(**SPOILT)[3], notes()[3], (["Di", "left"], ["B-PER", "O"])
EDITS = {
    "a label": lambda old: [*old[:41], notes()[41], *old[42:]],
    "a word": lambda old: [(["Al", *old[0][0][1:]], old[0][1]), *old[1:]],
    "an insertion": lambda old: [NEW, *old],
    "a removal": lambda old: old[2:],
    "a move": lambda old: [*old[:3], *old[4:], old[3]],
    "the order": lambda old: old[::-1],
    "a copy before": lambda old: [WRONG, *old],
    "a copy after": lambda old: [*old[1:9], WRONG, *old[9:]],
    "a mended copy beside": lambda old: [*old[:3], RIGHT, *old[3:]],
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_decision_follows_its_sentence_through_an_edit(edit, monkeypatch):
    monkeypatch.delattr("workbench.annotation.folds.fit")
    review, old = opened(), notes(**SPOILT)
    FILE.write_text(conll(new := EDITS[edit](old)), encoding="utf-8")
    expected = conll(RIGHT if one is old[3] else one for one in new)
    for each in (review, opened(), review):  # the first still shows the file as it was
        assert each.save().endswith("Corrected: 1.")
        assert each.out.read_text() == expected


def test_a_decision_whose_sentence_has_gone_is_named_and_waits_and_no_copy_takes_it():
    old = notes(**SPOILT)
    FILE.write_text(conll([*old, WRONG]), encoding="utf-8")
    opened()
    FILE.write_text(conll([*old[:3], *old[4:], WRONG]), encoding="utf-8")
    review = opened()
    assert "1 decision(s), such as that on 'Ann saw San Remo again'" in review.save()
    assert review.out.read_text() == FILE.read_text()
    FILE.write_text(conll([*old, WRONG]), encoding="utf-8")
    review.save()
    assert review.out.read_text() == conll([*notes(at41=SPOILT["at41"]), WRONG])


@pytest.mark.parametrize(
    ("edited", "saved"),
    [("B-LOC O B-LOC O O", "B-PER O B-LOC O O"), ("B-LOC I-LOC O O O", "B-LOC I-LOC O O O")],
)
def test_a_later_edit_of_a_decided_sentence_is_not_undone(edited, saved):
    review = opened()
    FILE.write_text(conll(notes(at3=edited)), encoding="utf-8")
    review.save()
    assert review.out.read_text() == conll(notes(at3=saved))


def test_after_an_edit_no_tagger_judges_a_sentence_that_it_learned():
    spoilt = notes(**{f"at{n}": SPOILT["at3"] for n in range(3, 9)})
    FILE.write_text(conll([NEW, *spoilt[1:]]), encoding="utf-8")
    cases = opened().cases
    assert len(cases) >= 6
    assert not any(case.tagger._origin.has_learned(case.sentence) for case in cases)


@pytest.mark.slow
def test_a_much_changed_file_gets_new_taggers_and_an_interrupt_loses_only_one(monkeypatch, capsys):
    FILE.write_text(conll(notes(**SPOILT)[:40]), encoding="utf-8")
    fit = folds.fit

    def interrupted(config, corpus, name):
        if name == "Tagger 4 of 5":
            raise KeyboardInterrupt
        return fit(config, corpus, name=name)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folds, "fit", interrupted)
        opened()
    assert {*re.findall(r"Tagger (\d) of 5: +\d+%", capsys.readouterr().err)} == {*"123"}
    assert opened().decided() == {3: RIGHT[1]}
    assert {*re.findall(r"Tagger (\d) of 5: +\d+%", capsys.readouterr().err)} == {*"45"}


@pytest.mark.parametrize("inserted", [[], pytest.param([NEW], marks=pytest.mark.slow)])
def test_decisions_of_format_1_open_whole(inserted, monkeypatch):
    shutil.copy(Path(__file__).with_name("released-decisions.json"), FOLDER / "decisions.json")
    Path("notes-reviewed.conll").write_text(mended := conll(notes(at41=SPOILT["at41"])))
    FILE.write_text(conll(inserted + notes(**SPOILT)), encoding="utf-8")
    if not inserted:
        monkeypatch.delattr("workbench.annotation.folds.fit")
    review = opened()
    assert review.decided() == {3 + len(inserted): RIGHT[1]}
    review.save()
    assert review.out.read_text() == conll(inserted) + mended


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":2', '"format":3', "later release"),
        ("}", "", "damaged"),
        ("words", "w", "damaged"),
    ],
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


def test_the_copy_is_the_users_own_file_and_trains_with_its_options():
    def own_layout(sentences):
        return "# mine\r\n" + re.sub(r"(\S+)\t(\S+)\n", r"\2\t\1\tx\r\n", conll(sentences))

    (file := Path("notes.v2.txt")).write_bytes(own_layout(notes(**SPOILT)).encode())
    review = opened(file, settings=QUICK | {"word_column": 1, "label_column": 0})
    accept(review, 3)
    review.save()
    assert (review.out.name, review.caveat) == ("notes.v2-reviewed.txt", None)
    assert review.out.read_bytes().decode() == own_layout(notes(at41=SPOILT["at41"]))
    assert review.settings_for_copy()["word_column"] == 1


def test_a_format_that_takes_no_corrections_is_named_before_any_training(monkeypatch, caplog):
    monkeypatch.delattr("workbench.annotation.folds.fit")
    Path("marked.txt").write_text("".join(f"[PER]Bo[/PER] left at {n}\n" for n in range(12)))
    with pytest.raises(NameError):
        opened(Path("marked.txt"))
    assert "cannot be written into a copy of this inline file" in caplog.text
