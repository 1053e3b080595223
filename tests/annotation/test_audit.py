import json
from math import log

import pytest

from tests.annotation.helpers import QUICK, SET_QUICK, conll, notes
from tests.test_cli import run
from workbench import RunConfig, Sentence
from workbench.annotation.audit import audit, ranked
from workbench.annotation.evidence import Evidence
from workbench.annotation.folds import FOLDS, cross_validate, folds_of
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import split_from_memory
from workbench.data.schemes import convert
from workbench.tagging.tagger import Tagger

SPOILT = {
    "at3": "B-LOC O B-LOC I-LOC O",
    "at20": "B-PER O B-LOC O O",
    "at41": "B-PER O O O O",
    "at62": "B-PER B-PER B-LOC I-LOC O",
}


def split_of(sentences):
    return split_from_memory(sentences, Reading(), "notes")


def printed(capsys, tmp_path, text, *options, name="notes.conll"):
    (file := tmp_path / name).write_text(text, encoding="utf-8")
    assert run("audit", file, *SET_QUICK, *options) == 0
    assert file.read_text(encoding="utf-8") == text
    return capsys.readouterr().out


@pytest.mark.slow
def test_each_kind_of_error_is_found_with_its_line_and_both_readings(tmp_path, capsys):
    found = json.loads(printed(capsys, tmp_path, conll(notes(**SPOILT)), "--json", "--top", 4))
    assert list(found[0]) == ["sentence", "line", "given", "proposed", "score"]
    scores = [row["score"] for row in found]
    assert scores == sorted(scores, reverse=True) and 0 < scores[-1] <= scores[0] <= 100
    seen = {
        (row["sentence"], row["line"]): [
            [tuple(span.values()) for span in row[side]] for side in ("given", "proposed")
        ]
        for row in found
    }
    assert seen == {
        (3, 19): [[(0, 1, "LOC", "Ann")], [(0, 1, "PER", "Ann")]],
        (20, 121): [[(2, 3, "LOC", "New")], [(2, 4, "LOC", "New York")]],
        (41, 247): [[], [(2, 4, "LOC", "New York")]],
        (62, 373): [[(1, 2, "PER", "knows")], []],
    }


@pytest.mark.slow
def test_a_misspelt_type_in_a_tools_export_scores_100_and_is_named_by_its_id(tmp_path, capsys):
    records = [
        {"id": 100 + i, "text": " ".join(words), "label": [[0, len(words[0]), "PER"]]}
        for i, (words, _) in enumerate(notes())
    ]
    records[2]["label"][0][2] = "PRE"
    text = "".join(json.dumps(record) + "\n" for record in records)
    assert printed(capsys, tmp_path, text, name="all.jsonl").splitlines() == [
        f"{tmp_path / 'all.jsonl'}, id 102, line 3: score 100.0",
        "  given    [Ann]PRE saw San Remo today",
        "  proposed [Ann]PER saw San Remo today",
    ]


@pytest.mark.slow
def test_labels_that_are_not_spans_are_audited_word_by_word():
    tagged = [(words, ["NAME", "VERB", "ADJ", "NAME", "ADV"]) for words, _ in notes()]
    tagged[9][1][4] = "VERB"
    (suspect,) = audit(split_of(tagged), RunConfig(**QUICK))
    assert suspect[:3] == (9, [(4, 5, "VERB")], [(4, 5, "ADV")])


@pytest.mark.parametrize("scheme", ["iob1", "bioes"])
@pytest.mark.slow
def test_the_files_scheme_changes_nothing(scheme):
    sentences = [(words, convert(labels, scheme)) for words, labels in notes(at41=SPOILT["at41"])]
    assert [s[:3] for s in audit(split_of(sentences), RunConfig(**QUICK))] == [
        (41, [], [(2, 4, "LOC")])
    ]


def test_unknown_words_are_not_flagged_and_stay_unknown(model):
    labels = ["? O ? ? O", "B-PER O B-LOC ? O", "B-PER O ? I-LOC O", "B-LOC O ? ? O"]
    sentences = [Sentence(notes()[0][0], own.split()) for own in labels]
    (suspect,) = ranked(sentences, [(Tagger.load(model), range(4))])
    assert (suspect.sentence, suspect.labels) == (3, ["B-PER", "O", "?", "?", "O"])


def test_a_partly_labelled_file_is_audited():
    partial = {f"at{index}": "? O B-LOC I-LOC ?" for index in range(5, 64, 9)}
    suspects = audit(split_of(notes(**partial, at3=SPOILT["at3"])), RunConfig(**QUICK))
    assert [suspect.sentence for suspect in suspects] == [3]


def test_a_files_only_span_is_audited_though_one_tagger_knows_no_type():
    bare = [(words, ["O"] * 5) for words, _ in notes()[:12]]
    (suspect,) = audit(split_of([*bare, (["Xi", "ran"], ["B-PER", "O"])]), RunConfig(**QUICK))
    assert suspect[:4] == (12, [(0, 1, "PER")], [], 100)


def test_the_score_is_from_the_marginals_of_the_disputed_labels(model):
    tagger, (words, _) = Tagger.load(model), notes()[0]
    marginals = tagger.chain(words).marginals()[0, :, tagger.chain_labels.index("O")]
    (suspect,) = ranked([Sentence(words, SPOILT["at41"].split())], [(tagger, [0])])
    assert suspect.score == pytest.approx(100 - 100 * float(marginals[2] * marginals[3]) ** (1 / 8))


def test_no_tagger_sees_a_copy_of_a_sentence_that_it_judges():
    odd = [(["Zoé", "ran"], ["O", "O"]), (["ZOE\u0301", "ran"], ["O", "O"])] * 5
    split = split_of([*notes(), *odd])
    folds = folds_of(split.sentences, seed=1)
    assert len(set(folds[64:])) == 1 and set(folds) == set(range(FOLDS))
    judged = []
    for tagger, held in cross_validate(split, RunConfig(**QUICK | {"epochs": 1})):
        assert ("ran" in tagger._model.lexicon.vocabularies["word"]) == (64 not in held)
        judged += held
    assert sorted(judged) == list(range(74))


@pytest.mark.parametrize(
    ("sentences", "options", "cause"),
    [
        (notes()[:9] * 3, [], "fewer than 10 different sentences"),
        (notes(), ["--set", "dev_file=dev.conll"], "takes no dev_file"),
        (notes(), ["--task", "ner", "--set", "task=upos"], "given twice"),
        (notes(), ["--top", "0"], "--top"),
        ([], [], "holds no sentences"),
    ],
)
def test_a_mistake_is_refused_before_any_training(sentences, options, cause, tmp_path, capsys):
    (tmp_path / "notes.conll").write_text(conll(sentences), encoding="utf-8")
    assert run("audit", tmp_path / "notes.conll", *options) == 2
    out, err = capsys.readouterr()
    assert cause in err and "epoch" not in err and not out


def test_usage_counts_the_other_sentences_and_each_of_them_once():
    def at(words, labels):
        return Sentence(words.split(), labels.split())

    own, named = at("to New York", "O O O"), at("New York won", "B-LOC I-LOC O")
    others = [named, named, at("in New York", "O B-LOC I-LOC"), at("a New one", "O O O")]
    evidence = Evidence([own, own, *others], "iob2", [("New", "York")])
    phrase, new, york = log(2.5 / 0.5), log(2.5 / 1.5), log(2.5 / 0.5)
    found = evidence.of_usage(own, ["O", "B-LOC", "I-LOC"], 1, 3)
    assert found == pytest.approx(phrase + (new + york) / 2)
