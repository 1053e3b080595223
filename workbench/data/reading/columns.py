"""Which column, or JSON field, holds the words, the labels and the POS tags."""

import logging
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from workbench.data.reading.base import RawSentence
from workbench.data.reading.dialects import are_brackets, usual_tags
from workbench.data.reading.lines import LineError, shown
from workbench.data.reading.options import Reading
from workbench.data.schemes import are_span_tags, is_outside, is_stray
from workbench.data.sentence import POS_TASKS

log = logging.getLogger("workbench")

# Header names in order of preference. Case, punctuation and a plural s are ignored.
WORD_NAMES = ("token", "word", "form", "text", "text a", "utterance")
SENTENCE_NAMES = tuple(
    f"{stem} {ending}"
    for ending in ("id", "", "no", "num", "number", "idx", "index")
    for stem in ("sentence", "sent")
)
EXTRA_ID = re.compile(r"\d+[-.]\d+")  # of a multiword token or an empty node
DOCUMENT_NAMES = ("documentid", "docid", "document", "doc")
_ANY_LABEL = ("label", "tag", "biotag", "iobtag", "bio", "iob", "wordlabel", "slot", "slotlabel")
_ENTITY = ("nertag", "ner", "nerlabel", "entity", "netag", "necoarselit")
_CHUNK = ("chunktag", "chunk")
POS_NAMES = ("postag", "pos", "upos", "xpos")
LABEL_NAMES = {
    None: _ENTITY + _ANY_LABEL + _CHUNK + POS_NAMES,
    "ner": _ENTITY + _ANY_LABEL,
    "chunking": _CHUNK + _ANY_LABEL,
    "np-chunking": _CHUNK + _ANY_LABEL,
    "upos": ("upos", "postag", "pos", *_ANY_LABEL),
    "xpos": ("xpos", "postag", "pos", *_ANY_LABEL),
    "segmentation": _ANY_LABEL + POS_NAMES,
}


class Columns(NamedTuple):
    word: int
    label: int | None
    pos: int | None


@lru_cache(maxsize=1024)
def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold()).removesuffix("s")


def find(header: Sequence[str], names: Sequence[str]) -> int | None:
    plain = [_plain(cell) for cell in header]
    return next((plain.index(name) for name in map(_plain, names) if name in plain), None)


def is_header(cells: Sequence[str], reading: Reading) -> bool:
    """Whether a row names two of: the words, the labels, the sentence."""
    told = [c for c in (reading.word_column, reading.label_column) if isinstance(c, str)]
    kinds = [WORD_NAMES, LABEL_NAMES[None], SENTENCE_NAMES, *([c] for c in told)]
    return len({find(cells, names) for names in kinds} - {None}) >= 2


def given(column: int | str, option: str, width: int, header: Sequence[str], number: int) -> int:
    if isinstance(column, int):
        if -width <= column < width:
            return column % width
    elif column in header:
        return header.index(column)
    elif (found := find(header, [column])) is not None:
        return found
    choices = f"one of {_listed(header)} or " if header else ""
    raise LineError(
        number, f"no column {column!r}. Give {option} {choices}a number from 0 to {width - 1}."
    )


def _listed(header: Sequence[str]) -> str:
    return ", ".join(map(shown, header[:12]))


def by_name(header: Sequence[str], reading: Reading, number: int) -> Columns:
    """Choose columns from the header on line `number`."""

    def choose(told: int | str | None, option: str, names: Sequence[str]) -> int:
        if told is not None:
            return given(told, option, len(header), header, number)
        if (found := find(header, names)) is None:
            raise LineError(number, f"say with {option} which of {_listed(header)} to read.")
        return found

    word = choose(reading.word_column, "--word-column", WORD_NAMES)
    label = None
    if reading.labelled:
        label = choose(reading.label_column, "--label-column", LABEL_NAMES[reading.task])
    return _distinct(Columns(word, label, find(header, POS_NAMES)), number)


def by_content(rows: Sequence[Sequence[str]], reading: Reading, number: int) -> Columns:
    """Choose columns from a file's first rows, which start on line `number` and have no header."""
    columns = list(zip(*rows, strict=True))
    counts = [Counter(column) for column in columns]
    width = len(columns)
    usual = int(width > 1 + reading.labelled and counts_words(columns[0]))
    word = given(
        usual if reading.word_column is None else reading.word_column,
        "--word-column",
        width,
        (),
        number,
    )
    others = [i for i in range(width) if i != word]
    as_tags = [_in_usual_tags(column) for column in columns]
    spans = [i for i in others if are_span_tags(Counter(as_tags[i]))]
    # Beside tags with positions, bare values are a feature, and a column of `-` is a placeholder.
    if placed := [i for i in spans if _has_positions(columns[i], as_tags[i])]:
        last = [i for i in spans[-1:] if i == width - 1 and {*as_tags[i]} != {"O"}]
        spans = [i for i in spans if i in placed + last or counts[i].keys() == {"O"}]
    tags = [i for i in others if i not in spans and _looks_like_pos(columns[i], columns[word])]
    # Ids and speakers have capitals too.
    varied = [i for i in tags if not _are_ids(columns[i])]
    pos = varied[-1] if varied else next((i for i in tags if i > word), None)
    has_choice = reading.word_column is None and width > 1 + reading.labelled
    if has_choice and (likelier := _after_ids(columns[: width - reading.labelled], word)) != word:
        cure = "Or start with a header such as sentence, word, label."
        raise LineError(
            number, f"column {word} holds ids, not words. Give --word-column {likelier}. {cure}"
        )
    if not reading.labelled:
        if has_choice and not spans and are_span_tags(counts[word]):
            raise LineError(number, "column 0 holds labels, not words. Give --word-column 1.")
        return Columns(word, None, pos)
    if reading.label_column is not None:
        label = given(reading.label_column, "--label-column", width, (), number)
        return _distinct(Columns(word, label, pos), number)

    bracketed = [i for i in others if counts[i].keys() != {"*"} and are_brackets(columns[i])]
    if bracketed not in ([], [width - 1]):
        cure = " or ".join(f"--label-column {i}" for i in sorted({*bracketed, width - 1}))
        raise LineError(number, f"column {bracketed[0]} holds spans in brackets. Give {cure}.")
    label = width - 1
    chunks = [i for i in spans if any(tag.upper().endswith(("-NP", "-NC")) for tag in counts[i])]
    if reading.task in POS_TASKS:
        label = pos if label in spans and pos is not None else label
    elif reading.task in ("chunking", "np-chunking"):
        label = (chunks or spans or [label])[-1]
    elif reading.task == "ner":
        label = (spans or [label])[-1]
    if label in spans and label not in chunks:
        label = outer([i for i in spans if i not in chunks], as_tags, number)
    if label not in spans and _labels_stand_first(counts[word], counts[label]):
        raise LineError(
            number,
            f"the labels seem to stand before the words. "
            f"Give --word-column {label} --label-column {word}.",
        )
    if reading.task is None and spans and label not in spans:
        raise LineError(
            number,
            f"column {spans[-1]} holds span tags, but the last column does not. "
            f"Give --label-column {spans[-1]} or --label-column {label}.",
        )
    return _distinct(Columns(word, label, pos), number)


def _in_usual_tags(column: Sequence[str]) -> Sequence[str]:
    """So that `PER-B`, and bare types beside `O`, are known for span tags in any column."""
    usual = usual_tags([RawSentence(0, (), column)], spans_wanted=False)[0].labels or ()
    # Beside `_` or `-`, bare values are more often features or lemmas.
    bare = any(new[2:] == old for old, new in zip(column, usual, strict=True))
    return column if bare and not {"O", "OTHER"} & {*column} else usual


def _has_positions(written: Sequence[str], usual: Sequence[str]) -> bool:
    return any(new != "O" and new[2:] != old for old, new in zip(written, usual, strict=True))


def repeats(values: Sequence[str]) -> bool:
    """Whether most values are blank or like the one above, as a sentence's id is."""
    return 2 * sum(after in (before, "") for before, after in pairwise(values)) >= len(values)


def _are_ids(values: Sequence[str]) -> bool:
    below = filter(None, values[len(values) > 3 :])  # the first may be a header
    return repeats(values) or all(re.search(r"\d", value) for value in below)


def _after_ids(columns: Sequence[Sequence[str]], word: int) -> int:
    """The first later column that is more like words, if that of `word` holds ids."""
    own = columns[word]
    if not _are_ids(own) or are_span_tags(Counter(own)):
        return word
    numbers = all(value.isdigit() for value in own[len(own) > 3 :] if value)
    for index, values in enumerate(columns[word + 1 :], word + 1):
        varied = repeats(own) and len(set(values)) > len(set(own))
        wordy = any(value.isalpha() and not value[0].isupper() for value in values)
        if not _are_ids(values) and (numbers or varied or wordy):
            return index
    return word + numbers


def counts_words(values: Sequence[str]) -> bool:
    """Whether a column numbers each sentence's words, and is long enough to show it."""
    numbers = [int(value) for value in values if value.isdecimal() and len(value) < 9]
    steps = [after == before + 1 for before, after in pairwise(numbers) if after > 1 or not before]
    return len(numbers) == len(values) > 2 and bool(steps) and all(steps)


def outer(spans: Sequence[int], columns: Sequence[Sequence[str]], number: int) -> int:
    """Of several columns of entities, the last; unless its spans are few, as nested ones are."""
    marked = {i: {row for row, tag in enumerate(columns[i]) if not is_outside(tag)} for i in spans}
    last, widest = spans[-1], max(spans, key=lambda i: len(marked[i]))
    if len(marked[last]) < len(marked[widest]):
        if not marked[last] < marked[widest] or len(marked[widest]) > 0.8 * len(columns[last]):
            cure = f"Give --label-column {widest} or --label-column {last}."
            raise LineError(number, f"columns {widest} and {last} both hold span tags. {cure}")
        last = widest
    if others := [str(i) for i in spans if i != last and (marked[i] or i > last)]:
        log.warning(
            f"Reading the spans of column {last}. For those of column {' or '.join(others)}, "
            "give --label-column."
        )
    return last


def _looks_like_pos(values: Sequence[str], words: Sequence[str]) -> bool:
    """Tell POS tags from lemmas, offsets and placeholders."""
    likely = sum(v[:1].isupper() and v != word for v, word in zip(values, words, strict=True))
    return 2 * likely >= len(values)


def _labels_stand_first(words: Counter[str], labels: Counter[str]) -> bool:
    if are_span_tags(words) and len(words) > 1:
        return True
    like_a_tag_set = all(not is_stray(word) or word == word.upper() for word in words)
    return like_a_tag_set and len(labels) > len(words) and any(map(str.islower, labels))


def _distinct(columns: Columns, number: int) -> Columns:
    word, label, pos = columns
    if word == label:
        raise LineError(
            number,
            f"column {word} cannot hold both words and labels. "
            "Give --word-column and --label-column.",
        )
    return Columns(word, label, None if pos in (word, label) else pos)
