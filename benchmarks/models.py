"""Every potential under both criteria, on two thirds of UD English-ParTUT UPOS.

    python -m benchmarks.models [POTENTIAL]...

Each trains for 5 epochs of the default recipe and inputs, on one thread, with one seed. This
shows that they all learn; it is no ranking.
"""

import sys

import torch

from workbench import RunConfig, train
from workbench.potentials.registry import POTENTIALS

CONFIG = RunConfig(corpus="ud-en-partut", task="upos", fraction=0.67, epochs=5, device="cpu")

if __name__ == "__main__":
    torch.set_num_threads(1)
    print("| Potential | `likelihood` | `margin` |\n|---|--:|--:|")
    for name in sys.argv[1:] or POTENTIALS:
        configs = (CONFIG.replace(potential=name, criterion=c) for c in ("likelihood", "margin"))
        found = [train(config, progress=False).metrics for config in configs]
        print(f"| `{name}` | {found[0]['dev']:.2f} | {found[1]['dev']:.2f} |", flush=True)
    print(f"The most frequent label scores {found[0]['baseline']:.2f}.")
