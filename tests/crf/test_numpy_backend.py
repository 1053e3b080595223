"""What an exported tagger decodes with, against the list of all paths."""

import numpy as np
import pytest
import torch

from tests.crf.cases import FACTORS, KINDS, draw
from tests.crf.oracle import Enumeration
from workbench import LinearChain
from workbench.crf.chain import posterior_of
from workbench.crf.numpy_backend import solved


@pytest.mark.parametrize("kind", [*KINDS, *FACTORS, "none"])
def test_paths_marginals_and_pairs_are_those_of_all_paths(kind):
    unary, pairwise, _ = draw(kind, 3, 4, 4)
    chain = LinearChain(unary, pairwise, [4, 1, 3], backend="torch")
    if kind != "none":
        chain = chain.constrain(transitions=torch.ones(4, 4).triu(), first=torch.arange(4) > 0)
    scores = posterior_of(chain).scores
    scores.unary[1, 1:] = np.nan
    paths, posterior = solved(scores)
    edges = torch.zeros(4, 4) if kind == "none" else chain.pairwise.detach()
    for row, length in enumerate([4, 1, 3]):
        oracle = Enumeration(chain.unary.detach(), edges, chain.mask, row)
        assert list(paths[row]) == [*oracle.paths[oracle.log_probs.argmax()], *[-1] * (4 - length)]
        is_label = np.array(oracle.paths)[..., None] == np.arange(4)
        chances = oracle.log_probs.exp().numpy()
        expected = np.einsum("p,pti->ti", chances, is_label)
        assert posterior.marginals[row, :length] == pytest.approx(expected, abs=1e-6)
    pairs = np.einsum("p,pi,pj->ij", chances, is_label[:, 1], is_label[:, 2])
    labels, two = np.arange(4)[None], np.array([2])
    [found] = posterior.came_from(two, two, labels, labels)
    assert found * expected[2] == pytest.approx(pairs, abs=1e-6)


def test_a_long_sentence_of_large_scores_keeps_its_digits():
    torch.manual_seed(0)
    unary, pairwise = 100 + 5 * torch.randn(1, 2000, 5), 5 * torch.randn(5, 5)
    paths, posterior = solved(posterior_of(LinearChain(unary, pairwise)).scores)
    exact = LinearChain(unary.double(), pairwise.double())
    assert paths.tolist() == exact.viterbi().tolist()
    assert posterior.marginals == pytest.approx(exact.marginals().numpy(), abs=1e-4)
