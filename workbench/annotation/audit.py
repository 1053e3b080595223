"""The labels of a file that a tagger which never saw them finds hardest to believe."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from workbench.annotation.folds import cross_validate
from workbench.annotation.labels import as_tokens, in_scheme, marked
from workbench.data.readers import read_split
from workbench.data.reading.lines import place
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import Split
from workbench.data.schemes import UNKNOWN_LABEL, SpanRange
from workbench.data.sentence import Sentence
from workbench.errors import InputError
from workbench.settings.config import RunConfig
from workbench.tagging.tagger import Tagger
from workbench.tagging.tagset import written_in

_ROOT = 4  # spreads the scores, nearly all of which would print as 100
_WORDS_AROUND = 5


class Suspect(NamedTuple):
    """The likeliest error of one sentence. Where labels are not span tags, a span is one word."""

    sentence: int
    given: list[SpanRange]
    proposed: list[SpanRange]
    score: float
    labels: list[str]
    """The whole sentence with this one change, in the tagger's scheme."""


def read_for_audit(file: Path, config: RunConfig) -> Split:
    for name in config.model_fields_set & {"corpus", "dev_file", "test_file", "split"}:
        raise InputError(f"An audit learns from its file alone, so it takes no {name}.")
    return read_split(file, Reading.among(dict(config)))


def audit(split: Split, config: RunConfig) -> list[Suspect]:
    """Every sentence on which the file and a tagger disagree, the likeliest error first."""
    return ranked(split.sentences, cross_validate(split, config))


def ranked(
    sentences: Sequence[Sentence], folds: Iterable[tuple[Tagger, Sequence[int]]]
) -> list[Suspect]:
    found = []
    for tagger, held in folds:
        for index, tagged in zip(held, tagger.tag_many(sentences[i] for i in held), strict=True):
            given = in_scheme(sentences[index].labels, tagger.scheme)
            if tagged.labels != given:  # tagging in batches is far cheaper than asking for a chain
                own = _suspects(tagger, index, sentences[index], given)
                found += nlargest(1, own, key=lambda suspect: suspect.score)
    return sorted(found, key=lambda suspect: (-suspect.score, suspect.sentence))


@torch.no_grad()
def _suspects(
    tagger: Tagger, index: int, sentence: Sentence, given: list[str]
) -> Iterator[Suspect]:
    chain = tagger.chain(as_tokens(sentence.words), pos=sentence.pos)  # type: ignore[arg-type]
    shown = written_in(tagger.scheme, tagger.chain_labels)
    best = in_scheme([shown[label] for label in chain.viterbi()[0].tolist()], tagger.scheme)
    # A label that no other fold has, such as a misspelt one, gets no probability at all.
    chances = (chain.marginals()[0].cpu().double().numpy() * np.equal.outer(given, shown)).sum(1)
    ours, theirs = (set(marked(labels, tagger.scheme)) for labels in (given, best))
    for dispute in _overlapping(ours ^ theirs):
        start, end = dispute[0].start, max(span.end for span in dispute)
        if UNKNOWN_LABEL not in given[start:end]:
            disputed = [place for place in range(start, end) if given[place] != best[place]]
            belief = np.prod(chances[disputed].clip(0, 1) ** (1 / (_ROOT * len(disputed))))
            yield Suspect(
                index,
                given=[span for span in dispute if span in ours],
                proposed=[span for span in dispute if span in theirs],
                score=100 * (1 - float(belief)),
                labels=[*given[:start], *best[start:end], *given[end:]],
            )


def _overlapping(spans: Iterable[SpanRange]) -> list[list[SpanRange]]:
    groups: list[list[SpanRange]] = []
    reach = 0
    for span in sorted(spans):
        if span.start >= reach:
            groups.append([])
        groups[-1].append(span)
        reach = max(reach, span.end)
    return groups


def as_record(suspect: Suspect, split: Split) -> dict[str, object]:
    sentence = split.sentences[suspect.sentence]
    words, joiner = sentence.words, "" if split.task == "segmentation" else " "
    given, proposed = (
        [span._asdict() | {"text": joiner.join(words[span.start : span.end])} for span in spans]
        for spans in (suspect.given, suspect.proposed)
    )
    record = {"sentence": suspect.sentence, "line": split.lines[suspect.sentence]}
    named = {} if sentence.id is None else {"id": sentence.id}
    return record | named | {"given": given, "proposed": proposed, "score": suspect.score}


def where(split: Split, index: int) -> str:
    """In a folder, the id is the name of the document."""
    name = split.sentences[index].id
    return f"{split.name}, {f'id {name}, ' * (name is not None)}{place(split.lines[index])}"


def as_text(suspect: Suspect, split: Split) -> str:
    """The place, and then both readings among their neighbours."""
    words, both = split.sentences[suspect.sentence].words, suspect.given + suspect.proposed
    first = max(0, min(span.start for span in both) - _WORDS_AROUND)
    last = max(span.end for span in both) + _WORDS_AROUND
    rows = [f"{where(split, suspect.sentence)}: score {suspect.score:.1f}"]
    for name, spans in {"given": suspect.given, "proposed": suspect.proposed}.items():
        pieces = [" ".join(word.split()) for word in words]
        for start, end, kind in spans:
            pieces[start] = "[" + pieces[start]
            pieces[end - 1] += f"]{kind}"
        quoted = ["…"] * (first > 0) + pieces[first:last] + ["…"] * (last < len(words))
        rows.append(f"  {name:9}{' '.join(quoted)}")
    return "\n".join(rows)
