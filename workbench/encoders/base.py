"""What every input is, and what every encoder is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from torch import nn

from workbench.components import Component, Settings, option_names

if TYPE_CHECKING:  # the edge potentials need this file, and CRFHead needs no readers
    from workbench.data.corpus import Corpus
    from workbench.data.sentence import Sentence
    from workbench.encoders.arrays import Collate
    from workbench.encoders.lexicon import Lexicon


class Input(Component):
    """Built as `Mine(lexicon, **options)`, it maps a `Batch` to [batch, length, `size`].

    A run calls the class methods in their order here, and each has a default that does nothing.
    """

    size: int

    by_word = False
    """Whether a word's vector is the same wherever it stands, so that tagging makes it once."""

    @classmethod
    def built(cls, name: str, lexicon: Lexicon, settings: Settings) -> Input:
        return cls(lexicon, **{option: settings[option] for option in option_names(cls)})

    def stacked_tables(self) -> dict[str, Sequence[str]]:
        """Those of its weights that hold the rows of several columns, with those in order."""
        return {}

    @classmethod
    def variant(cls, settings: Settings) -> type[Input]:
        """The class that these settings choose, where one name stands for several."""
        return cls

    @classmethod
    def resolved(cls, settings: Settings, corpus: Corpus) -> dict[str, Any]:
        """Those of its settings that the corpus decides. It may refuse the corpus."""
        return {}

    @classmethod
    def columns(cls, corpus: Corpus) -> Sequence[str]:
        """The columns of the lexicon that it reads."""
        return ()

    @classmethod
    def prepared(
        cls, lexicon: Lexicon, settings: Settings, corpus: Corpus, progress: bool
    ) -> Lexicon:
        """The lexicon, with whatever pretrained knowledge it brings."""
        return lexicon

    @classmethod
    def forgettable(cls, lexicon: Lexicon) -> dict[str, np.ndarray]:
        """For each column that word dropout may hide, which of its ids."""
        return {}

    @classmethod
    def collator(cls, lexicon: Lexicon, sentences: Sequence[Sentence]) -> Collate | None:
        """How to make what a batch of these sentences must hold, besides an id a token."""
        return None


class Encoder(Component):
    """Turns embeddings into the states that a potential reads.

    A subclass is built as `Mine(input_size, **options)`, and sets `output_size`. Its
    `forward(embeddings [batch, length, input_size], lengths [batch])` returns
    states [batch, length, output_size]. Those inside a sentence must not depend on its padding
    or on the rest of the batch.
    """

    output_size: int

    recipes: ClassVar[dict[str, dict[str, Any]]] = {}
    """What it changes in a recipe, by the recipe's name; under "all", in every one."""

    gives_logits: ClassVar[bool] = False
    """If true, its states are the labels' scores, and no potential is built."""

    is_model: ClassVar[bool] = False
    """If true, a study shows it under its own name where its potential is softmax."""

    studied_without: ClassVar[tuple[str, ...]] = ()
    """Inputs with which a notebook leaves it out of its models, as its paper does."""

    _offered: ClassVar = {"hidden_size", "layers", "dropout"}

    def __init__(self, input_size: int = 0) -> None:
        super().__init__()
        self.input_size = input_size

    @classmethod
    def starting_scale(cls, settings: Settings) -> float | None:
        """The `init_scale` that suits its states. The default suits an LSTM's, which are small."""
        return None

    @classmethod
    def refusal(cls, settings: Settings) -> str | None:
        """Why it cannot be built with these settings, if it cannot."""
        return None


def embedding_table(rows: int, size: int) -> nn.Embedding:
    """Rows of about unit length. Gradients are sparse, so a step costs nothing for absent rows."""
    table = nn.Embedding(rows, size, sparse=True)
    nn.init.normal_(table.weight, std=size**-0.5)
    return table
