"""Spans in each tool's shape read as the same sentences, or are refused with a cure."""

import json

import pytest

from tests.data.test_readers import jsonl, pairs
from workbench import InputError, read_sentences
from workbench.data.readers import read_split, read_tokens
from workbench.data.reading.options import Reading

TEXTS = [("Zoë Tarn sang", 0, 8, "PER"), ("Off to Eskholm", 7, 14, "LOC")]
EXPECTED = ["Zoë/B-PER Tarn/I-PER sang/O", "Off/O to/O Eskholm/B-LOC"]
WORDS = [(["Zoë", "Tarn", "sang"], 0, 1, "PER"), (["Off", "to", "Eskholm"], 2, 2, "LOC")]


def records(shape, rows=TEXTS):
    return jsonl(*(shape(*row) for row in rows))


def marked(shape):
    return "".join(t[:a] + shape.format(k=k, q=t[a:b]) + t[b:] + "\n" for t, a, b, k in TEXTS)


def region(name, start, end, **value):
    return {"from_name": name, "to_name": "text", "value": {"start": start, "end": end, **value}}


def tasks(results):
    return records(lambda t, *s: {"data": {"text": t}, "annotations": [{"result": results(*s)}]})


GLINER = records(lambda w, *span: {"tokenized_text": w, "ner": [span], "label": ["x"]}, WORDS)
DATATURKS = records(
    lambda t, a, b, k: {
        "content": t,
        "annotation": [{"label": [k], "points": [{"start": a, "end": b - 1}]}],
    }
)
PUBTATOR = (
    "7|t|Zoë Tarn sang\n7|a|Off to Eskholm\n"
    "7\t0\t8\tZoë Tarn\tPER\n7\t21\t28\tEskholm\tLOC\tD01\tmore\n7\tCID\tD01\tD02\n"
)
SAME = {
    "gliner": GLINER,
    "dataturks": DATATURKS,
    "pair": records(
        lambda t, a, b, k: {"text": t, "entities": [{"name": t[a:b], "span": [a, b], "type": k}]}
    ),
    "pairs-by-key": records(
        lambda t, a, b, k: {"text": t, "entities": {"offsets": [[[a, b]]], "type": [k]}}
    ),
    "place": records(
        lambda t, a, b, k: {"text": t, "ents": [{"span": {"start": a, "end": b}, "label": k}]}
    ),
    "one-span": records(lambda t, a, b, k: {"text": t, "entity": {"start": a, "end": b, "tag": k}}),
    "taxonomy": tasks(lambda a, b, k: [region("kind", a, b, taxonomy=[[k]])]),
    "choices": tasks(
        lambda a, b, k: [region("all", a, b, labels=[]), region("kind", a, b, choices=[k])]
    ),
    "refined": tasks(
        lambda a, b, k: [region("fine", a, b, taxonomy=[["x"]]), region("ner", a, b, labels=[k])]
    ),
    "pubtator": PUBTATOR,
    "titles": "".join(f"{a}|t|{t}\n{a}|a|\n{a}\t{a}\t{b}\t{t[a:b]}\t{k}\n" for t, a, b, k in TEXTS),
    "square": marked("[{k}]{q}[/{k}]"),
    "angle": marked("<{k}>{q}</{k}>"),
    "angle-with-id": marked('<{k} id="1">{q}</{k}>'),
    "muc": "<DOC>\n<s>" + marked('<ENAMEX ID="1" TYPE="{k}">{q}</ENAMEX>') + "</s></DOC>\n",
    "opennlp": marked("<START:{k}> {q} <END>"),
    "link": marked("[{q}]({k})"),
    "colon": marked("[{k} : {q}]"),
    "bracket": marked("[{k} {q}]"),
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("windows", [False, True])
def test_each_shape_gives_the_same_sentences(name, windows, write):
    text = "\ufeff" + SAME[name].replace("\n", "\r\n") if windows else SAME[name]
    assert pairs(read_sentences(write("a.txt", text))) == EXPECTED


@pytest.mark.parametrize("text", [GLINER, DATATURKS])
def test_an_end_is_included_only_once(text, write):
    assert pairs(read_sentences(write("a.json", text), offsets="inclusive")) == EXPECTED


@pytest.mark.parametrize(("offsets", "step"), [("inclusive", 0), ("tokens", 1)])
def test_spans_of_other_tokens_need_to_be_told_where_they_end(offsets, step, write):
    text = records(lambda w, a, b, k: {"tokens": w, "ner": [[a, b + step, k]]}, WORDS)
    with pytest.raises(InputError, match=f"--offsets {offsets}"):
        read_sentences(path := write("a.json", text))
    assert pairs(read_sentences(path, offsets=offsets)) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        jsonl({"tokenized_text": ["Esk", "Bank"], "ner": [[0, 0, "LOC"], [0, 1, "ORG"]]}),
        "[ORG][LOC]Esk[/LOC] Bank[/ORG]\n",
    ],
)
def test_nested_spans_are_refused_or_give_the_longest(text, write):
    with pytest.raises(InputError, match="--overlaps longest"):
        read_sentences(path := write("a.txt", text))
    assert pairs(read_sentences(path, overlaps="longest")) == ["Esk/B-ORG Bank/I-ORG"]


def test_a_path_in_a_taxonomy_is_one_type(write):
    path = write("a.json", tasks(lambda a, b, k: [region("k", a, b, taxonomy=[[k, "Other"]])]))
    assert pairs(read_sentences(path))[1] == "Off/O to/O Eskholm/B-LOC/Other"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (jsonl({"text": "a b", "label": [{"from": 0, "to": 1}]}), "'from': 0.* register_corpus"),
        (jsonl({"text": "a b", "label": [[0, 1, "X"], [2, 3]]}), r"\[2, 3\] is not a span"),
        (jsonl({"text": "a b c", "ents": [{"span": [0, 1, 2], "type": "X"}]}), "is not a span"),
        (jsonl({"tokenized_text": ["a"], "ner": [[0, 1, "X"]]}), "not a span of these 1 words"),
        (tasks(lambda *_: [{"from_name": "mood", "value": {"choices": ["x"]}}]), "label no span"),
        (PUBTATOR + "8\t0\t3\tZoë\tPER\n", "line 6: .* not below the text of '8'"),
        (PUBTATOR + "7 0 3 Zoë PER\n", "line 6: .* with tabs between"),
        (PUBTATOR.replace("21\t28", "18\t25"), "line 4: .* not 'Eskholm'"),
        (SAME["square"] + "[PER]Bo went\nhome[/PER]\n", r"line 3: '\[PER\]' is not part"),
        (SAME["angle"] + "<PER>Bo</LOC> went\n", "line 3: '<PER>' is not part"),
        (SAME["bracket"] + "[LOC Bay of [PER Bo]]\n", "line 3: .* is not part"),
        ("1\t" + SAME["square"].replace("\n", "\n2\t", 1), "these lines have columns"),
    ],
)
def test_what_cannot_be_read_is_refused(text, reason, write):
    with pytest.raises(InputError, match=reason):
        read_sentences(write("a.txt", text))


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("<i>Bo</i> B-PER\nsang O\n", "conll"),
        ("<i>Bo</i> NNP\nsang VBD\n", "conll"),
        ("<i>Bo</i>/NNP sang/VBD\n", "slash"),
        ("[Bo](x) sang\tB-PER O\n", "paired"),
        ("1998|t|B-TIME Bo|n|O\n1998|t|B-TIME\n", "bars"),
    ],
)
def test_a_word_that_looks_like_a_mark_stays_a_word(text, format, write):
    assert read_split(write("a.txt", text), Reading()).format == format


def test_marked_text_keeps_its_other_brackets_and_loses_its_escapes(write):
    path = write("a.txt", "<ORG>A &amp; B</ORG> [sic] < 3\n")
    assert pairs(read_sentences(path)) == ["A/B-ORG &/I-ORG B/I-ORG [/O sic/O ]/O </O 3/O"]


def test_a_span_with_no_type_is_counted(write):
    record = json.loads(DATATURKS.splitlines()[0])
    record["annotation"] += [{"label": [], "points": [{"start": 9, "end": 12}]}]
    split = read_split(write("a.json", jsonl(record)), Reading())
    assert split.notes == {"spans with no type left out": 1}


def test_a_tagger_gets_the_words_or_the_whole_text():
    found = read_tokens(GLINER.splitlines(True), [], Reading())
    assert [record.words for record in found] == [words for words, *_ in WORDS]
    [record] = read_tokens(PUBTATOR.splitlines(True), [], Reading())
    assert (record.id, record.passage.text) == ("7", "Zoë Tarn sang\nOff to Eskholm")


def test_brat_passes_over_hidden_copies_and_counts_texts_with_no_ann(write):
    for stem in (".x/a", ".x/.ipynb_checkpoints/a-checkpoint", ".x/sub/.old/a"):
        write(f"{stem}.txt", "Zoë Tarn sang")
        write(f"{stem}.ann", "T1\tPER 0 8\tZoë Tarn\n")
    write(".x/sub/c.txt", "Nor this")
    split = read_split(write(".x/b.txt", "Not yet read").parent, Reading())
    assert pairs(split.sentences) == EXPECTED[:1]
    assert split.notes == {"texts with no .ann file, such as b.txt, left out": 2}
