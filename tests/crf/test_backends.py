"""Which back end `auto` chooses, on machines that are simulated."""

import warnings
from importlib.util import find_spec, module_from_spec

import pytest
import torch

from workbench import LinearChain
from workbench.crf.backends import choose_backend
from workbench.crf.blocks import Blocks


def test_the_default_back_end():
    assert LinearChain(torch.zeros(2, 4, 3), torch.zeros(3, 3)).backend == "numba"
    assert choose_backend("mps", 5) == choose_backend("cuda", 257) == "torch"


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("fault", [None, "no compiler", "a wrong gradient", "a wrong path"])
def test_auto_trusts_the_kernels_only_once_they_agree_with_torch(fault, monkeypatch):
    pytest.importorskip("triton")
    from workbench.crf.gpu import backend, trial

    def no_compiler(*_, **__):
        raise RuntimeError("Failed to find C compiler.")

    if not torch.cuda.is_available():  # the interpreter stands in for a card
        compare = trial.compare
        monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: (9, 0))
        monkeypatch.setattr(trial, "compare", lambda _: compare(torch.device("cpu")))
    if fault == "no compiler":
        monkeypatch.setattr(backend, "_run", no_compiler)
    if fault == "a wrong gradient":
        gradient = Blocks.pairs_gradient
        monkeypatch.setattr(Blocks, "pairs_gradient", lambda self: 1.01 * gradient(self))
    if fault == "a wrong path":
        path = backend.TritonBackend.trace_back
        monkeypatch.setattr(backend.TritonBackend, "trace_back", lambda *a: path(*a).flip(1))
    spec = find_spec("workbench.crf.backends")  # A copy that has not yet looked at the machine.
    spec.loader.exec_module(backends := module_from_spec(spec))

    state, card = torch.get_rng_state(), torch.device("cuda", 0)
    with warnings.catch_warnings(record=True, action="always") as caught, torch.inference_mode():
        chosen = {backends.resolve("auto", card, labels) for labels in (3, 9, 9)}
    assert chosen == {"torch" if fault else "triton"}
    assert sum("failed their check" in str(one.message) for one in caught) == bool(fault)
    assert torch.get_rng_state().equal(state)
