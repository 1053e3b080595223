"""A tagger's labels: those that its chain is trained on, and those that it shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import TYPE_CHECKING, Self

import numpy as np

from workbench.data.reading.splits import require_few_labels
from workbench.data.schemes import (
    SCHEMES,
    UNKNOWN_LABEL,
    SpanRange,
    convert,
    legal_moves,
    open_ends,
    to_spans,
)
from workbench.data.sentence import Sentence
from workbench.data.unknown import count_unknown

if TYPE_CHECKING:  # an exported tagger has no torch
    from torch import Tensor

    from workbench.crf.chain import LinearChain

_PREFIXES = {
    "iob2": {"B": "B", "I": "I", "E": "I", "S": "B"},
    "ioe2": {"B": "I", "S": "E"},
    "bioes": {},
    "bilou": {"E": "L", "S": "U"},
    "bmes": {"I": "M"},
}
"""How each scheme writes the prefixes of BIOES. IOB1 and IOE1 depend on the neighbours."""


def written_in(scheme: str | None, chain_labels: Iterable[str]) -> list[str]:
    prefixes = _PREFIXES[scheme] if scheme else {}
    return [prefixes.get(label[:1], label[:1]) + label[1:] for label in chain_labels]


@dataclass(frozen=True)
class TagSet:
    chain_labels: tuple[str, ...]
    chain_scheme: str | None
    """"bioes" or "iob2"; None if the labels are not span tags."""
    scheme: str | None
    """The scheme shown: the corpus's own if each chain label has one reading in it, else IOB2."""

    @classmethod
    def learn(cls, sentences: Iterable[Sentence], scheme: str | None, chain_scheme: str) -> Self:
        if scheme is None:
            sentences = list(sentences)
            unknown = {UNKNOWN_LABEL} if count_unknown(sentences) else set()
            tags = {tag for sentence in sentences for tag in sentence.labels} - unknown
            return cls(tuple(sorted(tags)), None, None)
        # Every type gets all its positions: a one-word name may come though training had none.
        seen = {tag for sentence in sentences for tag in convert(sentence.labels, chain_scheme)}
        seen = {"O" if tag == UNKNOWN_LABEL else tag for tag in seen}  # it may be outside all spans
        spans = seen - {"O"}
        require_few_labels(len({tag[2:] for tag in spans}), chain_scheme, "Train")
        labels = seen | {letter + tag[1:] for tag in spans for letter in SCHEMES[chain_scheme]}
        shown = scheme if chain_scheme == "bioes" and scheme in _PREFIXES else "iob2"
        return cls(tuple(sorted(labels)), chain_scheme, shown)

    def encode(self, labels: Sequence[str]) -> list[int]:
        """The chain's indexes of a training sentence's labels. For partial ones, see `allowed`."""
        if self.chain_scheme:
            known = ["O" if label == UNKNOWN_LABEL else label for label in labels]
            labels = convert(known, self.chain_scheme)
        return [self._indexes[label] for label in labels]

    def allowed(self, labels: Sequence[str], scheme: str | None = None) -> np.ndarray:
        """[words, chain labels]: those on some legal path that agrees with all the known labels.

        `scheme` is that of `labels`, by default the one shown. It decides what a span's edge beside
        a `?` means: `B-PER ?` may be one word long in IOB2, but not in BIOES.
        """
        if UNKNOWN_LABEL not in labels or UNKNOWN_LABEL in self._indexes:
            return np.asarray(self.encode(labels))[:, None] == np.arange(len(self.chain_labels))
        if self.chain_scheme is None:
            names = np.array(labels)[:, None]
            return (names == np.array(self.chain_labels)) | (names == UNKNOWN_LABEL)
        scheme = scheme or self.scheme
        may_open, may_close = scheme in ("iob1", "ioe1", "ioe2"), scheme in ("iob1", "iob2", "ioe1")
        strict = self._by_word(labels, may_open=may_open, may_close=may_close)
        # Labels that no path fits, as in `B-PER ? E-LOC`, are repaired by letting the spans end.
        if (found := self._on_a_path(strict)).any():
            return found
        return self._on_a_path(self._by_word(labels, may_open=True, may_close=True))

    def _by_word(self, labels: Sequence[str], *, may_open: bool, may_close: bool) -> np.ndarray:
        """`may_open`, `may_close`: a span that could run into a `?` may also stop short of it."""
        allowed = np.zeros((len(labels), len(self.chain_labels)), dtype=bool)
        allowed[[label == UNKNOWN_LABEL for label in labels]] = True
        first, middle, last, only = tuple(SCHEMES[self.chain_scheme or "iob2"])
        letters = {(True, True): only, (True, False): first, (False, True): last}
        for start, end, kind in to_spans(labels):
            before, after = open_ends(labels, start, end)
            if UNKNOWN_LABEL in labels[end : end + 1] and not (after and may_close):
                inside = np.array(self.iob2) == (f"I-{kind}" if kind else "I")
                allowed[end] &= inside == after
            for at in range(start, end):
                opens = {not before, may_open or not before} if at == start else {False}
                closes = {not after, may_close or not after} if at == end - 1 else {False}
                for letter in (letters.get(ends, middle) for ends in product(opens, closes)):
                    allowed[at, self._indexes[f"{letter}-{kind}" if kind else letter]] = True
        allowed[~allowed.any(axis=1), self._indexes["O"]] = True
        return allowed

    def _on_a_path(self, allowed: np.ndarray) -> np.ndarray:
        first, transitions, last = (legal.numpy() for legal in self._legal)
        allowed[0] &= first
        allowed[-1] &= last
        for at in range(1, len(allowed)):
            allowed[at] &= transitions[allowed[at - 1]].any(axis=0)
        for at in range(len(allowed) - 1, 0, -1):
            allowed[at - 1] &= transitions[:, allowed[at]].any(axis=1)
        return allowed

    def spans(self, path: Iterable[int]) -> list[SpanRange]:
        """A path read as the papers read it: label by label into IOB2, then as conlleval does."""
        return to_spans([self.iob2[index] for index in path]) if self.scheme else []

    def constrain(self, chain: "LinearChain") -> "LinearChain":
        from workbench.potentials.layer import constrained

        return chain if self.scheme is None else constrained(chain, self._legal)

    @cached_property
    def shown(self) -> list[str]:
        """What is shown for each chain label. Several may read the same."""
        return written_in(self.scheme, self.chain_labels)

    @cached_property
    def iob2(self) -> list[str]:
        return written_in(self.scheme and "iob2", self.chain_labels)

    @cached_property
    def _indexes(self) -> dict[str, int]:
        return {label: index for index, label in enumerate(self.chain_labels)}

    @cached_property
    def _legal(self) -> list["Tensor"]:
        import torch

        return [torch.tensor(part) for part in legal_moves(self.chain_labels, self.chain_scheme)]
