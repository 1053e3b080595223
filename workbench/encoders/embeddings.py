"""The four kinds of input. Each maps a batch to [batch, length, `size`]."""

import torch
from torch import Tensor, nn

from workbench.encoders.inputs import Batch
from workbench.encoders.lexicon import OUTSIDE, UNKNOWN, Lexicon
from workbench.encoders.recurrent import reverse_within

INPUT_COLUMNS = {
    "word": ("word",),
    "char": ("char",),
    "features": ("window", "suffix1", "suffix2", "pos"),
    "bert": (),
}
"""Each kind of input, and the columns of the lexicon that it reads."""

WINDOW = 2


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


class CharInput(nn.Module):
    """The last states of a character BiLSTM (Lample et al. 2016), run once a distinct word."""

    def __init__(self, lexicon: Lexicon, char_size: int, hidden_size: int) -> None:
        super().__init__()
        self.size = hidden_size
        self.table = nn.Embedding(lexicon.rows("char"), char_size)
        self.forwards = nn.LSTM(char_size, hidden_size - hidden_size // 2, batch_first=True)
        self.backwards = nn.LSTM(char_size, hidden_size // 2, batch_first=True)

    def forward(self, batch: Batch) -> Tensor:
        assert batch.spellings is not None
        # The CPU's LSTM compiles and keeps a kernel for each shape, so shapes are rounded up.
        count, width = batch.spellings.shape
        spellings = nn.functional.pad(
            batch.spellings, (0, -width % 2, 0, -count % 32), value=OUTSIDE
        )
        lengths = (spellings != OUTSIDE).sum(dim=1)
        characters = self.table(spellings)
        last = (torch.arange(len(lengths), device=lengths.device), lengths - 1)
        forwards, _ = self.forwards(characters)
        backwards, _ = self.backwards(reverse_within(characters, lengths))
        words = torch.cat([forwards[last], backwards[last]], dim=-1)
        return nn.functional.embedding(batch.ids["spelling"], words)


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
    """Frozen features, computed before training."""

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self.size = lexicon.bert_size

    def forward(self, batch: Batch) -> Tensor:
        assert batch.bert is not None
        return batch.bert
