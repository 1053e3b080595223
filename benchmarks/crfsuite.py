"""A CRFsuite tagger with the usual window, affix and shape features, to measure ours against."""

from collections.abc import Sequence
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import pycrfsuite

from workbench import Corpus, Sentence
from workbench.data.schemes import convert
from workbench.encoders.lexicon import shape
from workbench.tagging.scoring import score

PENALTIES = ((0.1, 0.01), (0.1, 0.1), (0.0, 0.1), (0.0, 1.0))
"""The L1 and L2 constants that dev chooses from."""
ITERATIONS = 100


def features(words: Sequence[str]) -> list[list[str]]:
    lower = ["<s>", "<s>", *(word.lower() for word in words), "</s>", "</s>"]
    shapes = ["<s>", "<s>", *map(shape, words), "</s>", "</s>"]
    return [
        [
            "bias",
            f"exact={word}",
            *(f"word{k}={lower[i + k]}" for k in range(-2, 3)),
            *(f"shape{k}={shapes[i + k]}" for k in range(-2, 3)),
            *(f"pair{k}={lower[i + k]} {lower[i + k + 1]}" for k in range(-2, 2)),
            f"around={lower[i - 1]} {lower[i + 1]}",
            *(f"prefix{n}={lower[i][:n]}" for n in range(1, 5) if n < len(word)),
            *(f"suffix{n}={lower[i][-n:]}" for n in range(1, 5) if n < len(word)),
            *(f"ending{k}={lower[i + k][-3:]}" for k in (-1, 1)),
        ]
        for i, word in enumerate(words, 2)
    ]


def _score(model: Path, sentences: Sequence[Sentence], spans: bool) -> float:
    tagger = pycrfsuite.Tagger()
    with tagger.open(str(model)):
        predicted = [tagger.tag(features(sentence.words)) for sentence in sentences]
    return score(sentences, predicted, spans=spans).value


def fit(
    corpus: Corpus, train: Sequence[Sentence], folder: str, c1: float, c2: float, bioes: bool
) -> dict[str, Any]:
    trainer, model = pycrfsuite.Trainer(verbose=False), Path(folder, f"{c1}-{c2}-{bioes}")
    for sentence in train:
        labels = convert(sentence.labels, "bioes") if bioes else sentence.labels
        trainer.append(features(sentence.words), labels)
    trainer.set_params(
        {"c1": c1, "c2": c2, "max_iterations": ITERATIONS, "feature.possible_transitions": True}
    )
    started = perf_counter()
    trainer.train(str(model))
    seconds = perf_counter() - started
    dev = _score(model, corpus.dev, corpus.scheme is not None)
    return {"model": model, "c1": c1, "c2": c2, "bioes": bioes, "dev": dev, "seconds": seconds}


def best_crfsuite(corpus: Corpus, train: Sequence[Sentence]) -> dict[str, Any]:
    """Dev chooses the penalties, and then between IOB2 and BIOES. Test scores the winner once."""
    by_dev = itemgetter("dev")
    with TemporaryDirectory() as folder:
        best = max((fit(corpus, train, folder, *pair, False) for pair in PENALTIES), key=by_dev)
        if corpus.scheme == "iob2":
            best = max(best, fit(corpus, train, folder, best["c1"], best["c2"], True), key=by_dev)
        test = _score(best.pop("model"), corpus.test, corpus.scheme is not None)
    return best | {"test": test}
