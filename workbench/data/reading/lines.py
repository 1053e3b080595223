"""A file as numbered lines of text, and errors that name the file and the line."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, TypeVar

from xopen import xopen

from workbench.data.sentence import MAX_JSON_CHARACTERS, MAX_LINE_CHARACTERS
from workbench.errors import InputError

Line = tuple[int, str]  # its number, from 1, and its text with the line end
T = TypeVar("T")

SAMPLE_LINES = 1000  # how much of a file decides its layout; the rest is streamed
WHOLE_JSON = re.compile(r'\ufeff?\s*(\[\s*[{\]]|\[\s*\[\s*"|\{\s*"(rasa_nlu_data|classes)")')
"""How a file opens that is one JSON value. Tools often write all of it on one line."""
_NOT_TEXT = re.compile("[\0\udc80-\udcff]")
_ENCODING_CURE = "Save the file as UTF-8, or give its --encoding, such as cp1252 or utf-16."


class RecordNumber(int):
    """Stands for a line's number where lines tell nothing: in Parquet, or JSON on one line."""


class SheetRow(int):
    """The number of a row in one of a workbook's sheets."""

    sheet: str

    @classmethod
    def at(cls, sheet: str, number: int) -> "SheetRow":
        row = cls(number)
        row.sheet = sheet
        return row


def place(number: int) -> str:
    if isinstance(number, SheetRow):
        return f"row {number} of sheet {number.sheet!r}"
    return f"{'record' if isinstance(number, RecordNumber) else 'line'} {number}"


class LineError(InputError):
    """A fault on one line. `located` adds the file's name."""

    def __init__(self, number: int, message: str) -> None:
        super().__init__(number, message)

    def __str__(self) -> str:
        return f"{place(self.args[0])}: {self.args[1]}"


@contextmanager
def located(name: object) -> Iterator[None]:
    try:
        yield
    except LineError as error:
        raise InputError(f"{name}, {error}") from None


@contextmanager
def utf8_only() -> Iterator[None]:
    """For a file that --encoding does not reach."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error).replace(_ENCODING_CURE, "Save the file as UTF-8.")) from None


def shown(text: object) -> str:
    """A user's value, quoted and short enough for a message."""
    quoted = repr(text)
    return quoted if len(quoted) <= 60 else quoted[:59] + "…"


def peek(items: Iterable[T], count: int = SAMPLE_LINES) -> tuple[list[T], Iterator[T]]:
    """The first items, and an iterator that still holds them all."""
    rest = iter(items)
    head = list(islice(rest, count))
    return head, chain(head, rest)


def numbered(lines: Iterable[str]) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        yield number, line.removeprefix("\ufeff")


def _checked(file: IO[str], name: str, encoding: str, strict: bool) -> Iterator[str]:
    lines, limit = iter(partial(file.readline, MAX_LINE_CHARACTERS + 2), ""), MAX_LINE_CHARACTERS
    try:
        for number, line in enumerate(lines, 1):
            if len(line) > limit and number == 1 and WHOLE_JSON.match(line):
                limit = MAX_JSON_CHARACTERS
                line += "" if line[-1] in "\r\n" else file.readline(limit)
            if strict and ("\0" in line or not line.isascii()) and _NOT_TEXT.search(line):
                raise LineError(number, f"this is not {encoding} text. {_ENCODING_CURE}")
            if len(line) > limit and len(line.rstrip("\r\n")) > limit:
                cure = "Break it up."
                raise LineError(number, f"longer than the limit of {limit:,} characters. {cure}")
            yield line
    except UnicodeError:
        raise InputError(f"{name} is not {encoding} text. {_ENCODING_CURE}") from None
    except InputError:
        raise
    except Exception as error:  # each library that unpacks has errors of its own
        raise InputError(f"{name} is damaged or cut short ({error}). Copy it again.") from None


@contextmanager
def open_text(
    path: str | Path, encoding: str = "utf-8", *, strict: bool = True
) -> Iterator[Iterator[str]]:
    """Stream a file, gzipped or not, or standard input for `-`. Line ends stay as they are."""
    name = "standard input" if str(path) == "-" else str(path)
    with ExitStack() as stack:
        try:
            raw: Any = sys.stdin.buffer if str(path) == "-" else None
            raw = raw or stack.enter_context(Path(path).expanduser().open("rb"))
            if (unpacked := xopen(raw, "rb", threads=0)) is not raw:
                raw = stack.enter_context(unpacked)
            # Undecodable bytes are let through so that the error can give their line.
            errors = "surrogateescape" if strict else "replace"
            file = io.TextIOWrapper(raw, encoding, errors, newline="")
        except LookupError:
            raise InputError(f"Unknown --encoding {encoding!r}. Try utf-8 or cp1252.") from None
        except OSError as error:
            raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
        stack.callback(file.detach)
        with located(name):
            yield _checked(file, name, encoding, strict)
