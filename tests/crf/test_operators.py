"""The chain under torch.compile, torch.export and torch.func, against its eager self."""

import subprocess
import sys

import pytest
import torch

from tests.crf.cases import FACTORS, KINDS, close, draw, leaves
from workbench import LinearChain
from workbench.crf.edges import parts

OPERATORS = torch.ops.workbench
MOVES = torch.tensor([[1, 1, 0], [1, 1, 1], [0, 1, 1]]).bool()


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*KINDS, *FACTORS])
def test_opcheck(kind):
    unary, pairwise, tags = draw(kind, 2, 4, 3)
    penalty = None if kind == "shared" else MOVES.float().log()
    scores = (unary, *parts(pairwise), torch.tensor([4, 2]), penalty)
    fixed = [None if value is None else value.detach() for value in scores]
    for operator, arguments in [
        (OPERATORS.viterbi, (*scores, "numba")),
        (OPERATORS.likelihood, (*scores, None if kind == "each" else tags * 0, "numba")),
        (OPERATORS.gradients, (*fixed, tags, torch.ones(2).double(), kind != "each", "numba")),
    ]:
        assert set(torch.library.opcheck(operator.default, arguments).values()) == {"SUCCESS"}


def test_an_operator_checks_what_a_trace_could_not():
    unary, pairwise, tags = draw("shared", 2, 4, 3)

    def loss(lengths, tags):
        return LinearChain(unary, pairwise, lengths).log_prob(tags)

    for lengths, given, message in [([4, 5], tags, "0 to 4, got 5"), ([4, 4], tags - 9, "0 to 2")]:
        with pytest.raises(ValueError, match=message):
            torch.vmap(loss)(torch.tensor([lengths]), given[None])
    with pytest.raises(ValueError, match="no path is allowed in sentence 0"):
        torch.vmap(lambda table: LinearChain(unary, table).viterbi())(torch.zeros(1, 3, 3).log())


@pytest.mark.slow
def test_under_torch_compile(target):
    if target.interpreted:
        pytest.skip("the graph is that of numba, and other tests run the operators on Triton")

    def results(unary, pairwise, tags, mask):
        chain = LinearChain(unary.tanh(), pairwise, mask=mask, backend=target.backend)
        return -chain.log_prob(tags), chain.constrain(transitions=MOVES).viterbi()

    torch.compiler.reset()
    whole = target.backend != "torch"
    compiled = torch.compile(
        results, backend="aot_eager" if whole else "eager", fullgraph=whole, dynamic=True
    )
    for batch, length, stance in [(2, 5, "default"), (4, 6, "fail_on_recompile")]:
        unary, pairwise, tags = draw("shared", batch, length, 3)
        mask = torch.rand(batch, length) < 0.8
        moved = torch.utils._pytree.tree_map(
            lambda value: value.to(target.device), (unary, pairwise, tags, mask)
        )
        outcomes = []
        with torch.compiler.set_stance(stance):
            for run in (compiled, results):
                loss, best = run(*moved)
                gradients = torch.autograd.grad(loss.square().sum(), leaves(unary, pairwise))
                outcomes.append((loss, best, gradients))
        torch.testing.assert_close(*outcomes)


@pytest.mark.slow
def test_eager_calls_leave_the_compiler_unloaded():
    """Importing it takes longer than all the rest of a first call."""
    program = """
import sys, torch
from workbench import CRF, CRFHead
head, states = CRFHead(4, 3), torch.ones(2, 5, 4)
head.nll(states, head.decode(states)).backward()
print("torch._dynamo" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"


@pytest.mark.slow
def test_the_other_methods_run_between_compiled_graphs():
    def results(unary, pairwise, tags):
        chain = LinearChain(unary.tanh(), pairwise)
        return chain.marginals(), chain.entropy(), chain.hinge_loss(tags), *chain.top_k(2)

    torch.compiler.reset()
    inputs = draw("factored", 2, 4, 3)
    torch.testing.assert_close(torch.compile(results, backend="eager")(*inputs), results(*inputs))


@pytest.mark.parametrize("kind", [*KINDS, *FACTORS, "none"])
def test_a_gradient_for_each_example(target, kind):
    unary, pairwise, tags = draw(kind, 1, 4, 3)
    unaries, masks = torch.stack([unary, 2 * unary]), torch.tensor([[[1, 0, 1, 1]], [[1, 1, 0, 0]]])
    unaries = unaries.detach().requires_grad_()

    def loss(scores, mask):
        chain = target.chain(scores[0], scores[1] if pairwise is not None else None, mask=mask)
        return chain.log_prob(tags).sum(), chain.viterbi()

    edges = () if pairwise is None else pairwise
    each = torch.vmap(torch.func.grad(loss, has_aux=True), ((0, None), 0))
    gradients, paths = each((unaries, edges), masks)
    for n, own in enumerate(unaries):
        value, path = loss((own, edges), masks[n])
        assert torch.equal(paths[n], path)
        expected = torch.autograd.grad(value, leaves(own, edges))
        for a, b in zip(leaves(*gradients), expected, strict=True):
            close(a[n], b)


def test_a_second_derivative_through_an_operator_raises():
    unary, pairwise, _ = draw("shared", 1, 3, 2)
    slope = torch.func.grad(lambda scores: LinearChain(scores, pairwise).log_partition().sum())
    with pytest.raises(RuntimeError, match='backend="torch"'):
        torch.func.grad(lambda scores: slope(scores).square().sum())(unary)
