"""What a user hands to a tagger, checked and cut into sentences."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, NamedTuple
from unicodedata import normalize

import numpy as np

from workbench.data.passages import passage_of
from workbench.data.sentence import MAX_SENTENCE_TOKENS, Sentence
from workbench.data.text import Token, count_words, is_a_sentence
from workbench.errors import InputError
from workbench.tagging.blanks import has_blanks, is_blank

_MOST_WORDS_IN_A_TOKEN = 6


class Request(NamedTuple):
    """One sentence to tag."""

    sentence: Sentence
    offsets: list[tuple[int, int]] | None
    pinned: Mapping[int, str] = {}


def iterable(items: Any, expected: str) -> Iterable[Any]:
    """Refuse what cannot be looped over, and what would give its keys or its letters."""
    keyed = isinstance(items, Mapping) or hasattr(items, "columns")
    if keyed or is_doc(items) or isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise InputError(f"Expected {expected}, got {type(items).__name__} {items!s:.40}.")
    return items


def is_doc(text: Any) -> bool:
    """Whether it is a spaCy `Doc` or `Span`, without the seconds that importing spaCy takes."""
    return type(text).__module__ in ("spacy.tokens.doc", "spacy.tokens.span")


def pos_of_doc(doc: Any, sentences: Iterable[Sequence[Token]], known: Iterable[str]) -> list[Any]:
    """Each sentence's fine tags or its coarse ones: the kind that the tagger knows more of."""
    kinds = ({t.idx: t.tag_ for t in doc}, {t.idx: t.pos_ for t in doc})
    tags = max(kinds, key=lambda own: len({*own.values()}.intersection(known)))
    found = ([tags[token.start] for token in tokens] for tokens in sentences)
    return [own if any(own) else None for own in found]


def is_missing(text: Any) -> bool:
    """Whether it is what a table holds in an empty cell."""
    is_nan = isinstance(text, float | np.floating) and np.isnan(text)
    return text is None or is_nan or type(text).__name__ == "NAType"


def checked(text: Any) -> Any:
    """Raw text, a `Sentence` or a `Doc` as it is; tokens as a list, unless they are sentences."""
    if isinstance(text, str | Sentence) or is_doc(text):
        return text
    tokens = list(iterable(text, "a text or a list of tokens"))
    strings = [token for token in tokens if isinstance(token, str)]
    # Most tokens are plainly one word, and spare the patterns' time.
    doubtful = [
        token for token in strings if not (token.isascii() and token.isalnum()) and token[1:]
    ]
    sizes = [count_words(token) for token in doubtful]
    # A table's column holds texts more often than a list does, so it gets no benefit of the doubt.
    most = 1 if hasattr(text, "dtype") else _MOST_WORDS_IN_A_TOKEN
    mostly_long = len(strings) > 1 and 2 * sum(size > 2 for size in sizes) >= len(strings)
    if mostly_long or max(sizes, default=0) > most or any(map(is_a_sentence, doubtful)):
        raise InputError(
            "These tokens look like sentences. For several texts, use tag_many. If they are one "
            f"sentence's tokens, give {'a list' if most == 1 else 'a Sentence'} of them."
        )
    return tokens


def checked_pins(pinned: Any) -> Mapping[int, str]:
    if not (isinstance(pinned, Mapping) and all(isinstance(i, Integral) for i in pinned)):
        raise InputError(f"pinned maps a word's index to its label, as {{0: 'O'}}; got {pinned!r}.")
    return pinned


def request_for(tokens: Any, pos: Sequence[str] | None, *, characters: bool) -> Request:
    """`characters`: the tagger is a segmenter, and reads the tokens' characters."""
    given, offsets = Sentence((), ()), []
    if isinstance(tokens, Sentence):
        given, tokens, pos = tokens, tokens.words, tokens.pos if pos is None else pos
        if (passage := passage_of(given)) and not (characters and passage.tokenised):
            offsets = list(passage.offsets)
    elif not characters and has_blanks(tokens):
        tokens = [token for token in tokens if not is_blank(token)]
    words = tuple(tokens)
    if set(map(type, words)) - {str}:
        offsets += [(token.start, token.end) for token in words if isinstance(token, Token)]
        words = tuple(token.text if isinstance(token, Token) else token for token in words)
        for word in (word for word in words if not isinstance(word, str)):
            got = f"{type(word).__name__} {word!r}"
            raise InputError(f"A token must be a string, got {got}. For sentences, tag_many.")
    if characters and not offsets:
        words, pos = tuple(normalize("NFC", "".join(words)).replace(" ", "")), None
    if len(words) > MAX_SENTENCE_TOKENS:
        raise InputError(
            f"A sentence has {len(words):,} tokens, and the limit is {MAX_SENTENCE_TOKENS:,}. "
            "Split it into sentences."
        )
    tags = None if pos is None else tuple(iterable(pos, "a POS tag for each word"))
    return Request(
        replace(given, words=words, labels=("",) * len(words), pos=tags), offsets or None
    )


def with_pins(
    requests: list[Request], pinned: Mapping[int, str], labels: Collection[str]
) -> list[Request]:
    """Deal out pins, which count words from the start of the text, to their sentences."""
    words = sum(len(request.sentence) for request in requests)
    for index, label in pinned.items():
        if not 0 <= index < words:
            raise InputError(f"Cannot pin word {index}: the text has {words} words.")
        if label not in labels:
            raise InputError(f"Cannot pin {label!r}. Choose from: {', '.join(labels)}.")
    dealt, start = [], 0
    for request in requests:
        end = start + len(request.sentence)
        own = {index - start: label for index, label in pinned.items() if start <= index < end}
        dealt.append(request._replace(pinned=own))
        start = end
    return dealt
