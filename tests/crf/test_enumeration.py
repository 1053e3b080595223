"""Every method of every back end against the list of all paths."""

from itertools import pairwise as neighbours

import pytest
import torch

from tests.crf.cases import FACTORS, INF, KINDS, close, dense, draw, same_with_gradients
from tests.crf.oracle import Enumeration

RAGGED = [[1, 1, 1, 1], [1, 0, 0, 0], [0, 0, 0, 0], [1, 1, 1, 0]]
HOLES = [[0, 1, 0, 1, 1, 0], [1, 0, 0, 0, 0, 1], [0, 0, 0, 1, 0, 0], [0, 0, 0, 0, 0, 0]]
CASES = {
    "ragged": (RAGGED, 3, {}),
    "holes": (HOLES, 3, {}),
    "float64": (RAGGED[3:], 2, {"dtype": torch.float64}),
    "one label": ([[1, 1]], 1, {}),
    "one edge": ([[1, 1]], 17, {}),
    "forbidden": (RAGGED[:2], 4, {"forbid": 0.4}),
    "underflowing": (RAGGED[:1], 4, {"scale": 40, "forbid": 0.3}),
    "huge": (RAGGED[2:], 3, {"scale": 1000}),
}
INTERPRETED = {("factored", "holes"), ("factored", "huge"), ("layered", "ragged")}


def build(target, kind, case):
    if target.interpreted and kind in FACTORS and (kind, case) not in INTERPRETED:
        pytest.skip("the interpreter is slow, and factored scores run the kernels of dense ones")
    mask, labels, options = CASES[case]
    mask = torch.tensor(mask).bool()
    unary, pairwise, tags = draw(kind, *mask.shape, labels, **options)
    with torch.no_grad():
        unary[~mask] = torch.nan
        if kind in ("each", *FACTORS):
            each = pairwise if kind == "each" else pairwise.tokens
            each[~(mask & (mask.cumsum(1) > 1))[:, 1:]] = torch.nan
    oracles = [Enumeration(unary, dense(pairwise), mask, row) for row in range(len(mask))]
    chain = target.chain(unary, pairwise, mask=mask)
    return chain, oracles, (unary, pairwise), tags.masked_fill(~mask, -100)


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("kind", [*KINDS, *FACTORS, "none"])
def test_values_and_gradients(target, kind, case):
    chain, oracles, inputs, tags = build(target, kind, case)
    tolerance = {"float64": 1e-12, "underflowing": 1e-4}.get(case, 1e-5)

    def expect(quantity):
        return torch.stack([quantity(o, gold) for o, gold in zip(oracles, tags, strict=True)])

    for found, quantity in [
        (chain.log_partition(), lambda o, _: o.log_partition),
        (chain.score(tags), lambda o, gold: o.scores[o.index(gold)]),
        (chain.log_prob(tags), lambda o, gold: o.log_probs[o.index(gold)]),
        (chain.hinge_loss(tags), lambda o, gold: o.hinge_loss(gold)),
        (chain.entropy(), lambda o, _: o.entropy()),
    ]:
        assert found.dtype == inputs[0].dtype
        same_with_gradients(found, expect(quantity), inputs, tolerance)
    for name in ("marginals", "pair_marginals"):
        expected = torch.stack([getattr(oracle, name)() for oracle in oracles])
        if target.backend == "torch":
            same_with_gradients(getattr(chain, name)(), expected, inputs, tolerance)
        else:
            close(getattr(chain, name)(), expected, tolerance)

    best, top = chain.viterbi().cpu(), chain.top_k(5)
    assert torch.equal(best == -1, tags == -100)
    for row, oracle in enumerate(oracles):
        assert oracle.index(best[row]) == oracle.scores.argmax()
        ranked = [n for n in oracle.scores.argsort(descending=True) if oracle.scores[n] > -INF][:5]
        assert [oracle.index(path) for path in top.tags[: len(ranked), row]] == ranked
        close(top.log_probs[: len(ranked), row], oracle.log_probs[torch.stack(ranked)], tolerance)
        assert (top.log_probs[len(ranked) :, row] == -INF).all()
        assert (top.tags[len(ranked) :, row] == -1).all()


@pytest.mark.parametrize("kind", [*KINDS, *FACTORS, "none"])
def test_constraints_and_partial_labels(target, kind):
    chain, oracles, inputs, tags = build(target, kind, "holes")
    moves = torch.tensor([[1, 1, 0], [0, 1, 1], [1, 0, 1]])
    first, last = torch.tensor([0, 1, 1]), torch.tensor([1, 1, 0])
    legal = chain.constrain(transitions=moves).constrain(first=first, last=last)

    def is_legal(path):
        return not path or bool(
            first[path[0]] and last[path[-1]] and all(moves[a, b] for a, b in neighbours(path))
        )

    best = legal.viterbi()
    shares = torch.stack([oracle.log_prob_of(is_legal) for oracle in oracles])
    most = torch.stack(
        [o.log_probs[torch.tensor([is_legal(path) for path in o.paths])].max() for o in oracles]
    )
    same_with_gradients(legal.log_prob(best), most - shares, inputs)
    rebuilt = target.chain(legal.unary, legal.pairwise, mask=tags >= 0)
    close(legal.pair_marginals(), rebuilt.pair_marginals())
    assert (
        legal.log_prob(torch.tensor([1, 1, 1, 0, 0, 0])[: tags.shape[1]].expand_as(tags))[0] == -INF
    )

    allowed = torch.rand(chain.unary.shape) < 0.5
    allowed[..., 1] = True
    expected = [
        o.log_prob_of(lambda path, o=o, ok=ok: bool(ok[o.kept, list(path)].all()))
        for o, ok in zip(oracles, allowed, strict=True)
    ]
    same_with_gradients(chain.partial_log_prob(allowed), torch.stack(expected), inputs)


@pytest.mark.parametrize("case", ["holes", "forbidden"])
@pytest.mark.parametrize("kind", [*KINDS, *FACTORS, "none"])
def test_samples_follow_the_distribution(target, kind, case):
    chain, oracles, _, tags = build(target, kind, case)
    drawn, again = (
        chain.sample(4000, generator=torch.Generator(target.device).manual_seed(1)).cpu()
        for _ in range(2)
    )
    assert torch.equal(drawn, again)
    assert ((drawn == -1) == (tags == -100)).all()
    for row, oracle in enumerate(oracles):
        paths, which = drawn[:, row].unique(dim=0, return_inverse=True)
        seen = torch.tensor([oracle.index(path) for path in paths.tolist()])[which]
        assert oracle.log_probs[seen].isfinite().all()
        close(seen.bincount(minlength=len(oracle.paths)) / 4000, oracle.log_probs.exp(), 0.03)
