"""Each potential against its equation, written out one number at a time."""

import math
from itertools import product

import pytest
import torch

from tests.crf.cases import LargestTensor
from tests.training import released
from workbench import LinearChain
from workbench.components import option_names
from workbench.potentials.registry import POTENTIALS

WIDTH, LABELS, LABEL_SIZE, RANK, EMBEDDING = 4, 3, 2, 5, 3
START = LABELS
LENGTHS = [3, 1, 2]
SIZES = {
    "label_size": LABEL_SIZE,
    "rank": RANK,
    "embedding_size": EMBEDDING,
    "num_bigrams": 7,
    "hidden_size": 4,
}


def build(name, **options):
    torch.manual_seed(0)
    sizes = {key: size for key, size in SIZES.items() if key in option_names(POTENTIALS[name])}
    module = POTENTIALS[name](WIDTH, LABELS, **sizes, **options).double()
    for parameter in module.parameters():
        torch.nn.init.normal_(parameter)
    return module.requires_grad_(False)


def dot(u, v):
    return sum(a * b for a, b in zip(u.tolist(), v.tolist(), strict=True))


def bilinear(u, matrix, v):
    return sum(float(u[a] * matrix[a, b] * v[b]) for a in range(len(u)) for b in range(len(v)))


def linear(layer, x, row):
    return dot(layer.weight[row], x) + (0 if layer.bias is None else float(layer.bias[row]))


def decomposed(*factors):
    return sum(math.prod(dot(x, matrix[:, j]) for x, matrix in factors) for j in range(RANK))


def left(m, h, i):
    return h[i - 1] if i else m.start_state


def softmax(m, h, i, before, label):
    return linear(m.emission, h[i], label)


def vanilla(m, h, i, before, label):
    return float(m.transitions[before, label]) + linear(m.emission, h[i], label)


def two_bilinear(m, h, i, before, label):
    t = m.labels
    return bilinear(t[before], m.transition, t[label]) + bilinear(h[i], m.emission, t[label])


def three_bilinear(m, h, i, before, label):
    third = bilinear(h[i], m.previous_emission, m.labels[before])
    return two_bilinear(m, h, i, before, label) + third


def trilinear(m, h, i, before, label):
    t = m.labels
    return sum(float(h[i][a]) * bilinear(t[before], m.tensor[a], t[label]) for a in range(WIDTH))


def three_factors(m, h, i, before, label):
    t = m.labels
    return (t[before], m.previous_label), (t[label], m.current_label), (h[i], m.current_word)


def d_trilinear(m, h, i, before, label):
    return decomposed(*three_factors(m, h, i, before, label))


def d_quadrilinear(m, h, i, before, label):
    return decomposed(*three_factors(m, h, i, before, label), (left(m, h, i), m.previous_word))


def d_pentalinear(m, h, i, before, label):
    right = h[i + 1] if i + 1 < len(h) else m.end_state
    neighbours = (left(m, h, i), m.previous_word), (right, m.next_word)
    return decomposed(*three_factors(m, h, i, before, label), *neighbours)


def concat(m, h, i, before, label):
    joined = [h[i], m.labels[before], m.labels[label]]
    weights = [m.current_word.weight.T, m.previous_label, m.current_label]
    if hasattr(m, "previous_word"):
        joined, weights = [left(m, h, i), *joined], [m.previous_word.weight.T, *weights]
    x, matrix = torch.cat(joined), torch.cat(weights)
    hidden = [math.tanh(dot(x, matrix[:, j]) + m.current_word.bias[j]) for j in range(RANK)]
    return dot(m.output, torch.tensor(hidden, dtype=torch.float64))


EQUATIONS = {
    "softmax": softmax,
    "vanilla": vanilla,
    "two-bilinear": two_bilinear,
    "three-bilinear": three_bilinear,
    "trilinear": trilinear,
    "d-trilinear": d_trilinear,
    "d-quadrilinear": d_quadrilinear,
    "d-pentalinear": d_pentalinear,
    "concat-1word": concat,
    "concat-2word": concat,
}


def assert_every_path_scores(module, local_score, states, **extras):
    """`local_score(row, i, before, label)` is s(x, y, i)."""
    lengths = torch.tensor(LENGTHS)
    chain = LinearChain(*module(states, lengths, **extras), lengths, backend="torch")
    for path in product(range(LABELS), repeat=max(LENGTHS)):
        scores = chain.score(torch.tensor(path).expand(len(LENGTHS), -1))
        for row, length in enumerate(LENGTHS):
            moves = list(zip((START, *path), path[:length], strict=False))
            expected = sum(local_score(row, i, *move) for i, move in enumerate(moves))
            assert scores[row].item() == pytest.approx(expected, abs=1e-9)


def random_states(width=WIDTH):
    return torch.randn(len(LENGTHS), max(LENGTHS), width, dtype=torch.float64)


def test_every_potential_of_the_papers_has_an_equation_here():
    assert set(released.POTENTIALS.split()) == {*EQUATIONS, "edge-1", "edge-2"}


@pytest.mark.parametrize(
    ("name", "emission"),
    [(name, False) for name in EQUATIONS] + [("d-trilinear", True), ("d-pentalinear", True)],
)
def test_potential_follows_its_equation(name, emission):
    module = build(name, **{"emission": True} if emission else {})
    states = random_states()

    def local_score(row, i, before, label):
        h = states[row, : LENGTHS[row]]
        plain = softmax(module, h, i, before, label) if emission else 0
        return EQUATIONS[name](module, h, i, before, label) + plain

    assert_every_path_scores(module, local_score, states)


def lstm_states(lstm, inputs):
    h = c = torch.zeros(lstm.hidden_size, dtype=torch.float64)
    states = []
    for x in inputs:
        gates = lstm.weight_ih_l0 @ x + lstm.bias_ih_l0 + lstm.weight_hh_l0 @ h + lstm.bias_hh_l0
        keep_new, keep_old, new, show = gates.chunk(4)
        c = keep_old.sigmoid() * c + keep_new.sigmoid() * new.tanh()
        h = show.sigmoid() * c.tanh()
        states.append(h)
    return states


@pytest.mark.parametrize("name", ["edge-1", "edge-2"])
@pytest.mark.parametrize("edge_embedding", ["concat", "bigram", "feedforward"])
@pytest.mark.parametrize("edge_encoder", ["lstm", "bilstm"])
def test_edge_model_follows_its_equation(name, edge_embedding, edge_encoder):
    m = build(name, edge_embedding=edge_embedding, edge_encoder=edge_encoder)
    states, x = random_states(), random_states(EMBEDDING)
    bigrams = torch.randint(7, x.shape[:2])

    def edge(row, i):
        if edge_embedding == "bigram":
            return m.bigrams.weight[bigrams[row, i]]
        both = torch.cat([x[row, i - 1] if i else m.start_word, x[row, i]])
        if edge_embedding == "concat":
            return both
        return (m.feedforward.weight @ both + m.feedforward.bias).tanh()

    g = []
    for row, length in enumerate(LENGTHS):
        edges = [edge(row, i) for i in range(length)]
        directions = [lstm_states(m.lstm.forwards[0], edges)]
        if edge_encoder == "bilstm":
            directions.append(lstm_states(m.lstm.backwards[0], edges[::-1])[::-1])
        g.append([torch.cat(parts) for parts in zip(*directions, strict=True)])

    def local_score(row, i, before, label):
        layer, output = (m.transition, before * LABELS + label) if i else (m.start, label)
        return linear(layer, g[row][i], output) + linear(m.emission, states[row, i], label)

    assert_every_path_scores(m, local_score, states, embeddings=x, bigram_ids=bigrams)


@pytest.mark.parametrize("name", POTENTIALS.built_in)
@pytest.mark.slow
def test_no_potential_builds_a_table_for_every_token(name):
    batch, length, labels, width = 16, 100, 50, 8
    sizes = {key: size for key, size in SIZES.items() if key in option_names(POTENTIALS[name])}
    module, lengths = POTENTIALS[name](width, labels, **sizes), torch.full((batch,), length)
    ids = torch.zeros(batch, length, dtype=torch.int64)
    offered = {"embeddings": torch.randn(batch, length, EMBEDDING), "bigram_ids": ids}
    with LargestTensor() as seen:
        states, extras = torch.randn(batch, length, width), {n: offered[n] for n in module.needs}
        LinearChain(*module(states, lengths, **extras)).log_prob(ids).sum().backward()
    assert seen.largest < batch * length * labels**2 / 10
