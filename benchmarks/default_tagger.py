"""The default tagger beside CRFsuite. It updates figures/default-tagger/scores.csv.

    python -m benchmarks.default_tagger [crfsuite|workbench]... [ROW]...

Ours is timed as a user meets it: the whole command, on every core. CRFsuite uses one core.
"""

import json
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import pandas as pd

from benchmarks.crfsuite import best_crfsuite
from workbench import Corpus, load_corpus
from workbench.data.corpus import subset
from workbench.training.run import TRAINING_REVISION

TABLE = Path("figures/default-tagger/scores.csv")
SEED = 1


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


def crfsuite(row: Row, corpus: Corpus) -> dict[str, float]:
    return best_crfsuite(corpus, subset(corpus.train, row.fraction(corpus), SEED))


def workbench(row: Row, corpus: Corpus) -> dict[str, float]:
    with TemporaryDirectory() as out:
        command = [sys.executable, "-m", "workbench", "train", "--out", out]
        command += ["--corpus", row.corpus, "--task", row.task]
        command += ["--set", f"fraction={row.fraction(corpus)}"] if row.sentences else []
        started = perf_counter()
        subprocess.run(command, check=True)
        seconds = perf_counter() - started
        metrics = json.loads(Path(out, "metrics.json").read_bytes())
    scores = {name: metrics[name] for name in ("dev", "test")}
    return scores | {"seconds": seconds, "training_revision": TRAINING_REVISION}


SYSTEMS = {"crfsuite": crfsuite, "workbench": workbench}


def record(run: dict[str, object]) -> None:
    runs = pd.concat([*([pd.read_csv(TABLE)] if TABLE.exists() else []), pd.DataFrame([run])])
    TABLE.parent.mkdir(parents=True, exist_ok=True)
    runs.drop_duplicates(["row", "system"], keep="last").round(4).to_csv(TABLE, index=False)


if __name__ == "__main__":
    asked = sys.argv[1:]
    if unknown := set(asked) - ROWS.keys() - SYSTEMS.keys():
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join([*SYSTEMS, *ROWS])}.")
    for name in [name for name in asked if name in ROWS] or ROWS:
        row = ROWS[name]
        corpus = load_corpus(row.corpus, task=row.task)
        for system in [system for system in asked if system in SYSTEMS] or SYSTEMS:
            sentences = row.sentences or len(corpus.train)
            about = {"row": name, **row._asdict(), "sentences": sentences, "system": system}
            record(about | SYSTEMS[system](row, corpus))
    print(pd.read_csv(TABLE).to_string(index=False))
