"""Tagging speed on one thread, beside CRFsuite with its feature extraction.

    python -m benchmarks.tag

Both are trained briefly on a tenth of a corpus. They take turns on its test split, from lists of
words to labels, and each keeps its best time. Ours also gives confidences and spans.
"""

from collections.abc import Callable
from tempfile import TemporaryDirectory
from time import process_time

import pycrfsuite
import torch

from benchmarks.chain import hardware
from benchmarks.crfsuite import features, fit
from workbench import RunConfig, load_corpus, train
from workbench.data.corpus import subset

CORPORA = {"conll2002-es": "ner", "conll2000": "chunking", "ud-en-ewt": "upos"}
TURNS = 3


def rates(name: str, task: str, folder: str) -> dict[str, float]:
    corpus, theirs = load_corpus(name, task=task), pycrfsuite.Tagger()
    texts = [list(sentence.words) for sentence in corpus.test]
    theirs.open(str(fit(corpus, subset(corpus.train, 0.1, 1), folder, 0.1, 0.1, False)["model"]))
    systems: dict[str, Callable[[], object]] = {
        "CRFsuite": lambda: [theirs.tag(features(words)) for words in texts]
    }
    for potential in ("vanilla", "d-quadrilinear"):
        config = RunConfig(corpus=name, task=task, potential=potential, fraction=0.1, epochs=3)
        ours = train(config.replace(device="cpu"), progress=False).tagger
        systems[f"`{potential}`"] = lambda ours=ours: list(ours.tag_many(texts))
        if potential == "vanilla":
            systems["The same, by `tag`"] = lambda ours=ours: [ours.tag(words) for words in texts]
    best = dict.fromkeys(systems, float("inf"))
    for _ in range(TURNS):
        for system, tag in systems.items():
            started = process_time()
            tag()
            best[system] = min(best[system], process_time() - started)
    return {system: sum(map(len, texts)) / seconds for system, seconds in best.items()}


def main() -> None:
    torch.set_num_threads(1)
    print(f"{hardware('cpu')}\n")
    for row, (name, task) in enumerate(CORPORA.items()):
        with TemporaryDirectory() as folder:
            found = rates(name, task, folder)
        if row == 0:
            print(f"| Tokens a second | {' | '.join(found)} |\n|---{'|--:' * len(found)}|")
        print(f"| `{name}` {task} | {' | '.join(f'{rate:,.0f}' for rate in found.values())} |")


if __name__ == "__main__":
    main()
