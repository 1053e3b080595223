"""What a review has decided so far, in a file that is whole after every decision."""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from workbench.errors import InputError
from workbench.files import file_digest, write_text
from workbench.settings.migration import without_retired

DECISIONS = "decisions.json"


class Decision(BaseModel):
    words: tuple[str, ...]
    labels: tuple[str, ...]


class Decisions(BaseModel):
    format: Literal[1]
    sha256: str
    """Of the file under review. The decisions count its sentences, so they hold for no other."""
    made_with: dict[str, Any]
    """The settings, and any tagger's hash."""
    trained: bool = False
    """Whether an audit's taggers, which lie beside this, are all there."""
    decided: dict[int, Decision] = {}
    saved: list[str] = []
    """The hashes of what Save wrote, which alone it may replace."""

    def write(self, folder: Path) -> None:
        write_text(folder / DECISIONS, self.model_dump_json() + "\n")


def read_decisions(folder: Path) -> Decisions:
    try:
        kept = Decisions.model_validate_json((folder / DECISIONS).read_bytes())
        return kept.model_copy(update={"made_with": without_retired(kept.made_with)})
    except ValidationError as error:
        first = error.errors()[0]
        newer = first["loc"] == ("format",) and isinstance(first["input"], int)
        cause = "from a later release: upgrade the workbench" if newer else "damaged: restore it"
        raise InputError(f"{folder / DECISIONS} is {cause}, or choose another `folder`.") from None


def digest(paths: Iterable[Path]) -> str:
    """Of the content of those that are files, and of the files in those that are folders."""
    paths = {inner for path in paths for inner in (path, *path.rglob("*"))}
    whole = hashlib.sha256()
    for path in sorted(filter(Path.is_file, paths)):
        whole.update(bytes.fromhex(file_digest(path)))
    return whole.hexdigest()
