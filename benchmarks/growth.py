"""Time and memory of the loss and its gradient at ten times the length and ten times the batch,
and then of each method where a table for every token would take gigabytes.

python -m benchmarks.growth
"""

import multiprocessing
import resource
import sys
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import torch

from benchmarks.chain import Batch, hardware, milliseconds
from workbench import Factored, LinearChain

LABELS = 45
METHODS = {
    "Loss and gradient": lambda chain: chain.log_prob(chain.unary.argmax(2)).sum().backward(),
    "Viterbi": LinearChain.viterbi,
    "Marginals": LinearChain.marginals,
    "`top_k(10)`": lambda chain: chain.top_k(10),
    "Entropy and gradient": lambda chain: chain.entropy().sum().backward(),
}


def measure(batch: int, length: int, *, shared: bool) -> tuple[float, float]:
    """Milliseconds, and the peak megabytes of the back end's buffers, gradients included."""
    unary = torch.randn(batch, length, LABELS, requires_grad=True)
    edges = () if shared else (batch, length - 1)
    pairwise = torch.randn(*edges, LABELS, LABELS, requires_grad=True)
    tags = torch.randint(LABELS, (batch, length))

    def work() -> None:
        torch.autograd.grad(LinearChain(unary, pairwise).log_prob(tags).sum(), (unary, pairwise))

    taken = min(milliseconds(work) for _ in range(5))
    tracemalloc.start()  # It sees NumPy's arrays, and the back end allocates nothing else.
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return taken, peak / 1e6


def large(method: str, factored: bool) -> str:
    """The seconds, and how far a fresh process's peak memory rises."""

    def chain(length: int, labels: int) -> LinearChain:
        if not factored:
            return Batch(labels, shared=True, device="cpu").chain()
        shapes = (1, length, labels), (1, length - 1, 64), (labels, labels, 64)
        unary, *factors = (torch.randn(shape).div_(3).requires_grad_() for shape in shapes)
        return LinearChain(unary, Factored(*factors))

    def peak() -> float:
        found = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return found * (1 if sys.platform == "darwin" else 1024) / 1e6

    torch.set_num_threads(1)
    METHODS[method](chain(3, 3))  # Loads the kernels.
    given, before, start = chain(10_000, 265 if factored else 1000), peak(), time.perf_counter()
    METHODS[method](given)
    return f"{time.perf_counter() - start:.2f} | {peak() - before:.0f}"


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    print(f"{hardware('cpu')}.\n")
    large_sizes()  # First, since a child process starts from its parent's peak.
    print("\n| Transitions | Batch | Length | ms | Growth | MB | Growth |\n|---|" + "--:|" * 6)
    for name, shared in (("Shared", True), ("Position-dependent", False)):
        sizes = [(32, 150), (32, 1500), (320, 150)]
        found = [measure(batch, length, shared=shared) for batch, length in sizes]
        for (batch, length), (taken, peak) in zip(sizes, found, strict=True):
            print(
                f"| {name} | {batch} | {length:,} | {taken:.1f} | {taken / found[0][0]:.1f}× "
                f"| {peak:.1f} | {peak / found[0][1]:.1f}× |"
            )


def large_sizes() -> None:
    print("| Method | Factored, s | MB | 1,000 labels, s | MB |\n|---|" + "--:|" * 4)
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        for method in METHODS:
            cells = (pool.submit(large, method, factored).result() for factored in (True, False))
            print(f"| {method} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
