"""Going on from a saved tagger neither undoes it nor flatters it."""

import json
from pathlib import Path

import pytest

from tests.test_cli import run
from workbench import InputError, RunConfig, Sentence, load_corpus, read_sentences, train
from workbench.tagging import saving
from workbench.tagging.scoring import score
from workbench.training.continuing import continued

SAVED = Path(__file__).parents[1] / "tagging/saved"
DEMO = list({s.words: Sentence(s.words, s.labels) for s in load_corpus("demo").train}.values())


def write(name, sentences, row="{0} {1}\n"):
    Path(name).write_text("\n".join("".join(map(row.format, s.words, s.labels)) for s in sentences))
    return name


@pytest.fixture
def first(small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def trained(**settings):
        config = small.replace(**{"potential": "vanilla", "learning_rate": 0.03} | settings)
        train(config, progress=False).tagger.save("old")

    return trained


def data_for(old="old", **settings):
    return continued(RunConfig(**settings), saving.read(Path(old), "cpu", "auto"))


def test_a_size_may_be_given_again_but_not_changed_whatever_the_default_potential(first):
    first(corpus=write("a.txt", DEMO[:60]), potential="d-quadrilinear", rank=6)
    config, _ = data_for(corpus="a.txt", rank=6)
    assert (config.potential, config.rank) == ("d-quadrilinear", 6)
    with pytest.raises(InputError, match="has rank=6"):
        data_for(corpus="a.txt", rank=7)


def test_each_file_is_read_with_the_old_column_if_it_has_one(first):
    first(corpus=write("a.txt", DEMO[:60], "{0} {1} B-STALE\n"), label_column=1)
    write("plain.txt", DEMO[60:80])
    assert run("convert", write("c.txt", DEMO[80:100]), "next.jsonl", "--to", "doccano") == 0
    config, corpus = data_for(corpus=["a.txt", "plain.txt", "next.jsonl"])
    assert {*corpus.train, *corpus.dev} >= set(DEMO[:80])
    assert len(corpus.train + corpus.dev) == 100
    assert config.label_column == 1


def test_a_fault_in_the_old_column_is_no_reason_to_read_another(first, capsys):
    rows = "word,fixed,label\n" + "".join(f"w{i},B-X,B-STALE\nx,O,O\n,,\n" for i in range(80))
    Path("a.csv").write_text(rows)
    first(corpus="a.csv", label_column="fixed")
    Path("b.csv").write_text(rows + "w,,O\nx,O,O\n")
    assert run("evaluate", "old", "b.csv") == 2
    assert run("train", "--from", "old", "--train", "b.csv", "--out", "new") == 2
    assert capsys.readouterr().err.count("--label-column fixed") == 2


def test_it_stops_before_it_forgets_a_type(first, capsys):
    first(corpus=write("a.txt", DEMO[:60]))
    one = next(s for s in DEMO if "B-LOC" in s.labels)
    write("b.txt", [one] + [s for s in DEMO[60:260] if "B-LOC" not in s.labels])
    command = ("train", "--from", "old", "--train", "b.txt", "--out", "new", "--epochs", 1)
    assert run(*command) == 2
    assert "little or no LOC," in capsys.readouterr().err
    assert run(*command, "--train", "a.txt") == run(*command, "--forget", "--overwrite") == 0


def test_the_old_files_are_enough_however_much_is_new(first):
    first(corpus=write("a.txt", DEMO[:30]), dev_file=write("dev.txt", DEMO[30:40]))
    write("b.txt", [s for s in DEMO[40:] if "B-LOC" not in s.labels])
    files = ("--train", "a.txt", "--train", "b.txt", "--dev", "dev.txt")
    assert run("train", "--from", "old", *files, "--out", "new", "--epochs", 1) == 0


def test_old_sentences_keep_their_parts_and_new_ones_give_a_tenth(first):
    first(corpus=write("a.txt", DEMO[:100]), split=True)
    before = load_corpus("a.txt", split=True)
    _, corpus = data_for(corpus=write("all.txt", DEMO[:150][::-1]), split=True)
    for part, count in {"train": 40, "dev": 5, "test": 5}.items():
        assert set(getattr(corpus, part)) & set(DEMO[:100]) == set(getattr(before, part))
        assert len(set(getattr(corpus, part)) - set(DEMO[:100])) == count


def test_test_is_scored_on_what_no_earlier_tagger_learned(first):
    first(corpus=write("a.txt", DEMO[:60]), dev_file=write("dev.txt", DEMO[60:70]), epochs=8)
    config = RunConfig(corpus=write("b.txt", DEMO[70:130]), epochs=1)
    train(config, start="old", progress=False).tagger.save("second")
    test = write("test.txt", DEMO[:30] + DEMO[130:150])
    result = train(config.replace(test_file=test), start="second", progress=False)
    earned = score(DEMO[130:150], result.predictions[30:], spans=True).value
    assert (
        result.metrics["test"]
        == earned
        != score(read_sentences(test), result.predictions, spans=True).value
    )
    with pytest.raises(InputError, match="every sentence of test"):
        data_for(corpus="b.txt", test_file="a.txt")
    with pytest.raises(InputError, match="too few sentences that the tagger has not learned"):
        data_for(corpus="a.txt")


def test_a_tagger_of_format_1_goes_on_but_gives_no_test_from_files_that_it_may_know(first):
    old, file = SAVED / "format-1/vectors", write("a.txt", DEMO[:60])
    assert list(data_for(old, corpus=file)[1].dev) == DEMO[54:60]
    with pytest.raises(InputError, match="no fair test"):
        data_for(old, corpus=file, split=True)
    train(RunConfig(corpus=file, epochs=1), start=old, progress=False).tagger.save("new")
    with pytest.raises(InputError, match="no fair test"):
        data_for("new", corpus=file, split=True)


def test_evaluate_and_train_give_the_score_of_the_sentences_that_were_not_learned(first, capsys):
    files = ("--train", write("a.txt", DEMO[:60]), "--dev", write("dev.txt", DEMO[60:70]))
    mixed, fresh = write("mixed.txt", DEMO[20:60] + DEMO[70:100]), write("fresh.txt", DEMO[70:100])
    small = (
        "--epochs",
        12,
        "--potential",
        "vanilla",
        "--set",
        "hidden_size=20",
        "--set",
        "learning_rate=0.02",
    )
    assert run("train", *files, "--test", mixed, "--out", "old", *small) == 0
    printed = capsys.readouterr().out

    def report(*arguments):
        assert run("evaluate", *arguments) == 0
        return capsys.readouterr().out

    whole, held = (json.loads(report("old", file, "--json")) for file in (mixed, fresh))
    assert (whole["trained_on"], held["trained_on"]) == (40, 0)
    assert whole["score_of_others"] == held["score"] < whole["score"]
    line = f"40 of these 70 sentences. On the other 30 it scores {held['score']:.2f}."
    assert line in printed
    assert line in report("old", mixed)
    assert "trained on all 60" in report("old", "a.txt")
    assert "too old to know" in report(SAVED / "format-1/vectors", mixed)


def test_it_asks_what_unmarked_words_are_if_they_were_unknown(first):
    first(corpus=write("a.txt", DEMO[:60]), unlabelled="unknown")
    with pytest.raises(InputError, match="--unlabelled unknown or outside"):
        data_for(corpus="a.txt")
    assert data_for(corpus="a.txt", unlabelled="outside")[0].unlabelled == "outside"


def test_ends_are_inclusive_only_in_a_file_that_shows_it(first):
    for name, end in {"inclusive.jsonl": 3, "usual.jsonl": 4}.items():
        records = ({"text": f"Mara, {end} left {n}", "label": [[0, end, "PER"]]} for n in range(20))
        Path(name).write_text("\n".join(map(json.dumps, records)))
    first(corpus="inclusive.jsonl", offsets="inclusive")
    _, corpus = data_for(corpus=["inclusive.jsonl", "usual.jsonl"])
    assert {(s.words[0], *s.labels[:2]) for s in corpus.train} == {("Mara", "B-PER", "O")}
