"""Raw text to sentences of tokens that keep their character offsets."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from typing import Any, Literal, NamedTuple
from unicodedata import is_normalized, normalize

import regex

from workbench.data.cutting import AS_THE_LANGUAGE, RUN_ON_LETTER, Cutting, Range
from workbench.data.sentence import MAX_SENTENCE_TOKENS, Sentence

# Chinese and Japanese put no spaces between words, so their characters and signs stand alone.
_UNSPACED = r"\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\uff01-\uffef\U00020000-\U0003ffff"
# So do the full stops of other scripts, which the rules of one language may not know.
_ALONE = rf"[{_UNSPACED}[\p{{Sentence_Terminal}}--[.!?]]]"
_OTHER = rf"[^\s\x1c-\x1f{_ALONE}]"
# spaCy gets a few hundred words at a time, and no long unbroken run, which takes it quadratic time.
_PIECES = regex.compile(
    rf"(?V1)(?P<whole>{_ALONE}|{_OTHER}{{200,}})|(?:{_OTHER}{{1,199}}+(?!{_OTHER})\s*){{1,500}}"
)
_ONE_UNSPACED = re.compile(f"[{_UNSPACED}]")
_RUN_ON = r"\p{Line_Break=Complex_Context}"
_WORD = regex.compile(rf"[^\s{_UNSPACED}{_RUN_ON}]+|[{_UNSPACED}]{{1,8}}|{_RUN_ON}{{1,16}}")
_WHOLE_SENTENCE = regex.compile(rf"(\S\s+\S+\s.*|[{_UNSPACED}]{{2}})\p{{Sentence_Terminal}}\s*$")
_DIGIT_EDGE = re.compile(r"(?<=\d)(?=[^\W\d_])|(?<=[^\W\d_])(?=\d)")
_LINE_ENDS = re.compile(r"[\r\n]\s*")
_ENDS_SENTENCE = regex.compile(r"\p{Sentence_Terminal}+")
_HALF = re.compile("[\ud800-\udfff]")  # of an emoji that was cut in two, which no tokeniser takes
_HASHTAG = re.compile(r"#[^\W\d]\w*")
_HALF_CHARACTER = re.compile(r"[\ud800-\udfff]")  # left by cutting an emoji; spaCy fails on it
_SIGN = regex.compile(r"\X")  # what a reader sees as one: a letter with its accents, an emoji
_CLOSERS = frozenset("\"')]}’”»」』）")
# For these languages spaCy needs a separate segmenter, so its language-neutral rules serve.
_NEEDS_SEGMENTER = ("ja", "ko", "th", "vi", "zh")

Form = Literal["NFC", "NFD"]


class Token(NamedTuple):
    text: str
    start: int
    end: int  # exclusive


def normalised(sentence: Sentence, form: Form = "NFC") -> Sentence:
    """Models read one of Unicode's spellings of é, so that all of them get the same labels."""
    if is_normalized(form, text := " ".join(sentence.words)) and not _HALF.search(text):
        return sentence
    words = (normalize(form, _HALF.sub("\ufffd", word)) for word in sentence.words)
    return replace(sentence, words=tuple(words))


def is_unspaced(word: str) -> bool:
    """Whether it is one character of a script that puts no spaces between words."""
    return bool(_ONE_UNSPACED.fullmatch(word))


def count_words(text: str) -> int:
    """Roughly: where there are no spaces, by the length of a long word."""
    return len(_WORD.findall(text))


def is_a_sentence(text: str) -> bool:
    """Whether it has a few words and then a full stop."""
    return bool(_WHOLE_SENTENCE.search(text[-200:]))


def written(words: Sequence[str], *, spaced: bool = False) -> tuple[str, list[Range]]:
    """Words as a line of text, with their places. Unless `spaced`, the script sets the spaces."""
    parts, places, end = [], [], 0
    for before, word in pairwise(("", *words)):
        touching = not spaced and _runs_on(before[-1:]) and _runs_on(word[:1])
        parts.append(" " * (bool(before) and not touching) + word)
        end += len(parts[-1])
        places.append((end - len(word), end))
    return "".join(parts), places


def _runs_on(character: str) -> bool:
    return is_unspaced(character) or bool(RUN_ON_LETTER.match(character))


def unwrapped(text: str) -> str:
    """Spaces for the line ends within paragraphs, so that all offsets stay."""
    return _LINE_ENDS.sub(lambda m: m[0] if f"{m[0]}.".splitlines()[2:] else " " * len(m[0]), text)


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


def _composed(line: str, characters: bool) -> tuple[str, dict[int, int]]:
    """The line in NFC, and for each place where that may be cut, the same place in the line."""
    signs, cuts, here, there = [], {0: 0}, 0, 0
    for sign in (sign for run in re.split(r"(\s)", line) for sign in _SIGN.findall(run)):
        signs.append(composed := normalize("NFC", sign))
        if characters and composed == sign:  # a segmenter labels each mark, as in Thai
            cuts.update((here + step, there + step) for step in range(len(sign)))
        here, there = here + len(composed), there + len(sign)
        cuts[here] = there
    return "".join(signs), cuts


def token_ranges(
    line: str,
    language: str | None,
    *,
    characters: bool = False,
    split_digits: bool = False,
    cutting: Cutting = AS_THE_LANGUAGE,
) -> Iterator[Range]:
    """Where the line's tokens are. They are found in its NFC form, and hold whole signs."""
    line = _HALF_CHARACTER.sub("\ufffd", line.replace("\ufeff", " "))
    line, cuts = (line, None) if line.isascii() else _composed(line, characters)
    found: Iterable[Range]
    found = (m.span() for m in re.finditer(r"\S", line)) if characters else _words(line, language)
    if split_digits:
        inside = partial(_DIGIT_EDGE.finditer, line)
        edges = ([a, *(edge.start() for edge in inside(a + 1, b)), b] for a, b in found)
        found = (piece for own in edges for piece in pairwise(own))
    found = cutting.recut(line, found)
    if cuts is None:
        yield from found
        return
    opened = 0
    for start, end in found:
        opened = cuts.get(start, opened)
        if end in cuts:
            yield opened, cuts[end]


def tokenise(
    lines: Iterable[str],
    *,
    language: str | None = None,
    characters: bool = False,
    split_digits: bool = False,
    cutting: Cutting = AS_THE_LANGUAGE,
    offset: int = 0,
) -> Iterator[list[Token]]:
    """Stream sentences. The first line starts at `offset`, and line ends count."""
    characters = characters or cutting.characters
    ranges = partial(
        token_ranges, language=language, characters=characters, split_digits=split_digits
    )
    for whole in lines:
        for line in whole.splitlines(keepends=True):
            own = ranges(line, cutting=cutting)
            tokens = (Token(line[a:b], offset + a, offset + b) for a, b in own)
            stops = set()
            if cutting.keeps_stops:  # the language's rules still know one from an abbreviation's
                stops = {
                    offset + b for a, b in ranges(line) if _ENDS_SENTENCE.fullmatch(line, a, b)
                }
            yield from _sentences(tokens, characters, stops)
            offset += len(line)


def doc_sentences(doc: Any) -> Iterator[list[Token]]:
    """The tokens of a spaCy `Doc` or `Span` but for white space, in its sentences if it has any."""
    marked = doc.doc.has_annotation("SENT_START")
    runs: list[list[Token]] = [[]]
    for token in doc:
        if token.is_sent_start if marked else token.is_space and _LINE_ENDS.search(token.text):
            runs.append([])
        if token.text.strip():
            runs[-1].append(Token(token.text, token.idx, token.idx + len(token)))
    for run in filter(None, runs):
        yield from [run] if marked else _sentences(run, False)


def _sentences(
    tokens: Iterable[Token], characters: bool, stops: Container[int] = ()
) -> Iterator[list[Token]]:
    """A token that ends at one of `stops` holds a full stop."""
    sentence: list[Token] = []
    ended = False
    for token in tokens:
        # Among bare characters, or after a digit in Japanese, it may as well be a decimal point.
        after_digit = token.text == "．" and bool(sentence) and sentence[-1].text.isdigit()
        point = after_digit or (characters and token.text == ".")
        stop = token.end in stops or (bool(_ENDS_SENTENCE.fullmatch(token.text)) and not point)
        closes = token.text in _CLOSERS and bool(sentence) and token.start == sentence[-1].end
        trails = ended and (closes or (stop and token.end not in stops))
        if (ended and not trails) or len(sentence) == MAX_SENTENCE_TOKENS:
            yield sentence
            sentence = []
        sentence.append(token)
        ended = stop or trails
    if sentence:
        yield sentence
