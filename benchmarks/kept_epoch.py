"""Which epoch to keep: the best on dev, or the last? It updates figures/recipe/kept_epoch.csv.

    python -m benchmarks.kept_epoch

One half of dev chooses the best epoch and the other scores it, both ways round. Test is not read.
"""

import logging
from itertools import product

import numpy as np
import pandas as pd
import torch

from workbench import RunConfig
from workbench.tagging.scoring import score
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

TABLE = "figures/recipe/kept_epoch.csv"
CASES = [
    {"corpus": "conll2002-es", "fraction": 0.05},
    {"corpus": "conll2000", "fraction": 0.05, "inputs": "word", "vectors": "glove.6B.50d"},
    {"corpus": "ud-vi-vtb", "fraction": 0.5, "inputs": "word"},
]


class HalvingTrainer(Trainer):
    def dev_score(self) -> float:
        labels, dev = self.labels(self.decode(self.dev)), self.corpus.dev
        halves = slice(len(dev) // 2), slice(len(dev) // 2, None)
        spans = bool(self.corpus.scheme)
        self.halves = [score(dev[half], labels[half], spans=spans).value for half in halves]
        return float(np.mean(self.halves))


def held_out_scores(config: RunConfig) -> dict[str, float]:
    corpus = corpus_for(config)
    trainer, curve = HalvingTrainer(resolve(config, corpus), corpus, torch.device("cpu")), []
    for _ in range(config.epochs):
        trainer.epoch(lambda epochs_done: None)
        curve.append(trainer.halves)
    scores = np.array(curve)
    return {"best": scores[scores.argmax(0), [1, 0]].mean(), "last": scores[-1].mean()}


if __name__ == "__main__":
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    rows = []
    for seed, case, potential in product([1, 2, 3], CASES, ["vanilla", "d-quadrilinear"]):
        run = {"corpus": case["corpus"], "potential": potential, "seed": seed}
        config = RunConfig(**case | run, recipe="fair", constraints="none", epochs=24)
        rows.append(run | held_out_scores(config))
        print(rows[-1], flush=True)
    (runs := pd.DataFrame(rows).round(4)).to_csv(TABLE, index=False)
    gaps = runs["last"] - runs["best"]
    print(gaps.groupby(runs["corpus"]).mean().round(2).to_string())
    print(f"last - best: {gaps.mean():+.2f} ± {gaps.sem():.2f} (standard error)")
