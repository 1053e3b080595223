"""`evaluate` on files of predictions, and on two systems."""

import csv
import json
from pathlib import Path

import pytest

from tests.test_cli import run
from workbench import load_corpus
from workbench.tagging.evaluation import evaluate

GOLD = """\
Ann B-PER
Lee I-PER
met O
Acme B-ORG

=Oslo B-LOC
and O
Bo B-PER
left O
"""
GIVEN = "B-PER O O B-LOC O B-ORG B-PER O"


def conll(labels, words=None, breaks=(4,)):
    words = words or [line.split()[0] for line in GOLD.splitlines() if line]
    rows = enumerate(zip(words, labels.split(), strict=True))
    return "".join("\n" * (at in breaks) + f"{word} {label}\n" for at, (word, label) in rows)


def records(*texts):
    return "".join(json.dumps({"text": text, "spans": spans}) + "\n" for text, spans in texts)


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("gold.conll").write_text(GOLD)

    def report(*arguments):
        capsys.readouterr()
        assert run("evaluate", *arguments, "--json") == 0, capsys.readouterr().err
        return json.loads(capsys.readouterr().out)

    return report


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("given.conll", conll(GIVEN)),
        ("given.conll", conll("S-PER O O S-LOC O S-ORG S-PER O", breaks=(2, 6))),
        (
            "given.jsonl",
            records(
                (
                    "Ann Lee met Acme\n=Oslo and Bo left",
                    [[0, 3, "PER"], [12, 16, "LOC"], [23, 26, "ORG"], [27, 29, "PER"]],
                )
            ),
        ),
    ],
)
def test_predictions_score_alike_in_any_format_scheme_and_sentences(report, name, content):
    Path(name).write_text(content)
    found = report(name, "gold.conll", "--mistakes", "wrong.csv")
    assert [found[name] for name in ("f1", "partial_f1", "spans")] == pytest.approx([25, 50, 4])
    assert found["macro_f1"] == pytest.approx(50 / 3)
    assert found["low"] < 25 < found["high"]
    confusion = {"LOC": {"O": 1}, "O": {"ORG": 1}, "ORG": {"LOC": 1}, "PER": {"PER": 2}}
    assert found["confusion"] == confusion
    with Path("wrong.csv").open() as file:
        columns = ("kind", "gold", "predicted", "file", "line")
        rows = [[row[name] for name in columns] for row in csv.DictReader(file)]
    assert rows == [
        ["wrong boundary", "Ann Lee", "Ann", "gold.conll", "1"],
        ["wrong type", "Acme", "Acme", "gold.conll", "1"],
        ["missed", "'=Oslo", "", "gold.conll", "6"],
        ["spurious", "", "and", "gold.conll", "6"],
    ]


def test_a_span_inside_a_word_or_over_a_sentences_end_is_one_wrong_span(report):
    spans = [[0, 2, "PER"], [12, 22, "ORG"], [27, 29, "PER"]]
    Path("given.jsonl").write_text(records(("Ann Lee met Acme =Oslo and Bo left", spans)))
    found = report("given.jsonl", "gold.conll")
    assert [found["precision"], found["recall"]] == pytest.approx([100 / 3, 25])


def test_a_system_that_finds_nothing_scores_nothing(report):
    Path("given.conll").write_text(conll("O " * 8))
    assert report("given.conll", "gold.conll")["score"] == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (conll(GIVEN).replace("Bo", "Al"), "'Al', in the sentence at line 6, where the gold has"),
        (conll(GIVEN).removesuffix("left O\n"), "ends where the gold has 'left'"),
        (conll(GIVEN) + "more O\n", "where the gold has ended"),
        (conll(GIVEN).replace("met O", "me O\nt O"), "has 'me'"),
        (conll("N N V N N C N V"), "has span tags"),
        (conll(GIVEN.lower()), "letter case counts"),
    ],
)
def test_other_words_or_labels_are_refused(report, capsys, content, message):
    Path("given.conll").write_text(content)
    assert run("evaluate", "given.conll", "gold.conll") == 2
    assert message in capsys.readouterr().err


def test_no_output_replaces_the_predictions(report):
    Path("given.csv").write_text("word,label\n" + conll(GIVEN).replace(" ", ","))
    assert report("given.csv", "gold.conll")["score"] == 25
    assert run("evaluate", "given.csv", "gold.conll", "--mistakes", "given.csv", "--overwrite") == 2


def test_all_that_we_write_scores_as_the_tagger_does(report, trained):
    trained.tagger.save("model")
    test = load_corpus("demo").test[:60]
    Path("gold.conll").write_text("\n".join(conll(" ".join(s.labels), s.words, ()) for s in test))
    own = report("model", "gold.conll", "--predictions", "both.txt")
    assert 0 < own["score"] < 100
    assert report("both.txt", "both.txt", "--label-column", 1)["score"] == own["score"]
    ways = {"a.txt": (), "b.jsonl": ("--json",), "c.jsonl": ("--to", "doccano")}
    for name, options in ways.items():
        assert run("tag", "model", "gold.conll", "--out", name, *options) == 0
        against = report("model", "gold.conll", "--against", name)["against"]
        assert (against["score"], against["low"], against["high"]) == (own["score"], 0, 0), name
    against = report("gold.conll", "gold.conll", "--against", "model")["against"]
    assert 0 < against["low"] < against["difference"] == 100 - own["score"] < against["high"]
    parts = {(row["by"], row["part"]): row["other"] for row in against["breakdown"]}
    assert parts["label", "PER"] == pytest.approx(own["by_type"]["PER"]["f1"])
    assert {by for by, _ in parts} == {"all", "label", "span length", "words", "sentence length"}


@pytest.mark.parametrize("row", ["{w} {gold} {own}", "{w} NN {gold} {own}", "{w}\t{own}\t0.9731"])
@pytest.mark.parametrize("own", ["B-PER O O O O", "O O B-PER O O"])
def test_the_column_of_predictions_is_found_beside_the_gold_or_a_confidence(row, own, tmp_path):
    words, gold = ["Jo", "left", "for", "Rome", "today"], ["B-PER", "O", "O", "B-LOC", "O"]
    for name, layout in {"gold": "{w} {gold}", "own": row}.items():
        rows = (
            layout.format(w=w, gold=g, own=o)
            for w, g, o in zip(words, gold, own.split(), strict=True)
        )
        (tmp_path / name).write_text("\n".join(rows))
    found = evaluate(tmp_path / "own", tmp_path / "gold")
    assert found.recall == 50 * own.startswith("B")
