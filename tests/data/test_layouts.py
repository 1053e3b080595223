"""The exports of other people's tools give the same sentences as a clean file, or name a cure."""

import gzip
import io
import json

import pytest

from tests.data.test_readers import CLEAN, EXPECTED, TABS, jsonl, pairs
from workbench import InputError, Sentence, load_corpus, read_sentences
from workbench.data.readers import read_split
from workbench.data.reading.options import Reading
from workbench.data.sentence import MAX_LINE_CHARACTERS
from workbench.data.summary import summarise

WORDS = [" ".join(s.words) for s in EXPECTED]
TAGS = [" ".join(s.labels) for s in EXPECTED]
SPANS = [(0, 8, "PER"), (0, 7, "LOC")]
LISTS = [{"tokens": s.words, "ner_tags": s.labels} for s in EXPECTED]
NAMES = ["O", "B-PER", "I-PER", "B-LOC"]


def rows(shape):
    """The clean file with each token in this shape."""
    return "\n".join(
        "".join(
            shape.format(n=n, w=w, t=t) + "\n"
            for n, (w, t) in enumerate(zip(s.words, s.labels, strict=True), 1)
        )
        for s in EXPECTED
    )


def lines(shape):
    return "".join(shape.format(w=w, t=t) + "\n" for w, t in zip(WORDS, TAGS, strict=True))


def texts(shape):
    return [shape(text, *span) for text, span in zip(WORDS, SPANS, strict=True)]


def task(text, start, end, kind, **more):
    value = {"start": start, "end": end, "text": text[start:end], "labels": [kind]}
    result = [{"from_name": "ner", "to_name": "body", "type": "labels", "value": value}]
    result += [{"from_name": "mood", "to_name": "body", "type": "choices", "value": {}}]
    return {"annotations": [{"result": result} | more], "data": {"body": text, "url": "x"}}


NESTED = rows("{w}\t{t}\tO").replace("I-PER\tO", "I-PER\tB-LOC")
HIPE = "TOKEN\tNE-COARSE-LIT\tNE-NESTED\tMISC\n# hipe2022:document_id = a\n" + rows(
    "{w}\t{t}\tO\t_"
).replace("_\n\n", "NoSpaceAfter|EndOfSentence\n").replace("Tarn", "# segment_iiif_link = _\nTarn")
PRODIGY = texts(lambda t, a, b, k: {"text": t, "spans": [{"start": a, "end": b, "label": k}]})
SAME = {
    "nested.tsv": NESTED,
    "inner-first.tsv": rows("{w}\tO\t{t}").replace("O\tI-PER", "B-LOC\tI-PER"),
    "germeval.tsv": "#\thttp://a.b\t[2010-01-02]\t\n" + rows("{n}\t{w}\t{t}\tO"),
    "three.conllu": "# text = Zoë\n1-2\tZoë's\t_\n" + rows("{n}\t{w}\t{t}"),
    "hipe.tsv": HIPE,
    "ontonotes.conll": "#begin document (a); part 000\n" + CLEAN + "\n#end document\n",
    "remarks.tsv": "#FORMAT=1\n#my own words\n" + TABS.replace("\n\n", "\n\n# B-side\n"),
    "tabs.csv": TABS,
    "spaces.csv": CLEAN,
    "blank.tsv": TABS.replace("Zoë\tB", " \tB-PER\nZoë\tI").replace("slept", "\tO\nslept"),
    "blank.conll": CLEAN.replace("Tarn", "  I-PER\nTarn"),
    "ragged.tsv": TABS.replace("Tarn\t", "Tarn\tcap\t"),
    "suffix.conll": CLEAN.replace("B-PER", "PER-B")
    .replace("I-PER", "PER-I")
    .replace("B-LOC", "LOC-B"),
    "low-line.conll": CLEAN.replace("B-PER", "PER_B")
    .replace("I-PER", "PER_I")
    .replace("B-LOC", "LOC_B"),
    "doubled.conll": CLEAN.replace(" B-", " B-B-").replace(" I-", " B-I-"),
    "doubled-run.conll": CLEAN.replace(" B-", " B-B-")
    .replace(" I-", " I-B-")
    .replace("t O", "t B-O"),
    "paired.txt": lines("{w}\t{t}"),
    "paired.csv": lines("7\t{t}\t{w}\tintent"),
    "atis.iob": lines("BOS {w} EOS\tO {t} atis_flight"),
    "paired-quoted.tsv": lines('"{w}"\t"{t}"'),
    "kaggle.csv": "sentence,word_labels\n"
    + "".join(f'{w},"{t.replace(" ", ",")}"\n' for w, t in zip(WORDS, TAGS, strict=True)),
    "floats.jsonl": jsonl(
        *texts(lambda t, a, b, k: {"text": t, "label": [[str(a), b + 0.0, f" {k}"]]})
    ),
    "bars-between.txt": lines("{w} ||| {t}"),
    "headed.tsv": "text_a\tlabel\n" + lines("{w}\t{t}").replace(" ", "\x02"),
    "sentences.csv": "text,labels\n" + lines("{w},{t}"),
    "pandas.csv": ",tokens,ner_tags\n"
    + "".join(f'0,"{list(s.words)}","{list(s.labels)}"\n' for s in EXPECTED),
    "numpy.csv": "tokens;tags\n"
    + "".join(f"{list(s.words)};{list(s.labels)}\n".replace(",", "") for s in EXPECTED),
    "bars.txt": rows("{w}|{t} ").replace(" \n", " "),
    "slashes.txt": rows("{w}/_/{t} ").replace(" \n", " "),
    "groups.txt": "[Zoë/B-PER Tarn/I-PER]nt sang/O\n[ Eskholm/B-LOC ] [slept/O]/vp\n",
    "array.json": json.dumps(LISTS, indent=1),
    "array.txt": json.dumps(LISTS),
    "long-line.json": json.dumps([LISTS[0] | {"note": "x" * MAX_LINE_CHARACTERS}, LISTS[1]]),
    "indented.jsonl": "\n".join(json.dumps(record, indent=1) for record in LISTS),
    "prodigy.jsonl": jsonl(
        {"text": "No", "answer": "ignore", "tokens": [{"text": "No"}]},
        PRODIGY[0] | {"answer": "reject"},
        *(record | {"answer": "accept"} for record in PRODIGY),
    ),
    "empty-label.jsonl": jsonl(*texts(lambda t, *s: {"text": t, "label": [], "entities": [s]})),
    "class.jsonl": jsonl(*texts(lambda t, *s: {"text": t, "label": ["news"], "entities": [s]})),
    "cluener.json": jsonl(
        *texts(lambda t, a, b, k: {"text": t, "label": {k: {t[a:b]: [[a, b - 1]]}}})
    ),
    "inclusive.json": json.dumps(
        texts(
            lambda t, a, b, k: {
                "text": t,
                "entities": [{"start_idx": a, "end_idx": b - 1, "type": k, "entity": t[a:b]}],
            }
        )
    ),
    "rasa.json": json.dumps(
        {
            "rasa_nlu_data": {
                "regex_features": [],
                "common_examples": texts(
                    lambda t, a, b, k: {
                        "text": t,
                        "entities": [{"start": a, "end": b, "value": "synonym", "entity": k}],
                    }
                ),
            }
        },
        indent=2,
    ),
    "spacy.json": json.dumps(texts(lambda t, *span: [t, {"entities": [span]}])),
    "studio.json": json.dumps(
        [
            *texts(task),
            task("No", 0, 2, "X", was_cancelled=True),
            {"data": {"body": "x"}, "annotations": []},
        ]
    ),
    "studio-indented.json": json.dumps(texts(task), indent=2),
    "studio-min.json": json.dumps(
        texts(lambda t, a, b, k: {"text": t, "label": [{"start": a, "end": b, "labels": [k]}]})
    ),
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("windows", [False, True])
def test_an_export_reads_as_the_clean_file(name, windows, write):
    text = "\ufeff" + SAME[name].replace("\n", "\r\n") if windows else SAME[name]
    assert read_sentences(write(name, text)) == EXPECTED


OVERLAPPING = jsonl(
    {"text": "Esk Bay Bank shut", "label": [[0, 7, "L"], [0, 12, "O"], [8, 17, "X"]]}
)
EMOJI = jsonl({"text": "🙂猫犬鳥", "label": [[2, 3, "X"]]})
MISQUOTED = jsonl(
    {"text": "Ann ran", "spans": [{"start": 0, "end": 3, "label": "X", "text": "Bo"}]}
)


@pytest.mark.parametrize(
    ("name", "text", "option", "value", "expected"),
    [
        ("a.jsonl", OVERLAPPING, "overlaps", "longest", "Esk/B-O Bay/I-O Bank/I-O shut/O"),
        ("a.jsonl", EMOJI, "offsets", "utf-16", "🙂/O 猫/B-X 犬/O 鳥/O"),
        ("a.jsonl", EMOJI, "offsets", "characters", "🙂/O 猫/O 犬/B-X 鳥/O"),
        ("a.jsonl", MISQUOTED, "offsets", "characters", "Ann/B-X ran/O"),
        (
            "a.jsonl",
            jsonl({"text": "a b", "label": [[0, 1, "X"]], "spans": [[2, 3, "Y"]]}),
            "label_column",
            "spans",
            "a/O b/B-Y",
        ),
        ("a.conll", "Ann x y B-X\nran x O\n", "label_column", -1, "Ann/B-X ran/O"),
        ("a.conll", "Ann B-X Q12\nran O\n", "label_column", 1, "Ann/B-X ran/O"),
        ("a.conll", "a B-X O\nb I-X O\nc O B-Y\n", "label_column", 2, "a/O b/O c/B-Y"),
    ],
)
def test_a_doubt_stops_and_names_the_option_that_settles_it(
    name, text, option, value, expected, write
):
    path = write(name, text)
    with pytest.raises(InputError, match=f"--{option.replace('_', '-')} {value}"):
        read_sentences(path)
    assert pairs(read_sentences(path, **{option: value})) == [expected]


def test_what_is_dropped_is_counted(write, caplog):
    found = summarise([write("a.jsonl", OVERLAPPING)], Reading(overlaps="longest"))
    assert found["dropped_spans"] == 2
    assert "overlapping spans dropped: 2, the first at line 1" in caplog.text


@pytest.mark.parametrize("quoted", [False, True])
@pytest.mark.parametrize("halves", [False, True])
@pytest.mark.parametrize("no_cr", [False, True])
def test_offsets_are_read_as_they_were_counted(quoted, halves, no_cr, write):
    text, names = "🙂🙂🙂 Anna came.\r\nSo did\r\nBodil too.", ["Anna", "Bodil"]
    counted = (text.replace("🙂", "xx") if halves else text).replace("\r" * no_cr or "\0", "")
    spans = [
        {"start": counted.index(n), "end": counted.index(n) + len(n), "label": "X"}
        | ({"text": n} if quoted else {})
        for n in names
    ]
    sentences = read_sentences(write("a.jsonl", jsonl({"text": text, "spans": spans})))
    assert [
        w for s in sentences for w, t in zip(s.words, s.labels, strict=True) if t != "O"
    ] == names


def test_a_record_with_no_spans_holds_none_unless_all_are_so(write):
    assert pairs(read_sentences(write("a.jsonl", jsonl({"text": "Hi"}, *PRODIGY))))[0] == "Hi/O"
    with pytest.raises(InputError, match="line 1: text with no list of spans"):
        read_sentences(write("a.jsonl", jsonl({"text": "Hi"})))


@pytest.mark.parametrize("outside", ["O", "OTHER", "0"])
@pytest.mark.parametrize("bare", [False, True])
def test_a_span_task_reads_bare_types_and_other_names_for_outside(outside, bare, write):
    text = (CLEAN.replace("B-", "").replace("I-", "") if bare else CLEAN).replace(
        " O", f" {outside}"
    )
    assert read_sentences(write("a.conll", text), task="ner") == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "a\tB-Full Name\nb\tI-Full Name\nc\tO\n",
        "a -X- _ B-Full Name\nb -X- _ I-Full Name\nc -X- _ O\n",
    ],
)
def test_a_type_may_hold_spaces(text, write):
    assert pairs(read_sentences(write("a.conll", text))) == ["a/B-Full Name b/I-Full Name c/O"]


def test_types_that_only_look_doubled_stay(write):
    assert pairs(read_sentences(write("a.conll", "a B-B-cell\nb B-gene\n"))) == [
        "a/B-B-cell b/B-gene"
    ]


def test_the_middle_of_three_fields_is_the_pos_tag(write):
    [sentence] = read_sentences(write("a.txt", "Ann|NNP|B-X ran|VBD|O ||X|O\n"))
    assert sentence == Sentence(("Ann", "ran", "|"), ("B-X", "O", "O"), ("NNP", "VBD", "X"))


@pytest.mark.parametrize(
    "names",
    [("seq.in", "seq.out"), ("train.words.txt", "train.tags.txt"), ("sentences.txt", "labels.txt")],
)
def test_parallel_files(names, write):
    words, tags = write(f"x/{names[0]}", lines("{w}")), write(f"x/{names[1]}", lines("{t}"))
    assert read_sentences(words) == read_sentences(tags) == read_sentences(tags.parent) == EXPECTED
    tags.write_text(TAGS[0])
    with pytest.raises(InputError, match="line 2: 2 words but 0 tags"):
        read_sentences(words)


def test_files_that_only_have_such_names_are_not_parallel(write):
    write("x/target.txt", CLEAN)
    write("x/labels.txt", "\n".join(NAMES))
    write("x/note.ann", "")
    assert read_sentences(write("x/source.txt", CLEAN)) == EXPECTED
    assert load_corpus(write("x/train.conll", CLEAN).parent).train == (EXPECTED[0],)


def test_numbers_are_not_bare_types(write):
    with pytest.raises(InputError, match="needs span tags"):
        read_sentences(write("a.conll", "a 0\nb 0\nc 1\n"), task="ner")


@pytest.mark.parametrize(
    "text", [jsonl(LISTS, LISTS), jsonl(*[{"classes": [], "annotations": LISTS}] * 2)]
)
def test_nothing_after_an_array_is_lost(text, write):
    with pytest.raises(InputError, match="line 2: more follows"):
        read_sentences(write("a.json", text))


def test_brat(write, caplog):
    write("x/train.txt", "Zoë\nTarn sang")
    write("x/train.ann", "T1\tPER 0 3;4 8\tZoë Tarn\nR1\tKnows Arg1:T1 Arg2:T1\n#1\tNote T1\thm\n")
    write("x/z.txt", "\nEskholm slept")
    folder = write("x/z.ann", "T1\tLOC 1 8\tEskholm\r\n").parent
    split = read_split(folder, Reading())
    assert (list(split.sentences), split.lines, caplog.text) == (EXPECTED, (1, 2), "")
    assert (load_corpus(folder).train, load_corpus(folder).dev) == ((EXPECTED[0],), (EXPECTED[1],))
    write("x/z.ann", "T1\tLOC 3 12\tEskholm\n")
    with pytest.raises(InputError, match=r"z\.ann, line 1: .* not 'Eskholm'"):
        read_sentences(folder)


def hub_table(kind="Sequence"):
    import pyarrow

    tags = [[NAMES.index(label) for label in s.labels] for s in EXPECTED]
    table = pyarrow.table({"tokens": [s.words for s in EXPECTED], "ner_tags": tags})
    features = {"ner_tags": {"feature": {"names": NAMES, "_type": "ClassLabel"}, "_type": kind}}
    return table.replace_schema_metadata(
        {"huggingface": json.dumps({"info": {"features": features}})}
    )


def test_parquet_and_its_shards(tmp_path):
    from pyarrow import parquet, table

    for name in ("train-00000-of-00002", "train-00001-of-00002", "validation-00000-of-00001"):
        parquet.write_table(hub_table(), tmp_path / f"{name}.parquet")
    assert load_corpus(tmp_path).train == (*EXPECTED, *EXPECTED)
    flat = {"sentence": [1, 1, 1, 2, 2], "word": CLEAN.split()[::2], "tag": CLEAN.split()[1::2]}
    parquet.write_table(table(flat), tmp_path / "flat.parquet")
    assert read_sentences(tmp_path / "flat.parquet") == EXPECTED


def test_a_dataset_saved_to_disk(write, tmp_path):
    from pyarrow import ipc

    table = hub_table("List")
    for part in ("train", "validation", "test"):
        folder = write(f"saved/{part}/state.json", "{}").parent
        with ipc.new_stream(str(folder / "data-00000-of-00001.arrow"), table.schema) as file:
            file.write_table(table)
    corpus = load_corpus(tmp_path / "saved")
    assert (
        corpus.train == corpus.dev == corpus.test == tuple(read_sentences(folder)) == (*EXPECTED,)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Title\n\nsentence\tword\ttag\n1\t"
        + TABS.replace("\n\n", "\n2").replace("\n", "\n\t").replace("\t2", "2\t"),
        TABS,
        lines("{w}\t{t}"),
    ],
)
def test_excel(text, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for line in text.splitlines():
        book.active.append(
            [int(cell) if cell.isdigit() else cell or None for cell in line.split("\t")]
        )
    book.save(tmp_path / "a.xlsx")
    assert read_sentences(tmp_path / "a.xlsx") == EXPECTED


def test_a_span_group_that_is_left_out_is_named(tmp_path, caplog):
    from spacy.tokens import Doc, DocBin, Span
    from spacy.vocab import Vocab

    doc = Doc(Vocab(), ["a", "b"], ents=["O", "O"])
    doc.spans["sc"] = [Span(doc, 0, 1, "X")]
    DocBin(docs=[doc]).to_disk(path := tmp_path / "a.spacy")
    read_sentences(path)
    assert "give --label-column sc" in caplog.text


def test_spacy_keeps_its_tokens_sentences_and_unknown_words(tmp_path):
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    words, starts = ["Zoë", " ", "well-known", "Esk", "x"], [True, False, False, True, False]
    doc = Doc(Vocab(), words, ents=["B-PER", "O", "O", "B-LOC", None], sent_starts=starts)
    DocBin(docs=[doc] * 5).to_disk(tmp_path / "a.spacy")
    corpus = load_corpus(tmp_path / "a.spacy", test=tmp_path / "a.spacy")
    assert pairs(corpus.test[:2]) == ["Zoë/B-PER well-known/O", "Esk/B-LOC x/?"]
    assert [s.opens_document for s in corpus.test[:3]] == [True, False, True]


@pytest.mark.parametrize("name", ["a.parquet", "a.arrow", "a.xlsx", "a.spacy"])
@pytest.mark.parametrize("content", ["", CLEAN])
def test_a_damaged_container_is_named(name, content, write):
    with pytest.raises(InputError, match=f"Cannot read .*{name}"):
        read_sentences(write(name, content))


@pytest.mark.parametrize("mark", ["-DOCSTART- O\n", "# newdoc id = a\n", "#begin document (a)\n"])
def test_documents_are_marked(mark, write):
    sentences = read_sentences(write("a.conll", f"{mark}{CLEAN}\n" * 2))
    assert [s.opens_document for s in sentences] == [True, False] * 2


def test_gzip_on_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(CLEAN.encode()))))
    assert read_sentences("-") == EXPECTED


def test_the_label_limit_counts_what_training_will_use(write):
    def types(count):
        return write("a.conll", "".join(f"a B-T{n}\nb I-T{n}\n" for n in range(count)) + "c O\n")

    assert len(read_sentences(types(249))) == len(
        read_split(types(499), Reading(scheme="iob2")).sentences
    )
    with pytest.raises(InputError, match="250 span types make 1,001 labels"):
        read_sentences(types(250))


def test_several_training_files_each_give_their_share_of_dev(write):
    old = write(
        "old.conll", "".join(f"a{n} S-X\n\n" for n in range(20)).replace("\n\n", "\nb O\n\n")
    )
    new = write(
        "new.jsonl", jsonl(*({"text": f"c{n} d", "label": [[0, 2, "Y"]]} for n in range(10)))
    )
    corpus = load_corpus([old, new])
    assert [sentence.labels[0] for sentence in corpus.dev] == ["B-X", "B-X", "B-Y"]
    assert (corpus.name, len(corpus.train)) == ("old.conll + new.jsonl", 27)
    assert [s.opens_document for s in corpus.train[:2]] == [True, False]
    with pytest.raises(InputError, match="absent"):
        load_corpus([old, old.with_name("absent")])


INNER = "O B-LOC O O"
OUTER = "B-PER I-PER O O"


def beside(*tags, sign="\t"):
    """Four words, each with its tag from each of these."""
    cells = zip("abcd", *map(str.split, tags), strict=True)
    return "".join(sign.join(row) + "\n" for row in cells)


@pytest.mark.parametrize(
    ("text", "task"),
    [
        (beside("PER-B PER-I O O", "O LOC-B O O"), None),
        (beside("PER-b PER-i O O"), "ner"),
        (beside("PER PER O O", "O LOC O O") + "e\tO\tO\n", "ner"),
        (beside("PER_B PER_I O O", "NN NN VB DT"), "ner"),
        (f"a b c d\t{OUTER}\t{INNER}\n", None),
        (f"utterance\tslots\na b c d\t{OUTER}\n", None),
        ("a|N|B-PER\tb|N|I-PER\tc|V|O\td|D|O\n", None),
        ("# 1\n" + beside(OUTER, sign=" "), None),
        ("#\tfirst\n" + beside(OUTER), None),
        ("###MEDLINE:1\n\n" + beside(OUTER), None),
    ],
)
def test_the_outer_spans_are_found_however_they_are_written(text, task, write):
    [sentence] = read_sentences(write("a.txt", text), task=task)
    assert sentence.words[:4] == tuple("abcd")
    assert " ".join(sentence.labels[:4]).upper() == OUTER


def test_a_task_chooses_among_a_line_s_tags(write):
    path = write("a.tsv", f"a b c d\tNN NN VB DT\t{OUTER}\n")
    assert pairs(read_sentences(path, task="xpos")) == ["a/NN b/NN c/VB d/DT"]


@pytest.mark.parametrize(
    ("text", "options", "cure"),
    [
        (beside(OUTER).replace("I-PER", "I-PER\tB-LOC"), {}, "--label-column 1; for the last"),
        ("Satz\tWort\tArt\n1\ta\tB-X\n\tb\tO\n2\tc\tO\n", {}, "start with a header"),
        (json.dumps(texts(task)), {"word_column": "body", "label_column": "nre"}, "one of ner"),
    ],
)
def test_the_wrong_column_is_not_read_in_silence(text, options, cure, write):
    with pytest.raises(InputError, match=cure):
        read_sentences(write("a.txt", text), **options)


@pytest.mark.parametrize(
    "line",
    ["[[a/n b/n]nt c/n]nt", "[a/n [b/n c/n]nz]/nt", "[a/n b/n ]nt c/n", "[a/n]nt[b/n c/n]nt"],
)
def test_groups_may_nest_and_touch(line, write):
    path = write("a.txt", line + " [/w d/v ]/w\n")
    assert pairs(read_sentences(path)) == ["a/n b/n c/n [/w d/v ]/w"]


def test_ends_that_are_included_are_noticed(write, caplog):
    span = {"start": 0, "end": 2, "label": "PER"}
    read_sentences(write("a.jsonl", jsonl({"text": "Zoë sang", "spans": [span]})))
    assert "give --offsets inclusive" in caplog.text
    quoted = write("b.jsonl", jsonl({"text": "Zoë sang", "spans": [span | {"word": "Zoë"}]}))
    assert pairs(read_sentences(quoted)) == ["Zoë/B-PER sang/O"]


def test_parallel_names_may_be_singular_and_a_mere_folder_is_named(write):
    write("a.label", lines("{t}"))
    path = write("a.word", lines("{w}"))
    assert pairs(read_sentences(path)) == pairs(EXPECTED)
    with pytest.raises(InputError, match="Name one of them"):
        read_sentences(write("splits/train.conll", CLEAN).parent)


def test_a_sheet_may_have_an_empty_margin(tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for line in TABS.splitlines():
        book.active.append([None, *line.split("\t")])
    book.save(path := tmp_path / "a.xlsx")
    assert pairs(read_sentences(path)) == pairs(EXPECTED)
