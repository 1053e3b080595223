"""What a format has read becomes a split: within the limits, fitted to its task, faults told."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import Any
from unicodedata import normalize

from workbench.data import schemes
from workbench.data.reading.base import Found, Note, RawSentence, too_long
from workbench.data.reading.dialects import are_brackets, unbracketed, usual_tags
from workbench.data.reading.lines import LineError, RecordNumber, place, shown
from workbench.data.reading.options import Reading
from workbench.data.reading.records import Fields, read_records
from workbench.data.sentence import MAX_LABELS, MAX_SENTENCE_TOKENS, POS_TASKS, Sentence
from workbench.data.unknown import count_unknown
from workbench.errors import InputError

log = logging.getLogger("workbench")

_FEW_TOKENS = 20
SPLIT_WORDS = {
    "train": r".*train(ing)?",
    "dev": r"dev|devel|development|val|valid|validation|testa",
    "test": r"test|testb|testing",
}


@dataclass(frozen=True)
class Split:
    """The sentences of one file or list, with what was understood about them."""

    name: str
    sentences: tuple[Sentence, ...]
    labels: Counter[str]
    task: str | None
    format: str | None
    scheme: str | None
    repairs: int
    lines: tuple[int, ...] = ()
    """The line on which each sentence, or its record, starts. `place` puts one into words."""
    unknown: int = 0
    """How many words have the label `?`, where that means unknown. `labels` leaves them out."""
    notes: Counter[str] = field(default_factory=Counter)
    """What the reader dropped or decided, and how often."""
    records: Sequence[RawSentence] = ()
    """As the format gave them, if it was read for `correcting`."""


def split_named(name: str) -> str | None:
    """The split that the name of a file, folder or sheet gives."""
    words = re.findall("[a-z]+", name.lower())
    named = (p for p, own in SPLIT_WORDS.items() if any(re.fullmatch(own, w) for w in words))
    return next(named, None)


def tell_notes(notes: list[Note], name: object) -> Counter[str]:
    counts, firsts = Counter(n.what for n in notes), {n.what: n.line for n in reversed(notes)}
    for what, count in counts.items():
        where = f", the first at {place(firsts[what])}" if firsts[what] else ""
        log.warning(f"{name}: {what}: {count:,}{where}.")
    return counts


def within_limits(records: Iterable[RawSentence]) -> Iterator[RawSentence]:
    seen: set[str] = set()
    for record in records:
        if len(record.words) > MAX_SENTENCE_TOKENS:
            raise too_long(record.line)
        seen.update(record.labels or ())
        if len(seen) > MAX_LABELS:
            raise LineError(
                record.line,
                f"past the limit of {MAX_LABELS:,} different labels. That usually means the wrong "
                "column: choose it with --label-column.",
            )
        yield record


def split_from_memory(items: Iterable[Any], reading: Reading, name: str) -> Split:
    """Check sentences, or texts with their spans, as a file's are checked."""
    try:
        found = list(_from_memory(items, reading))
        tell_notes([item for item in found if isinstance(item, Note)], name)
        records = list(within_limits(item for item in found if isinstance(item, RawSentence)))
        if not records:
            raise InputError(f"{name} holds no sentences.")
        words = Counter(word for record in records for word in record.words)
        if any(len(word) > 2 for word in words) and schemes.are_span_tags(words):
            raise InputError(f"{name}: the words are span tags. Give each as (words, labels).")
        return build_split(records, reading.but(format=None), name)
    except LineError as error:
        raise InputError("{}, sentence {}: {}".format(name, *error.args)) from None


def _from_memory(items: Iterable[Any], reading: Reading) -> Found:
    numbered = ((RecordNumber(n), _as_fields(item, reading)) for n, item in enumerate(items, 1))
    for named, run in groupby(numbered, lambda pair: isinstance(pair[1], dict)):
        pairs = list(run)
        yield from read_records(pairs, reading) if named else (_record(*pair) for pair in pairs)


def _as_fields(item: Any, reading: Reading) -> Fields | Any:
    """A text with its spans, or with spaCy's {"entities": spans}, as a record of JSON Lines."""
    match item:
        case [str() as text, {"entities": [*spans]} | [*spans]] if str not in map(type, spans):
            unit = reading.offsets or "characters"
            return {"text": text, "label": _as_lists(spans), "offset_unit": unit}
        case dict():
            return {name: _as_lists(value) for name, value in item.items()}
    return item


def _as_lists(value: Any) -> Any:
    return list(map(_as_lists, value)) if isinstance(value, list | tuple) else value


def _record(number: int, item: Any) -> RawSentence:
    try:
        if isinstance(item, str):
            raise TypeError
        sentence = item if isinstance(item, Sentence) else Sentence(*item)
    except TypeError:
        raise LineError(
            number, "give a list of words and one of labels, or a text and its spans."
        ) from None
    except InputError as error:
        raise LineError(number, str(error)) from None
    values = (*sentence.words, *sentence.labels, *(sentence.pos or ()))
    if not values or not all(isinstance(value, str) and value for value in values):
        raise LineError(number, "words and labels must be strings, and none may be empty.")
    return RawSentence.of(number, sentence)


def build_split(records: list[RawSentence], reading: Reading, name: str) -> Split:
    task, format = reading.task, reading.format
    if task not in (*POS_TASKS, "segmentation") and not reading.as_written:
        records = _in_usual_tags(records, reading, name)
    scheme = None if task in POS_TASKS else schemes.detect_scheme(r.labels or () for r in records)
    if task == "segmentation" and not (scheme and _tag_characters(records)):
        records, scheme = list(within_limits(map(_characters, records))), "bmes"
    if scheme is None and task not in (None, *POS_TASKS):
        raise InputError(
            f"{name}: {task} needs span tags such as B-PER, but the labels are like "
            f"{shown((records[0].labels or '')[0])}. Outside a span, write the letter O. "
            "Or give --label-column, or drop --task."
        )
    if len(records) > 3 and all(len(record.words) == 1 for record in records):
        log.warning(f"{name}: every sentence is one token. Only a sentence's end needs a break.")
    repairs = 0
    if scheme is not None:
        repairs = _tell_faults(records, scheme, name)
        if task in ("np-chunking", "segmentation"):
            scheme = "bmes" if task == "segmentation" else scheme
            records = [_task_spans(record, task, scheme) for record in records]
    sentences = tuple(
        (r._replace(pos=None) if task in POS_TASKS else r).sentence() for r in records
    )
    labels = Counter(chain.from_iterable(sentence.labels for sentence in sentences))
    if unknown := count_unknown(sentences):
        del labels[schemes.UNKNOWN_LABEL]
    if not labels:
        raise InputError(
            f"{name}: every label is ?, which means unknown. Label some words, or give --task."
        )
    if scheme:
        types = {label[2:] for label in labels if not schemes.is_outside(label)}
        require_few_labels(len(types), reading.scheme, name)
    if task == "np-chunking" and format and labels.keys() == {"O"}:
        raise InputError(f"{name} has no NP chunks. Give --label-column, or another --task.")
    if scheme is None and not reading.as_written:
        _tell_of_accuracy(labels, task, name)
    lines = tuple(record.line for record in records)
    return Split(name, sentences, labels, task, format, scheme, repairs, lines, unknown)


def _in_usual_tags(records: list[RawSentence], reading: Reading, name: str) -> list[RawSentence]:
    written = Counter(chain.from_iterable(record.labels or () for record in records))
    if written and are_brackets(list(written)):
        return [unbracketed(record, keep_outer=bool(reading.overlaps)) for record in records]
    usual = usual_tags(records, spans_wanted=reading.task is not None)
    tags = (
        {label for record in usual for label in record.labels or ()} if usual is not records else ()
    )
    bare = [
        label for label in written if label not in tags and {f"B-{label}", f"I-{label}"} & {*tags}
    ]
    if bare and (reading.task is None or schemes.are_span_tags(written)):
        log.warning(
            f"{name}: {sum(written[label] for label in bare):,} bare label(s), such as "
            f"{shown(bare[0])}, are read as the types of spans. If they are none, give --task xpos."
        )
    return usual


def require_few_labels(types: int, chain_scheme: str, name: str) -> None:
    """Training gives each type a label for each of the scheme's positions."""
    if (count := 1 + types * len(set(schemes.SCHEMES[chain_scheme]))) > MAX_LABELS:
        raise InputError(
            f"{name}: {types:,} span types make {count:,} labels in {chain_scheme.upper()}, past "
            f"the limit of {MAX_LABELS:,}. Merge some types, or check --label-column."
            + " To train with half as many, give --set scheme=iob2."
            * (2 * types < MAX_LABELS)
        )


def _tell_of_accuracy(labels: Counter[str], task: str | None, name: str) -> None:
    """Accuracy flatters where one label covers most tokens, as the outside of spans does."""
    [(commonest, most)], total = labels.most_common(1), labels.total()
    typed = any(len(label) > 2 and not schemes.is_stray(label) for label in labels)
    if task in POS_TASKS and typed and schemes.are_span_tags(labels):
        log.warning(f"{name}: these are span tags, but {task} scores by accuracy. Drop --task.")
    elif task is None and total / 2 < most < total:
        doubt = f"{name}: {most / total:.0%} of the labels are {shown(commonest)}, which flatters"
        # Signs, as in restoring punctuation, are no types; and a few words prove nothing.
        if total < _FEW_TOKENS or not all(x[0].isalnum() for x in labels if x != commonest):
            log.warning(f"{doubt} the accuracy that scores them.")
            return
        cure = "list their names in labels.txt" if commonest.isdigit() else "give --task ner"
        raise InputError(
            f"{doubt} accuracy. If the others mark spans, {cure}. "
            "To score them by accuracy, give --task xpos."
        )


def _tag_characters(records: list[RawSentence]) -> bool:
    """Whether span tags mark words among characters, and not entities or chunks among words."""
    bare = all(len(label) == 1 for record in records for label in record.labels or ())
    return bare or all(len(word) == 1 for record in records for word in record.words)


def _characters(record: RawSentence) -> RawSentence:
    words = [normalize("NFC", word).replace(" ", "") for word in record.words if word.strip(" ")]
    labels = [tag for w in words for tag in schemes.from_spans([(0, len(w), "")], len(w), "bmes")]
    return record._replace(words=list("".join(words)), labels=labels, pos=None, passage=None)


def _task_spans(record: RawSentence, task: str, scheme: str) -> RawSentence:
    spans = schemes.to_spans(record.labels or ())
    if task == "np-chunking":
        spans = [span for span in spans if span.type.upper() == "NP"]
    else:
        spans = [span._replace(type="") for span in spans]
    labels = schemes.from_spans(spans, len(record.words), scheme)
    if schemes.UNKNOWN_LABEL in (given := record.labels or ()):
        pairs = zip(schemes.convert(given, scheme), labels, strict=True)
        labels = [
            old if old == schemes.UNKNOWN_LABEL else new if new == "O" else old[0] + new[1:]
            for old, new in pairs
        ]
    return record._replace(labels=labels)


def _tell_faults(records: list[RawSentence], scheme: str, name: str) -> int:
    """Warn of stray tags, types in two spellings and ill-formed spans; count the last."""
    labels = Counter(chain.from_iterable(record.labels or () for record in records))
    strays = Counter({label: n for label, n in labels.items() if schemes.is_stray(label)})
    if strays:
        first = next(r.line for r in records if strays.keys() & set(r.labels or ()))
        examples = ", ".join(shown(label) for label, _ in strays.most_common(5))
        log.warning(
            f"{name}: {strays.total():,} stray tag(s) count as O ({examples}), "
            f"the first in the sentence at {place(first)}."
        )
    spellings: dict[str, str] = {}
    for label in labels:
        first_spelling = spellings.setdefault(label.casefold(), label)
        if first_spelling[2:] != label[2:]:
            log.warning(f"{name}: {shown(first_spelling)} and {shown(label)} count as two types.")
    repairs = [r.line for r in records for _ in schemes.ill_formed_spans(r.labels or (), scheme)]
    if repairs:
        log.warning(
            f"{name}: repaired {len(repairs):,} ill-formed {scheme.upper()} span(s) as conlleval "
            f"does, the first in the sentence at {place(repairs[0])}."
        )
    return len(repairs)
