"""Each study in figures/laptop/ has the runs of its profile, and the tables of those runs."""

from pathlib import Path

import pandas as pd
import pytest

from benchmarks.results import FIGURES, ROOT
from tests.study.notebooks import profile, run_cells
from workbench import InputError
from workbench.settings.config import recorded
from workbench.study.notebook import runner
from workbench.study.notebook.exports import exports
from workbench.study.notebook.merging import grid_configs
from workbench.study.notebook.run_files import read_exports, read_trials
from workbench.study.report import Report
from workbench.study.show.names import named_trials
from workbench.study.tables import score_table

SHIPPED = sorted(path.parent.name for path in FIGURES.glob("laptop/*/runs.csv"))
each_study = pytest.mark.parametrize("study", SHIPPED)


def has(run, name, value):
    if name == "hidden_size" and name in str(run.get("chosen_settings")).split():
        return run[name] >= value  # matching only widens
    return run[name] == value or name == "constraints"  # one training has both decodings


def test_the_results_page_has_the_verdicts_and_command_of_each():
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    assert SHIPPED
    for study in SHIPPED:
        assert f"<!-- verdicts {study} -->" in page
        assert f"workbench study {study} --profile laptop" in page


def test_a_profile_may_replace_the_files_that_it_shipped():
    for folder in (path.parent for path in FIGURES.glob("*/*/runs.csv")):
        if folder.parent.name != "quick":
            names = [path.name for path in folder.glob("[!.]*")]
            assert exports(folder).foreign(names) == [], folder


@pytest.mark.parametrize(
    ("study", "variants"),
    [
        ("pretrained", {"", "constrained", "fine-tuned", "fine-tuned, constrained"}),
        ("transformer", {"", "encoder transformer"}),  # and not the start that follows from it
    ],
)
def test_a_search_is_named_by_what_the_study_varied(study, variants):
    models = named_trials(read_trials(FIGURES / "laptop" / study))["model"]
    assert {model.partition(", ")[2] for model in models} == variants


@pytest.mark.slow
def test_a_setting_moves_into_the_models_names(monkeypatch):
    monkeypatch.setattr(Report, "figure", lambda *_: None)
    report = Report(redraw=FIGURES / "laptop/layers", out="out")
    assert "vanilla, layers 3" in score_table(report.run(variants="layers")).plain()
    with pytest.raises(InputError, match="setting of a model 'fraction'"):
        report.run(variants=["fraction"])


def test_a_corpus_without_vectors_makes_no_variants():
    trials = named_trials(read_trials(FIGURES / "laptop/edge_features"))
    variants = trials[trials["model"].str.contains("vectors")]
    assert set(variants["model"]) == {"edge-1, vectors none"}
    assert set(variants["corpus"]) == {"conll2000"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "study",
    [s if s == "potentials" else pytest.param(s, marks=pytest.mark.thorough) for s in SHIPPED],
)
def test_the_notebook_draws_the_same_tables_from_the_runs(study, monkeypatch):
    monkeypatch.setattr(Report, "figure", lambda *_: None)  # slow to save, and not compared
    folder = FIGURES / "laptop" / study
    run_cells(study, **profile("laptop", study) | {"redraw": folder, "out": study})
    names = sorted(path.name for path in Path(study).glob("*.csv"))
    assert names == sorted(path.name for path in folder.glob("*.csv"))
    for name in names:
        pd.testing.assert_frame_equal(pd.read_csv(folder / name), pd.read_csv(Path(study, name)))
    for table in [*folder.glob("*.md"), *folder.glob("*.tex")]:
        assert table.read_text("utf-8") == Path(study, table.name).read_text("utf-8")


@each_study
@pytest.mark.slow
def test_the_runs_are_the_profiles_whole_grid_and_name_their_revision(study, monkeypatch):
    configs = []
    monkeypatch.setattr(
        Report,
        "plan",
        lambda self, *grids, **_: configs.extend(grid_configs(self.parameters, grids)),
    )
    run_cells(study, until="plan", **profile("laptop", study))
    runs = [record.run for record in read_exports(FIGURES / "laptop" / study)]
    matched = set()
    for config in configs:
        # What waits for the corpus, such as the recipe's epochs, is None here.
        # Only what the study sets: the defaults and the code may have moved on.
        given = {name: recorded(config)[name] for name in config.model_fields_set}
        wanted = {name: value for name, value in given.items() if value is not None}
        alike = [run["key"] for run in runs if all(has(run, *one) for one in wanted.items())]
        assert alike
        matched.update(alike)
    assert len(matched) == len(runs)
    assert all(run["test"] > 0 for run in runs)
    [revision] = {run["training_revision"] for run in runs}
    assert f"Training revision: {revision}." in (
        FIGURES / "laptop" / study / "verdicts.md"
    ).read_text("utf-8")


@pytest.mark.slow
@each_study
def test_confirm_plans_the_shipped_runs_and_no_search(study, monkeypatch, capsys):
    shipped = pd.read_csv(FIGURES / "laptop" / study / "runs.csv")
    if "trials" not in shipped or not shipped["trials"].any():
        with pytest.raises(InputError, match="has no confirm profile"):
            runner.run_study(study, profile="confirm")
        return
    given = {}
    monkeypatch.setattr(runner, "execute", lambda _, __, values, *___: given.update(values) or 0)
    runner.run_study(study, profile="confirm", parameters={"seeds": 1})
    planned = run_cells(study, until="plan", **given)["report"].study.plan()
    assert Path(given["out"]) == Path("figures/own/confirm", study)
    assert "there is no search" in capsys.readouterr().out
    # A matched width waits for the corpus.
    numbers = ["trials", *{*" ".join(shipped["chosen_settings"]).split()} - {"hidden_size"}]
    columns = ["corpus", "model", "recipe", "encoder", *numbers]
    assert planned["tuned"].all()
    ours, theirs = (
        runs[columns]
        .astype(dict.fromkeys(numbers, float))
        .drop_duplicates()  # with no corpus at hand, a plan cannot tell that constraints are idle
        .sort_values(columns, ignore_index=True)
        for runs in (planned, shipped[shipped["seed"] == 1])
    )
    pd.testing.assert_frame_equal(ours, theirs, check_dtype=False)
