"""The word input: a table of embeddings, which pretrained vectors may start."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from workbench.components import Settings
from workbench.data.corpus import Corpus, all_sentences
from workbench.data.vectors import load_vectors, paper_vectors
from workbench.encoders.base import Input, embedding_table
from workbench.encoders.batches import Batch
from workbench.encoders.lexicon import FIRST_ID, UNKNOWN, Lexicon
from workbench.errors import InputError

COMMON_WORDS = 50_000
"""The most frequent pretrained vectors stay in a tagger, for words that its corpus lacked."""


class WordInput(Input):
    """A trained row for each training word, and the pretrained vector of any other."""

    pretrained: Tensor
    by_word = True

    def __init__(self, lexicon: Lexicon) -> None:
        super().__init__()
        self.size = lexicon.pretrained_vectors.shape[1]
        self.table = embedding_table(lexicon.rows("word"), self.size)
        self.register_buffer("pretrained", lexicon.pretrained_vectors, persistent=False)
        if lexicon.word_starts:
            ids, vectors = lexicon.word_starts
            self.table.weight.detach()[ids] = vectors

    def forward(self, batch: Batch) -> Tensor:
        ids, rows = batch["word"], self.table.num_embeddings
        vectors = self.table(ids.masked_fill(ids >= rows, UNKNOWN))
        if not len(self.pretrained):
            return vectors
        fixed = self.pretrained[(ids - rows).clamp(min=0)]
        return torch.where((ids >= rows)[..., None], fixed, vectors)

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return {"word_dropout", "vectors"} | (set() if settings.get("vectors") else {"word_size"})

    @classmethod
    def resolved(cls, settings: Settings, corpus: Corpus) -> dict[str, Any]:
        if settings["vectors"] != "paper":
            return {}
        if corpus.language is None:
            raise InputError(
                f"vectors='paper' needs a language, and that of {corpus.name} is not known. "
                "Set language, or name the vectors."
            )
        return {"vectors": paper_vectors(corpus.language)}

    @classmethod
    def columns(cls, corpus: Corpus) -> Sequence[str]:
        return ("word",)

    @classmethod
    def prepared(
        cls, lexicon: Lexicon, settings: Settings, corpus: Corpus, progress: bool
    ) -> Lexicon:
        """The whole corpus keeps its vectors, though only the training words are learned."""
        if not settings["vectors"]:
            return lexicon.with_case_folded()
        words = {word for sentence in all_sentences(corpus) for word in sentence.words}
        vectors = load_vectors(settings["vectors"], words, common=COMMON_WORDS)
        rows, matrix = {w: row for row, w in enumerate(vectors.words)}, torch.tensor(vectors.matrix)
        lexicon = lexicon.with_case_folded(but=rows)
        trained = lexicon.vocabularies["word"]
        others = sorted(rows.keys() - set(trained), key=rows.__getitem__)
        sources = torch.tensor([rows.get(word, rows.get(word.lower(), -1)) for word in trained])
        (found,) = torch.where(sources >= 0)
        return replace(
            lexicon,
            pretrained_words=others,
            pretrained_vectors=matrix[[rows[word] for word in others]],
            word_starts=(FIRST_ID + found, matrix[sources[found]]),
        )

    @classmethod
    def forgettable(cls, lexicon: Lexicon) -> dict[str, np.ndarray]:
        hidden = lexicon.trained_ids("word")
        if lexicon.word_starts:
            hidden[lexicon.word_starts[0].numpy()] = False
        return {"word": hidden}
