"""A fair start: whatever its form, a potential's first scores are scaled to one spread."""

import math
from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn

from workbench.crf.chain import LinearChain
from workbench.data.batching import length_batches
from workbench.encoders.batches import EncodedSentences
from workbench.tagging.model import TaggingModel

_SAMPLE = 16  # sentences, on which the starting scores are measured
_ROUNDS = 4  # one is exact for a multilinear form; a tanh takes more
_NO_EFFECT = 0.01


@torch.no_grad()
def match_spread(model: TaggingModel, sentences: EncodedSentences, spread: float) -> None:
    """Scale the weights that read words until the scores vary by `spread` from word to word.

    Those that score labels alone, such as transitions, are only ever shrunk to it.
    """
    sample = length_batches(sentences.sizes[:_SAMPLE], _SAMPLE, len(model.tagset.chain_labels))
    batch = sentences.batch(
        sentences.passes(max(sample, key=len))[-1], next(model.parameters()).device
    )
    if model.potential is None or batch["lengths"].max() < 3:
        return
    weights = [w for w in model.potential.own_weights() if w.requires_grad]
    embeddings, states = model.eval().read(batch)

    def by_word() -> float:
        scores = _scores(model.chain(batch, embeddings, states), batch["lengths"])
        return scores.var(dim=0).mean().sqrt().item()

    def by_label() -> float:
        scores = _scores(model.chain(batch, embeddings, states), batch["lengths"])
        return scores.mean(dim=0).std(correction=0).item()

    reading = {w for w in weights if _degree(by_word, [w]) > _NO_EFFECT}
    _scale_to(spread, by_word, [w for w in weights if w in reading])
    if by_label() > spread:
        _scale_to(spread, by_label, [w for w in weights if w not in reading], rounds=1)


def _scores(chain: LinearChain, lengths: Tensor) -> Tensor:
    """[words, pairs of labels], but for the first words, which also have the start's scores."""
    inside = torch.arange(1, chain.unary.shape[1], device=lengths.device) < lengths[:, None]
    scores = chain.unary[:, 1:][inside][:, None]
    if (pairwise := chain.pairwise) is not None:
        scores = scores + (pairwise[inside] if pairwise.dim() == 4 else pairwise)
    scores = scores.flatten(1)
    return scores[:, scores.isfinite().all(dim=0)].double()


def _degree(measure: Callable[[], float], weights: Sequence[nn.Parameter]) -> float:
    """The power of the weights' scale with which the measure grows."""
    whole = measure()
    for weight in weights:
        weight.div_(2)
    half = measure()
    for weight in weights:
        weight.mul_(2)
    return math.log2(whole / half) if whole > 0 and half > 0 else 0.0


def _scale_to(
    target: float,
    measure: Callable[[], float],
    weights: Sequence[nn.Parameter],
    rounds: int = _ROUNDS,
) -> None:
    for _ in range(rounds):
        if (degree := _degree(measure, weights)) < _NO_EFFECT:
            return
        factor = (target / measure()) ** (1 / max(1, degree))
        for weight in weights:
            weight.mul_(factor)
        if abs(math.log(factor)) < _NO_EFFECT:
            return
