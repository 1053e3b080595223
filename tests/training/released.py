"""Small runs through the public names alone, so that any release can make `released.json`:

PYTHONPATH=<that release> python tests/training/released.py > tests/training/released.json
"""

import json
import math
from pathlib import Path
from tempfile import TemporaryDirectory

import torch
from safetensors.torch import load_file

from workbench import RunConfig, load_corpus, register_corpus, train

POTENTIALS = """softmax vanilla two-bilinear three-bilinear trilinear d-trilinear d-quadrilinear
d-pentalinear concat-1word concat-2word edge-1 edge-2"""
CASES = {
    **{name: {"potential": name} for name in POTENTIALS.split()},
    **{name: {"encoder": name, "layers": 2} for name in ("lstm", "rnn", "transformer", "lan")},
    "every input": {"inputs": "word+char+pos+features", "input_dropout": 0.1},
    "vectors": {
        **{"vectors": "vectors.txt", "word_size": 3},
        # The first release's defaults, which the recipe now changes where there are vectors.
        **{"table_rate": 5, "dropout": 0.5, "input_dropout": 0, "word_dropout": 2, "averaging": 0},
    },
    "bigrams": {"potential": "edge-2", "edge_embedding": "bigram", "recipe": "edges-paper"},
    "paper": {"recipe": "potentials-paper", "encoder": "lan", "potential": "softmax"},
}
SIZES = {"word_size": 6, "char_hidden_size": 4, "feature_size": 3, "hidden_size": 10, "rank": 4}


def config(case, folder):
    demo = load_corpus("demo", task="np-chunking")
    register_corpus("released", demo.train[:48], demo.dev[:8], demo.test[:8])
    settings = {"corpus": "released", "epochs": 1, "device": "cpu", **SIZES}
    settings |= {"start_spread": 0, "transition_rate": 1}
    if case != "lan":  # which implies its own
        settings["potential"] = "d-quadrilinear"
    settings |= CASES[case]
    if "vectors" in settings:
        words = sorted({word for sentence in demo.train[:9] for word in sentence.words})
        rows = (f"{word} {len(word)} {index % 5} -1\n" for index, word in enumerate(words))
        (path := folder / settings["vectors"]).write_bytes("".join(rows).encode())
        settings["vectors"] = path
    return RunConfig(**settings)


def weights(case, folder):
    train(config(case, folder), progress=False).tagger.save(folder, overwrite=True)
    return load_file(next(folder.glob("*.safetensors")))


def summary(tensors):
    """One number for each tensor, which any change to one of its weights moves."""
    return {
        name: round(float(values.flatten() @ (torch.arange(values.numel()) * math.e).cos()), 4)
        for name, values in sorted(tensors.items())
    }


def expected(case):
    return json.loads(Path(__file__).with_suffix(".json").read_bytes())[case]


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        here = Path(scratch)
        found = {case: summary(weights(case, here)) for case in CASES}
    rows = (f"{json.dumps(case)}: {json.dumps(row)}" for case, row in found.items())
    print("{\n" + ",\n".join(rows) + "\n}")
