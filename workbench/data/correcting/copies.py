"""Making the copy. It is read back, and holds only the corrections that read as they should."""

import logging
import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from xopen import xopen

from workbench.data.correcting.changes import Change, Edit, changes_of
from workbench.data.correcting.in_lines import brat_edits, pubtator_edits, tag_edits
from workbench.data.correcting.in_records import record_edits
from workbench.data.formats import brat
from workbench.data.readers import label_names, read_records_of, read_split
from workbench.data.reading.lines import open_text
from workbench.data.reading.options import Reading
from workbench.data.reading.splits import Split
from workbench.data.schemes import to_spans
from workbench.errors import InputError
from workbench.files import atomic_path, remove

_OF_TAGS = ("conll", "conllu", "csv", "paired", "slash", "bars")
_OF_RECORDS = ("jsonl", "doccano", "label-studio")
Corrected = Mapping[int, Sequence[str]]
"""New labels, by each sentence's number."""


class Written(NamedTuple):
    unwritten: list[int]
    """The sentences whose new labels the format cannot hold."""
    lost: int
    """How many relations and the like went with a removed span."""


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
    """`split` is `file` as `reading` gives it. For brat, `out` is a folder."""
    records = read_records_of(file, reading := reading.but(format=split.format))
    if [tuple(r.words) for r in records] != [s.words for s in split.sentences]:
        raise InputError(f"The labels of {file} are not those of its own words.")
    numbered = all(label.isdigit() for label in records[0].labels or ())
    reading = reading.but(label_names=label_names(file, reading) if numbered else None)
    made = changes_of(records, split, corrected, reading.label_names or ())
    changes = dict(zip(sorted(corrected), made, strict=True))
    with atomic_path(out) as copy:
        while True:
            lost = _write(file, reading, list(changes.values()), copy)
            wanted, wrong = {number: corrected[number] for number in changes}, {-1}
            with _unlogged(), suppress(InputError):
                wrong = _misread(split, wanted, read_split(copy, reading), bool(reading.overlaps))
            if not wrong:
                return Written(sorted(corrected.keys() - changes.keys()), lost)
            if not wrong <= changes.keys():
                cure = 'Your decisions are kept: run the notebook again with to = "jsonl".'
                raise InputError(f"A corrected copy of {file} would be misread. {cure}")
            changes = {number: own for number, own in changes.items() if number not in wrong}
            remove(copy)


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
            edits = tag_edits(lines, changes, csv=reading.format == "csv")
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


def _misread(split: Split, corrected: Corrected, found: Split, lenient: bool) -> set[int]:
    """The sentences that differ. If `lenient`, a span may show that a longer one had hidden."""
    labels = [corrected.get(n, sentence.labels) for n, sentence in enumerate(split.sentences)]
    wanted = _placed(split, labels)
    read = _placed(found, [sentence.labels for sentence in found.sentences])
    wrong = wanted - read
    if not lenient or not split.sentences[0].passage:
        wrong |= read - wanted
    wrong |= (read - wanted) & _placed(split, [sentence.labels for sentence in split.sentences])
    ends = list(accumulate(len("".join(sentence.words)) for sentence in split.sentences))
    return {next((n for n, end in enumerate(ends) if start < end), -1) for start, *_ in wrong}


def _placed(split: Split, labels: Sequence[Sequence[str]]) -> set[tuple[int, int, str]]:
    """Spans by the letters before them, since raw text is cut into words at its spans."""
    found, at = set(), 0
    for sentence, own in zip(split.sentences, labels, strict=True):
        edges = list(accumulate(map(len, sentence.words), initial=at))
        spans = to_spans(own) if split.scheme else [(i, i + 1, x) for i, x in enumerate(own)]
        found |= {(edges[start], edges[end], kind) for start, end, kind in spans}
        at = edges[-1]
    return found


@contextmanager
def _unlogged() -> Iterator[None]:
    """The file's faults were told when it was first read."""
    log = logging.getLogger("workbench")
    before, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = before
