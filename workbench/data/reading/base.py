"""What every format is, and what it gives for each sentence."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from workbench.data.reading.lines import Line, LineError, shown
from workbench.data.reading.options import Reading
from workbench.data.sentence import MAX_SENTENCE_TOKENS, Passage, Sentence
from workbench.errors import InputError

OTHER_LAYOUTS = "For another layout, read it in Python and give it to register_corpus."


class RawSentence(NamedTuple):
    """A sentence as a format gives it. One with no labels is segmented text, or is to be tagged.

    One with a passage and no words is raw text, for a tagger to cut.
    """

    line: int
    words: Sequence[str]
    labels: Sequence[str] | None = None
    pos: Sequence[str] | None = None
    passage: Passage | None = None
    opens_document: bool = False
    id: Any = None
    context: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    fields: Mapping[str, Any] | None = None
    source: Any = None
    """Where its labels stand in the file, for correcting them: its `Cells`, or its `Marked`."""

    @classmethod
    def of(cls, line: int, sentence: Sentence) -> Self:
        return cls(line, *(getattr(sentence, name) for name in cls._fields[1:-1]))

    def sentence(self) -> Sentence:
        return Sentence(
            tuple(self.words),
            tuple(self.labels or [""] * len(self.words)),
            tuple(self.pos) if self.pos else None,
            passage=self.passage,
            opens_document=self.opens_document,
            context=self.context,
            id=self.id,
            fields=self.fields,
        )


class Note(NamedTuple):
    """Something that a reader dropped or decided. Like notes are counted, and told once."""

    line: int
    what: str


Found = Iterator[RawSentence | Note]


def left_out(line: int, reading: Reading, what: str, names: Sequence[object] = ()) -> list[Note]:
    """What no sentence holds, such as comments, or the columns `names`. Only a copy misses it."""
    if not reading.converting:
        return []
    listed = f" ({', '.join(map(shown, names))})" if names else ""
    return [Note(line, f"{what} left out{listed}")] * (len(names) or 1)


def columns_left_out(
    line: int, reading: Reading, header: Sequence[object], used: Iterable[int | None]
) -> list[Note]:
    names = [header[index] for index in sorted({*range(len(header))} - {*used})]
    return left_out(line, reading, "columns", names) if names else []


class Format(NamedTuple):
    read: Callable[[Iterable[Line], Reading], Found] | None = None
    recognises: Callable[[Sequence[Line], Reading], object] = lambda head, reading: False
    """Whether a file is of this format, by those of its first lines that are not blank."""
    suffixes: tuple[str, ...] = ()
    """A file with one of these is of this format, unless an earlier one recognises it."""
    declines: Callable[[Sequence[Line], Reading], object] = lambda head, reading: False
    """Whether the first lines belie the suffix."""
    task: Callable[[Reading], str | None] = lambda reading: reading.task
    numbers_need_names: bool = False
    """Whether integer tags stand for names that the file lacks."""
    read_path: Callable[[Path, Reading], Found] | None = None
    """In place of `read`, where the data is not one text file."""
    members: Callable[[Path], Sequence[Path]] = lambda path: ()
    """What `read_path` is to read, if this file or folder is of the format by more than suffix."""
    companions: Callable[[Path], Sequence[Path]] = lambda path: ()
    """The other files that are read with a member."""
    passed_over: Callable[[Path], Sequence[Note]] = lambda path: ()
    """What a folder holds that might have been a member."""
    write: Callable[[Iterable[Sentence], bool], Iterator[str]] | None = None
    """The file's text, given the sentences and whether their labels are a model's."""
    write_folder: Callable[[Iterable[Sentence], Path], None] | None = None
    holds: tuple[str, ...] = ("pos",)
    """Which of a sentence's `pos`, `id` and `fields` are written."""
    reserved: tuple[str, ...] = ()
    """The names that one of those fields cannot have, as they mean something else to the tool."""


def content(head: Sequence[Line]) -> list[str]:
    """The lines that are no comments, without their ends."""
    return [line.strip(" \t\r\n") for _, line in head if line.strip() and line[0] != "#"]


@contextmanager
def opening(path: Path, errors: type[Exception] | tuple[type[Exception], ...]) -> Iterator[None]:
    """What a library raises on a damaged file is the user's to mend."""
    try:
        yield
    except InputError:
        raise
    except errors as error:
        cause = " ".join(str(error).split())[:100] or type(error).__name__
        raise InputError(f"Cannot read {path} ({cause}). Save or copy it again.") from None


def too_long(number: int) -> LineError:
    return LineError(
        number,
        f"the sentence that starts here is past the limit of {MAX_SENTENCE_TOKENS:,} tokens. "
        "Separate the sentences: in a column file, with a blank line.",
    )


def without_blanks(record: RawSentence, blank: str = "") -> RawSentence:
    """Drop the words that are empty but for `blank` characters. A span keeps its opening."""
    kept = [index for index, word in enumerate(record.words) if word.strip(blank)]
    labels = list(record.labels or ())
    for index, word in enumerate(record.words[: len(labels[1:])]):
        label = labels[index]
        if not word.strip(blank) and label[:1] == "B" and labels[index + 1] == "I" + label[1:]:
            labels[index + 1] = label
    words, tags, pos = (
        values and [values[index] for index in kept]
        for values in (record.words, labels or None, record.pos)
    )
    return record._replace(words=words or [], labels=tags, pos=pos)
