"""The manual's Python examples run as written: each page's blocks, in order, as one script."""

import os
import re
import runpy
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest

from workbench import RunConfig, train
from workbench.data.sources import REGISTERED
from workbench.encoders.table import ENCODERS
from workbench.potentials.table import POTENTIALS

ROOT = Path(__file__).parents[2]


def blocks(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M)


def obstacle(block):
    if "SLURMCluster" in block:
        return "needs a Slurm cluster"
    if "torchcrf" in block and not find_spec("torchcrf"):
        return "needs the benchmarks extra"
    if "from_pretrained" in block and not os.environ.get("WORKBENCH_TEST_DOWNLOADS"):
        return "downloads a model from Hugging Face; set WORKBENCH_TEST_DOWNLOADS=1"
    return None


PAGES = [page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if blocks(page)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Holds what the manual's shell commands make before its Python reads it."""
    folder = tmp_path_factory.mktemp("examples")
    (folder / "mine.txt").write_text("Zoë B-PER\nTarn I-PER\nsang O\n", encoding="utf-8")
    config = RunConfig(corpus="demo", epochs=1, hidden_size=8)
    train(config, progress=False).tagger.save(folder / "taggers/demo")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, folder, monkeypatch):
    runnable = [block for block in blocks(page) if not obstacle(block)]
    if not runnable:
        pytest.skip(obstacle(blocks(page)[0]))
    (script := folder / "example.py").write_text("\n".join(runnable), encoding="utf-8")
    monkeypatch.chdir(folder)
    with patch.dict(POTENTIALS), patch.dict(ENCODERS), patch.dict(REGISTERED):
        runpy.run_path(str(script), run_name="__main__")  # a process would take seconds to start
