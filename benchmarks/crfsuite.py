"""A CRFsuite tagger with the usual window, affix and shape features, to measure ours against."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import pycrfsuite

from workbench import Corpus, Sentence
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
    return score([sentence.labels for sentence in sentences], predicted, spans=spans).value


def best_crfsuite(corpus: Corpus, train: Sequence[Sentence]) -> dict[str, float]:
    """Train once for each pair of penalties, and score the best on dev once on test."""
    trainer, spans = pycrfsuite.Trainer(verbose=False), corpus.scheme is not None
    for sentence in train:
        trainer.append(features(sentence.words), sentence.labels)
    trainer.set_params({"max_iterations": ITERATIONS, "feature.possible_transitions": True})
    with TemporaryDirectory() as scratch:
        tried = {}
        for c1, c2 in PENALTIES:
            model, started = Path(scratch, f"{c1}-{c2}"), perf_counter()
            trainer.set_params({"c1": c1, "c2": c2})
            trainer.train(str(model))
            seconds = perf_counter() - started
            dev = _score(model, corpus.dev, spans)
            tried[model] = {"c1": c1, "c2": c2, "dev": dev, "seconds": seconds}
        best = max(tried, key=lambda model: tried[model]["dev"])
        return tried[best] | {"test": _score(best, corpus.test, spans)}
