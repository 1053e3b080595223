import gzip
import hashlib
import pickle
from itertools import pairwise
from pathlib import Path

import pytest

from workbench.data.corpora.catalogue import CATALOGUE, remote
from workbench.data.corpora.downloads import MissingData, find
from workbench.data.corpora.sources import availability, find_corpus, read_splits
from workbench.data.corpus import load_corpus, register_corpus, subset
from workbench.data.readers import read_split
from workbench.data.reading.options import Reading
from workbench.data.schemes import to_spans
from workbench.data.sentence import TASKS, Sentence
from workbench.errors import InputError

ITEMS = [([f"w{n}", "x"], ["B-X", "O"]) for n in range(30)]
COLUMNS = "".join(f"w{n} B-X\nx O\n\n" for n in range(30))
TREEBANK = "1\tab\t_\tNOUN\tNN\t_\t_\t_\t_\t_\n2\tc\t_\tVERB\tVB\t_\t_\t_\t_\t_\n\n" * 10


def numbers(sentences):
    return [int(sentence.words[0][1:]) for sentence in sentences]


def test_a_file_gives_up_tenths(write):
    path = write("folder/mine.txt", COLUMNS)
    corpus = load_corpus(path)
    assert (corpus.name, corpus.task, corpus.scheme) == ("mine.txt", None, "iob2")
    assert (len(corpus.train), numbers(corpus.dev)) == (27, [4, 12, 25])
    assert corpus.test == () and not corpus.synthetic
    corpus = load_corpus(path, split=True)
    assert sorted(numbers(corpus.train + corpus.dev + corpus.test)) == [*range(30)]
    assert (len(corpus.dev), len(corpus.test)) == (3, 3)
    with pytest.raises(InputError, match="too few sentences"):
        load_corpus(write("one.txt", "a O\n"))


def test_other_splits_are_put_in_trains_scheme_and_may_hold_new_labels(write):
    corpus = load_corpus(write("a", COLUMNS), test=write("b", "p S-X\nq B-NEW\nr E-NEW\n"))
    assert corpus.test[0].labels == ("B-X", "B-NEW", "I-NEW")


def test_a_folder_may_mix_formats(write):
    folder = write("xx/train-xx.tsv.gz", "ab\tNOUN\nc\tVERB\n\n" * 10).parent
    write("xx/xx-ud-dev.conllu", TREEBANK)
    write("xx/xx-ud-test.conllu.gz", TREEBANK)
    write("xx/README.md", "The latest.")
    corpus = load_corpus(folder, label_column=1)
    assert (corpus.name, corpus.task, corpus.scheme) == ("xx", "upos", None)
    assert corpus.train == corpus.dev == corpus.test
    corpus = load_corpus(folder, task="segmentation")
    assert corpus.train[0] == corpus.dev[0] == Sentence(tuple("abc"), tuple("BES"))
    with pytest.raises(InputError, match="such as 'NN', are not those of train"):
        load_corpus(folder, task="xpos")
    write("xx/valid.txt", COLUMNS)
    with pytest.raises(InputError, match="two dev files"):
        load_corpus(folder)


def test_a_folder_among_the_catalogues_is_found_by_name(tmp_path, monkeypatch):
    monkeypatch.setenv("WORKBENCH_DATA", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()  # a tagger's folder, say, which hides nothing
    (tmp_path / "mine/trainer_state.json").write_text("{}")
    for folder, word in [("data/corpora/mine", "far"), ("mine", "near")]:
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        (tmp_path / folder / "train.txt").write_text(f"{word} B-X\nit O\n\n" * 20)
        assert load_corpus("mine").train[0].words == (word, "it")
    (tmp_path / "data/corpora/train.txt").write_text("far B-X\nit O\n\n" * 20)
    with pytest.raises(InputError, match="No file, folder or corpus"):
        load_corpus("train.txt")


def test_the_fingerprint_follows_the_content_alone(write):
    register_corpus("mine", iter(ITEMS), language="de")
    corpus = load_corpus("mine")
    assert (corpus.language, availability("mine")) == ("de", "present")
    assert corpus.fingerprint == load_corpus(write("a.gz", COLUMNS)).fingerprint
    assert corpus.fingerprint != load_corpus("mine", split=True).fingerprint
    assert corpus.fingerprint != load_corpus(write("b", COLUMNS.replace("X", "Y"))).fingerprint
    assert pickle.loads(pickle.dumps(corpus)) == corpus


def test_registered_files_keep_their_options(write):
    register_corpus("mine", write("a", "B-X é\nO b\n\n" * 3, "cp1252"), split=True,
                    encoding="cp1252", word_column=1, label_column=0)  # fmt: skip
    assert load_corpus("mine").test == (Sentence(("é", "b"), ("B-X", "O")),)


@pytest.mark.parametrize(
    ("item", "message"),
    [
        ((["a", "b"], ["O"]), "2 words but 1 labels"),
        (("ab", "OO"), "words is one string"),
        ((["a"], [0]), "words and labels must be strings"),
        (([], []), "words and labels must be strings, and none may be empty"),
        ("a b", "give a list of words"),
        (("a b", [(0, 9, "X")]), ".* is not a span of these 3 characters"),
    ],
)
def test_a_bad_sentence_in_memory_is_named(item, message):
    with pytest.raises(InputError, match=f"mine train, sentence 31: {message}"):
        register_corpus("mine", [*ITEMS, item])
    assert availability("mine") == "missing"


def test_wrong_names():
    with pytest.raises(InputError, match="built-in"):
        register_corpus("wnut17", ITEMS)
    with pytest.raises(InputError, match=r"'conll200'.* demo, conll2000"):
        load_corpus("conll200")
    with pytest.raises(InputError, match=r"no labels for upos\. Choose from: ner"):
        load_corpus("wnut17", task="upos")


def test_subsets_are_nested_ordered_and_fixed():
    sentences = [Sentence(*item) for item in ITEMS]
    small, large = numbers(subset(sentences, 0.1, 1)), numbers(subset(sentences, 0.5, 1))
    assert small == [7, 27, 29]
    assert set(small) < set(large) and large == sorted(large) and len(large) == 15
    assert small != numbers(subset(sentences, 0.1, 2))
    assert subset(sentences, 1, 1) == tuple(sentences)


LAYOUTS = {
    "conll2000": "Tór NNP B-NP\nran VBD B-VP\n\n",
    "conll2002-es": "Tór NP B-PER\nran V O\n\n",
    "conll2002-nl": "-DOCSTART- -DOCSTART- O\nTór N B-PER\nran V O\n\n",
    "conll2003-en": "-DOCSTART- -X- O O\n\nTór NNP I-NP I-PER\nran VBD I-VP O\n\n",
    "conll2003-de": "-DOCSTART- -X- -X- -X- O\n\nTór Tór NNP I-NP I-PER\nran run VBD I-VP O\n\n",
    "vi-chunk": "Tór Np B-NP\nran V B-VP\n\n",
    "vlsp-chunk": "Tór\tNp\tB-NP\nran\tV\tB-VP\n\n",
    "penn-treebank": "Tór/NNP ran/VBD\n",
    "nlpcc2016-weibo": "Tór ran\n",
    "wnut17": "Tór\tB-PER\nran\tO\n\t\n",
    "ud": "1\tTór\t_\tPROPN\tNNP\t_\t_\t_\t_\t_\n2\tran\t_\tVERB\tVBD\t_\t_\t_\t_\t_\n\n",
}
FOUND = {
    "ner": [(0, 1, "PER")],
    "chunking": [(0, 1, "NP"), (1, 2, "VP")],
    "np-chunking": [(0, 1, "NP")],
    "segmentation": [(0, 3, ""), (3, 6, "")],
    "upos": ["PROPN", "VERB"],
    "xpos": ["NNP", "VBD"],
}


@pytest.mark.parametrize("name", [n for n in CATALOGUE if n in LAYOUTS or n.startswith("ud")])
def test_every_entry_reads_its_own_layout_for_each_task(name, write):
    entry = CATALOGUE[name]
    assert availability(name) == ("download" if entry.url else "missing")
    for files in entry.files.values():
        text = LAYOUTS["ud" if name.startswith("ud") else name] * 10
        write(f"cache/corpora/{name}/{files[0]}", text, entry.encoding)
    assert availability(name) == "present"
    for task in entry.tasks:
        corpus = load_corpus(name, task=task)
        assert corpus.licence and corpus.credit and corpus.language
        assert len(corpus.train + corpus.dev + corpus.test) == 10 * len(entry.files)
        for sentence in (corpus.train[0], corpus.dev[0], corpus.test[0]):
            assert "".join(sentence.words) == "Tórran"
            found = to_spans(sentence.labels) if corpus.scheme else list(sentence.labels)
            assert found == FOUND[task]
            has_pos = task in ("ner", "chunking", "np-chunking") and name != "wnut17"
            assert (sentence.pos is not None) == has_pos


def test_a_renamed_copy_of_german_conll_2003_is_utf8(write):
    for file in ("train.txt", "valid.txt", "test.txt"):
        write(f"cache/corpora/conll2003-de/{file}", LAYOUTS["conll2003-de"])
    assert load_corpus("conll2003-de").train[0].words[0] == "Tór"


def test_a_treebank_of_the_wrong_size_is_reported(write, caplog):
    for split in ("train", "dev", "test"):
        write(f"cache/corpora/ud-hi-hdtb/hi_hdtb-ud-{split}.conllu", TREEBANK)
    load_corpus("ud-hi-hdtb")
    assert "should have (13304, 1659, 1684) sentences, but has (10, 10, 10)" in caplog.text


def test_a_licensed_corpus_says_where_to_get_it_and_put_it():
    with pytest.raises(
        MissingData, match=r"Get it from https.* eng\.train.*cache.corpora.conll2003"
    ):
        load_corpus("conll2003-en")


@pytest.mark.parametrize("task", TASKS)
def test_demo_serves_every_task(task):
    corpus = load_corpus("demo", task=task)
    assert corpus.synthetic and corpus.task == task
    assert tuple(map(len, (corpus.train, corpus.dev, corpus.test))) == (600, 150, 300)
    assert len({s.words for s in corpus.train + corpus.dev + corpus.test}) == 1050


@pytest.mark.parametrize(
    ("task", "text"),
    [
        ("ner", ["Arden"]),
        ("chunking", ["her", "report"]),
        ("np-chunking", ["her", "report"]),
        ("upos", ["was", "closed"]),
        ("xpos", ["was", "closed"]),
        ("segmentation", list("notebook")),
    ],
)
def test_demo_labels_some_text_in_two_ways(task, text):
    corpus = load_corpus("demo", task=task)
    labellings = {
        s.labels[i : i + len(text)]
        for s in corpus.train + corpus.test
        for i in range(len(s))
        if list(s.words[i : i + len(text)]) == text
    }
    assert len(labellings) > 1


def test_demo_is_fixed_with_unseen_words_and_touching_spans():
    corpus = load_corpus("demo")
    assert corpus.fingerprint.startswith("0dd4dcd33e524452")
    known = {word for sentence in corpus.train for word in sentence.words}
    assert sum(word not in known for s in corpus.test for word in s.words) > 100
    pairs = [pair for s in corpus.test for pair in pairwise(to_spans(s.labels))]
    assert sum(a.end == b.start and a.type == b.type for a, b in pairs) > 5


def test_a_saved_copy_of_demo_is_still_synthetic(write):
    lines = (" ".join(map("{}/{}".format, s.words, s.labels)) for s in load_corpus("demo").train)
    assert load_corpus(write("copy.txt", "\n".join(lines))).synthetic


# Sentences and tokens of each published file, in the order train, dev, test.
SIZES = {
    "conll2000": [(8936, 211727), (2012, 47377)],
    "conll2002-es": [(8323, 264715), (1915, 52923), (1517, 51533)],
    "conll2002-nl": [(15806, 202644), (2895, 37687), (5195, 68875)],
    "ud-de-gsd": [(799, 12486), (977, 16498)],
    "ud-en-ewt": [(12543, 204585), (2002, 25148), (2077, 25096)],
    "ud-en-partut": [(1781, 43504), (156, 2722), (153, 3408)],
    "ud-it-isdt": [(13121, 276019), (564, 11908), (482, 10417)],
    "ud-nl-alpino": [(718, 11541), (596, 11046)],
    "ud-vi-vtb": [(1400, 20285), (800, 11514), (800, 11955)],
    "ud1.4-zh-gsd": [(3997, 98608), (500, 12663), (500, 12012)],
    "ud2.5-id-gsd": [(4477, 97531), (559, 12612), (557, 11780)],
    "ud2.5-ja-gsd": [(7125, 160204), (511, 11477), (550, 12391)],
    "ud2.5-nl-alpino": [(12264, 185883), (718, 11541), (596, 11046)],
    "ud2.5-zh-gsd": [(3997, 98616), (500, 12663), (500, 12012)],
    "vi-chunk": [(7855, 186098)],
    "wnut17": [(3394, 62730), (1009, 15733), (1287, 23394)],
}


@pytest.mark.parametrize("name", SIZES)
@pytest.mark.slow
def test_real_corpora_lose_no_sentence_and_no_token(name, real_data):
    folder = Path(real_data, "corpora", name)
    if not folder.is_dir():
        pytest.skip(f"WORKBENCH_DATA has no {name}")
    task = "xpos" if name == "ud-it-isdt" else None
    if name in CATALOGUE and availability(name, task) != "present":
        splits = [read_split(path, Reading()) for path in sorted(folder.glob("*.conllu*"))]
    else:
        splits = read_splits(
            find_corpus(name if name in CATALOGUE else folder, Reading(task=task))
        ).values()
    assert [(len(s.sentences), s.labels.total()) for s in splits] == SIZES[name]
    assert {s.scheme for s in splits} == {None if name.startswith("ud") else "iob2"}


def test_real_files_match_the_checksums(real_data):
    checked = 0
    for name, entry in CATALOGUE.items():
        for split, files in entry.files.items():
            path, address = find(f"corpora/{name}", files[:1]), remote(name, split)
            if path and address and address.sha256:
                data = path.read_bytes()
                data = gzip.decompress(data) if path.suffix == ".gz" else data
                assert hashlib.sha256(data).hexdigest() == address.sha256, path
                checked += 1
    assert checked
