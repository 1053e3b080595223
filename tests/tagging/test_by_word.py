"""The fast way to tag, beside its plain twin."""

import pytest
import torch

from workbench import RunConfig, load_corpus
from workbench.encoders import stepping
from workbench.tagging import by_word
from workbench.training.resolve import resolve
from workbench.training.trainer import Trainer

CASES = [
    {},
    {"potential": "edge-2", "edge_embedding": "bigram", "char_encoder": "lstm", "layers": 2},
    {"potential": "vanilla", "encoder": "lstm", "inputs": "word", "hidden_size": 32},
]


def model_and_sentences(changes):
    corpus = load_corpus("demo")
    config = RunConfig(fraction=0.02, hidden_size=37, word_size=8, device="cpu").replace(**changes)
    model = Trainer(resolve(config, corpus), corpus, torch.device("cpu")).model.eval()
    return model, model.encode(corpus.test[:150])


@pytest.mark.parametrize("changes", CASES, ids=str)
@pytest.mark.parametrize(("scale", "threads"), [(3, 1), (300, 3)])
@torch.no_grad()
def test_the_states_and_scores_are_the_plain_ones(changes, scale, threads, monkeypatch):
    model, sentences = model_and_sentences(changes)
    model.encoder.forwards[0].weight_ih_l0.mul_(scale)  # 300 saturates the gates
    monkeypatch.setattr(by_word, "_TOKENS", 700)
    monkeypatch.setattr(stepping, "_TOKENS_A_THREAD", 1)
    monkeypatch.setattr(torch, "get_num_threads", lambda: threads)
    assert by_word.applies(model)
    batches = [list(range(at, min(at + 35, 150))) for at in range(0, 150, 35)] + [[7]]
    for indexes, fast in zip(batches, by_word.read(model, sentences, batches), strict=True):
        batch = sentences.batch(indexes, torch.device("cpu"))
        embeddings, states = model.read(batch)
        inside = torch.arange(states.shape[1]) < batch["lengths"][:, None]
        torch.testing.assert_close(fast[2][inside], states[inside], atol=3e-6 * scale, rtol=0)
        plain = model.chain(batch, embeddings, states).marginals()
        torch.testing.assert_close(model.chain(*fast).marginals(), plain, atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    "changes", [{"inputs": "word+features"}, {"inputs": "word+pos"}, {"encoder": "rnn"}], ids=str
)
@torch.no_grad()
def test_what_depends_on_a_words_place_is_read_the_plain_way(changes):
    assert not by_word.applies(model_and_sentences(changes)[0])
