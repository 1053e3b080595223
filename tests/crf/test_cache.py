"""Numba's cache on disk saves time, and never changes or prevents an answer."""

import errno
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec, module_from_spec
from pathlib import Path

import numba
import numpy as np
import pytest

import workbench

pytestmark = pytest.mark.slow


def decode(dtype=np.float32):
    """Runs the smallest kernel as a new process would, and tells whether that compiled it."""
    spec = find_spec("workbench.crf.cpu.paths")
    spec.loader.exec_module(kernels := module_from_spec(spec))
    scores, tags = np.array([[[0, 2, 1]]], dtype), np.zeros((1, 1), np.int64)
    with numba.core.event.install_recorder("numba:compile") as compilations:
        kernels.trace_back(scores[0, :0], 3, np.array([1]), scores, scores, tags)
    assert tags.tolist() == [[1]]
    return "compiled" if compilations.buffer else "loaded"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


@pytest.mark.parametrize(("pattern", "kept"), [("*.nbi", 0), ("*.nbc", 0), ("*.nbc", 999)])
def test_a_file_cut_short_is_made_again(cache, pattern, kept):
    decode()
    os.truncate(next(cache.rglob(pattern)), kept)
    assert [decode(), decode()] == ["compiled", "loaded"]


def test_code_filed_under_another_type_is_made_again(cache):
    """Numba does that when two processes save different types at once."""
    decode(np.float32)
    decode(np.float64)
    single, double = sorted(cache.rglob("*.nbc"))
    shutil.copy(double, single)
    assert [decode(), decode()] == ["compiled", "loaded"]


@pytest.mark.parametrize("emptied", [False, True])
def test_a_full_disk_costs_only_a_compilation(cache, monkeypatch, emptied):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if emptied:
        decode()
        os.truncate(next(cache.rglob("*.nbi")), 0)
    monkeypatch.setattr(os, "replace", full)
    assert decode() == "compiled"


def test_an_edit_to_inlined_code_takes_effect(cache):
    copy = cache / "workbench/crf"
    source = Path(workbench.__file__).parent / "crf"
    shutil.copytree(source, copy, ignore=shutil.ignore_patterns("__pycache__"))
    (copy.parent / "__init__.py").touch()
    program = """
import numpy as np
from workbench.crf.cpu.sums import tabulate
tables = np.zeros((4, 1, 16))
tabulate(np.array([[2.0]]), tables)
print(tables[3, 0, 0])
"""

    def peak():
        return float(subprocess.check_output([sys.executable, "-B", "-c", program], cwd=cache))

    assert peak() == 2
    for name, old, new, expected in [
        ("cpu/steps.py", "peak, peak, 0.0)", "peak, peak + 1.0, 0.0)", 3),
        ("cpu/simd.py", "ir.fadd(a, b, flags", "ir.fsub(a, b, flags", 1),
    ]:
        (copy / name).write_bytes((copy / name).read_bytes().replace(old.encode(), new.encode()))
        assert peak() == expected
