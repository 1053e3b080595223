import pytest

from workbench import RunConfig, register_corpus, train

TINY = {"inputs": "word", "word_size": 8, "hidden_size": 8, "rank": 4, "epochs": 1}
HOSTILE = [
    (["<b>x</b>", "$a_b$", "50%", "東京"], ['B-<i>"&', 'I-<i>"&', "O", "B-$\\bad_地名$"]),
    (["東京", "50%"], ["B-$\\bad_地名$", "O"]),
] * 10


@pytest.fixture(scope="session")
def taggers():
    """Barely trained, so that their marginals are far from 0 and 1."""
    many = [([f"w{i}", f"w{i + 1}"], [f"tag{i}", f"tag{i + 1}"]) for i in range(0, 194, 2)]
    register_corpus("many labels", many, many[:1])
    register_corpus("hostile", HOSTILE)
    kinds = {
        "vanilla": {"potential": "vanilla"},
        "d-quadrilinear": {"potential": "d-quadrilinear", "init_scale": 2.0},
        "edge-1": {"potential": "edge-1"},
        "softmax": {"potential": "softmax"},
        "chunker": {"task": "chunking", "inputs": "word+features"},
        "pos": {"task": "upos", "potential": "vanilla"},
        "segmenter": {"task": "segmentation"},
        "many": {"corpus": "many labels", "fraction": 1.0},
        "<u>hostile": {"corpus": "hostile", "fraction": 1.0},
    }
    return {
        name: train(
            RunConfig(**TINY | {"fraction": 0.1, "learning_rate": 0.3} | own), progress=False
        ).tagger
        for name, own in kinds.items()
    }
