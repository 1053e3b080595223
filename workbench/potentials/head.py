"""A potential and its chain as one layer, for the top of your own encoder."""

from functools import partial
from numbers import Integral
from typing import Any, Literal, get_args

import torch
from torch import Tensor, nn

from workbench.components import option_names, options_for
from workbench.crf.backends import BACKENDS
from workbench.crf.chain import LinearChain
from workbench.crf.edges import moved
from workbench.crf.holes import Holes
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
from workbench.potentials.registry import POTENTIALS

Constraints = Literal["none", "decode", "train"]
_CONSTRAINTS = get_args(Constraints)
_SIZES = ("rank", "label_size")  # ignored where absent, so that one call serves every potential


class CRFHead(nn.Module):
    """Scores label sequences from states [batch, length, input_size].

    A mask [batch, length] may have holes. The potential sees the kept tokens alone, so a token's
    previous word is the previous kept one. Starting weights suit states of about unit size, such
    as a transformer's, whatever their width.

    Args:
        potential: the name of any potential that needs only states.
        labels: the labels' names, in order or as a mapping to or from their ids. If they are span
            tags, `decode` and `chain` allow only well-formed sequences.
        constraints: "decode" for that, "train" to apply it in `nll` too, or "none".
        end_scores: whether to learn a score for each label that ends a sentence. They start at 0.
        backend: as for `LinearChain`.
        options: for the potential, such as `rank`, `label_size` and `init_scale`.
    """

    backend = "auto"  # for a head that was pickled without one

    def __init__(
        self,
        input_size: int,
        num_labels: int,
        *,
        potential: str = "d-quadrilinear",
        labels: LabelNames | None = None,
        constraints: Constraints = "decode",
        end_scores: bool = False,
        backend: str = "auto",
        **options: Any,
    ) -> None:
        super().__init__()
        kind = POTENTIALS[potential]
        if kind.needs:
            raise InputError(f"{potential!r} needs {' and '.join(kind.needs)}, not states alone.")
        if constraints not in _CONSTRAINTS:
            raise unknown_name("constraints", constraints, _CONSTRAINTS)
        if backend not in BACKENDS:
            raise unknown_name("backend", backend, BACKENDS)
        if labels is None and constraints == "train":
            raise InputError("constraints='train' needs the labels' names, as labels=[...].")
        sizes = {"input_size": input_size, "num_labels": num_labels}
        for name, size in (sizes | {k: options[k] for k in _SIZES if k in options}).items():
            if not isinstance(size, Integral) or int(size) < 1:
                raise InputError(f"{name} must be a whole number, 1 or more, got {size!r}.")
        known = option_names(kind)
        for name in options.keys() - {*known, *_SIZES}:
            raise unknown_name(f"option of {potential}", name, dict.fromkeys([*known, *_SIZES]))
        self._new_potential = partial(kind, input_size, num_labels, **options_for(kind, options))
        self.potential = start.build(self._new_potential)
        self.input_size, self.backend = input_size, backend
        if end_scores:
            self.end_transitions = start.parameter(partial(torch.zeros, num_labels))
        self.constraints = "none" if labels is None else constraints
        self._first, self._transitions, self._last = moves(labels, num_labels)

    def reset_parameters(self) -> None:
        """Draws the starting weights again, as a new head would from the same seed."""
        start.reset(self.potential, self._new_potential)
        if hasattr(self, "end_transitions"):
            nn.init.zeros_(self.end_transitions)

    def nll(
        self,
        states: Tensor,
        tags: Tensor,
        mask: Tensor | None = None,
        *,
        reduction: Reduction = "mean",
    ) -> Tensor:
        """-log p(tags), by default the mean over sentences. Masked tags may hold anything.

        A tag of -100 masks its token. A mean over no sentences or no tokens is 0.
        """
        kept, holes = self._layout(states, mask, tags)
        losses = -self._chain(states, kept, holes, self.constraints == "train").log_prob(tags)
        return reduced(losses, kept, reduction)

    @torch.no_grad()
    def decode(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        """[batch, length]: the best label of each kept token, and -1 elsewhere."""
        return self.chain(states, mask).viterbi()

    def chain(self, states: Tensor, mask: Tensor | None = None) -> LinearChain:
        """The whole distribution, with tokens where `states` has them."""
        kept, holes = self._layout(states, mask)
        return self._chain(states, kept, holes, self.constraints != "none")

    forward = chain

    def _chain(
        self, states: Tensor, kept: Tensor, holes: Holes | None, only_legal: bool
    ) -> LinearChain:
        states = states.masked_fill(~kept[..., None], 0)  # NaN there would reach the weights
        states = states.to(next(self.potential.parameters(), states).dtype)
        lengths = kept.sum(dim=1).clamp(min=1)  # the chain ignores the scores of an empty row
        if holes is None:
            unary, pairwise = self.potential(states, lengths)
        else:
            unary, pairwise = self.potential(holes.close(states), lengths)
            unary, pairwise = holes.open(unary), moved(pairwise, holes.open_edges)
        if hasattr(self, "end_transitions"):
            unary = unary + at_token(self.end_transitions, kept, kept.sum(1, keepdim=True))
        chain = LinearChain(unary, pairwise, mask=kept, backend=self.backend)
        legal = self._first, self._transitions, self._last
        return constrained(chain, legal) if only_legal else chain

    def _layout(
        self, states: Tensor, mask: Tensor | None, tags: Tensor | None = None
    ) -> tuple[Tensor, Holes | None]:
        if not isinstance(states, Tensor):
            raise TypeError(f"states must be a tensor, got {type(states).__name__}")
        if not states.is_floating_point():
            raise TypeError(f"states must hold floating-point numbers, got {states.dtype}")
        if states.dim() != 3 or states.shape[1] == 0 or states.shape[2] != self.input_size:
            raise ValueError(
                f"states must have shape [batch, length of 1 or more, {self.input_size}], "
                f"got {list(states.shape)}"
            )
        kept = kept_tokens(states, mask, tags)
        return kept, Holes.of(kept)
