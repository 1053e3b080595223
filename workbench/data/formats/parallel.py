"""Two files with a sentence a line: the words in one, such as seq.in, and the tags in the other."""

import re
from collections import Counter
from itertools import chain, islice, zip_longest
from pathlib import Path

from workbench.data.formats.paired import paired_sentence, split_tags
from workbench.data.reading.base import Format, Found
from workbench.data.reading.lines import numbered, open_text
from workbench.data.reading.options import Reading
from workbench.data.schemes import are_span_tags

_WORDS = ("in", "words", "tokens", "sentences", "text", "src", "source", "word", "token")
_TAGS = ("out", "tags", "labels", "slots", "tgt", "target", "tag", "label")


def _partners(path: Path, own: tuple[str, ...], others: tuple[str, ...]) -> list[Path]:
    """The files beside it whose names have one of the other words in place of its own."""
    parts = re.split(r"([^a-zA-Z]+)", path.name)
    names = (
        "".join([*parts[:index], other, *parts[index + 1 :]])
        for index, part in enumerate(parts)
        for other in (others if part.lower() in own else ())
    )
    return [path.with_name(name) for name in names if path.with_name(name).is_file()]


def _first_lines(path: Path) -> list[list[str]]:
    with open_text(path, strict=False) as lines:
        return [split_tags(line.strip("\ufeff\r\n")) for line in islice(lines, 20)]


def companions(path: Path) -> list[Path]:
    """Names as plain as text.txt and labels.txt prove nothing, so the first lines must agree."""
    for partner in _partners(path, _WORDS, _TAGS):
        words, tags = _first_lines(path), _first_lines(partner)
        ours, theirs = list(map(len, words)), list(map(len, tags))
        agree = ours == theirs or ours[:1] == theirs[:1] > [1]
        spans = agree and are_span_tags(Counter(chain(*tags)))
        if partner.suffix.lower() == ".out" or spans or (ours == theirs and len({*ours} - {0}) > 1):
            return [partner]
    return []


def members(path: Path) -> list[Path]:
    files = sorted(path.glob("[!.]*")) if path.is_dir() else [path, *_partners(path, _TAGS, _WORDS)]
    found = [file for file in files if file.is_file() and companions(file)]
    return [file for file in found if path.is_dir() or path in (file, *companions(file))]


def read_path(path: Path, reading: Reading) -> Found:
    with open_text(companions(path)[0], reading.encoding) as lines:
        tags = list(numbered(lines))
    with open_text(path, reading.encoding) as lines:
        for number, both in enumerate(zip_longest(numbered(lines), tags, fillvalue=(0, "")), 1):
            if any(line.strip() for _, line in both):
                yield paired_sentence(number, [line.rstrip("\r\n") for _, line in both], 0, 1)


FORMAT = Format(read_path=read_path, members=members, companions=companions)
