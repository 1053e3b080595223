"""brat's standoff: a folder with a NAME.txt and a NAME.ann for each document."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from unicodedata import normalize

from workbench.data.reading.base import Format, Found, Note, RawSentence, left_out
from workbench.data.reading.documents import documents
from workbench.data.reading.lines import LineError, numbered, open_text, shown
from workbench.data.reading.offsets import GAPS, Mark, Marked, read_marked
from workbench.data.reading.options import Reading
from workbench.data.sentence import Sentence

_TEXT_BOUND = re.compile(r"T\S*\s+(\S+)[ \t](\d+[ \t]\d+(?:;\d+ \d+)*)(?:\s(.*))?")
_SENTENCES_A_FILE = 100  # of those that came as tokens: brat draws a long document slowly
_TOKENS = ".tokens"  # our own file, where the tokeniser would not find a document's words again
_UNREAD = {"R": "relations", "*": "relations", "E": "events", "A": "attributes", "M": "attributes"}
_UNREAD |= {"N": "normalisations", "#": "notes"}
_STANDS_FOR = re.compile(r"^# (\S+) stands for (.+)$", re.MULTILINE)  # our own, in visual.conf


def _inside(folder: Path, suffix: str) -> list[Path]:
    """Hidden folders, such as .ipynb_checkpoints, hold copies."""
    found = (file for file in folder.rglob("*") if file.suffix.lower() == suffix)
    return sorted(f for f in found if not any(p[0] == "." for p in f.relative_to(folder).parts))


def members(path: Path) -> list[Path]:
    if path.is_dir():
        return _inside(path, ".ann")
    own = path.with_suffix(".ann") if path.suffix.lower() == ".txt" else path
    return [own] if own.suffix.lower() == ".ann" and own.is_file() else []


def passed_over(path: Path) -> list[Note]:
    """A text with no .ann is not known to hold no spans."""
    marked = {member.with_suffix("") for member in members(path)}
    texts = [text for text in _inside(path, ".txt") if text.with_suffix("") not in marked]
    return [Note(0, f"texts with no .ann file, such as {texts[0].name}, left out") for _ in texts]


def companions(path: Path) -> list[Path]:
    texts = path.with_suffix(".txt"), path.with_suffix(".TXT")
    return [next(filter(Path.exists, texts), texts[0]), path.with_suffix(_TOKENS)]


def read_path(path: Path, reading: Reading) -> Found:
    with open_text(companions(path)[0], reading.encoding) as lines:
        text = "".join(lines)
    tokens = None
    with suppress(OSError, ValueError):
        tokens = json.loads(path.with_suffix(_TOKENS).read_bytes())
    names, marks = full_names(path.parent), []
    with open_text(path, reading.encoding) as lines:
        for number, line in numbered(lines):
            if (line := line.lstrip()).startswith("T"):
                own = list(_marks(number, line.rstrip("\r\n"), text))
                marks += [mark._replace(type=names.get(mark.type, mark.type)) for mark in own]
                yield from [Note(number, GAPS)] * (len(own) > 1)
            elif line[:1] in _UNREAD:
                yield from left_out(number, reading, _UNREAD[line[0]])
            elif line:
                yield Note(number, "lines that are no annotation left out")
        line_number, counted = 1, 0
        for item in read_marked([Marked(1, text, marks, path.stem, None, tokens)], reading):
            if isinstance(item, RawSentence) and item.passage and item.words:
                start = item.passage.offsets[0][0]
                line_number, counted = line_number + text.count("\n", counted, start), start
                item = item._replace(line=line_number, source=item.source._replace(id=path))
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


def _stored_name(kind: str, taken: Collection[str]) -> str:
    """brat keeps only these characters of a type, and no two types may become one."""
    name = kind
    if not re.fullmatch(r"[a-zA-Z0-9_-]+", kind):
        unaccented = re.sub("[\u0300-\u036f]", "", normalize("NFKD", kind))
        name = re.sub(r"[^a-zA-Z0-9_-]", "_", unaccented).strip("_-") or "Type"
    choices = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(each for each in choices if each not in taken)


def full_names(folder: Path) -> dict[str, str]:
    """The types that visual.conf shows with spaces, or that we had to store under another name."""
    path = folder / "visual.conf"
    text = path.read_text("utf-8", "replace") if path.is_file() else ""
    rows = ([cell.strip() for cell in line.split("|")] for line in text.split("\n") if "|" in line)
    spaced = {row[0]: row[1] for row in rows if "_".join(row[1].split()) == row[0]}
    return spaced | {name: kind.strip() for name, kind in _STANDS_FOR.findall(text)}


def write_folder(sentences: Iterable[Sentence], folder: Path) -> None:
    def write(name: str, lines: Iterable[str]) -> None:
        (folder / name).write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="")

    stored: dict[str, str] = {}
    taken = set()
    for index, document in enumerate(documents(sentences, _SENTENCES_A_FILE), 1):
        text, spans, tokens, name, _ = document
        stem = re.sub(r"\.txt(#|$)|[^\w.-]", "_", str(name)[-60:]).strip("._")
        stem = stem if name is not None and stem else f"{index:06}"
        while stem.casefold() in taken:
            stem += f"-{index:06}"
        taken.add(stem.casefold())
        lines = []
        for number, (start, end, kind) in enumerate(spans, 1):
            if kind not in stored:
                stored[kind] = _stored_name(kind, stored.values())
            pieces = list(re.compile(r"\S(?:[^\r\n]*\S)?").finditer(text, start, end))
            places = ";".join("{} {}".format(*piece.span()) for piece in pieces)
            lines += [f"T{number}\t{stored[kind]} {places}\t{' '.join(p[0] for p in pieces)}"]
        (folder / f"{stem}.txt").write_text(text, "utf-8", newline="")
        write(f"{stem}.ann", lines)
        if tokens:
            write(stem + _TOKENS, [json.dumps(tokens)])
    entities = sorted(stored.values())
    write("annotation.conf", ["[entities]", *entities, "[relations]", "[events]", "[attributes]"])
    if changed := {name: " ".join(k.splitlines()) for k, name in stored.items() if k != name}:
        comments = [f"# {name} stands for {kind}" for name, kind in changed.items()]
        labels = [f"{name} | " + re.sub("[|<>\t]", " ", kind) for name, kind in changed.items()]
        write("visual.conf", ["[labels]", *comments, *labels, "[drawing]"])


FORMAT = Format(
    read_path=read_path,
    members=members,
    companions=companions,
    passed_over=passed_over,
    write_folder=write_folder,
    holds=("id",),
)
