"""Pretrained word vectors: GloVe and fastText text files, and SENNA's pair of files."""

import hashlib
import logging
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice, takewhile, zip_longest
from pathlib import Path
from statistics import multimode
from typing import NamedTuple

import numpy as np

from workbench.data.corpora.downloads import MissingData, Remote, download, find
from workbench.data.reading.lines import Line, LineError, numbered, open_text, shown
from workbench.errors import InputError
from workbench.files import cache_folder

log = logging.getLogger("workbench")

GLOVE_URL = "https://huggingface.co/stanfordnlp/glove/resolve/main/glove.6B.zip"
GLOVE_MIRROR = "https://nlp.stanford.edu/data/glove.6B.zip"
FASTTEXT_URL = "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl"
_GLOVE_NAME = re.compile(r"glove\.6B\.(50|100|200|300)d")
_FASTTEXT_NAME = re.compile(r"cc\.[a-z]{2,3}\.300")
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")
_ENDS_IN_A_VALUE = re.compile(r"(\S+) (.* )?-?\d+\.\d+(e-?\d+)?")
_SENNA_VALUES = ("embeddings.txt", "embeddings/embeddings.txt")
_SENNA_WORDS = ("words.lst", "words.lst.gz", "../hash/words.lst", "../hash/words.lst.gz")

Stamps = tuple[tuple[Path, int, int], ...]  # files, each with its size and time of change


class Vectors(NamedTuple):
    words: list[str]
    matrix: np.ndarray  # float32 [words, size]


def paper_vectors(language: str | None) -> str:
    """The first paper's choice: GloVe for English, fastText for the other languages."""
    if language is None:
        raise InputError(
            "This corpus has no known language, so the paper's vectors cannot be chosen. "
            "Name them, such as glove.6B.100d or cc.de.300."
        )
    return "glove.6B.100d" if language == "en" else f"cc.{language}.300"


def _remote(name: str) -> Remote | None:
    if _GLOVE_NAME.fullmatch(name):
        return Remote(GLOVE_URL, member=f"{name}.txt", mirror=GLOVE_MIRROR)
    return Remote(f"{FASTTEXT_URL}/{name}.vec.gz") if _FASTTEXT_NAME.fullmatch(name) else None


def _on_disk(name: str) -> Path | None:
    path = Path(name).expanduser()
    if path.is_file():
        return path
    inside = (path / f"{file}{suffix}" for file in _SENNA_VALUES for suffix in ("", ".gz"))
    if found := next((file for file in inside if file.is_file()), None):
        return found
    endings = ("", ".txt", ".vec", ".cut.txt", ".cut.vec", *(f"/{file}" for file in _SENNA_VALUES))
    return find("vectors", [name + ending for ending in endings])


def vectors_availability(name: str | Path) -> str:
    """`present`, `download` or `missing`, without touching the network."""
    return "present" if _on_disk(str(name)) else "download" if _remote(str(name)) else "missing"


def _locate(name: str) -> Path:
    if path := _on_disk(name):
        return path
    if remote := _remote(name):
        return download(remote, "vectors")
    if name == "senna":
        raise MissingData(
            "SENNA is not downloaded. Accept its licence at https://ronan.collobert.com/"
            f"senna/ and put embeddings.txt and words.lst in {cache_folder() / 'vectors/senna'}."
        )
    raise MissingData(
        f"No vectors file or name {name!r}. Give a file, glove.6B.50d (or 100d, 200d, 300d), "
        "cc.LANGUAGE.300 or senna."
    )


def _word_list(path: Path) -> Path | None:
    """SENNA keeps its words in a file of their own."""
    if not path.name.startswith("embeddings."):
        return None
    return next((path.parent / f for f in _SENNA_WORDS if (path.parent / f).is_file()), None)


def vectors_fingerprint(name: str | Path) -> str:
    """A hash of the content, the same for a file and for its gzipped copy."""
    return _digest(_stamps(_locate(str(name))))


def _stamps(path: Path) -> Stamps:
    files = [file.absolute() for file in (path, _word_list(path)) if file]
    return tuple((file, file.stat().st_size, file.stat().st_mtime_ns) for file in files)


@lru_cache
def _digest(files: Stamps) -> str:
    digest = hashlib.sha256()
    for path, _, _ in files:
        with open_text(path, strict=False) as lines:
            for line in lines:
                digest.update(line.encode())
    return digest.hexdigest()


def _with_words(lines: Iterator[Line], word_list: Path) -> Iterator[Line]:
    with open_text(word_list) as listed:
        words = [word.strip() for _, word in numbered(listed) if word.strip()]
    for word, line in zip_longest(words, (line for line in lines if line[1].strip())):
        if word is None or line is None:
            raise InputError(f"{word_list} must have one word for each line of the vectors.")
        yield line[0], f"{word} {line[1]}"


def load_vectors(name: str | Path, words: Collection[str], *, common: int = 0) -> Vectors:
    """Stream a vectors file, keeping `words`, their lower-case forms and its first `common` words.

    Only the lines that are kept are parsed. Where a word is listed twice, the first stands.
    """
    path = _locate(str(name))
    distinct = set(words)
    wanted = frozenset(distinct | {word.lower() for word in distinct})
    kept = _read(_stamps(path), wanted, common)
    found = set(kept.words)
    if distinct:
        covered = sum(word in found or word.lower() in found for word in distinct)
        log.info(
            f"{path.name} has vectors for {covered:,} of {len(distinct):,} distinct words "
            f"({covered / len(distinct):.1%})."
        )
    return Vectors(kept.words.copy(), kept.matrix.copy())


@lru_cache(maxsize=1)  # the runs of a study ask for the same words again and again
def _read(files: Stamps, wanted: frozenset[str], common: int) -> Vectors:
    path = files[0][0]
    openings = {word.partition(" ")[0] for word in wanted}
    kept: dict[str, np.ndarray] = {}
    doubtful: dict[str, Line] = {}  # a word such as "Web 2.0", or "Web" with a value too many
    count = promised = 0
    with open_text(path, strict=False) as text:
        lines = numbered(text)
        if word_list := _word_list(path):
            lines = _with_words(lines, word_list)
        lines = ((number, line.replace("\t", " ")) for number, line in lines if not line.isspace())
        first = list(islice(lines, 50))
        if first and re.fullmatch(r"\s*\d+ +[1-9]\d*\s*", first[0][1]):
            promised, size = map(int, first.pop(0)[1].split())
        else:
            size = _size(first)
        for count, (number, line) in enumerate(chain(first, lines), 1):
            if count <= max(1, common) or line[: line.find(" ")] in openings:
                word, vector = _entry(number, line, size)
                if count <= common or word in wanted:
                    kept.setdefault(word, vector)
                if word not in wanted and (match := _ENDS_IN_A_VALUE.fullmatch(word)):
                    doubtful.setdefault(match[1], (number, line))
        for word, (number, line) in doubtful.items():
            if word in wanted and word not in kept:
                raise _malformed(number, line, size)
    if not count:
        raise InputError(f"{path} holds no vectors. Check that it is the right file.")
    if count < promised:
        log.warning(f"{path} announces {promised:,} words but holds {count:,}.")
    return Vectors(list(kept), np.array(list(kept.values()), np.float32).reshape(-1, size))


def _size(lines: list[Line]) -> int:
    """How many numbers most lines end in. One line cannot tell, as its word may end in one."""
    ends = (takewhile(_NUMBER.fullmatch, reversed(line.split()[1:])) for _, line in lines)
    return min((size for size in multimode(len(list(end)) for end in ends) if size > 1), default=1)


def _entry(number: int, line: str, size: int) -> tuple[str, np.ndarray]:
    """A line's word, which may hold spaces, and its values."""
    opening, _, rest = line.partition(" ")
    cells = rest.split()
    with suppress(ValueError):
        vector = np.array(cells[-size:], dtype=np.float32)
        if len(vector) == size and np.isfinite(vector).all():
            return " ".join([opening, *cells[:-size]]), vector
    raise _malformed(number, line, size)


def _malformed(number: int, line: str, size: int) -> LineError:
    return LineError(
        number,
        f"{shown(line.strip())} is not a word and {size} finite numbers. "
        "Give GloVe or fastText text, with spaces between the values.",
    )
