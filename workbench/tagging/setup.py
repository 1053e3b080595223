"""From settings as given to settings as run: the corpus, what it decides, and the device."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from workbench.crf import backends
from workbench.data.corpus import Corpus, in_language, load_corpus
from workbench.data.text import normalised
from workbench.data.vectors import paper_vectors
from workbench.encoders.bert import paper_bert
from workbench.errors import InputError
from workbench.potentials.base import PAPER_SCALE, option_names
from workbench.potentials.table import potential_class
from workbench.tagging.config import RunConfig, has_char_cnn
from workbench.tagging.recipes import default_epochs

POTENTIAL_SETTINGS = (
    "label_size",
    "rank",
    "emission",
    "init_scale",
    "edge_embedding",
    "edge_encoder",
)
"""Settings that only a potential reads, and only if its constructor names them."""

READER_SETTINGS = ("format", "encoding", "word_column", "label_column")

USUAL_OVERLAP = 0.2  # of a split's tokens: news repeats itself, and Spanish NER's dev has 0.11
log = logging.getLogger("workbench")


def corpus_for(config: RunConfig) -> Corpus:
    corpus = load_corpus(
        config.corpus,
        task=config.task,
        dev=config.dev_file,
        test=config.test_file,
        split=config.split,
        **{name: getattr(config, name) for name in READER_SETTINGS},
    )
    _warn_of_leaks(corpus)
    return in_language(corpus, config.language) if config.language else corpus


def _warn_of_leaks(corpus: Corpus) -> None:
    seen = {sentence.words for sentence in corpus.train}
    for name, split in {"dev": corpus.dev, "test": corpus.test}.items():
        leaked = sum(len(sentence) for sentence in split if sentence.words in seen)
        if leaked and (share := leaked / sum(map(len, split))) > USUAL_OVERLAP:
            log.warning(
                f"{corpus.name}: {share:.0%} of {name}'s tokens are in sentences that train has "
                "too, so its score will be too high."
            )


def as_trained(corpus: Corpus) -> Corpus:
    """The corpus with its words in NFC; the very same object if they all are."""
    splits = {name: getattr(corpus, name) for name in ("train", "dev", "test")}
    composed: dict[str, Any] = {name: tuple(map(normalised, s)) for name, s in splits.items()}
    return corpus if composed == splits else replace(corpus, **composed)


def has_pos(corpus: Corpus) -> bool:
    return all(sentence.pos for sentence in (*corpus.train, *corpus.dev, *corpus.test))


def resolve(config: RunConfig, corpus: Corpus) -> RunConfig:
    """Fill in every setting that waits for the corpus or the encoder."""
    inputs = config.inputs.split("+")
    tokens = config.fraction * sum(len(sentence.words) for sentence in corpus.train)
    vectors = config.vectors if "word" in inputs else None
    if vectors == "paper":
        if corpus.language is None:
            raise InputError(
                f"vectors='paper' needs a language, and that of {corpus.name} is not known. "
                "Set language, or name the vectors."
            )
        vectors = paper_vectors(corpus.language)
    if "pos" in inputs and not has_pos(corpus):
        raise InputError(
            f"The pos input needs a POS tag for every word, other than the label, and "
            f"{corpus.name} ({corpus.task}) lacks them. Take it out of inputs."
        )
    # The paper's scale suits an LSTM's small states; a transformer's are normalised to 1.
    scale = config.hidden_size**-0.5 if config.encoder == "transformer" else PAPER_SCALE
    return config.replace(
        task=corpus.task,
        vectors=vectors,
        bert=(config.bert or paper_bert(corpus.language)) if "bert" in inputs else None,
        epochs=config.epochs or default_epochs(max(1, round(tokens))),
        init_scale=config.init_scale or scale,
        constraints=config.constraints if corpus.scheme else "none",
    )


def settings(config: RunConfig) -> dict[str, Any]:
    """A resolved config as it is recorded: None for what its model ignores, and no folders."""
    potential = potential_class(config.potential)
    options = set(option_names(potential)) - config.potential_options.keys()
    inputs = config.inputs.split("+")
    used = {name: name in options for name in POTENTIAL_SETTINGS} | {
        "encoder": potential.needs_encoder,
        "layers": potential.needs_encoder,
        "word_size": "word" in inputs and config.vectors is None,
        "word_dropout": "word" in inputs or "word_ids" in potential.needs or has_char_cnn(config),
        "char_encoder": "char" in inputs,
        "char_size": "char" in inputs,
        "char_hidden_size": "char" in inputs,
        "feature_size": "features" in inputs or "pos" in inputs or has_char_cnn(config),
        "bert_pooling": "bert" in inputs,
        "bert_projection": "bert" in inputs,
        "table_rate": config.optimizer == "adam",
        "momentum": config.optimizer == "sgd",
        "patience": config.schedule == "plateau",
        "rate_decay": config.schedule == "inverse",
    }
    recorded: dict[str, Any] = {
        name: value if used.get(name, True) else None for name, value in config
    }
    for name in ("corpus", "dev_file", "test_file", "vectors", "bert"):
        if recorded[name] and (name != "bert" or Path(recorded[name]).is_dir()):
            recorded[name] = Path(recorded[name]).absolute().name
    return recorded


def choose_device(name: str) -> torch.device:
    """With "auto", CUDA if there is a card, else the CPU."""
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    cards = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    available = ["auto", "cpu", *(["cuda", *cards] if cards else [])]
    if name not in available:
        raise InputError(f"No device {name!r} here. Choose from: {', '.join(available)}.")
    return torch.device(name)


def choose_backend(name: str, device: torch.device, num_labels: int) -> str:
    try:
        return backends.resolve(name, device, num_labels)
    except ValueError as error:
        raise InputError(f"Cannot use that back end: {error}.") from None
