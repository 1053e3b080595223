"""The BERT input: frozen features, computed before training."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from workbench.components import Settings
from workbench.data.corpus import Corpus, all_sentences
from workbench.data.sentence import Sentence
from workbench.encoders.arrays import BatchRows, Collate
from workbench.encoders.base import Input
from workbench.encoders.batches import Batch
from workbench.encoders.bert import Bert, paper_bert
from workbench.encoders.dropout import Dropout
from workbench.encoders.fine_tuned import FineTunedInput
from workbench.encoders.lexicon import Lexicon

_PROJECTION_RATE = 0.1
"""Adam moves thousands of weights into each output at once, so their sum is scaled down."""


class BertInput(Input):
    """The features, narrowed if `bert_projection` is not 0."""

    def __init__(self, lexicon: Lexicon, bert_projection: int, dropout: float) -> None:
        super().__init__()
        self.size = bert_projection or lexicon.bert_size
        self.dropout = Dropout(dropout)
        self.narrow = None
        if bert_projection:
            self.narrow = nn.Linear(lexicon.bert_size, bert_projection, bias=False)
            nn.init.normal_(self.narrow.weight, std=lexicon.bert_size**-0.5 / _PROJECTION_RATE)

    def forward(self, batch: Batch) -> Tensor:
        if self.narrow is None:
            return batch["bert"].float()
        return _PROJECTION_RATE * self.narrow(self.dropout(batch["bert"].float()))

    @classmethod
    def variant(cls, settings: Settings) -> type[Input]:
        return FineTunedInput if settings.get("bert_rate") else cls

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        return {"bert", "bert_pooling", "bert_projection", "bert_rate"}

    @classmethod
    def resolved(cls, settings: Settings, corpus: Corpus) -> dict[str, Any]:
        return {"bert": settings["bert"] or paper_bert(corpus.language)}

    @classmethod
    def prepared(
        cls, lexicon: Lexicon, settings: Settings, corpus: Corpus, progress: bool
    ) -> Lexicon:
        bert = Bert(settings["bert"], torch.device(settings["device"]), settings["bert_pooling"])
        features = bert.cached_features((s.words for s in all_sentences(corpus)), progress=progress)
        size = features(corpus.train[0].words).shape[1]
        return replace(lexicon, bert=bert, bert_size=size, bert_features=features)

    @classmethod
    def collator(cls, lexicon: Lexicon, sentences: Sequence[Sentence]) -> Collate:
        assert lexicon.bert is not None
        features = lexicon.bert_features or lexicon.bert.features(s.words for s in sentences)

        def collate(chosen: BatchRows) -> dict[str, np.ndarray]:
            rows = np.concatenate([features(sentences[index].words) for index in chosen.indexes])
            padded = np.zeros((*chosen.tokens.shape, rows.shape[1]), dtype=rows.dtype)
            padded[chosen.tokens >= 0] = rows
            return {"bert": padded}

        return collate
