"""Which back end `auto` chooses, on machines that are simulated."""

import shutil
import sysconfig
import warnings
from importlib.util import find_spec, module_from_spec

import pytest
import torch

from workbench import LinearChain
from workbench.crf.backends import choose_backend


def test_the_default_back_end():
    assert LinearChain(torch.zeros(2, 4, 3), torch.zeros(3, 3)).backend == "numba"
    assert choose_backend("mps", 5) == choose_backend("cuda", 257) == "torch"


@pytest.mark.parametrize("lacking", [None, "a compiler", "the compiler in CC", "Python.h"])
def test_auto_warns_once_and_uses_torch_where_triton_cannot_build(lacking, monkeypatch, tmp_path):
    if not (shutil.which("gcc") and find_spec("triton")):
        pytest.skip("needs gcc and Triton")
    monkeypatch.setattr(torch.cuda, "get_device_capability", lambda _: (9, 0))
    monkeypatch.setattr(sysconfig, "get_paths", lambda scheme: {"include": str(tmp_path)})
    monkeypatch.delenv("CC", raising=False)
    if lacking != "Python.h":
        (tmp_path / "Python.h").write_text("#include <stdlib.h>\n")
    if lacking == "a compiler":
        monkeypatch.setenv("PATH", str(tmp_path))
    if lacking == "the compiler in CC":
        monkeypatch.setenv("CC", str(tmp_path / "cc"))
    spec = find_spec("workbench.crf.backends")  # A copy that has not yet looked at the machine.
    spec.loader.exec_module(backends := module_from_spec(spec))

    with warnings.catch_warnings(record=True, action="always") as caught:
        chosen = {backends.resolve("auto", torch.device("cuda"), labels) for labels in (3, 9, 9)}
    assert chosen == {"torch" if lacking else "triton"}
    assert ["compiler and Python.h" in str(w.message) for w in caught] == [True] * bool(lacking)
