"""The corpora that have names. Each is a TOML file beside this, with the fields of `Entry`."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from workbench.data.corpora.downloads import Remote


@dataclass(frozen=True, kw_only=True)
class Entry:
    language: str
    licence: str
    credit: str
    tasks: Sequence[str]  # the first is the default
    files: Mapping[str, Sequence[str]]  # split -> the names that its file goes by
    url: str | None = None  # the folder that holds the files; None where users bring their own
    source: str | None = None  # where users get their own
    sha256: Mapping[str, str] = field(default_factory=dict)  # by split
    sentences: Sequence[int] = ()  # in train, dev and test, for want of a checksum
    format: str | None = None
    encoding: str = "utf-8"  # of the files that have their first name; copies are UTF-8
    label_columns: Mapping[str, int] = field(default_factory=dict)  # by task
    # task -> a training file in another format, read only if it is on disk and the real one is not
    stand_ins: Mapping[str, str] = field(default_factory=dict)


CATALOGUE = {
    path.stem: Entry(**tomllib.loads(path.read_text(encoding="utf-8")))
    for path in sorted(Path(__file__).parent.glob("*.toml"))
}


def remote(name: str, split: str) -> Remote | None:
    entry = CATALOGUE[name]
    address = f"{entry.url}/{entry.files[split][0]}"
    return Remote(address, entry.sha256.get(split)) if entry.url else None
