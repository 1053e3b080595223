"""The frame of potentials that score words and both labels in one function."""

from typing import ClassVar

from torch import Tensor, nn

from workbench.crf.edges import Factored, Pairwise
from workbench.potentials.base import ChainTerms, Potential, at_start, label_embeddings


class JointPotential(Potential):
    """s = combine(what the words say at i, what the pair of labels says).

    Words and label pairs are each described once, and only the chain meets them all.
    """

    search_space: ClassVar = {"label_size": (16, 200)}

    def __init__(
        self, input_size: int, num_labels: int, *, label_size: int = 20, emission: bool = False
    ) -> None:
        super().__init__(input_size, num_labels)
        self.labels = label_embeddings(num_labels, label_size)
        self.emission = nn.Linear(input_size, num_labels) if emission else None

    def word_features(self, states: Tensor, lengths: Tensor) -> Tensor:
        """[batch, length, size]"""
        raise NotImplementedError

    def pair_features(self, before: Tensor, after: Tensor) -> Tensor:
        """[labels + 1, labels, size], from the embeddings of the previous and the next label."""
        raise NotImplementedError

    def combine(self, words: Tensor, pairs: Tensor) -> Tensor:
        """[tokens, size] and [pairs, size] -> [tokens, pairs]"""
        return words @ pairs.T

    def edges(self, words: Tensor, pairs: Tensor) -> Pairwise:
        """`combine` for every token and pair, left for the chain to do a block at a time."""
        return Factored(words, pairs)

    def forward(self, states: Tensor, lengths: Tensor) -> ChainTerms:
        words = self.word_features(states, lengths)
        pairs = self.pair_features(self.labels, self.labels[:-1])
        unary = at_start(self.combine(words[:, 0], pairs[-1]), states.shape[1])
        if self.emission is not None:
            unary = unary + self.emission(states)
        return unary, self.edges(words[:, 1:], pairs[:-1])
