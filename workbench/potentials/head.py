"""A potential and its chain as one layer, for the top of your own encoder."""

from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral
from typing import Any, Literal, get_args

import torch
from torch import Tensor, nn

from workbench.components import option_names, options_for
from workbench.crf import checks
from workbench.crf.backends import BACKENDS
from workbench.crf.chain import LinearChain
from workbench.crf.holes import Holes
from workbench.data.schemes import legal_moves
from workbench.errors import InputError, unknown_name
from workbench.potentials import start
from workbench.potentials.table import POTENTIALS

Reduction = Literal["mean", "sum", "token_mean", "none"]
Constraints = Literal["none", "decode", "train"]
_REDUCTIONS, _CONSTRAINTS = get_args(Reduction), get_args(Constraints)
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
        labels: Iterable[str] | Mapping[int, str] | Mapping[str, int] | None = None,
        constraints: Constraints = "decode",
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
        names = [] if labels is None else _in_order(labels, num_labels)
        self.constraints = "none" if labels is None else constraints
        # Not buffers, which `to_empty` and Hugging Face's loader replace with empty memory.
        self._first, self._transitions, self._last = (
            torch.tensor(legal, device="cpu") for legal in legal_moves(names)
        )

    def reset_parameters(self) -> None:
        """Draws the starting weights again, as a new head would from the same seed."""
        start.reset(self.potential, self._new_potential)

    def nll(
        self,
        states: Tensor,
        tags: Tensor,
        mask: Tensor | None = None,
        *,
        reduction: Reduction = "mean",
    ) -> Tensor:
        """-log p(tags), by default the mean over sentences. Masked tags may hold anything.

        A mean over no sentences or no tokens is 0.
        """
        if reduction not in _REDUCTIONS:
            raise unknown_name("reduction", reduction, _REDUCTIONS)
        losses = -self._chain(states, mask, self.constraints == "train").log_prob(tags)
        if reduction == "none":
            return losses
        if reduction == "sum" or len(losses) == 0:
            return losses.sum()
        if reduction == "mean":
            return losses.mean()
        return losses.sum() / (tags.numel() if mask is None else mask.sum().clamp(min=1))

    @torch.no_grad()
    def decode(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        """[batch, length]: the best label of each kept token, and -1 elsewhere."""
        return self.chain(states, mask).viterbi()

    def chain(self, states: Tensor, mask: Tensor | None = None) -> LinearChain:
        """The whole distribution, with tokens where `states` has them."""
        return self._chain(states, mask, self.constraints != "none")

    forward = chain

    def _chain(self, states: Tensor, mask: Tensor | None, constrained: bool) -> LinearChain:
        kept, holes = self._layout(states, mask)
        states = states.masked_fill(~kept[..., None], 0)  # NaN there would reach the weights
        lengths = kept.sum(dim=1).clamp(min=1)  # the chain ignores the scores of an empty row
        unary, pairwise = self.potential(holes.close(states) if holes else states, lengths)
        if holes:
            unary = holes.open(unary)
            if pairwise is not None and pairwise.dim() == 4:
                pairwise = holes.open_edges(pairwise)
        chain = LinearChain(unary, pairwise, mask=kept, backend=self.backend)
        if not constrained:
            return chain
        return chain.constrain(first=self._first, transitions=self._transitions, last=self._last)

    @torch.compiler.disable
    def _layout(self, states: Tensor, mask: Tensor | None) -> tuple[Tensor, Holes | None]:
        if not isinstance(states, Tensor):
            raise TypeError(f"states must be a tensor, got {type(states).__name__}")
        if states.dim() != 3 or states.shape[1] == 0 or states.shape[2] != self.input_size:
            raise ValueError(
                f"states must have shape [batch, length of 1 or more, {self.input_size}], "
                f"got {list(states.shape)}"
            )
        if mask is None:
            return states.new_ones(states.shape[:2], dtype=torch.bool), None
        kept = checks.flags("mask", mask, "batch, length", states.shape[:2], states)
        return kept, Holes(kept) if (kept[:, 1:] & ~kept[:, :-1]).any() else None


def _in_order(labels: Any, count: int) -> list[str]:
    """The names by id, from a list or from Hugging Face's `id2label` or `label2id`."""
    by_id = dict(labels if isinstance(labels, Mapping) else enumerate(labels))
    if all(isinstance(name, str) for name in by_id):
        by_id = {index: name for name, index in by_id.items()}
    if by_id.keys() != set(range(count)) or not all(isinstance(n, str) for n in by_id.values()):
        raise InputError(f"labels must name the ids 0 to {count - 1}, got {labels!r:.80}.")
    return [by_id[index] for index in range(count)]
