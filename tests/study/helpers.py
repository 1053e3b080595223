"""Small corpora, made-up tables of runs, and process watching for the study tests."""

import random
import time
from contextlib import suppress
from pathlib import Path

import pandas as pd
import psutil

RELEASED = Path(__file__).with_name("released")  # some rows of what a release's studies exported
TINY = {"hidden_size": 10, "word_size": 6, "label_size": 3, "rank": 4, "epochs": 2}
LEXICON = {
    "O": ["the", "saw", "near", "met", "and", "may"],
    "PER": ["ana", "bo", "may", "york"],
    "LOC": ["york", "rome", "oslo"],
}


def write_corpus(folder, seed=0, separator=" "):
    """A folder of three splits, small enough to train on in milliseconds."""
    generator = random.Random(seed)
    folder.mkdir(parents=True)
    for split, size in {"train": 40, "dev": 20, "test": 30}.items():
        lines = []
        for _ in range(size):
            for kind in generator.choices(list(LEXICON), k=4):
                labels = ["O"] if kind == "O" else [f"B-{kind}", f"I-{kind}"]
                for label in labels[: generator.randint(1, 2)]:
                    lines.append(f"{generator.choice(LEXICON[kind])}{separator}{label}")
            lines.append("")
        (folder / f"{split}.txt").write_text("\n".join(lines))
    return folder


def write_vectors(path, seed=0):
    generator = random.Random(seed)
    words = sorted({word for words in LEXICON.values() for word in words})
    rows = ([word, *(f"{generator.gauss(0, 1):.3f}" for _ in range(6))] for word in words)
    path.write_text("".join(" ".join(row) + "\n" for row in rows))
    return path


def made_up(scores, **columns):
    """A table of runs, from each model's score for each seed."""
    usual = {
        **{"corpus": "mine", "task": "ner", "inputs": "word", "fraction": 1.0, "metric": "f1"},
        **{"encoder": "bilstm", "layers": 1, "hidden_size": 200, "recipe": "fast"},
        **{"synthetic": False, "catalogued": False, "vectors": None, "language": "en"},
        **{"parameters": 1234, "dev": 50.0, "seconds": 9.0},
    }
    return pd.DataFrame(
        usual | {"model": model, "seed": seed, "test": score} | columns
        for model, values in scores.items()
        for seed, score in enumerate(values, start=1)
    )


def together(*tables):
    return pd.concat(tables, ignore_index=True)


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


# An encoder as a user writes it, in a cell or in a file.
WINDOW = """
import torch
from workbench import Encoder, register_encoder

@register_encoder("window")
class Window(Encoder):
    def __init__(self, input_size, hidden_size, width=3, epochs=None):
        super().__init__(input_size)
        assert epochs is None  # a run has a setting of this name, which is not an encoder's
        self.output_size = hidden_size
        self.filters = torch.nn.Conv1d(input_size, hidden_size, width, padding="same")

    def forward(self, embeddings, lengths):
        inside = torch.arange(embeddings.shape[1]) < lengths[:, None]
        return self.filters((embeddings * inside[..., None]).mT).mT.tanh()
"""
