"""Factored scores, cut into many blocks, against the same scores multiplied out."""

import tracemalloc

import pytest
import torch

from tests.crf.cases import (
    FACTORS,
    KINDS,
    LargestTensor,
    close,
    dense,
    draw,
    leaves,
    same_with_gradients,
)
from workbench import Factored, LinearChain
from workbench.crf.chain import posterior_of


@pytest.fixture
def small_blocks(target, monkeypatch):
    """A few tokens of 5 labels a block, and the last two blocks kept."""
    sizes = {
        "torch": {"torch_backend.CPU_WINDOW": 200, "torch_backend.GPU_WINDOW": 200},
        "numba": {"cpu.sweep.BLOCK": 100, "cpu.sweep.KEPT": 150},
        "triton": {"gpu.backend.WINDOW": 200},
    }[target.backend] | {"blocks.CPU_UNITS": 160, "blocks.CPU_PAIRS": 7, "edges.HIDDEN_UNITS": 300}
    for name, size in sizes.items():
        monkeypatch.setattr(f"workbench.crf.{name}", size)


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("constrained", [False, True])
@pytest.mark.parametrize("kind", FACTORS)
def test_blocks_join_up(target, kind, constrained):
    lengths = [7, 0, 3, 4]  # With windows of two edges, 3 ends one and 4 starts the next.
    unary, pairwise, tags = draw(kind, 4, 7, 5)
    chain = target.chain(unary, pairwise, lengths)
    exact = LinearChain(unary.double(), dense(pairwise), lengths, backend="torch")
    if constrained:
        moves = (torch.rand(5, 5) < 0.4) | torch.eye(5).bool()
        chain, exact = (each.constrain(transitions=moves) for each in (chain, exact))
        tags = exact.sample(1)[0]
    close(chain.pairwise, exact.pairwise)
    loss = chain.log_prob(tags)
    for _ in range(2):  # The first way back uses up the kept blocks.
        same_with_gradients(loss, exact.log_prob(tags), (unary, pairwise))
    same_with_gradients(chain.entropy(), exact.entropy(), (unary, pairwise))
    close(chain.marginals(), exact.marginals())
    close(chain.viterbi(), exact.viterbi())
    close(chain.top_k(4).tags, exact.top_k(4).tags)
    twin = target.chain(unary, exact.pairwise.float(), lengths)
    seeded = torch.Generator(target.device).manual_seed
    close(*(each.sample(9, generator=seeded(0)) for each in (chain, twin)))


@pytest.mark.parametrize("backend", ["torch", "numba"])
@pytest.mark.slow
def test_no_method_holds_a_table_for_every_token(backend, monkeypatch):
    for name in ("torch_backend.CPU_WINDOW", "cpu.sweep.BLOCK", "cpu.sweep.KEPT"):
        monkeypatch.setattr(f"workbench.crf.{name}", 2**16)
    unary, pairwise, tags = draw("factored", 16, 20, 96)
    saved = {}

    def save(value):
        saved[value.data_ptr()] = value.numel()
        return value

    def use(chain):
        saved.clear()
        with torch.autograd.graph.saved_tensors_hooks(save, lambda value: value):
            loss = (chain.log_prob(tags) + chain.entropy() + chain.hinge_loss(tags)).sum()
        loss.backward()
        return chain.marginals(), chain.viterbi(), chain.top_k(2), chain.sample(2)

    chain = LinearChain(unary, pairwise, backend=backend)
    if backend == "numba":
        use(chain)  # Compilation is not to be counted.
        tracemalloc.start()  # It sees NumPy's arrays.
    with LargestTensor() as seen:
        use(chain)
    arrays = tracemalloc.get_traced_memory()[1] / 4
    tracemalloc.stop()
    assert max(seen.largest, sum(saved.values()), arrays) < 16 * 19 * 96**2 / 4


def test_windows_of_the_torch_back_end_have_second_derivatives(monkeypatch):
    monkeypatch.setattr("workbench.crf.torch_backend.CPU_WINDOW", 4)
    unary, pairwise, tags = draw("factored", 1, 3, 2, dtype=torch.float64)
    assert torch.autograd.gradgradcheck(
        lambda unary, *both: LinearChain(unary, Factored(*both), backend="torch").log_prob(tags),
        (unary, *pairwise),
    )


@pytest.mark.parametrize("legal", [0, 1])
def test_constraints_may_forbid_every_pair_or_none(target, legal):
    unary, pairwise, _ = draw("factored", 2, 3, 3)
    found, expected = (
        chain.constrain(transitions=torch.full((3, 3), legal)).log_partition()
        for chain in (
            target.chain(unary, pairwise, [3, 1]),
            LinearChain(unary, dense(pairwise), [3, 1]),
        )
    )
    same_with_gradients(found, expected, (unary, pairwise))


def test_a_product_that_spans_several_tiles(target):
    unary, _, tags = draw("none", 1, 3, 9)
    pairwise = Factored(torch.randn(1, 2, 70) / 8, torch.randn(9, 9, 70))
    inputs = [value.requires_grad_() for value in leaves(unary, pairwise)]
    expected = LinearChain(unary, dense(pairwise), backend="torch").log_prob(tags)
    same_with_gradients(target.chain(unary, pairwise).log_prob(tags), expected, inputs)


def test_autocast_lowers_the_product_alone(target):
    unary, pairwise, tags = draw("factored", 2, 4, 3, dtype=torch.bfloat16)
    close(target.chain(unary, pairwise).pairwise, dense(pairwise))
    with torch.autocast(target.device, torch.bfloat16):
        chain = target.chain(unary, pairwise)
        found = chain.log_prob(tags)
    expected = LinearChain(unary, dense(pairwise).bfloat16()).log_prob(tags)
    assert found.dtype == torch.float32
    close(found, expected)
    close(chain.score(tags) - chain.log_partition(), expected)
    same_with_gradients(found, expected, (unary, pairwise), 3e-2)


@pytest.mark.parametrize("kind", [*KINDS, *FACTORS, "none"])
def test_chosen_pairs_of_the_posterior(target, kind):
    unary, pairwise, _ = draw(kind, 2, 3, 4, forbid=0.3)
    chain = target.chain(unary, pairwise)
    if kind != "none":
        chain = chain.constrain(transitions=torch.ones(4, 4).triu())
    rows, places = torch.tensor([[1, 0], [2, 1]], device=target.device)
    labels = torch.arange(4, device=target.device).expand(2, 4)
    pairs = chain.pair_marginals()[rows, places - 1]
    expected = (pairs / pairs.sum(1, keepdim=True)).nan_to_num()
    asked = (part.cpu().numpy() for part in (rows, places, labels, labels))
    close(torch.from_numpy(posterior_of(chain).came_from(*asked)), expected)
