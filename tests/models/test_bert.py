import os
import shutil

import numpy as np
import pytest
import torch

from workbench import InputError
from workbench.encoders.bert import Bert, paper_bert, window_starts

transformers = pytest.importorskip("transformers")
CPU = torch.device("cpu")


def all_pieces(name, words):
    """The textbook way: the whole sentence at once, aligned by the tokenizer itself."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    encoded = tokenizer(list(words), is_split_into_words=True, return_tensors="pt")
    with torch.no_grad():
        output = transformers.AutoModel.from_pretrained(name)(**encoded, output_hidden_states=True)
    states = torch.cat(output.hidden_states[-4:], dim=-1)[0].numpy()
    return [states[np.array(encoded.word_ids()) == word] for word in range(len(words))]


def first_pieces(name, words):
    return np.array([pieces[0] for pieces in all_pieces(name, words)])


def assert_same(features, expected):
    np.testing.assert_allclose(features, expected, rtol=2e-3, atol=2e-3)  # stored in float16


def test_features_are_the_last_four_layers_at_the_first_piece(tiny_bert):
    sentences = [("Owls", "hunt", "mice", "."), ("No",)]
    features = Bert(str(tiny_bert), CPU).features(sentences)
    for words in sentences:
        assert features(words).shape == (len(words), 4 * 8)
        assert_same(features(words), first_pieces(tiny_bert, words))


def test_mean_pooling_reads_every_piece_and_has_a_cache_of_its_own(tiny_bert):
    words = ("Owls", "a", "hunt")
    Bert(str(tiny_bert), CPU).cached_features([words], progress=False)
    features = Bert(str(tiny_bert), CPU, "mean").cached_features([words], progress=False)
    assert_same(features(words), [pieces.mean(axis=0) for pieces in all_pieces(tiny_bert, words)])


def test_a_word_longer_than_the_window_is_pooled_over_what_fits(tiny_bert):
    features = Bert(str(tiny_bert), CPU, "mean").features([("b" * 50,)])
    assert_same(features(("b" * 50,))[0], all_pieces(tiny_bert, ("b" * 30,))[0].mean(axis=0))


def test_a_word_with_no_pieces_reads_as_unknown(tiny_bert):
    words = ("a", "\u200b", "b")
    features = Bert(str(tiny_bert), CPU).features([words])(words)
    assert_same(features, first_pieces(tiny_bert, ("a", "[UNK]", "b")))


def test_a_long_sentence_is_windowed_and_not_cut(tiny_bert):
    words = tuple(chr(97 + index % 23) for index in range(100))
    features = Bert(str(tiny_bert), CPU).features([words])(words)
    assert_same(features[:10], first_pieces(tiny_bert, words[:30])[:10])
    assert_same(features[45], first_pieces(tiny_bert, words[30:60])[15])
    assert_same(features[-5:], first_pieces(tiny_bert, words[-30:])[-5:])


def test_the_window_leaves_out_the_two_positions_that_roberta_reserves(tiny_bert, tmp_path):
    folder = shutil.copytree(tiny_bert, tmp_path / "roberta")
    sizes = transformers.AutoConfig.from_pretrained(folder).to_diff_dict()
    del sizes["model_type"]
    config = transformers.RobertaConfig(**sizes | {"pad_token_id": 1})
    config.tokenizer_class = "BertTokenizer"
    transformers.RobertaModel(config).save_pretrained(folder)
    words = tuple(chr(97 + index % 23) for index in range(100))
    features = Bert(str(folder), CPU).features([words])(words)
    assert_same(features[:10], first_pieces(folder, words[:28])[:10])
    assert_same(features[-5:], first_pieces(folder, words[-28:])[-5:])


@pytest.mark.parametrize("total", [1, 510, 511, 700, 5000])
def test_every_piece_has_context_on_both_sides_of_its_window(total):
    pieces = np.arange(total)
    starts = window_starts(pieces, total, 510)
    assert (pieces - starts >= np.minimum(pieces, 127)).all()
    assert (starts + 509 - pieces >= np.minimum(total - 1 - pieces, 127)).all()


def test_a_corpus_is_computed_once_and_then_memory_mapped(tiny_bert, monkeypatch):
    sentences = [("One", "here"), ("Two",), ("One", "here")]
    first = Bert(str(tiny_bert), CPU).cached_features(sentences, progress=False)
    monkeypatch.setattr(transformers.AutoModel, "from_pretrained", None)
    again = Bert(str(tiny_bert), CPU).cached_features(sentences[::-1], progress=False)
    assert isinstance(again(("Two",)), np.memmap)
    np.testing.assert_array_equal(first(("Two",)), again(("Two",)))


def test_a_folder_is_known_by_its_content(tiny_bert, tmp_path):
    copy = shutil.copytree(tiny_bert, tmp_path / "copy")
    assert Bert(str(copy), CPU).fingerprint() == Bert(str(tiny_bert), CPU).fingerprint()
    (copy / "config.json").write_text("{}")
    assert Bert(str(copy), CPU).fingerprint() != Bert(str(tiny_bert), CPU).fingerprint()


def test_a_folder_with_no_model_is_a_clear_error(tmp_path):
    with pytest.raises(InputError, match="Cannot load the BERT model"):
        Bert(str(tmp_path), CPU).features([("a",)])


def test_languages_without_their_own_bert_get_the_multilingual_one():
    assert paper_bert("de") == "google-bert/bert-base-german-cased"
    assert paper_bert("vi") == paper_bert(None) == "google-bert/bert-base-multilingual-cased"


@pytest.mark.slow
@pytest.mark.skipif(
    not os.environ.get("WORKBENCH_TEST_DOWNLOADS"),
    reason="downloads a model from Hugging Face; set WORKBENCH_TEST_DOWNLOADS=1",
)
def test_a_real_model_by_name():
    name, words = "google/bert_uncased_L-2_H-128_A-2", ("Unbelievably", "small", "models", "work")
    bert = Bert(name, CPU)
    assert_same(bert.features([words])(words), first_pieces(name, words))
    assert bert.features([words * 200])(words * 200).shape == (800, 3 * 128)
