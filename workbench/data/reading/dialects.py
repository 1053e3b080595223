"""Other ways to write span tags, put into the usual one."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

from workbench.data.reading.base import RawSentence
from workbench.data.reading.lines import LineError
from workbench.data.schemes import UNKNOWN_LABEL, are_span_tags, is_outside, is_stray

BRACKETS = re.compile(r"(?=.*[(*])((?:\([^\W\d][^()*]*)*)\*?(\)*)")
"""CoNLL-2012's: `(PER*` opens a span, `*)` closes it, and `(LOC)` does both."""
_SPELLINGS = (
    re.compile(r"(?P<letter>[BIESLU])[.:](?P<type>\w.*)"),
    re.compile(r"(?P<type>\w.*)[-_](?P<letter>[BIESMLU])", re.IGNORECASE),
)
_DOUBLED = re.compile(r"([BIESMLU])[-_](?:([BIESLU])[-_](\w.*)|O)")
_OUTSIDE = ("o", "other", "outside", "out", "none", "0", "_", "-", "--", "*")
_TYPE_NAME = re.compile(r"(?!(?i:pad)$)[^\W\d_]{2}[\w.-]*( [\w.-]+){0,3}")


def usual_tags(records: list[RawSentence], *, spans_wanted: bool) -> list[RawSentence]:
    """`spans_wanted` says that a task has settled what the labels alone may leave in doubt."""
    counts = Counter(chain.from_iterable(record.labels or () for record in records))
    del counts[UNKNOWN_LABEL]
    if all(map(str.isdigit, counts)):  # those need their names
        return records
    names = _respelled(counts)
    names |= dict.fromkeys(_outside(_renamed(counts, names), spans_wanted), "O")
    bare = _bare_types(_renamed(counts, names), spans_wanted)
    if not bare and all(old == new for old, new in names.items()):
        return records
    return [
        r._replace(labels=r.labels and _prefixed([names.get(x, x) for x in r.labels], bare))
        for r in records
    ]


def _renamed(counts: Counter[str], names: Mapping[str, str]) -> Counter[str]:
    renamed: Counter[str] = Counter()
    for label, count in counts.items():
        renamed[names.get(label, label)] += count
    return renamed


def _typed(labels: Collection[str]) -> list[str]:
    return [label for label in labels if len(label) > 2 and not is_outside(label)]


def _respelled(counts: Counter[str]) -> dict[str, str]:
    """`B.PER`, `PER-B` and `B-B-PER`, each as `B-PER`."""
    names = {label: label for label in counts}
    for spelling in _SPELLINGS:
        new = {x: f"{m['letter']}-{m['type']}" for x in counts if (m := spelling.fullmatch(x))}
        others = Counter({x: n for x, n in counts.items() if x not in new and is_stray(x)})
        # The commonest of the others may be the outside label.
        strays = others.total() - max(others.values(), default=0)
        few = strays < sum(counts[x] for x in new) and strays <= 0.2 * counts.total()
        if len(new) > len(_typed(counts)) and few:
            names |= new
    doubled = [_DOUBLED.fullmatch(label) for label in _typed(names.values())]
    if all(doubled) and any(match and match[2] in ("B", "S", "U") for match in doubled):
        return {old: _unwrapped(new) for old, new in names.items()}
    return names


def _outside(counts: Counter[str], spans_wanted: bool) -> list[str]:
    """The labels that stand for `O`."""
    [(commonest, most)], typed = counts.most_common(1), _typed(counts)
    if are_span_tags(counts) and ("O" in counts or not typed):
        return []
    named = [label for label in counts if label.casefold() in _OUTSIDE]
    if typed:
        unnamed = is_stray(commonest) and all(label[2:] != commonest for label in typed)
        outside = named or [commonest] * unnamed
        strays = sum(counts[label] for label in counts if is_stray(label) and label not in outside)
        if strays < sum(counts[label] for label in typed):
            return outside
    if commonest.casefold() in ("o", "other") or 2 * sum(counts[x] for x in named) > counts.total():
        return named
    if not spans_wanted:
        return []
    usual = [x for x in named if x.casefold() in ("o", "other") or 4 * counts[x] > counts.total()]
    return usual or [commonest] * (2 * most > counts.total())


def _bare_types(counts: Counter[str], spans_wanted: bool) -> set[str]:
    """The labels that are types with no position, alone or among span tags."""
    typed, spans = _typed(counts), are_span_tags(counts)
    settled = spans_wanted or 2 * sum(counts[x] for x in typed) >= counts.total() - counts["O"]
    if not (spans or counts["O"] >= (1 if settled else max(counts.values()))):
        return set()
    if any(label[0] in "BI" for label in typed) or (spans and typed):
        known = {label[2:] for label in typed}
        strays = (x for x in counts if is_stray(x) and x.casefold() not in _OUTSIDE)
        return {label for label in strays if label in known or _TYPE_NAME.fullmatch(label)}
    return set() if spans else {label for label in counts if label[0].isalnum()} - {"O"}


def _unwrapped(label: str) -> str:
    """`B-B-PER` comes of marking spans with tags for their types."""
    if not (match := _DOUBLED.fullmatch(label)):
        return label
    outer, inner, kind = match.groups()
    return "O" if not inner else f"{'I' if outer in 'IMEL' and inner == 'B' else inner}-{kind}"


def _prefixed(labels: list[str], bare: Collection[str]) -> list[str]:
    for at, label in enumerate(labels):
        if label in bare:
            goes_on = at and labels[at - 1] in (f"B-{label}", f"I-{label}")
            labels[at] = f"{'I' if goes_on else 'B'}-{label}"
    return labels


def are_brackets(labels: Sequence[str]) -> bool:
    return all(map(BRACKETS.fullmatch, labels))


def unbracketed(record: RawSentence, keep_outer: bool) -> RawSentence:
    labels: list[str] = []
    opened: list[str] = []
    for opens, closes in (m.groups() for m in map(BRACKETS.fullmatch, record.labels or ()) if m):
        letter = "I" if opened else "B"
        opened += opens.split("(")[1:]
        if opened[1:] and not keep_outer:
            raise LineError(record.line, "this sentence's spans nest. Give --overlaps longest.")
        labels.append(f"{letter}-{opened[0]}" if opened else "O")
        if len(closes) > len(opened):
            raise LineError(record.line, "this sentence closes a span that is not open. Mend it.")
        del opened[len(opened) - len(closes) :]
    if opened:
        raise LineError(record.line, f"this sentence leaves ({opened[0]} open. Close it with *).")
    return record._replace(labels=labels)
