"""What is written is what the tools import, and is read back the same."""

import json
import random
from dataclasses import replace

import pytest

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
TYPES = ["PER", "Place of Work", "creative-work"]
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
