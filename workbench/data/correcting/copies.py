"""Making the copy. It is read back, and holds only the corrections that read as they should."""

import re
import shutil
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from xopen import xopen

from workbench.data.correcting.changes import Change, Edit, changes_of, counting_of
from workbench.data.correcting.in_lines import brat_edits, pubtator_edits, tag_edits
from workbench.data.correcting.in_records import record_edits
from workbench.data.formats import brat
from workbench.data.formats.csv import commonest_delimiter, csv_delimiter
from workbench.data.readers import label_names, read_split
from workbench.data.reading.lines import SAMPLE_LINES, numbered, open_text
from workbench.data.reading.offsets import Marked
from workbench.data.reading.options import Reading
from workbench.data.reading.rows import Cells
from workbench.data.reading.splits import Split
from workbench.data.schemes import to_spans
from workbench.errors import InputError
from workbench.files import atomic_path, remove
from workbench.progress import unlogged

_OF_TAGS = ("conll", "conllu", "csv", "paired", "slash", "bars")
_OF_RECORDS = ("jsonl", "doccano", "label-studio")
Corrected = Mapping[int, Sequence[str]]
"""New labels, by each sentence's number."""


class Written(NamedTuple):
    unwritten: list[int]
    """The sentences whose new labels the format cannot hold."""
    lost: int
    """How many relations and the like went with a removed span."""
    uncovered: int = 0
    """How many spans are now read that a longer one had hidden."""


def takes_corrections(file: Path, split: Split, reading: Reading) -> bool:
    """Whether a trial works, in which one sentence loses its spans or gets another label."""
    if split.format not in (*_OF_TAGS, *_OF_RECORDS, "brat", "pubtator"):
        return False
    labels = ["O"] if split.scheme else [label for label, _ in split.labels.most_common(2)]
    trials = ((n, [x] * len(s)) for n, s in enumerate(split.sentences) for x in labels)
    trial = next(({n: new} for n, new in trials if new != [*split.sentences[n].labels]), {})
    with TemporaryDirectory() as folder, suppress(InputError):
        return not write_corrected(file, split, reading, trial, Path(folder, file.name)).unwritten
    return False


def write_corrected(
    file: Path, split: Split, reading: Reading, corrected: Corrected, out: Path
) -> Written:
    """`split` is `file`, read for `correcting`. For brat, `out` is a folder."""
    records, reading = split.records, reading.but(format=split.format, correcting=False)
    if [tuple(r.words) for r in records] != [s.words for s in split.sentences]:
        raise InputError(f"The labels of {file} are not those of its own words.")
    are_numbers = all(label.isdigit() for label in records[0].labels or ())
    reading = reading.but(label_names=label_names(file, reading) if are_numbers else None)
    counting = counting_of(split, reading.offsets or _tools_counting(file, reading))
    made = changes_of(split, corrected, reading.label_names or (), counting)
    changes = dict(zip(sorted(corrected), made, strict=True))

    def tried(numbers: list[int]) -> Written:
        """Its `unwritten` are those that are misread, with -1 if the copy cannot be read."""
        if copy.exists():
            remove(copy)
        lost = _write(file, reading, [changes[number] for number in numbers], copy)
        for how in (reading, _settled(reading, split, counting)):
            with unlogged(), suppress(InputError):
                wanted = {number: corrected[number] for number in numbers}
                wrong, shown = _misread(split, wanted, read_split(copy, how), bool(how.overlaps))
                if not wrong or how is not reading:
                    return Written(sorted(wrong), lost, shown)
        return Written([-1], lost)

    def sound(numbers: list[int], wrong: list[int]) -> list[int]:
        if {*wrong} <= {*numbers}:
            return [number for number in numbers if number not in wrong]
        halves = (numbers[::2], numbers[1::2]) if numbers[1:] else ()
        return [number for half in halves for number in sound(half, tried(half).unwritten)]

    with atomic_path(out) as copy:
        numbers = sorted(changes)
        while (written := tried(numbers)).unwritten:
            before, numbers = len(numbers), sorted(sound(numbers, written.unwritten))
            if len(numbers) == before:
                cure = "Your decisions are kept: run the notebook again with `to`."
                raise InputError(f"A corrected copy of {file} would be misread. {cure}")
    return written._replace(unwritten=sorted(changes.keys() - {*numbers}))


def _tools_counting(file: Path, reading: Reading) -> str:
    """For a file in which no span shows how an emoji counts. These two keys are doccano's."""
    if reading.format != "jsonl":
        return "utf-16" if reading.format == "doccano" else "characters"
    with open_text(file, reading.encoding) as lines:
        is_doccano = re.search('"(Comments|start_offset)":', "".join(islice(lines, 50)))
    return "utf-16" if is_doccano else "characters"


def _settled(reading: Reading, split: Split, counting: str) -> Reading:
    """With what the original left in no doubt, though its corrected labels may."""
    if isinstance(source := split.records[0].source, Marked):
        return reading.but(offsets=reading.offsets or counting)
    if isinstance(source, Cells) and split.format == "conll":
        return reading.but(
            **{"word_column": source.word, "label_column": source.label} | reading.said()
        )
    return reading.but()


def _write(file: Path, reading: Reading, changes: Sequence[Change], copy: Path) -> int:
    lost: list[Any] = []
    sources = {file: copy}
    if reading.format == "brat":
        sources = _copied_folder(file, copy, {change.record.source.id for change in changes})
    for source, target in sources.items():
        with open_text(source, reading.encoding) as opened:
            lines = list(opened)
        if reading.format == "brat":
            own = [change for change in changes if change.record.source.id == source]
            stored = {kind: name for name, kind in brat.full_names(source.parent).items()}
            edits = brat_edits(lines, own, stored, lost)
        elif reading.format == "pubtator":
            edits = pubtator_edits(lines, changes)
        elif reading.format in _OF_RECORDS:
            edits = record_edits(lines, changes, reading, lost)
        else:
            head = list(numbered(lines[:SAMPLE_LINES]))
            delimiter = csv_delimiter(head, reading) or commonest_delimiter(head)
            edits = tag_edits(lines, changes, delimiter if reading.format == "csv" else "")
        with xopen(target, "wb", threads=0) as written:
            written.write("".join(_edited("".join(lines), edits)).encode(reading.encoding))
    return len(lost)


def _copied_folder(file: Path, copy: Path, changed: Iterable[Path]) -> dict[Path, Path]:
    """Gives where each of the `changed` files now is."""
    home = file if file.is_dir() else file.parent

    def others(folder: str, names: list[str]) -> list[str]:
        """Of one pair, only it and the configuration are copied."""
        own = (name for name in names if Path(name).stem == file.stem or name.endswith(".conf"))
        return [] if file.is_dir() else list({*names} - {*own})

    shutil.copytree(home, copy, ignore=others, copy_function=shutil.copyfile)
    return {path: copy / path.relative_to(home) for path in changed}


def _edited(text: str, edits: Iterable[Edit]) -> Iterator[str]:
    at = 0
    for start, end, new in sorted(dict.fromkeys(edits), key=lambda edit: edit[:2]):
        yield text[at:start] + new
        at = max(at, end)
    yield text[at:]


def _misread(
    split: Split, corrected: Corrected, found: Split, nested: bool
) -> tuple[set[int], int]:
    """The sentences that differ; and, if spans may be `nested`, how many have come to light."""
    old = [sentence.labels for sentence in split.sentences]
    wanted = _placed(split, [corrected.get(number, own) for number, own in enumerate(old)])
    read = _placed(found, [sentence.labels for sentence in found.sentences])
    nested &= isinstance(split.records[0].source, Marked)
    uncovered = read - wanted - _placed(split, old) if nested else set()
    ends = list(accumulate(len("".join(sentence.words)) for sentence in split.sentences))
    return {bisect_right(ends, start) for start, *_ in (wanted ^ read) - uncovered}, len(uncovered)


def _placed(split: Split, labels: Sequence[Sequence[str]]) -> set[tuple[int, int, str]]:
    """Spans by the letters before them, since raw text is cut into words at its spans."""
    found, at = set(), 0
    for sentence, own in zip(split.sentences, labels, strict=True):
        edges = list(accumulate(map(len, sentence.words), initial=at))
        spans = to_spans(own) if split.scheme else [(i, i + 1, x) for i, x in enumerate(own)]
        found |= {(edges[start], edges[end], kind) for start, end, kind in spans}
        at = edges[-1]
    return found
