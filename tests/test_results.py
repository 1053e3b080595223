"""The results in the manual are those of the committed run tables, and those of the profiles."""

import pandas as pd
import pytest
import yaml

from benchmarks.results import PAGES, ROOT, TABLES, filled
from workbench.runs.store import SETTING_COLUMNS

PROFILES = sorted(
    path
    for name in ("best", "checks", "converge")
    for path in ROOT.glob(f"notebooks/profiles/{name}/*")
    if path.stem != "longer"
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


def test_the_longer_runs_are_their_profiles_and_differ_from_first_trials_only_in_epochs():
    profile = yaml.safe_load((ROOT / "notebooks/profiles/checks/longer.yaml").read_text("utf-8"))
    runs = pd.read_csv(ROOT / profile["out"] / "runs.csv")
    trials = pd.read_csv(ROOT / "figures/whole/potentials/trials.csv").query("trial == 0")
    assert len(runs) == len(profile["corpora"]) * len(profile["potentials"]) * profile["seeds"]
    assert set(runs["model"]) == set(profile["potentials"])
    for entry in profile["corpora"]:
        own = runs[runs["corpus"] == entry["corpus"]]
        assert own[list(entry)].drop_duplicates().to_dict("records") == [entry]
    cell = ["corpus", "model", "seed"]
    settings = sorted({*SETTING_COLUMNS.values(), "data", "code_hash"} - {*cell})
    long = runs.set_index(cell)[settings]
    short = trials.set_index(cell).loc[long.index, settings]
    pd.testing.assert_frame_equal(long, short.assign(epochs=2 * short["epochs"]), check_dtype=False)
