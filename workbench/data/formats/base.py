"""What every format is: what it is told of a file, and what it gives for each sentence."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple, Self

from workbench.data.lines import Line, LineError
from workbench.data.sentence import MAX_SENTENCE_TOKENS, TASKS, Passage
from workbench.errors import unknown_name


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What the caller has said about a file. `read_sentences` explains each."""

    task: str | None = None
    format: str | None = None
    encoding: str = "utf-8"
    word_column: int | str | None = None
    label_column: int | str | None = None
    label_names: Sequence[str] | None = None
    labelled: bool = True

    def __post_init__(self) -> None:
        if self.task is not None and self.task not in TASKS:
            raise unknown_name("task", self.task, TASKS)
        for name in ("word_column", "label_column"):  # a command line gives numbers as text
            if re.fullmatch(r"-?\d+", str(column := getattr(self, name))):
                object.__setattr__(self, name, int(column))

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> Self:
        """From the settings or arguments that have these names."""
        return cls(**{f.name: values[f.name] for f in fields(cls) if f.name in values})

    def over(self, other: Self) -> Self:
        """`other`, with all that is said here."""
        said = {k: v for k, v in vars(self).items() if v != getattr(Reading, k)}
        return replace(other, **said)


class RawSentence(NamedTuple):
    """A sentence as a format gives it. One with no labels is segmented text, or is to be tagged."""

    line: int
    words: Sequence[str]
    labels: Sequence[str] | None = None
    pos: Sequence[str] | None = None
    passage: Passage | None = None


class Format(NamedTuple):
    read: Callable[[Iterable[Line], Reading], Iterator[RawSentence]]
    recognises: Callable[[Sequence[Line], Reading], object]
    """Whether a file is of this format, by those of its first lines that are not blank."""
    suffixes: tuple[str, ...] = ()
    """A file with one of these is of this format, unless an earlier one recognises it."""
    task: Callable[[Reading], str | None] = lambda reading: reading.task
    read_to_tag: Callable[[Iterable[Line], Reading], Iterator[RawSentence | str]] | None = None
    """In place of `read`, if the input to `tag` may also hold raw text."""
    numbers_need_names: bool = False
    """Whether integer tags stand for names that the file lacks."""


def content(head: Sequence[Line]) -> list[str]:
    """The lines that are no comments, without their ends."""
    return [line.strip(" \t\r\n") for _, line in head if line.strip() and line[0] != "#"]


def too_long(number: int) -> LineError:
    return LineError(
        number,
        f"the sentence that starts here is past the limit of {MAX_SENTENCE_TOKENS:,} tokens. "
        "Separate the sentences: in a column file, with a blank line.",
    )
