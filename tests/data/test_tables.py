"""Token files and tables that are easily misread give the clean file's sentences, or ask."""

import pytest

from tests.data.test_layouts import lines, rows
from tests.data.test_readers import CLEAN, EXPECTED, SHEET, TABS, pairs, quote_all
from workbench import InputError, Sentence, load_corpus, read_sentences, register_corpus
from workbench.data.readers import read_split, read_tokens
from workbench.data.reading.cells import cell_text
from workbench.data.reading.options import Reading
from workbench.data.schemes import to_spans
from workbench.data.writers import write_sentences

BARE = CLEAN.replace("B-", "").replace("I-", "")
SUFFIXED = CLEAN.replace("B-PER", "PER-B").replace("I-PER", "PER-I").replace("B-LOC", "LOC-B")
BRACKETS = "Zoë (PER*\nTarn *)\nsang *\n\nEskholm (LOC)\nslept *\n"
NOTED = SHEET.replace("label", "label,note").replace("I-PER", 'I-PER,"see,\n\n""above"""')


def before_each(text, line):
    return line + text.replace("\n\n", "\n\n" + line)


SAME = {
    "low-line.conll": CLEAN.replace(" O", " _"),
    "dash.conll": SUFFIXED.replace(" O", " -"),
    "any-name.conll": CLEAN.replace(" O", " NIL"),
    "bare.conll": BARE,
    "bare-among.conll": CLEAN.replace("B-LOC", "LOC"),
    "bare-inside.conll": CLEAN.replace("I-PER", "PER"),
    "bare-first.conll": CLEAN.replace("B-PER", "PER").replace("B-LOC", "LOC"),
    "brackets.conll": BRACKETS,
    "remark.tsv": before_each(TABS, "## a-1\tI saw a cat .\n"),
    "remark-short.tsv": before_each(TABS, "# sent_id\t1\n"),
    "remark-glued.tsv": before_each(TABS, "#a-1\tThe cat sat\n"),
    "remark-headed.tsv": "word\tlabel\n" + before_each(TABS, "# text\tThe cat\tsat\n"),
    "remark-paired.tsv": "# a-1\tThe cat\n" + lines("{w}\t{t}"),
    "marks.tsv": before_each(TABS, "<HEADLINE>\t\n\t\n<P>\n"),
    "marks.conll": '<doc id="a b">\n<s>\n' + CLEAN.replace("\n\n", "\n</s>\n<s>\n") + "</s>\n",
    "marks.csv": SHEET.replace("2,E", "<TEXT>,,\n2,E"),
    "marks-paired.tsv": "<TEXT>\n" + lines("{w}\t{t}"),
    "break.csv": NOTED,
    "break.tsv": NOTED.replace(",", "\t").replace("see\t", "see,"),
    "break-in-text.csv": "text,labels\n" + lines('"{w}",{t}').replace("Zoë ", "Zoë\n"),
    "all-quoted.tsv": quote_all(before_each(TABS, "<P>\t\n\t\n# a\tThe cat\n"), "\t"),
    "suffix-and-bare.conll": SUFFIXED.replace("LOC-B", "LOC"),
    "quoted-column.tsv": lines('"{w}"\t{t}'),
}


@pytest.mark.parametrize("name", SAME)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_it_reads_as_the_clean_file(name, end, write):
    assert read_sentences(write(name, SAME[name].replace("\n", end))) == EXPECTED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Go on"\tO O\nI did\tO O\n', ['"Go/O on"/O', "I/O did/O"]),
        ('"Go , Jo"\tO O B-X\nI , too\tO O O\n', ['"Go/O ,/O Jo"/B-X', "I/O ,/O too/O"]),
        ('" Go , Jo "\tO O O B-X O\n', ['"/O Go/O ,/O Jo/B-X "/O']),
        ('"Go , Jo"\tO O B-X\nI did\tO O\n', ["Go/O ,/O Jo/B-X", "I/O did/O"]),
        ('""" Go """\tO B-X O\nI did\tO O\n', ['"/O Go/B-X "/O', "I/O did/O"]),
        ('text\ttags\n"Go on"\tO O\nI did\tO O\n', ['"Go/O on"/O', "I/O did/O"]),
        ('"so"\tO\nJo\tB-X\n', ['"so"/O Jo/B-X']),
        ("#tag\tHT\n# 1\tNN\nJo\tNN\nran\tVB\nin\tIN\n", ["#tag/HT # 1/NN Jo/NN ran/VB in/IN"]),
        ('text\tlabel\n#Jo ran\t[[1, 3, "X"]]\nHi\t[]\n', ["#/O Jo/B-X ran/O", "Hi/O"]),
        ("text\ttags\nI ran\tO,O\n#Jo ran\tO,O\n", ["I/O ran/O", "#Jo/O ran/O"]),
        ('word\ttag\n"Go\tn\non"\tv\n\nJo\tn\n', ['"Go/n on"/v', "Jo/n"]),
        ("a B-X\nb I-X\nc O\nd LOC\ne LOC\n", ["a/B-X b/I-X c/O d/B-LOC e/I-LOC"]),
        ("<URL>\tO\n<3\tB-X\n", ["<URL>/O <3/B-X"]),
        ("w1 NN O\nw2 VB B-X\nw3 NN O\n", ["w1/O w2/B-X w3/O"]),
    ],
)
def test_signs_that_belong_to_words_stay(text, expected, write):
    assert pairs(read_sentences(write("a.tsv", text))) == expected


def with_ids(*ids, blank="\n"):
    blocks = zip(ids, TABS.split("\n\n"), strict=True)
    return blank.join("".join(f"{i}\t{row}\n" for row in b.splitlines()) for i, b in blocks)


@pytest.mark.parametrize(
    ("text", "column"),
    [
        (with_ids("doc0", "doc0"), 1),
        (with_ids("news", "blog"), 1),
        (with_ids("S1", "S2", blank=""), 1),
        (with_ids("a\t1", "a\t2", blank=""), 2),
        (rows("t{n}\t{w}\t{t}"), 1),
        (rows("1-{n}\t0-{n}\t{w}\t{t}"), 2),
        (rows("{n}\tdoc\t{w}\t{t}"), 2),
    ],
)
def test_ids_are_not_words(text, column, write):
    with pytest.raises(InputError, match=f"holds ids.* --word-column {column}"):
        read_sentences(write("a.tsv", text))
    assert read_sentences(write("a.tsv", text), word_column=column) == EXPECTED


@pytest.mark.parametrize("outside", ["-", "_", "none", "Other"])
def test_bare_types_beside_a_name_for_outside_are_spans(outside, write):
    path = write("a.conll", f"a PER\nb PER\nc {outside}\nd {outside}\ne {outside}\n")
    assert pairs(read_sentences(path)) == ["a/B-PER b/I-PER c/O d/O e/O"]
    assert read_sentences(path, task="xpos")[0].labels[1:3] == ("PER", outside)


def test_another_label_that_covers_most_tokens_asks(write):
    path = write("a.conll", "a PER\nb text\nc text\n\n" * 7)
    with pytest.raises(InputError, match=r"67% .* --task ner.* --task xpos"):
        read_sentences(path)
    assert pairs(read_sentences(path, task="ner"))[0] == "a/B-PER b/O c/O"


def test_a_flag_ends_a_sentence_but_no_span(write):
    flagged = "a\tB-x\tEndOfSentence\nb\tI-x\tEndOfSentence\nc\tB-x\tEndOfSentence\nd\tO\t_\n"
    text = "TOKEN\tNE-COARSE-LIT\tMISC\n" + flagged
    assert pairs(read_sentences(write("a.tsv", text))) == ["a/B-x b/I-x", "c/B-x", "d/O"]
    assert len(list(read_tokens(text.splitlines(keepends=True), (), Reading()))) == 3


@pytest.mark.parametrize(
    ("misc", "options"),
    [
        ("SpaceAfter=No|name={t}", {"task": "ner"}),
        ("Mine={t}|Unit=B", {"task": "ner"}),
        ("{t}", {"task": "ner"}),
        ("NE={t}", {"label_column": -1}),
        ("NE=B-X|Mine={t}", {"label_column": "Mine"}),
    ],
)
@pytest.mark.parametrize("sparse", [False, True])
def test_entities_in_the_last_column_of_conllu(misc, options, sparse, write):
    text = rows("{n}\t{w}" + "\t_" * 7 + "\t" + misc)
    text = text.replace(misc.format(t="O") + "\n", "_\n") if sparse else text
    found = read_sentences(write("a.conllu", text), **options)
    assert pairs(found) == pairs(EXPECTED)


def test_conll_2012_needs_no_options(write):
    shape = "a/b 0 0 {} NN (TOP*) - - - Speaker#1 {} * -"
    text = "".join(f"{x and shape.format(*x.split())}\n" for x in BRACKETS.splitlines())
    found = read_sentences(write("a.gold_conll", text.replace("(LOC) *", "(LOC) * (V*)")))
    assert (pairs(found), found[1].pos) == (pairs(EXPECTED), ("NN", "NN"))


@pytest.mark.parametrize(
    ("name", "text", "options", "message"),
    [
        ("a.conll", "a (ORG(LOC*)\nb *)\n", {}, "line 1: .* --overlaps longest"),
        ("a.conll", "a (ORG*\nb *\n", {}, r"leaves \(ORG open"),
        ("a.conll", "a (ORG)\nb *)\n", {}, "not open"),
        ("a.conll", CLEAN.replace("Tarn I-PER", "<URL>"), {}, "line 2: .* missing label"),
        ("a.csv", SHEET + '2,"Go,O\n2,on",O\n', {}, "line 7: .* runs on to line 8"),
        ("a.csv", NOTED + "2,well\n", {}, "line 9: no label"),
        ("a.conllu", rows("{n}\t{w}" + "\t_" * 7 + "\tA={t}|B={t}"), {"task": "ner"}, "A, B"),
        ("a.txt", "Zoë sang => PER\nIt rained all day =>\n", {}, "register_corpus"),
        ("a.conll", "O NN a\nO NN b\nO NN c\nB-X NN d\n", {}, "labels seem to stand before"),
        ("a.conll", "a (ORG* (V*)\nb *) *\n", {}, "--label-column 1 or --label-column 2"),
        ("a.csv", "Zoë,PER\nsang,-\n", {}, "register_corpus"),
    ],
)
def test_a_refusal_names_the_place_and_the_cure(name, text, options, message, write):
    with pytest.raises(InputError, match=message):
        read_sentences(write(name, text), **options)


WEBANNO = """#FORMAT=WebAnno TSV 3.3
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.lexmorph.type.pos.POS|PosValue
#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value
#T_RL=webanno.custom.Link|kind|BT_de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity


#Text=🙂 Zoë Tarn Bo
1-1 0-2 🙂 SYM _ _ _ _
1-2 3-6 Zoë NNP Q1[1] PER[1] _ _
1-3 7-11 Tarn NNP Q1[1] PER[1] _ _
1-4 12-14 Bo NNP * PER knows 1-2[1_0]

#Text=Eskholmers \\_ Jo
2-1 15-25 Eskholmers NNS _ _ _ _
2-1.1 15-22 Eskholm _ * far\\_place _ _
2-2 26-27 \\_ SYM _ _ _ _
2-3 28-30 Jo NNP *[2]|*[3] PER[2]|ORG[3] _ _
2-4 31-33 Co NNP *[3] ORG[3] _ _
"""
WEBANNO = "".join(
    line if line[0] in "#\n" else line.replace(" ", "\t").replace("\n", "\t\n")
    for line in WEBANNO.splitlines(keepends=True)
)


def test_webanno(write):
    path = write("a.tsv", WEBANNO * 2)
    with pytest.raises(InputError, match=r"line 17: .* --overlaps longest"):
        read_sentences(path)
    split = read_split(path, Reading(overlaps="longest"))
    assert pairs(split.sentences) == 2 * [
        "🙂/O Zoë/B-PER Tarn/I-PER Bo/B-PER",
        "Eskholm/B-far_place ers/O _/O Jo/B-ORG Co/I-ORG",
    ]
    assert split.lines == (8, 14, 26, 32)
    assert pairs(read_sentences(path, task="xpos"))[1] == "Eskholmers/NNS _/SYM Jo/NNP Co/NNP"


def test_webanno_asks_which_layer(write):
    path = write("a.tsv", WEBANNO.replace("|identifier|", "|kind|"))
    with pytest.raises(InputError, match=r"NamedEntity\.kind or --label-column NamedEntity\.value"):
        read_sentences(path)
    assert pairs(read_sentences(path, label_column="kind"))[0] == "🙂/O Zoë/B-Q1 Tarn/I-Q1 Bo/O"


@pytest.mark.parametrize("first", ["Jo", "word"])
@pytest.mark.parametrize("before", [0, 1001])
def test_the_word_docstart_survives(first, before, tmp_path):
    marks = Sentence(("-DOCSTART-", "a", "\\-DOCSTART-", "-DOCSTART-x"), ("B-X", "O", "O", "O"))
    sentences = [*[Sentence((first,), ("B-X" if first == "Jo" else "label",))] * bool(before)]
    sentences += [*[EXPECTED[0]] * before, marks]
    write_sentences(sentences, tmp_path / "a.conll")
    assert [s.words for s in read_sentences(tmp_path / "a.conll")] == [s.words for s in sentences]


def test_texts_with_their_spans_may_be_registered():
    texts = [
        ("Zoë Tarn sang", [(0, 8, "PER")]),
        ("Eskholm slept", {"entities": [(0, 7, "LOC")]}),
        {"text": "Eskholm slept", "spans": [{"start": 0, "end": 7, "label": "LOC"}]},
        ("🙂猫犬", [(1, 2, "X")]),
        ("No", []),
    ]
    register_corpus("texts", texts, EXPECTED)
    expected = [*pairs(EXPECTED), pairs(EXPECTED)[1], "🙂/O 猫/B-X 犬/O", "No/O"]
    assert pairs(load_corpus("texts").train) == expected


def test_hidden_copies_in_a_folder_are_not_read(write):
    for name in ("train/", "train/._", "train/.ipynb_checkpoints/", ".train/", "dev/"):
        write(f"x/{name}seq.in", lines("{w}"))
        write(f"x/{name}seq.out", lines("{t}"))
    assert load_corpus(write("x/~$train.xlsx", "").parent).train == tuple(EXPECTED)


@pytest.mark.parametrize("name", ["a.parquet", "a.feather"])
def test_columns_that_nothing_reads_are_not_loaded(name, tmp_path):
    import pyarrow
    from pyarrow import feather, parquet

    # Python has no such date, so reading this column would fail.
    far = pyarrow.array([10**15] * 2, pyarrow.timestamp("ms"))
    image = pyarrow.StructArray.from_arrays([pyarrow.array([b"a", b"b"]), far], ["bytes", "at"])
    own = {"tokens": [s.words for s in EXPECTED], "mine": [s.labels for s in EXPECTED]}
    save = parquet.write_table if name == "a.parquet" else feather.write_feather
    save(pyarrow.table({"data": image, "seen": far, **own}), tmp_path / name)
    with pytest.raises(InputError, match=r"--label-column .*'mine'"):
        read_sentences(tmp_path / name)
    for column in ("mine", 3):
        assert read_sentences(tmp_path / name, label_column=column) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.conll", "# a = b\n" + rows("{w} x {t}"), {"comments left out", "columns left out (1)"}),
        ("a.csv", NOTED, {"columns left out ('note')"}),
    ],
)
def test_a_copy_names_what_it_leaves(name, text, said, write):
    assert set(read_split(write(name, text), Reading(converting=True)).notes) == said
    assert not read_split(write(name, text), Reading()).notes


def spans_in(path, **options):
    found = (
        (s.words, span) for s in read_sentences(path, **options) for span in to_spans(s.labels)
    )
    return [f"{' '.join(words[start:end])}/{kind}" for words, (start, end, kind) in found]


MENTIONS = (
    "1\tJo{0}Entity=(e1-person-1\n2\tLi{0}Entity=e1)\n3\tin{0}_\n4\tRome{0}Entity=(2-place)\n"
)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.tsv", "Jo\tCAP\tB-PER\nThe\tCAP\tO\nran\tO\tO\nto\tO\tO\nit\tO\tO\n", ["Jo/PER"]),
        ("a.tsv", "Jo\tB-PER\t-\nran\tO\t-\n", ["Jo/PER"]),
        ("a.tsv", "#id\t7\nJo\tB-PER\n#go\tB-X\nran\tO\n", ["Jo/PER", "#go/X"]),
        ("a.csv", 'text,label\n Jo ran,"[[1, 3, ""PER""]]"\n', ["Jo/PER"]),
        ("a.csv", 'id, text, label\n1, Jo ran, "[[0, 2, ""PER""]]"\n', ["Jo/PER"]),
        ("a.tsv", 'text\tlabel\n Jo ran\t[[1, 3, "PER"]]\n', ["Jo/PER"]),
        ("a.csv", 'id,text,label\n1,"Jo,Li\nRegards,","[[0, 2, ""PER""]]"\n', ["Jo/PER"]),
        ("a.conllu", MENTIONS.format("\t_" * 7 + "\t"), ["Jo Li/person", "Rome/place"]),
        ("a.jsonl", '{"text": "😀\\r\\nto Rome now", "label": [[7, 11, "LOC"]]}', ["Rome/LOC"]),
        ("a.jsonl.conll", "Jo B-PER\n", ["Jo/PER"]),
        ("a.txt", "on [May 3](a date) to [LA](city:Los Angeles)\n", ["May 3/a date", "LA/city"]),
        ("a.txt", 'to [LA]{"entity": "city", "role": "to"} now\n', ["LA/city"]),
        ("a.txt", "<DOC>\nmy <BODY>arm</BODY> and <X>tea</X>\n</DOC>\n", ["arm/BODY", "tea/X"]),
    ],
)
def test_other_forms_give_their_spans(name, text, expected, write):
    assert spans_in(write(name, text), task="ner") == expected


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        (21341234, r"00000\-0000", "02134-1234"),
        (5551234, r"[<=9999999]###\-####;\(###\)\ ###\-####", "555-1234"),
        (6175551234, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(617) 555-1234"),
    ],
)
def test_postcodes_and_telephone_numbers(value, format, shown):
    assert cell_text(value, format) == shown
