"""A study replaces only its own files, and leaves none that disagree."""

import json
from pathlib import Path

import pandas as pd
import pytest

from tests.study.helpers import TINY, write_corpus
from tests.study.notebooks import run_cells
from workbench import InputError
from workbench.study.notebook.command import TOLD, Told
from workbench.study.notebook.exports import exports
from workbench.study.notebook.runner import run_study
from workbench.study.search.winners import write_winners

SMALL = {"corpora": "mine", "potentials": "vanilla", "settings": TINY, "seeds": 1, "jobs": 1}


@pytest.fixture(autouse=True)
def mine(in_an_empty_folder):
    write_corpus(Path("mine"))
    Path("out").mkdir()


@pytest.mark.parametrize("name", ["scores.csv", "runs.csv", "verdicts.tex", "differences.png"])
def test_a_users_file_is_refused_before_training(name, trained):
    Path("out", name).write_text("mine")
    with pytest.raises(InputError, match=f"{name} would be replaced"):
        run_cells("potentials", out="out", **SMALL)
    assert (trained, Path("out", name).read_text()) == ([], "mine")


def test_so_is_their_notebook():
    Path("out/potentials.ipynb").write_text("mine")
    with pytest.raises(InputError, match=r"potentials\.ipynb would be replaced"):
        run_study("potentials", out=Path("out"))


@pytest.mark.slow
def test_a_second_run_in_the_lab_leaves_no_page_of_the_first_and_stops_at_an_edit(capsys):
    run_cells("concat", out="out", **SMALL)
    for name in ("concat.ipynb", "concat.html"):
        exports(Path("out")).write_text(name, "one seed")
    run_cells("concat", out="out", **SMALL | {"seeds": 2})
    assert len(pd.read_csv("out/runs.csv")) == 2
    assert not list(Path("out").glob("concat.*"))
    assert "concat.html showed earlier runs" in capsys.readouterr().out
    with Path("out/scores.md").open("a") as file:
        file.write("My remark")
    with pytest.raises(InputError, match=r"scores\.md would be replaced"):
        run_cells("concat", out="out", **SMALL)


@pytest.mark.slow
def test_a_study_on_a_users_file_leaves_the_quick_studys_folder_alone():
    run_cells("concat", **SMALL)
    assert Path("figures/own/mine/concat/scores.csv").exists()
    assert not Path("figures/quick").exists()


@pytest.mark.slow
def test_overwrite_replaces_an_edited_table(monkeypatch):
    Path("out/scores.csv").write_text("mine")
    monkeypatch.setenv(
        TOLD, json.dumps(Told(overwrite=True))
    )  # as `workbench study --overwrite` tells its kernel
    run_cells("concat", out="out", **SMALL)
    assert len(pd.read_csv("out/scores.csv")) == 1


def test_winners_replace_only_winners():
    for _ in range(2):
        write_winners(Path("winners.yaml"), [{"model": "vanilla"}])
    Path("settings.yaml").write_text("epochs: 3")
    with pytest.raises(InputError, match="holds no tuned settings"):
        write_winners(Path("settings.yaml"), [])
