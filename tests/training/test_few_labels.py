"""A dictionary and a teacher."""

from pathlib import Path

import pytest

from tests.test_cli import run
from workbench import (
    InputError,
    RunConfig,
    Sentence,
    Study,
    Tagger,
    load_corpus,
    register_corpus,
    train,
)
from workbench.data.schemes import to_spans
from workbench.encoders.dictionary import COLUMN
from workbench.training.resolve import corpus_for
from workbench.training.teaching import with_taught

DEMO = load_corpus("demo")
NEW = Sentence(("Nobody", "met", "Mara", "Linden", "."), ("O",) * 5)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def few(small):
    register_corpus("few", DEMO.train[:40], DEMO.dev[:40], DEMO.test[:200], language="en")
    return small.replace(corpus="few", potential="vanilla", epochs=20, learning_rate=0.03)


def names_of(sentences, path="names.txt"):
    spans = ((s.words[a:b], kind) for s in sentences for a, b, kind in to_spans(s.labels))
    Path(path).write_text("".join(f"{' '.join(words)}\t{kind}\n" for words, kind in spans))
    return path


def text_of(sentences, path="text.txt"):
    Path(path).write_text("".join(" ".join(sentence.words) + "\n" for sentence in sentences))
    return Path(path)


def score(config, **options):
    return train(config, progress=False, **options).metrics["test"]


@pytest.mark.slow
def test_a_dictionary_helps_and_one_of_the_labels_own_names_does_no_harm(few):
    alone = score(few)
    assert score(few.replace(dictionary=names_of([*DEMO.train[40:], *DEMO.test]))) > alone + 5
    assert score(few.replace(dictionary=names_of(DEMO.train[:40]))) > alone - 4


def test_a_tagger_keeps_its_dictionary_as_hashes_and_goes_on_with_it(few):
    names = Path(names_of(DEMO.train))
    names.write_text(names.read_text() + "Quixotella\tPER\n")
    tagger = train(few.replace(dictionary=names, epochs=2), progress=False).tagger
    tagger.save("saved")
    names.unlink()
    kept = b"".join(file.read_bytes() for file in Path("saved").iterdir()).lower()
    assert b"quixotella" not in kept
    known, unknown = (
        Tagger.load("saved").tag(["to", word]) for word in ("Quixotella", "Quixatella")
    )
    assert known == tagger.tag(["to", "Quixotella"])
    assert known.confidences != unknown.confidences
    assert Tagger.load("saved")._model.hints.equal(tagger._model.hints)
    more = train(RunConfig(corpus="few", epochs=1), start="saved", progress=False).tagger
    assert more._model.lexicon.dictionary.matches(["quixotella"])
    names.write_text("Zed\tNEW\n")
    config = RunConfig(corpus="few", epochs=1, dictionary=names)
    lexicon = train(config, start="saved", progress=False).tagger._model.lexicon
    assert lexicon.dictionary.matches(["Quixotella", "Zed"]) == [(1, 2, "NEW")]
    assert lexicon.ids(COLUMN, ["S-NEW"]) != lexicon.ids(COLUMN, ["S-NEVER"])


def test_a_study_knows_a_dictionary_by_its_content(few):
    def keys():
        return list(Study(few, dictionary=[None, "names.txt"]).plan()["key"])

    names_of(DEMO.train)
    before = keys()
    names_of(DEMO.dev)
    assert [one == other for one, other in zip(before, keys(), strict=True)] == [True, False]


def test_a_dictionary_made_from_the_labels_flatters_neither_dev_nor_in_silence_test(few, caplog):
    def dev_score(*splits):
        names = names_of(sentence for split in splits for sentence in split)
        return train(few.replace(dictionary=names, epochs=5), progress=False).metrics["dev"]

    honest = dev_score(DEMO.train[:40])
    assert dev_score(DEMO.train[:40], DEMO.dev[:40]) < honest + 5
    assert "too high" not in caplog.text
    dev_score(DEMO.test)
    Study(few.replace(epochs=1), dictionary="names.txt").run(progress=False)
    assert caplog.text.count("nearly all of test's names") == 2


@pytest.mark.slow
def test_a_pupil_learns_from_its_teacher(few, trained):
    text = text_of(DEMO.train[40:400])
    assert score(few.replace(epochs=6), teacher=trained.tagger, text=text) > score(few) + 10


def test_no_labelled_sentence_is_taught_and_none_that_the_teacher_learned_is_scored(few, trained):
    register_corpus("few", DEMO.train[:40], [*DEMO.dev[:9], DEMO.train[50]], DEMO.test[:9])
    corpus = corpus_for(few)
    text = text_of([*corpus.train, *corpus.dev, *corpus.test, *[NEW] * 2])
    long = max(corpus.test, key=len).words  # also in other case, cut in two, and run into more
    pieces = [*map(" ".join, (long[:3], long[3:], (*NEW.words[:3], *long))), " ".join(long).upper()]
    text.write_text(text.read_text() + "\n".join(pieces))
    found = with_taught(corpus, trained.tagger, [text], progress=False)
    assert [sentence.words for sentence in found.taught] == [NEW.words]
    assert [list(s.labels) for s in found.taught] == [
        t.labels for t in trained.tagger.tag_many(found.taught)
    ]
    assert (found.dev, found.test) == (corpus.dev[:9], corpus.test)


def test_a_teacher_must_suit_the_data(few, trained):
    text, teacher = text_of(DEMO.test[200:205]), trained.tagger
    register_corpus("other", [(["a", "b"], ["B-GENE", "O"])] * 20)
    register_corpus("learned", DEMO.test[:20], DEMO.train[:5])
    for config, given, message in [
        (few, "Mara Linden moved. " * 50, "takes files or folders"),
        (few, (), "needs something to label"),
        (few, text_of(DEMO.dev[:5], "dev.txt"), "no sentence that the labelled data lacks"),
        (few.replace(corpus="other"), text, "knows no GENE"),
        (few.replace(corpus="demo", task="upos"), text, "another kind"),
        (few.replace(corpus="learned"), text, "trained on all of dev"),
    ]:
        with pytest.raises(InputError, match=message):
            train(config, teacher=teacher, text=given, progress=False)


def test_a_teacher_of_other_tags_or_of_an_unknown_past_is_refused(few):
    text, tags = text_of(DEMO.test[200:205]), few.replace(corpus="demo", fraction=0.02, epochs=1)
    teacher = train(tags.replace(task="upos"), progress=False).tagger
    with pytest.raises(InputError, match="knows no"):
        train(tags.replace(task="xpos"), teacher=teacher, text=text)
    Path("mine.txt").write_text("".join(f"w{n} B-X\n\nv{n} O\n\n" for n in range(20)))
    old = Path(__file__).parents[1] / "tagging/saved/format-1/vanilla"
    with pytest.raises(InputError, match="too old"):
        train(few.replace(corpus="mine.txt"), teacher=old, text=text)


def test_a_type_that_the_data_lacks_is_not_taught(trained):
    register_corpus("people", [([f"w{n}", "b"], ["B-PER", "O"]) for n in range(20)])
    text = [text_of(DEMO.test[:50])]
    taught = with_taught(load_corpus("people"), trained.tagger, text, progress=False).taught
    assert {label[2:] for sentence in taught for label in sentence.labels} == {"", "PER"}


def test_with_no_teacher_a_first_tagger_teaches_the_second(few, capsys):
    text = text_of(DEMO.train[40:60])
    sizes = ["--epochs", 1, "--set", "hidden_size=8"]
    assert run("train", "--corpus", "few", "--text", text, *sizes, "--out", "saved") == 0
    assert '"train_sentences": 60' in Path("saved/metrics.json").read_text()
    assert (
        run("train", "--corpus", "few", "--teacher", "saved", "--text", text, "--out", "saved") == 2
    )


def test_a_corpus_name_serves_as_the_test_file(few):
    corpus = corpus_for(few.replace(test_file="demo"))
    assert (len(corpus.train), corpus.test) == (40, DEMO.test)
    tags = load_corpus("demo", task="upos")
    register_corpus("tags", tags.train[:20], task="upos")
    assert corpus_for(RunConfig(corpus="tags", test_file="demo")).test == tags.test
