"""A head keeps its weights and its constraints, however a loader builds it."""

import copy

import pytest
import torch
from torch import nn

from workbench import CRFHead, Potential
from workbench.potentials.registry import POTENTIALS

LABELS = ["O", "B-X", "I-X", "B-Y", "I-Y"]
STATES = 3 * torch.randn(6, 9, 8, generator=torch.Generator().manual_seed(0))


class Mine(Potential):
    """A user's, with a tensor of every kind."""

    def __init__(self, input_size, num_labels):
        super().__init__()
        self.emit = nn.Linear(input_size, num_labels)
        self.moves = nn.Parameter(torch.randn(num_labels, num_labels))
        self.register_buffer("saved", torch.rand(num_labels))
        self.register_buffer("unsaved", torch.arange(num_labels), persistent=False)
        self.plain = torch.eye(num_labels)

    def forward(self, states, lengths):
        return self.emit(states) + self.saved + self.unsaved, self.moves + self.plain


@pytest.fixture(
    params=[*(name for name in POTENTIALS.built_in if not POTENTIALS[name].needs), "mine"]
)
def potential(request, monkeypatch):
    monkeypatch.setitem(POTENTIALS, "mine", Mine)
    return request.param


def new_head(potential, seed=1):
    torch.manual_seed(seed)
    return CRFHead(8, len(LABELS), potential=potential, labels=LABELS)


def assert_same(head, expected):
    torch.testing.assert_close(head.state_dict(), expected.state_dict(), rtol=0, atol=0)
    torch.testing.assert_close(head(STATES).marginals(), expected(STATES).marginals())
    assert all(type(p) is nn.Parameter and p.requires_grad for p in head.parameters())


def test_a_head_holds_and_draws_only_what_its_potential_does(potential):
    head, after = new_head(potential), torch.get_rng_state()
    torch.manual_seed(1)
    alone = nn.ModuleDict({"potential": POTENTIALS[potential](8, len(LABELS))})
    assert torch.equal(torch.get_rng_state(), after)
    torch.testing.assert_close(head.state_dict(), alone.state_dict(), rtol=0, atol=0)


def test_a_head_built_on_meta_loads(potential):
    trained = new_head(potential, seed=2)
    with torch.device("meta"):
        head = new_head(potential)
    assert all(parameter.is_meta for parameter in head.parameters())
    head.to_empty(device="cpu").load_state_dict(trained.state_dict())
    assert_same(head, trained)


def test_memory_for_a_missing_weight_holds_its_starting_value(potential):
    """This is how transformers 4 fills in what a checkpoint lacks."""
    with torch.device("meta"):
        head = new_head(potential)
    found = {name: torch.empty_like(v, device="cpu") for name, v in head.state_dict().items()}
    torch.testing.assert_close(found, dict(new_head(potential).state_dict()), rtol=0, atol=0)


def test_resetting_gives_a_new_head_in_place(potential):
    with torch.device("meta"):
        head = copy.deepcopy(new_head(potential, seed=2))
    weights = list(head.to_empty(device="cpu").parameters())
    torch.manual_seed(1)
    head.reset_parameters()
    assert_same(head, new_head(potential))
    assert all(a is b for a, b in zip(weights, head.parameters(), strict=True))


@pytest.fixture(scope="module")
def model_class():
    transformers = pytest.importorskip("transformers")

    class BertCRF(transformers.BertPreTrainedModel):
        def __init__(self, config, potential):
            super().__init__(config)
            self.bert = transformers.BertModel(config)
            self.head = CRFHead(8, len(LABELS), potential=potential, labels=LABELS)
            self.post_init()

    return BertCRF


@pytest.mark.slow  # Importing transformers' models takes seconds.
def test_from_a_plain_bert_and_back_from_disk(model_class, potential, tiny_bert, tmp_path):
    trained = new_head(potential)
    model = model_class.from_pretrained(tiny_bert, potential)
    for name, found in model.head.state_dict().items():
        if not name.endswith((".weight", ".bias")):  # BERT starts linear layers in its own way.
            size = trained.state_dict()[name].norm()
            assert size / 3 <= found.norm() <= size * 3
    assert 0 < model.head.nll(STATES / 3, trained.decode(STATES), reduction="token_mean") < 6

    model.head.load_state_dict(trained.state_dict())
    assert_same(model.head, trained)
    model.save_pretrained(tmp_path)
    assert_same(model_class.from_pretrained(tmp_path, potential).head, trained)
