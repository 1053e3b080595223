"""The manual's examples run as written, and its links lead somewhere."""

import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest

from tests.test_cli import run
from workbench import RunConfig, load_corpus, train
from workbench.annotation import folds
from workbench.data.corpora.sources import REGISTERED
from workbench.encoders.registry import ENCODERS, INPUTS
from workbench.potentials.registry import POTENTIALS
from workbench.training import resolve
from workbench.training.criteria import CRITERIA

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
OBSTACLES = {
    r"SLURMCluster": "needs a Slurm cluster",
    r"(?m)^(pip|make) ": "installs packages",
    r"wnut17|--profile (?!.*--dry-run)": "downloads a corpus",
}
if not os.environ.get("WORKBENCH_TEST_DOWNLOADS"):
    OBSTACLES["from_pretrained"] = "downloads a model; set WORKBENCH_TEST_DOWNLOADS=1"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def obstacles(block):
    return [reason for sign, reason in OBSTACLES.items() if re.search(sign, block)]


def run_line(line):
    """In this process if it needs nothing of a shell, as a new one takes seconds to start."""
    if line.startswith("workbench ") and not re.search(r"[|<>$*~;&]", line):
        assert run(*shlex.split(line, comments=True)[1:]) == 0, line
    else:
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", line], capture_output=True)
        assert done.returncode == 0, (line, done.stderr.decode()[-2000:])


@pytest.fixture(scope="module")
def own_files(tmp_path_factory):
    """What the manual takes a reader to have: labelled splits, raw text and a tagger."""
    folder, demo = tmp_path_factory.mktemp("own"), load_corpus("demo")
    for name in ("train", "dev", "test"):
        rows = (map("{} {}\n".format, s.words, s.labels) for s in getattr(demo, name)[:30])
        (folder / f"{name}.conll").write_text("\n".join(map("".join, rows)), "utf-8")
    (folder / "notes").mkdir()
    (folder / "notes/a.txt").write_text("\n".join(" ".join(s.words) for s in demo.test), "utf-8")
    files = {"corpus": str(folder / "train.conll"), "dev_file": str(folder / "dev.conll")}
    config = RunConfig(**files, epochs=20, hidden_size=16, learning_rate=0.02)
    train(config, progress=False).tagger.save(folder / "taggers/mine")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|python)")], ids=lambda page: page.name
)
def test_a_pages_commands_run_and_then_its_python(page, own_files, tmp_path, monkeypatch):
    commands, script = (
        "\n".join(block for block in blocks(page, language) if not obstacles(block))
        for language in ("sh", "python")
    )
    if not (commands or script):
        pytest.skip(obstacles(blocks(page, "(?:sh|python)")[0])[0])
    monkeypatch.chdir(shutil.copytree(own_files, tmp_path / "own"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")  # so that no workers start
    for module in (resolve, folds):  # most of the time would go on epochs
        monkeypatch.setattr(module, "default_epochs", lambda *_: 3)
    for line in filter(None, commands.splitlines()):
        run_line(line)
    Path("example.py").write_text(script, "utf-8")
    with ExitStack() as stack:
        for known in (POTENTIALS, ENCODERS, INPUTS, CRITERIA, REGISTERED):
            stack.enter_context(patch.dict(known))
        runpy.run_path("example.py", run_name="__main__")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_and_benchmarks_exist(page):
    text = page.read_text("utf-8")
    for link in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', re.sub(r"`[^`\n]+`", "", text)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
    for module in re.findall(r"python -m ([\w.]+)", text):
        assert find_spec(module), module
