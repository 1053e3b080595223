"""The linear-chain CRF: a distribution over label sequences, given their scores."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import NamedTuple

import torch
from torch import Tensor
from torch.compiler import disable as eager  # Checks and kernels run between compiled graphs.
from torch.nn.functional import one_hot, pad

from workbench.crf import backends, checks, independent, torch_backend
from workbench.crf.holes import Holes
from workbench.crf.scores import NEVER, Backend, Scores, log_share


class TopK(NamedTuple):
    """The most probable paths, best first."""

    tags: Tensor  # [k, batch, length]; -1 outside the sequence and past the last path
    log_probs: Tensor  # [k, batch]; -inf past the last path


class LinearChain:
    """p(y) ∝ exp(sum_t unary[t, y_t] + sum_t pairwise[t, y_t, y_t+1]), for each sentence.

    It has no parameters and no start or end label: fold those scores into `unary`.
    A score of -inf forbids. Scores outside the sequence are never used, and may be NaN.
    Each method costs O(tokens × labels²).

    Args:
        unary: [batch, length, labels].
        pairwise: [labels, labels], or [batch, length - 1, labels, labels]: the previous label,
            then the next. None makes the labels independent.
        lengths: [batch]. By default every sentence is full.
        mask: [batch, length], boolean or 0/1, in place of `lengths`. It may have holes: the chain
            joins the kept tokens, and the edge into one is that stored just before it.
        backend: "auto", "torch", "numba" (CPU) or "triton" (CUDA).
    """

    @eager
    def __init__(
        self,
        unary: Tensor,
        pairwise: Tensor | None,
        lengths: Tensor | Sequence[int] | None = None,
        *,
        mask: Tensor | None = None,
        backend: str = "auto",
    ) -> None:
        checks.not_tracing()
        self._dtype = checks.potentials(unary, pairwise)
        batch, length, labels = unary.shape
        self.backend: str = backends.resolve(backend, unary.device, labels)
        self.unary: Tensor = unary
        self._pairwise = pairwise
        self._holes: Holes | None = None

        if mask is None:
            lengths = checks.lengths([length] * batch if lengths is None else lengths, unary)
        elif lengths is None:
            self._kept = checks.flags("mask", mask, "batch, length", (batch, length), unary)
            lengths = self._kept.sum(1)
            if (self._kept[:, 1:] > self._kept[:, :-1]).any():
                self._holes = Holes(self._kept)
        else:
            raise ValueError("give lengths or mask, not both")

        if pairwise is not None:
            pairwise = self._cast(pairwise)
            if self._holes and pairwise.dim() == 4:
                pairwise = self._holes.close_edges(pairwise)
        self._scores = Scores(self._close(self._cast(unary)), pairwise, lengths)

    @property
    def pairwise(self) -> Tensor | None:
        """The pairwise scores as given, with -inf where `constrain` has forbidden a pair."""
        if self._pairwise is None or self._scores.penalty is None:
            return self._pairwise
        return self._pairwise + self._scores.penalty

    @eager
    def log_partition(self) -> Tensor:
        """[batch]: log sum_y exp score(y). It is 0 for an empty row and -inf with no path."""
        return self._engine.log_partition(self._scores).to(self._dtype)

    @eager
    def score(self, tags: Tensor) -> Tensor:
        """[batch]: score(tags). Tags outside the sequence are ignored, here and everywhere."""
        return self._scores.of_paths(self._path(tags)[None])[0].to(self._dtype)

    @eager
    def log_prob(self, tags: Tensor) -> Tensor:
        """[batch]: score(tags) - log_partition(), for tags [batch, length]."""
        return self._cast(self._engine.log_prob(self._scores, self._path(tags)))

    @eager
    def partial_log_prob(self, allowed: Tensor) -> Tensor:
        """[batch]: the log-probability that each label is in `allowed` [batch, length, labels]."""
        part = self._engine.log_partition(self.constrain(allowed=allowed)._scores)
        return log_share(part, self._engine.log_partition(self._scores)).to(self._dtype)

    @eager
    def hinge_loss(self, tags: Tensor) -> Tensor:
        """[batch]: max_y (score(y) + the number of labels that differ from tags) - score(tags)."""
        scores = self._scores
        gold = self._path(tags).masked_fill(~scores.inside, 0)
        cost = 1 - one_hot(gold, scores.unary.shape[2])
        rival, totals = self._engine.viterbi(scores._replace(unary=scores.unary.detach() + cost))
        broken = totals.isnan() | totals.isposinf()  # A diverged model gets a NaN loss.
        checks.has_paths(totals.masked_fill(broken, 0))
        rival_score, gold_score = scores.of_paths(torch.stack([rival.clamp(min=0), gold]))
        loss = rival_score - gold_score + ((rival != gold) & scores.inside).sum(1)
        return loss.masked_fill(broken, float("nan")).to(self._dtype)

    @eager
    def viterbi(self) -> Tensor:
        """[batch, length]: the best path, -1 outside the sequence. Raises if there is none."""
        tags, totals = self._engine.viterbi(self._scores)
        checks.has_paths(totals)
        return self._open(tags)

    @eager
    def marginals(self) -> Tensor:
        """[batch, length, labels]: p(y_t = i), 0 outside the sequence."""
        return self._open(self._engine.marginals(self._scores).to(self._dtype))

    @eager
    def pair_marginals(self) -> Tensor:
        """[batch, length - 1, labels, labels]: p(y_t = i, y_t+1 = j), 0 outside the sequence."""
        pairs = self._engine.pair_marginals(self._scores).to(self._dtype)
        return self._holes.open_edges(pairs) if self._holes else pairs

    @eager
    def top_k(self, k: int) -> TopK:
        """The k most probable paths of each sentence. Costs k times as much as one."""
        checks.count("k", k)
        paths, totals = torch_backend.top_k(self._scores, k)
        checks.has_paths(totals[0].masked_fill(totals[0] == NEVER, 0))
        log_probs = log_share(
            self._scores.of_paths(paths.clamp(min=0)), self._engine.log_partition(self._scores)
        )
        log_probs = log_probs.masked_fill(totals == NEVER, NEVER)
        return TopK(self._open_paths(paths), log_probs.to(self._dtype))

    @eager
    def sample(self, n: int, *, generator: torch.Generator | None = None) -> Tensor:
        """[n, batch, length]: independent draws from p, -1 outside the sequence."""
        checks.count("n", n)
        with torch.no_grad():
            checks.has_paths(self._engine.log_partition(self._scores))
        return self._open_paths(torch_backend.sample(self._scores, n, generator))

    @eager
    def entropy(self) -> Tensor:
        """[batch]: -sum_y p(y) log p(y), in nats."""
        return torch_backend.entropy(self._scores).to(self._dtype)

    @eager
    def constrain(
        self,
        *,
        allowed: Tensor | None = None,
        transitions: Tensor | None = None,
        first: Tensor | None = None,
        last: Tensor | None = None,
    ) -> "LinearChain":
        """The chain over the legal paths alone. Each argument is boolean, and True is legal.

        Args:
            allowed: [batch, length, labels], the labels that each token may take.
            transitions: [labels, labels], the labels that may follow each label.
            first: [labels], the labels that may start a sentence.
            last: [labels], the labels that may end one.
        """
        unary, labels = self.unary, self.unary.shape[2]
        legal = torch.ones_like(unary, dtype=torch.bool)
        if allowed is not None:
            legal &= checks.flags("allowed", allowed, "batch, length, labels", unary.shape, unary)
        seen = self._kept.cumsum(1)
        for name, ends, at in (("first", first, 1), ("last", last, self._scores.lengths[:, None])):
            if ends is not None:
                elsewhere = (seen != at) | ~self._kept
                legal &= checks.flags(name, ends, "labels", [labels], unary) | elsewhere[:, :, None]

        chain = copy(self)
        chain.unary = unary + self._penalty(legal)
        chain._scores = scores = self._scores._replace(unary=self._close(chain.unary))
        if transitions is not None:
            penalty = self._penalty(
                checks.flags("transitions", transitions, "labels, labels", [labels] * 2, unary)
            )
            if scores.pairwise is not None and scores.pairwise.dim() == 4:
                penalty = penalty if scores.penalty is None else penalty + scores.penalty
                chain._scores = scores._replace(penalty=penalty)
            else:
                chain._pairwise = penalty if scores.pairwise is None else scores.pairwise + penalty
                chain._scores = scores._replace(pairwise=chain._pairwise)
        return chain

    @cached_property
    def _kept(self) -> Tensor:
        """The mask, made from `lengths` only if needed: a small batch feels each operation."""
        return self._scores.inside[:, : self.unary.shape[1]]

    @property
    def _engine(self) -> Backend:
        checks.not_tracing()
        return independent if self._pairwise is None else backends.load(self.backend)

    def _cast(self, values: Tensor) -> Tensor:
        return values if values.dtype == self._dtype else values.to(self._dtype)

    def _penalty(self, legal: Tensor) -> Tensor:
        return torch.zeros_like(legal, dtype=self._dtype).masked_fill_(~legal, NEVER)

    def _path(self, tags: Tensor) -> Tensor:
        return self._close(checks.tags(tags, self.unary, lambda: self._kept))

    def _close(self, tokens: Tensor) -> Tensor:
        """[batch, length, ...] as back ends want it: no holes, and a length of at least 1."""
        if self.unary.shape[1] == 0:
            return pad(tokens, (0, 0) * (tokens.dim() - 2) + (0, 1))
        return self._holes.close(tokens) if self._holes else tokens

    def _open(self, tokens: Tensor) -> Tensor:
        if self.unary.shape[1] == 0:
            return tokens[:, :0]
        return self._holes.open(tokens) if self._holes else tokens

    def _open_paths(self, paths: Tensor) -> Tensor:
        return self._open(paths.permute(1, 2, 0)).permute(2, 0, 1).contiguous()
