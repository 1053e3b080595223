"""A tiny random transformer, so that the `pretrained` study can be tried with no download."""

from collections import Counter
from importlib.util import find_spec
from pathlib import Path
from string import ascii_letters, digits, punctuation
from typing import Any

import torch
from filelock import FileLock

from workbench.data.corpora.downloads import MissingData
from workbench.data.corpus import load_corpus
from workbench.encoders.pretrained import quietly
from workbench.files import atomic_path, cache_folder
from workbench.study.notebook.parameters import corpus_entries

STAND_IN = "random-stand-in"


def model_for(bert: str | None, corpora: Any) -> str | None:
    """`bert`, if it is given. Else the stand-in for `demo`, and None, the default, for others."""
    if bert or any(entry["corpus"] != "demo" for entry in corpus_entries(corpora)):
        return bert
    if not find_spec("transformers"):
        raise MissingData("It needs transformers: pip install transformers")
    folder = cache_folder() / STAND_IN
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            with atomic_path(folder) as partial:
                _write(partial)
    print(f"{STAND_IN} has random weights and knows nothing: its scores are no evidence.")
    return str(folder)


def _write(folder: Path) -> None:
    from transformers import BertConfig, BertModel, BertTokenizerFast

    counts = Counter(word for sentence in load_corpus("demo").train for word in sentence.words)
    letters = ascii_letters + digits + punctuation
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    pieces = list(dict.fromkeys([*pieces, *(word for word in counts if counts[word] > 1)]))
    folder.mkdir()
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    sizes = {"hidden_size": 32, "intermediate_size": 64, "max_position_embeddings": 128}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=1, num_attention_heads=2, **sizes)
    with torch.random.fork_rng([]), quietly():
        torch.manual_seed(0)
        BertTokenizerFast.from_pretrained(folder, do_lower_case=False).save_pretrained(folder)
        BertModel(config).save_pretrained(folder)
