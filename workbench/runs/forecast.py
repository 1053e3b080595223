"""How long runs will take, from timing a few steps of each model on this machine."""

from collections.abc import Mapping
from dataclasses import replace
from time import perf_counter
from typing import Any

import torch

from workbench.data.corpus import Corpus, subset
from workbench.encoders.pretrained import is_at_hand
from workbench.runs.plan import Planner
from workbench.settings.config import RunConfig
from workbench.settings.machine import choose_device
from workbench.training.optimising import is_scored, likely_epochs
from workbench.training.trainer import Diverged, Trainer

_SENTENCES = 48
_MOST_SECONDS = 15  # of timing, after which the other models are taken to be like those timed


def forecast(counts: Mapping[RunConfig, int], planner: Planner, jobs: int) -> str:
    """A line on the time of so many runs of each config."""
    speeds: dict[Any, tuple[float, float]] = {}
    started, seconds, unknown = perf_counter(), 0.0, 0
    for given, count in counts.items():
        _, config, corpus, *_ = planner.plan(given)
        if corpus is None or (config.bert and not is_at_hand(config.bert)):
            unknown += count
            continue
        kind = config.potential, config.encoder, config.layers, config.inputs, config.recipe
        if kind not in speeds and (not speeds or perf_counter() - started < _MOST_SECONDS):
            speeds[kind] = _seconds_a_token(config, corpus, jobs)
        usual = [sum(column) / len(speeds) for column in zip(*speeds.values(), strict=True)]
        training, tagging = speeds.get(kind, usual)
        epochs = likely_epochs(config)
        trained = len(epochs) * config.fraction * sum(map(len, corpus.train))
        tagged = sum(is_scored(config, epoch) for epoch in epochs) * sum(map(len, corpus.dev))
        seconds += count * (training * trained + tagging * tagged)
    total = sum(counts.values())
    if unknown == total:
        return (
            "The time is unknown until the data is here." if total else "Nothing is left to train."
        )
    jobs = min(jobs, total - unknown)
    said = f"Time: roughly {_duration(seconds / jobs)}, {jobs} at a time."
    return said + f" That leaves out {unknown} runs whose data is not here." * bool(unknown)


def _duration(seconds: float) -> str:
    units = ((2 * 86400, 86400, "days"), (2 * 3600, 3600, "hours"), (120, 60, "minutes"))
    unit, name = next(((u, n) for least, u, n in units if seconds >= least), (1, "seconds"))
    return f"{max(2, seconds / unit):.0f} {name}"


def _seconds_a_token(config: RunConfig, corpus: Corpus, jobs: int) -> tuple[float, float]:
    """To train on it, and to tag it."""
    few = subset(corpus.train, min(1, _SENTENCES / len(corpus.train)), 0)
    corpus, threads = replace(corpus, train=few, dev=few, test=()), torch.get_num_threads()
    config = config.replace(fraction=1.0, vectors=None)
    torch.set_num_threads(max(1, threads // jobs))
    try:
        with torch.random.fork_rng([]), torch.enable_grad():
            trainer = Trainer(config, corpus, choose_device(config.device))
            batches = trainer.batches(None)
            trainer.step(batches[0], 0.0)  # the first step and score also load the kernels
            trainer.dev_score()
            times = [perf_counter()]
            for indexes in batches:
                trainer.step(indexes, 0.0)
            times.append(perf_counter())
            trainer.dev_score()
            times.append(perf_counter())
    except Diverged:
        return 0.0, 0.0
    finally:
        torch.set_num_threads(threads)
    tokens = sum(map(len, few))
    return (times[1] - times[0]) / tokens, (times[2] - times[1]) / tokens
