"""Learning where some labels are not known: the loss sums over all that they might be."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from workbench.crf.chain import LinearChain, shifted
from workbench.crf.placement import resident
from workbench.data.corpus import Corpus
from workbench.data.schemes import UNKNOWN_LABEL, convert
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.tagging.tagset import TagSet
from workbench.training.criteria import Criterion

_COMPLETE_DEV = 1.25  # times train's share of marked words, over which dev counts as complete
_MARGIN = 0.1  # of the share, within which the guard does not push
_GUARD = 1.5  # its weight beside the loss of a word
_STEP = 0.1


def marked_share(sentences: Sequence[Sentence]) -> float:
    labels = [label for sentence in sentences for label in sentence.labels]
    return sum(label not in ("O", UNKNOWN_LABEL) for label in labels) / len(labels)


def has_complete_dev(corpus: Corpus) -> bool:
    return marked_share(corpus.dev) > _COMPLETE_DEV * marked_share(corpus.train)


def likely_span_share(corpus: Corpus) -> float:
    """Dev's share of words in spans, if dev is more fully marked; else as if half were marked."""
    if corpus.scheme is None:
        raise InputError("unlabelled='unknown' is for span tags. Give unknown words the label ?.")
    train, dev = marked_share(corpus.train), marked_share(corpus.dev)
    share = dev if has_complete_dev(corpus) else min(2 * train, (1 + train) / 2)
    return float(f"{share:.3g}")


class PartialLikelihood(Criterion):
    """Its tags are `rows`: for each word, its row of `allowed` [rows, labels]."""

    def __init__(
        self, config: RunConfig, corpus: Corpus, sentences: Sequence[Sentence], tagset: TagSet
    ) -> None:
        super().__init__()
        self.tagset, self.share = tagset, config.span_share or 0.0
        patterns: dict[bytes, int] = {}
        self.rows = [
            patterns.setdefault(row.tobytes(), len(patterns))
            for sentence in sentences
            for row in self._allowed(sentence, corpus.scheme)
        ]
        table = np.frombuffer(b"".join(patterns), dtype=bool).reshape(len(patterns), -1)
        self.allowed = torch.tensor(table)
        self.in_span = torch.tensor([label != "O" for label in tagset.chain_labels]).float()
        self.opens = torch.tensor([label[0] in "BS" for label in tagset.chain_labels]).float()
        if self.share:
            if (marked := marked_share(sentences)) >= self.share and config.fraction == 1:
                raise InputError(f"span_share must be over {marked:.3f}: so many words are marked.")
            self.unmarked = math.log(max(0.05, 1 - marked / self.share))

    def _allowed(self, sentence: Sentence, scheme: str | None) -> np.ndarray:
        if not self.share:
            return self.tagset.allowed(sentence.labels, scheme)
        labels = convert(sentence.labels, "bioes")  # so that a marked span keeps its ends
        return self.tagset.allowed([UNKNOWN_LABEL if x == "O" else x for x in labels], "bioes")

    def forward(self, chain: LinearChain, rows: Tensor) -> Tensor:
        allowed = resident(self.allowed, rows.device)[rows]
        legal = self.tagset.constrain(chain)
        if not self.share:
            return chain.log_partition() - legal.constrain(allowed=allowed).log_partition()
        # Each span that was left unmarked costs the log of the chance of that.
        is_open = (allowed & (resident(self.in_span, rows.device) == 0)).any(dim=-1, keepdim=True)
        cost = self.unmarked * is_open * resident(self.opens, rows.device)
        agreeing = shifted(legal.constrain(allowed=allowed), cost).log_partition()
        return chain.log_partition() - agreeing + self._guard(legal, chain.mask.sum(dim=1))

    def _guard(self, chain: LinearChain, lengths: Tensor) -> Tensor:
        """Holds the expected share of words in spans near `share` (Effland and Collins 2021).

        That expectation is a derivative of the partition. As a difference, it has a gradient.
        """
        step = _STEP * resident(self.in_span, lengths.device)
        more, fewer = (shifted(chain, sign * step).log_partition() for sign in (1, -1))
        expected = ((more - fewer) / (2 * _STEP)).sum() / lengths.sum()
        excess = ((expected - self.share).abs() - _MARGIN * self.share).clamp(min=0)
        return _GUARD * excess * lengths
