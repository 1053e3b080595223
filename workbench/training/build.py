"""A new model for a corpus: its lexicon, its labels and its starting weights."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch

from workbench.data.corpus import Corpus
from workbench.data.dictionary import read_dictionary
from workbench.data.sentence import Sentence
from workbench.encoders.batches import EncodedSentences
from workbench.encoders.lexicon import Lexicon, column_name
from workbench.encoders.own import WordFeatures, with_own_columns
from workbench.encoders.registry import INPUTS
from workbench.potentials.base import NEEDS
from workbench.settings.config import RunConfig
from workbench.settings.parts import Parts
from workbench.tagging.model import TaggingModel
from workbench.tagging.tagset import TagSet
from workbench.training.growing import grown_model, vocabulary


class Start(NamedTuple):
    model: TaggingModel
    forgettable: dict[str, np.ndarray]
    """For each column that word dropout hides, which of its ids."""

    def chances_of_hiding(self, train: EncodedSentences) -> dict[str, torch.Tensor]:
        """An unknown row learns from strings like those it will meet: rare, with no vector."""
        strength, device = self.model.config.word_dropout, next(self.model.parameters()).device
        chances = {}
        for column, hidden in self.forgettable.items() if strength else ():
            counts = torch.from_numpy(np.bincount(train.columns[column], minlength=len(hidden)))
            chances[column] = (strength / (strength + counts) * torch.from_numpy(hidden)).to(device)
        return chances


def seed_epoch(seed: int, epoch: int) -> np.random.Generator:
    """Each epoch has its own seed, so that a resumed run draws what an unbroken one would."""
    random = np.random.default_rng([seed, epoch])
    torch.manual_seed(int(random.integers(2**63)))
    return random


def new_model(
    config: RunConfig,
    corpus: Corpus,
    sentences: Sequence[Sentence],
    device: torch.device,
    progress: bool,
    old: TaggingModel | None = None,
) -> Start:
    """Only `sentences` are learned from. The rest of the corpus keeps its pretrained vectors."""
    settings = dict(config) | {"device": str(device)}
    parts = Parts.of(settings)
    needed = [column for need in parts.potential.needs if (column := NEEDS[need].column)]
    # Ids that a potential needs are made as the input of their name makes them.
    inputs = {n: INPUTS[n] for n in needed if n in INPUTS.built_in} | parts.inputs
    kinds = [inputs[name] for name in dict.fromkeys([*INPUTS.built_in, *inputs]) if name in inputs]
    if old:
        seed_epoch(config.seed, 0)
        model = grown_model(old, config, corpus, sentences)
    else:
        columns = [*(column for kind in kinds for column in kind.columns(corpus)), *needed]
        lexicon = _new_lexicon(config, columns, sentences)
        for kind in kinds:
            lexicon = kind.prepared(lexicon, settings, corpus, progress)
        seed_epoch(config.seed, 0)
        model = TaggingModel(config, lexicon, TagSet.learn(sentences, corpus.scheme, config.scheme))
    hidden = {c: ids for kind in kinds for c, ids in kind.forgettable(model.lexicon).items()}
    for name, kind in parts.inputs.items():
        if issubclass(kind, WordFeatures) and "word_dropout" in kind.settings_read(settings):
            hidden[column_name(name)] = model.lexicon.trained_ids(column_name(name))
    return Start(model.to(device), hidden)


def _new_lexicon(config: RunConfig, columns: list[str], sentences: Sequence[Sentence]) -> Lexicon:
    dictionary = read_dictionary(config.dictionary) if config.dictionary else None
    empty = Lexicon({}, [], torch.empty(0, config.word_size), dictionary=dictionary)
    empty = with_own_columns(empty, Parts.of(dict(config)).inputs)
    vocabularies = {
        column: vocabulary(empty, column, sentences)
        for column in dict.fromkeys([*columns, *empty.own_columns])
    }
    return replace(empty, vocabularies=vocabularies)
