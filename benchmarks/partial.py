"""Training on Spanish NER with half of its entities unmarked.

    python -m benchmarks.partial [FRACTION]

Each entity of train and dev loses its label with a chance of a half: `by mention` one at a time,
and `by name` everywhere at once, as under a dictionary. Test keeps all its labels.
"""

import sys
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import torch

from workbench import RunConfig, Sentence, load_corpus, register_corpus, train
from workbench.data.schemes import from_spans, to_spans


def halved(sentences: Sequence[Sentence], by_name: bool) -> Iterator[Sentence]:
    random = Random(0)
    for sentence in sentences:
        spans = to_spans(sentence.labels)
        names = (" ".join(sentence.words[start:end]).encode() for start, end, _ in spans)
        coins = (zlib.crc32(name) % 2 if by_name else random.randrange(2) for name in names)
        kept = [span for span, coin in zip(spans, coins, strict=True) if coin]
        yield replace(sentence, labels=tuple(from_spans(kept, len(sentence), "iob2")))


if __name__ == "__main__":
    torch.set_num_threads(1)
    corpus, fraction = load_corpus("conll2002-es"), float(next(iter(sys.argv[1:]), 1))
    config = RunConfig(corpus="halved", potential="vanilla", fraction=fraction, epochs=8)
    print("| Unmarked | `unlabelled` | Test F1 | Precision | Recall |\n|---|---|--:|--:|--:|")
    for how in ("by mention", "by name"):
        splits = (list(halved(split, how == "by name")) for split in (corpus.train, corpus.dev))
        register_corpus("halved", *splits, corpus.test)
        for unlabelled in ("outside", "unknown"):
            found = train(config.replace(unlabelled=unlabelled), progress=False).metrics
            scores = " | ".join(f"{found[name]:.2f}" for name in ("test", "precision", "recall"))
            print(f"| {how} | `{unlabelled}` | {scores} |", flush=True)
