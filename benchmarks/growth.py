"""Time and memory of the loss and its gradient at ten times the length and ten times the batch.

python -m benchmarks.growth
"""

import tracemalloc

import torch

from benchmarks.chain import hardware, milliseconds
from workbench import LinearChain

LABELS = 45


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


def main() -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    print(f"{hardware('cpu')}; {LABELS} labels.\n")
    print("| Transitions | Batch | Length | ms | Growth | MB | Growth |\n|---|" + "--:|" * 6)
    for name, shared in (("Shared", True), ("Position-dependent", False)):
        sizes = [(32, 150), (32, 1500), (320, 150)]
        found = [measure(batch, length, shared=shared) for batch, length in sizes]
        for (batch, length), (taken, peak) in zip(sizes, found, strict=True):
            print(
                f"| {name} | {batch} | {length:,} | {taken:.1f} | {taken / found[0][0]:.1f}× "
                f"| {peak:.1f} | {peak / found[0][1]:.1f}× |"
            )


if __name__ == "__main__":
    main()
