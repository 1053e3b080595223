"""What the formats with offsets share in reading: how offsets count, and spans that overlap."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple
from unicodedata import normalize

from workbench.data.passages import cut_at_spans, labelled
from workbench.data.reading.base import Found, Note, RawSentence, left_out
from workbench.data.reading.lines import LineError, shown
from workbench.data.reading.options import COUNTINGS, Reading
from workbench.data.schemes import SpanRange
from workbench.data.sentence import Passage
from workbench.data.text import Token, is_unspaced, tokenise

DROPPED_SPANS = "overlapping spans dropped"
GAPS = "spans with gaps, read as a span a piece"
_EARLY_ENDS = "texts whose spans all stop a letter short (if ends count, give --offsets inclusive)"
ASTRAL = re.compile("[\U00010000-\U0010ffff]")  # two UTF-16 units each
_VISIBLE = re.compile(r"[^\s\ufeff](.*[^\s\ufeff])?", re.DOTALL)


class Mark(NamedTuple):
    """A span as a file gives it."""

    line: int
    start: int
    end: int
    type: str
    quote: str | None = None


class Marked(NamedTuple):
    line: int
    text: str
    marks: Sequence[Mark]
    id: Any = None
    counting: str | None = None
    tokens: Any = None  # the offsets of each sentence's words, if the file has them
    fields: Mapping[str, Any] | None = None


def read_marked(items: Iterable[Marked | RawSentence | Note], reading: Reading) -> Found:
    """Cut texts into sentences. At the first doubt, all the rest decide how offsets count."""
    rest, usual = iter(items), None
    while (item := next(rest, None)) is not None:
        if not isinstance(item, Marked):
            yield item
            continue
        if not (reading.labelled or item.tokens):  # a tagger cuts raw text in its own way
            passage = Passage(item.text, 0, len(item.text))
            yield RawSentence(item.line, [], None, None, passage, True, item.id)
            continue
        if (counting := item.counting or reading.offsets) == "tokens":
            raise LineError(item.line, "--offsets tokens is for records with a list of tokens.")
        if counting is None and any(mark.quote for mark in item.marks):
            counting = _as_quoted(item)
        if counting is None and is_doubtful(item):
            if usual is None:
                later = list(rest)
                usual, rest = _likeliest([item, *later]), iter(later)
            counting = usual
        if counting not in (None, "characters", item.counting, reading.offsets):
            yield Note(item.line, f"texts read as with --offsets {counting}")
        told = reading.offsets or any(mark.quote for mark in item.marks)
        if counting in (None, "characters") and not told and _end_early(item):
            yield Note(item.line, _EARLY_ENDS)
        yield from _sentences(item, counting or "characters", reading)


def ranges_of(item: Marked, counting: str) -> list[tuple[int, int] | None]:
    """Each mark in characters; None if it is beyond the text or inside a character."""
    places: Sequence[int | None] = range(len(item.text) + 1)
    halves = "utf-16" in counting and not item.text.isascii()
    if halves or ("no-cr" in counting and "\r\n" in item.text):
        units: list[int | None] = []
        for index, character in enumerate(item.text):
            if not ("no-cr" in counting and index and item.text[index - 1 : index + 1] == "\r\n"):
                units += [index, None] if halves and character > "\uffff" else [index]
        places = [*units, len(item.text)]
    found: list[tuple[int, int] | None] = []
    for _, start, end, *_ in item.marks:
        end += counting == "inclusive"
        a, b = (places[start], places[end]) if 0 <= start < end < len(places) else (None, None)
        found.append(None if a is None or b is None else (a, b))
    return found


def _bare(text: str) -> str:
    """Tools respell the white space of a quote. Label Studio writes a line end as `\\n`."""
    return re.sub(r"\s|\\n|\ufeff", "", normalize("NFC", text)).casefold()


def _misquoted(item: Marked, counting: str) -> list[Mark]:
    return [
        mark
        for mark, at in zip(item.marks, ranges_of(item, counting), strict=True)
        if not at or (mark.quote and _bare(mark.quote) != _bare(item.text[at[0] : at[1]]))
    ]


def _as_quoted(item: Marked) -> str:
    if counting := next((c for c in COUNTINGS if not _misquoted(item, c)), None):
        return counting
    line, start, end, _, quote = _misquoted(item, "characters")[0]
    raise LineError(
        line,
        f"the span from {start} to {end} is {shown(item.text[start:end])}, not {shown(quote)}. "
        "Mend it, or give --offsets characters to trust the offsets.",
    )


def is_doubtful(item: Marked) -> bool:
    odd = "\r\n" in item.text or ASTRAL.search(item.text)
    return bool(odd) and len({tuple(ranges_of(item, each)) for each in COUNTINGS[:-1]}) > 1


def _misfits(text: str, at: tuple[int, int] | None) -> float:
    """How many of a span's two edges are on white space or inside a word."""
    if at is None:
        return float("inf")
    pairs = (text[edge - 1 : edge + 1] for edge in at if 0 < edge < len(text))
    cuts = sum(pair.isalnum() and not any(map(is_unspaced, pair)) for pair in pairs)
    return cuts + text[at[0]].isspace() + text[at[1] - 1].isspace()


def _end_early(item: Marked) -> bool:
    pairs = zip(ranges_of(item, "characters"), ranges_of(item, "inclusive"), strict=True)
    return bool(item.marks) and all(
        _misfits(item.text, usual) and not _misfits(item.text, longer) for usual, longer in pairs
    )


def _likeliest(items: Sequence[Marked | RawSentence | Note]) -> str:
    """Characters if they fit best, or another counting if it alone fits every span."""
    doubtful = [i for i in items if isinstance(i, Marked) and not i.counting and is_doubtful(i)]
    results: dict[tuple[Any, ...], str] = {}
    for counting in COUNTINGS[:-1]:
        spans = tuple((i.text, at) for i in doubtful for at in ranges_of(i, counting))
        results.setdefault(spans, counting)
    scores = {name: sum(_misfits(*span) for span in spans) for spans, name in results.items()}
    best, second, *_ = sorted(scores, key=scores.__getitem__)
    if scores[best] == float("inf"):
        return "characters"  # whose error names the span
    if scores[best] < scores[second] and (best == "characters" or not scores[best]):
        return best
    raise LineError(
        doubtful[0].line,
        "tools count an emoji or a CRLF line end in different ways, and these spans do not show "
        f"which. Give --offsets {best} or --offsets {second}.",
    )


def _spans(
    item: Marked, counting: str, given: list[list[Token]]
) -> Iterator[tuple[SpanRange, int]]:
    """Each with its line, and without white space at its ends, unless that is in a given token."""
    starts, ends = ({token[side] for own in given for token in own} for side in (1, 2))
    for mark, at in zip(item.marks, ranges_of(item, counting), strict=True):
        if at is None or not mark.type[:1].isalnum():
            raise LineError(
                mark.line,
                f"{shown(list(mark[1:4]))} is not a span of these {len(item.text)} characters. "
                "Write [start, end, type], with the end exclusive and the type a name.",
            )
        if at[0] in starts and at[1] in ends:
            yield SpanRange(*at, mark.type), mark.line
        elif visible := _VISIBLE.search(item.text, *at):
            yield SpanRange(*visible.span(), mark.type), mark.line
        else:
            raise LineError(mark.line, "a span covers only white space. Mend its offsets.")


def disjoint(lines: dict[SpanRange, int], reading: Reading) -> tuple[list[SpanRange], list[Note]]:
    """Spans, each given with its line, in order and with no overlap; and a note for each lost."""
    ordered = sorted(lines)
    clash = next(((a, b) for a, b in pairwise(ordered) if b.start < a.end), None)
    if clash is None:
        return ordered, []
    if reading.overlaps is None:
        cure = "A token has one label: give --overlaps longest, or keep one of them."
        first, second = map(list, clash)
        raise LineError(lines[clash[1]], f"the spans {first} and {second} overlap. {cure}")
    kept: list[SpanRange] = []
    notes = []
    for span in sorted(lines, key=lambda span: (span.start - span.end, span.start)):
        place = bisect_left(kept, span)
        near = kept[max(0, place - 1) : place + 1]
        if any(other.start < span.end and span.start < other.end for other in near):
            notes.append(Note(lines[span], DROPPED_SPANS))
        else:
            kept.insert(place, span)
    return kept, notes


def tokens_at(text: str, offsets: Any) -> list[list[Token]] | None:
    """Sentences of tokens, if the offsets are in order and leave out only white space."""
    try:
        tokens = [[Token(text[a:b], a, b) for a, b in sentence] for sentence in offsets]
        edges = [0, *(edge for own in tokens for token in own for edge in token[1:]), len(text)]
        gaps = "".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
        fit = edges == sorted(edges) and all(own and all(t.text for t in own) for own in tokens)
    except (TypeError, ValueError):
        return None
    return tokens if fit and not gaps.replace("\ufeff", "").strip() else None


def _sentences(item: Marked, counting: str, reading: Reading) -> Found:
    given = tokens_at(item.text, item.tokens) or []
    spans, notes = disjoint(dict(_spans(item, counting, given)), reading)
    yield from notes
    if reading.offsets:
        yield from (Note(m.line, "spans that are misquoted") for m in _misquoted(item, counting))
    tokens = cut_at_spans(given or tokenise([item.text], split_digits=reading.split_digits), spans)
    yield from left_out(item.line, reading, "records with no text") if not tokens else ()
    whole = Passage(item.text, 0, len(item.text), tokenised=bool(given))
    for index, sentence in enumerate(labelled(whole, tokens, spans, "iob2")):
        record = RawSentence.of(item.line, sentence)
        own = {"id": item.id, "fields": item.fields, "source": item._replace(counting=counting)}
        yield record._replace(opens_document=not index, **own)
