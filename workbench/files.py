"""Where the workbench keeps its cache, and how it writes what must never be half-written."""

import os
import platform
import shutil
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

PARTIAL = ".partial-"
_HOST = f"{zlib.crc32(platform.node().encode()):x}"
_ABANDONED_SECONDS = 24 * 3600
_DESCRIPTORS = (Path("/dev"), Path("/dev/fd"))


def cache_folder() -> Path:
    return Path(os.environ.get("WORKBENCH_CACHE") or "data_cache").expanduser()


@contextmanager
def atomic_path(target: Path) -> Iterator[Path]:
    """Yield a path to write to, which becomes `target` only if the block ends without error.

    A link is followed. A pipe or a device cannot be replaced, and is itself the path to write to.
    """
    if target.parent in _DESCRIPTORS or (target.exists() and not target.is_file()):
        with naming(target):
            yield target
        return
    real = Path(os.path.realpath(target))
    partial = real.with_name(f"{PARTIAL}{_HOST}-{os.getpid()}-{uuid4().hex[:8]}{target.suffix}")
    with naming(target):
        real.parent.mkdir(parents=True, exist_ok=True)
        remove_partials(real.parent)
        try:
            yield partial
            with partial.open("r+b") as written:
                os.fsync(written.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(real, partial)
            partial.replace(real)
        finally:
            partial.unlink(missing_ok=True)


def write_text(target: Path, text: str) -> None:
    with atomic_path(target) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def naming(target: Path) -> Iterator[None]:
    """A full disk's error names no file, and others name a partial one: make them name `target`."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.filename is None or PARTIAL in str(error.filename)):
            raise OSError(error.errno, error.strerror, str(target)) from None
        raise


def remove_partials(folder: Path, *, locked: bool = False) -> None:
    """Remove what killed writers left. With the folder `locked`, no other writer is alive."""
    for path in folder.glob(f"{PARTIAL}*"):
        with suppress(OSError):  # another writer was quicker, or it is another user's
            if locked or _is_abandoned(path):
                remove(path)


def _is_abandoned(partial: Path) -> bool:
    import psutil

    match partial.name.removeprefix(PARTIAL).split("-"):
        case [host, writer, _] if host == _HOST:
            return not psutil.pid_exists(int(writer))
    return time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS


def remove(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() else path.unlink()
