import pytest
import torch
from torch import nn

from workbench import Factored, InputError, Potential, check_potential, register_potential
from workbench.components import option_names
from workbench.potentials.registry import POTENTIALS

VARIANTS = [(name, {}) for name in POTENTIALS.built_in] + [
    ("d-quadrilinear", {"emission": True}),
    ("edge-1", {"edge_embedding": "bigram", "edge_encoder": "lstm"}),
    ("edge-2", {"edge_embedding": "feedforward", "dropout": 0.5}),
]


@pytest.mark.parametrize(("name", "options"), VARIANTS)
def test_built_in_potentials_keep_the_contract(name, options):
    assert check_potential(POTENTIALS[name], **options) is None


def potential_that(scores):
    class Mine(Potential):
        def __init__(self, input_size, num_labels):
            super().__init__()
            self.emit = nn.Linear(input_size, num_labels)
            self.moves = nn.Parameter(torch.zeros(num_labels, num_labels))

        def forward(self, states, lengths):
            return scores(self, states)

    return Mine


FAULTS = {
    "expected (unary, pairwise)": lambda m, h: m.emit(h),
    "shape of unary": lambda m, h: (m.emit(h).transpose(0, 1), m.moves),
    "shape of pairwise": lambda m, h: (m.emit(h), m.moves + m.emit(h)[..., None]),
    "tokens must have shape": lambda m, h: (m.emit(h), Factored(h[..., :1], m.moves[..., None])),
    "depend on its padding": lambda m, h: (m.emit(h + h.mean(1, keepdim=True)), m.moves),
    "other sentences": lambda m, h: (m.emit(h - h.mean(0)), m.moves),
    "chance": lambda m, h: (m.emit(nn.functional.dropout(h)), m.moves),
    "parameter 'moves'": lambda m, h: (m.emit(h), m.moves.detach()),
    "in place": lambda m, h: (m.emit(h.relu_()), m.moves),
    "NaN": lambda m, h: (m.emit(h.log()), m.moves),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_checker_names_the_fault(fault):
    with pytest.raises(InputError) as caught:
        check_potential(potential_that(FAULTS[fault]))
    assert fault in str(caught.value)


def test_checker_takes_factored_scores_and_sees_through_them():
    def gated(gates):
        return potential_that(lambda m, h: (m.emit(h), Factored(gates(h), m.moves[..., None])))

    assert check_potential(gated(lambda h: h[:, 1:, :1])) is None
    with pytest.raises(InputError, match="depend on its padding"):
        check_potential(gated(lambda h: h.flip(1)[:, 1:, :1]))


def test_checker_leaves_the_random_state_alone():
    before = torch.get_rng_state()
    check_potential(potential_that(lambda m, h: (m.emit(h), m.moves)))
    assert torch.equal(before, torch.get_rng_state())


def test_registering_refuses_built_in_names_and_other_classes():
    with pytest.raises(InputError, match="built-in"):
        register_potential("vanilla")
    with pytest.raises(InputError, match="subclass"):
        register_potential("mine")(nn.Linear)
    with pytest.raises(InputError, match="needs a name"):
        register_potential(potential_that(None))


def test_options_are_found_through_keyword_arguments():
    expected = {"rank", "init_scale", "label_size", "emission"}
    assert set(option_names(POTENTIALS["d-pentalinear"])) == expected
