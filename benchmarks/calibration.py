"""Whether a tagger's confidences and a score's interval mean what they say.

    python -m benchmarks.calibration [ROW]...

A row trains on 1,000 sentences of a corpus, with its dev and test. The last two have 300 tweets in
all, and are tested on 1,000 others from WNUT-17's train.
"""

import sys
from random import Random
from typing import Any, NamedTuple

import numpy as np

from workbench import RunConfig, Sentence, load_corpus, register_corpus, train
from workbench.tagging.bootstrap import f1_of, interval
from workbench.tagging.scoring import judged, tally

MINILM = {"recipe": "fine-tune", "bert": "sentence-transformers/all-MiniLM-L6-v2"}
MINILM |= {"epochs": 5, "kept_epoch": "last"}
BILSTM = {"potential": "d-quadrilinear"}
SAMPLES, SIZES = 500, (30, 300)


class Row(NamedTuple):
    corpus: str
    settings: dict[str, Any]
    folds: int | None = None


ROWS = {
    "es": Row("conll2002-es", BILSTM),
    "nl": Row("conll2002-nl", BILSTM),
    "chunks": Row("conll2000", BILSTM),
    "pos": Row("ud-en-ewt", BILSTM),
    "wnut": Row("wnut17", BILSTM),
    "chunks-minilm": Row("conll2000", MINILM),
    "wnut-minilm": Row("wnut17", MINILM),
    "300-tweets": Row("tweets", BILSTM),
    "300-tweets-folds": Row("tweets", BILSTM, folds=5),
}


def prepared(row: Row) -> tuple[RunConfig, list[Sentence]]:
    """What to train, and its test sentences."""
    if row.corpus == "tweets":
        tweets = Random(1).sample(load_corpus("wnut17").train, 1300)
        register_corpus(row.corpus, tweets[:300], test=tweets[300:], language="en")
    corpus = load_corpus(row.corpus)
    fraction = min(1, 1000 / len(corpus.train))
    return RunConfig(corpus=row.corpus, fraction=fraction, **row.settings), list(corpus.test)


def coverage(counts: np.ndarray, size: int) -> float:
    """How often the interval from so many of the test sentences holds the score of them all."""
    truth, rng = f1_of(counts.sum(axis=0)), np.random.default_rng(0)
    found = (interval(rng.choice(counts, size)) for _ in range(SAMPLES))
    return 100 * sum(bool(low <= truth <= high) for _, low, high in found) / SAMPLES


def measured(row: Row) -> dict[str, object]:
    config, test = prepared(row)
    tagger, metrics, _, labels = train(config, progress=False, folds=row.folds)
    found = {name: metrics[name] for name in ("dev", "dev_low", "dev_high", "test", "temperature")}
    for name, temperature in {"error": tagger._model.temperature, "error at 1": 1.0}.items():
        tagger._model.temperature = temperature
        errors = tagger.evaluate(test).calibration
        found[name] = (errors["spans"] or errors["tokens"])["error"]
    scored = judged(test, labels, spans=bool(tagger.scheme))
    counts = np.array([tally(one.fates) for one in scored])
    found |= {f"% covered with {size} sentences": coverage(counts, size) for size in SIZES}
    return {name: round(value, 1) for name, value in found.items()}


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - ROWS.keys():
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(ROWS)}.")
    for name in sys.argv[1:] or ROWS:
        print(name, measured(ROWS[name]), flush=True)
