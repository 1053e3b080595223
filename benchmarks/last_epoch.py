"""The control's runs again, scored on test at their last epoch and not at their best on dev.

python -m benchmarks.last_epoch
"""

import logging

import torch

from benchmarks.recipe import TENTHS, LastEpochTrainer
from workbench import RunConfig
from workbench.study.statistics import estimate
from workbench.training.resolve import corpus_for, resolve
from workbench.training.run import scored

if __name__ == "__main__":
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    config = RunConfig(**TENTHS["es-tenth"], recipe="fair", constraints="none", epochs=15)
    corpus, scores = corpus_for(config), {"two-bilinear": [], "vanilla": []}
    for seed in range(1, 11):
        for potential, own in scores.items():
            resolved = resolve(config.replace(potential=potential, seed=seed), corpus)
            trainer = LastEpochTrainer(resolved, corpus, torch.device("cpu"))
            for _ in range(config.epochs):
                trainer.epoch(lambda epochs_done: None)
            own.append(scored(trainer, "numba").metrics["test"])
            print(potential, seed, f"{own[-1]:.2f}", flush=True)
    gap = estimate(list(scores.values()), [1, -1], paired=True)
    print("two-bilinear - vanilla: {:+.2f} [{:+.2f}, {:+.2f}]".format(gap.value, *gap.interval))
