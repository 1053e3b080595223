"""Two ways to read a word's characters. Each runs once for each distinct word in a batch."""

from collections.abc import Iterable
from statistics import fmean

import torch
from torch import Tensor, nn

from workbench.data.sentence import Sentence
from workbench.encoders.embeddings import embedding_table
from workbench.encoders.inputs import Batch
from workbench.encoders.lexicon import FIRST_ID, OUTSIDE, Lexicon, shape
from workbench.encoders.recurrent import reverse_within

WORD_CLUES = ("shape", "prefix3", "suffix3")
CHARACTER_CLUES = ("shape", "bigram", "next_bigram")
"""For text with one character a token, where the pairs around it say what affixes would."""

_KINDS = "Xxd"
_WIDTH = 3


def clues_for(sentences: Iterable[Sentence]) -> tuple[str, ...]:
    """Character-level text may well keep a number or a Latin word whole, here and there."""
    single = fmean(len(word) == 1 for sentence in sentences for word in sentence.words)
    return CHARACTER_CLUES if single >= 0.9 else WORD_CLUES


class CharLSTM(nn.Module):
    """The last states of a character BiLSTM (Lample et al. 2016)."""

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


class CharCNN(nn.Module):
    """The largest response of each filter to three characters in a row (Ma and Hovy 2016).

    Beside it stand embeddings of three clues, which small corpora teach sooner than filters.
    """

    kinds: Tensor

    def __init__(self, lexicon: Lexicon, char_size: int, filters: int, clue_size: int) -> None:
        super().__init__()
        self.columns = WORD_CLUES if "prefix3" in lexicon.vocabularies else CHARACTER_CLUES
        self.size = filters + clue_size * len(self.columns)
        # Capitals, small letters and digits each share a vector, so that one teaches the others.
        kinds = [_KINDS.find(shape(character)) + 1 for character in lexicon.vocabularies["char"]]
        self.register_buffer("kinds", torch.tensor([0] * FIRST_ID + kinds), persistent=False)
        self.characters = nn.Parameter(0.7 * torch.randn(lexicon.rows("char"), char_size))
        self.by_kind = nn.Parameter(0.7 * torch.randn(len(_KINDS) + 1, char_size))
        self.filters = nn.Linear(_WIDTH * char_size, filters)
        rows = [lexicon.rows(column) for column in self.columns]
        self.first_rows = [sum(rows[:index]) for index in range(len(rows))]
        self.clues = embedding_table(sum(rows), clue_size)

    def forward(self, batch: Batch) -> Tensor:
        assert batch.spellings is not None
        inside = batch.spellings != OUTSIDE
        windows = nn.functional.pad(batch.spellings, (1, 1), value=OUTSIDE).unfold(1, _WIDTH, 1)
        table = self.characters + nn.functional.embedding(self.kinds, self.by_kind)
        responses = self.filters(nn.functional.embedding(windows[inside], table).flatten(1))
        lengths = inside.sum(dim=1)
        rows = torch.arange(len(responses), device=responses.device)
        words = nn.functional.embedding_bag(
            rows, responses, lengths.cumsum(0) - lengths, mode="max"
        )
        clues = [
            batch.ids[c] + first for c, first in zip(self.columns, self.first_rows, strict=True)
        ]
        spelt = nn.functional.embedding(batch.ids["spelling"], words)
        return torch.cat([spelt, self.clues(torch.stack(clues, dim=-1)).flatten(2)], dim=-1)
