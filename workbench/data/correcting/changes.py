"""What a sentence's new labels change in its file: tags as it spells them, or spans by offsets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from workbench.data.reading.base import RawSentence
from workbench.data.reading.dialects import are_brackets
from workbench.data.reading.offsets import Mark, Marked, is_doubtful, ranges_of
from workbench.data.reading.splits import Split
from workbench.data.schemes import SpanRange, convert, to_spans


class Edit(NamedTuple):
    """Of a file's text."""

    start: int
    end: int
    text: str


class Change(NamedTuple):
    """Of one sentence. It has `labels` or `marks`, as its file does."""

    record: RawSentence
    labels: Sequence[str] = ()
    marks: Sequence[tuple[Mark | None, Mark | None]] = ()
    """Each span as it was and as it is to be. A new one's quote is its text."""


def changes_of(
    split: Split,
    corrected: Mapping[int, Sequence[str]],
    names: Sequence[str],
    counting: str,
) -> Iterator[Change]:
    """`names` are those of any integer tags, and `counting` is the file's way with offsets."""
    records = split.records
    written = {label for record in records for label in record.labels or ()}
    scheme = split.scheme and ("bioes" if are_brackets(list(written)) else split.scheme)

    def tags(labels: Sequence[str]) -> list[str]:
        return convert(labels, scheme) if scheme else list(labels)

    pairs = Counter(
        pair
        for record, sentence in zip(records, split.sentences, strict=True)
        for pair in zip(tags(sentence.labels), record.labels or (), strict=False)
    )
    spellings = {name: str(number) for number, name in enumerate(names)}
    spellings |= dict(sorted(pairs, key=lambda pair: (pair[0] == pair[1], pairs[pair])))
    for number, labels in sorted(corrected.items()):
        record, old = records[number], split.sentences[number].labels
        if isinstance(record.source, Marked):
            yield Change(record, marks=_marks(record, to_spans(old), to_spans(labels), counting))
            continue
        before, after = tags(old), tags(labels)
        # An ill-formed tag stays as it is, unless a change beside it would give it another sense.
        least = [x if a == b else b for x, a, b in zip(old, before, after, strict=True)]
        if tags(least) != after:
            before = list(old)
        rows = zip(record.labels or (), before, after, strict=True)
        yield Change(record, [own if a == b else _spelt(b, spellings) for own, a, b in rows])


def counting_of(split: Split, otherwise: str) -> str:
    """As most of the records do whose spans show it."""
    items = (record.source for record in split.records if isinstance(record.source, Marked))
    shown = Counter(
        item.counting or "characters"
        for item in {id(item.marks): item for item in items}.values()
        if item.counting not in (None, "characters") or is_doubtful(item)
    )
    return max(shown, key=shown.__getitem__, default=otherwise)


def _spelt(label: str, spellings: Mapping[str, str]) -> str:
    """One that the file lacks is spelt like another, if possible one with its letter."""
    tags = [other for other in spellings if other[2:] and other[1] == label[1:2] == "-"]
    if label in spellings or not tags:
        return spellings.get(label, label)
    model = min(tags, key=lambda other: other[0] != label[0])
    around = spellings[model].split(model[2:])
    return label[2:].join(part.replace(model[0], label[0]) for part in around)


def _marks(
    record: RawSentence, old: list[SpanRange], new: list[SpanRange], usual: str
) -> list[tuple[Mark | None, Mark | None]]:
    """A span that only moves, or gets another type, keeps its mark and all that hangs on it."""
    item: Marked = record.source
    words = (
        record.passage.offsets if record.passage else [(i, i + 1) for i in range(len(item.text))]
    )
    counting = item.counting or "characters"
    ranges = ranges_of(item, counting)
    if counting == "characters" and ranges_of(item, usual) == ranges:
        counting = usual  # its own spans do not show how it counts, so the other records decide

    def as_mark(span: SpanRange) -> Mark:
        start, end = words[span.start][0], words[span.end - 1][1]
        first, last = (_counted(item.text[:edge], counting) for edge in (start, end))
        last -= counting == "inclusive"
        return Mark(item.line, first, last, span.type, item.text[start:end])

    marked = {mark[1:4] for mark in item.marks}  # some of which a longer span may have hidden
    added = [span for span in new if span not in old and as_mark(span)[1:4] not in marked]
    pairs: list[tuple[Mark | None, Mark | None]] = []
    for span in (span for span in old if span not in new):
        heir = next((s for s in added if s.start < span.end and span.start < s.end), None)
        added = [other for other in added if other != heir]
        start, end = words[span.start][0], words[span.end - 1][1]
        for mark, at in zip(item.marks, ranges, strict=True):
            # Of two types for the very same words, only one was shown. Both were decided on.
            if at and at[0] <= start and end <= at[1]:
                was = mark._replace(quote=item.text[at[0] : at[1]])
                if mark.type == span.type:
                    pairs.append((was, as_mark(heir) if heir else None))
                elif span._replace(type=mark.type) not in new:
                    pairs.append((was, None))
    return [*pairs, *((None, as_mark(span)) for span in added)]


def _counted(text: str, counting: str) -> int:
    size = len(text.encode("utf-16-le")) // 2 if "utf-16" in counting else len(text)
    return size - text.count("\r\n") * ("no-cr" in counting)
