"""A new model for a corpus: its lexicon, its labels and its starting weights."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from workbench.data.corpus import Corpus
from workbench.data.sentence import Sentence
from workbench.encoders.lexicon import Lexicon, count_strings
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
    kinds = [parts.inputs.get(n, INPUTS[n]) for n in INPUTS if n in (*parts.inputs, *needed)]
    if old:
        seed_epoch(config.seed, 0)
        model = grown_model(old, config, corpus, sentences)
    else:
        columns = dict.fromkeys([*(c for kind in kinds for c in kind.columns(corpus)), *needed])
        vocabularies = {column: count_strings(column, sentences) for column in columns}
        lexicon = Lexicon(vocabularies, [], torch.empty(0, config.word_size))
        for kind in kinds:
            lexicon = kind.prepared(lexicon, settings, corpus, progress)
        seed_epoch(config.seed, 0)
        model = TaggingModel(config, lexicon, TagSet.learn(sentences, corpus.scheme, config.scheme))
    hidden = {c: ids for kind in kinds for c, ids in kind.forgettable(model.lexicon).items()}
    return Start(model.to(device), hidden)
