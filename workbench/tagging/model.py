"""Inputs, encoder and potential, put together as a config says."""

from collections.abc import Iterator, Sequence
from itertools import starmap
from typing import Any

import torch
from torch import Tensor, nn

from workbench.components import Component, offered_settings, options_for
from workbench.crf.chain import LinearChain
from workbench.crf.edges import scaled
from workbench.data.sentence import Sentence
from workbench.encoders.batches import Batch, EncodedSentences
from workbench.encoders.dictionary import COLUMN
from workbench.encoders.dropout import Dropout, VectorDropout
from workbench.encoders.lexicon import UNKNOWN, Lexicon
from workbench.potentials.base import NEEDS
from workbench.settings.config import RunConfig
from workbench.settings.machine import true_float32
from workbench.settings.parts import Parts
from workbench.tagging import by_word
from workbench.tagging.tagset import TagSet


class TaggingModel(nn.Module):
    """A batch in, its chain out."""

    hints: Tensor
    """With a dictionary, what each kind of match adds to each label's score. 0 in training."""
    temperature = 1.0
    """Every score is divided by it, which changes confidences and no label. 1 in training."""

    def __init__(self, config: RunConfig, lexicon: Lexicon, tagset: TagSet) -> None:
        super().__init__()
        self.config, self.lexicon, self.tagset = config, lexicon, tagset
        inputs, encoder, potential, _ = Parts.of(dict(config))
        labels = len(tagset.chain_labels)

        def build(kind: type[Component], *sizes: Any, own: dict[str, Any], **known: Any) -> Any:
            offered = config.model_dump(include=offered_settings(kind))
            return kind(*sizes, **options_for(kind, offered | known) | own)

        built = {name: kind.built(name, lexicon, dict(config)) for name, kind in inputs.items()}
        self.inputs = nn.ModuleDict(built)
        size = sum(module.size for module in built.values())
        self.dropout = Dropout(config.dropout)
        self.input_dropout = VectorDropout(config.input_dropout)
        if lexicon.dictionary:
            self.register_buffer("hints", torch.zeros(lexicon.rows(COLUMN), labels))
        self.encoder = self.potential = None
        if encoder:
            self.encoder = build(encoder, size, own=config.encoder_options, num_labels=labels)
        if not (encoder and encoder.gives_logits):
            sizes = {
                option: lexicon.rows(column) if column in lexicon.vocabularies else None
                for option, column in NEEDS.values()
            } | {"embedding_size": size}
            states = size if self.encoder is None else self.encoder.output_size
            self.potential = build(potential, states, labels, own=config.potential_options, **sizes)

    def forward(self, batch: Batch) -> LinearChain:
        return self.chain(batch, *self.read(batch))

    def read(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The embeddings and the states."""
        parts = [self.input_dropout(embed(batch)) for embed in self.inputs.values()]
        lengths, embeddings = batch["lengths"], self.dropout(torch.cat(parts, dim=-1))
        return embeddings, embeddings if self.encoder is None else self.encoder(embeddings, lengths)

    def chain(self, batch: Batch, embeddings: Tensor, states: Tensor) -> LinearChain:
        lengths, unary, pairwise = batch["lengths"], states, None
        if self.potential is not None:
            extras = {
                need: self._trained_ids(batch, column)
                if (column := NEEDS[need].column)
                else embeddings
                for need in self.potential.needs
            }
            states = states if states is embeddings else self.dropout(states)
            unary, pairwise = self.potential(states, lengths, **extras)
        if self.lexicon.dictionary:
            unary = unary + self.hints[batch[COLUMN]]
        if self.temperature != 1:
            unary, pairwise = unary / self.temperature, scaled(pairwise, 1 / self.temperature)
        return LinearChain(unary, pairwise, lengths, backend=self.config.backend)

    def encode(self, sentences: Sequence[Sentence]) -> EncodedSentences:
        kinds = Parts.of(dict(self.config)).inputs.values()
        collators = (kind.collator(self.lexicon, sentences) for kind in kinds)
        return EncodedSentences(sentences, self.lexicon, filter(None, collators))

    def chains(
        self, sentences: EncodedSentences, constrained: bool = True
    ) -> Iterator[tuple[list[int], LinearChain]]:
        """In eval mode, each batch's chain, with the indexes of its sentences."""
        device = next((self.eval() if self.training else self).parameters()).device
        constrained = constrained and self.config.constraints != "none"
        batches = sentences.tagging_batches(len(self.tagset.chain_labels))
        chains: Iterator[LinearChain]
        if by_word.applies(self):
            chains = starmap(self.chain, by_word.read(self, sentences, batches))
        else:
            chains = map(self, (sentences.batch(indexes, device) for indexes in batches))
        for indexes in batches:
            with true_float32(device):
                chain = next(chains)
            yield indexes, self.tagset.constrain(chain) if constrained else chain

    def weights(self, but: tuple[str, ...] = ()) -> dict[str, Tensor]:
        """A copy on the CPU, which later steps leave alone, `but` for those with such a prefix."""
        named = ((name, w) for name, w in self.state_dict().items() if not name.startswith(but))
        return {name: w.to("cpu", copy=True).contiguous() for name, w in named}

    def _trained_ids(self, batch: Batch, column: str) -> Tensor:
        return batch[column].masked_fill(batch[column] >= self.lexicon.rows(column), UNKNOWN)
