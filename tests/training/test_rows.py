import pytest
import torch
from torch import nn, optim

from workbench.training.rows import RowGradient, RowOptimiser

TWINS = {
    "adam": (optim.SparseAdam, {"betas": (0.9, 0.98)}),
    "adagrad": (optim.Adagrad, {"initial_accumulator_value": 0.1}),
    "sgd": (optim.SGD, {}),
}


@pytest.mark.parametrize("rule", TWINS)
def test_the_rows_move_as_under_torchs_own_optimiser(rule):
    torch.manual_seed(0)
    ours, theirs = (nn.Embedding(9, 4, sparse=True) for _ in range(2))
    theirs.load_state_dict(ours.state_dict())
    kind, options = TWINS[rule]
    fast = RowOptimiser(ours.parameters(), rule, lr=0.1, **options)
    plain = kind(theirs.parameters(), lr=0.1, **options)
    for _ in range(6):
        ids, wanted = torch.randint(7, (2, 4)), torch.randn(2, 4, 4)
        for table in (ours, theirs):
            table.zero_grad()
            (table(ids) - wanted).square().sum().backward()
        fast.gradients[ours.weight] = gradient = RowGradient.of(ours.weight.grad)
        torch.testing.assert_close(gradient.sums.norm(), theirs.weight.grad.to_dense().norm())
        fast.step()
        with torch.sparse.check_sparse_tensor_invariants(enable=False):
            plain.step()
        torch.testing.assert_close(ours.weight, theirs.weight)
