"""A setting can be retired, and what was stored with it still opens."""

import json
import shutil
from pathlib import Path

import pytest

from workbench import InputError, Tagger
from workbench.annotation.decisions import Decisions, read_decisions
from workbench.settings import migration
from workbench.study.search.winners import read_winners

OLD = Path(__file__).parents[1] / "tagging/saved/format-1/vectors"


@pytest.fixture
def retire():
    yield migration.RETIRED.add
    migration.RETIRED.discard("warmth")


def test_a_tagger_with_an_unknown_setting_is_newer_unless_that_was_retired(retire, tmp_path):
    path = shutil.copytree(OLD, tmp_path / "tagger") / "tagger.json"
    stored = json.loads(path.read_bytes())
    path.write_text(json.dumps(stored | {"settings": stored["settings"] | {"warmth": 3}}))
    with pytest.raises(InputError, match="warmth, which is newer"):
        Tagger.load(path.parent)
    retire("warmth")
    assert Tagger.load(path.parent).tag("Mara left") == Tagger.load(OLD).tag("Mara left")


def test_winners_and_reviews_lose_a_retired_setting_and_nothing_else(retire, tmp_path):
    retire("warmth")
    both, named = {"warmth": 3, "rank": 4}, {"corpus": "demo", "task": "ner", "model": "vanilla"}
    [winner] = read_winners([named | {"at": both, "settings": both, "searched": list(both)}])
    assert winner == named | {"at": {"rank": 4}, "settings": {"rank": 4}, "searched": ["rank"]}
    Decisions(made_with=both).write(tmp_path)
    assert read_decisions(tmp_path).made_with == {"rank": 4}
