"""Other ways to write span tags, put into the usual one."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, pairwise

from workbench.data.reading.base import RawSentence
from workbench.data.schemes import UNKNOWN_LABEL, are_span_tags, is_outside, is_stray

_SUFFIXED = re.compile(r"(\w.*)[-_]([BIESMLU])", re.IGNORECASE)
_DOUBLED = re.compile(r"([BIESMLU])[-_](?:([BIESLU])[-_](\w.*)|O)")
_OUTSIDE = ("o", "other", "outside", "out", "none", "0", "_", "-")


def usual_tags(records: list[RawSentence], *, spans_wanted: bool) -> list[RawSentence]:
    """Bare types, and other names for `O`, could be any tags, so they need `spans_wanted`."""

    def rewritten(change: Callable[[Sequence[str]], list[str]]) -> list[RawSentence]:
        return [r._replace(labels=change(r.labels)) if r.labels else r for r in records]

    counts = Counter(chain.from_iterable(record.labels or () for record in records))
    names = {label: label for label in counts}
    dotted = {x: f"{x[0]}-{x[2:]}" for x in counts if re.match(r"[BIESLU][.:]\w", x)}
    if "O" in counts and dotted.keys() == counts.keys() - {"O", UNKNOWN_LABEL} and dotted:
        return rewritten(lambda labels: [dotted.get(label, label) for label in labels])
    usual = {"O", "OTHER", "Other", *(x for x in counts if 4 * counts[x] > counts.total())}
    named = [x for name in _OUTSIDE for x in sorted(usual & {*counts}) if x.casefold() == name]
    spans_wanted &= bool(named) and not all(map(str.isdigit, counts))  # those need their names
    if spans_wanted and not are_span_tags(counts):
        names |= {label: "O" for label in counts if label.casefold() == named[0].casefold()}
    suffixed = {x: f"{m[2]}-{m[1]}" for x in counts if (m := _SUFFIXED.fullmatch(x))}
    typed = [label for label in counts if len(label) > 2 and not is_outside(label)]
    if len(suffixed) > len(typed) and _mark_spans(names | suffixed, counts):
        names, typed = names | suffixed, list(suffixed.values())
    doubled = [_DOUBLED.fullmatch(label) for label in typed]
    if all(doubled) and any(match and match[2] in ("B", "S", "U") for match in doubled):
        return rewritten(lambda labels: [_unwrapped(names[label]) for label in labels])
    if spans_wanted and not any(x[0] in "BI" for x in typed) and not _mark_spans(names, counts):
        return rewritten(lambda labels: _prefixed([names[label] for label in labels]))
    if any(old != new for old, new in names.items()):
        return rewritten(lambda labels: [names[label] for label in labels])
    return records


def _mark_spans(names: dict[str, str], counts: Counter[str]) -> bool:
    renamed: Counter[str] = Counter()
    for label, count in counts.items():
        renamed[names[label]] += count
    return are_span_tags(renamed) and (
        not all(map(is_outside, renamed)) or not any(map(is_stray, renamed))
    )


def _unwrapped(label: str) -> str:
    """`B-B-PER` comes of marking spans with tags for their types."""
    if not (match := _DOUBLED.fullmatch(label)):
        return label
    outer, inner, kind = match.groups()
    return "O" if not inner else f"{'I' if outer in 'IMEL' and inner == 'B' else inner}-{kind}"


def _prefixed(types: Sequence[str]) -> list[str]:
    return [
        kind if kind in ("O", UNKNOWN_LABEL) else f"{'I' if kind == before else 'B'}-{kind}"
        for before, kind in pairwise(("O", *types))
    ]
