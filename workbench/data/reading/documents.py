"""What the formats with offsets share in writing: sentences as texts with spans."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from workbench.data.passages import character_spans, cut_at_spans, passage_of, stretches
from workbench.data.reading.lines import peek, shown
from workbench.data.schemes import UNKNOWN_LABEL, SpanRange, detect_scheme, to_spans
from workbench.data.sentence import Sentence
from workbench.data.text import tokenise, written
from workbench.errors import InputError

log = logging.getLogger("workbench")

Offsets = list[list[tuple[int, int]]]


class Document(NamedTuple):
    text: str
    spans: list[SpanRange]
    tokens: Offsets | None
    """Each sentence's words, where they were given and the tokeniser would find others."""
    id: Any = None
    fields: Mapping[str, Any] | None = None


def documents(
    sentences: Iterable[Sentence], lines: int = 1, *, numbered: bool = False
) -> Iterator[Document]:
    """Raw text as it was. Sentences that came as tokens are joined, up to `lines` in a text.

    No two have one id. If `numbered`, each has one.
    """
    head, sentences = peek(sentences)
    labels = sorted({label for s in head for label in s.labels} - {"O", UNKNOWN_LABEL})
    typed = any(span.type for sentence in head for span in to_spans(sentence.labels))
    if labels and not (typed and detect_scheme(sentence.labels for sentence in head)):
        raise InputError(
            f"This format holds spans with types, but the labels are like {shown(labels[0])}. "
            "Write conll or jsonl. If these are bare types, read them with --task ner."
        )
    unknown, uses = 0, Counter[str]()
    for number, stretch in enumerate(stretches(sentences, lines), 1):
        unknown += sum(sentence.labels.count(UNKNOWN_LABEL) for sentence in stretch)
        name = number if numbered and stretch[0].id is None else stretch[0].id
        name = None if name is None else _distinct(name, uses)
        yield _document(stretch)._replace(id=name, fields=stretch[0].fields)
    if unknown:
        log.warning(
            f"This format has no unknown label, so {unknown:,} word(s) labelled ? are left "
            "unmarked. conll and jsonl keep them."
        )


def _distinct(name: Any, uses: Counter[str]) -> Any:
    uses[str(name)] += 1
    return name if uses[str(name)] == 1 else _distinct(f"{name}#{uses[str(name)]}", uses)


def _document(stretch: Sequence[Sentence]) -> Document:
    passages = [passage for sentence in stretch if (passage := passage_of(sentence))]
    if passages:
        base = passages[0].start
        text = passages[0].text[base : passages[-1].end]
        offsets = [[(a - base, b - base) for a, b in passage.offsets] for passage in passages]
        spans = [SpanRange(a - base, b - base, kind) for a, b, kind in character_spans(stretch)]
    else:
        text, offsets = _joined(stretch)
        spans = [
            SpanRange(own[start][0], own[end - 1][1], kind)
            for sentence, own in zip(stretch, offsets, strict=True)
            for start, end, kind in to_spans(sentence.labels)
        ]
    if passages and not passages[0].tokenised:
        return Document(text, spans, None)
    found = [[token[1:] for token in own] for own in cut_at_spans(tokenise([text]), spans)]
    return Document(text, spans, None if found == offsets else offsets)


def _joined(sentences: Sequence[Sentence]) -> tuple[str, Offsets]:
    text, offsets = "", []
    for sentence in sentences:
        text += "\n" * bool(text)
        line, places = written(sentence.words)
        offsets.append([(len(text) + start, len(text) + end) for start, end in places])
        text += line
    return text, offsets
