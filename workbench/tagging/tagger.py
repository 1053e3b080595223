"""A trained model with all that it needs to tag new text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import tee
from os import PathLike
from pathlib import Path
from typing import Any, Self

import torch

from workbench.crf.chain import LinearChain
from workbench.data.context import with_context
from workbench.data.cutting import Cutting
from workbench.data.schemes import UNKNOWN_LABEL
from workbench.data.sentence import Sentence
from workbench.data.text import Token, doc_sentences, normalised, tokenise
from workbench.encoders.lexicon import UNKNOWN
from workbench.errors import InputError, unknown_name
from workbench.tagging import saving
from workbench.tagging.blanks import has_blanks, is_blank, pins_among_words, with_blanks
from workbench.tagging.decoding import decode
from workbench.tagging.model import TaggingModel
from workbench.tagging.origin import Origin
from workbench.tagging.requests import (
    Request,
    checked,
    checked_pins,
    is_doc,
    iterable,
    request_for,
    with_pins,
)
from workbench.tagging.tagged import Tagged, join

MAX_N_BEST = 100
_CHUNK_TOKENS = 50_000  # what `tag_many` holds at once: enough to fill batches of like length

Text = str | Sentence | Sequence[str] | Sequence[Token]
"""Raw text, or one sentence of tokens. A spaCy `Doc` serves too."""
_Asked = tuple[Text, list[Request]]


class Tagger:
    """Get one from `train(config).tagger` or `Tagger.load(folder)`."""

    def __init__(self, model: TaggingModel, origin: Origin) -> None:
        self._model, self._origin, tagset = model, origin, model.tagset
        self.config = model.config
        self.language = origin.language
        self.synthetic = origin.synthetic
        """Whether it was trained on generated text."""
        self.labels = sorted(set(tagset.shown))
        """The labels that `tag` gives."""
        self.scheme = tagset.scheme
        """Their scheme, or None if they are not span tags."""
        self.chain_labels = list(tagset.chain_labels)
        """The labels of `chain`, in its order. Span tasks train in BIOES by default."""
        self.needs_pos = "pos" in model.lexicon.vocabularies

    def __repr__(self) -> str:
        described = f"{self.config.potential}, {self.config.inputs}, {len(self.labels)} labels"
        return f"<Tagger: {described}{', synthetic data' * self.synthetic}>"

    def tag(
        self,
        text: Text,
        *,
        pos: Sequence[str] | None = None,
        pinned: Mapping[int, str] | None = None,
        n_best: int = 0,
    ) -> Tagged:
        """Tag raw text, which may hold several sentences, a list of tokens, or a spaCy `Doc`.

        `pinned` fixes the labels of some words, by index, and all else is conditioned on them.
        """
        text, pinned = checked(text), checked_pins(pinned or {})
        [(_, requests)] = self._in_context([(text, self._requests(text, pos))])
        if tokens := self._tokens_with_blanks(text):
            pinned = pins_among_words(pinned, tokens)
        requests = with_pins(requests, pinned, self.labels)
        return self._one_result(text, self._answers(requests, n_best), n_best)

    def tag_many(self, texts: Iterable[Text], *, n_best: int = 0) -> Iterator[Tagged]:
        """`tag` for each text, in order, in batches and in constant memory."""
        chunk: list[_Asked] = []
        held = 0
        given = map(checked, iterable(texts, "a list of texts"))
        asked = ((text, self._requests(text)) for text in given)
        for text, requests in self._in_context(asked):
            chunk.append((text, requests))
            held += 1 + sum(len(request.sentence) for request in requests)
            if held >= _CHUNK_TOKENS:
                yield from self._tag_chunk(chunk, n_best)
                chunk, held = [], 0
        yield from self._tag_chunk(chunk, n_best)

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

    def save(self, folder: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write one folder that works on another machine."""
        saving.write(Path(folder), self._model, self._origin, overwrite)

    @classmethod
    def load(
        cls, folder: str | PathLike[str], *, device: str = "auto", backend: str = "auto"
    ) -> Self:
        return cls(*saving.read(Path(folder), device, backend))

    def _requests(self, text: Text, pos: Sequence[str] | None = None) -> list[Request]:
        characters = self.config.task == "segmentation"
        raw, sentences = _raw_text(text), list[Any]([text])
        if pos is not None and (given := self._tokens_with_blanks(text)):
            pos = list(iterable(pos, "a POS tag for each word"))
            if len(pos) == len(given):
                pos = [tag for tag, token in zip(pos, given, strict=True) if not is_blank(token)]
        if isinstance(text, str):
            sentences = list(sentences_of(self, [text]))
        elif raw is not None and characters:
            raise InputError("A segmenter finds the words itself. Give it the Doc's text.")
        elif raw is not None:
            sentences = list(doc_sentences(text))
            if pos is not None:  # one list for all of its words
                sentences = [[token for tokens in sentences for token in tokens]]
        requests = [request_for(tokens, pos, characters=characters) for tokens in sentences]
        requests = [request for request in requests if request.sentence.words]
        if requests and not isinstance(text, Sentence):
            opening = replace(requests[0].sentence, opens_document=True)
            requests[0] = requests[0]._replace(sentence=opening)
        lexicon = self._model.lexicon
        for request in requests if self.needs_pos else ():
            tags = request.sentence.pos or ()
            # A word or two may well have rare tags.
            if not tags or (len(tags) > 2 and set(lexicon.ids("pos", tags)) == {UNKNOWN}):
                known = ", ".join(pos_tags_of(self)[:3])
                raise InputError(
                    f"This tagger reads POS tags such as {known}, and these tokens have none of "
                    "them. Give them as pos=..., or in the file's POS column."
                )
        return requests

    def _in_context(self, asked: Iterable[_Asked]) -> Iterator[_Asked]:
        """Each text is a document, but `Sentence`s that follow each other share one."""
        if not self.config.context:
            yield from asked
            return
        asked, ahead = tee(asked)
        sentences = (normalised(request.sentence) for _, own in ahead for request in own)
        placed = with_context(sentences, self.config.context)
        for text, own in asked:
            contexts = (replace(r.sentence, context=next(placed).context) for r in own)
            yield text, [r._replace(sentence=s) for r, s in zip(own, contexts, strict=True)]

    def _tag_chunk(self, chunk: list[_Asked], n_best: int) -> Iterator[Tagged]:
        answers = iter(self._answers([each for _, own in chunk for each in own], n_best))
        for text, own in chunk:
            yield self._one_result(text, [next(answers) for _ in own], n_best)

    def _tokens_with_blanks(self, text: Any) -> list[Any]:
        """All its tokens, if one is white space. A segmenter reads only their characters."""
        if isinstance(text, str | Sentence) or self.config.task == "segmentation":
            return []
        return list(text) if has_blanks(text) else []

    def _one_result(self, text: Text, sentences: list[Tagged], n_best: int) -> Tagged:
        if (raw := _raw_text(text)) is not None:
            tagged = join(sentences, n_best, raw)
        else:
            tagged = sentences[0] if sentences else Tagged()
        tokens = self._tokens_with_blanks(text)
        return with_blanks(tagged, tokens, self.scheme) if tokens else tagged

    @torch.inference_mode()
    def _answers(self, requests: list[Request], n_best: int) -> list[Tagged]:
        if n_best not in range(MAX_N_BEST + 1):
            raise InputError(f"n_best must be from 0 to {MAX_N_BEST}, got {n_best!r}.")
        answers: dict[int, Tagged] = {}
        joiner = "" if self.config.task == "segmentation" else " "
        for indexes, chain in self._chains(requests) if requests else ():
            batch = [requests[index] for index in indexes]
            decoded = decode(chain, batch, self._model.tagset, n_best, joiner)
            answers.update(zip(indexes, decoded, strict=True))
        return [answers[index] for index in range(len(requests))]

    def _chains(
        self, requests: list[Request], constrained: bool = True
    ) -> Iterator[tuple[list[int], LinearChain]]:
        sentences = [normalised(request.sentence, self._model.lexicon.form) for request in requests]
        return self._model.chains(self._model.encode(sentences), constrained)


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


def pos_tags_of(tagger: Tagger) -> list[str]:
    """Those that it was trained to read, the commonest first."""
    return tagger._model.lexicon.vocabularies.get("pos", [])


def sentences_of(tagger: Tagger, lines: Iterable[str]) -> Iterator[list[Token]]:
    """Raw text, cut as this tagger cuts it."""
    if tagger.needs_pos:
        raise InputError(
            "This tagger reads POS tags, which bare text lacks. Give it tokens with their "
            "tags: tag(words, pos=...), or a token file with a POS column."
        )
    characters, digits = tagger.config.task == "segmentation", tagger.config.split_digits
    options = {"characters": characters, "split_digits": digits}
    return tokenise(lines, language=tagger.language, cutting=cutting_of(tagger), **options)


def cutting_of(tagger: Tagger) -> Cutting:
    """How it cuts raw text, unless it cannot."""
    if (cutting := tagger._origin.cutting).missed:
        raise InputError(
            f"This tagger cannot take raw text: {cutting.missed:.0%} of the words would be cut "
            "otherwise than in its training data. Give it tokens, as a list or a token file. A "
            "tagger trained on the same data with --task segmentation finds them."
        )
    return cutting


def learned_by(tagger: Tagger, sentences: Iterable[Sentence]) -> list[bool] | None:
    """Whether it was trained on each. A tagger of format 1 does not know."""
    origin = tagger._origin
    return None if origin.sentences is None else list(map(origin.has_learned, sentences))


def _raw_text(text: Any) -> str | None:
    return text if isinstance(text, str) else text.doc.text if is_doc(text) else None
