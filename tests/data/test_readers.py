import gzip
import io
import json
import re
from itertools import count, islice

import pytest

from workbench.data.readers import read_sentences, read_tokens
from workbench.data.reading.lines import open_text
from workbench.data.reading.options import Reading
from workbench.data.sentence import MAX_LABELS, MAX_LINE_CHARACTERS, MAX_SENTENCE_TOKENS, Sentence
from workbench.errors import InputError

CLEAN = "Zoë B-PER\nTarn I-PER\nsang O\n\nEskholm B-LOC\nslept O\n"
TABS = CLEAN.replace(" ", "\t")
SHEET = "sentence,word,label\n1,Zoë,B-PER\n1,Tarn,I-PER\n1,sang,O\n2,Eskholm,B-LOC\n2,slept,O\n"
EXPECTED = [
    Sentence(("Zoë", "Tarn", "sang"), ("B-PER", "I-PER", "O")),
    Sentence(("Eskholm", "slept"), ("B-LOC", "O")),
]


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def quote_all(text, separator):
    rows = (line.split(separator) if line else [] for line in text.splitlines())
    return "".join(separator.join(f'"{cell}"' for cell in row) + "\n" for row in rows)


def conllu(*rows):
    return "".join("{}\t{}\t_\t{}\t{}\t_\t_\t_\t_\t_\n".format(*row.split("|")) for row in rows)


def pairs(sentences):
    return [" ".join(map("{}/{}".format, s.words, s.labels)) for s in sentences]


SAME_AS_CLEAN = {
    "plain.conll": CLEAN,
    "zipped.conll.gz": CLEAN,
    "windows.txt": "\ufeff" + CLEAN.replace("\n", "\r\n").rstrip(),
    "old-mac.txt": CLEAN.replace("\n", "\r"),
    "tabs.tsv": TABS,
    "tab-on-the-blank-line.tsv": TABS.replace("\n\n", "\n\t\n"),
    "padded.conll": "\n" * 60 + CLEAN.replace(" ", "   ").replace("\n", " \n") + "\n\n",
    "one-tab.conll": CLEAN.replace(" ", "\t", 1),
    "docstart.conll": "-DOCSTART- -X- O\n" + CLEAN.replace("\n\n", "\n-DOCSTART- O\n"),
    "comments.conll": "# word label pairs\n# id = 1\n" + CLEAN.replace("\n\n", "\n\n# id = 2\n"),
    "quoted.tsv": quote_all(TABS, "\t"),
    "header.tsv": "Our corpus\nToken\tNER tag\n" + TABS,
    "header.conll": "word label\n" + CLEAN,
    "sheet.csv": SHEET,
    "sheet.txt": SHEET,
    "sheet.tsv": SHEET.replace(",", "\t"),
    "semicolons.csv": "sep=;\n" + SHEET.replace(",", ";"),
    "titled.csv": "Export,,\n,,\n" + SHEET.replace("sentence,word", "Sentence #, WORD"),
    "empty-rows.csv": SHEET.replace("\n", "\n,,\n"),
    "quoted.csv": quote_all(SHEET, ","),
    "sparse-ids.csv": SHEET.replace("1,T", ",T").replace("1,s", ",s").replace("2,s", ",s"),
    "joined.csv": SHEET.replace("2,E", "sentence,word,label\n2,E"),
    "blank-rows.csv": "word,tag\n" + CLEAN.replace(" ", ","),
    "documents.csv": "doc_id," + SHEET.replace("\n1,", "\na,0,").replace("\n2,", "\nb,0,"),
    "lists.jsonl": jsonl(*({"id": 1, "tokens": s.words, "ner_tags": s.labels} for s in EXPECTED)),
    "lists.txt": jsonl(*({"Words": s.words, "Labels": s.labels} for s in EXPECTED)) + "\n",
    "doccano.jsonl": jsonl(
        {"text": "Zoë Tarn sang", "label": [[0, 8, "PER"]]},
        {
            "text": "Eskholm slept",
            "entities": [{"start_offset": 0, "end_offset": 8, "label": "LOC"}],
        },
    ),
    "slash.txt": "Zoë/B-PER Tarn/I-PER sang/O\n\nEskholm/B-LOC  slept/O\n",
}


@pytest.mark.parametrize("name", SAME_AS_CLEAN)
def test_a_file_as_people_save_it_reads_as_the_clean_one(name, write, caplog):
    assert read_sentences(write(name, SAME_AS_CLEAN[name])) == EXPECTED
    assert not caplog.records


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
def test_another_encoding_must_be_named(encoding, write):
    path = write("a.conll", CLEAN, encoding)
    assert read_sentences(path, encoding=encoding) == EXPECTED
    with pytest.raises(InputError, match=r"a\.conll, line 1: .*--encoding"):
        read_sentences(path)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.conll", "# O\n#tag O\n\n#go B-X\n# O\n", ["#/O #tag/O", "#go/B-X #/O"]),
        ("a.conll", "10\u00a0000 O\n\u3000 O\n", ["10\u00a0000/O \u3000/O"]),
        ("a.tsv", 'Đà Lạt\tB-LOC\n"\tO\n"so"\tO\n', ['Đà Lạt/B-LOC "/O "so"/O']),
        ("a.tsv", 'word\ttag\n""""\tO\n","\tO\n\n', ['"/O ,/O']),
        ("a.csv", 'sent,word,tag\n1,NaN,O\n1,",",O\n1,"""",O\n1,007,O\n', ['NaN/O ,/O "/O 007/O']),
        ("a.txt", "3/4/CD and\\/or/CC ///\n", ["3/4/CD and/or/CC ///"]),
    ],
)
def test_awkward_words_stay_as_they_are(name, text, expected, write):
    assert pairs(read_sentences(write(name, text))) == expected


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu_gives_syntactic_words(name, write):
    rows = ["1-2|im|_|_", "1|in|ADP|APPR", "2|dem|DET|ART", "2.1|ist|AUX|V", "3|_|SYM|$"]
    path = write(name, "# text = im _\n" + conllu(*rows) + "\n" + conllu("1|# 1|X|XY"))
    assert pairs(read_sentences(path)) == ["in/ADP dem/DET _/SYM", "# 1/X"]
    assert pairs(read_sentences(path, task="xpos")) == ["in/APPR dem/ART _/$", "# 1/XY"]
    assert read_sentences(path)[0].pos is None
    assert pairs(read_sentences(path, task="segmentation"))[0] == "i/B n/E d/B e/M m/E _/S"


@pytest.mark.parametrize(
    ("task", "labels", "pos"),
    [
        (None, "B-PER O", ("NNP", "VBD")),
        ("ner", "B-PER O", ("NNP", "VBD")),
        ("chunking", "B-NP B-VP", ("NNP", "VBD")),
        ("np-chunking", "B-NP O", ("NNP", "VBD")),
        ("xpos", "NNP VBD", None),
    ],
)
@pytest.mark.parametrize("header", ["", "word lemma pos chunk ner\n"])
def test_the_task_chooses_the_column(task, labels, pos, header, write):
    path = write("a.txt", header + "Ann Ann NNP B-NP B-PER\nran run VBD B-VP O\n")
    assert read_sentences(path, task=task) == [Sentence(("Ann", "ran"), labels.split(), pos)]


def test_lemmas_and_placeholders_are_not_pos_tags(write):
    assert read_sentences(write("a.txt", "Ann Ann _ B-PER\nran run _ O\n"))[0].pos is None


def test_columns_by_number_or_name(write):
    swapped = "".join(" ".join(line.split()[::-1]) + "\n" for line in CLEAN.splitlines())
    assert read_sentences(write("a.bio", swapped), word_column="-1", label_column=0) == EXPECTED
    path = write("a.csv", SHEET.replace("word,label", "Wort,Art"))
    assert read_sentences(path, word_column="wort", label_column="Art") == EXPECTED


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("小猫 在  看\u3000书\n", {"format": "segmented"}),
        ("小猫 在 看\u3000书\n", {"task": "segmentation"}),
        ("小猫\tNOUN\n在\tADP\n看\u3000书\tVERB\n", {"task": "segmentation"}),
        ("小 B\n猫 I\n在 B\n看 B\n\u3000 I\n书 I\n", {"task": "segmentation"}),
    ],
)
def test_segmentation_gives_characters(text, options, write):
    [sentence] = read_sentences(write("a.txt", text), **options)
    assert sentence == Sentence(tuple("小猫在看\u3000书"), tuple("BESBME"))


def test_integer_tags_take_their_names_from_a_list_or_a_file(write):
    path = write("a.jsonl", jsonl({"tokens": ["Ann", "ran"], "ner_tags": [1, 0]}))
    assert pairs(read_sentences(path, label_names=["O", "B-X"])) == ["Ann/B-X ran/O"]
    with pytest.raises(InputError, match="line 1: no name for the tag 1"):
        read_sentences(path, label_names=["O"])
    write("labels.txt", "O\r\nB-PER\r\n")
    assert pairs(read_sentences(path)) == ["Ann/B-PER ran/O"]


def test_character_spans_cut_tokens_and_hold_sentences_together(write):
    text = "🙂 Eskholmers read Go! Now.\nIt sold."
    record = {"text": text, "label": [[18, 25, "BOOK"], [1, 9, "LOC"]]}
    assert pairs(read_sentences(write("a.jsonl", jsonl(record)))) == [
        "🙂/O Eskholm/B-LOC ers/O read/O Go/B-BOOK !/I-BOOK Now/I-BOOK ./O",
        "It/O sold/O ./O",
    ]


def spans(*label):
    return jsonl({"text": "Ann ran", "label": label})


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("a.conll", "", {}, "holds no sentences"),
        ("a.csv", "sentence,word,label\n", {}, "holds no sentences"),
        ("a.conll", CLEAN.replace("sang O", "sang"), {}, "line 3: 'sang' .* Add the missing label"),
        ("a.tsv", TABS + "New York\n", {}, "line 7: 'New York' .* tabs"),
        ("a.conll", CLEAN + "New York B-LOC\n", {}, "line 7: .* with tabs"),
        ("a.txt", CLEAN.replace(" ", ";"), {}, "line 1: .* start with a header"),
        ("a.bio", "B-PER Ann\nO ran\n", {}, "--word-column 1 --label-column 0"),
        ("a.pos", "DET a\nNOUN cat\nDET the\n", {}, "--word-column 1 --label-column 0"),
        ("a.tsv", "1\tAnn\tB-PER\n2\tran\tO\n", {}, "--word-column 1"),
        ("a.conll", "Ann B-PER 0.9\nran O 0.8\n", {}, "--label-column 1 or --label-column 2"),
        ("a.conll", CLEAN, {"label_column": 2}, "no column 2.* from 0 to 1"),
        ("a.conll", CLEAN, {"label_column": 0}, "cannot hold both"),
        ("a.conll", CLEAN, {"task": "np-chunking"}, "no NP chunks"),
        ("a.conll", "a DET\ncat NOUN\n", {"task": "ner"}, "needs span tags"),
        ("a.csv", SHEET, {"label_column": "ner"}, "no column 'ner'.*'label'"),
        ("a.csv", CLEAN.replace(" ", ","), {}, "no header"),
        ("a.csv", SHEET + "2,,,O\n", {}, "line 7: .* quotes"),
        ("a.csv", SHEET + '2,",O\n2,",O\n', {}, "line 7: not a CSV row"),
        ("a.csv", SHEET + "2,well\n", {}, "line 7: no label for 'well'"),
        ("a.conllu", conllu("1|a|X|_", "3|b|X|_"), {}, "line 2: the id is '3', not 2"),
        ("a.conllu", conllu("1|a|X|_") + "2\tb\n", {}, "line 2: .* has ten"),
        ("a.conllu", conllu("1|a|X|_"), {"task": "xpos"}, "only _"),
        ("a.conllu", conllu("1|a|X|_"), {"task": "ner"}, "no column for ner"),
        ("a.txt", "a/DT\ncat\n", {"format": "slash"}, "line 2: 'cat' has no tag"),
        ("a.txt", "小猫\u3000在\n", {"format": "segmented"}, "plain space"),
        ("a.jsonl", jsonl({"tokens": ["a", "b"], "tags": ["O"]}), {}, "line 1: 2 words but 1"),
        ("a.jsonl", jsonl({"tokens": ["a"], "tags": [0]}), {}, r"line 1: .*labels\.txt"),
        ("a.jsonl", jsonl({"tokens": ["a"], "tags": [None]}), {}, "line 1: 'tags' holds None"),
        ("a.jsonl", jsonl({"tokens": "a b", "tags": "O O"}), {}, "line 1: .* Give a list"),
        ("a.jsonl", jsonl({"tokens": ["\ud83d"], "tags": ["O"]}), {}, "line 1: .*broken text"),
        ("a.jsonl", jsonl({"tokens": ["a"], "y": ["O"]}), {}, "--label-column"),
        ("a.json", '[{"tokens": ["a"], "tags": ["O"]}, {"t', {}, "line 1: not JSON"),
        ("a.jsonl", '\n{"tokens": \n', {}, "line 2: not JSON"),
        ("a.jsonl", spans([0, 3, "X"], [2, 7, "Y"]), {}, "overlap"),
        ("a.jsonl", spans([0, 8, "X"]), {}, "not a span of these 7 characters"),
        ("a.jsonl", spans([3, 4, "X"]), {}, "only white space"),
    ],
)
def test_an_error_names_the_file_and_the_cause(name, text, options, message, write):
    with pytest.raises(InputError, match=message) as caught:
        read_sentences(write(name, text), **options)
    assert name in str(caught.value)


@pytest.mark.parametrize("option", ["task", "format", "encoding"])
def test_an_unknown_option_value_is_named(option, write):
    with pytest.raises(InputError, match=f"{option} 'nonsense'"):
        read_sentences(write("a.conll", CLEAN), **{option: "nonsense"})


def test_a_missing_or_damaged_file(tmp_path):
    path = tmp_path / "a.conll.gz"
    with pytest.raises(InputError, match="Cannot read"):
        read_sentences(path)
    path.write_bytes(gzip.compress(CLEAN.encode())[:-9])
    with pytest.raises(InputError, match="damaged or cut short"):
        read_sentences(path)


@pytest.mark.parametrize(
    ("make", "limit", "message"),
    [
        (lambda n: "a O\n" * n, MAX_SENTENCE_TOKENS, "line 1: .* 10,000 tokens"),
        (lambda n: "a/O " * n + "\n", MAX_SENTENCE_TOKENS, "line 1: .* 10,000 tokens"),
        (lambda n: "a" * (n - 2) + " O\r\n", MAX_LINE_CHARACTERS, "line 1: .* 1,000,000 char"),
        (lambda n: "".join(f"a T{i}\n" for i in range(n)), MAX_LABELS, "--label-column"),
    ],
)
def test_limits_are_exact_and_stop_the_reading(make, limit, message, write):
    assert len(read_sentences(write("a.txt", make(limit)))) == 1
    never_reached = b"\n" * 2000 + b"\xff"
    with pytest.raises(InputError, match=message):
        read_sentences(write("a.txt", make(limit + 1).encode() + never_reached))


@pytest.mark.parametrize(
    ("name", "text", "warning"),
    [
        ("a.conll", CLEAN * 2 + "\nby O\nVel I-LOC\n", "repaired 1 ill-formed IOB2 span.* line 14"),
        ("a.conll", CLEAN + "on 0\n", r"1 stray tag\(s\) count as O \('0'\).* line 5"),
        ("a.conll", CLEAN.replace("\n", "\n\n"), "every sentence is one token"),
        ("a.conll", CLEAN + "Vel B-loc\n", "'B-LOC' and 'B-loc' count as two types"),
        ("a.conll", "Ann PER\nran O\noff O\n", "read as the types of spans.* --task xpos"),
        ("a.csv", "word,tag\nAnn,B-PER\nran,O\n", "where sentences end"),
    ],
)
def test_doubts_are_said_aloud(name, text, warning, write, caplog):
    read_sentences(write(name, text))
    assert any(re.search(warning, message) for message in caplog.messages)


@pytest.mark.parametrize(
    ("text", "pos"),
    [
        ("Ann\nran\n", None),
        ("Ann NNP\nran VBD\n", ["NNP", "VBD"]),
        ("Ann B-PER\nran O\n", None),
        (conllu("1|Ann|PROPN|_", "2|ran|VERB|_"), ["PROPN", "VERB"]),
        (jsonl({"tokens": ["Ann", "ran"]}), None),
        ("sentence,word,pos\n1,Ann,NNP\n1,ran,VBD\n", ["NNP", "VBD"]),
    ],
)
def test_token_files_need_no_labels(text, pos):
    [record] = read_tokens(text.splitlines(keepends=True), (), Reading())
    assert (record.words, record.pos) == (["Ann", "ran"], pos)


def test_token_files_are_streamed():
    endless = (f"w{n}\n" if n % 3 else "\n" for n in count(1))
    assert [r.words for r in islice(read_tokens(endless, (), Reading()), 2)] == [
        ["w1", "w2"],
        ["w4", "w5"],
    ]


def test_a_dash_is_standard_input(monkeypatch):
    stdin = io.TextIOWrapper(io.BytesIO(b"caf\xc3\xa9\r\n\xff"), "ascii")
    monkeypatch.setattr("sys.stdin", stdin)
    with pytest.raises(InputError, match="standard input, line 2"), open_text("-") as lines:
        assert next(lines) == "café\r\n"
        next(lines)
    assert not stdin.closed
