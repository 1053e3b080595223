"""Whether a tagger's confidences mean what they say, without its temperature and with it.

    python -m benchmarks.calibration [ROW]...

A row trains on 1,000 sentences of a corpus, with its dev and test. The last has 300 tweets in all,
so 30 for dev, and is tested on 1,000 others from WNUT-17's train.
"""

import sys
from random import Random

from workbench import RunConfig, Sentence, load_corpus, register_corpus, train

MINILM = {"recipe": "fine-tune", "bert": "sentence-transformers/all-MiniLM-L6-v2"}
MINILM |= {"epochs": 5, "kept_epoch": "last"}
ROWS = {
    "es": ("conll2002-es", {}),
    "nl": ("conll2002-nl", {}),
    "chunks": ("conll2000", {}),
    "wnut": ("wnut17", {}),
    "pos": ("ud-en-ewt", {}),
    "wnut-minilm": ("wnut17", MINILM),
    "chunks-minilm": ("conll2000", MINILM),
    "300-tweets": ("tweets", {}),
}


def prepared(row: str) -> tuple[RunConfig, list[Sentence]]:
    """What to train, and its test sentences."""
    name, settings = ROWS[row]
    if name == "tweets":
        tweets = Random(1).sample(load_corpus("wnut17").train, 1300)
        register_corpus(name, tweets[:300], test=tweets[300:], language="en")
    corpus = load_corpus(name)
    fraction = min(1, 1000 / len(corpus.train))
    return RunConfig(corpus=name, fraction=fraction, **settings), list(corpus.test)


def measured(row: str) -> dict[str, object]:
    config, test = prepared(row)
    tagger = train(config, progress=False).tagger
    found = {"temperature": round(tagger._model.temperature, 2)}
    for name, temperature in {"with": tagger._model.temperature, "without": 1.0}.items():
        tagger._model.temperature = temperature
        errors = tagger.evaluate(test).calibration
        found[name] = round((errors["spans"] or errors["tokens"])["error"], 1)
    return found


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - ROWS.keys():
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(ROWS)}.")
    for row in sys.argv[1:] or ROWS:
        print(row, measured(row), flush=True)
