import numpy as np
import pytest
import torch
from torch import nn
from torch.fx.experimental import _config as export_config

from workbench import CRFHead, InputError
from workbench.potentials.registry import POTENTIALS

ON_STATES = [name for name in POTENTIALS.built_in if not POTENTIALS[name].needs]
MASK = torch.tensor(
    [[0, 1, 0, 1, 1, 0], [1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 0, 0], [0, 0, 0, 0, 0, 1]]
)


def example(width=6, labels=4):
    torch.manual_seed(0)
    return torch.randn(4, 6, width), torch.randint(labels, (4, 6)).masked_fill(MASK == 0, -100)


@pytest.mark.parametrize("potential", ON_STATES)
def test_holes_give_the_result_of_the_kept_tokens_alone(potential):
    states, tags = example()
    head = CRFHead(6, 4, potential=potential, rank=5)
    states[MASK == 0] = float("nan")
    losses, best = head.nll(states, tags, MASK, reduction="none"), head.decode(states, MASK)
    marginals = head.chain(states, MASK).marginals()
    for row in (0, 1, 3):
        kept = MASK[row].bool()
        alone = states[row, kept][None]
        torch.testing.assert_close(losses[row], head.nll(alone, tags[row, kept][None]))
        torch.testing.assert_close(marginals[row, kept], head.chain(alone).marginals()[0])
        assert best[row, kept].tolist() == head.decode(alone)[0].tolist()
    assert losses[2] == 0
    assert (best[MASK == 0] == -1).all()
    losses.sum().backward()
    assert all(parameter.grad.isfinite().all() for parameter in head.parameters())


@pytest.mark.parametrize("reduction", ["none", "token_mean"])
def test_a_tag_of_minus_100_masks_its_token(reduction):
    (states, tags), head = example(), CRFHead(6, 4)
    expected = head.nll(states, tags.clamp(min=0), MASK, reduction=reduction)
    for mask in (None, torch.ones_like(MASK)):
        assert torch.equal(head.nll(states, tags, mask, reduction=reduction), expected)
    with pytest.raises(ValueError, match="got -1 in sentence 0"):
        head.nll(states, tags.clamp(min=-1))


@pytest.mark.parametrize("potential", ["softmax", "vanilla", "d-quadrilinear"])
def test_end_scores_go_to_the_last_kept_token(potential):
    states, tags = example()
    plain = CRFHead(6, 4, potential=potential)
    example()
    head = CRFHead(6, 4, potential=potential, end_scores=True)
    assert head.nll(states, tags) == plain.nll(states, tags)
    end = nn.init.normal_(head.end_transitions)
    gain = head(states, MASK).score(tags) - plain(states, MASK).score(tags)
    expected = torch.stack([end[tags[0, 4]], end[tags[1, 5]], end[0] * 0, end[tags[3, 5]]])
    torch.testing.assert_close(gain, expected)
    assert torch.autograd.grad(head.nll(states, tags), end)[0].all()
    head.reset_parameters()
    assert not end.any()


@pytest.mark.parametrize("potential", ON_STATES)
def test_states_and_weights_may_differ_in_type(potential):
    (states, tags), head = example(), CRFHead(6, 4, potential=potential)
    half = states.bfloat16().requires_grad_()
    loss = head.nll(half, tags)
    assert loss == head.nll(half.float(), tags)
    assert torch.autograd.grad(loss, half)[0].any()
    assert head.bfloat16().nll(states, tags).item() == pytest.approx(loss.item(), rel=0.03)


def test_reductions():
    (states, tags), head = example(), CRFHead(6, 4)
    total = head.nll(states, tags, MASK, reduction="none").sum()
    for reduction, divisor in {"sum": 1, "mean": 4, "token_mean": 10}.items():
        loss = head.nll(states, tags, MASK, reduction=reduction)
        torch.testing.assert_close(loss, total / divisor)


@pytest.mark.parametrize("potential", ON_STATES)
@pytest.mark.parametrize("reduction", ["mean", "sum", "token_mean"])
def test_an_empty_batch_costs_nothing(potential, reduction):
    (states, tags), head = example(), CRFHead(6, 4, potential=potential)
    for mask in (None, MASK[:0]):
        loss = head.nll(states[:0], tags[:0], mask, reduction=reduction)
        assert loss == 0
        assert not any(grad.any() for grad in torch.autograd.grad(loss, list(head.parameters())))


def test_the_back_end_can_be_chosen():
    (states, _), head = example(), CRFHead(6, 4, backend="torch")
    assert (head(states).backend, CRFHead(6, 4)(states).backend) == ("torch", "numba")
    with pytest.raises(InputError, match="Choose from: auto, torch, numba, triton"):
        CRFHead(6, 4, backend="jax")


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::torch.jit.TracerWarning")
def test_tracing_is_refused():
    head = CRFHead(6, 4).requires_grad_(False)
    with pytest.raises(RuntimeError, match="cannot record a CRF"):
        torch.jit.trace(lambda states: head.decode(states), example()[0])


@pytest.mark.parametrize("potential", ["softmax", "vanilla", "d-quadrilinear"])
def test_named_labels_decode_to_well_formed_spans(potential):
    labels = ["O", "B-X", "I-X"]
    torch.manual_seed(0)
    states, head = 3 * torch.randn(50, 8, 6), CRFHead(6, 3, potential=potential, labels=labels)
    free = CRFHead(6, 3, potential=potential)
    free.load_state_dict(head.state_dict())

    def opens_inside(tags):
        return ((tags == 2) & (nn.functional.pad(tags, (1, -1)) == 0)).any()

    assert opens_inside(free.decode(states))
    tags = head.decode(states)
    assert not opens_inside(tags)
    assert head.nll(states, tags) == free.nll(states, tags)
    head.constraints = "train"
    assert head.nll(states, tags) < free.nll(states, tags)


@pytest.mark.parametrize("potential", ["trilinear", "d-quadrilinear", "d-pentalinear"])
@pytest.mark.parametrize("width", [32, 768])
def test_starting_scores_are_mild_at_any_width(potential, width):
    torch.manual_seed(0)
    chain = CRFHead(width, 9, potential=potential).chain(torch.randn(8, 20, width))
    assert 0.05 < chain.pairwise.std() < 2


def test_it_learns_on_wide_states():
    torch.manual_seed(0)
    tags, centres = torch.randint(5, (320, 8)), torch.randn(5, 768)
    states = 0.3 * centres[tags] + 0.5 * torch.randn(768) + 0.5 * torch.randn(320, 8, 768)
    head = CRFHead(768, 5, rank=32)
    optimiser = torch.optim.AdamW(head.parameters(), lr=1e-3)
    for rows in torch.arange(288).repeat(6).split(16):
        optimiser.zero_grad()
        head.nll(states[rows], tags[rows]).backward()
        optimiser.step()
    assert (head.decode(states[288:]) == tags[288:]).float().mean() > 0.95


@pytest.mark.parametrize("potential", ["vanilla", "d-quadrilinear", "concat-1word"])
def test_autocast_and_double(potential):
    (states, tags), head = example(), CRFHead(6, 4, potential=potential)
    with torch.autocast("cpu", torch.bfloat16):
        loss = head.nll(states, tags, MASK)
    loss.backward()
    exact = head.double().nll(states.double(), tags, MASK)
    assert (loss.dtype, exact.dtype) == (torch.float32, torch.float64)
    assert loss.item() == pytest.approx(exact.item(), rel=0.03)


class Model(nn.Module):
    def __init__(self, potential):
        super().__init__()
        self.encoder, self.head = nn.Linear(6, 6), CRFHead(6, 4, potential=potential, rank=5)

    def forward(self, inputs, tags, mask):
        states = self.encoder(inputs).tanh()
        return self.head.nll(states, tags, mask), self.head.decode(states, mask)


def another_example():
    states, mask = torch.randn(3, 9, 6), (torch.rand(3, 9) < 0.7).long()
    return states, torch.randint(4, (3, 9)).masked_fill(mask == 0, -100), mask


def with_gradients(run, model, batch):
    loss, best = run(*batch)
    return loss, best, torch.autograd.grad(loss, list(model.parameters()))


@pytest.mark.slow
def test_a_model_compiles_whole_and_once_for_any_shape():
    model = Model("d-quadrilinear")
    torch.compiler.reset()
    compiled = torch.compile(model, backend="aot_eager", fullgraph=True, dynamic=True)
    first = (torch.randn(7, 8, 6), torch.randint(4, (7, 8)), torch.ones(7, 8).long())
    for batch, stance in [(first, "default"), (another_example(), "fail_on_recompile")]:
        with torch.compiler.set_stance(stance):
            found = with_gradients(compiled, model, batch)
        torch.testing.assert_close(found, with_gradients(model, model, batch))


@pytest.mark.slow
@pytest.mark.parametrize("potential", ["softmax", "concat-2word"])
def test_an_exported_model_takes_other_shapes(potential):
    model, free = Model(potential), dict.fromkeys([0, 1], torch.export.Dim.AUTO)
    with export_config.patch(backed_size_oblivious=True):
        program = torch.export.export(model, (*example(), MASK), dynamic_shapes=[free] * 3)
    for length in (1, 2, 9):
        batch = [part[:, :length] for part in another_example()]
        torch.testing.assert_close(program.module()(*batch), model(*batch))


def test_torch_func_gives_each_sentence_its_own_gradient():
    model, batch = Model("d-quadrilinear"), [part[:, None] for part in (*example(), MASK)]

    def loss(weights, *sentence):
        return torch.func.functional_call(model, weights, sentence)

    each = torch.vmap(torch.func.grad(loss, has_aux=True), (None, 0, 0, 0))
    gradients, paths = each(dict(model.named_parameters()), *batch)
    for row, sentence in enumerate(zip(*batch, strict=True)):
        found = paths[row], tuple(values[row] for values in gradients.values())
        torch.testing.assert_close(found, with_gradients(model, model, sentence)[1:])


@pytest.mark.skipif(not torch.distributed.is_available(), reason="needs torch.distributed")
def test_distributed_training_finds_the_weights_behind_a_chain(tmp_path):
    (states, tags), head = example(), CRFHead(6, 4, rank=5)
    used = list(head.parameters())
    expected = torch.autograd.grad(head.nll(states, tags, MASK, reduction="sum"), used)
    head.unused = nn.Parameter(torch.zeros(1))
    store = (tmp_path / "store").as_uri()
    torch.distributed.init_process_group("gloo", store, rank=0, world_size=1)
    try:
        parallel = nn.parallel.DistributedDataParallel(head, find_unused_parameters=True)
        for _ in range(2):
            head.zero_grad()
            (-parallel(states, MASK).log_prob(tags).sum()).backward()
            torch.testing.assert_close(tuple(weight.grad for weight in used), expected)
    finally:
        torch.distributed.destroy_process_group()


@pytest.mark.parametrize(
    "labels",
    [
        {"B-X": 1, "I-X": 2, "O": 0},
        {2: "I-X", 0: "O", 1: "B-X"},
        {"2": "I-X", "0": "O", "1": "B-X"},
        np.array(["O", "B-X", "I-X"]),
    ],
)
def test_labels_may_come_as_mappings_or_arrays(labels):
    states, plain = 3 * torch.randn(20, 9, 6), CRFHead(6, 3, labels=["O", "B-X", "I-X"])
    head = CRFHead(6, 3, labels=labels)
    head.load_state_dict(plain.state_dict())
    assert torch.equal(head.chain(states).marginals(), plain.chain(states).marginals())


def test_mistakes_are_named():
    with pytest.raises(InputError, match="ids 0 to 2"):
        CRFHead(6, 3, labels={"O": 0, "B-X": 1, "I-X": 3})
    with pytest.raises(InputError, match="ids 0 to 1"):
        CRFHead(6, 2, labels={"0": "O", "one": "B-X"})
    with pytest.raises(ValueError, match=r"tags must have shape .* got \[3, 2\]"):
        CRFHead(6, 4).nll(torch.zeros(2, 3, 6), torch.zeros(3, 2).long())
    with pytest.raises(InputError, match="num_labels must be a whole number"):
        CRFHead(6, ["O", "B-X"])
    with pytest.raises(InputError, match="needs embeddings"):
        CRFHead(6, 4, potential="edge-2")
    with pytest.raises(InputError, match="Choose from: softmax, vanilla"):
        CRFHead(6, 4, potential="vanila")
    with pytest.raises(InputError, match=r"'rnak'\. Choose from: rank"):
        CRFHead(6, 4, rnak=3)
    with pytest.raises(ValueError, match=r"6\], got \[2, 3, 7\]"):
        CRFHead(6, 4).decode(torch.zeros(2, 3, 7))
    with pytest.raises(ValueError, match=r"\[2, 3\], got \[3, 2\]"):
        CRFHead(6, 4).decode(torch.zeros(2, 3, 6), torch.ones(3, 2))
