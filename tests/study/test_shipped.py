"""Each study in figures/laptop/ has the runs of its profile, and the tables of those runs."""

import json
from pathlib import Path

import pandas as pd
import pytest

from benchmarks.results import FIGURES, ROOT
from tests.study.notebooks import profile, run_cells
from workbench.study.grid import grid_configs
from workbench.study.report import Report
from workbench.runs.store import read_exports
from workbench.tagging.setup import settings
from workbench.training.run import TRAINING_REVISION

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
    for table in [*folder.glob("*.md"), *folder.glob("*.tex")]:
        assert table.read_text("utf-8") == Path("again", table.name).read_text("utf-8")


@each_study
def test_the_runs_are_the_profiles_whole_grid_under_todays_training(study, monkeypatch):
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
        wanted = {name: value for name, value in settings(config).items() if value is not None}
        wanted |= {"device": "cpu", "backend": "numba"}
        wanted["potential_options"] = json.dumps(config.potential_options)
        [key] = [run["key"] for run in runs if wanted.items() <= run.items()]
        matched.add(key)
    assert len(matched) == len(runs)
    assert all(run["test"] > 0 and run["training_revision"] == TRAINING_REVISION for run in runs)
