"""A list of names, kept as hashes, and where they stand in a sentence."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from unicodedata import normalize

import numpy as np
import regex

from workbench.data.hashing import salted
from workbench.data.reading.lines import LineError, located, numbered, open_text, shown, utf8_only
from workbench.data.schemes import SpanRange
from workbench.data.sentence import MAX_LABELS
from workbench.errors import InputError
from workbench.files import file_digest

MOST_PIECES = 64
"""In a name: its words, its signs, and its characters of scripts that have no spaces."""

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=Complex_Context}"
_PIECE = regex.compile(rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+|\d+|\S", regex.V1)
_TYPE_AT_END = regex.compile(r"(?:[,;] ?|  )(\w+)$")
_QUOTED = regex.compile(r'"((?:[^"]|"")*)"')  # as a spreadsheet saves a cell with a comma
_POWERS = np.cumprod(np.full(MOST_PIECES, 0x9E3779B97F4A7C15, np.uint64))


@dataclass(frozen=True, eq=False)
class Dictionary:
    """Names match whatever their case, and however their text was cut into tokens."""

    salt: str
    types: tuple[str, ...]
    """That of a name with several has them all, as in "LOC|PER". With none it is ""."""
    longest: int
    keys: np.ndarray
    """Sorted. A name's is the sum of its pieces' hashes, each times a power for its place."""
    kinds: np.ndarray
    """For each key, its index into `types`."""

    def matches(
        self, words: Sequence[str], but: Container[tuple[int, int]] = ()
    ) -> list[SpanRange]:
        """From the left, the longest name at each free word, `but` those at these places."""
        pieces = [_hashes(self.salt, word) for word in words]
        bounds = np.cumsum([0, *map(len, pieces)])
        flat = np.array(
            [*(piece for own in pieces for piece in own), *[0] * self.longest], np.uint64
        )
        reach = bounds[:-1, None] + np.arange(self.longest)
        keys = (flat[reach] * _POWERS[: self.longest]).cumsum(axis=1).view(np.int64)
        places = self.keys.searchsorted(keys).clip(max=len(self.keys) - 1)
        word_ending_at = {int(bound): end for end, bound in reversed(list(enumerate(bounds)))}
        longest = {
            int(start): (end, self.types[self.kinds[places[start, size]]])
            for start, size in zip(*np.nonzero(self.keys[places] == keys), strict=True)
            if pieces[start] and (end := word_ending_at.get(reach[start, size] + 1))
            if (start, end) not in but
        }
        spans: list[SpanRange] = []
        for start, (end, kind) in longest.items():
            if not spans or start >= spans[-1].end:
                spans.append(SpanRange(start, end, kind))
        return spans


def _pieces(text: str) -> list[str]:
    return _PIECE.findall(normalize("NFKC", text).casefold().replace("\u2019", "'"))


@lru_cache(maxsize=2**16)
def _hashes(salt: str, word: str) -> tuple[int, ...]:
    return tuple(int(salted.__wrapped__(salt, piece), 16) for piece in _pieces(word))


def dictionary_fingerprint(path: str) -> str:
    """Of what it holds, however its file was saved."""
    return read_dictionary(path).salt


def read_dictionary(path: str) -> Dictionary:
    """A name a line, perhaps with a tab and its type."""
    if not (file := Path(path).expanduser()).is_file():
        raise InputError(f"Cannot read the dictionary {path}: no such file. Check the path.")
    return _read(file, file_digest(file))


@lru_cache(maxsize=2)
def _read(file: Path, digest: str) -> Dictionary:
    names: dict[str, set[str]] = defaultdict(set)
    endings: list[str] = []  # of names, that look like a type behind the wrong separator
    with utf8_only(), located(file), open_text(file, "utf-8") as lines:
        for number, (name, *kind) in _rows(numbered(lines)):
            pieces = _pieces(name)
            if kind[1:] or not 0 < len(pieces) <= MOST_PIECES:
                raise LineError(
                    number,
                    f"expected a name of up to {MOST_PIECES} words and signs, perhaps with a tab "
                    f"and its type; got {shown(' '.join([name, *kind]))}.",
                )
            names[" ".join(pieces)].update(kind)
            endings += [] if kind else _TYPE_AT_END.findall(name)
    if not names:
        raise InputError(f"The dictionary {file} is empty. Give a name a line.")
    _require_its_layout(names, endings, file)
    return _hashed({name: "|".join(sorted(names[name])) for name in sorted(names)}, file)


def _rows(lines: Iterable[tuple[int, str]]) -> Iterable[tuple[int, list[str]]]:
    for number, line in lines:
        if line.strip():
            cells = (cell.strip() for cell in line.rstrip().split("\t"))
            yield (
                number,
                [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(c)) else c for c in cells],
            )


def _require_its_layout(names: Mapping[str, set[str]], endings: list[str], file: Path) -> None:
    """Read as it stands, a file with commas or with its columns swapped would match nothing."""
    if len(endings) > max(2, 0.8 * len(names), len(set(endings))):
        raise InputError(
            f"Most names in the dictionary {file} end in a word such as {endings[-1]!r}. "
            "Put a tab between a name and its type."
        )
    if len(set[str]().union(*names.values())) > max(3, len(names)):
        raise InputError(f"The dictionary {file} has more types than names. The name goes first.")


def _hashed(names: dict[str, str], file: Path) -> Dictionary:
    types = {kind: index for index, kind in enumerate(sorted(set(names.values())))}
    if len(types) > MAX_LABELS:
        raise InputError(
            f"The dictionary {file} has {len(types):,} types, and the limit is {MAX_LABELS:,}. "
            "After the tab goes a type, such as PER, and not a name or an id."
        )
    salt = salted.__wrapped__("", repr(names))
    pieces = " ".join(names).split(" ")
    by_piece = {piece: int(salted.__wrapped__(salt, piece), 16) for piece in set(pieces)}
    sizes = np.array([name.count(" ") + 1 for name in names])
    starts = sizes.cumsum() - sizes
    powers = _POWERS[np.arange(len(pieces)) - starts.repeat(sizes)]
    terms = np.array(list(map(by_piece.__getitem__, pieces)), np.uint64) * powers
    keys = np.add.reduceat(terms, starts).view(np.int64)
    kinds, order = np.array([types[kind] for kind in names.values()], np.int16), keys.argsort()
    return Dictionary(salt, tuple(types), int(sizes.max()), keys[order], kinds[order])
