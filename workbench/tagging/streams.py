"""What `workbench tag` writes: columns, JSON, or sentences for another tool."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee
from typing import Any

from workbench.data.sentence import Sentence
from workbench.tagging.inputs import Unit
from workbench.tagging.tagged import Tagged, join
from workbench.tagging.tagger import Tagger


def tag_units(
    tagger: Tagger, units: Iterable[Unit], n_best: int = 0, min_confidence: float = 0.0
) -> Iterator[tuple[Unit, list[Tagged]]]:
    """`tag_many` gets every sentence in order, as a `Sentence` that says if it opens a document."""
    ahead, behind = tee(units)
    # Something stands for an empty record too, or a long run of them would all be held.
    sentences = (s for unit in ahead for s in unit.sentences or [Sentence((), ())])
    results = tagger.tag_many(sentences, n_best=n_best, min_confidence=min_confidence)
    for unit in behind:
        own = [next(results) for _ in range(len(unit.sentences) or 1)]
        yield unit, own[: len(unit.sentences)]


def as_sentences(unit: Unit, results: list[Tagged]) -> Iterator[Sentence]:
    for sentence, tagged in zip(unit.sentences, results, strict=True):
        pos = sentence.pos if list(sentence.words) == tagged.words else None
        yield replace(sentence, words=tuple(tagged.words), labels=tuple(tagged.labels), pos=pos)


def as_one(unit: Unit, results: list[Tagged], n_best: int) -> Tagged:
    """With its spans quoted from the text, and offsets that count from the start of the file."""
    if results and results[0].offsets is None:
        return results[0]
    passage = unit.sentences[0].passage if results else None
    tagged, start = join(results, n_best, passage.text if passage else ""), unit.start
    spans = [
        span._replace(
            start_char=(span.start_char or 0) + start, end_char=(span.end_char or 0) + start
        )
        for span in tagged.spans
    ]
    offsets = [(a + start, b + start) for a, b in tagged.offsets or ()]
    return replace(tagged, spans=spans, offsets=offsets)


def as_columns(unit: Unit, tagged: Tagged, placed: bool) -> str:
    """Word, label, confidence, each alternative's label and, if `placed`, file, start and end."""
    words = [" ".join(word.split()) for word in tagged.words]
    confidences = [f"{confidence:.4f}" for confidence in tagged.confidences]
    others = [alternative.labels for alternative in tagged.alternatives]
    if placed:
        name = " ".join(str(unit.file).splitlines()).replace("\t", " ")
        others.append(
            [f"{name}\t{a}\t{b}" for a, b in tagged.offsets or ()] or [f"{name}\t_\t_"] * len(words)
        )
    rows = zip(words, tagged.labels, confidences, *others, strict=True)
    return "".join("\t".join(row) + "\n" for row in rows) + "\n"


def as_json(unit: Unit, tagged: Tagged) -> str:
    file = {} if str(unit.file) == "-" else {"file": str(unit.file)}
    kept = {name: value for name in ("id", "text") if (value := getattr(unit, name)) is not None}
    named: dict[str, Any] = {
        "spans": [span._asdict() | file for span in tagged.spans],
        "alternatives": [alternative._asdict() for alternative in tagged.alternatives],
    }
    return json.dumps(file | kept | vars(tagged) | named, ensure_ascii=False, default=str) + "\n"
