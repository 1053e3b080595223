"""Every back end takes the same tests. With no card, Triton's interpreter runs its kernels."""

import os
from importlib.util import find_spec

import pytest
import torch

CUDA = torch.cuda.is_available()
if not CUDA:
    os.environ["TRITON_INTERPRET"] = "1"

# Triton reads that variable once, and importing the chain makes torch import Triton.
from tests.crf.cases import Target  # noqa: E402

TARGETS = [Target("torch", "cpu"), Target("numba", "cpu")]
if CUDA:
    TARGETS += [Target("torch", "cuda"), Target("triton", "cuda")]
else:  # The interpreter takes milliseconds a token, and uses NumPy, which warns of log(0).
    MARKS = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::RuntimeWarning")]
    TARGETS += [pytest.param(Target("triton", "cpu"), marks=MARKS)]


@pytest.fixture(params=TARGETS, ids=lambda target: "-".join(target))
def target(request):
    if request.param.backend == "triton" and not find_spec("triton"):
        pytest.skip("Triton is not installed")
    return request.param
