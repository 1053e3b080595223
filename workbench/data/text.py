"""Raw text to sentences of tokens that keep their character offsets."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

from workbench.data.sentence import MAX_SENTENCE_TOKENS

# Chinese and Japanese put no spaces between words, so their characters and signs stand alone.
_UNSPACED = r"\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uffef\U00020000-\U0003ffff"
# spaCy gets a few hundred words at a time, and no long unbroken run, which takes it quadratic time.
_PIECES = re.compile(
    rf"(?P<whole>[{_UNSPACED}]|[^\s{_UNSPACED}]{{200,}})"
    rf"|(?:[^\s{_UNSPACED}]{{1,199}}+(?![^\s{_UNSPACED}])\s*){{1,500}}"
)
_ENDS_SENTENCE = re.compile(r"[.!?]+|[。！？।؟]+")
_HASHTAG = re.compile(r"#[^\W\d]\w*")
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # left by cutting an emoji; spaCy fails on it
_INSIDE_EMOJI = re.compile(r"(?<=\u200d)|[\u200d\ufe0f\U0001f3fb-\U0001f3ff]")
_CLOSERS = frozenset("\"')]}’”»」』）")
# For these languages spaCy needs a separate segmenter, so its language-neutral rules serve.
_NEEDS_SEGMENTER = ("ja", "ko", "th", "vi", "zh")


class Token(NamedTuple):
    text: str
    start: int
    end: int  # exclusive


@cache
def _pipeline(language: str | None) -> Any:
    import spacy

    try:
        pipeline = spacy.blank("xx" if language in _NEEDS_SEGMENTER else language or "en")
    except ImportError:
        pipeline = spacy.blank("xx")
    tokenizer: Any = pipeline.tokenizer
    tokenizer.token_match = tokenizer.token_match or _HASHTAG.fullmatch
    return pipeline


def _words(line: str, language: str | None) -> Iterator[tuple[int, int]]:
    for match in _PIECES.finditer(line):
        if match["whole"]:
            yield match.span()
            continue
        pipeline = _pipeline(language)
        with pipeline.memory_zone():  # or its vocabulary would grow with the input
            found = [(t.idx, len(t)) for t in pipeline.tokenizer(match[0]) if not t.is_space]
        for start, length in found:
            yield match.start() + start, match.start() + start + length


def _whole_emoji(ranges: Iterable[tuple[int, int]], line: str) -> list[tuple[int, int]]:
    """Undo spaCy's cuts at the joiners, selectors and skin tones inside an emoji."""
    joined: list[tuple[int, int]] = []
    for start, end in ranges:
        if joined and joined[-1][1] == start and _INSIDE_EMOJI.match(line, start):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def tokenise(
    lines: Iterable[str], *, language: str | None = None, characters: bool = False
) -> Iterator[list[Token]]:
    """Stream sentences. Offsets count from the start of the first line, line ends included."""
    offset = 0
    for whole in lines:
        for line in whole.splitlines(keepends=True):
            clean = _HALF_CHARACTER.sub("\ufffd", line.replace("\ufeff", " "))
            if characters:
                ranges: Iterable[tuple[int, int]] = (m.span() for m in re.finditer(r"\S", clean))
            else:
                ranges = _whole_emoji(_words(clean, language), clean)
            tokens = (Token(line[a:b], offset + a, offset + b) for a, b in ranges)
            yield from _sentences(tokens, characters)
            offset += len(line)


def _sentences(tokens: Iterable[Token], characters: bool) -> Iterator[list[Token]]:
    sentence: list[Token] = []
    ended = False
    for token in tokens:
        # Among bare characters, a full stop may as well be a decimal point.
        stop = bool(_ENDS_SENTENCE.fullmatch(token.text)) and not (characters and token.text == ".")
        trails = ended and (stop or (token.text in _CLOSERS and token.start == sentence[-1].end))
        if (ended and not trails) or len(sentence) == MAX_SENTENCE_TOKENS:
            yield sentence
            sentence = []
        sentence.append(token)
        ended = stop or trails
    if sentence:
        yield sentence
