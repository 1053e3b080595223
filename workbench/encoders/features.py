"""The POS input, and Ma and Sun's features."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from workbench.components import Settings
from workbench.data.corpus import Corpus, all_sentences
from workbench.encoders.base import Input, embedding_table
from workbench.encoders.batches import Batch
from workbench.encoders.lexicon import OUTSIDE, Lexicon
from workbench.errors import InputError

WINDOW = 2
_FEATURES = ("window", "suffix1", "suffix2", "pos")


def _has_pos(corpus: Corpus) -> bool:
    return all(sentence.pos for sentence in all_sentences(corpus))


class PosInput(Input):
    def __init__(self, lexicon: Lexicon, feature_size: int) -> None:
        super().__init__()
        self.size = feature_size
        self.table = embedding_table(lexicon.rows("pos"), feature_size)

    def forward(self, batch: Batch) -> Tensor:
        return self.table(batch["pos"])

    @classmethod
    def resolved(cls, settings: Settings, corpus: Corpus) -> dict[str, Any]:
        if not _has_pos(corpus):
            raise InputError(
                f"The pos input needs a POS tag for every word, other than the label, and "
                f"{corpus.name} ({corpus.task}) lacks them. Take it out of inputs."
            )
        return {}

    @classmethod
    def columns(cls, corpus: Corpus) -> Sequence[str]:
        return ("pos",)


class FeatureInput(Input):
    """Embeddings of the words within two places, of two suffixes and, if given, of the POS tag."""

    def __init__(self, lexicon: Lexicon, feature_size: int) -> None:
        super().__init__()
        columns = [name for name in _FEATURES if name in lexicon.vocabularies]
        self.size = feature_size * (len(columns) + 2 * WINDOW)
        self.tables = nn.ModuleDict(
            {name: embedding_table(lexicon.rows(name), feature_size) for name in columns}
        )

    def forward(self, batch: Batch) -> Tensor:
        padded = nn.functional.pad(batch["window"], (WINDOW, WINDOW), value=OUTSIDE)
        ids = batch | {"window": padded.unfold(1, 2 * WINDOW + 1, 1)}
        parts = [table(ids[name]).flatten(2) for name, table in self.tables.items()]
        return torch.cat(parts, dim=-1)

    @classmethod
    def columns(cls, corpus: Corpus) -> Sequence[str]:
        return _FEATURES if _has_pos(corpus) else _FEATURES[:-1]
