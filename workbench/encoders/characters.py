"""Two ways to read a word's characters. Each runs once for each distinct word in a batch."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np
import torch
from torch import Tensor, nn
from torch.compiler import is_compiling

from workbench.components import Settings
from workbench.data.corpus import Corpus
from workbench.data.sentence import Sentence
from workbench.encoders.arrays import Collate
from workbench.encoders.base import Input, embedding_table
from workbench.encoders.batches import Batch
from workbench.encoders.collators import FILTER_WIDTH, spelling_collator
from workbench.encoders.lexicon import FIRST_ID, OUTSIDE, Lexicon, shape
from workbench.encoders.recurrent import reverse_within, states_of

WORD_CLUES = ("shape", "prefix3", "suffix3")
CHARACTER_CLUES = ("shape", "bigram", "next_bigram")
"""For text with one character a token, where the pairs around it say what affixes would."""

_KINDS = "Xxd"
_MAX = 2  # as torch numbers a bag's modes


def _clues_in(lexicon: Lexicon) -> tuple[str, ...]:
    return WORD_CLUES if "prefix3" in lexicon.vocabularies else CHARACTER_CLUES


def _rows(table: Tensor, ids: Tensor) -> Tensor:
    """An embedding, whose gradient the CPU sums several times as fast in this form."""
    return table.index_select(0, ids.flatten()).view(*ids.shape, -1)


def _largest(responses: Tensor, batch: Batch) -> Tensor:
    """The maximum of each word's rows. A bag's own gradient is slow, and CUDA's lacks bfloat16."""
    starts = batch["word_starts"]
    if is_compiling():  # ONNX would run a bag as a loop; here padding repeats a word's last row
        places = starts[:, None] + (batch["spellings"] != OUTSIDE).cumsum(dim=1) - 1
        return _rows(responses, places).amax(dim=1)
    rows = torch.arange(len(responses), device=responses.device)
    largest, *_, places = torch.embedding_bag(responses.detach().float(), rows, starts, mode=_MAX)
    return responses.gather(0, places) if responses.requires_grad else largest


class CharInput(Input):
    """A batch gains "spellings" [distinct words, characters], and "spelling" to point into it.

    It also gains "windows" [their characters, 3], each between its neighbours, and "word_starts".
    """

    by_word = True

    @classmethod
    def variant(cls, settings: Settings) -> type[Input]:
        return CharLSTM if settings.get("char_encoder") == "lstm" else CharCNN

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return super().settings_read(settings) | {"char_encoder"}

    @classmethod
    def columns(cls, corpus: Corpus) -> Sequence[str]:
        return ("char",)

    @classmethod
    def collator(cls, lexicon: Lexicon, sentences: Sequence[Sentence]) -> Collate:
        return spelling_collator(lexicon, sentences)


class CharLSTM(CharInput):
    """The last states of a character BiLSTM (Lample et al. 2016)."""

    def __init__(self, lexicon: Lexicon, char_size: int, char_hidden_size: int) -> None:
        super().__init__()
        self.size = size = char_hidden_size
        self.table = nn.Embedding(lexicon.rows("char"), char_size)
        self.forwards = nn.LSTM(char_size, size - size // 2, batch_first=True)
        self.backwards = nn.LSTM(char_size, size // 2, batch_first=True)

    def forward(self, batch: Batch) -> Tensor:
        # The CPU's LSTM compiles and keeps a kernel for each shape, so shapes are rounded up.
        count, width = batch["spellings"].shape
        spellings = nn.functional.pad(
            batch["spellings"], (0, -width % 2, 0, -count % 32), value=OUTSIDE
        )
        lengths = (spellings != OUTSIDE).sum(dim=1)
        characters = self.table(spellings)
        last = (torch.arange(lengths.shape[0], device=lengths.device), lengths - 1)
        forwards = states_of(self.forwards, characters)
        backwards = states_of(self.backwards, reverse_within(characters, lengths))
        words = torch.cat([forwards[last], backwards[last]], dim=-1)
        return nn.functional.embedding(batch["spelling"], words)


class CharCNN(CharInput):
    """The largest response of each filter to three characters in a row (Ma and Hovy 2016).

    Beside it stand embeddings of three clues, which small corpora teach sooner than filters.
    """

    kinds: Tensor

    def __init__(
        self, lexicon: Lexicon, char_size: int, char_hidden_size: int, feature_size: int
    ) -> None:
        super().__init__()
        clues = _clues_in(lexicon)
        self.by_word = clues == WORD_CLUES
        self.size = char_hidden_size + feature_size * len(clues)
        # Capitals, small letters and digits each share a vector, so that one teaches the others.
        kinds = [_KINDS.find(shape(entry[0])) + 1 for entry in lexicon.vocabularies["char"]]
        self.register_buffer("kinds", torch.tensor([0] * FIRST_ID + kinds), persistent=False)
        self.characters = nn.Parameter(0.7 * torch.randn(lexicon.rows("char"), char_size))
        self.by_kind = nn.Parameter(0.7 * torch.randn(len(_KINDS) + 1, char_size))
        self.filters = nn.Linear(FILTER_WIDTH * char_size, char_hidden_size)
        rows = [lexicon.rows(column) for column in clues]
        self.first_rows = {column: sum(rows[:index]) for index, column in enumerate(clues)}
        self.clues = embedding_table(sum(rows), feature_size)

    def forward(self, batch: Batch) -> Tensor:
        table = self.characters + _rows(self.by_kind, self.kinds)
        responses = self.filters(_rows(table, batch["windows"]).flatten(1))
        spelt = _rows(_largest(responses, batch), batch["spelling"])
        clues = [batch[column] + first for column, first in self.first_rows.items()]
        return torch.cat([spelt, self.clues(torch.stack(clues, dim=-1)).flatten(2)], dim=-1)

    def stacked_tables(self) -> dict[str, Sequence[str]]:
        return {"clues.weight": list(self.first_rows)}

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return super().settings_read(settings) | {"word_dropout"}

    @classmethod
    def columns(cls, corpus: Corpus) -> Sequence[str]:
        # Character-level text may well keep a number or a Latin word whole, here and there.
        single = fmean(len(word) == 1 for sentence in corpus.train for word in sentence.words)
        return ("char", *(CHARACTER_CLUES if single >= 0.9 else WORD_CLUES))

    @classmethod
    def forgettable(cls, lexicon: Lexicon) -> dict[str, np.ndarray]:
        return {column: lexicon.trained_ids(column) for column in _clues_in(lexicon)}
