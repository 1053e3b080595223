"""Real processes, really killed."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import loky
import psutil
import pytest
from safetensors import safe_open

from tests.study.helpers import TINY, is_alive, wait_for
from workbench import Study

pytestmark = pytest.mark.slow
two_cores = pytest.mark.skipif(loky.cpu_count() < 2, reason="jobs are capped at the cores")

# As in a notebook: no worker can import it. It notes each epoch it starts, and who started it.
CELL = """
import os, pathlib, time, torch
from workbench import Potential, register_potential

@register_potential("mine")
class Mine(Potential):
    def __init__(self, input_size, num_labels, folder, crash=False):
        super().__init__()
        if crash:
            os._exit(9)
        self.linear = torch.nn.Linear(input_size, num_labels)
        self.folder, self.epochs = pathlib.Path(folder), 0

    def forward(self, states, lengths):
        if self.training:
            with (self.folder / "epochs").open("a") as file:
                print(os.getpid(), file=file)
            self.epochs += 1
            while self.epochs > 2 and (self.folder / "hold").exists():
                time.sleep(0.02)
        return self.linear(states), None
"""


@pytest.fixture
def mine(config, tmp_path):
    """Four epochs of one batch each; the third waits while the file `hold` exists."""
    exec(CELL, {"__name__": "__main__"})
    Path("epochs").touch()
    options = {"folder": str(tmp_path)}
    return config.replace(potential="mine", potential_options=options, epochs=4, batch_size=64)


def epochs():
    return Path("epochs").read_text().split()


def outcome(study, runs):
    return runs["test"].tolist(), study.curves()["loss"].tolist()


@two_cores
def test_a_crashed_worker_takes_only_its_own_run(mine):
    crashing = mine.replace(potential_options=mine.potential_options | {"crash": True})
    study = Study([crashing, mine, mine.replace(seed=2)])
    runs = study.run(jobs=2)
    assert "process died" in runs["error"][0]
    assert str(os.getpid()) not in epochs()
    assert not any(psutil.pid_exists(int(pid)) for pid in epochs())
    alone = Study(mine, seed=[1, 2], store="alone")
    assert outcome(study, runs[1:]) == outcome(alone, alone.run())


def test_two_studies_on_one_store_train_each_run_once(mine):
    script = f"{CELL}\nfrom workbench import RunConfig, Study\n"
    script += f"Study(RunConfig(**{mine.model_dump(exclude_unset=True)}), seed=[1, 2]).run()"
    Path("hold").touch()
    with subprocess.Popen([sys.executable, "-c", script]) as other, ThreadPoolExecutor(1) as pool:
        try:
            wait_for(lambda: len(epochs()) == 3)
            ours = pool.submit(Study(mine, seed=[1, 2]).run)
            wait_for(lambda: len(epochs()) == 6)  # seed 1 is taken, so this study took seed 2
        finally:
            Path("hold").unlink()
        assert ours.result()["test"].notna().all()
    assert other.returncode == 0
    assert sorted(epochs()) == sorted([str(other.pid), str(os.getpid())] * 4)


def test_dask_finishes_the_grid_though_a_worker_is_killed(mine):
    distributed = pytest.importorskip("distributed")
    study = Study(mine, seed=[1, 2, 3])
    Path("hold").touch()
    cluster = distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    )
    with cluster, ThreadPoolExecutor(1) as pool:
        running = pool.submit(study.run, scheduler=cluster.scheduler_address)
        try:
            wait_for(lambda: len(epochs()) == 6 or running.done())
            os.kill(int(epochs()[0]), signal.SIGKILL)
        finally:
            Path("hold").unlink()
        runs = running.result()
    assert len(epochs()) == 3 * 4 + 1  # only the epoch that was cut short ran twice
    alone = Study(mine, seed=[1, 2, 3], store="alone")
    assert outcome(study, runs) == outcome(alone, alone.run())


@two_cores
@pytest.mark.parametrize(
    "blow", [signal.SIGINT, pytest.param(signal.SIGKILL, marks=pytest.mark.thorough)]
)
def test_a_killed_command_leaves_no_process_and_resumes(config, blow):
    settings = TINY | {"epochs": 15, "batch_size": 1, "constraints": "none", "device": "cpu"}
    settings |= {"recipe": "fair"}
    command = [sys.executable, "-m", "workbench", "study", "potentials", "--jobs", "2"]
    for name, value in {"corpora": "mine", "potentials": "vanilla", "settings": settings}.items():
        command += ["-p", name, str(value)]
    # Tests that a shell runs in the background ignore SIGINT, and the command would inherit that.
    heed_sigint = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with (
        Path("stderr").open("w") as stderr,
        subprocess.Popen(command, stderr=stderr, preexec_fn=heed_sigint) as process,
    ):
        try:
            checkpoint = wait_for(lambda: next(Path("runs").glob("*/checkpoint"), None))
            family = psutil.Process(process.pid).children(recursive=True)
            process.send_signal(blow)
            process.wait(60)
        finally:
            process.kill()
    assert process.returncode != 0
    assert len(family) >= 3  # the kernel and two workers
    wait_for(lambda: not any(map(is_alive, family)), seconds=20)
    assert not any(alarm in Path("stderr").read_text() for alarm in ("Traceback", "died"))
    assert not Path("figures/quick/potentials/potentials.ipynb").exists()

    with safe_open(checkpoint, "pt") as file:
        before = [epoch["seconds"] for epoch in json.loads(file.metadata()["history"])]
    seed = Study(config.replace(**settings), seed=[1, 2, 3]).plan().set_index("key")["seed"]
    interrupted = config.replace(seed=int(seed[checkpoint.parent.name]), **settings)
    resumed, unbroken = Study(interrupted), Study(interrupted, store="unbroken")
    assert outcome(resumed, resumed.run()) == outcome(unbroken, unbroken.run())
    assert list(resumed.curves()["seconds"][: len(before)]) == before  # not trained again
