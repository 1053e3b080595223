"""Embeddings, encoder and potential, put together as a config says."""

from collections.abc import Callable

import torch
from torch import nn

from workbench.crf.chain import LinearChain
from workbench.encoders.characters import CharCNN, CharLSTM
from workbench.encoders.dropout import Dropout, VectorDropout
from workbench.encoders.embeddings import BertInput, FeatureInput, PosInput, WordInput
from workbench.encoders.inputs import Batch
from workbench.encoders.lexicon import UNKNOWN, Lexicon
from workbench.encoders.table import ENCODERS, EncoderShape
from workbench.potentials.base import Potential, option_names
from workbench.potentials.table import potential_class
from workbench.tagging.config import RunConfig
from workbench.tagging.setup import POTENTIAL_SETTINGS

EXTRA_COLUMNS = {"word_ids": "word", "bigram_ids": "bigram"}
"""The column of the lexicon behind each kind of id that a potential may need."""

Input = WordInput | CharCNN | CharLSTM | PosInput | FeatureInput | BertInput


def _characters(config: RunConfig, lexicon: Lexicon) -> Input:
    if config.char_encoder == "lstm":
        return CharLSTM(lexicon, config.char_size, config.char_hidden_size)
    return CharCNN(lexicon, config.char_size, config.char_hidden_size, config.feature_size)


_INPUTS: dict[str, Callable[[RunConfig, Lexicon], Input]] = {
    "word": lambda config, lexicon: WordInput(lexicon),
    "char": _characters,
    "pos": lambda config, lexicon: PosInput(lexicon, config.feature_size),
    "features": lambda config, lexicon: FeatureInput(lexicon, config.feature_size),
    "bert": lambda config, lexicon: BertInput(lexicon, config.bert_projection, config.dropout),
}


class TaggingModel(nn.Module):
    """A batch in, its chain out."""

    def __init__(self, config: RunConfig, lexicon: Lexicon, num_labels: int) -> None:
        super().__init__()
        inputs = {kind: _INPUTS[kind](config, lexicon) for kind in config.inputs.split("+")}
        embedding_size = sum(module.size for module in inputs.values())
        self.backend = config.backend
        self.inputs = nn.ModuleDict(inputs)
        self.dropout = Dropout(config.dropout)
        self.input_dropout = VectorDropout(config.input_dropout)
        self.rows = {column: lexicon.rows(column) for column in lexicon.vocabularies}

        potential = potential_class(config.potential)
        shape = EncoderShape(
            embedding_size, config.hidden_size, num_labels, config.layers, config.dropout
        )
        self.encoder = ENCODERS[config.encoder](shape) if potential.needs_encoder else None
        state_size = self.encoder.output_size if self.encoder else embedding_size

        self.potential: Potential | None = None
        if config.encoder != "lan":
            offered = config.model_dump(include={*POTENTIAL_SETTINGS, "hidden_size", "dropout"}) | {
                "embedding_size": embedding_size,
                "num_words": self.rows.get("word"),
                "num_bigrams": self.rows.get("bigram"),
            }
            options = {name: offered[name] for name in option_names(potential) if name in offered}
            self.potential = potential(state_size, num_labels, **options | config.potential_options)

    def forward(self, batch: Batch) -> LinearChain:
        parts = [self.input_dropout(embed(batch)) for embed in self.inputs.values()]
        embeddings = self.dropout(torch.cat(parts, dim=-1))
        states = self.encoder(embeddings, batch.lengths) if self.encoder else embeddings
        if self.potential is None:
            return LinearChain(states, None, batch.lengths, backend=self.backend)
        if self.encoder:
            states = self.dropout(states)
        extras = {
            need: embeddings if need == "embeddings" else self._trained_ids(batch, need)
            for need in self.potential.needs
        }
        unary, pairwise = self.potential(states, batch.lengths, **extras)
        return LinearChain(unary, pairwise, batch.lengths, backend=self.backend)

    def weights(self) -> dict[str, torch.Tensor]:
        """A copy on the CPU, which later steps leave alone."""
        return {name: w.to("cpu", copy=True).contiguous() for name, w in self.state_dict().items()}

    def _trained_ids(self, batch: Batch, need: str) -> torch.Tensor:
        ids = batch.ids[EXTRA_COLUMNS[need]]
        return ids.masked_fill(ids >= self.rows[EXTRA_COLUMNS[need]], UNKNOWN)
