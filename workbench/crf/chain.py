"""The linear-chain CRF: a distribution over label sequences, given their scores."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from workbench.crf import backends, checks, edges, independent, operators
from workbench.crf.edges import Pairwise
from workbench.crf.holes import Holes
from workbench.crf.placement import on_host
from workbench.crf.posterior import Posterior, ScoreArrays
from workbench.crf.scores import NEVER, Backend, Scores, log_share
from workbench.crf.tracing import eager, traced


class TopK(NamedTuple):
    """The most probable paths, best first."""

    tags: Tensor  # [k, batch, length]; -1 outside the sequence and past the last path
    log_probs: Tensor  # [k, batch]; -inf past the last path


@dataclass(init=False, repr=False, eq=False)  # DistributedDataParallel finds tensors in fields.
class LinearChain:
    """p(y) ∝ exp(sum_t unary[t, y_t] + sum_t pairwise[t, y_t, y_t+1]), for each sentence.

    It has no parameters and no start or end label: fold those scores into `unary`.
    A score of -inf forbids. Scores outside the sequence are never used, and may be NaN.
    Each method costs O(tokens × labels²).

    Args:
        unary: [batch, length, labels].
        pairwise: [labels, labels], or [batch, length - 1, labels, labels]: the previous label,
            then the next. `Factored` gives the second form without holding it.
            None makes the labels independent.
        lengths: [batch]. By default every sentence is full.
        mask: [batch, length], boolean or 0/1, in place of `lengths`. It may have holes: the chain
            joins the kept tokens, and the edge into one is that stored just before it.
        backend: "auto", "torch", "numba" (CPU) or "triton" (CUDA).
    """

    _scores: Scores

    def __init__(
        self,
        unary: Tensor,
        pairwise: Pairwise,
        lengths: Tensor | Sequence[int] | None = None,
        *,
        mask: Tensor | None = None,
        backend: str = "auto",
    ) -> None:
        checks.not_tracing()
        self._dtype = checks.potentials(unary, pairwise)
        batch, length, labels = unary.shape
        self.backend: str = backends.resolve(backend, unary.device, labels)
        self._pairwise = pairwise
        self._holes: Holes | None = None
        self._mask: Tensor | None = None

        if mask is not None and lengths is not None:
            raise ValueError("give lengths or mask, not both")
        if mask is not None:
            self._mask = checks.flags("mask", mask, "batch, length", (batch, length), unary)
            self._holes = Holes.of(self._mask) if length else None
            lengths = self._mask.sum(1)
        elif lengths is None:
            lengths = torch.full((batch,), length, device=unary.device)
        else:
            lengths, unary = checks.lengths(lengths, unary)
        self.unary: Tensor = unary

        if self._holes is not None:
            pairwise = edges.moved(pairwise, self._holes.close_edges)
        pairs, tokens, readout = self._parts(pairwise)
        self._scores = Scores(self._close(self._cast(unary)), pairs, tokens, readout, lengths, None)

    @property
    def pairwise(self) -> Tensor | None:
        """The pairwise scores, with -inf where `constrain` has forbidden a pair.

        Factored scores are multiplied out on each read: tokens × labels² numbers.
        """
        pairs, tokens, _ = edges.parts(self._pairwise)
        if tokens is not None:
            pairs = self._cast(edges.product(*self._parts(self._pairwise, self._scores.tokens)))
        penalty = self._scores.penalty
        return pairs if pairs is None or penalty is None else pairs + penalty

    @property
    def mask(self) -> Tensor:
        """[batch, length]: true at the tokens of the sequence."""
        return self._scores.inside[:, : self.unary.shape[1]] if self._mask is None else self._mask

    def log_partition(self) -> Tensor:
        """[batch]: log sum_y exp score(y). It is 0 for an empty row and -inf with no path."""
        return self._cast(self._likelihood(None))

    def score(self, tags: Tensor) -> Tensor:
        """[batch]: score(tags). Tags outside the sequence are ignored, here and everywhere."""
        path, wrong = self._path(tags)
        return checks.spoilt(self._cast(self._scores.of_paths(path[None])[0]), wrong)

    def log_prob(self, tags: Tensor) -> Tensor:
        """[batch]: score(tags) - log_partition(), for tags [batch, length]."""
        path, wrong = self._path(tags)
        return checks.spoilt(self._cast(self._likelihood(path)), wrong)

    def partial_log_prob(self, allowed: Tensor) -> Tensor:
        """[batch]: the log-probability that each label is in `allowed` [batch, length, labels]."""
        part = self.constrain(allowed=allowed)._likelihood(None)
        return self._cast(log_share(part, self._likelihood(None)))

    @eager
    def hinge_loss(self, tags: Tensor) -> Tensor:
        """[batch]: max_y (score(y) + the number of labels that differ from tags) - score(tags)."""
        scores, (gold, wrong) = self._scores, self._path(tags)
        gold = gold.masked_fill(~scores.inside, 0)
        cost = gold[:, :, None] != torch.arange(scores.unary.shape[2], device=gold.device)
        rival, totals = self._engine.viterbi(scores._replace(unary=scores.unary.detach() + cost))
        if on_host(totals):  # A diverged model gets a NaN loss.
            checks.has_paths(totals.nan_to_num(0, 0, NEVER))
        rival_score, gold_score = scores.of_paths(torch.stack([rival.clamp(min=0), gold]))
        loss = rival_score - gold_score + ((rival != gold) & scores.inside).sum(1)
        return checks.spoilt(checks.spoilt(loss, ~totals.isfinite()), wrong).to(self._dtype)

    def viterbi(self) -> Tensor:
        """[batch, length]: the best path, -1 outside the sequence. Raises if there is none."""
        if not traced():
            return self._open(_viterbi(self))
        if self._pairwise is None:
            return self._open(independent.viterbi(self._scores)[0])
        return self._open(operators.viterbi(*self._scores, self.backend))

    @eager
    def marginals(self) -> Tensor:
        """[batch, length, labels]: p(y_t = i), 0 outside the sequence."""
        return self._open(self._engine.marginals(self._scores).to(self._dtype))

    @eager
    def pair_marginals(self) -> Tensor:
        """[batch, length - 1, labels, labels]: p(y_t = i, y_t+1 = j), 0 outside the sequence."""
        pairs = self._engine.pair_marginals(self._scores).to(self._dtype)
        return pairs if self._holes is None else self._holes.open_edges(pairs).contiguous()

    @eager
    def top_k(self, k: int) -> TopK:
        """The k most probable paths of each sentence. Costs k times as much as one."""
        checks.count("k", k)
        paths, totals = backends.load(self.backend).top_k(self._linked_scores(), int(k))
        checks.has_paths(totals[:, 0].masked_fill(totals[:, 0] == NEVER, 0))
        found = self._scores.of_paths(paths.clamp(min=0).permute(2, 0, 1))
        log_probs = log_share(found, self._likelihood(None)).masked_fill(totals.T == NEVER, NEVER)
        return TopK(self._open_paths(paths), self._cast(log_probs))

    @eager
    def sample(self, n: int, *, generator: torch.Generator | None = None) -> Tensor:
        """[n, batch, length]: independent draws from p, -1 outside the sequence."""
        checks.count("n", n)
        scores = self._linked_scores()
        shape, device = (*scores.unary.shape[:2], n), scores.unary.device
        chances = torch.rand(shape, generator=generator, dtype=scores.wide, device=device)
        paths, totals = backends.load(self.backend).sample(scores, chances)
        checks.has_paths(totals)
        return self._open_paths(paths)

    @eager
    def entropy(self) -> Tensor:
        """[batch]: -sum_y p(y) log p(y), in nats."""
        return self._cast(self._engine.entropy(self._scores))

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
        seen = self.mask.long().cumsum(1)
        for name, ends, at in (("first", first, 1), ("last", last, self._scores.lengths[:, None])):
            if ends is not None:
                elsewhere = (seen != at) | ~self.mask
                legal &= checks.flags(name, ends, "labels", [labels], unary) | elsewhere[:, :, None]

        chain = object.__new__(type(self))  # torch.compile cannot follow `copy`.
        chain.backend, chain._dtype, chain._pairwise = self.backend, self._dtype, self._pairwise
        chain._holes, chain._mask = self._holes, self._mask
        chain.unary = unary + self._penalty(legal)
        chain._scores = scores = self._scores._replace(unary=self._close(chain.unary))
        if transitions is not None:
            penalty = self._penalty(
                checks.flags("transitions", transitions, "labels, labels", [labels] * 2, unary)
            )
            if scores.pairwise is not None and scores.pairwise.dim() > 2:
                penalty = penalty if scores.penalty is None else penalty + scores.penalty
                chain._scores = scores._replace(penalty=penalty)
            else:
                chain._pairwise = penalty if scores.pairwise is None else scores.pairwise + penalty
                chain._scores = scores._replace(pairwise=chain._pairwise)
        return chain

    @property
    def _engine(self) -> Backend:
        checks.not_tracing()
        engine: Any = independent if self._pairwise is None else backends.load(self.backend)
        return engine

    def _likelihood(self, tags: Tensor | None) -> Tensor:
        """log p(tags), or the log-partition, perhaps in a wider type than the scores."""
        if traced() and self._pairwise is None:
            return _likelihood(self, tags)
        if traced() and self.backend != "torch":  # whose graph would unroll every step
            return operators.likelihood(*self._scores, tags, self.backend)
        return _eager_likelihood(self, tags)

    def _linked_scores(self) -> Scores:
        """The scores with a table of transitions, if only of zeros."""
        checks.not_tracing()
        if self._pairwise is not None:
            return self._scores
        unary = self._scores.unary
        return self._scores._replace(pairwise=unary.new_zeros(unary.shape[2], unary.shape[2]))

    def _parts(self, pairwise: Pairwise, like: Tensor | None = None) -> Any:
        """`edges.parts` in the type to compute in. Autocast lowers that of a matrix product."""
        pairs, tokens, readout = edges.parts(pairwise)
        if pairs is None or tokens is None:
            return None if pairs is None else self._cast(pairs), None, None
        dtype, device = self._dtype, tokens.device.type
        if like is not None:
            dtype = like.dtype
        elif readout is None and dtype == torch.float32 and torch.is_autocast_enabled(device):
            dtype = torch.get_autocast_dtype(device)
        return pairs.to(dtype), tokens.to(dtype), None if readout is None else readout.to(dtype)

    def _cast(self, values: Tensor) -> Tensor:
        return values if values.dtype == self._dtype else values.to(self._dtype)

    def _penalty(self, legal: Tensor) -> Tensor:
        return torch.zeros_like(legal, dtype=self._dtype).masked_fill_(~legal, NEVER)

    def _path(self, tags: Tensor) -> tuple[Tensor, Tensor | None]:
        path, wrong = checks.tags(tags, self.unary, lambda: self.mask)
        return self._close(path), wrong

    def _close(self, tokens: Tensor) -> Tensor:
        """[batch, length, ...] as back ends want it: no holes, and a length of at least 1."""
        if self.unary.shape[1] == 0:
            return pad(tokens, (0, 0) * (tokens.dim() - 2) + (0, 1))
        return tokens if self._holes is None else self._holes.close(tokens)

    def _open(self, tokens: Tensor) -> Tensor:
        if self.unary.shape[1] == 0:
            return tokens[:, :0]
        return tokens if self._holes is None else self._holes.open(tokens)

    def _open_paths(self, paths: Tensor) -> Tensor:
        return self._open(paths).permute(2, 0, 1).contiguous()


def shifted(chain: LinearChain, scores: Tensor) -> LinearChain:
    """The chain with `scores` added to its unary ones."""
    other = copy(chain)
    other.unary = chain.unary + scores
    other._scores = chain._scores._replace(unary=chain._close(chain._cast(other.unary)))
    return other


@torch.no_grad()
def posterior_of(chain: LinearChain) -> Posterior:
    """On the host, for a chain with no holes."""

    def array(part: Tensor | None) -> Any:
        wide = part.float() if part is not None and part.element_size() < 4 else part
        return None if wide is None else wide.numpy(force=True)

    messages = chain._engine.messages(chain._scores)
    return Posterior(ScoreArrays(*map(array, chain._scores)), *map(array, messages))


def _likelihood(chain: LinearChain, tags: Tensor | None) -> Tensor:
    engine, scores = chain._engine, chain._scores
    return engine.log_partition(scores) if tags is None else engine.log_prob(scores, tags)


_eager_likelihood = eager(_likelihood)


@eager
def _viterbi(chain: LinearChain) -> Tensor:
    tags, totals = chain._engine.viterbi(chain._scores)
    checks.has_paths(totals)
    return tags
