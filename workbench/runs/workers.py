"""Where a job executes: in this process, in a process of its own, or on a Dask cluster."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing import resource_tracker
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle
import loky
import psutil
import torch
from loky import BrokenProcessPool, ProcessPoolExecutor

from workbench.data.corpus import Corpus
from workbench.errors import InputError
from workbench.files import cache_folder
from workbench.runs.fingerprint import is_users
from workbench.runs.job import Job, Outcome, execute

MOST_DEFAULT_JOBS = 8  # each takes a gigabyte or two
ANY_CARD = frozenset({"auto", "cuda"})
THREAD_VARIABLES = ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS")

Worker = Callable[[Job, Corpus], Future[Outcome]]
"""Each function below makes one, and leaves its ending to an `ExitStack`."""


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
    cores = loky.cpu_count()
    jobs = min(jobs or len(cards) or MOST_DEFAULT_JOBS, cores)
    threads = min(cores // jobs, torch.get_num_threads())
    return [Slot(threads, cards[job % len(cards)] if cards else None) for job in range(jobs)]


def this_process(slot: Slot, tick: Callable[[], None], ending: ExitStack) -> Worker:
    ending.callback(torch.set_num_threads, torch.get_num_threads())
    torch.set_num_threads(slot.threads)

    def start(job: Job, corpus: Corpus) -> Future[Outcome]:
        done: Future[Outcome] = Future()
        done.set_result(execute(job, corpus, tick))
        return done

    return start


def own_process(slot: Slot, ending: ExitStack) -> Worker:
    """A pool of one, so that a crash takes only its own run with it."""
    environment = dict.fromkeys(THREAD_VARIABLES, str(slot.threads))
    pools: list[ProcessPoolExecutor] = []

    def start(job: Job, corpus: Corpus) -> Future[Outcome]:
        call = (_execute_packed, _pack(slot.place(job)), corpus)
        with suppress(IndexError, BrokenProcessPool):
            return pools[-1].submit(*call)
        # loky starts a fresh interpreter, without running the user's script again.
        pools.append(
            ProcessPoolExecutor(1, env=environment, initializer=_follow, initargs=(os.getpid(),))
        )
        ending.callback(pools[-1].shutdown, kill_workers=True)
        with _interrupts_held():
            return pools[-1].submit(*call)

    return start


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits this, or Ctrl-C would print a traceback from amid its imports."""
    with ExitStack() as held:
        if sys.platform != "win32":
            resource_tracker.ensure_running()  # its start would lift the mask
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            held.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def cluster(address: str, ending: ExitStack) -> Worker:
    """Dask gives a lost worker's job to another, which resumes from the checkpoint."""
    try:
        import distributed
    except ImportError:
        raise InputError("A scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = ending.enter_context(distributed.Client(address, timeout=10, set_as_default=False))
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    pool, sent = client.get_executor(pure=False), dict[int, Any]()

    def start(job: Job, corpus: Corpus) -> Future[Outcome]:
        # As a task, not scattered: the scheduler can then give a corpus again to a new worker.
        if id(corpus) not in sent:
            sent[id(corpus)] = client.submit(pickle.loads, pickle.dumps(corpus))
        return pool.submit(_execute_packed, _pack(job), sent[id(corpus)])

    return start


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


def _pack(job: Job) -> bytes:
    """A job with the code of a user's classes, and the folders that this process would search."""
    homes = {kind.__module__ for kind in job.code.parts.classes()}
    modules = [sys.modules[home] for home in homes if home in sys.modules and is_users(home, home)]
    folders = {"WORKBENCH_CACHE": str(cache_folder().absolute())}
    if data := os.environ.get("WORKBENCH_DATA"):
        folders["WORKBENCH_DATA"] = str(Path(data).expanduser().absolute())
    with ExitStack() as registered:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
            registered.callback(cloudpickle.unregister_pickle_by_value, module)
        return cloudpickle.dumps((job, folders))


def _execute_packed(packed: bytes, corpus: Corpus) -> Outcome:
    job, folders = pickle.loads(packed)
    os.environ.update(folders)
    return execute(job, corpus)
