"""How often a study tells a model from its twin, and what it costs to find half a point.

    python -m benchmarks.search_luck [POOL.csv]...

A pool holds real runs of `vanilla` and of a twin, which only draws other starting weights, at the
recipe and at other points of the default space. Studies are then drawn from the pool, and tested
as verdicts are, but over seeds alone. A pool that figures/search-luck/ lacks is trained first.

With only six seeds to draw from, the rates for few seeds are uncertain by a few points.
"""

import logging
import sys
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from loky import get_reusable_executor
from scipy import stats

from benchmarks.recipe import LastEpochTrainer
from workbench import RunConfig, register_potential
from workbench.potentials.additive import Vanilla
from workbench.study.search.spaces import points, spaces, with_values
from workbench.study.stats.estimates import ALPHA, POWER
from workbench.tagging.scoring import score
from workbench.training.resolve import corpus_for, resolve

FOLDER = Path("figures/search-luck")
SMALL = {"recipe": "fair", "fraction": 0.025, "hidden_size": 100, "epochs": 14}
TASKS = {
    "conll2002-nl": {"corpus": "conll2002-nl", **SMALL},
    "conll2000": {"corpus": "conll2000", "task": "chunking", **SMALL},
}
POINTS, SEEDS, GAP, STUDIES = 16, 6, 0.5, 4000


class Twin(Vanilla):
    def __init__(self, input_size: int, num_labels: int) -> None:
        torch.rand(1)
        super().__init__(input_size, num_labels)


def pool_run(task: str, point: int, seed: int, twin: int) -> dict:
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    register_potential("twin")(Twin)
    config = RunConfig(**TASKS[task], potential=("vanilla", "twin")[twin], seed=seed)
    corpus = corpus_for(config)
    [space] = spaces([(config, ())], {})
    config = resolve(with_values(config, points(space, 0, POINTS)[point]), corpus)
    run = LastEpochTrainer(config, corpus, torch.device("cpu"))
    dev = [run.epoch(lambda epochs_done: None) for _ in range(config.epochs)][-1]["dev"]
    labels = run.labels(run.decode(run.model.encode(run.corpus.test)))
    test = score(run.corpus.test, labels, spans=True).value
    return {"point": point, "seed": seed, "twin": twin, "dev": dev, "test": test}


def pool_file(task: str) -> Path:
    if not (path := FOLDER / f"{task}.csv").exists():
        cases = product([task], range(POINTS), range(1, SEEDS + 1), (0, 1))
        rows = get_reusable_executor().map(pool_run, *zip(*cases, strict=True))
        FOLDER.mkdir(parents=True, exist_ok=True)
        pd.DataFrame(rows).round(2).to_csv(path, index=False)
    return path


@dataclass
class Pool:
    """`dev` and `test` are [points, seeds, 2 twins]. Point 0 is the recipe."""

    dev: np.ndarray
    test: np.ndarray
    random: np.random.Generator

    @classmethod
    def read(cls, path: Path) -> "Pool":
        runs = pd.read_csv(path).sort_values(["point", "seed", "twin"])
        shape = runs["point"].nunique(), runs["seed"].nunique(), 2
        scores = (runs[name].to_numpy().reshape(shape) for name in ("dev", "test"))
        return cls(*scores, np.random.default_rng(0))

    def tried(self, count: int, trials: int, recipe: bool) -> np.ndarray:
        others = np.tile(np.arange(1, len(self.dev)), (count, 1))
        drawn = self.random.permuted(others, axis=1)[:, :trials]
        return np.where(np.arange(trials) == 0, 0, drawn) if recipe else drawn

    def runs(self, seeds: int) -> tuple[np.ndarray, np.ndarray]:
        """Each study's seeds, none twice until all are used; and which twin stands first in each.

        So neither model is the better.
        """
        order = self.random.permuted(np.tile(np.arange(self.dev.shape[1]), (STUDIES, 1)), axis=1)
        drawn = order[:, np.arange(seeds) % order.shape[1]].ravel()
        return drawn, self.random.integers(2, size=len(drawn))

    def best(self, tried: np.ndarray, seeds: np.ndarray, twins: np.ndarray) -> np.ndarray:
        winners = self.dev[tried, seeds[:, None], twins[:, None]].argmax(axis=1)
        return tried[np.arange(len(tried)), winners]

    def each_seed(
        self,
        seeds: int,
        trials: int,
        *,
        recipe: bool = True,
        shared: bool = True,
        planted: bool = False,
    ) -> np.ndarray:
        """[studies, seeds] leads of one twin. The first trial of a `planted` one always fails."""
        count = STUDIES * seeds
        (seed, twin), tried = self.runs(seeds), self.tried(count, trials, recipe)
        other = tried if shared else self.tried(count, trials, recipe)
        first = self.test[self.best(tried[:, int(planted) :], seed, twin), seed, twin]
        second = self.test[self.best(other, seed, 1 - twin), seed, 1 - twin]
        return (first - second).reshape(STUDIES, seeds)

    def one_search(self, seeds: int, trials: int, *, recipe: bool = True) -> np.ndarray:
        """The same, where each model is searched once and its winner is trained on every seed."""
        own, side = self.runs(1)
        first, second = (
            self.best(self.tried(STUDIES, trials, recipe), own, twin).repeat(seeds)
            for twin in (side, 1 - side)
        )
        seed, twin = self.runs(seeds)
        leads = self.test[first, seed, twin] - self.test[second, seed, 1 - twin]
        return leads.reshape(STUDIES, seeds)


def separated(leads: np.ndarray) -> str:
    return f"{np.mean(stats.ttest_1samp(leads, 0, axis=1).pvalue < ALPHA):.1%}"


def seeds_to_find_the_gap(leads: np.ndarray) -> int:
    """With 80% power."""
    seeds = np.arange(2, 1000)
    needed = stats.t.isf(ALPHA / 2, seeds - 1) + stats.t.ppf(POWER, seeds - 1)
    return seeds[GAP * np.sqrt(seeds) / leads.std() >= needed][0]


def report(pool: Pool) -> None:
    print("| Method | Runs a model | Twins separated | With no recipe |\n|---|--:|--:|--:|")
    rates = (separated(pool.one_search(10, 12, recipe=recipe)) for recipe in (True, False))
    print("| One search of 12, then 10 seeds | 22 |", *(f"{rate} |" for rate in rates))
    for seeds, trials, shared in [
        (3, 4, True),
        (5, 4, True),
        (10, 4, True),
        (5, 4, False),
        (10, 12, True),
    ]:
        leads = (pool.each_seed(seeds, trials, recipe=r, shared=shared) for r in (True, False))
        name = f"Each of {seeds} seeds searches {trials}" + ", sharing no values" * (not shared)
        print(f"| {name} | {seeds * trials} |", *(f"{separated(own)} |" for own in leads))
    print(
        f"\n| Trials | Runs a model to find {GAP} | Sharing no values | A bad start still costs |"
    )
    print("|--:|--:|--:|--:|")
    for trials in (2, 3, 4, 6, 8, 12):
        runs = (
            trials * seeds_to_find_the_gap(pool.each_seed(10, trials, shared=shared))
            for shared in (True, False)
        )
        cost = -pool.each_seed(10, trials, planted=True).mean()
        print(f"| {trials} |", *(f"{count} |" for count in runs), f"{cost:.2f} |")


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:]) if sys.argv[1:] else map(pool_file, TASKS):
        print(f"\n{file.stem}\n")
        report(Pool.read(file))
