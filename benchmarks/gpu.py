"""Checks the GPU path, then times it. Needs only torch, triton, numba, numpy and pytest.

python -m benchmarks.gpu
"""

import subprocess
import sys
from pathlib import Path

import torch

from workbench.crf.backends import choose_backend


def main() -> None:
    if not torch.cuda.is_available():
        sys.exit("torch sees no CUDA device. docs/crf.md says how to install for one.")
    if choose_backend("cuda", 2) != "triton":
        sys.exit("The GPU path needs Triton (pip install triton) and a card of Volta or later.")
    for command in ("pytest -q tests/crf -k cuda", "benchmarks.chain --device cuda"):
        done = subprocess.run(
            [sys.executable, "-m", *command.split()], cwd=Path(__file__).parents[1]
        )
        if done.returncode:
            sys.exit(done.returncode)


if __name__ == "__main__":
    main()
