"""Three places to execute jobs: this process, worker processes, and a Dask cluster.

Each yields `(job, outcome)` as jobs end, and calls `tick` now and then in between.
"""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import NamedTuple

import cloudpickle
import joblib
import psutil
import torch
from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from workbench.data.corpus import Corpus
from workbench.errors import InputError
from workbench.files import cache_folder
from workbench.study.job import Job, Outcome, execute, failure
from workbench.study.keys import is_users

MOST_DEFAULT_JOBS = 8  # each takes a gigabyte or two
ANY_CARD = frozenset({"auto", "cuda"})
THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS")
Work = Sequence[tuple[Job, Corpus]]
Outcomes = Generator[tuple[Job, Outcome], None, None]


class Slot(NamedTuple):
    """One job's share of the machine."""

    threads: int
    card: str | None

    def place(self, job: Job) -> Job:
        """A run that may take any card gets this slot's. One that names its device keeps it."""
        if self.card is None or job.config.device not in ANY_CARD:
            return job
        return job._replace(config=job.config.replace(device=self.card))


def slots(jobs: int | None, devices: Collection[str]) -> list[Slot]:
    """Share out the cores, and the cards among `devices`. `jobs=None`: one a card, else a core."""
    cards = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    if ANY_CARD.isdisjoint(devices):
        cards = [card for card in cards if card in devices]
    cores = joblib.cpu_count()
    jobs = min(jobs or len(cards) or MOST_DEFAULT_JOBS, cores)
    threads = min(cores // jobs, torch.get_num_threads())
    return [Slot(threads, cards[job % len(cards)] if cards else None) for job in range(jobs)]


def in_this_process(work: Work, tick: Callable[[], None], slot: Slot) -> Outcomes:
    before = torch.get_num_threads()
    torch.set_num_threads(slot.threads)
    try:
        for job, corpus in work:
            yield job, execute(job, corpus, tick)
    finally:
        torch.set_num_threads(before)


def in_processes(work: Work, tick: Callable[[], None], shares: Sequence[Slot]) -> Outcomes:
    """Each worker has a pool of its own, so one that crashes takes only its own run with it."""
    pools = [_start(slot) for slot in shares]
    waiting, idle = list(reversed(work)), list(range(len(pools)))
    running: dict[Future[Outcome], tuple[int, Job]] = {}
    try:
        while waiting or running:
            while waiting and idle:
                worker, (job, corpus) = idle.pop(), waiting.pop()
                packed = _pack(shares[worker].place(job))
                running[pools[worker].submit(_execute_packed, packed, corpus)] = worker, job
            for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                worker, job = running.pop(future)
                idle.append(worker)
                if isinstance(error := future.exception(), BrokenProcessPool):
                    pools[worker].shutdown(kill_workers=True)
                    pools[worker] = _start(shares[worker])
                    yield job, Outcome(error="Its process died: it crashed, or ran out of memory.")
                else:
                    yield job, failure(error) if error else future.result()
            tick()
    finally:
        for pool in pools:
            pool.shutdown(kill_workers=True)


def _start(slot: Slot) -> ProcessPoolExecutor:
    environment = dict.fromkeys(THREAD_VARIABLES, str(slot.threads))
    # loky starts a fresh interpreter, without running the user's script again.
    return ProcessPoolExecutor(1, env=environment, initializer=_follow, initargs=(os.getpid(),))


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it ends, however that happens."""

    def watch() -> None:
        # Not os.getppid(): on Windows an orphan keeps its parent's id.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def on_cluster(work: Work, tick: Callable[[], None], address: str) -> Outcomes:
    """Dask gives a lost worker's job to another, which resumes from the checkpoint."""
    try:
        import distributed
    except ImportError:
        raise InputError("A scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = distributed.Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        # As tasks, not scattered: the scheduler can then give a corpus again to a new worker.
        distinct = {id(corpus): corpus for _, corpus in work}
        sent = {key: client.submit(pickle.loads, pickle.dumps(c)) for key, c in distinct.items()}
        running = {
            client.submit(_execute_packed, _pack(job), sent[id(corpus)], pure=False): job
            for job, corpus in work
        }
        ended: SimpleQueue[distributed.Future] = SimpleQueue()
        for future in running:
            future.add_done_callback(ended.put)
        while running:
            with suppress(Empty):
                future = ended.get(timeout=1)
                try:
                    outcome = future.result()
                except Exception as error:
                    outcome = failure(error)
                yield running.pop(future), outcome
            tick()


def _pack(job: Job) -> bytes:
    """A job with the code of a user's potential, and the folders that this process would search."""
    home = job.potential.__module__
    module = sys.modules.get(home) if is_users(home, home) else None
    folders = {"WORKBENCH_CACHE": str(cache_folder().absolute())}
    if data := os.environ.get("WORKBENCH_DATA"):
        folders["WORKBENCH_DATA"] = str(Path(data).expanduser().absolute())
    if module:
        cloudpickle.register_pickle_by_value(module)
    try:
        return cloudpickle.dumps((job, folders))
    finally:
        if module:
            cloudpickle.unregister_pickle_by_value(module)


def _execute_packed(packed: bytes, corpus: Corpus) -> Outcome:
    job, folders = pickle.loads(packed)
    os.environ.update(folders)
    return execute(job, corpus)
