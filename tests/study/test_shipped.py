"""Each study that we ship has the runs of its profile, and the tables of those runs."""

import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

from benchmarks.results import FIGURES, ROOT
from tests.study.helpers import RELEASED
from tests.study.notebooks import NOTEBOOKS, profile, run_cells
from workbench import InputError
from workbench.runs.store import SETTING_COLUMNS
from workbench.settings.config import recorded
from workbench.study.notebook import runner
from workbench.study.notebook.exports import exports
from workbench.study.notebook.merging import grid_configs
from workbench.study.notebook.run_files import read_exports, read_trials
from workbench.study.report import Report
from workbench.study.show.findings import difference_text
from workbench.study.show.names import named_trials
from workbench.study.tables import score_table

SHIPPED = sorted(
    (name, path.parent.name)
    for name in ("laptop", "whole")
    for path in FIGURES.glob(f"{name}/*/runs.csv")
)
INTERVAL = re.compile(r"[+-][\d.]+ \[[+-][\d.]+, [+-][\d.]+\]")
each_study = pytest.mark.parametrize(("name", "study"), SHIPPED)


def has(run, setting, value):
    if setting in str(run.get("chosen_settings")).split():
        return setting != "hidden_size" or run[setting] >= value  # matching only widens
    if setting == "constraints" and run["metric"] == "accuracy":
        return run[setting] == "none"  # there are no spans to keep well formed
    return run[SETTING_COLUMNS[setting]] == value


def test_the_results_page_has_the_verdicts_and_command_of_each():
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    assert SHIPPED
    for name, study in SHIPPED:
        assert f"<!-- verdicts {name}/{study} -->" in page
        assert f"workbench study {study} --profile {name}" in page


@pytest.mark.parametrize("study", runner.built_in_studies())
def test_a_notebook_ends_with_the_intervals_of_the_shipped_runs_or_says_there_are_none(study):
    last = NOTEBOOKS[study].cells[-1]
    assert last.metadata.tags == ["real-answer"]
    folders = [f"{name}/{study}" for name, own in SHIPPED if own == study]
    if not folders:
        assert "results.md#not-run" in last.source
        return
    assert re.search(r"-p redraw figures/([\w/]+)", last.source)[1] in folders
    quoted = set(INTERVAL.findall(last.source))
    assert quoted
    assert quoted <= shipped_intervals()


def test_the_readme_quotes_only_intervals_of_the_shipped_runs():
    quoted = set(INTERVAL.findall((ROOT / "README.md").read_text(encoding="utf-8")))
    assert quoted
    assert quoted <= shipped_intervals()


def shipped_intervals():
    tables = (pd.read_csv(FIGURES / name / study / "contrasts.csv") for name, study in SHIPPED)
    return {difference_text(row) for table in tables for _, row in table.iterrows()}


def test_our_runs_are_found_from_any_folder_unless_the_user_has_their_own():
    folder = Path("figures/whole/potentials")
    assert Report(redraw=folder, out="out").parameters.redraw == FIGURES / "whole/potentials"
    shutil.copytree(RELEASED / "layers", folder)
    assert Report(redraw=folder, out="out").parameters.redraw.resolve() == folder.resolve()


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
    models = named_trials(read_trials(RELEASED / study))["model"]
    assert {model.partition(", ")[2] for model in models} == variants


@pytest.mark.slow
def test_a_setting_moves_into_the_models_names(monkeypatch):
    monkeypatch.setattr(Report, "figure", lambda *_: None)
    report = Report(redraw=RELEASED / "layers", out="out")
    assert "vanilla, layers 3" in score_table(report.run(variants="layers")).plain()
    with pytest.raises(InputError, match="setting of a model 'fraction'"):
        report.run(variants=["fraction"])


def test_a_corpus_without_vectors_makes_no_variants():
    trials = named_trials(read_trials(RELEASED / "edge_features"))
    variants = trials[trials["model"].str.contains("vectors")]
    assert set(variants["model"]) == {"edge-1, vectors none"}
    assert set(variants["corpus"]) == {"conll2000"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "study"),
    [pytest.param(*one, marks=[pytest.mark.thorough] * (one[0] == "whole")) for one in SHIPPED],
)
def test_the_notebook_draws_the_same_tables_from_the_runs(name, study, monkeypatch):
    monkeypatch.setattr(Report, "figure", lambda *_: None)  # slow to save, and not compared
    folder = FIGURES / name / study
    run_cells(study, **profile(name, study) | {"redraw": folder, "out": study})
    for table in ("runs.csv", "curves.csv", "trials.csv", "contrasts.csv", "verdicts.csv"):
        pd.testing.assert_frame_equal(pd.read_csv(folder / table), pd.read_csv(Path(study, table)))


@each_study
@pytest.mark.slow
def test_the_runs_are_the_profiles_whole_grid_and_share_a_revision(name, study, monkeypatch):
    configs = []
    monkeypatch.setattr(
        Report,
        "plan",
        lambda self, *grids, **_: configs.extend(grid_configs(self.parameters, grids)),
    )
    run_cells(study, until="plan", **profile(name, study))
    runs = [record.run for record in read_exports(FIGURES / name / study)]
    matched = set()
    for config in configs:
        # What waits for the corpus, such as the recipe's epochs, is None here.
        # Only what the study sets: the defaults and the code may have moved on.
        given = {setting: recorded(config)[setting] for setting in config.model_fields_set}
        wanted = {setting: value for setting, value in given.items() if value is not None}
        alike = [run["key"] for run in runs if all(has(run, *one) for one in wanted.items())]
        assert alike
        matched.update(alike)
    assert len(matched) == len(runs)
    assert all(run["test"] > 0 for run in runs)
    assert len({run["training_revision"] for run in runs}) == 1


@pytest.mark.slow
@pytest.mark.parametrize("study", runner.built_in_studies())
def test_confirm_plans_the_shipped_runs_and_no_search(study, monkeypatch, capsys):
    if not (names := [name for name, own in SHIPPED if own == study]):
        with pytest.raises(InputError, match=r"has no confirm profile\. Give --profile quick, lap"):
            runner.run_study(study, profile="confirm")
        return
    shipped = pd.read_csv(FIGURES / names[0] / study / "runs.csv")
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
