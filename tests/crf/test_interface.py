"""Errors, types, autograd's corners, threads and compilation."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from tests.crf.cases import FACTORS, KINDS, close, dense, draw, same_with_gradients
from workbench import Factored, LinearChain
from workbench.crf.cpu import sweep

UNARY, SHARED, PAIRS = torch.zeros(2, 4, 3), torch.zeros(3, 3), torch.zeros(3, 3, 5)
CHAIN = LinearChain(UNARY, SHARED, [4, 2])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: LinearChain(UNARY[0], SHARED), r"\[batch, length, labels\].*got \[4, 3\]"),
        (lambda: LinearChain(UNARY, torch.zeros(2, 4, 3, 3)), r"\[2, 3, 3, 3\], got \[2, 4, 3, 3"),
        (lambda: LinearChain(UNARY, Factored(UNARY, PAIRS)), r"tokens.*\[2, 3, 3\], got \[2, 4, 3"),
        (lambda: LinearChain(UNARY, Factored(UNARY[:, 1:], PAIRS)), r"pairs.*3\], got \[3, 3, 5"),
        (lambda: LinearChain(UNARY, (UNARY[:, 1:], PAIRS)), "pairwise must be a tensor, got tuple"),
        (lambda: LinearChain(UNARY.long(), SHARED), "floating-point scores, got torch.int64"),
        (lambda: LinearChain(UNARY.numpy(), SHARED), "must be a tensor, got ndarray"),
        (lambda: LinearChain(UNARY, SHARED, [5, 1]), "from 0 to 4, got 5 in sentence 0"),
        (lambda: LinearChain(UNARY, SHARED, [1, -1]), "got -1 in sentence 1"),
        (lambda: LinearChain(UNARY, SHARED, [1.5, 1]), "must hold integers"),
        (lambda: LinearChain(UNARY, SHARED, torch.ones(2, 4)), "pass a mask as mask="),
        (lambda: LinearChain(UNARY, SHARED, [1, 1], mask=torch.ones(2, 4)), "not both"),
        (lambda: LinearChain(UNARY, SHARED, mask=torch.full((2, 4), 2)), "0/1, got 2"),
        (lambda: LinearChain(UNARY, SHARED, backend="jax"), "auto, torch, numba, triton"),
        (lambda: LinearChain(torch.zeros(1, 1, 257), None, backend="triton"), "256 labels"),
        (lambda: CHAIN.log_prob(torch.full((2, 4), 3)), "from 0 to 2 .* got 3 in sentence 0"),
        (lambda: CHAIN.score(torch.full((2, 4), -100)), "got -100"),
        (lambda: CHAIN.hinge_loss(torch.zeros(4, 2).long()), r"\[2, 4\], got \[4, 2\]"),
        (lambda: CHAIN.constrain(first=torch.ones(4)), r"\[3\], got \[4\]"),
        (lambda: CHAIN.top_k(0), "at least 1"),
    ],
)
def test_bad_input_says_what_was_expected_and_what_came(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::torch.jit.TracerWarning")
def test_tracing_is_refused(target):
    made_before, tags = target.chain(UNARY, SHARED), torch.zeros(2, 4, dtype=torch.int64)
    with pytest.raises(RuntimeError, match="cannot record a CRF"):
        torch.jit.trace(lambda unary: target.chain(unary, SHARED).viterbi(), UNARY)
    with pytest.raises(RuntimeError, match="cannot record a CRF"):
        torch.jit.trace(lambda tags: made_before.log_prob(tags), tags)


@pytest.mark.parametrize("dtype", [torch.bfloat16, torch.float16])
@pytest.mark.parametrize("kind", KINDS)
def test_half_precision_is_computed_in_float32(target, kind, dtype):
    unary, pairwise, tags = draw(kind, 2, 4, 3, dtype=dtype)
    with torch.autocast(target.device, dtype):
        found = target.chain(unary, pairwise).log_prob(tags)
    expected = target.chain(unary.float(), pairwise.float()).log_prob(tags)
    assert found.dtype == torch.float32
    close(found, expected, 1e-6)
    same_with_gradients(found, expected, (unary, pairwise), 1e-2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_gradient_is_right_or_raises(target, kind):
    unary, pairwise, tags = draw(kind, 1, 3, 2, dtype=torch.float64)
    if target.backend == "torch":
        assert torch.autograd.gradgradcheck(
            lambda *scores: target.chain(*scores).log_prob(tags), (unary, pairwise)
        )
        return
    chain = target.chain(unary, pairwise)
    (slope,) = torch.autograd.grad(chain.log_partition().sum(), unary, create_graph=True)
    close(slope, chain.marginals())
    with pytest.raises(RuntimeError, match='backend="torch"'):
        (slope.square().sum().cpu() + unary.sum()).backward()


@pytest.mark.parametrize("kind", [*KINDS, *FACTORS])
def test_the_marginals_have_a_gradient(target, kind):
    unary, pairwise, _ = draw(kind, 2, 3, 2)
    ours = target.chain(unary, pairwise, [3, 2])
    theirs = LinearChain(unary.double(), dense(pairwise), [3, 2], backend="torch")
    same_with_gradients(ours.marginals(), theirs.marginals(), (unary, pairwise))
    same_with_gradients(ours.pair_marginals(), theirs.pair_marginals(), (unary, pairwise))


@pytest.mark.parametrize("kind", KINDS)
def test_inference_mode(target, kind):
    unary, pairwise, _ = draw(kind, 2, 3, 3)
    expected = target.chain(unary, pairwise).marginals()
    with torch.inference_mode():
        close(target.chain(unary + 0, pairwise + 0).marginals(), expected)


@pytest.mark.parametrize("kind", KINDS)
def test_threads_agree_with_one_and_with_themselves(kind, monkeypatch):
    unary, pairwise, tags = draw(kind, 5, 30, 20)

    def run():
        chain = LinearChain(unary, pairwise, [30, 1, 0, 2, 9])
        value = chain.log_prob(tags)
        value = value + chain.entropy()
        return value, *torch.autograd.grad(value.sum(), (unary, pairwise)), chain.top_k(3).tags

    alone, before = run(), torch.get_num_threads()
    monkeypatch.setattr(sweep, "PAIRS_A_THREAD", 1)
    torch.set_num_threads(4)
    try:
        first, second = run(), run()
        assert torch.get_num_threads() == 4
    finally:
        torch.set_num_threads(before)
    for one, a, b in zip(alone, first, second, strict=True):
        assert torch.equal(a, b)
        close(a, one)


@pytest.mark.slow
def test_every_triton_kernel_compiles_for_nvidia_and_amd():
    pytest.importorskip("triton")
    environment = {name: value for name, value in os.environ.items() if name != "TRITON_INTERPRET"}
    command = [sys.executable, "-m", "tests.crf.compile_triton"]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-3000:]
    assert {line.split()[0] for line in done.stdout.splitlines()} == {
        "forward",
        "backward",
        "trace_back",
        "multiply",
        "widen",
    }
