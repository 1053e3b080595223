"""The default tagger beside CRFsuite. It updates figures/default-tagger/scores.csv.

    python -m benchmarks.default_tagger [crfsuite|workbench]... [ROW]... [SEED]...

Ours is timed as a user meets it: the whole command, on torch's threads. CRFsuite uses one.
It has no randomness, so a seed matters to it only where that chooses the sentences.
"""

import json
import subprocess
import sys
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import pandas as pd
import torch

from benchmarks.crfsuite import best_crfsuite
from workbench import Corpus, load_corpus
from workbench.data.corpus import subset
from workbench.training.run import TRAINING_REVISION

TABLE = Path("figures/default-tagger/scores.csv")
SEEDS = ("1", "2", "3")


class Row(NamedTuple):
    corpus: str
    task: str
    sentences: int | None = None

    def fraction(self, corpus: Corpus) -> float:
        return self.sentences / len(corpus.train) if self.sentences else 1.0


ROWS = {
    "vi": Row("ud-vi-vtb", "upos"),
    "wnut": Row("wnut17", "ner"),
    "es-1000": Row("conll2002-es", "ner", 1000),
    "ewt-1000": Row("ud-en-ewt", "upos", 1000),
    "zh-characters": Row("ud2.5-zh-gsd", "segmentation"),
    "es": Row("conll2002-es", "ner"),
    "ewt": Row("ud-en-ewt", "upos"),
}


def crfsuite(row: Row, corpus: Corpus, seed: int) -> dict[str, float]:
    return best_crfsuite(corpus, subset(corpus.train, row.fraction(corpus), seed))


def workbench(row: Row, corpus: Corpus, seed: int) -> dict[str, float]:
    with TemporaryDirectory() as out:
        command = [sys.executable, "-m", "workbench", "train", "--out", out]
        command += ["--corpus", row.corpus, "--task", row.task, "--set", f"seed={seed}"]
        command += ["--set", f"fraction={row.fraction(corpus)}"] if row.sentences else []
        started = perf_counter()
        subprocess.run(command, check=True)
        seconds = perf_counter() - started
        metrics = json.loads(Path(out, "metrics.json").read_bytes())
    scores = {name: metrics[name] for name in ("dev", "test")}
    made = {"threads": torch.get_num_threads(), "training_revision": TRAINING_REVISION}
    return scores | {"seconds": seconds} | made


SYSTEMS = {"crfsuite": crfsuite, "workbench": workbench}


def record(run: dict[str, object]) -> None:
    runs = pd.concat([*([pd.read_csv(TABLE)] if TABLE.exists() else []), pd.DataFrame([run])])
    TABLE.parent.mkdir(parents=True, exist_ok=True)
    newest = runs.drop_duplicates(["row", "system", "seed"], keep="last")
    newest.round(4).to_csv(TABLE, index=False)


if __name__ == "__main__":
    asked = sys.argv[1:]
    known = [*SYSTEMS, *ROWS, *SEEDS]
    if unknown := set(asked) - set(known):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    systems, rows, seeds = (
        [name for name in kind if name in asked] or list(kind) for kind in (SYSTEMS, ROWS, SEEDS)
    )
    for name in rows:
        row = ROWS[name]
        corpus = load_corpus(row.corpus, task=row.task)
        about = {"row": name, **row._asdict(), "sentences": row.sentences or len(corpus.train)}
        for system, seed in product(systems, map(int, seeds)):
            if system == "workbench" or row.sentences or seed == 1:
                record(
                    about | {"system": system, "seed": seed} | SYSTEMS[system](row, corpus, seed)
                )
    print(pd.read_csv(TABLE).to_string(index=False))
