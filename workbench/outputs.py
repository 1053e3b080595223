"""An output folder, in which only what the workbench wrote, and nobody edited, is replaced."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from workbench.errors import InputError
from workbench.files import atomic_path, file_digest


@dataclass(frozen=True)
class Outputs:
    """A ledger in `folder` has the hash of each file written. It only grows: no race harms it."""

    folder: Path
    ledger_name: str
    overwrite: bool = False

    def foreign(self, names: Iterable[str]) -> list[str]:
        """Those of `names` that hold a user's work."""
        ledger = self._ledger()
        return [
            name
            for name in names
            if os.path.lexists(path := self.folder / name)
            and not (path.is_file() and f"{file_digest(path)} {name}" in ledger)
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
            self.claim(name, file_digest(partial))

    def write_text(self, name: str, text: str) -> None:
        with self.path(name) as partial:
            partial.write_text(text, encoding="utf-8", newline="\n")

    def remove(self, names: Iterable[str]) -> None:
        """Remove those of `names` that are ours."""
        names = list(names)
        for name in set(names) - set(self.foreign(names)):
            (self.folder / name).unlink(missing_ok=True)

    def claim(self, name: str, digest: str) -> None:
        """A file of this name and SHA-256 is ours from now on."""
        if (line := f"{digest} {name}") not in self._ledger():
            with (self.folder / self.ledger_name).open(
                "a", encoding="utf-8", errors="replace"
            ) as file:
                file.write(f"\n{line}")

    def _ledger(self) -> list[str]:
        path = self.folder / self.ledger_name
        return path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
