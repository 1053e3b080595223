"""Checks LinearChain against its peers, then times them. Prints the tables of docs/performance.md.

    python -m benchmarks.chain [--device cuda] [--threads N] [--runs N]

It needs only torch, numpy and numba (triton on a GPU). Peers that are not installed are left out.
"""

import argparse
import platform
import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from workbench import Factored, LinearChain

Work = Callable[[], Sequence[Tensor]]
LABELS = (17, 45, 194)
RANK = 64
# The contest, the work, the peer, the module that it needs, and the numbers of labels.
ROWS = [
    ("shared", "Shared, loss and gradient", "pytorch-crf", "torchcrf", LABELS),
    ("viterbi", "Shared, Viterbi", "pytorch-crf", "torchcrf", LABELS),
    ("loop", "Position-dependent, loss and gradient", "a torch loop", "torch", LABELS),
    ("torch_struct", "The same", "torch-struct", "torch_struct", [17]),
    ("factored", "Factored, loss and gradient", "our dense path", "torch", LABELS),
    ("unpadded", "The same, with no padding", "our dense path", "torch", LABELS),
    ("top_k", "Shared, `top_k(10)`", "our torch back end", "torch", [45]),
    ("sample", "Shared, `sample(10)`", "our torch back end", "torch", [45]),
    ("entropy", "Shared, entropy and gradient", "our torch back end", "torch", [45]),
]


class Batch:
    """32 sentences with random scores, and lengths like those of newswire: 24 on average."""

    def __init__(self, labels: int, *, shared: bool, device: str) -> None:
        torch.manual_seed(0)
        lengths = np.random.default_rng(0).gamma(4, 6, 32).round().clip(1, 48)
        self.lengths = torch.tensor(lengths, dtype=torch.int64, device=device)
        length = int(lengths.max())
        edges = (labels, labels) if shared else (32, length - 1, labels, labels)
        self.unary = torch.randn(32, length, labels, device=device, requires_grad=True)
        self.pairwise = torch.randn(edges, device=device, requires_grad=True)
        self.tags = torch.randint(labels, (32, length), device=device)
        self.mask = torch.arange(length, device=device) < self.lengths[:, None]

    def with_gradients(self, log_prob: Callable[[], Tensor]) -> Work:
        def work() -> Sequence[Tensor]:
            loss = -log_prob().mean()
            return loss, *torch.autograd.grad(loss, (self.unary, self.pairwise))

        return work

    def chain(self, backend: str = "auto") -> LinearChain:
        return LinearChain(self.unary, self.pairwise, self.lengths, backend=backend)

    def method(self, name: str, backend: str) -> Work:
        if name == "entropy":
            return self.with_gradients(lambda: self.chain(backend).entropy())
        if name == "top_k":
            return lambda: [self.chain(backend).top_k(10).log_probs]
        return lambda: [self.chain(backend).sample(10) < 0]  # Only the padding can be compared.

    def factored(self, *, padded: bool) -> tuple[Work, Work]:
        """From the factors to their gradients, in blocks and by way of the whole tensor."""
        length, labels = self.unary.shape[1] if padded else 24, self.unary.shape[2]
        shapes = (32, length, labels), (32, length - 1, RANK), (labels, labels, RANK)
        inputs = [(torch.randn(s, device=self.tags.device) / 3).requires_grad_() for s in shapes]

        def work(edges: Callable[[Tensor, Tensor], Factored | Tensor]) -> Sequence[Tensor]:
            chain = LinearChain(inputs[0], edges(*inputs[1:]), self.lengths if padded else None)
            loss = -chain.log_prob(self.tags[:, :length]).mean()
            return loss, *torch.autograd.grad(loss, inputs)

        return partial(work, Factored), partial(work, partial(torch.einsum, "btr,ijr->btij"))

    def ours(self) -> Tensor:
        return self.chain().log_prob(self.tags)

    def gold(self) -> Tensor:
        tags, labels = self.tags[:, :, None], self.unary.shape[2]
        edges = self.pairwise.flatten(2).gather(2, tags[:, :-1] * labels + tags[:, 1:])[:, :, 0]
        nodes = self.unary.gather(2, tags)[:, :, 0]
        return (nodes * self.mask).sum(1) + (edges * self.mask[:, 1:]).sum(1)

    def loop(self) -> Tensor:
        # Indexing a step at a time would make the gradient quadratic in length; unbind does not.
        unary, pairwise = self.unary.unbind(1), self.pairwise.unbind(1)
        alpha = unary[0]
        for t in range(1, len(unary)):
            step = (alpha[:, :, None] + pairwise[t - 1]).logsumexp(1) + unary[t]
            alpha = torch.where(self.mask[:, t, None], step, alpha)
        return self.gold() - alpha.logsumexp(1)

    def torch_struct(self) -> Tensor:
        from torch_struct import LinearChainCRF

        edges = self.pairwise + self.unary[:, 1:, None, :]
        edges = torch.cat([edges[:, :1] + self.unary[:, :1, :, None], edges[:, 1:]], 1)
        with warnings.catch_warnings(action="ignore"):
            return self.gold() - LinearChainCRF(edges.mT, self.lengths).partition

    def pytorch_crf(self) -> torch.nn.Module:
        from torchcrf import CRF

        crf = CRF(self.unary.shape[2], batch_first=True).to(self.unary.device)
        torch.nn.init.zeros_(crf.start_transitions)
        torch.nn.init.zeros_(crf.end_transitions)
        crf.transitions = self.pairwise = torch.nn.Parameter(self.pairwise.detach())
        return crf


def contest(name: str, labels: int, device: str) -> tuple[Work, Work]:
    """Our way and the peer's way to do one job."""
    batch = Batch(labels, shared=name not in ("loop", "torch_struct"), device=device)
    if name in ("factored", "unpadded"):
        return batch.factored(padded=name == "factored")
    if name in ("top_k", "sample", "entropy"):
        return batch.method(name, "auto"), batch.method(name, "torch")
    ours = batch.with_gradients(batch.ours)
    if name in ("loop", "torch_struct"):
        return ours, batch.with_gradients(getattr(batch, name))
    crf = batch.pytorch_crf()
    if name == "shared":
        return ours, batch.with_gradients(
            lambda: crf(batch.unary, batch.tags, batch.mask, reduction="none")
        )

    @torch.no_grad()
    def decode() -> Sequence[Tensor]:
        paths = crf.decode(batch.unary, batch.mask)
        return [torch.tensor([tag for path in paths for tag in path], device=device)]

    return lambda: [batch.chain().viterbi()[batch.mask]], decode


def milliseconds(work: Callable[[], object], device: str = "cpu") -> float:
    """The best of as many runs as fit in a tenth of a second, and at least one."""
    times: list[float] = []
    while sum(times) < 0.1:
        start = time.perf_counter()
        work()
        if device != "cpu":
            torch.cuda.synchronize(device)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def in_turns(works: Sequence[Callable[[], object]], device: str = "cpu") -> list[float]:
    """Each one's best time, taking turns for two seconds so that a slow spell meets them all."""
    rounds, start = [], time.perf_counter()
    while len(rounds) < 2 or time.perf_counter() - start < 2:
        rounds.append([milliseconds(work, device) for work in works])
    return np.min(rounds, 0).tolist()


def hardware(device: str) -> str:
    if device != "cpu":
        return torch.cuda.get_device_name(device)
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    name = next((line.split(": ")[1] for line in lines if "model name" in line), platform.machine())
    return f"{name} ({torch.backends.cpu.get_cpu_capability()}), threads: {torch.get_num_threads()}"


def between(values: Sequence[float]) -> str:
    """The range, to about two digits."""
    digits = max(0, 1 - int(np.floor(np.log10(min(values)))))
    return "–".join(dict.fromkeys(f"{v:,.{digits}f}" for v in (min(values), max(values))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    sample = Batch(2, shared=True, device=options.device)
    print(
        f"{hardware(options.device)}; torch {torch.__version__}; {sample.chain().backend} back end;"
        f" float32; 32 sentences, {sample.lengths.sum()} tokens,"
        f" the longest {sample.lengths.max()}."
    )
    for peer in dict.fromkeys(row[2] for row in ROWS if not find_spec(row[3])):
        print(f"{peer} is not installed.")
    times: dict[str, list[list[float]]] = {}
    for _ in range(options.runs):
        for name, job, peer, module, sizes in ROWS:
            for labels in sizes if find_spec(module) else ():
                ours, theirs = contest(name, labels, options.device)
                torch.testing.assert_close(list(ours()), list(theirs()), atol=1e-5, rtol=1e-4)
                found = in_turns([ours, theirs], options.device)
                times.setdefault(f"{job} | {peer} | {labels}", []).append(found)
    print("\n| Work | Beside | Labels | Ours, ms | Theirs, ms | Speed-up |\n|---|---|" + "--:|" * 4)
    for row, runs in times.items():
        fast, slow = np.transpose(runs)
        print(f"| {row} | {between(fast)} | {between(slow)} | {between(slow / fast)}× |")


if __name__ == "__main__":
    main()
