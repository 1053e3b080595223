"""`workbench study my.ipynb`."""

from pathlib import Path

import nbformat
import pandas as pd
import pytest

from tests.study.helpers import TINY, WINDOW, write_corpus
from tests.study.notebooks import run_cells
from tests.test_cli import run
from workbench import InputError, RunConfig, Study
from workbench.runs.store import Store
from workbench.study.report import Report

CELLS = [
    f"seeds: int = 1\nsettings = {TINY}",
    """
from workbench.study.claims import Claim, effect
from workbench.study.report import Report
from workbench.study.tables import score_table

report = Report(corpora="mine", seeds=seeds, settings=settings, jobs=2)
report.plan({"encoder": ["bilstm", "window"], "constraints": ["none", "decode"]})
runs = report.run()
report.table("scores", score_table(runs))
helps = effect("vanilla", "constraints", "decode", "none")
report.verdicts(runs, Claim("Constraints help", [helps]))
""",
]


def write_notebook(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    cells[0].metadata["tags"] = ["parameters"] * (len(cells) > 1)
    theirs = {"kernelspec": {"name": "their-env", "display_name": "Theirs"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=theirs), "my.ipynb")


@pytest.mark.slow
def test_it_runs_with_parameters_an_imported_encoder_and_workers(capsys):
    write_corpus(Path("mine"))
    write_notebook(*CELLS)
    Path("it's mine").mkdir()
    Path("it's mine/window.py").write_text(WINDOW)
    options = ("-p", "seeds", 2, "-p", "epochs", 1, "--import", "it's mine/window.py")
    Path("there").mkdir()
    for name in ("scores.csv", "my.html"):
        Path("there", name).write_text("mine")
    assert run("study", "my.ipynb", *options, "--out", "there", "--overwrite") == 0
    runs = pd.read_csv("there/runs.csv")
    assert (len(runs), {*runs["epochs"]}, {*runs["hidden_size"]}) == (8, {1}, {10})
    assert len(pd.read_csv("there/scores.csv")) == 4
    means = runs.groupby("constraints")["test"].mean()
    [difference] = pd.read_csv("there/verdicts.csv")["difference"]
    assert difference == pytest.approx(means["decode"] - means["none"])
    assert {"my.ipynb", "my.html", "scores.tex"} <= {path.name for path in Path("there").iterdir()}
    assert "window" in capsys.readouterr().out


@pytest.mark.slow
def test_a_dry_run_stops_a_plain_study_before_it_trains(capsys):
    write_notebook(
        "import workbench as w\nw.Study(w.RunConfig(), seed=[1, 2]).run()\nopen('x', 'w')"
    )
    assert run("study", "my.ipynb", "--dry-run") == 0
    assert "2 runs: 0 done, 2 to do" in capsys.readouterr().out
    assert [path.name for path in Path().iterdir()] == ["my.ipynb"]


@pytest.mark.parametrize(
    ("cells", "arguments", "message"),
    [
        (CELLS, "absent.ipynb", "Cannot read absent.ipynb"),
        (CELLS, "broken.ipynb", "not a Jupyter notebook"),
        (CELLS, "my.ipynb -p sedes 2", "Choose from: seeds, settings"),
        (CELLS, "my.ipynb --profile paper", "has no paper profile"),
        (CELLS, "my.ipynb --out .", "my.ipynb would be replaced"),
        (CELLS, "my.ipynb --out . --overwrite", "would replace the input"),
        (CELLS[1:], "my.ipynb -p seeds 2", "tag the notebook's cell"),
    ],
)
def test_a_mistake_is_named(cells, arguments, message, capsys):
    write_notebook(*cells)
    Path("broken.ipynb").write_text("print(1)")
    assert run("study", *arguments.split()) == 2
    assert message in capsys.readouterr().err


def planned(report):
    report.plan({"potential": ["vanilla"]})
    return list(report.study.plan()["key"])


def test_a_report_plans_the_runs_of_study_and_says_what_it_sets(capsys):
    write_corpus(Path("mine"))
    config = RunConfig(corpus="mine", potential="vanilla")
    assert planned(Report(corpora="mine", seeds=1)) == list(Study(config).plan()["key"])
    report = run_cells("concat", until="plan", corpora="mine", potentials="vanilla", seeds=1)
    printed = capsys.readouterr().out.rpartition("Every run has ")[2].partition(".\n")[0]
    assert "recipe='fair'" in printed
    assert list(Study(eval(printed)).plan()["key"]) == list(report["report"].study.plan()["key"])
    with pytest.raises(InputError, match="Unknown parameter 'seed'"):
        Report(seed=1)


def test_a_report_implies_nothing_that_the_notebooks_variables_lack():
    theirs = {"corpora": "demo", "inputs": "word", "seeds": 1, "unrelated": 3}
    assert planned(Report(theirs)) == planned(Report(inputs="word", seeds=1))


def test_settings_are_merged_in_the_manuals_order():
    def rank(**given):
        (report := Report(seeds=1, **given)).plan({"model": ["d-trilinear"]})
        return report.study.plan()["rank"].item()

    layers = {
        "corpora": {"corpus": "demo", "rank": 5},
        "settings": {"rank": 6},
        "tuned": [
            {"corpus": "demo", "task": "ner", "model": "d-trilinear", "settings": {"rank": 7}}
        ],
    }
    assert [rank(**dict([*layers.items()][:count])) for count in range(4)] == [32, 5, 6, 7]


@pytest.mark.slow
def test_the_commands_flags_reach_a_notebook_that_does_not_name_them(capsys):
    write_corpus(Path("mine"))
    write_notebook(f"import workbench as w\nw.Study(w.RunConfig(corpus='mine', **{TINY})).run()")
    assert run("study", "my.ipynb", "--store", "elsewhere", "--jobs", 1) == 0
    assert (len(Store("elsewhere").records()), Path("runs").exists()) == (1, False)
