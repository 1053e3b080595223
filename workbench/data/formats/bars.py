"""A sentence a line, as word|POS|TAG or word|TAG."""

from collections.abc import Sequence
from functools import partial

from workbench.data.formats import slash
from workbench.data.reading.base import Format, content
from workbench.data.reading.lines import Line
from workbench.data.reading.options import Reading


def recognises(head: Sequence[Line], reading: Reading) -> bool:
    several = any(" " in line or "\t" in line for line in content(head))
    return several and slash.recognises(head, reading, "|")


FORMAT = Format(partial(slash.read, sign="|"), recognises)
