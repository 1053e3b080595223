"""Tagging on the CPU where a word's embedding is the same wherever it stands: make it once."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from workbench.encoders.arrays import BatchRows
from workbench.encoders.batches import Batch, EncodedSentences
from workbench.encoders.recurrent import LSTM, BiLSTM
from workbench.encoders.stepping import Stepper

_CPU = torch.device("cpu")
_TOKENS = 60_000  # whose words are held at once: about a fifth as many, at 3 kB each


def applies(model: Any) -> bool:
    """`model` is a `TaggingModel` in eval mode. A user's subclass may read otherwise."""
    if type(model.encoder) not in (BiLSTM, LSTM) or torch.is_grad_enabled():
        return False
    weight = model.encoder.forwards[0].weight_hh_l0
    is_plain = (
        weight.is_cpu and weight.dtype == torch.float32 and not torch.is_autocast_enabled("cpu")
    )
    return is_plain and all(embed.by_word for embed in model.inputs.values())


def read(
    model: Any, sentences: EncodedSentences, batches: Sequence[list[int]]
) -> Iterator[tuple[Batch, Tensor, Tensor]]:
    """For each batch, its ids and what `TaggingModel.read` gives, but in padding."""
    encoder, held = model.encoder, 0
    chunks: dict[int, list[BatchRows]] = {}
    for rows in map(sentences.rows, batches):
        held += rows.tokens.size
        chunks.setdefault(held // _TOKENS, []).append(rows)
    for chunk in chunks.values():
        vectors, places = _distinct_vectors(model, sentences, chunk)
        stepper = Stepper([own[0] for own in (encoder.forwards, encoder.backwards) if own], vectors)
        for rows in chunk:
            words = places[: rows.tokens.size].reshape(rows.tokens.shape)
            places = places[rows.tokens.size :]
            batch = sentences.tensors(rows, _CPU, collated=False)
            states = stepper(words, sentences.lengths[rows.indexes])
            needed = "embeddings" in model.potential.needs
            embeddings = vectors[torch.from_numpy(words)] if needed else vectors[:0]
            yield batch, embeddings, encoder(states, batch["lengths"], first_layer=1)


def _distinct_vectors(
    model: Any, sentences: EncodedSentences, chunk: list[BatchRows]
) -> tuple[Tensor, np.ndarray]:
    """The embedding of each distinct word, and each token's row among them."""
    tokens = np.concatenate([rows.tokens.ravel() for rows in chunk]).clip(0)
    _, first, places = np.unique(sentences.words[tokens], return_index=True, return_inverse=True)
    distinct = sentences.tensors(BatchRows([], tokens[first][None]), _CPU)
    return torch.cat([embed(distinct)[0] for embed in model.inputs.values()], dim=-1), places
