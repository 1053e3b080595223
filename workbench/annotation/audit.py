"""The labels of a file that a tagger which never saw them finds hardest to believe."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from workbench.annotation.evidence import Evidence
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


def read_for_audit(file: Path, config: RunConfig, *, correcting: bool = False) -> Split:
    for name in config.model_fields_set & {"corpus", "dev_file", "test_file", "split"}:
        raise InputError(f"An audit learns from its file alone, so it takes no {name}.")
    return read_split(file, Reading.among(dict(config)).but(correcting=correcting))


def audit(split: Split, config: RunConfig) -> list[Suspect]:
    """Every sentence on which the file and a tagger disagree, the likeliest error first."""
    return ranked(split.sentences, cross_validate(split, config))


def ranked(
    sentences: Sequence[Sentence], folds: Iterable[tuple[Tagger, Sequence[int]]]
) -> list[Suspect]:
    disputes, scheme = list[Suspect](), None
    for tagger, held in folds:
        for index, tagged in zip(held, tagger.tag_many(sentences[i] for i in held), strict=True):
            given = in_scheme(sentences[index].labels, scheme := tagger.scheme)
            if tagged.labels != given:  # tagging in batches is far cheaper than asking for a chain
                disputes += _disputes(tagger, index, sentences[index], given)
    phrases = (sentences[one.sentence].words[slice(*_reach(one))] for one in disputes)
    evidence, found = Evidence(sentences, scheme, phrases), []
    for one in disputes:
        odds = one.score + evidence.of_slip(one.given, one.proposed)
        odds += evidence.of_usage(sentences[one.sentence], one.labels, *_reach(one))
        found.append(one._replace(score=float(100 * (1 - np.exp(-np.logaddexp(0, odds) / _ROOT)))))
    likeliest: dict[int, Suspect] = {}
    for one in sorted(found, key=lambda suspect: (-suspect.score, suspect.sentence)):
        likeliest.setdefault(one.sentence, one)
    return list(likeliest.values())


def _reach(suspect: Suspect) -> tuple[int, int]:
    both = suspect.given + suspect.proposed
    return min(span.start for span in both), max(span.end for span in both)


@torch.no_grad()
def _disputes(
    tagger: Tagger, index: int, sentence: Sentence, given: list[str]
) -> Iterator[Suspect]:
    """The `score` of each is as yet the tagger's log odds for its own labels."""
    chain = tagger.chain(as_tokens(sentence.words), pos=sentence.pos)  # type: ignore[arg-type]
    shown = written_in(tagger.scheme, tagger.chain_labels)
    best = in_scheme([shown[label] for label in chain.viterbi()[0].tolist()], tagger.scheme)
    # A label that no other fold has, such as a misspelt one, gets no probability at all.
    marginals = chain.marginals()[0].cpu().double().numpy()
    for_best, for_given = ((marginals * np.equal.outer(own, shown)).sum(1) for own in (best, given))
    with np.errstate(divide="ignore"):
        odds = np.log(for_best.clip(1e-30) / for_given)
    ours, theirs = (set(marked(labels, tagger.scheme)) for labels in (given, best))
    for dispute in _overlapping(ours ^ theirs):
        start, end = dispute[0].start, max(span.end for span in dispute)
        if UNKNOWN_LABEL not in given[start:end]:
            disputed = [place for place in range(start, end) if given[place] != best[place]]
            yield Suspect(
                index,
                given=[span for span in dispute if span in ours],
                proposed=[span for span in dispute if span in theirs],
                score=float(odds[disputed].mean()),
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
    words, (opens, closes) = split.sentences[suspect.sentence].words, _reach(suspect)
    first, last = max(0, opens - _WORDS_AROUND), closes + _WORDS_AROUND
    rows = [f"{where(split, suspect.sentence)}: score {suspect.score:.1f}"]
    for name, spans in {"given": suspect.given, "proposed": suspect.proposed}.items():
        pieces = [" ".join(word.split()) for word in words]
        for start, end, kind in spans:
            pieces[start] = "[" + pieces[start]
            pieces[end - 1] += f"]{kind}"
        quoted = ["…"] * (first > 0) + pieces[first:last] + ["…"] * (last < len(words))
        rows.append(f"  {name:9}{' '.join(quoted)}")
    return "\n".join(rows)
