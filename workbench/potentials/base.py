"""What every potential is, and the few moves that the built-in ones share."""

from typing import Any, ClassVar, NamedTuple

import torch
from torch import Tensor, nn

from workbench.components import Component, Settings
from workbench.crf.edges import Pairwise
from workbench.errors import unknown_name

ChainTerms = tuple[Tensor, Pairwise]
"""unary [batch, length, labels], and pairwise as `LinearChain` takes it."""

PAPER_SCALE = 0.1545
"""The standard deviation that Hu et al. start every potential weight with."""

OWN_SETTINGS = ("label_size", "rank", "emission", "init_scale", "edge_embedding", "edge_encoder")
"""The settings of a run that only potentials read."""


class Need(NamedTuple):
    size_option: str
    column: str | None = None  # of the lexicon, if it is ids


NEEDS = {
    "embeddings": Need("embedding_size"),
    "word_ids": Need("num_words", "word"),
    "bigram_ids": Need("num_bigrams", "bigram"),
}
"""What a potential may need beside states."""


class Potential(Component):
    """Turns encoder states into the scores of a linear chain.

    A subclass is built as `Mine(input_size, num_labels, **options)`. Its
    `forward(states [batch, length, input_size], lengths [batch])` returns

        unary     [batch, length, labels]
        pairwise  [labels, labels], [batch, length - 1, labels, labels], `Factored` or None

    with the previous label before the next. Start and end scores go into the first and last
    `unary`. Scores inside a sentence must not depend on its padding or on the rest of the batch.
    """

    needs: ClassVar[tuple[str, ...]] = ()
    """Any of "embeddings", "word_ids" and "bigram_ids": `forward` gets them by keyword."""

    needs_encoder: ClassVar[bool] = True
    """If false, no encoder is built, and `states` are the input embeddings."""

    search_space: ClassVar = {"start_spread": (0.05, 1.0), "potential_rate": (0.3, 3.0)}

    _positional = 2
    _offered: ClassVar = {*OWN_SETTINGS, "hidden_size", "dropout"}

    def __init__(self, input_size: int = 0, num_labels: int = 0) -> None:
        super().__init__()
        self.input_size = input_size
        self.num_labels = num_labels

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for need in set(cls.needs) - NEEDS.keys():
            raise unknown_name(f"entry in {cls.__name__}.needs", need, NEEDS)

    @classmethod
    def settings_read(cls, settings: Settings) -> set[str]:
        hides_words = {"word_dropout"} if "word_ids" in cls.needs else set()
        return super().settings_read(settings) | hides_words | {"potential_rate", "start_spread"}

    def own_weights(self) -> list[nn.Parameter]:
        """All but those of the embedding tables and encoders that it holds."""
        held = (
            module
            for module in self.modules()
            if (isinstance(module, Component) and not isinstance(module, Potential))
            or (isinstance(module, nn.Embedding) and module.sparse)
        )
        others = {weight for module in held for weight in module.parameters()}
        return [weight for weight in self.parameters() if weight not in others]


def weight(*shape: int, scale: float = PAPER_SCALE) -> nn.Parameter:
    return nn.Parameter(scale * torch.randn(shape))


def state_weight(input_size: int, *shape: int, scale: float | None) -> nn.Parameter:
    """Weights that read states. The default scale maps states of unit size to unit size."""
    return weight(input_size, *shape, scale=scale or input_size**-0.5)


def label_embeddings(num_labels: int, label_size: int) -> nn.Parameter:
    """A row a label, then one more for y_0, the label before the sentence."""
    bound = (6 / (num_labels + label_size)) ** 0.5
    return nn.Parameter(torch.empty(num_labels + 1, label_size).uniform_(-bound, bound))


def previous(values: Tensor, first: Tensor) -> Tensor:
    """Each position's left neighbour in values [batch, length, size]; `first` opens the row."""
    return torch.cat([first.expand(values.shape[0], 1, -1), values[:, :-1]], dim=1)


def following(values: Tensor, last: Tensor, lengths: Tensor) -> Tensor:
    """Each position's right neighbour; `last` closes each sentence, so padding is never read."""
    position = torch.arange(values.shape[1], device=values.device)
    has_next = (position + 1 < lengths[:, None])[..., None]
    return torch.where(has_next, values.roll(-1, dims=1), last)


def at_start(scores: Tensor, length: int) -> Tensor:
    """Unary scores that hold scores [..., labels] at the first position and zero after it."""
    return nn.functional.pad(scores.unsqueeze(-2), (0, 0, 0, length - 1))
