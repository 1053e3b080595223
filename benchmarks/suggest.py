"""Label one more round of Spanish news, chosen by `suggest` or at random, and train again.

    python -m benchmarks.suggest

The corpus's own labels stand in for a person's. The score was chosen on dev, with other seeds.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import pandas as pd

from workbench import Corpus, RunConfig, Sentence, load_corpus
from workbench.annotation.suggest import most_useful
from workbench.training.resolve import resolve
from workbench.training.run import TrainResult, fit

SEEDS = range(1, 6)
FIRST_SENTENCES, BUDGET, EPOCHS, DEV_SENTENCES = 200, 5000, 15, 300


def trained(corpus: Corpus, sentences: Sequence[Sentence], seed: int) -> TrainResult:
    small = replace(corpus, train=tuple(sentences), dev=corpus.dev[:DEV_SENTENCES])
    config = RunConfig(potential="d-quadrilinear", epochs=EPOCHS, seed=seed)
    return fit(resolve(config, small), small, progress=False)


def affordable(sentences: Sequence[Sentence]) -> Sequence[Sentence]:
    return sentences[: sum(spent <= BUDGET for spent in accumulate(map(len, sentences)))]


def one_round(corpus: Corpus, seed: int) -> list[dict[str, object]]:
    shuffled = random.Random(seed).sample(corpus.train, len(corpus.train))
    first, pool = shuffled[:FIRST_SENTENCES], shuffled[FIRST_SENTENCES:]
    start = trained(corpus, first, seed)
    picks = most_useful(start.tagger, pool, BUDGET)
    suggested = affordable([pool[pick.number] for pick in picks])
    rounds = {
        "nothing": [],
        "suggested": suggested,
        "random, equal tokens": affordable(pool),
        "random, equal sentences": pool[: len(suggested)],
    }
    return [
        {
            "added": name,
            "seed": seed,
            "sentences": len(added),
            "tokens": sum(map(len, added)),
            "spans": sum(label.startswith("B") for one in added for label in one.labels),
            "f1": (trained(corpus, [*first, *added], seed) if added else start).metrics["test"],
        }
        for name, added in rounds.items()
    ]


if __name__ == "__main__":
    spanish = load_corpus("conll2002-es")
    runs = pd.DataFrame([row for seed in SEEDS for row in one_round(spanish, seed)])
    scores = runs.pivot(index="seed", columns="added", values="f1")
    print(scores.round(1).to_string())
    means = runs.drop(columns="seed").groupby("added", sort=False).mean()
    gains = scores.rsub(scores["suggested"], axis=0)
    print(means.assign(gain=gains.mean(), error=gains.sem(), wins=(gains > 0).sum()).round(1))
