"""An output folder, in which only what the workbench wrote, and nobody edited, is replaced."""

import logging
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from workbench.errors import InputError
from workbench.files import atomic_path, file_digest

EARLIER = "earlier"
_UNKNOWN = "?"
log = logging.getLogger("workbench")


@dataclass(frozen=True)
class Outputs:
    """A ledger in `folder` has the hash of each file written. It only grows, so no race harms it.

    Where there is none, but `looks_ours(folder)`, nobody can tell whether the files were edited.
    Those are moved to a subfolder when their turn comes.
    """

    folder: Path
    ledger_name: str
    looks_ours: Callable[[Path], bool]
    overwrite: bool = False

    def foreign(self, names: Iterable[str]) -> list[str]:
        """Those of `names` that hold a user's work."""
        ledger = self._ledger()
        return [
            name
            for name in names
            if os.path.lexists(path := self.folder / name)
            and ledger[name] != {_UNKNOWN}
            and not (path.is_file() and file_digest(path) in ledger[name])
        ]

    def require_own(self, names: Iterable[str]) -> None:
        if (foreign := self.foreign(names)) and not self.overwrite:
            raise InputError(
                f"{', '.join(str(self.folder / name) for name in foreign)} would be replaced, but "
                "was edited or not written by the workbench. Move it, or choose another --out."
            )

    @contextmanager
    def path(self, name: str) -> Iterator[Path]:
        """As `atomic_path`, for one of the folder's files."""
        self.require_own([name])
        with atomic_path(self.folder / name) as partial:
            yield partial
            self._set_aside(name)
            self.claim(name, file_digest(partial))

    def write_text(self, name: str, text: str) -> None:
        with self.path(name) as partial:
            partial.write_text(text, encoding="utf-8", newline="\n")

    def remove(self, names: Iterable[str]) -> None:
        """Remove those of `names` that are ours."""
        names = list(names)
        for name in set(names) - set(self.foreign(names)):
            self._set_aside(name)
            (self.folder / name).unlink(missing_ok=True)

    def _set_aside(self, name: str) -> None:
        if self._ledger()[name] == {_UNKNOWN} and (path := self.folder / name).exists():
            self.claim(name, file_digest(path))
            places = (self.folder / f"{EARLIER}{number or ''}" / name for number in count())
            place = next(place for place in places if not place.exists())
            if not place.parent.exists():
                log.warning(f"Older files may have been edited, so they move to {place.parent}.")
                place.parent.mkdir(exist_ok=True)
            path.rename(place)

    def _lines(self) -> list[str]:
        try:
            return (self.folder / self.ledger_name).read_text("utf-8", "replace").splitlines()
        except (FileNotFoundError, NotADirectoryError):
            files = self.folder.glob("[!.]*") if self.looks_ours(self.folder) else ()
            return [f"{_UNKNOWN} {path.name}" for path in files if path.is_file()]

    def _ledger(self) -> dict[str, set[str]]:
        digests = defaultdict(set)
        for digest, _, name in (line.partition(" ") for line in self._lines()):
            digests[name].add(digest)
        return digests

    def claim(self, name: str, digest: str) -> None:
        """A file of this name and SHA-256 is ours from now on."""
        ledger, known, line = self.folder / self.ledger_name, self._lines(), f"{digest} {name}"
        if line not in known:
            new = [line] if ledger.exists() else [*known, line]
            with ledger.open("a", encoding="utf-8", errors="replace") as file:
                file.write("\n".join(["", *new]))
