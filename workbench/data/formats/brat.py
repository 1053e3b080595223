"""brat's standoff: a folder with a NAME.txt and a NAME.ann for each document."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from workbench.data.reading.base import Format, Found, Note, RawSentence
from workbench.data.reading.documents import documents
from workbench.data.reading.lines import LineError, numbered, open_text, shown
from workbench.data.reading.offsets import Mark, Marked, read_marked
from workbench.data.reading.options import Reading
from workbench.data.sentence import Sentence

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+)[ \t](\d+[ \t]\d+(?:;\d+ \d+)*)(?:\s(.*))?")
_SENTENCES_A_FILE = 100  # of those that came as tokens: brat draws a long document slowly
_TOKENS = ".tokens"  # our own file, where the tokeniser would not find a document's words again


def members(path: Path) -> list[Path]:
    if path.is_dir():
        return sorted(path.rglob("[!.]*.[aA][nN][nN]"))
    own = path.with_suffix(".ann") if path.suffix.lower() == ".txt" else path
    return [own] if own.suffix.lower() == ".ann" and own.is_file() else []


def companions(path: Path) -> list[Path]:
    return [path.with_suffix(".txt"), path.with_suffix(_TOKENS)]


def read_path(path: Path, reading: Reading) -> Found:
    with open_text(path.with_suffix(".txt"), reading.encoding) as lines:
        text = "".join(lines)
    tokens = None
    with suppress(OSError, ValueError):
        tokens = json.loads(path.with_suffix(_TOKENS).read_bytes())
    names, marks = _spaced_names(path.with_name("visual.conf")), []
    with open_text(path, reading.encoding) as lines:
        for number, line in numbered(lines):
            if line.startswith("T"):
                own = list(_marks(number, line.rstrip("\r\n"), text))
                marks += [mark._replace(type=names.get(mark.type, mark.type)) for mark in own]
                yield from [Note(number, "spans with gaps, read as a span a piece")] * (
                    len(own) > 1
                )
        line_number, counted = 1, 0
        for item in read_marked([Marked(1, text, marks, path.stem, None, tokens)], reading):
            if isinstance(item, RawSentence) and item.passage:
                start = item.passage.offsets[0][0]
                line_number, counted = line_number + text.count("\n", counted, start), start
                item = item._replace(line=line_number)
            yield item


def _marks(number: int, line: str, text: str) -> Iterator[Mark]:
    """brat cuts a span at each line end, so pieces with only white space between are one."""
    if not (found := _TEXT_BOUND.fullmatch(line)):
        raise LineError(number, f"{shown(line)} is not like T1, a tab, PER 0 4, a tab, its text.")
    kind, places, quote = found.groups()
    pieces = [tuple(map(int, piece.split())) for piece in places.split(";")]
    start, end = pieces[0]
    for opens, closes in pieces[1:]:
        if opens < end or (opens > end + 1 and not text[end:opens].isspace()):
            yield Mark(number, start, end, kind)
            start, quote = opens, None
        end = closes
    yield Mark(number, start, end, kind, quote)


def _unspaced(kind: str) -> str:
    return "_".join(kind.split())


def _spaced_names(path: Path) -> dict[str, str]:
    """A type may hold no space, but visual.conf can show it with them."""
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    rows = ([cell.strip() for cell in line.split("|")] for line in lines if "|" in line)
    return {row[0]: row[1] for row in rows if _unspaced(row[1]) == row[0]}


def write_folder(sentences: Iterable[Sentence], folder: Path) -> None:
    def write(name: str, lines: Iterable[str]) -> None:
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="")

    kinds, taken = set(), set()
    for index, (text, spans, name, tokens) in enumerate(documents(sentences, _SENTENCES_A_FILE), 1):
        stem = re.sub(r"\.txt$|[^\w.-]", "_", str(name)[-60:]).strip("._")
        stem = stem if name is not None and stem else f"{index:06}"
        while stem.casefold() in taken:
            stem += f"-{index:06}"
        taken.add(stem.casefold())
        kinds |= {span.type for span in spans}
        lines = []
        for number, (start, end, kind) in enumerate(spans, 1):
            pieces = list(re.compile(r"\S(?:[^\r\n]*\S)?").finditer(text, start, end))
            places = ";".join("{} {}".format(*piece.span()) for piece in pieces)
            lines += [f"T{number}\t{_unspaced(kind)} {places}\t{' '.join(p[0] for p in pieces)}"]
        (folder / f"{stem}.txt").write_text(text, "utf-8", newline="")
        write(f"{stem}.ann", lines)
        if tokens:
            write(stem + _TOKENS, [json.dumps(tokens)])
    entities = sorted(set(map(_unspaced, kinds)))
    write("annotation.conf", ["[entities]", *entities, "[relations]", "[events]", "[attributes]"])
    if shown_as := [f"{_unspaced(k)} | {k}" for k in sorted(kinds) if k != _unspaced(k)]:
        write("visual.conf", ["[labels]", *shown_as, "[drawing]"])


FORMAT = Format(
    read_path=read_path, members=members, companions=companions, write_folder=write_folder
)
