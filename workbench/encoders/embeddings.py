"""Word, POS, feature and BERT input. Each maps a batch to [batch, length, `size`]."""

import torch
from torch import Tensor, nn

from workbench.encoders.dropout import Dropout
from workbench.encoders.inputs import Batch
from workbench.encoders.lexicon import OUTSIDE, UNKNOWN, Lexicon

INPUT_COLUMNS = {
    "word": ("word",),
    "char": ("char",),
    "pos": ("pos",),
    "features": ("window", "suffix1", "suffix2", "pos"),
    "bert": (),
}
"""Each kind of input, and the columns of the lexicon that it reads."""

WINDOW = 2
_PROJECTION_RATE = 0.1
"""Adam moves thousands of weights into each output at once, so their sum is scaled down."""


def embedding_table(rows: int, size: int) -> nn.Embedding:
    """Rows of about unit length. Gradients are sparse, so a step costs nothing for absent rows."""
    table = nn.Embedding(rows, size, sparse=True)
    nn.init.normal_(table.weight, std=size**-0.5)
    return table


class WordInput(nn.Module):
    """A trained row for each training word, and the pretrained vector of any other."""

    pretrained: Tensor

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self.size = lexicon.pretrained_vectors.shape[1]
        self.table = embedding_table(lexicon.rows("word"), self.size)
        self.register_buffer("pretrained", lexicon.pretrained_vectors, persistent=False)

    def forward(self, batch: Batch) -> Tensor:
        ids, rows = batch.ids["word"], self.table.num_embeddings
        vectors = self.table(ids.masked_fill(ids >= rows, UNKNOWN))
        if not len(self.pretrained):
            return vectors
        fixed = self.pretrained[(ids - rows).clamp(min=0)]
        return torch.where((ids >= rows)[..., None], fixed, vectors)


class PosInput(nn.Module):
    def __init__(self, lexicon: Lexicon, size: int) -> None:
        super().__init__()
        self.size = size
        self.table = embedding_table(lexicon.rows("pos"), size)

    def forward(self, batch: Batch) -> Tensor:
        return self.table(batch.ids["pos"])


class FeatureInput(nn.Module):
    """Embeddings of the words within two places, of two suffixes and, if given, of the POS tag."""

    def __init__(self, lexicon: Lexicon, feature_size: int) -> None:
        super().__init__()
        columns = [name for name in INPUT_COLUMNS["features"] if name in lexicon.vocabularies]
        self.size = feature_size * (len(columns) + 2 * WINDOW)
        self.tables = nn.ModuleDict(
            {name: embedding_table(lexicon.rows(name), feature_size) for name in columns}
        )

    def forward(self, batch: Batch) -> Tensor:
        padded = nn.functional.pad(batch.ids["window"], (WINDOW, WINDOW), value=OUTSIDE)
        ids = batch.ids | {"window": padded.unfold(1, 2 * WINDOW + 1, 1)}
        parts = [table(ids[name]).flatten(2) for name, table in self.tables.items()]
        return torch.cat(parts, dim=-1)


class BertInput(nn.Module):
    """Frozen features, computed before training, and narrowed if `projection` is not 0."""

    def __init__(self, lexicon: Lexicon, projection: int, dropout: float) -> None:
        super().__init__()
        self.size = projection or lexicon.bert_size
        self.narrow = nn.Linear(lexicon.bert_size, projection, bias=False) if projection else None
        self.dropout = Dropout(dropout)
        if self.narrow is not None:
            nn.init.normal_(self.narrow.weight, std=lexicon.bert_size**-0.5 / _PROJECTION_RATE)

    def forward(self, batch: Batch) -> Tensor:
        assert batch.bert is not None
        if self.narrow is None:
            return batch.bert
        return _PROJECTION_RATE * self.narrow(self.dropout(batch.bert))
