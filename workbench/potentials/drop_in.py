"""A layer with the interface and the weights of pytorch-crf's, on the fast chain."""

from functools import partial

import torch
from torch import Tensor, nn

from workbench.crf import checks
from workbench.crf.backends import BACKENDS
from workbench.crf.chain import LinearChain
from workbench.crf.tracing import eager
from workbench.errors import InputError, unknown_name
from workbench.potentials import start
from workbench.potentials.layer import (
    LabelNames,
    Reduction,
    at_token,
    constrained,
    kept_tokens,
    moves,
    reduced,
)


class CRF(nn.Module):
    """In place of `torchcrf.CRF`: start, transition and end scores over your own emissions.

    Emissions are [length, batch, num_tags], and tags and masks [length, batch], unless
    `batch_first`. A mask may have holes and empty rows, and a tag of -100 masks its token.

    Args:
        labels: the tags' names, as for `CRFHead`. If they are span tags, `decode` and `chain`
            allow only well-formed sequences. The likelihood is not constrained.
        backend: as for `LinearChain`.
    """

    backend = "auto"  # for a layer that was pickled without one

    def __init__(
        self,
        num_tags: int,
        batch_first: bool = False,
        *,
        labels: LabelNames | None = None,
        backend: str = "auto",
    ) -> None:
        super().__init__()
        if num_tags < 1:
            raise InputError(f"num_tags must be 1 or more, got {num_tags!r}.")
        if backend not in BACKENDS:
            raise unknown_name("backend", backend, BACKENDS)
        self.num_tags, self.batch_first, self.backend = num_tags, batch_first, backend
        # A loader that skips `reset_parameters` finds zeros, and never empty memory.
        self.start_transitions = start.parameter(partial(torch.zeros, num_tags))
        self.end_transitions = start.parameter(partial(torch.zeros, num_tags))
        self.transitions = start.parameter(partial(torch.zeros, num_tags, num_tags))
        self._moves = None if labels is None else moves(labels, num_tags)
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draws every score from -0.1 to 0.1: pytorch-crf's own weights, from the same seed."""
        for scores in (self.start_transitions, self.end_transitions, self.transitions):
            nn.init.uniform_(scores, -0.1, 0.1)

    def extra_repr(self) -> str:
        return f"num_tags={self.num_tags}"

    def forward(
        self,
        emissions: Tensor,
        tags: Tensor,
        mask: Tensor | None = None,
        reduction: Reduction = "sum",
    ) -> Tensor:
        """log p(tags), by default summed over sentences. Negate it for a loss."""
        chain, kept = self._chain(emissions, mask, tags)
        return reduced(chain.log_prob(self._turned(tags)), kept, reduction)

    @torch.no_grad()
    def decode(self, emissions: Tensor, mask: Tensor | None = None) -> list[list[int]]:
        """For each sentence, the best tags of its kept tokens.

        An exported graph has no ragged lists, and gives [batch, length] with -1 outside the mask.
        """
        best = self.chain(emissions, mask).viterbi()
        if torch.compiler.is_compiling() and not torch.compiler.is_dynamo_compiling():
            return best  # type: ignore[return-value]
        return _lists(best)

    def chain(self, emissions: Tensor, mask: Tensor | None = None) -> LinearChain:
        """The whole distribution. Its own arguments and results are always batch first."""
        chain, _ = self._chain(emissions, mask)
        return chain if self._moves is None else constrained(chain, self._moves)

    def _chain(
        self, emissions: Tensor, mask: Tensor | None, tags: Tensor | None = None
    ) -> tuple[LinearChain, Tensor]:
        axes = "batch, length" if self.batch_first else "length, batch"
        if emissions.dim() != 3 or emissions.shape[2] != self.num_tags:
            raise ValueError(
                f"emissions must have shape [{axes}, {self.num_tags}], got {list(emissions.shape)}"
            )
        kept = self._turned(kept_tokens(emissions, mask, tags, axes))
        unary = self._turned(emissions)
        unary = unary.to(checks.potentials(unary, self.transitions))  # bfloat16 would round the sum
        unary = unary + at_token(self.start_transitions, kept, 1)
        unary = unary + at_token(self.end_transitions, kept, kept.sum(1, keepdim=True))
        return LinearChain(unary, self.transitions, mask=kept, backend=self.backend), kept

    def _turned(self, values: Tensor) -> Tensor:
        return values if self.batch_first else values.transpose(0, 1)


@eager
def _lists(best: Tensor) -> list[list[int]]:
    return [row[row >= 0].tolist() for row in best.cpu().numpy()]
