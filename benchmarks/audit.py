"""Plant errors in 3% of a real corpus's spans, and count those that an audit ranks first.

    python -m benchmarks.audit [ROW]...

The corpus's own mistakes are not known, so finding one counts as a false alarm.
"""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from time import process_time
from typing import NamedTuple

from workbench import RunConfig, Sentence, load_corpus
from workbench.annotation.audit import audit
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import Split, split_from_memory
from workbench.data.schemes import SpanRange, from_spans, to_spans

SHARE = 0.03
KINDS = ("wrong type", "boundary", "dropped", "spurious")


class Row(NamedTuple):
    corpus: str
    task: str
    seed: int
    part: slice = slice(None)  # of the training split
    vectors: str | None = None


ROWS = {
    # The score was chosen on these two. The second has the text of wnut17, with other errors.
    "es-choice": Row("conll2002-es", "ner", 0, slice(3000)),
    "wnut-choice": Row("wnut17", "ner", 0),
    "wnut17": Row("wnut17", "ner", 1),
    "wnut17-glove": Row("wnut17", "ner", 1, vectors="glove.6B.100d"),
    "es-rest": Row("conll2002-es", "ner", 1, slice(3000, None)),
    "nl": Row("conll2002-nl", "ner", 1),
    "vi": Row("ud-vi-vtb", "upos", 1),
}


def spoilt(
    sentence: Sentence, span: SpanRange, kind: str, types: Sequence[str], rng: random.Random
) -> list[SpanRange]:
    """What may stand in the span's place. It is the span alone where this kind has no room."""
    start, end, own = span
    outside = [index for index, label in enumerate(sentence.labels) if label == "O"]
    if kind == "wrong type":
        return [span._replace(type=rng.choice([other for other in types if other != own]))]
    if kind == "boundary":
        ends = [(start + 1, end), (start, end - 1)] * (end - start > 1)
        ends += [(start - 1, end)] * (start - 1 in outside) + [(start, end + 1)] * (end in outside)
        return [SpanRange(*rng.choice(ends), own)] if ends else [span]
    if kind == "spurious":  # on a word, since a marked comma would be too easy
        words = [index for index in outside if sentence.words[index].isalpha()]
        return [span, SpanRange(at := rng.choice(words), at + 1, own)] if words else [span]
    return []


def planted(row: Row) -> tuple[Split, dict[int, str]]:
    """The sentences, with at most one new error each, and the kind of each by its sentence."""
    corpus, rng = load_corpus(row.corpus, task=row.task), random.Random(row.seed)
    sentences, errors = list(corpus.train[row.part]), {}
    read = to_spans if corpus.scheme else lambda tags: [(i, i + 1, t) for i, t in enumerate(tags)]
    spans = [(i, SpanRange(*span)) for i, s in enumerate(sentences) for span in read(s.labels)]
    types = sorted({span.type for _, span in spans})
    for index, span in rng.sample(spans, len(spans)):
        if len(errors) == round(SHARE * len(spans)):
            break
        sentence, kind = sentences[index], KINDS[len(errors) % 4 if corpus.scheme else 0]
        if index not in errors and (new := spoilt(sentence, span, kind, types, rng)) != [span]:
            own = sorted([*(other for other in read(sentence.labels) if other != span), *new])
            labels = (
                from_spans(own, len(sentence), "iob2") if corpus.scheme else [s[2] for s in own]
            )
            sentences[index], errors[index] = replace(sentence, labels=labels), kind
    return split_from_memory(sentences, Reading(task=row.task), row.corpus), errors


def measured(row: Row) -> dict[str, object]:
    split, errors = planted(row)
    started = process_time()
    suspects = audit(split, RunConfig(potential="d-quadrilinear", vectors=row.vectors))
    found = [errors.get(suspect.sentence) for suspect in suspects]
    kinds, hits = Counter(errors.values()), Counter(found[: len(errors)])
    return {
        "sentences": len(split.sentences),
        "tokens": sum(map(len, split.sentences)),
        "planted": len(errors),
        "of the top 100": sum(map(bool, found[:100])),
        "% in the top `planted`": round(100 * sum(hits[kind] for kind in kinds) / len(errors)),
        "of each kind": {kind: round(100 * hits[kind] / count) for kind, count in kinds.items()},
        "CPU seconds": round(process_time() - started),
    }


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - ROWS.keys():
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(ROWS)}.")
    for name in sys.argv[1:] or ROWS:
        print(name, measured(ROWS[name]), flush=True)
