import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from torch import nn

from workbench import Sentence
from workbench.components import options_for
from workbench.data.batching import MAX_SCORES, length_batches
from workbench.encoders.batches import EncodedSentences
from workbench.encoders.characters import WORD_CLUES, CharCNN, CharInput, CharLSTM
from workbench.encoders.dropout import Dropout, VectorDropout
from workbench.encoders.features import FeatureInput
from workbench.encoders.lexicon import COLUMNS, FIRST_ID, OUTSIDE, UNKNOWN, Lexicon, count_strings
from workbench.encoders.registry import ENCODERS

LENGTHS = torch.tensor([5, 1, 3])
CPU = torch.device("cpu")


def build(name, layers=2):
    torch.manual_seed(0)
    sizes = {"hidden_size": 10, "num_labels": 3, "layers": layers, "dropout": 0.5}
    return ENCODERS[name](4, **options_for(ENCODERS[name], sizes)).eval()


@pytest.mark.parametrize("name", ENCODERS)
@pytest.mark.parametrize("gradients", [True, False])
def test_states_depend_on_neither_padding_nor_batch(name, gradients):
    encoder, inputs = build(name), torch.randn(3, 5, 4)
    with torch.set_grad_enabled(gradients):
        together = encoder(inputs, LENGTHS)
        for row, length in enumerate(LENGTHS):
            alone = encoder(inputs[row : row + 1, :length], length[None])
            torch.testing.assert_close(together[row, :length], alone[0])
    assert together.shape == (3, 5, encoder.output_size)


@pytest.mark.parametrize("layers", [1, 2, 3])
def test_bilstm_equals_torchs_packed_one(layers):
    ours, inputs = build("bilstm", layers), torch.randn(3, 5, 4)
    packed = nn.LSTM(4, 5, layers, batch_first=True, bidirectional=True)
    packed.load_state_dict(
        {
            name.replace("l0", f"l{layer}{suffix}"): value
            for suffix, lstms in (("", ours.forwards), ("_reverse", ours.backwards))
            for layer, lstm in enumerate(lstms)
            for name, value in lstm.state_dict().items()
        }
    )
    sequence = nn.utils.rnn.pack_padded_sequence(inputs, LENGTHS, True, enforce_sorted=False)
    expected, _ = nn.utils.rnn.pad_packed_sequence(packed(sequence)[0], batch_first=True)
    inside = torch.arange(5) < LENGTHS[:, None]
    torch.testing.assert_close(ours(inputs, LENGTHS)[inside], expected[inside])


@pytest.mark.parametrize("name", ["lstm", "rnn"])
def test_one_way_encoders_never_look_ahead(name):
    encoder, inputs = build(name), torch.randn(1, 5, 4)
    opening = encoder(inputs[:, :2], torch.tensor([2]))
    torch.testing.assert_close(encoder(inputs, torch.tensor([5]))[:, :2], opening)


def test_transformer_follows_its_equation():
    m, x = build("transformer"), torch.randn(4, 4)
    angles = torch.tensor([[i / 10_000 ** (k // 2 / 5) for k in range(10)] for i in range(4)])
    positions = torch.where(torch.arange(10) % 2 == 0, angles.sin(), angles.cos())
    h = list(m.project(x) + positions)
    for layer in m.layers:
        attention = layer.self_attn
        qkv = [attention.in_proj_weight @ layer.norm1(s) + attention.in_proj_bias for s in h]
        q, k, v = zip(*(each.chunk(3) for each in qkv), strict=True)
        for i in range(4):
            weights = torch.stack([q[i] @ key / 10**0.5 for key in k]).softmax(0)
            h[i] = h[i] + attention.out_proj(sum(w * u for w, u in zip(weights, v, strict=True)))
            h[i] = h[i] + layer.linear2(layer.linear1(layer.norm2(h[i])).relu())
    torch.testing.assert_close(m(x[None], torch.tensor([4]))[0], m.norm(torch.stack(h)))


def test_label_attention_follows_its_equation():
    m, x, length = build("lan"), torch.randn(1, 4, 4), torch.tensor([4])
    joined = []
    for state in m.lstms[0](x, length)[0]:
        query, heads = m.queries[0](state), []
        for head in range(5):
            part = slice(2 * head, 2 * head + 2)
            scores = [query[part] @ m.keys[0](label)[part] / 2**0.5 for label in m.labels]
            weights = torch.stack(scores).softmax(0)
            heads.append(sum(weights[y] * m.values[0](m.labels[y])[part] for y in range(3)))
        joined.append(torch.cat([state, state + torch.cat(heads)]))
    last = m.lstms[1](torch.stack(joined)[None], length)[0]
    logits = [[m.queries[1](s) @ m.keys[1](y) / 10**0.5 for y in m.labels] for s in last]
    torch.testing.assert_close(m(x, length)[0], torch.stack([torch.stack(row) for row in logits]))


def encoded(columns, *texts):
    words = [text.split() for text in texts]
    sentences = [Sentence(each, each, [word.upper() for word in each]) for each in words]
    vocabularies = {column: count_strings(COLUMNS[column], sentences * 2) for column in columns}
    lexicon = Lexicon(vocabularies, [], torch.empty(0, 2), 0)
    collators = [CharInput.collator(lexicon, sentences)] if "char" in columns else []
    return lexicon, EncodedSentences(sentences, lexicon, collators).batch(
        list(range(len(texts))), CPU
    )


def test_character_lstm_reads_each_distinct_word_once():
    long = "a" * 12 + "-" * 5000 + "b" * 12
    lexicon, batch = encoded(["char"], "the cat saw the cat", f"a {long}")
    m = CharLSTM(lexicon, 3, 6)
    assert batch["spellings"].shape == (5, 24)
    vectors = m(batch)
    for place, word in {(0, 3): "the", (1, 0): "a", (1, 1): long.replace("-", "")}.items():
        characters = m.table(torch.tensor(lexicon.ids("char", word)))
        expected = torch.cat(
            [m.forwards(characters)[0][-1], m.backwards(characters.flip(0))[0][-1]]
        )
        torch.testing.assert_close(vectors[place], expected)


def test_character_cnn_is_the_largest_response_of_each_filter_beside_three_clues():
    lexicon, batch = encoded(["char", *WORD_CLUES], "the cat saw the cat", "a McCain-30")
    m = CharCNN(lexicon, 3, 6, 2)
    vectors = m(batch)
    kinds = {"M": 1, "C": 1, "-": 0, "3": 3, "0": 3}
    edge = m.characters[OUTSIDE] + m.by_kind[0]
    tables = m.clues.weight.split([lexicon.rows(column) for column in WORD_CLUES])
    for place, (word, *clues) in {
        (0, 3): ("the", "x", "the", "the"),
        (1, 0): ("a", "x", "a", "a"),
        (1, 1): ("McCain-30", "XxXx-d", "mcc", "-30"),
    }.items():
        by_kind = m.by_kind[[kinds.get(character, 2) for character in word]]
        row = [edge, *(m.characters[lexicon.ids("char", word)] + by_kind), edge]
        responses = torch.stack([m.filters(torch.cat(row[i : i + 3])) for i in range(len(word))])
        found = [
            table[FIRST_ID + lexicon.vocabularies[column].index(clue)]
            for table, column, clue in zip(tables, WORD_CLUES, clues, strict=True)
        ]
        torch.testing.assert_close(vectors[place], torch.cat([responses.amax(0), *found]))


@pytest.mark.parametrize("share", [0.1, 0.5, 0.9])
def test_dropout_drops_its_share_and_keeps_the_mean(share):
    torch.manual_seed(0)
    dropout, ones = Dropout(share), torch.ones(333, 301)
    dropped = dropout(ones)
    assert dropped.unique().tolist() == pytest.approx([0, 1 / (1 - share)])
    for lane in range(4):  # each quarter of a 64-bit draw, the one with the sign too
        assert (dropped.flatten()[lane::4] == 0).float().mean() == pytest.approx(share, abs=0.01)
    assert not torch.equal(dropped, dropout(ones))
    assert torch.equal(dropout.eval()(ones), ones)


def test_vector_dropout_hides_a_token_whole_or_not_at_all():
    torch.manual_seed(0)
    dropout, ones = VectorDropout(0.2), torch.ones(100, 100, 3)
    kinds, counts = dropout(ones).flatten(0, 1).unique(dim=0, return_counts=True)
    assert kinds.tolist() == [[0] * 3, [1.25] * 3]
    assert counts[0] == pytest.approx(2000, abs=150)
    assert torch.equal(dropout.eval()(ones), ones)


def test_features_are_the_window_the_suffixes_and_the_pos_tag():
    lexicon, batch = encoded(["window", "suffix1", "suffix2", "pos"], "a b c d e", "Red hens lay")
    m = FeatureInput(lexicon, 2)
    ids = {
        "window": [OUTSIDE, *lexicon.ids("window", ["red", "hens", "lay"]), OUTSIDE],
        "suffix1": lexicon.ids("suffix1", ["s"]),
        "suffix2": lexicon.ids("suffix2", ["ns"]),
        "pos": lexicon.ids("pos", ["HENS"]),
    }
    assert UNKNOWN not in {index for each in ids.values() for index in each}
    expected = torch.cat([m.tables[name].weight[ids[name]].flatten() for name in ids])
    torch.testing.assert_close(m(batch)[1, 1], expected)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.integers(1, 1300), max_size=80),
    st.integers(1, 40),
    st.sampled_from([3, 45, 194]),
    st.booleans(),
)
def test_batches_hold_every_sentence_once_within_the_cap(lengths, size, labels, shuffle):
    batches = length_batches(lengths, size, labels, np.random.default_rng(0) if shuffle else None)
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        scores = len(batch) * max(lengths[index] for index in batch) * labels**2
        assert len(batch) <= size
        assert len(batch) == 1 or scores <= MAX_SCORES


def test_batches_hold_little_padding():
    lengths = np.random.default_rng(0).integers(1, 60, 3000)
    batches = length_batches(lengths, 32, 17, np.random.default_rng(1))
    assert sum(len(batch) * lengths[batch].max() for batch in batches) < 1.06 * lengths.sum()
