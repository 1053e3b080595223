"""Sizes beyond enumeration, and scores that break a careless implementation."""

import pytest
import torch

from tests.crf.cases import FACTORS, INF, KINDS, close, dense, draw, leaves, same_with_gradients
from tests.crf.oracle import forward_backward
from workbench import LinearChain
from workbench.crf.edges import moved


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


def agrees_with_float64(target, unary, pairwise, tags, lengths=None, tolerance=1e-4):
    chain = target.chain(unary, pairwise, lengths)
    exact = LinearChain(unary.double(), pairwise.double(), lengths, backend="torch")
    same_with_gradients(chain.log_prob(tags), exact.log_prob(tags), (unary, pairwise), tolerance)
    same_with_gradients(chain.entropy(), exact.entropy(), (unary, pairwise), tolerance)
    with torch.no_grad():
        close(chain.top_k(3).log_probs, exact.top_k(3).log_probs, tolerance)
        close(chain.marginals(), exact.marginals(), tolerance)
        close(exact.score(chain.viterbi().cpu()), exact.score(exact.viterbi()), 1e-7)


@pytest.mark.parametrize(
    "labels",
    [
        *(15, 16, 17, 45, 64, 65),
        pytest.param(200, marks=pytest.mark.thorough),
        pytest.param(256, marks=pytest.mark.slow),
    ],
)
@pytest.mark.parametrize("options", [{}, {"scale": 25, "forbid": 0.7}], ids=["mild", "sparse"])
def test_many_labels(target, kind, labels, options):
    if target.interpreted and labels not in (17, 65, 256):
        pytest.skip("the interpreter is slow, and these sizes cover its tilings")
    lengths = [2] if target.interpreted else [11, 1, 6, 0]
    agrees_with_float64(target, *draw(kind, len(lengths), lengths[0], labels, **options), lengths)


@pytest.mark.slow
@pytest.mark.parametrize("scale", [3, 1000])
def test_rounding_does_not_pile_up_in_a_long_sentence(target, kind, scale):
    if target.interpreted:  # So slow that larger scores stand in for more tokens.
        agrees_at_length(target, kind, scale, 20, lift=100)
    else:  # torch takes a Python step a token.
        agrees_at_length(target, kind, scale, 300 if target.backend == "torch" else 10_000)


@pytest.mark.thorough
def test_nor_in_the_slow_back_ends_hardest_case(target):
    if target.interpreted:
        agrees_at_length(target, "shared", 3, 150, lift=100)
    else:
        agrees_at_length(target, "each", 1000, 10_000)


def agrees_at_length(target, kind, scale, length, lift=0):
    unary, pairwise, tags = draw(kind, 1, length, 4, scale=scale)
    pairwise = pairwise + lift
    edges = pairwise.expand(1, length - 1, 4, 4)[0]
    log_partition, best, marginals, pairs = forward_backward(unary[0], edges)
    chain = target.chain(unary, pairwise)
    found, path = chain.log_partition(), chain.viterbi()
    d_unary, d_pairwise = torch.autograd.grad(found.sum(), (unary, pairwise))
    close(found[0], log_partition, 1e-6)
    close(d_unary[0], marginals, 2e-5)
    close(d_unary.sum(2), torch.ones(1, length), 1e-6)
    close(d_pairwise, pairs.sum(0) if kind == "shared" else pairs[None], 2e-5)
    close(chain.score(path)[0], best, 2e-7)
    with torch.no_grad():
        close(chain.log_prob(path)[0], best - log_partition, 3e-6)  # Two large sums cancel.
        close(chain.log_prob(tags)[0], chain.score(tags)[0].cpu() - log_partition)
        close(chain.marginals()[0], marginals, 2e-5)


@pytest.mark.slow
def test_entropy_keeps_its_digits_in_a_long_sentence(kind):
    unary, pairwise, _ = draw(kind, 1, 10_000, 4, scale=3)
    edges = pairwise.expand(1, 9_999, 4, 4)[0]
    log_partition, _, marginals, pairs = forward_backward(unary[0], edges)
    found = LinearChain(unary, pairwise).entropy()
    close(found[0], log_partition - (marginals * unary[0]).sum() - (pairs * edges).sum())
    wide = LinearChain(unary.double(), pairwise.double()).entropy()
    same_with_gradients(found, wide, (unary, pairwise), 1e-3 if kind == "shared" else 2e-5)


@pytest.mark.parametrize("kind", FACTORS)
def test_huge_factors_stay_exact_beside_a_mild_sentence(target, kind):
    """Each score is some 30,000, where float32 rounds by 0.002, and they differ by about 1."""
    unary, pairwise, tags = draw(kind, 2, 4, 3)
    with torch.no_grad():
        pairwise.pairs[..., 0] = 1 + 30 * (kind == "layered")
        pairwise.tokens[0, :, 0] = 30_000
        if kind == "layered":
            pairwise.readout[0] = 30_000
    chain, exact = target.chain(unary, pairwise), LinearChain(unary.double(), dense(pairwise))
    close(chain.marginals(), exact.marginals())
    same_with_gradients(chain.log_prob(tags), exact.log_prob(tags), (unary, pairwise.tokens))


@pytest.mark.parametrize("step", [30.1, 1000.1])
def test_a_path_that_underflows_may_still_win(target, kind, step):
    """Two paths that never meet: one falls far behind, then ends exactly 1 ahead."""
    unary = torch.tensor([[[0, -step]] * 6 + [[-step, 0]] * 6 + [[0, 1]]], requires_grad=True)
    pairwise = torch.eye(2).log()
    pairwise = (pairwise if kind == "shared" else pairwise.repeat(1, 12, 1, 1)).requires_grad_()
    chain = target.chain(unary, pairwise)
    close(chain.marginals()[0, :, 1], torch.ones(13).sigmoid(), 1e-4)
    assert chain.viterbi().tolist() == [[1] * 13]
    exact = LinearChain(unary, pairwise, backend="torch").log_partition()
    same_with_gradients(chain.log_partition(), exact, (unary, pairwise), 1e-4)


@pytest.mark.parametrize("kind", [*KINDS, "factored"])
@pytest.mark.parametrize("position", [0, 3])
def test_a_sentence_with_no_path_harms_no_other(target, kind, position):
    unary, pairwise, tags = draw(kind, 2, 4, 3)
    with torch.no_grad():
        unary[0, position] = -INF
    chain = target.chain(unary, pairwise)
    rest = target.chain(unary[1:], moved(pairwise, lambda edges: edges[1:]))
    for both, alone in [
        (chain.log_partition(), rest.log_partition()),
        (chain.log_prob(tags), rest.log_prob(tags[1:])),
    ]:
        assert both[0] == -INF
        found, expected = (
            torch.autograd.grad(value.square().sum(), leaves(unary, pairwise), retain_graph=True)
            for value in (both, alone)
        )
        torch.testing.assert_close(found, expected)
    assert not chain.marginals()[0].any()
    same_with_gradients(chain.entropy().sum(), rest.entropy().sum(), (unary, pairwise))
    assert (chain.top_k(2).log_probs[:, 0] == -INF).all()
    for decode in (chain.viterbi, lambda: chain.sample(1)):
        with pytest.raises(ValueError, match="no path is allowed in sentence 0"):
            decode()


@pytest.mark.parametrize("bad", [torch.nan, INF])
@pytest.mark.parametrize("where", ["first", "last", "edge"])
def test_nan_inside_a_sentence_is_never_hidden(target, kind, where, bad):
    unary, pairwise, tags = draw(kind, 1, 3, 3)
    with torch.no_grad():
        {"first": unary[0, 0], "last": unary[0, 2], "edge": pairwise[..., 1, :]}[where][..., 1] = (
            bad
        )
    chain = target.chain(unary, pairwise)
    assert not chain.log_prob(tags).isfinite().any()
    assert chain.hinge_loss(tags).isnan().all()
    assert not chain.entropy().isfinite().any()
    for decode in (chain.viterbi, lambda: chain.top_k(2), lambda: chain.sample(1)):
        with pytest.raises(ValueError, match="NaN"):
            decode()


def test_non_contiguous_input_is_read_rightly_and_left_alone(target, kind):
    unary, pairwise, tags = draw(kind, 2, 4, 5)
    strided = [value.mT.contiguous().mT for value in (unary, pairwise, tags)]
    agrees_with_float64(target, *strided, torch.tensor([4, 0, 2, 0])[::2])
    assert all(map(torch.equal, strided, (unary, pairwise, tags)))


@pytest.mark.parametrize("kind", [*KINDS, *FACTORS])
@pytest.mark.parametrize(("batch", "length"), [(2, 1), (2, 0), (0, 3)])
def test_degenerate_shapes(target, kind, batch, length):
    unary, pairwise, tags = draw(kind, batch, length, 3)
    chain = target.chain(unary, pairwise)
    expected = unary.log_softmax(2).gather(2, tags[..., None]).sum((1, 2))
    same_with_gradients(chain.log_prob(tags), expected, (unary, pairwise))
    close(chain.marginals(), unary.softmax(2))
    close(chain.viterbi(), unary.argmax(2))
    entropy = torch.special.entr(unary.softmax(2)).sum((1, 2))
    same_with_gradients(chain.entropy(), entropy, (unary, pairwise))
    assert chain.pair_marginals().shape == (batch, max(length - 1, 0), 3, 3)
    assert chain.top_k(2).tags.shape == chain.sample(2).shape == (2, batch, length)


def test_ties_go_to_the_lowest_label(target, kind):
    unary, pairwise, _ = draw(kind, 1, 3, 20, scale=0)
    assert target.chain(unary, pairwise).viterbi().tolist() == [[0, 0, 0]]
    assert target.chain(unary, pairwise).top_k(2).tags.tolist() == [[[0, 0, 0]], [[1, 0, 0]]]
