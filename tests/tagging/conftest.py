import pytest

from workbench import RunConfig, load_corpus, register_corpus, train


@pytest.fixture(scope="session")
def small():
    """A config that trains in a moment: narrow layers, on a slice of the demo corpus."""
    demo = load_corpus("demo")
    register_corpus("small", demo.train[:96], demo.dev[:24], demo.test[:24], language="en")
    sizes = {"word_size": 16, "char_hidden_size": 8, "feature_size": 4, "hidden_size": 20}
    model = {"potential": "d-quadrilinear", "rank": 8}  # more to go wrong than in the default
    return RunConfig(corpus="small", epochs=2, device="cpu", **model, **sizes)


@pytest.fixture(scope="session")
def trained(small):
    config = small.replace(corpus="demo", potential="vanilla", epochs=8, learning_rate=0.02)
    return train(config, progress=False)
