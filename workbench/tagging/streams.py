"""`workbench tag`: lines of raw text or of a token file in, lines of columns or JSON out."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median

from workbench.data.readers import read_tokens
from workbench.data.schemes import is_stray
from workbench.data.sentence import Sentence
from workbench.tagging.tagged import Tagged
from workbench.tagging.tagger import Tagger, Text

_TOKEN_SUFFIXES = {".bio", ".conll", ".conllu", ".csv", ".iob", ".jsonl", ".tsv"}
_LONGEST_TYPICAL_WORD = 12

log = logging.getLogger("workbench")


def read_texts(
    tagger: Tagger,
    lines: Iterable[str],
    *,
    suffixes: Sequence[str] = (),
    format: str | None = None,
    word_column: str | None = None,
) -> Iterator[Text]:
    """One sentence at a time. With no `format`, it says whether it found text or tokens."""
    lines = iter(lines)
    head = list(islice(lines, 50))
    is_text = format == "text"
    if format is None:
        named = word_column is not None or _TOKEN_SUFFIXES.intersection(map(str.lower, suffixes))
        is_text = not (named or _look_like_tokens(head, tagger))
        reading, other = ("raw text", "conll") if is_text else ("a token file", "text")
        log.info(f"Reading the input as {reading}. If it is not, give --format, such as {other}.")
    if is_text:
        yield from tagger._sentences_of(chain(head, lines))
        return
    for record in read_tokens(chain(head, lines), format=format, word_column=word_column):
        words, pos = tuple(record.words), tuple(record.pos) if record.pos else None
        if tagger.config.task == "segmentation":
            words = tuple("".join("".join(words).split()))
        yield Sentence(words, ("",) * len(words), pos if tagger.needs_pos else None)


def _look_like_tokens(head: list[str], tagger: Tagger) -> bool:
    lines = [line.strip() for line in head if line.strip() and not line.startswith("# ")]
    rows = [line.split() for line in lines]
    if len(rows) < 2:
        return bool(lines) and lines[0].startswith('{"')
    if all("\t" in line or line.startswith('{"') for line in lines):
        return True
    if len({len(row) for row in rows}) > 1:
        return False
    if len(rows[0]) == 1:  # a word a line, or unspaced text such as Chinese
        short = median(map(len, lines)) <= _LONGEST_TYPICAL_WORD
        return short and (tagger.config.task != "segmentation" or max(map(len, lines)) == 1)
    labelled = [row[-1] in tagger.labels or not is_stray(row[-1]) for row in rows]
    # "." is a word as well as a tag, so lines that all end alike prove nothing.
    return tagger.needs_pos or (all(labelled) and any(row[-1].isupper() for row in rows))


def as_columns(tagged: Tagged) -> str:
    """Word, label and confidence; then each alternative's label. A blank line ends a sentence."""
    words = [" ".join(word.split()) for word in tagged.words]
    confidences = [f"{confidence:.4f}" for confidence in tagged.confidences]
    others = [alternative.labels for alternative in tagged.alternatives]
    rows = zip(words, tagged.labels, confidences, *others, strict=True)
    return "".join("\t".join(row) + "\n" for row in rows) + "\n"


def as_json(tagged: Tagged) -> str:
    named = {
        "spans": [span._asdict() for span in tagged.spans],
        "alternatives": [alternative._asdict() for alternative in tagged.alternatives],
    }
    return json.dumps(vars(tagged) | named, ensure_ascii=False) + "\n"
