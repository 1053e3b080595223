"""From what a user gives to what a tagger says, whatever runs the model. It needs no torch."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import tee
from typing import Any

from workbench.data.context import with_context
from workbench.data.cutting import Cutting
from workbench.data.sentence import Sentence
from workbench.data.text import Token, doc_sentences, normalised, tokenise
from workbench.encoders.lexicon import UNKNOWN, Lexicon
from workbench.errors import InputError
from workbench.tagging.blanks import has_blanks, is_blank, pins_among_words, with_blanks
from workbench.tagging.decoding import Solution, decode
from workbench.tagging.requests import (
    Request,
    checked,
    checked_pins,
    is_doc,
    is_missing,
    iterable,
    pos_of_doc,
    request_for,
    with_pins,
)
from workbench.tagging.tagged import Tagged, join
from workbench.tagging.tagset import TagSet

MAX_N_BEST = 100
_CHUNK_TOKENS = 50_000  # what `tag_many` holds at once: enough to fill batches of like length

Text = str | Sentence | Sequence[str] | Sequence[Token]
"""Raw text, or one sentence of tokens. A spaCy `Doc` serves too."""
_Asked = tuple[Text, list[Request]]
Solutions = Iterator[tuple[list[int], Solution]]


class BaseTagger(ABC):
    """Of `config` it reads `task`, `split_digits` and `context`."""

    def __init__(
        self, config: Any, lexicon: Lexicon, tagset: TagSet, language: str | None, cutting: Cutting
    ) -> None:
        self.config, self.language = config, language
        self._lexicon, self._tagset, self._cutting = lexicon, tagset, cutting
        self.labels = sorted(set(tagset.shown))
        """The labels that `tag` gives."""
        self.scheme = tagset.scheme
        """Their scheme, or None if they are not span tags."""
        self.needs_pos = "pos" in lexicon.vocabularies

    def tag(
        self,
        text: Text,
        *,
        pos: Sequence[str] | None = None,
        pinned: Mapping[int, str] | None = None,
        n_best: int = 0,
        min_confidence: float = 0.0,
    ) -> Tagged:
        """Tag raw text, which may hold several sentences, a list of tokens, or a spaCy `Doc`.

        `pinned` fixes the labels of some words, by index, and all else is conditioned on them.
        A span below `min_confidence`, from 0 to 1, is dropped, and its words are labelled O.
        """
        text, pinned = checked(text), checked_pins(pinned or {})
        [(_, requests)] = self._in_context([(text, self._requests(text, pos))])
        if tokens := self._tokens_with_blanks(text):
            pinned = pins_among_words(pinned, tokens)
        requests = with_pins(requests, pinned, self.labels)
        return self._one_result(text, self._answers(requests, n_best, min_confidence), n_best)

    def tag_many(
        self, texts: Iterable[Text], *, n_best: int = 0, min_confidence: float = 0.0
    ) -> Iterator[Tagged]:
        """`tag` for each text, in order, in batches and constant memory. A missing one is empty."""
        chunk: list[_Asked] = []
        held = 0
        texts = iterable(texts, "a list of texts")
        given = (checked([] if is_missing(text) else text) for text in texts)
        asked = ((text, self._requests(text)) for text in given)
        for text, requests in self._in_context(asked):
            chunk.append((text, requests))
            held += 1 + sum(len(request.sentence) for request in requests)
            if held >= _CHUNK_TOKENS:
                yield from self._tag_chunk(chunk, n_best, min_confidence)
                chunk, held = [], 0
        yield from self._tag_chunk(chunk, n_best, min_confidence)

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
        given_pos = [pos] * len(sentences)
        if pos is None and self.needs_pos and is_doc(text):
            given_pos = pos_of_doc(text, sentences, pos_tags_of(self))
        requests = list(map(partial(request_for, characters=characters), sentences, given_pos))
        requests = [request for request in requests if request.sentence.words]
        if requests and not isinstance(text, Sentence):
            opening = replace(requests[0].sentence, opens_document=True)
            requests[0] = requests[0]._replace(sentence=opening)
        for request in requests if self.needs_pos else ():
            tags = request.sentence.pos or ()
            # A word or two may well have rare tags.
            if not tags or (len(tags) > 2 and set(self._lexicon.ids("pos", tags)) == {UNKNOWN}):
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

    def _tag_chunk(self, chunk: list[_Asked], n_best: int, least: float) -> Iterator[Tagged]:
        answers = iter(self._answers([each for _, own in chunk for each in own], n_best, least))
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

    def _answers(self, requests: list[Request], n_best: int, least: float = 0.0) -> list[Tagged]:
        if n_best not in range(MAX_N_BEST + 1):
            raise InputError(f"n_best must be from 0 to {MAX_N_BEST}, got {n_best!r}.")
        if not 0 <= least <= 1:
            raise InputError(f"The least confidence is from 0 to 1, such as 0.8; got {least!r}.")
        if least and (not self.scheme or self.config.task == "segmentation"):
            raise InputError("This tagger labels every word, so a least confidence drops nothing.")
        answers: dict[int, Tagged] = {}
        joiner = "" if self.config.task == "segmentation" else " "
        for indexes, solution in self._solutions(requests, n_best) if requests else ():
            own = [requests[index] for index in indexes]
            decoded = decode(solution, own, self._tagset, joiner, least)
            answers.update(zip(indexes, decoded, strict=True))
        return [answers[index] for index in range(len(requests))]

    def _as_read(self, requests: list[Request]) -> list[Sentence]:
        return [normalised(request.sentence, self._lexicon.form) for request in requests]

    @abstractmethod
    def _solutions(self, requests: list[Request], n_best: int) -> Solutions:
        """Each batch's, given its pins, with the indexes of its requests."""


def pos_tags_of(tagger: BaseTagger) -> list[str]:
    """Those that it was trained to read, the commonest first."""
    return tagger._lexicon.vocabularies.get("pos", [])


def sentences_of(tagger: BaseTagger, lines: Iterable[str]) -> Iterator[list[Token]]:
    """Raw text, cut as this tagger cuts it."""
    if tagger.needs_pos:
        raise InputError(
            "This tagger reads POS tags, which bare text lacks. Give it tokens with their "
            "tags: tag(words, pos=...), or a token file with a POS column."
        )
    characters, digits = tagger.config.task == "segmentation", tagger.config.split_digits
    options = {"characters": characters, "split_digits": digits}
    return tokenise(lines, language=tagger.language, cutting=cutting_of(tagger), **options)


def cutting_of(tagger: BaseTagger) -> Cutting:
    """How it cuts raw text, unless it cannot."""
    if (cutting := tagger._cutting).missed:
        raise InputError(
            f"This tagger cannot take raw text: {cutting.missed:.0%} of the words would be cut "
            "otherwise than in its training data. Give it tokens, as a list or a token file. A "
            "tagger trained on the same data with --task segmentation finds them."
        )
    return cutting


def _raw_text(text: Any) -> str | None:
    return text if isinstance(text, str) else text.doc.text if is_doc(text) else None
