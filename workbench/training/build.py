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
from workbench.encoders.dictionary import COLUMN, all_marks
from workbench.encoders.lexicon import Lexicon, count_strings
from workbench.encoders.own import column_name, with_own_columns
from workbench.encoders.registry import INPUTS
from workbench.potentials.base import NEEDS
from workbench.settings.config import RunConfig
from workbench.settings.parts import Parts
from workbench.tagging.model import TaggingModel
from workbench.tagging.tagset import TagSet
from workbench.training.growing import grown_model


class Start(NamedTuple):
    model: TaggingModel
    forgettable: dict[str, torch.Tensor]
    """For each column that word dropout hides, which of its ids."""

    def chances_of_hiding(self, train: EncodedSentences) -> dict[str, torch.Tensor]:
        """An unknown row learns from strings like those it will meet: rare, with no vector."""
        strength, device = self.model.config.word_dropout, next(self.model.parameters()).device
        chances = {}
        for column, hidden in self.forgettable.items() if strength else ():
            counts = torch.from_numpy(np.bincount(train.columns[column], minlength=len(hidden)))
            chances[column] = (strength / (strength + counts) * hidden).to(device)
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
        dictionary = read_dictionary(config.dictionary) if config.dictionary else None
        lexicon = Lexicon({}, [], torch.empty(0, config.word_size), dictionary=dictionary)
        lexicon = with_own_columns(lexicon, parts.inputs)
        columns = [
            *(c for kind in kinds for c in kind.columns(corpus)),
            *needed,
            *lexicon.own_columns,
        ]
        vocabularies = {
            c: count_strings(lexicon.column(c), sentences) for c in dict.fromkeys(columns)
        }
        vocabularies |= {COLUMN: all_marks(dictionary)} if dictionary else {}
        lexicon = replace(lexicon, vocabularies=vocabularies)
        for kind in kinds:
            lexicon = kind.prepared(lexicon, settings, corpus, progress)
        seed_epoch(config.seed, 0)
        model = TaggingModel(config, lexicon, TagSet.learn(sentences, corpus.scheme, config.scheme))
    hidden = {c: ids for kind in kinds for c, ids in kind.forgettable(model.lexicon).items()}
    own = (
        column_name(n)
        for n, kind in parts.inputs.items()
        if "word_dropout" in kind.settings_read(settings)
    )
    hidden |= {c: model.lexicon.trained_ids(c) for c in own if c in model.lexicon.own_columns}
    return Start(model.to(device), hidden)
