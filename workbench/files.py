"""Where the workbench keeps its cache, and how it writes what must never be half-written."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4


def cache_folder() -> Path:
    return Path(os.environ.get("WORKBENCH_CACHE") or "data_cache").expanduser()


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `target` only if the block ends without error."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".partial-{uuid4().hex[:8]}-{target.name}")
    try:
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_text(target: Path, text: str) -> None:
    with atomic_path(target) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")
