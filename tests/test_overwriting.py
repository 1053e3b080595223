"""One rule for every command: a file is replaced only with --overwrite, and an input never."""

import shutil
import sys
from pathlib import Path

import pytest

from tests.test_cli import run

SAVED = Path(__file__).parent / "tagging/saved/format-2"
GOLD = "Mara B-PER\nleft O\n\nOwls O\nhunt O\n"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAVED / "vectors", "model")
    Path("gold.conll").write_text(GOLD)


@pytest.mark.parametrize(
    "command",
    [
        "convert gold.conll mine.conll",
        "tag model gold.conll --out mine.conll",
        "tag model gold.conll --to jsonl --out mine.jsonl",
        "suggest model gold.conll --out mine.conll",
        "evaluate model gold.conll --predictions model/mine.txt",
        "evaluate model gold.conll --plot mine.svg",
    ],
)
def test_a_file_is_replaced_only_when_asked(command, capsys):
    (out := Path(command.split()[-1])).write_text("corrections")
    assert run(*command.split()) == 2
    printed = capsys.readouterr()
    assert (out.read_text(), printed.out, "--overwrite" in printed.err) == ("corrections", "", True)
    assert run(*command.split(), "--overwrite") == 0
    assert "Mara" in out.read_text() or "<svg" in out.read_text()


def test_a_folder_is_replaced_when_asked_but_nothing_else_in_it_is_deleted(capsys):
    command = ("convert", "gold.conll", "docs", "--to", "brat")
    assert run(*command) == 0
    [marks] = Path("docs").glob("*.ann")
    marks.write_text("corrections")
    assert (run(*command), marks.read_text()) == (2, "corrections")
    assert (run(*command, "--overwrite"), marks.read_text()) == (0, "T1\tPER 0 4\tMara\n")
    Path("docs/notes.md").write_text("mine")
    assert (run(*command, "--overwrite"), Path("docs/notes.md").read_text()) == (2, "mine")
    assert "would delete" in capsys.readouterr().err


@pytest.mark.parametrize(
    "command",
    [
        "convert numbers.jsonl labels.txt",
        "evaluate model numbers.jsonl --predictions labels.txt",
        "convert - gold.conll",
        "tag model --out gold.conll",
        "tag model gold.conll --out link.conll",
        "suggest model gold.conll --to conll --out model/tagger.json",
        "tag tuned gold.conll --json --out {bert}/config.json",
        "export tuned {bert}",
    ],
)
def test_an_input_is_never_replaced(command, monkeypatch, capsys):
    Path("numbers.jsonl").write_text('{"tokens": ["Mara", "left"], "ner_tags": [1, 0]}\n')
    Path("labels.txt").write_text("O\nB-PER\n")
    Path("link.conll").symlink_to("gold.conll")
    [bert] = Path(shutil.copytree(SAVED / "fine-tuned", "tuned")).glob("bert-*")
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    with Path("gold.conll").open() as given:
        monkeypatch.setattr(sys, "stdin", given)
        assert run(*command.format(bert=bert).split(), "--overwrite") == 2
    assert "would replace the input" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_device_needs_no_flag():
    assert run("convert", "gold.conll", "/dev/null", "--to", "conll") == 0
