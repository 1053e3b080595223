"""A corrected copy is, byte for byte, the file as its author would have written it."""

import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.data.correcting.copies import takes_corrections, write_corrected
from workbench.data.correcting.json_text import edits_for, style_of
from workbench.data.readers import read_split
from workbench.data.reading.options import Reading
from workbench.data.schemes import convert, to_spans

TEXTS = ["Zoë Tarn saw O Porto", "Bo left Lima again", "It rained on Quito", "Cy met Di"]
WRONG = ["B-LOC I-LOC O O B-LOC", "B-PER O B-LOC B-PER", "O O O O", "B-PER O B-PER"]
RIGHT = ["B-PER I-PER O B-LOC I-LOC", "B-PER O B-LOC O", "O O O B-LOC", "B-PER O B-PER"]
CORRECTED = {number: labels.split() for number, labels in enumerate(RIGHT[:3])}


def rows(row, head="", before="", after="\n", spelt=list):
    def text(labels):
        blocks = (zip(t.split(), spelt(x.split()), strict=True) for t, x in zip(TEXTS, labels))  # noqa: B905
        lines = (
            before.format(s=s)
            + "".join(row.format(w=w, t=t, n=n, s=s) for n, (w, t) in enumerate(own, 1))
            for s, own in enumerate(blocks)
        )
        return head + "".join(block + after for block in lines)

    return text


def each(line, head="", tail="", between=""):
    """`line` takes a sentence's number, text, labels, and spans by characters with their texts."""

    def text(labels):
        found = []
        for number, (own, tags) in enumerate(zip(TEXTS, map(str.split, labels), strict=True)):
            words = own.split()
            edges = [
                (len(" ".join([*words[:a], ""])), len(" ".join(words[:b])), kind)
                for a, b, kind in to_spans(tags)
            ]
            found.append(line(number, own, tags, [(a, b, kind, own[a:b]) for a, b, kind in edges]))
        return head + between.join(found) + tail

    return text


def records(record, **style):
    return each(lambda *own: json.dumps(record(*own), **style) + "\n")


def array(record, end="\n", **style):
    lines = records(record)
    return lambda x: json.dumps([*map(json.loads, lines(x).splitlines())], **style).replace(
        "\n", end
    )


def bracketed(labels):
    shapes = {"B": "({}*", "I": "*", "E": "*)", "S": "({})", "O": "*"}
    return [shapes[tag[0]].format(tag[2:]) for tag in convert(labels, "bioes")]


def in_misc(labels):
    return ["Lang=en" + f"|NER={tag}" * (tag != "O") for tag in labels]


def prodigy(n, text, tags, spans):
    words = text.split()
    ends = [len(" ".join(words[: i + 1])) for i in range(len(words))]
    tokens = [{"text": w, "start": e - len(w), "end": e} for w, e in zip(words, ends, strict=True)]
    own = [
        {"start": a, "end": b, "token_start": i, "token_end": j - 1, "label": kind}
        for (a, b, kind, _), (i, j, _) in zip(spans, to_spans(tags), strict=True)
    ]
    return {"text": text, "tokens": tokens, "answer": "accept"} | ({"spans": own} if own else {})


def task(n, text, tags, spans):
    results = [
        {
            "value": {"start": a, "end": b, "text": q, "labels": [k]},
            "from_name": "ner",
            "to_name": "text",
        }
        for a, b, k, q in spans
    ]
    skipped = {"was_cancelled": True, "result": []}
    return {
        "id": n,
        "annotations": [{"result": results, "lead_time": 1.5}, skipped],
        "data": {"text": text},
    }


NAMES = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"]
CONLLU = "{n}\t{w}\tO\tX\t_\t_\t0\tdep\t_\t{t}\n"
LAYOUTS = {
    "columns.conll": rows(
        "{w}  NNP O   {t}\r\n", "\ufeff-DOCSTART- -X- O O\r\n\r\n", "# id = {s}\r\n", "\r\n"
    ),
    "iob1.txt": rows("{w} {t}\n", spelt=lambda own: convert(own, "iob1")),
    "bilou.tsv": rows("{n}\t{w}\t{t}\n", spelt=lambda own: convert(own, "bilou")),
    "suffix.conll": rows(
        "{w} {t}\n", spelt=lambda own: ["-".join(x.split("-")[::-1]) for x in own]
    ),
    "dash.conll": rows("{w}\t{t}\n", spelt=lambda own: ["-" if x == "O" else x for x in own]),
    "brackets.conll": rows("{w} {t}\n", spelt=bracketed),
    "misc.conllu": rows(CONLLU, before="# sent_id = {s}\n", spelt=in_misc),
    "sheet.csv": rows('{s};"O\nO";"{w}";{t};O\n', "sentence;note;word;label;seen\n", after=""),
    "slash.txt": rows("{w}/{t} "),
    "paired.tsv": each(lambda n, text, tags, _: f"{text}\t{' '.join(tags)}\n"),
    "atis.iob": each(lambda n, text, tags, _: f"BOS {text} EOS\tO {' '.join(tags)} travel\n"),
    "twice.csv": each(
        lambda n, t, tags, _: f'{t},",",{WRONG[n]},{" ".join(tags)}\n', "text,x,old,labels\n"
    ),
    "lists.csv": each(
        lambda n, t, tags, _: f'{n},"{t.split()}","{tags}"\n', "id,tokens,ner_tags\n"
    ),
    "tags.jsonl": records(lambda n, t, tags, _: {"tokens": t.split(), "x": 1e22, "ner_tags": tags}),
    "numbers.json": array(
        lambda n, t, tags, _: {"tokens": t.split(), "tags": [*map(NAMES.index, tags)]}
    ),
    "doccano.jsonl": records(
        lambda n, text, _, spans: {"text": text, "label": [s[:3] for s in spans], "by": "é"},
        separators=(",", ":"),
        ensure_ascii=False,
    ),
    "spacy.json": array(lambda n, t, _, spans: [t, {"entities": [s[:3] for s in spans]}], indent=2),
    "prodigy.jsonl": records(prodigy),
    "gliner.json": array(
        lambda n, t, tags, _: {
            "tokenized_text": t.split(),
            "ner": [[a, b - 1, k] for a, b, k in to_spans(tags)],
        }
    ),
    "dataturks.json": records(
        lambda n, text, _, spans: {
            "content": text,
            "annotation": [
                {"label": [k], "points": [{"start": a, "end": b - 1, "text": q}]}
                for a, b, k, q in spans
            ]
            or None,
        }
    ),
    "studio.json": array(task, "\r\n", indent="\t", ensure_ascii=False),
    "a.pubtator": each(
        lambda n, text, _, spans: (
            f"{n}|t|{text}\n{n}|a|\n"
            + "".join(f"{n}\t{a}\t{b}\t{q}\t{k}\t-\n" for a, b, k, q in spans)
            + f"{n}\tCID\tD1\tD2\n\n"
        )
    ),
}


def corrected(file, changes, out=None, **options):
    reading, out = Reading(**options, correcting=True), out or file.with_name(f"copy-{file.name}")
    split = read_split(file, reading)
    assert takes_corrections(file, split, reading)
    return out, write_corrected(file, split, reading, changes, out)


@pytest.mark.parametrize("name", LAYOUTS)
def test_only_the_labels_differ(name, tmp_path):
    (file := tmp_path / name).write_bytes(LAYOUTS[name](WRONG).encode())
    (tmp_path / "labels.txt").write_text("\n".join(NAMES))
    out, written = corrected(file, CORRECTED, task="ner")
    assert written == ([], 0, 0)
    assert out.read_bytes().decode() == LAYOUTS[name](RIGHT)


@pytest.mark.parametrize("tag", ["{0}_{1}", "{1}-{0}"])
def test_a_letter_that_the_file_never_uses_is_spelt_like_the_others(tag, tmp_path):
    text = f"Bo {tag.format('B', 'PER')}\nsaw O\nLa {tag.format('B', 'LOC')}\nPaz {{}}\n"
    (file := tmp_path / "a.conll").write_text(text.format("O"))
    out, _ = corrected(file, {0: ["B-PER", "O", "B-LOC", "I-LOC"]})
    assert out.read_text() == text.format(tag.format("I", "LOC"))


def test_a_tag_with_no_type_is_no_model_for_a_new_one(tmp_path):
    text = "Bo B-\nsaw O\nLa B-LOC\nPaz {}\n"
    (file := tmp_path / "a.conll").write_text(text.format("O"))
    reading, out = Reading().but(correcting=True), tmp_path / "b.conll"
    split = read_split(file, reading)
    write_corrected(file, split, reading, {0: [*split.sentences[0].labels[:3], "I-LOC"]}, out)
    assert out.read_text() == text.format("I-LOC")


def test_the_encoding_and_the_packing_stay(tmp_path):
    text = LAYOUTS["iob1.txt"]
    (file := tmp_path / "a.txt.gz").write_bytes(gzip.compress(text(WRONG).encode("cp1252")))
    out, _ = corrected(file, CORRECTED, encoding="cp1252")
    assert gzip.decompress(out.read_bytes()) == text(RIGHT).encode("cp1252")


def test_a_pos_tag_changes_in_its_own_column_and_is_quoted_if_it_must_be(tmp_path):
    text = 'word,xpos,lemma\nNN,NN,NN\n";",{},x\n\ngo,VB,go\n",",",",x\n'
    (file := tmp_path / "a.csv").write_text(text.format("NN"))
    out, _ = corrected(file, {0: ["NN", ","]}, task="xpos")
    assert out.read_text() == text.format('","')


def test_a_correction_that_bare_types_cannot_hold_is_named_and_the_rest_are_written(tmp_path):
    text = rows("{w} {t}\n", spelt=lambda own: [x[2:] or x for x in own])
    (file := tmp_path / "a.conll").write_text(text(WRONG), "utf-8")
    out, written = corrected(file, CORRECTED | {3: ["B-PER"] * 3}, task="ner")
    assert (written.unwritten, out.read_text("utf-8")) == ([3], text(RIGHT))


def test_a_new_span_counts_an_emoji_as_the_other_records_do(tmp_path):
    first = '{"text": "😀 Bo left", "label": [[3, 5, "PER"]]}\n'
    (file := tmp_path / "a.jsonl").write_text(
        first + '{"text": "Cy 😀 Di", "label": [[0, 2, "PER"]]}', "utf-8"
    )
    out, _ = corrected(file, {1: ["B-PER", "O", "B-PER"]})
    assert (
        out.read_text("utf-8")
        == first + '{"text": "Cy 😀 Di", "label": [[0, 2, "PER"], [6, 8, "PER"]]}'
    )


def test_relations_stay_unless_their_span_goes(tmp_path):
    def record(*spans, links):
        own = [
            dict(zip(("id", "start_offset", "end_offset", "label"), s, strict=True)) for s in spans
        ]
        relations = [{"from_id": a, "to_id": b, "type": "met"} for a, b in links]
        return json.dumps(
            {"text": "Cy met Di in Lima now", "entities": own, "relations": relations}
        )

    file = tmp_path / "a.jsonl"
    file.write_text(
        record((4, 0, 2, "PER"), (5, 7, 9, "LOC"), (6, 13, 17, "LOC"), links=[(4, 5), (4, 6)])
    )
    out, written = corrected(file, {0: ["B-PER", "O", "B-PER", "O", "O", "B-LOC"]})
    assert out.read_text() == record(
        (4, 0, 2, "PER"), (5, 7, 9, "PER"), (7, 18, 21, "LOC"), links=[(4, 5)]
    )
    assert written.lost == 1


@pytest.mark.parametrize("named", ["notes", "notes/week/a.ann"])
def test_a_brat_folder_keeps_all_but_what_hung_on_a_removed_span(named, tmp_path):
    (inner := tmp_path / "notes/week").mkdir(parents=True)
    kept = "R1\tMet Arg1:T1 Arg2:T2\t\n#1\tAnnotatorNotes T1\tnot T3\n"
    hanging = "E1\tVisit:T3 Who:T1\nA1\tSure E1\n*\tSame T3 T2\n*\tAll T1 T3 T2\nE2\tLOC:T2\n"
    (inner / "a.ann").write_text(
        f"T1\tPER 0 2\tCy\nT2\tLOC 7 9\tDi\nT3\tLOC 13 17\tLima\n{hanging}{kept}"
    )
    for name in ("a.txt", "unlabelled.txt", "annotation.conf"):
        (inner / name).write_text("Cy met Di in Lima now")
    labels = ["B-PER", "O", "B-PER", "O", "O", "B-LOC"]
    out, written = corrected(tmp_path / named, {0: labels}, tmp_path / "copy")
    [copy] = out.rglob("a.ann")
    assert (
        copy.read_text()
        == f"T1\tPER 0 2\tCy\nT2\tPER 7 9\tDi\n*\tAll T1 T2\nE2\tPER:T2\n{kept}T4\tLOC 18 21\tnow\n"
    )
    others = {path.name for path in copy.parent.iterdir()} - {"a.ann", "a.txt", "annotation.conf"}
    assert (written.lost, others) == (3, {"unlabelled.txt"} if named == "notes" else set())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "[PER]Cy[/PER] met [PER]Di[/PER]\n"),
        ("a.jsonl", '{"text": "Cy", "label": {"PER": {"Cy": [[0, 1]]}}}'),
    ],
)
def test_other_layouts_say_that_they_take_none(name, text, tmp_path):
    Path(file := tmp_path / name).write_text(text)
    assert not takes_corrections(file, read_split(file, Reading(correcting=True)), Reading())


VALUES = st.recursive(
    st.none() | st.integers() | st.text('a"\\é]\n', max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab"), inner),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None)
@given(VALUES, VALUES, st.sampled_from([None, 2]))
def test_edited_json_holds_the_new_value(old, new, indent):
    text = json.dumps([old], indent=indent)
    for start, end, piece in sorted(edits_for(text, 0, [new], style_of(text)), reverse=True):
        text = text[:start] + piece + text[end:]
    assert json.loads(text) == [new]


def test_relations_by_place_and_by_copy_follow_their_spans(tmp_path):
    def record(*spans, pairs):
        own = [dict(zip(("start", "end", "label"), span, strict=True)) for span in spans]
        links = [{"head": a, "tail": b} for a, b in pairs]
        links += [{"head_span": own[a], "child_span": own[b]} for a, b in pairs]
        return json.dumps({"text": "Al Cy met Di in Lima", "spans": own, "relations": links})

    file, cy = tmp_path / "a.jsonl", (3, 5, "PER")
    file.write_text(record(cy, (10, 12, "LOC"), (16, 20, "LOC"), pairs=[(0, 1), (0, 2)]))
    out, written = corrected(file, {0: ["B-PER", "B-PER", "O", "B-PER", "O", "O"]})
    assert out.read_text() == record((0, 2, "PER"), cy, (10, 12, "PER"), pairs=[(1, 2)])
    assert written.lost == 2


def test_doccano_counts_an_emoji_twice_though_no_span_shows_it(tmp_path):
    text = '{{"text": "Cy 😀 Di", "label": [[0, 2, "PER"]{}], "Comments": []}}\n' * 2
    (file := tmp_path / "a.jsonl").write_text(text.format("", ""), "utf-8")
    out, _ = corrected(file, {1: ["B-PER", "O", "B-PER"]})
    assert out.read_text("utf-8") == text.format("", ', [6, 8, "PER"]')


def test_a_span_that_a_removed_one_hid_stays_and_is_counted(tmp_path):
    text = '{{"text": "Bank of Peru", "label": [{}[8, 12, "LOC"]]}}\n' * 2
    outer = '[0, 12, "ORG"], [0, 12, "GPE"], '
    (file := tmp_path / "a.jsonl").write_text(text.format(outer, outer))
    out, written = corrected(file, {0: ["O"] * 3, 1: ["O", "O", "B-LOC"]}, overlaps="longest")
    assert (out.read_text(), written) == (text.format("", ""), ([], 0, 1))


def test_the_outer_of_two_columns_stays_the_one_that_is_corrected(tmp_path):
    text = "Real B-ORG O\nMadrid {} B-LOC\nwon O O\nit O O\n\nCy B-PER O\nleft O O\n"
    (file := tmp_path / "a.conll").write_text(text.format("I-ORG"))
    out, _ = corrected(file, {0: ["B-ORG", "O", "O", "O"]})
    assert out.read_text() == text.format("O")
