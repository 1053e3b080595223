"""Imports nothing beyond torch and pytest, so that tests/crf runs on a bare GPU machine."""

import gc

import pytest
import torch

gc.set_threshold(50_000)  # by default, much of the time goes on walking the libraries' objects


@pytest.fixture(scope="session", autouse=True)
def one_thread_and_a_scratch_cache(tmp_path_factory):
    torch.set_num_threads(1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORKBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def tiny_bert(tmp_path_factory):
    """The folder of a random BERT that spells words letter by letter, 32 pieces at most."""
    transformers = pytest.importorskip("transformers")
    folder = tmp_path_factory.mktemp("tiny-bert")
    letters = [chr(code) for code in range(33, 127)]
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    transformers.BertTokenizerFast.from_pretrained(folder, do_lower_case=False).save_pretrained(
        folder
    )
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=8,
        num_hidden_layers=5,
        num_attention_heads=2,
        intermediate_size=8,
        max_position_embeddings=32,
    )
    torch.manual_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    return folder


def pytest_collection_modifyitems(items):
    """xdist steals from the end of a queue, so tests that share a browser go first."""
    items.sort(key=lambda item: item.path.name != "test_browser.py")
