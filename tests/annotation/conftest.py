import pytest

from tests.annotation.helpers import QUICK, conll, notes
from workbench import RunConfig, train


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    """The folder of a tagger that knows `notes` well."""
    home = tmp_path_factory.mktemp("model")
    (home / "notes.conll").write_text(conll(notes()), encoding="utf-8")
    config = RunConfig(corpus=home / "notes.conll", **QUICK | {"epochs": 10})
    train(config, progress=False).tagger.save(home / "tagger")
    return home / "tagger"
