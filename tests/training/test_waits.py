"""How often a step would wait for a GPU, counted on the meta device, which holds no values."""

from contextlib import nullcontext
from importlib import import_module

import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from tests.crf.cases import FACTORS, KINDS, Target, draw, leaves
from workbench import CRF, CRFHead, LinearChain
from workbench.crf import backends, chain, checks, holes
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

META, ATEN = torch.device("meta"), torch.ops.aten
LABELS = ["O", "B-X", "I-X"]


class Waits(TorchDispatchMode):
    """Notes each number that is read, and each copy that blocks. Any other read raises."""

    def __init__(self):
        super().__init__()
        self.found = []

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if func is ATEN._local_scalar_dense.default and args[0].is_meta:
            self.found.append("read")
            return 1.0
        sent = func is ATEN._to_copy.default and args[0].is_cpu and kwargs.get("device") == META
        if (sent and not kwargs.get("non_blocking")) or func is ATEN._coalesce.default:
            self.found.append(str(func))
        return func(*args, **kwargs)


def waits(work):
    work()  # which may send constants, as before a CUDA graph is captured
    with Waits() as mode:
        work()
    return mode.found


@pytest.fixture(params=["triton", "torch"])
def backend(request, monkeypatch):
    if request.param == "triton":
        pytest.importorskip("triton")
        monkeypatch.setattr("workbench.crf.gpu.backend._run", lambda *_, **__: None)
    monkeypatch.setattr(torch, "is_autocast_enabled", lambda *_: False)  # meta has no autocast
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    monkeypatch.setattr(backends, "resolve", lambda *_: request.param)
    return request.param


def test_the_count_sees_each_kind_of_wait():
    values = torch.ones(3, device=META)
    with Waits() as mode:
        float(values.sum()), torch.ones(3).to(META)
    assert len(mode.found) == 2
    for read in (values.tolist, values.nonzero, lambda: values[values > 0]):
        with pytest.raises((NotImplementedError, RuntimeError)):
            read()


@pytest.mark.parametrize("kind", [*KINDS, *FACTORS, "none"])
def test_no_loss_of_the_chain_waits(backend, kind):
    unary, pairwise, tags = draw(kind, 2, 4, 3)
    parts = [part.detach().to(META).requires_grad_() for part in leaves(unary, pairwise)]
    pairwise = type(pairwise)(*parts[1:]) if kind in FACTORS else next(iter(parts[1:]), None)
    tags, mask = tags.to(META), torch.ones(2, 4, dtype=torch.long, device=META)

    def work():
        for given in ({"lengths": mask.sum(1)}, {"mask": mask}):
            found = LinearChain(parts[0], pairwise, **given)
            found = found.constrain(transitions=mask.new_ones(3, 3), last=mask[0, :3])
            loss = found.log_prob(tags) + found.partial_log_prob(parts[0] > 0)
            torch.autograd.grad((loss + found.hinge_loss(tags)).sum(), parts)

    assert waits(work) == []


def test_no_layers_loss_waits(backend):
    states, tags = torch.ones(2, 4, 3, device=META), torch.ones(2, 4, dtype=torch.long, device=META)
    head = CRFHead(3, 3, labels=LABELS, constraints="train", end_scores=True).to(META)
    layer = CRF(3, batch_first=True).to(META)
    assert (
        waits(lambda: (head.nll(states, tags, tags) - layer(states, tags, tags)).backward()) == []
    )


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"potential": "vanilla", "inputs": "word+char+pos+features", "optimizer": "adagrad"},
        {"potential": "edge-2", "char_encoder": "lstm", "criterion": "margin", "epochs": 1},
        {"unlabelled": "unknown", "span_share": 0.99, "constraints": "train", "optimizer": "sgd"},
    ],
    ids=str,
)
def test_a_step_waits_once(small, backend, changes, monkeypatch):
    monkeypatch.setattr(import_module("torch.optim.adam"), "_device_dtype_check_for_fused", id)
    config = small.replace(start_spread=0, **changes)
    trainer = Trainer(resolve(config, corpus := corpus_for(config)), corpus, META)
    with Waits():
        trainer.step([0, 1], 0.1)
    with Waits() as mode:
        trainer.step([2, 3], 0.1)
    assert mode.found == ["read"]


@pytest.mark.parametrize("kind", [*KINDS, "factored", "none"])
def test_what_is_not_read_on_a_gpu_still_spoils_its_sentence_alone(kind, monkeypatch):
    device = "cuda" if torch.cuda.is_available() else "cpu"
    for module in (chain, checks, holes) if device == "cpu" else ():
        monkeypatch.setattr(module, "on_host", lambda _: False)
    unary, pairwise, tags = draw(kind, 4, 4, 3)
    lengths, target = torch.tensor([3, 2, 2, 2], device=device), Target("auto", device)
    good = target.chain(unary, pairwise, lengths)
    bad = target.chain(unary, pairwise, lengths + torch.tensor([0, 3, -3, 0], device=device))
    wrong = tags.index_put((torch.tensor([0, 3]), torch.tensor([3, 1])), torch.tensor([-100, 3]))
    for loss in ("log_prob", "hinge_loss", "score"):
        found = getattr(bad, loss)(wrong.to(device))
        assert found.isnan().tolist() == [False, True, True, True]
        assert found[0] == getattr(good, loss)(tags)[0]
    with pytest.raises(ValueError, match=r"sentence 1 .* length is out of range"):
        bad.viterbi()
