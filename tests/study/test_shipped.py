"""Each study in figures/laptop/ has the runs of its profile, and the tables of those runs."""

from pathlib import Path

import pandas as pd
import pytest

from benchmarks.results import FIGURES, ROOT
from tests.study.notebooks import profile, run_cells
from workbench.study.grid import grid_configs
from workbench.study.report import Report
from workbench.study.runs import model_name
from workbench.tagging.training import TRAINING_REVISION

SHIPPED = sorted(path.parent.name for path in FIGURES.glob("laptop/*/runs.csv"))
each_study = pytest.mark.parametrize("study", SHIPPED)


def test_the_results_page_has_the_verdicts_and_command_of_each():
    page = (ROOT / "docs/results.md").read_text(encoding="utf-8")
    assert SHIPPED
    for study in SHIPPED:
        assert f"<!-- verdicts {study} -->" in page
        assert f"workbench study {study} --profile laptop" in page


@each_study
def test_the_notebook_draws_the_same_tables_from_the_runs(study):
    folder = FIGURES / "laptop" / study
    run_cells(study, **profile("laptop", study) | {"redraw": folder, "out": "again"})
    names = sorted(path.name for path in Path("again").glob("*.csv"))
    assert names == sorted(path.name for path in folder.glob("*.csv"))
    for name in names:
        pd.testing.assert_frame_equal(pd.read_csv(folder / name), pd.read_csv(Path("again", name)))


@each_study
def test_the_runs_are_the_profiles_whole_grid_under_todays_training(study, monkeypatch):
    configs = []
    monkeypatch.setattr(
        Report,
        "plan",
        lambda self, *grids, **_: configs.extend(grid_configs(self.parameters, grids)),
    )
    run_cells(study, until="plan", **profile("laptop", study))
    runs = pd.read_csv(FIGURES / "laptop" / study / "runs.csv")
    wanted = pd.DataFrame(
        config.model_dump() | {"model": model_name(config.model_dump())} for config in configs
    )
    columns = ["corpus", "task", "inputs", "fraction", "model", "seed"]
    assert set(map(tuple, runs[columns].values)) == set(map(tuple, wanted[columns].values))
    assert runs["test"].notna().all()
    assert set(runs["training_revision"]) == {TRAINING_REVISION}
