import json
import logging
import subprocess
import sys

import pytest

from workbench import Tagger, load_corpus
from workbench.cli import main
from workbench.crf import backends

SMALL = ("--epochs", "6", "--set", "hidden_size=20", "--set", "learning_rate=2e-2")


def run(*arguments):
    log = logging.getLogger("workbench")
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "argv", ["workbench", *map(str, arguments)])
        patch.setattr(log, "handlers", [])
        main()
    log.setLevel(logging.NOTSET)
    return ended.value.code


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home, demo = tmp_path_factory.mktemp("home"), load_corpus("demo")
    for name, split in {"train": demo.train[:300], "test": demo.test[:40]}.items():
        blocks = ("".join(map("{} {}\n".format, s.words, s.labels)) for s in split)
        (home / f"{name}.txt").write_text("\n".join(blocks), encoding="utf-8")
    files = ("--train", home / "train.txt", "--test", home / "test.txt")
    assert run("train", *files, "--out", home / "model", "--potential", "vanilla", *SMALL) == 0
    return home


def test_train_writes_a_tagger_and_the_score_that_evaluate_finds(home, capsys):
    metrics = json.loads((home / "model" / "metrics.json").read_text())
    assert Tagger.load(home / "model").config.hidden_size == 20
    outputs = ("--predictions", home / "predicted.txt", "--plot", home / "plot.png")
    assert run("evaluate", home / "model", home / "test.txt", "--json", *outputs) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["score"] == metrics["test"] > 0
    assert len((home / "predicted.txt").read_text().split()) == 3 * report["tokens"]
    assert (home / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("content", "sentences"),
    [
        ("Owls hunt. Mice don't.\n", [["Owls", "hunt", "."], ["Mice", "do", "n't", "."]]),
        ("Owls hunt\n" * 3, [["Owls", "hunt"]] * 3),
        ("Owls\nhunt\n\nMice\n", [["Owls", "hunt"], ["Mice"]]),
        ("Owls O\nhunt O\n\nOslo B-LOC\n", [["Owls", "hunt"], ["Oslo"]]),
        ('{"tokens": ["New York", "."]}\n', [["New York", "."]]),
        ('{"text": "Hi. Go."}\n{"text": ""}\n{"tokens": []}\n', [["Hi", ".", "Go", "."], [], []]),
        ("sentence,word\n1,Owls\n2,Mice\n", [["Owls"], ["Mice"]]),
        ("7\tOwls hunt at night\n" * 2, [["7", "Owls", "hunt", "at", "night"]] * 2),
        ("", []),
    ],
)
def test_tag_tells_text_from_tokens(home, tmp_path, capsys, content, sentences):
    (tmp_path / "input.txt").write_text(content)
    assert run("tag", home / "model", tmp_path / "input.txt", "--json") == 0
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["words"] for line in lines] == sentences


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("posts.tsv", "Owls hunt at night\t2020\nMice hide by day\t2021\n", "running text"),
        ("posts.csv", "id,text\n1,Owls hunt at night\n", "running text"),
        ("numbered.conll", "1\tOwls\n2\thunt\n", "--word-column 1"),
        ("labels-first.conll", "B-LOC Oslo\nO sleeps\n", "--word-column 1"),
        ("bare.csv", "Oslo,B-LOC\nsleeps,O\n", "no header"),
    ],
)
def test_tag_refuses_a_table_that_it_would_misread(home, tmp_path, capsys, name, content, reason):
    (tmp_path / name).write_text(content)
    assert run("tag", home / "model", tmp_path / name) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.slow
def test_tag_reads_standard_input_and_prints_columns(home):
    command = [sys.executable, "-m", "workbench", "tag", home / "model", "--n-best", "2"]
    done = subprocess.run(command, input="Café opens.", capture_output=True, encoding="utf-8")
    rows = [line.split("\t") for line in done.stdout.strip().splitlines()]
    expected = Tagger.load(home / "model").tag("Café opens.", n_best=2)
    words, labels, confidences, _, second = map(list, zip(*rows, strict=True))
    assert (words, labels, second) == (expected.words, expected.labels, expected.alternatives[1][0])
    assert list(map(float, confidences)) == pytest.approx(expected.confidences, abs=1e-4)


def test_train_tag_and_evaluate_take_a_device_and_a_back_end(home, tmp_path, capsys, monkeypatch):
    used, resolve = set(), backends.resolve
    monkeypatch.setattr(backends, "resolve", lambda *a: used.add(found := resolve(*a)) or found)
    where, test = ("--device", "cpu", "--backend", "torch"), home / "test.txt"
    assert run("train", "--train", test, "--out", tmp_path, "--epochs", 1, *where) == 0
    assert json.loads((tmp_path / "metrics.json").read_text())["backend"] == "torch"
    assert run("tag", tmp_path, test, *where) == run("evaluate", tmp_path, test, *where) == 0
    assert used == {"torch"}
    assert Tagger.load(tmp_path).config.backend == "auto"


def test_train_replaces_only_the_metrics_that_it_wrote(home, tmp_path, capsys):
    command = ("train", "--train", home / "test.txt", "--out", tmp_path, "--epochs", 1)
    metrics = tmp_path / "metrics.json"
    metrics.write_text("mine")
    assert run(*command) == 2
    assert "Training" not in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    metrics.unlink()
    (tmp_path / ".checkpoint-notes").write_text("mine")
    assert run(*command) == run(*command, "--overwrite") == 0
    assert (tmp_path / ".checkpoint-notes").read_text() == "mine"
    metrics.write_text(edited := metrics.read_text().replace("{", '{"note": "mine",', 1))
    assert run(*command, "--overwrite") == 2
    assert (str(metrics) in capsys.readouterr().err, metrics.read_text()) == (True, edited)


def test_inspect(home, capsys):
    assert run("inspect", home / "test.txt", "--json") == 0
    found, first = json.loads(capsys.readouterr().out), load_corpus("demo").test[0]
    assert (found["sentences"], found["first"]["words"]) == (40, list(first.words))


def test_a_corpus_is_evaluated_on_its_test_split(home, tmp_path, capsys):
    assert run("evaluate", home / "model", "demo", "--json") == 0
    assert json.loads(capsys.readouterr().out)["tokens"] == sum(map(len, load_corpus("demo").test))
    (tmp_path / "train.txt").write_bytes((home / "train.txt").read_bytes())
    assert run("evaluate", home / "model", tmp_path) == 2
    assert "no test split" in capsys.readouterr().err


def test_a_potential_in_a_module(home, tmp_path, monkeypatch):
    from workbench.potentials.registry import POTENTIALS

    monkeypatch.setitem(POTENTIALS, "plain", None)  # so that the name is gone afterwards
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "my_potential.py").write_text(
        "from workbench import register_potential\n"
        "from workbench.potentials.additive import Softmax\n"
        "register_potential('plain')(type('Plain', (Softmax,), {}))\n"
    )
    mine = ("--import", tmp_path / "my_potential.py", "--potential", "plain")
    assert run("train", "--train", home / "test.txt", "--out", tmp_path / "m", *mine, *SMALL) == 0
    assert json.loads((tmp_path / "m" / "metrics.json").read_text())["test"] is None


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("train --out new", "either --corpus"),
        ("train --train train.txt --out model", "--overwrite"),
        ("train --train train.txt --out train.txt/model", "is a file"),
        ("train --train absent.txt --out new", "absent.txt"),
        ("train --corpus conll2003-en --out new", "licensed"),
        ("train --corpus demo --out new --set dropout", "KEY=VALUE"),
        ("train --corpus demo --out new --set dropout=2", "dropout=2"),
        ("train --corpus demo --out new --import absent", "Cannot import"),
        ("train --corpus demo --out new --epochs 1 --set epochs=2", "twice"),
        ("train --corpus demo --out new --backend fast", "backend='fast'"),
        ("tag model test.txt --backend fast", "numba"),
        ("evaluate model test.txt --device cuda:99", "No device 'cuda:99'"),
        ("tag absent test.txt", "No tagger in"),
        ("tag model absent.txt", "absent.txt"),
        ("evaluate model test.txt --predictions test.txt", "would replace"),
        ("evaluate model test.txt --predictions a.png --plot a.png", "its own file"),
        ("evaluate model . --predictions test.txt", "would replace"),
        ("evaluate model . --predictions train.txt", "would replace"),
        ("evaluate model absent.txt", "No file, folder or corpus named 'absent.txt'"),
        ("train --corpus demo --out new --potential lan", "is an encoder"),
        ("study potentials -p seeds", "-p KEY VALUE"),
        ("study potentials -p sedes 3", "seeds"),
        ("study potential", "layers, potentials, pretrained"),
    ],
)
def test_a_mistake_exits_with_2_and_a_line_or_two(home, monkeypatch, capsys, arguments, reason):
    monkeypatch.chdir(home)
    monkeypatch.delenv("WORKBENCH_DATA", raising=False)
    assert run(*arguments.split()) == 2
    printed = capsys.readouterr()
    assert reason in printed.err
    assert len(printed.err.splitlines()) <= 2
    assert not printed.out
    assert not (home / "new").exists()
