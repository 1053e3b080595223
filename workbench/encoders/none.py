"""No encoder at all: the potential reads the inputs themselves."""

from torch import Tensor

from workbench.encoders.base import Encoder


class NoEncoder(Encoder):
    def __init__(self, input_size: int) -> None:
        super().__init__(input_size)
        self.output_size = input_size

    def forward(self, embeddings: Tensor, lengths: Tensor) -> Tensor:
        return embeddings
