"""What is written is what the tools import, and is read back the same."""

import json
import random
import re
from dataclasses import replace

import pytest

from tests.data.test_readers import jsonl
from tests.test_cli import run
from workbench import InputError, Sentence, read_sentences
from workbench.data.passages import character_spans
from workbench.data.readers import read_split
from workbench.data.reading.options import Reading
from workbench.data.schemes import from_spans
from workbench.data.writers import WRITTEN, write_sentences

WORDS = [
    *("Zoë", "sang", "well-known", "n't", ".", "?", "#", "#tag", '"', '"so"', "1", "2", "word"),
    *("Đà Lạt", "🙂", "猫", "犬", "a/b", "a|b", "O", "B-X", "=1", "{", "[", ",", "# a = b", "\\n"),
]
WORDS += ["marked\ufeff"]
TYPES = ["PER", "Place of Work", "Place_of_Work", "creative-work", "人名", "地名", "a|<b>/é"]
TEXT = "🙂 Zoë Tarn sang.\r\nIn Esk\nholm, 10IU."
NOTE = {"id": "n7", "text": TEXT, "label": [[2, 10, "PER"], [21, 29, "Far Place"], [31, 33, "N"]]}


def random_sentences(seed):
    chance = random.Random(seed)
    for _ in range(chance.randint(1, 5)):
        words = chance.choices(WORDS, k=chance.randint(1, 7))
        edges = sorted(chance.choices(range(len(words) + 1), k=4))
        spans = [(a, b, chance.choice(TYPES)) for a, b in (edges[:2], edges[2:]) if a < b]
        yield Sentence(words, from_spans(spans, len(words), "iob2"))


@pytest.fixture
def note(write):
    return write("note.jsonl", json.dumps(NOTE | {"offset_unit": "characters"}))


@pytest.mark.parametrize("format", WRITTEN)
def test_tokens_come_back_the_same(format, tmp_path):
    for seed in range(60):
        sentences = list(random_sentences(seed))
        write_sentences(iter(sentences), tmp_path / str(seed), format)
        assert read_sentences(tmp_path / str(seed)) == sentences, seed


@pytest.mark.parametrize("format", sorted(set(WRITTEN) - {"conll"}))
def test_text_offsets_and_id_come_back_the_same(format, note, tmp_path):
    assert run("convert", note, tmp_path / "out", "--to", format) == 0
    again = read_sentences(tmp_path / "out")
    assert again == read_sentences(note)
    assert [(s.id, s.passage.text, s.opens_document) for s in again] == [
        ("n7", TEXT, True),
        ("n7", TEXT, False),
    ]
    assert list(map(list, character_spans(again))) == NOTE["label"]


def test_each_tool_gets_its_own_shape(note, tmp_path):
    sentences = read_sentences(note)
    write_sentences(sentences, tmp_path / "doccano", "doccano")
    units = TEXT.encode("utf-16-le")
    label = json.loads((tmp_path / "doccano").read_bytes())["label"]
    quotes = [units[2 * a : 2 * b].decode("utf-16-le") for a, b, _ in label]
    assert quotes == ["Zoë Tarn", "Esk\nholm", "10"]

    write_sentences(sentences, tmp_path / "tasks.json", predicted=True)
    [task] = json.loads((tmp_path / "tasks.json").read_bytes())
    assert task["data"] == {"text": TEXT, "id": "n7"}
    assert task["predictions"][0]["result"][0] == {
        **{"id": "s0", "from_name": "label", "to_name": "text", "type": "labels"},
        "value": {"start": 2, "end": 10, "text": "Zoë Tarn", "labels": ["PER"]},
    }
    assert read_sentences(tmp_path / "tasks.json") == sentences

    write_sentences(sentences, tmp_path / "brat", "brat")
    assert (tmp_path / "brat/n7.txt").read_bytes() == TEXT.encode()
    lines = (tmp_path / "brat/n7.ann").read_text("utf-8").splitlines()
    assert lines[:2] == ["T1\tPER 2 10\tZoë Tarn", "T2\tFar_Place 21 24;25 29\tEsk holm"]
    assert "Far_Place" in (tmp_path / "brat/annotation.conf").read_text().split()


def test_one_sentence_of_a_text_is_written_alone(note, capsys):
    write_sentences(read_sentences(note)[1:], "-", "doccano")
    record = json.loads(capsys.readouterr().out)
    assert (record["text"], record["label"][0]) == ("In Esk\nholm, 10IU.", [3, 11, "Far Place"])


@pytest.mark.parametrize("name", ["a.conll", "a.jsonl.gz"])
@pytest.mark.parametrize("pos", [("NNP", "VBD"), ("n", "v")])
def test_columns_keep_pos_tags_unknown_labels_and_documents(name, pos, tmp_path):
    one = Sentence(("Ann", "ran"), ("B-PER", "?"), pos)
    sentences = [replace(one, opens_document=opens) for opens in (True, False, True)]
    write_sentences(sentences, tmp_path / name)
    again = read_sentences(tmp_path / name)
    assert (again, [s.opens_document for s in again]) == (sentences, [True, False, True])


def test_offsets_say_what_they_cannot_hold(tmp_path, caplog):
    write_sentences([Sentence(("Ann", "ran"), ("B-PER", "?"))], tmp_path / "a", "doccano")
    assert "1 word(s) labelled ?" in caplog.text
    for format in ("doccano", "brat"):
        with pytest.raises(InputError, match="conll or jsonl"):
            write_sentences([Sentence(("Ann", "ran"), ("NNP", "VBD"))], tmp_path / "b", format)
    assert [path.name for path in tmp_path.iterdir()] == ["a"]


def test_an_id_cannot_lead_out_of_the_folder(tmp_path):
    sentences = [Sentence(["a"], ["B-X"], id=name) for name in ("../up", "A", "a")]
    write_sentences(sentences, tmp_path / "out", "brat")
    assert len(list(tmp_path.rglob("*.ann"))) == len(list(tmp_path.glob("out/*.ann"))) == 3


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("a.conll a.conll", "would replace"),
        ("brat brat/b.txt", "would replace"),
        ("a.conll out", "Give --to"),
        ("a.conll out --to csv", "doccano"),
        ("a.conll brat --to brat", "--overwrite"),
        ("a.conll - --to brat", "folder"),
    ],
)
def test_convert_loses_nothing(arguments, reason, write, tmp_path, monkeypatch, capsys):
    files = {"a.conll": "Ann B-PER\n", "brat/b.txt": "Ann", "brat/b.ann": "T1\tPER 0 3\tAnn\n"}
    paths = [write(*file) for file in files.items()]
    monkeypatch.chdir(tmp_path)
    assert run("convert", *arguments.split()) == 2
    assert reason in capsys.readouterr().err
    assert [path.read_text() for path in paths] == list(files.values())


def test_a_split_knows_each_sentences_line(write):
    assert read_split(write("a.conll", "\na O\nb B-X\n\n\nc O\n"), Reading()).lines == (2, 6)


MIXED = [
    {"id": 2, "text": "Ann ran. Bo too.", "label": [[0, 3, "PER"]], "year": 2020, "by": {"a": [1]}},
    {"tokens": ["well-known"], "ner_tags": ["B-X"], "label": "news", "filename": "a.pdf"},
    {"id": 2, "text": "Cy", "spans": [{"start": 0, "end": 2, "label": "X", "kb": 1}], "year": None},
    {"text": "Di", "label": [], "year": float("nan")},
]


def converted(source, to, capsys):
    out = source.with_name("out")
    assert run("convert", source, out, "--to", to) == 0
    assert set(read_sentences(out)) == set(read_sentences(source))
    return out, capsys.readouterr().err


def records_in(path):
    text = path.read_text("utf-8")
    if text[0] == "[":
        return [task["data"] for task in json.loads(text)]
    return [json.loads(line, parse_constant=pytest.fail) for line in text.splitlines()]


@pytest.mark.parametrize("to", ["jsonl", "doccano", "label-studio"])
def test_other_fields_are_carried_there_and_back(to, write, tmp_path, capsys):
    out, told = converted(write("a.jsonl", jsonl(*MIXED)), to, capsys)
    assert "'label' is now 'source_label'" in told
    assert "fields of spans left out ('kb')" in told
    assert run("convert", out, tmp_path / "back.jsonl") == 0
    first, second, third, *_ = records_in(tmp_path / "back.jsonl")
    assert [(r["year"], r["by"]) for r in (first, second)] == [(2020, {"a": [1]})] * 2
    name = "source_filename" if to == "doccano" else "filename"
    assert (third["source_label"], third[name]) == ("news", "a.pdf")


def test_doccano_gets_records_of_which_pandas_makes_no_nan(write, capsys):
    import pandas

    records = records_in(converted(write("a.jsonl", jsonl(*MIXED)), "doccano", capsys)[0])
    assert pandas.DataFrame(records, dtype=object).to_dict("records") == records
    assert [record["year"] for record in records] == [2020, "", "", ""]
    assert [record["id"] for record in records] == [2, "2#2", "2#3", 4]


def test_long_fields_are_not_repeated_for_each_sentence(write, capsys):
    source = write("a.jsonl", jsonl(MIXED[0] | {"page": "x" * 5000}))
    assert ["page" in r for r in records_in(converted(source, "jsonl", capsys)[0])] == [True, False]


RESULTS = [{"from_name": "ner", "value": {"start": 0, "end": 3, "labels": ["PER"]}}]
RESULTS += [{"from_name": "mood", "value": {"choices": ["glad"]}}, {"type": "relation"}]
TASK = {"data": {"text": "Ann", "url": "x"}, "annotations": [{"result": RESULTS}], "project": 1}


@pytest.mark.parametrize(
    ("name", "text", "to", "names"),
    [
        ("a.jsonl", jsonl(*MIXED), "conll", "ids 'year' 'by' 'label' 'filename'"),
        ("a.jsonl", jsonl(*MIXED), "brat", "'year' 'by'"),
        ("a.json", jsonl(TASK), "conll", "'url' 'mood' 'relation' 'project'"),
        ("a.ann", "T1\tX 0 3\tAnn\nR1\tIs Arg1:T1\n#1\tNote T1\thm", "jsonl", "relations notes"),
        (
            "a.pubtator",
            "1|t|Ann\n1\t0\t3\tAnn\tX\tD1\n1\tCID\tD1\tD2",
            "jsonl",
            "concept relations",
        ),
    ],
)
def test_convert_names_what_it_leaves(name, text, to, names, write, capsys):
    write("a.txt", "Ann")
    told = converted(source := write(name, text), to, capsys)[1]
    assert [name for name in names.split() if name not in told] == []
    assert not read_split(source, Reading()).notes


def test_pos_tags_are_named_where_they_have_no_room(write, capsys):
    assert run("convert", write("a.conll", "Ann NNP B-PER\n"), "-", "--to", "doccano") == 0
    assert "no room for them: POS tags." in capsys.readouterr().err


def test_brat_gets_distinct_types_that_it_leaves_as_they_are(tmp_path):
    write_sentences([Sentence(["a"], [f"B-{kind}"]) for kind in TYPES], tmp_path / "out", "brat")
    stored = {line.split()[1] for line in (tmp_path / "out/000001.ann").read_text().splitlines()}
    assert len(stored) == len(TYPES)
    assert all(re.fullmatch("[a-zA-Z0-9_-]+", name) for name in stored)
    assert stored < set((tmp_path / "out/annotation.conf").read_text().split())
