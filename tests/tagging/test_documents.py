"""`tag` on files, folders and records; what `evaluate` remembers; and what else `Tagger` takes."""

import json
import math
from pathlib import Path

import pytest

from tests.tagging.test_raw_text import notes
from tests.test_cli import run
from workbench import InputError, Tagger, load_corpus, read_sentences, train
from workbench.data.passages import character_spans
from workbench.data.reading.options import Reading
from workbench.data.schemes import to_spans
from workbench.tagging import inputs


@pytest.fixture(scope="module")
def model(trained, tmp_path_factory):
    trained.tagger.save(folder := tmp_path_factory.mktemp("model"))
    return folder


@pytest.fixture
def folder(tmp_path):
    """Two files of demo sentences, with a line end inside each name of several words."""
    test = [s for s in load_corpus("demo").test if "I-PER" in s.labels]
    for name, own in {
        "a.txt": test[:3],
        "below/b.txt": test[3:6],
        ".c.txt": test,
        "d.png": test,
    }.items():
        blocks = (
            "".join(
                ("\r\n  " if t == "I-PER" else " ") + w
                for w, t in zip(s.words, s.labels, strict=True)
            )
            for s in own
        )
        (path := tmp_path / "texts" / name).parent.mkdir(exist_ok=True)
        path.write_bytes("\r\n\r\n".join(blocks).encode())
    return tmp_path / "texts"


def tag(capsys, *arguments):
    assert run("tag", *arguments, "--json") == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("part", [40, 250_000])
@pytest.mark.slow
def test_each_span_has_its_file_and_offsets(model, folder, capsys, monkeypatch, part):
    monkeypatch.setattr(inputs, "_PART_CHARACTERS", part)
    spans = [
        span for row in tag(capsys, model, folder, "--lines", "wrapped") for span in row["spans"]
    ]
    assert {Path(span["file"]).name for span in spans} == {"a.txt", "b.txt"}
    for span in spans:
        assert (
            Path(span["file"]).read_bytes().decode()[span["start_char"] : span["end_char"]]
            == span["text"]
        )
    assert any("\r\n" in span["text"] for span in spans)
    assert not any("\n" in s["text"] for row in tag(capsys, model, folder) for s in row["spans"])


def test_columns_of_several_files_say_where_each_word_is(model, folder, capsys):
    assert run("tag", model, folder / "a.txt", folder / "below") == 0
    rows = [line.split("\t") for line in capsys.readouterr().out.splitlines() if line]
    assert all(Path(f).read_bytes().decode()[int(a) : int(b)] == w for w, _, _, f, a, b in rows)
    assert len({row[3] for row in rows}) == 2


def test_the_first_sentence_of_each_file_and_record_opens_a_document(trained, folder):
    (folder / "e.jsonl").write_text('{"text": "One. Two."}\n{"text": "Three."}\n')
    units = inputs.read_units(trained.tagger, inputs.files_among([folder]), Reading(), wrapped=True)
    opens = [int(s.opens_document) for unit in units for s in unit.sentences]
    assert opens == [1, 0, 0, 1, 0, 0, 1, 0, 1]


@pytest.mark.parametrize("to", ["jsonl", "doccano", "label-studio", "brat"])
def test_what_tag_writes_for_a_tool_holds_its_spans(model, folder, tmp_path, capsys, to):
    arguments = (model, folder / "a.txt", "--lines", "wrapped")
    spans = [
        (s["start_char"], s["end_char"], s["type"])
        for row in tag(capsys, *arguments)
        for s in row["spans"]
    ]
    assert run("tag", *arguments, "--to", to, "--out", tmp_path / "out") == 0
    again = read_sentences(tmp_path / "out")
    assert character_spans(again) == spans != []
    assert again[0].passage.text == (folder / "a.txt").read_bytes().decode()


def test_a_record_keeps_its_id_and_text(model, tmp_path, capsys):
    records = [
        {"id": 0, "text": "Hi. Go."},
        {"id": "b", "text": ""},
        {"id": 7, "text": "x", "tokens": ["x"]},
    ]
    (tmp_path / "a.json").write_text(json.dumps(records))
    found = tag(capsys, model, tmp_path / "a.json")
    assert [(row["id"], row["text"]) for row in found] == [(r["id"], r["text"]) for r in records]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("a.txt --out a.txt", "would replace"),
        (". --out a.txt", "would replace"),
        ("a.txt --to brat", "--out"),
        ("a.txt --to doccano --json", "Drop"),
        ("a.txt --lines joined", "wrapped"),
        ("a.txt absent.txt", "absent.txt"),
    ],
)
def test_tag_refuses_before_it_starts(model, folder, monkeypatch, capsys, arguments, reason):
    monkeypatch.chdir(folder)
    assert run("tag", model, *arguments.split()) == 2
    printed = capsys.readouterr()
    assert (reason in printed.err, printed.out) == (True, "")


def test_evaluate_reads_as_training_did_where_that_fits(small, tmp_path, capsys):
    test = load_corpus("demo").test[:30]
    for name, shape, encoding in [
        ("own", "{1} {0}é\n", "latin-1"),
        ("plain", "{0}é {1}\n", "utf-8"),
    ]:
        text = "\n".join("".join(map(shape.format, s.words, s.labels)) for s in test)
        (tmp_path / name).write_text(text, encoding, "replace")
    config = small.replace(
        corpus=tmp_path / "own", word_column=1, label_column=0, encoding="latin-1"
    )
    result = train(
        config.replace(test_file=tmp_path / "own", learning_rate=0.05, epochs=16), progress=False
    )
    result.tagger.save(tmp_path / "model")
    for name in ("own", "plain"):
        assert run("evaluate", tmp_path / "model", tmp_path / name, "--json") == 0
        assert json.loads(capsys.readouterr().out)["score"] == result.metrics["test"] > 0


def test_split_digits_holds_in_training_tagging_and_evaluating(small, tmp_path, capsys):
    (path := tmp_path / "notes.jsonl").write_text("\n".join(map(json.dumps, notes(40, 0))))
    config = small.replace(corpus=[path, path], test_file=path, split_digits=True, language="en")
    result = train(config, progress=False)
    result.tagger.save(tmp_path / "model")
    assert Tagger.load(tmp_path / "model").tag("B12 10IU 3.5mg").words == [
        "B",
        "12",
        "10",
        "IU",
        "3.5",
        "mg",
    ]
    assert run("evaluate", tmp_path / "model", path, "--json") == 0
    report = json.loads(capsys.readouterr().out)
    assert report["unreachable_spans"] == sum("\n" in note["text"] for note in notes(40, 0))
    assert report["score"] == result.metrics["test"]


def test_log_prob_is_that_of_the_alternatives_and_the_marginals(trained):
    tagger, words = trained.tagger, ["Qux", "Vorn", "left"]
    tagged = tagger.tag(words, n_best=4)
    for labels, probability in tagged.alternatives:
        assert math.exp(tagger.log_prob(words, labels)) == pytest.approx(probability, abs=1e-5)
    marginal = math.exp(tagger.log_prob(words, ["?", tagged.labels[1], "?"]))
    assert marginal == pytest.approx(tagged.confidences[1], abs=1e-5)
    assert tagger.log_prob(words, ["O", "I-PER", "O"]) == -math.inf
    for labels, reason in [(["O"], "3 words but 1"), (["O", "O", "B-NEW"], "B-NEW")]:
        with pytest.raises(InputError, match=reason):
            tagger.log_prob(words, labels)


def test_a_spacy_doc_keeps_its_own_tokens(trained):
    from spacy.tokens import Doc
    from spacy.vocab import Vocab

    first, second = load_corpus("demo").test[:2]
    words = ["well-known", *first.words, *second.words]
    doc = Doc(Vocab(), words, sent_starts=[at in (0, 1 + len(first)) for at in range(len(words))])
    tagged = trained.tagger.tag(doc)
    assert (tagged.words, [s[:3] for s in tagged.spans]) == (words, to_spans(tagged.labels))
    assert [doc[s.start : s.end].text for s in tagged.spans] == [s.text for s in tagged.spans] != []
    [last] = trained.tagger.tag_many([doc[1 + len(first) :]])
    assert last.labels == tagged.labels[1 + len(first) :] == trained.tagger.tag(second).labels


def test_evaluate_keeps_the_tagger_and_takes_a_task(model, tmp_path, capsys):
    gold, saved = tmp_path / "gold.txt", (model / "tagger.json").read_bytes()
    gold.write_text("Mara PER\nLinden PER\nleft O\n")
    assert run("evaluate", model, gold, "--task", "ner", "--json") == 0
    assert json.loads(capsys.readouterr().out)["by_type"]["PER"]["support"] == 1
    assert run("evaluate", model, "demo", "--predictions", model / "tagger.json") == 2
    assert (model / "tagger.json").read_bytes() == saved


def test_tag_refuses_a_sheet_of_prose_and_columns_named_json(model, folder, tmp_path, capsys):
    from openpyxl import Workbook

    book = Workbook()
    for row in (["id", "text"], [1, "Mara Linden left Sable today"]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert run("tag", model, tmp_path / "a.xlsx") == 2
    assert "running text" in capsys.readouterr().err
    assert run("tag", model, folder, "--out", tmp_path / "out.jsonl") == 2
    assert "--json or --to" in capsys.readouterr().err


def test_white_space_tokens_keep_their_places_and_reach_no_model(trained):
    import spacy

    tagger, test = trained.tagger, [s for s in load_corpus("demo").test if "I-PER" in s.labels]
    doc = spacy.blank("en")(text := " " + "\n".join("  ".join(s.words[:-1]) for s in test[:3]))
    ours, plain = tagger.tag(doc, n_best=2), tagger.tag(text, n_best=2)
    assert ours.words == [token.text for token in doc] == [text[a:b] for a, b in ours.offsets]
    assert [s[2:] for s in ours.spans] == [s[2:] for s in plain.spans]
    assert [doc[s.start : s.end].text for s in ours.spans] == [s.text for s in plain.spans] != []
    assert (
        [s[:3] for s in ours.spans]
        == to_spans(ours.labels)
        == to_spans(ours.alternatives[0].labels)
    )
    assert next(tagger.tag_many([doc], n_best=2)) == ours
    pinned = tagger.tag(["", "Mara", " ", "left"], pinned={3: "B-LOC"})
    assert pinned.labels[1::2] == tagger.tag(["Mara", "left"], pinned={1: "B-LOC"}).labels
    assert tagger.tag([" "]).labels == ["O"]


@pytest.mark.parametrize(
    "rows",
    [
        ["Mara Linden left Sable", "Yes"],
        ["Yes", "No", "Mara left"],
        ["好", "我爱北京。"],
        ["Mara saw Oslo."],
    ],
)
def test_a_column_of_sentences_is_not_taken_for_one(trained, rows):
    import pandas as pd

    with pytest.raises(InputError, match="tag_many"):
        trained.tagger.tag(pd.Series(rows))
    assert len(list(trained.tagger.tag_many(pd.Series(rows)))) == len(rows)
    assert trained.tagger.tag(pd.Series(["Mara", "left"])).words == ["Mara", "left"]
    assert len(trained.tagger.tag(["I", "love", "New York City"]).words) == 3
