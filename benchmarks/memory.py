"""Peak memory of training `d-quadrilinear` for an epoch where its scores are largest.

    python -m benchmarks.memory

Each case runs in a fresh process. The generated ones have 194 labels, as Dutch XPOS does.
"""

import multiprocessing
import resource
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import torch

from workbench import RunConfig, register_corpus, train

CASES = {
    "194 labels, 640 generated sentences of 5 to 70 tokens": (640, 70),
    "The same, with one of 1,238 tokens": (640, 1238),
    "CoNLL-2002 Spanish, whose longest has 1,238": None,
}


def measure(shape: tuple[int, int] | None) -> float:
    torch.set_num_threads(1)
    corpus = "conll2002-es"
    if shape:
        random, corpus = np.random.default_rng(0), "generated"
        drawn = [
            random.integers(194, size=n) for n in (shape[1], *random.integers(5, 71, shape[0]))
        ]
        sentences = [([f"w{i}" for i in row], [f"T{i}" for i in row]) for row in drawn]
        register_corpus(corpus, sentences, sentences[:64], task="xpos")
    sizes = {"hidden_size": 512, "rank": 128, "batch_size": 32}
    config = RunConfig(corpus=corpus, potential="d-quadrilinear", device="cpu", **sizes)
    train(config.replace(epochs=1), progress=False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e9


if __name__ == "__main__":
    print("| Data | Peak memory (GB) |\n|---|--:|")
    for name, shape in CASES.items():
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            print(f"| {name} | {pool.submit(measure, shape).result():.2f} |", flush=True)
