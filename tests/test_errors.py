"""What a notebook shows of errors, warnings and interrupts."""

import ast
import logging
import os
import re
import signal
from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest

import workbench
from workbench import InputError, RunConfig, Study, load_corpus, train
from workbench.errors import IN_A_TERMINAL, for_a_notebook
from workbench.runs import workers
from workbench.training.trainer import Trainer
from workbench.widgets import markup

TINY = RunConfig(inputs="word", word_size=8, hidden_size=8, rank=4, epochs=3, fraction=0.02)


@pytest.fixture
def notebook(monkeypatch):
    monkeypatch.setattr("IPython.get_ipython", object)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Check --task and --label-column.", "Check task= and label_column=."),
        ("Give --word-column 1 --label-column -1.", "Give word_column=1, label_column=-1."),
        ("Give --label-column ner_tags.", 'Give label_column="ner_tags".'),
        ("Give --label-column 2 or --label-column 3.", "Give label_column=2 or label_column=3."),
        ("--task upos, xpos or ner, or drop it", 'task="upos", "xpos" or "ner", or drop it'),
        ("The file's many: give --set scheme=iob2.", 'The file\'s many: give scheme="iob2".'),
        ("Unknown --encoding 'x'.", "Unknown encoding='x'."),
        ("'a --task b' and \"it's --to\": --task", "'a --task b' and \"it's --to\": task="),
        (r"'\' --task ner…. Drop --task.", r"'\' --task ner…. Drop task=."),
        ("a/--task b, --task.txt, --tests, `a --format b`", None),
    ],
)
def test_flags_become_keywords_and_a_users_text_stays(notebook, message, shown):
    assert for_a_notebook(message) == (shown or message)


def test_no_message_keeps_a_flag(notebook):
    package = Path(workbench.__file__).parent
    commands_only = [*package.glob("cli/*"), *package.glob("study/**/*"), package / "errors.py"]
    messages = [
        node.value
        for file in set(package.rglob("*.py")) - set(commands_only)
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and re.search(r"(^|[ (])--[a-z]", str(node.value))
    ]
    assert len(messages) > 50
    left = {flag for one in messages for flag in re.findall(r"--[\w-]+", for_a_notebook(one))}
    assert left == {"--local-dir"}, "Give each new flag its Python name in errors.py."


@pytest.mark.parametrize("where", ["notebook", "study command", "command"])
def test_only_a_notebook_rewords_errors_and_warnings(where, request, monkeypatch, caplog, tmp_path):
    if where != "command":
        request.getfixturevalue("notebook")
    if where == "study command":
        monkeypatch.setenv(IN_A_TERMINAL, "1")
    (file := tmp_path / "a.txt").write_text("a B-X\nb O\n\n" * 20)
    with pytest.raises(InputError, match="--label-column") as raised:
        load_corpus(file, label_column=7)
    logging.getLogger("workbench").warning("Left out: %s", raised.value)
    error = raised.value
    for text in (*error._render_traceback_(), caplog.text, markup.warning(error)):
        assert ("label_column=" if where == "notebook" else "--label-column") in text


def test_an_interrupt_takes_one_line_and_promises_only_what_a_rerun_does(monkeypatch, tmp_path):
    epoch, begun = Trainer.epoch, []

    def interrupted_once(trainer, tick):
        begun.append(len(trainer.state.history) + 1)
        if begun == [1, 2]:
            raise KeyboardInterrupt
        return epoch(trainer, tick)

    monkeypatch.setattr(Trainer, "epoch", interrupted_once)
    study = Study(TINY, store=tmp_path)
    for work, again in ((study.run, [2, 3]), (lambda: train(TINY), [1, 2, 3])):
        begun.clear()
        with pytest.raises(KeyboardInterrupt) as raised:
            work()
        (line,) = raised.value._render_traceback_()
        work()
        assert begun[2:] == again
        assert ("again to go on" in line) == (again[0] > 1)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal mask")
def test_an_interrupt_does_not_reach_a_worker_that_is_starting(monkeypatch):
    monkeypatch.setattr(workers, "_pack", lambda job: 1)
    monkeypatch.setattr(workers, "_execute_packed", max)
    monkeypatch.setattr(workers, "_follow", abs)  # so that it need not import torch
    before = set(psutil.Process().children())
    with ExitStack() as ending:
        future = workers.own_process(workers.Slot(1, None), ending)(None, 2)
        for child in set(psutil.Process().children()) - before:
            child.send_signal(signal.SIGINT)
        assert future.result(timeout=120) == 2
