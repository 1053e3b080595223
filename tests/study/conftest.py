import pytest

from tests.study.helpers import TINY, write_corpus
from workbench import RunConfig
from workbench.encoders.registry import ENCODERS
from workbench.potentials.registry import POTENTIALS


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """With no real corpora in reach, one thread a worker, and no class left registered."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WORKBENCH_DATA", raising=False)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    yield
    for known in (POTENTIALS, ENCODERS):
        for name in known.keys() - set(known.built_in):
            del known[name]


@pytest.fixture
def config(tmp_path):
    write_corpus(tmp_path / "mine")
    return RunConfig(corpus="mine", inputs="word", potential="vanilla", device="cpu", **TINY)


@pytest.fixture
def trained(monkeypatch):
    """The (potential, seed) of each run that this process trains."""
    from workbench.runs import job

    calls, fit = [], job.fit

    def counted(config, *arguments, **options):
        calls.append((config.potential, config.seed))
        return fit(config, *arguments, **options)

    monkeypatch.setattr(job, "fit", counted)
    return calls
