"""`workbench tag`: lines of raw text or of a token file in, lines of columns or JSON out."""

import json
import logging
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from workbench.data.formats.base import Reading
from workbench.data.formats.csv import csv_delimiter
from workbench.data.formats.table import FORMATS
from workbench.data.lines import peek
from workbench.data.readers import read_tokens
from workbench.data.schemes import is_stray
from workbench.errors import InputError
from workbench.tagging.tagged import Tagged
from workbench.tagging.tagger import Tagger, Text, sentences_of

_TOKEN_SUFFIXES = {suffix for format in FORMATS.values() for suffix in format.suffixes}
_LONGEST_TYPICAL_WORD = 12

log = logging.getLogger("workbench")


def read_texts(
    tagger: Tagger, lines: Iterable[str], suffixes: Sequence[str], reading: Reading
) -> Iterator[Text]:
    """One sentence at a time. With no `format`, it says whether it found text or tokens."""
    format, (head, lines) = reading.format, peek(lines, 50)
    rows = [line.strip() for line in head if line.strip() and not line.startswith("# ")]
    named = _TOKEN_SUFFIXES.intersection(map(str.lower, suffixes))
    prose = _hold_prose(rows, "," if format == "csv" or ".csv" in named else "\t")
    is_text = format == "text"
    if format is None:
        told = named or reading.word_column is not None
        is_text = not (told or (_look_like_tokens(rows, tagger) and not prose))
        kind, other = ("raw text", "conll") if is_text else ("a token file", "text")
        log.info(f"Reading the input as {kind}. If it is not, give --format, such as {other}.")
    if is_text:
        yield from sentences_of(tagger, lines)
        return
    if prose:
        raise InputError(
            "These rows hold running text, not a token each. Save the text column alone, a text "
            'a line, and give --format text; or save JSON Lines with a "text" field.'
        )
    for record in read_tokens(lines, suffixes, reading):
        yield record.passage.text if record.passage and not record.words else record.sentence()


def _hold_prose(lines: list[str], delimiter: str) -> bool:
    """Whether most lines are table rows with a cell of several words."""
    rows = [line.split(delimiter) for line in lines if not line.startswith("{")]
    wordy = [len(row) > 1 and any(len(cell.split()) > 3 for cell in row) for row in rows]
    return sum(wordy) >= len(wordy) / 2 > 0


def _look_like_tokens(lines: list[str], tagger: Tagger) -> bool:
    rows = [line.split() for line in lines]
    if len(rows) < 2:
        return bool(lines) and lines[0].startswith('{"')
    if csv_delimiter([(1, lines[0])], Reading()):
        return True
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
