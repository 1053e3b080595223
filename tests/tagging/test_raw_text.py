"""Scores on text with spans are those that `tag` earns on that text, however it is spelled."""

import json
import random
import shutil
from pathlib import Path
from unicodedata import normalize

import pytest
from seqeval.metrics import f1_score

from tests.test_cli import run
from workbench import InputError, Tagger, register_corpus, train
from workbench.data.text import tokenise
from workbench.encoders.lexicon import UNKNOWN

NAMES = ["Ana Ruiz", "Bo Lund", "Zoë Noël", "Omar Sy"]


def notes(count, seed):
    """Names that a line end may cut, and doses that may be one token."""
    choose = random.Random(seed).choice
    for _ in range(count):
        name, gap = choose(NAMES).replace(" ", choose("  \n")), choose(["", " "])
        parts = [("Give ", None), (name, "PER"), (" just ", None), (choose("159") + "0", "AMOUNT")]
        text, spans = "", []
        for part, kind in [*parts, (gap, None), ("IU", "UNIT"), (" now.", None)]:
            spans += [[len(text), len(text + part), kind]] if kind else []
            text += part
        yield {"text": text, "label": spans}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notes")
    for seed, (name, count) in enumerate({"train": 120, "dev": 20, "test": 30}.items()):
        (folder / f"{name}.jsonl").write_text("\n".join(map(json.dumps, notes(count, seed))))
    return folder


@pytest.fixture(scope="module")
def result(small, folder):
    return train(small.replace(corpus=folder, epochs=6, learning_rate=0.03), progress=False)


def earned(tagger, records):
    gold, found = set(), set()
    for index, record in enumerate(records):
        gold |= {(index, *span) for span in record["label"]}
        spans = tagger.tag(record["text"]).spans
        found |= {(index, span.start_char, span.end_char, span.type) for span in spans}
    return 200 * len(gold & found) / (len(gold) + len(found))


def test_train_reports_what_tag_earns_by_offsets(result):
    assert 30 < result.metrics["test"] < 90
    assert result.metrics["test"] == pytest.approx(earned(result.tagger, notes(30, 2)))
    assert result.metrics["dev"] == pytest.approx(earned(result.tagger, notes(20, 1)))


def test_so_do_evaluate_and_its_conlleval_file(result, folder, tmp_path, capsys):
    result.tagger.save(tmp_path)
    file = tmp_path / "predicted.txt"
    assert run("evaluate", tmp_path, folder / "test.jsonl", "--json", "--predictions", file) == 0
    expected = pytest.approx(earned(result.tagger, notes(30, 2)))
    assert json.loads(capsys.readouterr().out)["f1"] == expected
    blocks = [block.split() for block in file.read_text("utf-8").strip().split("\n\n")]
    assert 100 * f1_score([b[1::3] for b in blocks], [b[2::3] for b in blocks]) == expected


def test_inspect_counts_the_spans_that_no_tokens_match(folder, capsys):
    assert run("inspect", folder / "test.jsonl", "--json") == 0
    texts = [note["text"] for note in notes(30, 2)]
    expected = sum(text.count("\n") + 2 * text.count("0IU") for text in texts)
    assert json.loads(capsys.readouterr().out)["unreachable_spans"] == expected > 0


def test_decomposed_text_gets_the_same_labels_and_its_own_offsets(result):
    composed = "Give Zoë Noël just 50 IU now. Café 한국"
    text = normalize("NFD", composed)
    ours, theirs = result.tagger.tag(composed), result.tagger.tag(text)
    assert (theirs.labels, theirs.confidences) == (ours.labels, ours.confidences)
    assert [text[start:end] for start, end in theirs.offsets] == theirs.words
    assert theirs.spans[0].text == normalize("NFD", "Zoë Noël")
    assert result.tagger.tag(theirs.words[:8]).confidences == pytest.approx(ours.confidences[:8])


def test_a_decomposed_corpus_trains_the_same_tagger(small):
    def confidences(form):
        pairs = [([normalize(form, "Zoë"), "sang"], ["B-PER", "O"])] * 10
        register_corpus("spelled", pairs)
        return train(small.replace(corpus="spelled"), progress=False).tagger.tag("Zoë").confidences

    assert confidences("NFD") == confidences("NFC")


def test_a_saved_tagger_with_a_decomposed_vocabulary_still_knows_its_words(tmp_path):
    old = Path(__file__).parent / "saved/format-1/vectors"
    path = shutil.copytree(old, tmp_path / "decomposed") / "tagger.json"
    stored = json.loads(path.read_bytes())
    stored["vocabularies"]["word"] = [normalize("NFD", w) for w in stored["vocabularies"]["word"]]
    for column in ("char", "prefix3", "suffix3"):
        known = stored["vocabularies"][column]
        known[:] = [string if string.isascii() else f"?{at}" for at, string in enumerate(known)]
    path.write_text(json.dumps(stored))
    Tagger.load(path.parent).save(tmp_path / "again")
    for folder in (path.parent, tmp_path / "again"):
        lexicon = Tagger.load(folder)._model.lexicon
        known = Tagger.load(old)._model.lexicon.ids("word", ["Zoë"])
        assert lexicon.ids("word", [normalize(lexicon.form, "Zoë")]) == known != [UNKNOWN]


def test_raw_text_is_cut_as_the_training_tokens_were_wherever_it_comes(small, tmp_path, capsys):
    drugs = ["co-trimox", "co-amoxi", "beta-lac", "nor-floxa"]
    rows = [f"Give O\n{drug} B-DRUG\n{n} O\ntimes O\n. O\n" for drug in drugs for n in range(10)]
    (tmp_path / "tokens.conll").write_text("\n".join(rows))
    record = {"text": "Give iso-nia 3 times.", "label": [[5, 12, "DRUG"]]}
    (gold := tmp_path / "raw.jsonl").write_text(json.dumps(record))
    config = small.replace(corpus=tmp_path / "tokens.conll", test_file=gold, learning_rate=0.03)
    result = train(config.replace(epochs=10), progress=False)
    assert result.predictions == [["O", "B-DRUG", "O", "O", "O"]]
    result.tagger.save(tmp_path / "model")
    assert [span.text for span in Tagger.load(tmp_path / "model").tag(record["text"]).spans] == [
        "iso-nia"
    ]
    assert run("evaluate", tmp_path / "model", gold, "--json") == 0
    assert json.loads(capsys.readouterr().out)["tokens"] == 5


def test_a_tagger_that_cannot_find_its_words_refuses_raw_text(small, tmp_path):
    words = [[chr(0x4E00 + n) + chr(0x5E00 + n), "来", "了"] for n in range(200)]
    register_corpus("chinese-words", [(own, ["B-PER", "O", "O"]) for own in words])
    train(small.replace(corpus="chinese-words"), progress=False).tagger.save(tmp_path)
    assert Tagger.load(tmp_path).tag(words[0]).words == words[0]
    with pytest.raises(InputError, match="cannot take raw text: 33%"):
        Tagger.load(tmp_path).tag("".join(words[0]))


@pytest.mark.parametrize("sign", ["🇩🇪", "👩‍👩‍👧", "👍🏽", "e\u0301"])
def test_what_reads_as_one_sign_is_one_token(sign):
    [tokens] = tokenise([f"Go {sign} go"])
    assert [token.text for token in tokens] == ["Go", sign, "go"]


def test_a_one_word_name_can_be_given_though_training_had_none(small):
    words, labels = (
        ["Patient", ",", "Ana", "Ruiz", ",", "has"],
        ["O", "O", "B-PER", "I-PER", "O", "O"],
    )
    register_corpus("two-word-names", [(words, labels)] * 20)
    tagger = train(small.replace(corpus="two-word-names"), progress=False).tagger
    assert tagger.chain_labels == ["B-PER", "E-PER", "I-PER", "O", "S-PER"]
    tagged = tagger.tag(["Patient", ",", "Chen", ","], pinned={1: "O", 2: "B-PER", 3: "O"})
    assert [span.text for span in tagged.spans][-1] == "Chen"
