"""Span tags to spans and back, in IOB1, IOB2, BIOES, BILOU and BMES.

Every tag is first given a role, in BIOES's letters, so one decoder reads all five schemes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from workbench.errors import unknown_name

# The letter of a span's first, middle, last and only token.
SCHEMES = {"iob1": "IIII", "iob2": "BIIB", "bioes": "BIES", "bilou": "BILU", "bmes": "BMES"}
_ROLES = {"M": "I", "L": "E", "U": "S"}
# A type opens with a letter or digit, so POS tags such as `S--` are not span tags.
_TYPED_TAG = re.compile(r"([BIESMLU])[-_](\w.*)", re.IGNORECASE)
_STRAY = "?"


class SpanRange(NamedTuple):
    start: int
    end: int  # exclusive
    type: str  # "" for bare tags, as in segmentation


class LegalMoves(NamedTuple):
    first: list[bool]
    transitions: list[list[bool]]  # previous label, then next
    last: list[bool]


class _Tag(NamedTuple):
    letter: str
    role: str
    type: str


@lru_cache(maxsize=8192)
def _parse(label: str) -> _Tag:
    if match := _TYPED_TAG.fullmatch(label):
        letter, kind = match[1].upper(), match[2]
    elif len(label) == 1 and label.upper() in "BIESMLUO":
        letter, kind = label.upper(), ""
    else:
        return _Tag(_STRAY, "O", "")
    return _Tag(letter, _ROLES.get(letter, letter), kind)


def is_stray(label: str) -> bool:
    """Whether `label` is neither `O` nor a span tag."""
    return _parse(label).letter == _STRAY


def _letters(scheme: str) -> str:
    if scheme not in SCHEMES:
        raise unknown_name("tag scheme", scheme, SCHEMES)
    return SCHEMES[scheme]


def to_spans(labels: Sequence[str]) -> list[SpanRange]:
    """Read spans as conlleval does: a tag that cannot continue a span opens one."""
    spans = []
    start, open_type = 0, None
    for position, (_, role, kind) in enumerate(map(_parse, labels)):
        if open_type is not None and (role not in "IE" or kind != open_type):
            spans.append(SpanRange(start, position, open_type))
            open_type = None
        if open_type is None and role != "O":
            start, open_type = position, kind
        if role in "ES":
            spans.append(SpanRange(start, position + 1, kind))
            open_type = None
    if open_type is not None:
        spans.append(SpanRange(start, len(labels), open_type))
    return spans


def from_spans(spans: Iterable[tuple[int, int, str]], length: int, scheme: str) -> list[str]:
    """Tag `length` tokens with spans that do not overlap."""
    first, middle, last, only = _letters(scheme)
    labels = ["O"] * length
    previous = None
    for start, end, kind in sorted(spans):
        letters = only if end - start == 1 else first + middle * (end - start - 2) + last
        if scheme == "iob1" and previous == (start, kind):
            letters = "B" + letters[1:]
        labels[start:end] = [f"{letter}-{kind}" for letter in letters] if kind else letters
        previous = (end, kind)
    return labels


def convert(labels: Sequence[str], scheme: str) -> list[str]:
    """Rewrite tags in `scheme`, repairing ill-formed spans and turning stray tags into `O`."""
    return from_spans(to_spans(labels), len(labels), scheme)


def ill_formed_spans(labels: Sequence[str], scheme: str) -> list[SpanRange]:
    """The spans of `to_spans` that `scheme` would have tagged otherwise."""
    spans = to_spans(labels)
    proper = from_spans(spans, len(labels), scheme)
    if proper == list(labels):
        return []
    return [
        span
        for span in spans
        if any(_parse(labels[i]).letter != proper[i][0] for i in range(span.start, span.end))
    ]


def strict_spans(labels: Sequence[str], scheme: str) -> list[SpanRange]:
    """Only the spans that are well formed in `scheme`."""
    ill_formed = set(ill_formed_spans(labels, scheme))
    return [span for span in to_spans(labels) if span not in ill_formed]


def are_span_tags(counts: Counter[str]) -> bool:
    """Whether labels with these counts mark spans, give or take a few strays."""
    tags = [(_parse(label), count) for label, count in counts.items()]
    strays = sum(count for tag, count in tags if tag.letter == _STRAY)
    typed = sum(count for tag, count in tags if tag.type)
    if typed:
        return strays < typed and strays <= 0.2 * counts.total()
    # Bare letters are also POS tags in several treebanks, so they get less benefit of the doubt.
    letters = {tag.letter for tag, _ in tags}
    marks_spans = "B" in letters or letters in ({"O"}, {"I", "O"})
    return marks_spans and strays <= 0.05 * counts.total()


def _closed_scheme(tags: Counter[_Tag]) -> str:
    """Which of the schemes that mark a span's end has most of these tags."""
    bare = not any(tag.type for tag in tags)
    return max(
        ("bmes", "bioes", "bilou") if bare else ("bioes", "bilou", "bmes"),
        key=lambda scheme: sum(n for tag, n in tags.items() if tag.letter in SCHEMES[scheme]),
    )


def detect_scheme(label_sequences: Iterable[Sequence[str]]) -> str | None:
    """The scheme that most spans follow, or None where the labels are not span tags."""
    sequences = list(label_sequences)
    if not are_span_tags(Counter(chain.from_iterable(sequences))):
        return None
    tags = Counter(map(_parse, chain.from_iterable(sequences)))
    spans = closed = opened_inside = opened_apart = 0
    for labels in sequences:
        previous = None
        for start, end, kind in to_spans(labels):
            spans += 1
            closed += _parse(labels[end - 1]).role in "ES"
            if _parse(labels[start]).role == "I":
                opened_inside += 1
            elif previous != (start, kind):
                opened_apart += 1
            previous = (end, kind)
    if 2 * closed > spans:
        return _closed_scheme(tags)
    return "iob1" if opened_inside > opened_apart else "iob2"


def legal_moves(labels: Sequence[str], scheme: str | None = None) -> LegalMoves:
    """Which of a model's labels may open a sentence, follow one another, and close it.

    With no `scheme` it is inferred from the labels, and all is legal unless they are span tags.
    """
    tags = [_parse(label) for label in labels]
    if scheme is not None:
        _letters(scheme)
    elif are_span_tags(Counter(labels)):
        roles = {tag.role for tag in tags}
        scheme = "bioes" if roles & {"E", "S"} else "iob2" if "B" in roles else "iob1"

    def may_follow(previous: _Tag, tag: _Tag) -> bool:
        same_type = previous.role in "BI" and previous.type == tag.type
        if scheme is None:
            return True
        if scheme == "iob1":
            return same_type or tag.role != "B"
        if scheme == "iob2":
            return same_type or tag.role != "I"
        return same_type if tag.role in "IE" else previous.role not in "BI"

    outside = _parse("O")
    return LegalMoves(
        first=[may_follow(outside, tag) for tag in tags],
        transitions=[[may_follow(previous, tag) for tag in tags] for previous in tags],
        last=[may_follow(tag, outside) for tag in tags],
    )
