"""Seconds from `import torch` having finished to a first `decode`, and then to a first gradient.

python -m benchmarks.startup
"""

import os
import subprocess
import sys
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.chain import between

PROGRAM = """
import time, torch
start = time.perf_counter()
from workbench import CRFHead
head, states = CRFHead(8, 5), torch.randn(2, 4, 8)
tags = head.decode(states)
middle = time.perf_counter()
head.nll(states, tags).backward()
print(middle - start, time.perf_counter() - middle)
"""


def main() -> None:
    runs = []
    for _ in range(3):
        with TemporaryDirectory() as cache:
            command, environment = [sys.executable, "-c", PROGRAM], {"NUMBA_CACHE_DIR": cache}
            twice = [subprocess.check_output(command, env=os.environ | environment) for _ in "12"]
        runs.append([list(map(float, output.split())) for output in twice])
    print("| Numba's cache | First `decode`, s | Then the first gradient, s |\n|---|--:|--:|")
    for name, times in zip(("Empty", "Filled"), np.transpose(runs, (1, 2, 0)), strict=True):
        print(f"| {name} | {' | '.join(map(between, times))} |")


if __name__ == "__main__":
    main()
