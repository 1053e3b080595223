import subprocess
import sys

import pytest
import torch

from workbench import RunConfig
from workbench.runs import workers
from workbench.runs.executor import Executor
from workbench.runs.job import Job
from workbench.runs.store import Store


def test_a_search_may_submit_more_as_its_runs_end(config, trained):
    with Executor(Store(), workers.slots(1, ["cpu"]), progress=False) as executor:
        keys = [executor.submit(config), executor.submit(config)]
        seen = []
        for record, _ in executor.results():
            seen.append(record.run["key"])
            if (seed := record.run["seed"]) < 3:
                keys.append(executor.submit(config.replace(seed=seed + 1)))
        assert seen == keys[1:]
        executor.submit(config)
        assert [record for record, _ in executor.results()] == [Store().record(keys[0])]
    assert trained == [("vanilla", 1), ("vanilla", 2), ("vanilla", 3)]


@pytest.mark.parametrize(
    ("jobs", "gpus", "device", "expected"),
    [
        (2, 0, "auto", [(3, "auto")] * 2),
        (4, 0, "auto", [(1, "auto")] * 4),
        (99, 0, "auto", [(1, "auto")] * 6),
        (None, 2, "auto", [(3, "cuda:0"), (3, "cuda:1")]),
        (3, 2, "cuda", [(2, "cuda:0"), (2, "cuda:1"), (2, "cuda:0")]),
        (None, 2, "cuda:1", [(6, "cuda:1")]),
        (2, 2, "cuda:1", [(3, "cuda:1")] * 2),
        (None, 2, "cpu", [(1, "cpu")] * 6),
    ],
)
def test_jobs_share_out_six_cores_and_the_gpus(jobs, gpus, device, expected, monkeypatch):
    monkeypatch.setattr(workers.loky, "cpu_count", lambda: 6)
    monkeypatch.setattr(torch, "get_num_threads", lambda: 6)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    job = Job({}, RunConfig(device=device), object, Store())
    slots = workers.slots(jobs, {device})
    assert [(slot.threads, slot.place(job).config.device) for slot in slots] == expected


@pytest.mark.slow
def test_a_worker_ends_with_its_study_though_its_parent_id_stays_as_on_windows():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as study:
        program = "from workbench.runs.workers import _follow; import time\n"
        program += f"_follow({study.pid}); print(flush=True); time.sleep(300)"
        with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as worker:
            worker.stdout.readline()
            assert worker.poll() is None
            study.kill()
            assert worker.wait(60) == 1
