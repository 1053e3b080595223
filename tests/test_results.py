"""The results in the manual are those of the committed run tables, and those of the profiles."""

import pandas as pd
import pytest
import yaml

from benchmarks.results import PAGES, ROOT, TABLES, filled

PROFILES = sorted(
    path
    for name in ("best", "checks", "converge")
    for path in ROOT.glob(f"notebooks/profiles/{name}/*")
)


def test_the_pages_have_every_table_as_the_runs_give_it():
    pages = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [name for name in TABLES if f"<!-- {name} " not in pages] == []
    assert filled(pages) == pages, "run python -m benchmarks.results"


@pytest.mark.parametrize("path", PROFILES, ids=lambda path: path.stem)
def test_a_run_table_has_the_settings_of_its_profile(path):
    profile = yaml.safe_load(path.read_text(encoding="utf-8"))
    runs = pd.read_csv(ROOT / profile["out"] / "runs.csv")
    wanted = profile.get("settings", {}) | {name: profile[name] for name in ("inputs", "recipe")}
    runs = runs.assign(start_spread=runs.get("start_spread", 0.0))  # the first release had none
    assert runs[list(wanted)].drop_duplicates().to_dict("records") == [wanted]
    assert set(runs["corpus"] + ":" + runs["task"]) == {profile["corpora"]}
    assert set(runs["seed"]) == set(range(1, profile["seeds"] + 1))
