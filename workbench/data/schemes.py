"""Span tags to spans and back, in IOB1, IOB2, IOE1, IOE2, BIOES, BILOU and BMES.

Every tag is first given a role, in BIOES's letters, so one decoder reads all the schemes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, pairwise, repeat
from typing import NamedTuple

from workbench.errors import unknown_name

# The letter of a span's first, middle, last and only token.
SCHEMES = {"iob1": "IIII", "iob2": "BIIB", "ioe1": "IIII", "ioe2": "IIEE"}
SCHEMES |= {"bioes": "BIES", "bilou": "BILU", "bmes": "BMES"}
_ROLES = {"M": "I", "L": "E", "U": "S", "?": "O"}
# A type opens with a letter or digit, so POS tags such as `S--` are not span tags.
_TYPED_TAG = re.compile(r"([BIESMLU])[-_](\w.*)", re.IGNORECASE)
_SPECIAL = re.compile(r"<.*>|\[.*\]|_*pad_*", re.IGNORECASE)
_STRAY = "!"
UNKNOWN_LABEL = "?"
"""The label of a word that nobody has labelled. It is in no span, and is no stray."""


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
    elif len(label) == 1 and label.upper() in "BIESMLUO?":
        letter, kind = label.upper(), ""
    else:
        return _Tag(_STRAY, "O", "")
    return _Tag(letter, _ROLES.get(letter, letter), kind)


def is_stray(label: str) -> bool:
    """Whether `label` is not `O`, `?` or a span tag."""
    return _parse(label).letter == _STRAY


def is_outside(label: str) -> bool:
    """Whether `label` puts its word in no span."""
    return _parse(label).role == "O"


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
    first, middle, last, only = tuple(_letters(scheme))
    labels = ["O"] * length
    previous = None
    for start, end, kind in sorted(spans):
        letters = only if end - start == 1 else first + middle * (end - start - 2) + last
        if scheme == "iob1" and previous == (start, kind):
            letters = "B" + letters[1:]
        if scheme == "ioe1" and previous == (start, kind):
            labels[start - 1] = "E" + labels[start - 1][1:]
        labels[start:end] = [f"{letter}-{kind}" for letter in letters] if kind else letters
        previous = (end, kind)
    return labels


def convert(labels: Sequence[str], scheme: str) -> list[str]:
    """Rewrite tags in `scheme`, repairing ill-formed spans and turning stray tags into `O`.

    Unknown labels stay, and a span that may run on into one is left open at that end.
    """
    if UNKNOWN_LABEL not in labels:
        return from_spans(to_spans(labels), len(labels), scheme)
    tags = from_spans(to_spans(labels), len(labels), scheme)
    first, middle, last, _ = tuple(_letters(scheme))
    for start, end, _ in to_spans(labels):
        before, after = open_ends(labels, start, end)
        letters = [tag[0] for tag in tags[start:end]]
        if after and scheme not in ("iob1", "ioe1"):
            letters[-1] = middle if letters[1:] else first
        if before:
            letters[0] = middle if letters[1:] or after else last
        tags[start:end] = [letter + tags[start][1:] for letter in letters]
    return [old if old == UNKNOWN_LABEL else new for old, new in zip(labels, tags, strict=True)]


def open_ends(labels: Sequence[str], start: int, end: int) -> tuple[bool, bool]:
    """Whether the span's tags let it run on into an unknown word before it, and after it."""
    return (
        UNKNOWN_LABEL in labels[max(0, start - 1) : start] and _parse(labels[start]).role in "IE",
        UNKNOWN_LABEL in labels[end : end + 1] and _parse(labels[end - 1]).role in "BI",
    )


def _moves(labels: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each label with the next. Beyond either end of a sentence stands an `O`."""
    return pairwise(("O", *labels, "O"))


def _is_open(previous: _Tag, tag: _Tag) -> bool:
    """Whether `previous` leaves open a span of `tag`'s type."""
    return previous.role in "BI" and previous.type == tag.type


def _may_follow(previous: _Tag, tag: _Tag, scheme: str | None) -> bool:
    if scheme is None:
        return True
    if scheme == "iob1":
        return tag.role != "B" or _is_open(previous, tag)
    if scheme == "iob2":
        return tag.role != "I" or _is_open(previous, tag)
    if scheme in ("ioe1", "ioe2"):  # the same two, read backwards
        goes_on = tag.role in "IE" and tag.type == previous.type
        return goes_on or previous.role != ("E" if scheme == "ioe1" else "I")
    return _is_open(previous, tag) if tag.role in "IE" else previous.role not in "BI"


@lru_cache(maxsize=8192)
def _is_proper(move: tuple[str, str], scheme: str) -> bool:
    previous, tag = map(_parse, move)
    follows = UNKNOWN_LABEL in move or _may_follow(previous, tag, scheme)
    between = "E" if scheme.startswith("ioe") else "B"  # the letter where two spans touch
    return follows and tag.letter in _letters(scheme) + between + "O" + _STRAY + UNKNOWN_LABEL


def ill_formed_spans(labels: Sequence[str], scheme: str) -> list[SpanRange]:
    """The spans of `to_spans` that `scheme` would have tagged otherwise."""
    if all(map(_is_proper, _moves(labels), repeat(scheme))):
        return []
    spans, proper = to_spans(labels), convert(labels, scheme)
    return [
        span
        for span in spans
        if any(_parse(labels[i]).letter != proper[i][0] for i in range(span.start, span.end))
    ]


def well_formed(labels: Sequence[str], scheme: str) -> list[str]:
    """The labels, with `O` for each span that is ill formed in `scheme`."""
    dropped = {at for start, end, _ in ill_formed_spans(labels, scheme) for at in range(start, end)}
    return ["O" if at in dropped else label for at, label in enumerate(labels)]


def are_span_tags(counts: Counter[str]) -> bool:
    """Whether labels with these counts mark spans, give or take a few strays."""
    tags = [(_parse(label), count) for label, count in counts.items() if label != UNKNOWN_LABEL]
    total = sum(count for _, count in tags)
    strays = sum(count for tag, count in tags if tag.letter == _STRAY)
    typed = sum(count for tag, count in tags if tag.type)
    if typed:
        return strays < typed and strays <= 0.2 * total
    # Bare letters are also POS tags in several treebanks, so they get less benefit of the doubt.
    letters = {tag.letter for tag, _ in tags}
    marks_spans = "B" in letters or letters in ({"O"}, {"I", "O"})
    return marks_spans and strays <= 0.05 * total


def _closed_scheme(counts: Counter[str]) -> str:
    """Which of the schemes that mark a span's end has most of these tags."""
    tags = [(_parse(label), count) for label, count in counts.items()]
    typed = any(tag.type for tag, _ in tags)
    return max(
        ("bioes", "bilou", "bmes") if typed else ("bmes", "bioes", "bilou"),
        key=lambda scheme: sum(count for tag, count in tags if tag.letter in SCHEMES[scheme]),
    )


def detect_scheme(label_sequences: Iterable[Sequence[str]]) -> str | None:
    """The scheme that most spans follow, or None where the labels are not span tags."""
    sequences = list(label_sequences)
    counts = Counter(chain.from_iterable(sequences))
    if not are_span_tags(counts):
        return None
    spans = closed = opened_inside = opened_apart = 0
    for move, count in Counter(chain.from_iterable(map(_moves, sequences))).items():
        previous, tag = map(_parse, move)
        closed += count * (tag.role in "ES")
        if tag.role in "BS" or (tag.role in "IE" and not _is_open(previous, tag)):
            spans += count
            opened_inside += count * (tag.role == "I" and previous.letter != UNKNOWN_LABEL)
            opened_apart += count * (tag.role == "B" and not _is_open(previous, tag))
    opened = sum(count for label, count in counts.items() if _parse(label).role in "BS")
    if 10 * opened < closed:
        return "ioe2" if 2 * closed > spans else "ioe1"
    if 2 * closed > spans:
        return _closed_scheme(counts)
    return "iob1" if opened_inside > opened_apart else "iob2"


def _name_spans(names: Sequence[str]) -> bool:
    """Whether a model's label names mark spans. Special ones, such as `<pad>`, may be many."""
    roles = {(tag.role, tag.type) for tag in map(_parse, names) if tag.type}
    continued = any(role in "IE" and ("B", kind) in roles for role, kind in roles)
    return continued or are_span_tags(Counter(n for n in names if not _SPECIAL.fullmatch(n)))


def legal_moves(labels: Sequence[str], scheme: str | None = None) -> LegalMoves:
    """Which of a model's labels may open a sentence, follow one another, and close it.

    With no `scheme` it is inferred from the labels, and all is legal unless they are span tags.
    """
    tags = [_parse(label) for label in labels]
    if scheme is not None:
        _letters(scheme)
    elif _name_spans(labels):
        roles = {tag.role for tag in tags}
        scheme = "bioes" if roles & {"E", "S"} else "iob2" if "B" in roles else "iob1"
        scheme = "ioe2" if "E" in roles and roles.isdisjoint("BS") else scheme

    outside = _parse("O")
    return LegalMoves(
        first=[_may_follow(outside, tag, scheme) for tag in tags],
        transitions=[[_may_follow(previous, tag, scheme) for tag in tags] for previous in tags],
        last=[_may_follow(tag, outside, scheme) for tag in tags],
    )
