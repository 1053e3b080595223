"""A trained model with all that it needs to tag new text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import torch

from workbench.crf.chain import LinearChain, posterior_of
from workbench.data.schemes import UNKNOWN_LABEL
from workbench.data.sentence import Sentence
from workbench.data.text import Token
from workbench.errors import InputError, unknown_name
from workbench.settings.config import RunConfig
from workbench.tagging import saving
from workbench.tagging.base import BaseTagger, Solutions
from workbench.tagging.base import cutting_of as cutting_of
from workbench.tagging.base import pos_tags_of as pos_tags_of
from workbench.tagging.base import sentences_of as sentences_of
from workbench.tagging.decoding import Solution, allowed_by_pins, impossible_pins
from workbench.tagging.model import TaggingModel
from workbench.tagging.origin import Origin
from workbench.tagging.requests import (
    Request,
    checked,
    is_doc,
    iterable,
)
from workbench.tagging.tagged import Tagged

if TYPE_CHECKING:
    from workbench.tagging.evaluation import Evaluation


class Tagger(BaseTagger):
    """Get one from `train(config).tagger` or `Tagger.load(folder)`."""

    config: RunConfig

    def __init__(self, model: TaggingModel, origin: Origin) -> None:
        super().__init__(model.config, model.lexicon, model.tagset, origin.language, origin.cutting)
        self._model, self._origin = model, origin
        self.synthetic = origin.synthetic
        """Whether it was trained on generated text."""
        self.chain_labels = list(model.tagset.chain_labels)
        """The labels of `chain`, in its order. Span tasks train in BIOES by default."""

    def __repr__(self) -> str:
        described = f"{self.config.potential}, {self.config.inputs}, {len(self.labels)} labels"
        return f"<Tagger: {described}{', synthetic data' * self.synthetic}>"

    @torch.no_grad()
    def chain(
        self, words: Sequence[str], *, pos: Sequence[str] | None = None, constrained: bool = True
    ) -> LinearChain:
        """The distribution over `chain_labels` for one sentence, as a batch of one.

        With `constrained=False` it has the potential's own scores, with no move forbidden.
        """
        if isinstance(words, str) or not len(words):
            raise InputError("chain takes one sentence, as a list of at least one word.")
        tokens = [str(word) for word in words] if is_doc(words) else checked(words)
        if self._tokens_with_blanks(tokens):
            raise InputError(
                "A chain has a place for each word. Leave out the tokens of white space."
            )
        ((_, chain),) = self._chains(self._requests(tokens, pos), constrained)
        return chain

    def log_prob(
        self, words: Sequence[str], labels: Sequence[str], *, pos: Sequence[str] | None = None
    ) -> float:
        """The log of the probability that one sentence has these of the tagger's `labels`.

        A `?` stands for any label. An ill-formed sequence has -inf, if the tagger forbids it.
        """
        chain, labels = self.chain(words, pos=pos), list(iterable(labels, "a label for each word"))
        if len(labels) != (length := chain.unary.shape[1]):
            raise InputError(f"{length} words but {len(labels)} labels. Give one for each word.")
        for label in set(labels) - {*self.labels, UNKNOWN_LABEL}:
            raise unknown_name("label", label, self.labels)
        shown = self._model.tagset.shown
        allowed = torch.tensor([[[x == own or x not in shown for own in shown] for x in labels]])
        return min(
            0.0, float(chain.constrain(allowed=allowed).log_partition() - chain.log_partition())
        )

    def evaluate(self, gold: Iterable[Any] | str | PathLike[str], **options: Any) -> "Evaluation":
        """Score it on labelled sentences, a file or a corpus, as `workbench evaluate` does.

        The options are `against`, `strict`, and those of `read_sentences`.
        """
        from workbench.tagging.evaluation import evaluate  # which imports this module

        return evaluate(self, gold, **options)

    def save(self, folder: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write one folder that works on another machine."""
        saving.write(Path(folder), self._model, self._origin, overwrite)

    @classmethod
    def load(
        cls, folder: str | PathLike[str], *, device: str = "auto", backend: str = "auto"
    ) -> Self:
        return cls(*saving.read(Path(folder), device, backend))

    @torch.inference_mode()
    def _solutions(self, requests: list[Request], n_best: int) -> Solutions:
        for indexes, chain in self._chains(requests):
            allowed = allowed_by_pins([requests[index] for index in indexes], self._tagset)
            if allowed is not None:
                chain = chain.constrain(allowed=torch.from_numpy(allowed))
                if chain.log_partition().isneginf().any():
                    raise impossible_pins(self._tagset)
            solution = Solution(chain.viterbi().cpu().numpy(), posterior_of(chain))
            if n_best:
                tags, log_probs = (part.cpu().numpy() for part in chain.top_k(n_best))
                solution = solution._replace(best=(tags, log_probs))
            yield indexes, solution

    def _chains(
        self, requests: list[Request], constrained: bool = True
    ) -> Iterator[tuple[list[int], LinearChain]]:
        return self._model.chains(self._model.encode(self._as_read(requests)), constrained)


Typed = Sentence | tuple[Sequence[Token], Sequence[str] | None]
"""A sentence, or its tokens and any POS tags."""


def tag_document(
    tagger: Tagger,
    sentences: Sequence[Typed],
    pinned: Sequence[Mapping[int, str]],
    n_best: int = 0,
) -> list[Tagged]:
    """A result for each sentence of one document. `pinned` has each sentence's pins."""
    pairs = zip(_document(tagger, sentences), pinned, strict=True)
    return tagger._answers([request._replace(pinned=own) for request, own in pairs], n_best)


@torch.no_grad()
def chains_of(
    tagger: Tagger, sentences: Sequence[Typed], constrained: bool = True
) -> list[LinearChain]:
    """`Tagger.chain` for each sentence of one document."""
    requests = _document(tagger, sentences)
    return [chain for one in requests for _, chain in tagger._chains([one], constrained)]


def _document(tagger: Tagger, sentences: Sequence[Typed]) -> list[Request]:
    given = ((one, None) if isinstance(one, Sentence) else one for one in sentences)
    requests = [
        request._replace(sentence=replace(request.sentence, opens_document=False))
        for tokens, pos in given
        for request in tagger._requests(tokens, pos)
    ]
    [(_, placed)] = tagger._in_context([("", requests)])
    return placed


def learned_by(tagger: Tagger, sentences: Iterable[Sentence]) -> list[bool] | None:
    """Whether it was trained on each. A tagger of format 1 does not know."""
    origin = tagger._origin
    return None if origin.sentences is None else list(map(origin.has_learned, sentences))
