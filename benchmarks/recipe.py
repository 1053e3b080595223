"""The trials on dev that chose the recipe `fast`. It adds to figures/recipe/trials.csv.

    python -m benchmarks.recipe [STAGE]...

A trial that the table already holds is not run again, so delete it to start afresh.
No trial reads a test split.
"""

import json
import logging
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from math import prod
from pathlib import Path
from time import process_time
from typing import Any

import pandas as pd
import torch
from loky import get_reusable_executor

from workbench import RunConfig
from workbench.training.resolve import corpus_for, resolve
from workbench.training.trainer import Trainer

Settings = dict[str, Any]
TABLE = Path("figures/recipe/trials.csv")

SMALL_CORPORA: dict[str, Settings] = {
    "vi": {"corpus": "ud-vi-vtb"},
    "ewt-1000": {"corpus": "ud-en-ewt", "fraction": 1000 / 12543},
    "es-1000": {"corpus": "conll2002-es", "fraction": 1000 / 8323},
    "wnut-half": {"corpus": "wnut17", "fraction": 0.5},
}
FOR_RANDOM_VECTORS = {
    **{"table_rate": 5.0, "input_dropout": 0.0, "averaging": 0.0},
    **{"dropout": 0.5, "word_dropout": 2.0},
}
"""What the recipe has without pretrained vectors."""
TENTHS: dict[str, Settings] = {
    "es-tenth": {"corpus": "conll2002-es", "fraction": 0.1},
    "chunking-tenth": {
        **{"corpus": "conll2000", "task": "chunking", "fraction": 0.1},
        **{"inputs": "word", "vectors": "glove.6B.50d", **FOR_RANDOM_VECTORS},
    },
}
GLOVE = {"vectors": "glove.6B.100d"}
WITH_GLOVE: dict[str, Settings] = {
    "chunking-glove": {"corpus": "conll2000", "task": "chunking", "inputs": "word+char+pos"}
    | GLOVE,
    "ewt-1000-glove": SMALL_CORPORA["ewt-1000"] | GLOVE,
    "wnut-half-glove": SMALL_CORPORA["wnut-half"] | GLOVE,
}
WHOLE: dict[str, Settings] = {
    "es": {"corpus": "conll2002-es"},
    "zh-bert": {"corpus": "ud2.5-zh-gsd", "task": "upos", "language": "zh", "inputs": "bert"},
}
CORPORA = SMALL_CORPORA | TENTHS | WITH_GLOVE | WHOLE
CORPORA["chunking-tenth-glove"] = {
    "corpus": "conll2000",
    "task": "chunking",
    "fraction": 0.1,
} | GLOVE
UNSCALED = {"start_spread": 0.0, "transition_rate": 1}
"""What a trial has unless it says otherwise."""
SMALL = {"hidden_size": 200, "rank": 64, "epochs": 20}
LEVELS = {
    "potential": ("vanilla", "d-quadrilinear"),
    "learning_rate": (0.004, 0.01),
    "dropout": (0.33, 0.5),
    "batch_size": (16, 32),
    "word_dropout": (0.25, 2.0),
    "averaging": (0.0, 0.5),
    "weight_decay": (0.0, 0.1),
    "init_scale": (0.1545, 0.3),
}


def screening() -> Iterator[tuple[str, Settings]]:
    """16 of the 256 combinations, so chosen that any three settings meet at all their levels."""
    for corpus, (a, b, c, d) in product(SMALL_CORPORA, product((-1, 1), repeat=4)):
        signs = (a, b, c, d, *map(prod, [(b, c, d), (a, c, d), (a, b, c), (a, b, d)]))
        levels = {name: LEVELS[name][sign > 0] for name, sign in zip(LEVELS, signs, strict=True)}
        yield corpus, SMALL | levels


def confirming() -> Iterator[tuple[str, Settings]]:
    """The recipe as screening left it, and one change at a time, with a seed that it never saw."""
    changes: list[tuple[Settings, Iterable[str]]] = [
        ({"epochs": 13}, ["es"]),
        ({}, SMALL_CORPORA),
        ({"char_encoder": "lstm", "char_hidden_size": 50}, ["ewt-1000", "es-1000"]),
        ({"epochs": 30}, ["ewt-1000", "es-1000"]),
    ]
    for change, corpora in changes:
        for corpus, potential in product(corpora, LEVELS["potential"]):
            yield corpus, SMALL | {"potential": potential, "seed": 2} | change


def starting() -> Iterator[tuple[str, Settings]]:
    """The spread of the first scores, and the rates of the potential's own weights."""
    changes: list[Settings] = [{"start_spread": spread} for spread in (0.0, 0.03, 0.1, 0.3)]
    changes += [{"start_spread": 0.1, "potential_rate": 0.3}]
    potentials = ("vanilla", "two-bilinear", "d-quadrilinear", "d-pentalinear")
    changes += [{"start_spread": 1.0}]
    for corpus, change, potential in product(TENTHS, changes, potentials):
        settings = {"potential": potential, "epochs": 15, "seed": 2} | change
        yield corpus, settings
        if potential == "vanilla" and "potential_rate" not in change:
            yield corpus, settings | {"transition_rate": 10}


def vectors() -> Iterator[tuple[str, Settings]]:
    """With pretrained vectors: the settings for random ones, and those of the best profiles."""
    gentle = {"table_rate": 1.0, "input_dropout": 0.1, "averaging": 0.25}
    gentle |= {"dropout": 0.4, "word_dropout": 0.25}
    for corpus, settings in product(WITH_GLOVE, [FOR_RANDOM_VECTORS, gentle]):
        yield corpus, settings | {"seed": 4}


def merging() -> Iterator[tuple[str, Settings]]:
    """The scaled start and the settings for vectors, together and each without the other."""
    starts = [UNSCALED, {"start_spread": 0.3, "transition_rate": 10}]
    corpora = [*SMALL_CORPORA, "ewt-1000-glove", "wnut-half-glove", "chunking-tenth-glove"]
    for seed, corpus, potential in product((5, 6), corpora, LEVELS["potential"]):
        ungentle = [starts[1] | FOR_RANDOM_VECTORS] * corpus.endswith("glove")
        for settings in [*starts, *ungentle]:
            yield corpus, SMALL | {"potential": potential, "seed": seed} | settings


def chinese() -> Iterator[tuple[str, Settings]]:
    """A wider model than the profile `best/zh-upos`, and one change to it at a time."""
    wider: Settings = {"bert_pooling": "mean", "bert_projection": 512, "hidden_size": 300}
    wider |= {"rank": 128, "learning_rate": 0.003, "averaging": 0.25, "seed": 1}
    wider |= {"dropout": 0.25, "epochs": 16}
    changes: list[Settings] = [{}, {"dropout": 0.4, "epochs": 24}, {"layers": 2}]
    changes += [{"bert_projection": 0}, {"input_dropout": 0.2}, {"weight_decay": 0.3}]
    changes += [{"learning_rate": rate} for rate in (0.001, 0.006)]
    for change in changes:
        yield "zh-bert", wider | change


STAGES = {
    stage.__name__: stage for stage in (screening, confirming, starting, vectors, merging, chinese)
}


class LastEpochTrainer(Trainer):
    """Scores only the last epoch. The best of many noisy epochs would flatter unsteady settings."""

    def dev_score(self) -> float:
        return super().dev_score() if len(self.state.history) + 1 == self.config.epochs else 0.0


def trial(stage: str, name: str, settings: str) -> Settings:
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    given = {"potential": "d-quadrilinear"} | UNSCALED | CORPORA[name] | json.loads(settings)
    config = RunConfig(**given)
    corpus = replace(corpus_for(config), test=())
    config, started = resolve(config, corpus), process_time()
    run = LastEpochTrainer(config, corpus, torch.device("cpu"))
    history = [run.epoch(lambda epochs_done: None) for _ in range(config.epochs)]
    scores = {"dev": round(history[-1]["dev"], 2), "seconds": round(process_time() - started)}
    return {"stage": stage, "corpus": name, "settings": settings, **scores}


def summaries(trials: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """What each screened setting's second level gains, and the mean dev score of each start."""
    trials = trials.join(pd.DataFrame(map(json.loads, trials["settings"])))
    stages = dict(list(trials.groupby("stage")))
    if "screening" in stages:
        means = {name: stages["screening"].pivot_table("dev", "corpus", name) for name in LEVELS}
        yield pd.DataFrame({n: means[n][b] - means[n][a] for n, (a, b) in LEVELS.items()}).T.round(
            2
        )
    if "starting" in stages:
        rates = ["potential_rate", "transition_rate"]
        starts = stages["starting"].reindex(columns=["dev", "potential", "start_spread", *rates])
        yield starts.fillna(1).pivot_table("dev", ["start_spread", *rates], "potential").round(2)
    if "merging" in stages:
        merging = stages["merging"].fillna({"table_rate": 1})
        dev = merging.pivot_table(
            "dev", ["corpus", "potential", "seed"], ["start_spread", "table_rate"]
        )
        gains = {"start": dev[0.3, 1] - dev[0, 1], "vectors' settings": dev[0.3, 1] - dev[0.3, 5]}
        yield pd.DataFrame(gains).agg(["mean", "sem", "count"]).round(2)


if __name__ == "__main__":
    done = pd.read_csv(TABLE).to_dict("records") if TABLE.exists() else []
    known = {(row["corpus"], row["settings"]) for row in done}
    wanted = [
        (stage, name, json.dumps(settings))
        for stage in sys.argv[1:] or STAGES
        for name, settings in STAGES[stage]()
        if (name, json.dumps(settings)) not in known
    ]
    TABLE.parent.mkdir(parents=True, exist_ok=True)
    for row in get_reusable_executor().map(trial, *zip(*wanted, strict=True)) if wanted else ():
        done.append(row)
        pd.DataFrame(done).to_csv(TABLE, index=False)
        print(*row.values(), flush=True)
    print(*(table.to_string() for table in summaries(pd.read_csv(TABLE))), sep="\n\n")
