"""A sentence a line, with spaces between its words: the data of word segmentation."""

from collections.abc import Iterable, Iterator, Sequence

from workbench.data.reading.base import Format, RawSentence, content
from workbench.data.reading.lines import Line, LineError
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import split_spaces
from workbench.data.schemes import is_stray


def read(lines: Iterable[Line], reading: Reading) -> Iterator[RawSentence]:
    if reading.task not in (None, "segmentation"):
        raise LineError(1, f"this is segmented text, with no {reading.task} labels. Drop --task.")
    most = 0
    for number, line in lines:
        if line.strip():
            words = split_spaces(line)
            most = max(most, len(words))
            yield RawSentence(number, words)
    if most == 1 and reading.labelled:
        raise LineError(1, "this text is not segmented. Put a plain space between its words.")


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    lines = content(head)
    tabbed = all(line.count("\t") == lines[0].count("\t") > 0 for line in lines)
    untagged = any(len(row) < 2 or is_stray(row[-1]) for row in map(split_spaces, lines))
    return reading.task == "segmentation" and untagged and not tabbed


FORMAT = Format(read, recognises, task=lambda reading: "segmentation")
