"""A sentence a line, as word/TAG word/TAG."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.data.formats.base import Format, RawSentence, Reading, content
from workbench.data.formats.rows import split_spaces
from workbench.data.lines import Line, LineError, shown


def read(lines: Iterable[Line], reading: Reading) -> Iterator[RawSentence]:
    for number, line in lines:
        words, labels = [], []
        for token in split_spaces(line):
            # In `///` both the word and the tag are a slash.
            cut = token.rfind("/", 0, -1)
            if cut < 1:
                raise LineError(number, f"{shown(token)} has no tag. Write it as word/TAG.")
            words.append(token[:cut].replace("\\/", "/"))
            labels.append(token[cut + 1 :])
        if words:
            yield RawSentence(number, words, labels)


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    tokens = [token for line in content(head) for token in split_spaces(line)]
    return reading.labelled and sum("/" in token[1:-1] for token in tokens) > 0.9 * len(tokens)


FORMAT = Format(read, recognises)
