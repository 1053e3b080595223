"""Each kind of model beside the most-frequent-tag baseline, on UD English-ParTUT UPOS.

    python -m benchmarks.models [ROW]...

Each trains for 5 epochs of the default recipe and inputs, on one thread, with one seed. This
shows that they all learn; it is no ranking.
"""

import sys
from collections import Counter, defaultdict
from time import process_time

import torch

from workbench import Corpus, RunConfig, load_corpus, train

CONFIG = RunConfig(corpus="ud-en-partut", task="upos", epochs=5, device="cpu")
POTENTIALS = "softmax vanilla d-quadrilinear concat-1word concat-2word edge-1 edge-2"
ROWS = {name: {"potential": name} for name in POTENTIALS.split()} | {
    "edge-1+bigram": {"potential": "edge-1", "edge_embedding": "bigram"},
    "edge-1+feedforward": {"potential": "edge-1", "edge_embedding": "feedforward"},
    "rnn": {"encoder": "rnn", "potential": "softmax"},
    "lstm": {"encoder": "lstm", "potential": "softmax"},
    "lan": {"encoder": "lan"},
    "transformer": {"encoder": "transformer"},
    "3-layers": {"layers": 3},
    "emission": {"emission": True},
    "margin": {"criterion": "margin"},
    "features": {"inputs": "word+features"},
    "bert": {"inputs": "bert"},
}


def baseline(corpus: Corpus) -> list[float]:
    """Each word gets its commonest tag in training; an unseen word gets the commonest of all."""
    by_word: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence in corpus.train:
        for word, label in zip(sentence.words, sentence.labels, strict=True):
            by_word[word][label] += 1
    overall = Counter(label for sentence in corpus.train for label in sentence.labels)
    scores = []
    for split in (corpus.dev, corpus.test):
        pairs = [pair for s in split for pair in zip(s.words, s.labels, strict=True)]
        right = [by_word.get(word, overall).most_common(1)[0][0] == label for word, label in pairs]
        scores.append(100 * sum(right) / len(right))
    return scores


if __name__ == "__main__":
    torch.set_num_threads(1)
    print("| Row | Dev | Test | CPU seconds |\n|---|--:|--:|--:|")
    print("| most frequent tag | {:.2f} | {:.2f} | |".format(*baseline(load_corpus(CONFIG.corpus))))
    for name in sys.argv[1:] or ROWS:
        started = process_time()
        metrics = train(CONFIG.replace(**ROWS[name]), progress=False).metrics
        scores = f"{metrics['dev']:.2f} | {metrics['test']:.2f}"
        print(f"| `{name}` | {scores} | {process_time() - started:.0f} |", flush=True)
