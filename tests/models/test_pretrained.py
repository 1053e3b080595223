"""Models as people publish them: each is read as it was trained to be, or refused."""

import json
import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file

from workbench import InputError, RunConfig, Study, Tagger, load_corpus, register_corpus, train
from workbench.encoders.pretrained import Pretrained

transformers = pytest.importorskip("transformers")
tokenizers = pytest.importorskip("tokenizers")
WORDS = ["then", "Oskel", "visited", "Tarnwick"]


@pytest.fixture
def model(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo = load_corpus("demo")
    register_corpus("eight", demo.train[:8], demo.dev[:2])
    return shutil.copytree(tiny_bert, tmp_path / "model")


def reopened(name, **changes):
    """A tagger that was trained on the model, saved and loaded, and still answers alike."""
    settings = {"corpus": "eight", "recipe": "fine-tune", "epochs": 1, "precision": "float32"}
    tagger = train(RunConfig(bert=name, **settings | changes), progress=False).tagger
    tagger.save("saved", overwrite=True)
    assert Tagger.load("saved").tag(WORDS) == tagger.tag(WORDS)
    return Tagger.load("saved")


def test_no_kernel_is_fetched_from_the_hub_when_a_model_starts_to_train(model):
    assert not getattr(Pretrained(str(model)).model.train(), "use_kernels", False)


@pytest.mark.parametrize("own_pattern", [False, True])
def test_a_word_has_the_pieces_of_running_text_even_with_no_unknown_piece(model, own_pattern):
    cut, text = tokenizers.pre_tokenizers, " " + " ".join(WORDS) + " Oskel-2"
    made = tokenizers.Tokenizer(tokenizers.models.BPE())
    made.pre_tokenizer = cut.ByteLevel(add_prefix_space=False, use_regex=not own_pattern)
    if own_pattern:  # as in Qwen and Llama 3
        words = cut.Split(tokenizers.Regex(r" ?\w+| ?[^\w\s]+"), "isolated")
        made.pre_tokenizer = cut.Sequence([words, made.pre_tokenizer])
    trainer = tokenizers.trainers.BpeTrainer(special_tokens=["<pad>"], show_progress=False)
    made.train_from_iterator([text + " the the"], trainer)
    for name in ("vocab.txt", "tokenizer_config.json", "special_tokens_map.json"):
        (model / name).unlink(missing_ok=True)
    fast = transformers.PreTrainedTokenizerFast(tokenizer_object=made, pad_token="<pad>")
    fast.save_pretrained(model)
    split = reopened(model)._model.lexicon.bert.pieces(text.split())
    assert [piece for word in text.split() for piece in split[word]] == made.encode(text).ids


@pytest.mark.parametrize("prefix", ["module.", "backbone.bert."])
def test_weights_under_a_wrappers_name_are_loaded(model, prefix):
    weights = load_file(model / "model.safetensors")
    wrapped = {prefix + name: weight.clone() for name, weight in weights.items()}
    save_file(wrapped, model / "new", {"format": "pt"})
    (model / "new").replace(model / "model.safetensors")
    torch.testing.assert_close(dict(Pretrained(str(model)).model.state_dict()), weights)


def without_a_layer(model):
    weights = load_file(model / "model.safetensors")
    kept = {name: weight.clone() for name, weight in weights.items() if ".3." not in name}
    save_file(kept, model / "new", {"format": "pt"})
    (model / "new").replace(model / "model.safetensors")


def without_a_tokeniser(model):
    for path in [*model.glob("tok*"), *model.glob("special*"), model / "vocab.txt"]:
        path.unlink()


def with_anothers_tokeniser(model):
    config = transformers.AutoConfig.from_pretrained(model, vocab_size=50)
    transformers.BertModel(config).save_pretrained(model)


def with_code_of_its_own(model):
    (model / "theirs.py").write_text("open('ran', 'w')")
    classes = {"AutoConfig": "theirs.Config", "AutoModel": "theirs.Model"}
    (model / "config.json").write_text(json.dumps({"model_type": "theirs", "auto_map": classes}))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (without_a_layer, "lacks 16 of its weights"),
        (without_a_tokeniser, "tokeniser"),
        (with_anothers_tokeniser, "different models"),
        (with_code_of_its_own, "code of its own"),
    ],
)
@pytest.mark.parametrize("rate", [0, "auto"])
def test_a_model_that_would_mislead_is_refused(model, damage, cause, rate, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: "y")
    damage(model)
    with pytest.raises(InputError, match=cause):
        reopened(model, bert_rate=rate)
    assert not Path("ran").exists()


def test_pieces_added_to_the_tokeniser_get_rows(model):
    tokenizer = transformers.AutoTokenizer.from_pretrained(model)
    tokenizer.add_tokens(["Tarnwick"])
    tokenizer.save_pretrained(model)
    assert reopened(model)._model.lexicon.bert.pieces(WORDS)["Tarnwick"] == [len(tokenizer) - 1]


@pytest.mark.parametrize("kind", ["T5Model", "T5EncoderModel", "BartForConditionalGeneration"])
def test_of_an_encoder_decoder_the_encoder_is_read(model, kind):
    sizes = {"d_kv": 4, "d_ff": 8, "num_layers": 1, "num_heads": 2}
    if "Bart" in kind:
        each = {"layers": 1, "attention_heads": 2, "ffn_dim": 8}
        sizes = {f"{side}_{n}": v for side in ("encoder", "decoder") for n, v in each.items()}
    built = getattr(transformers, kind)
    whole = built(built.config_class(vocab_size=200, d_model=8, **sizes)).eval()
    whole.save_pretrained(model)
    pieces = torch.tensor([[2, 40, 41, 3]])
    states = [
        own(input_ids=pieces)[0] for own in (Pretrained(str(model)).model, whole.get_encoder())
    ]
    torch.testing.assert_close(*states)
    reopened(model, bert_rate=0)
    reopened(model)
    [saved] = Path("saved").glob("bert-*/model.safetensors")
    assert not any("decoder" in name for name in load_file(saved))


def test_an_update_on_the_hub_changes_no_saved_tagger_and_finds_no_stale_run(model, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(Path("hub").absolute()))
    (repo := Path("hub/models--lab--tiny/refs")).mkdir(parents=True)

    def publish(commit):
        shutil.copytree(model, repo.parent / "snapshots" / commit)
        (repo / "main").write_text(commit)
        return Study(RunConfig(corpus="eight", inputs="bert", bert="lab/tiny")).plan()["key"].item()

    key = publish("a" * 40)
    before = reopened("lab/tiny", bert_rate=0).tag(WORDS)
    transformers.BertModel(transformers.AutoConfig.from_pretrained(model)).save_pretrained(model)
    assert publish("b" * 40) != key
    assert Tagger.load("saved").tag(WORDS) == before
    scores = [reopened(name, bert_rate=0).tag(WORDS) for name in ("lab/tiny", model)]
    assert scores[0] == scores[1] != before
