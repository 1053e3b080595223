"""A tagger's labels: those that its chain is trained on, and those that it shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import torch
from torch import Tensor

from workbench.crf.chain import LinearChain
from workbench.data.schemes import SCHEMES, SpanRange, convert, legal_moves, to_spans
from workbench.data.sentence import Sentence

_PREFIXES = {
    "iob2": {"B": "B", "I": "I", "E": "I", "S": "B"},
    "bioes": {},
    "bilou": {"E": "L", "S": "U"},
    "bmes": {"I": "M"},
}
"""How each scheme writes the prefixes of BIOES. IOB1 is absent: it depends on the neighbours."""


def seen_labels(sentences: Iterable[Sentence], scheme: str) -> set[str]:
    return {tag for sentence in sentences for tag in convert(sentence.labels, scheme)}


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
            return cls(tuple(sorted({tag for s in sentences for tag in s.labels})), None, None)
        # Every type gets all its positions: a one-word name may come though training had none.
        seen = seen_labels(sentences, chain_scheme)
        spans = seen - {"O"}
        labels = seen | {letter + tag[1:] for tag in spans for letter in SCHEMES[chain_scheme]}
        shown = scheme if chain_scheme == "bioes" and scheme in _PREFIXES else "iob2"
        return cls(tuple(sorted(labels)), chain_scheme, shown)

    def encode(self, labels: Sequence[str]) -> list[int]:
        """The chain's indexes of a training sentence's labels."""
        labels = convert(labels, self.chain_scheme) if self.chain_scheme else labels
        return [self._indexes[label] for label in labels]

    def spans(self, path: Iterable[int]) -> list[SpanRange]:
        """A path read as the papers read it: label by label into IOB2, then as conlleval does."""
        return to_spans([self.iob2[index] for index in path]) if self.scheme else []

    def constrain(self, chain: LinearChain) -> LinearChain:
        if self.scheme is None:
            return chain
        first, transitions, last = (legal.to(chain.unary.device) for legal in self._legal)
        return chain.constrain(first=first, transitions=transitions, last=last)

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
    def _legal(self) -> list[Tensor]:
        return [torch.tensor(part) for part in legal_moves(self.chain_labels, self.chain_scheme)]
