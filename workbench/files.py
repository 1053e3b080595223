"""Where the workbench keeps its cache, and how it writes: whole, and over nothing unasked."""

import hashlib
import os
import platform
import re
import shutil
import sys
import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from workbench.errors import InputError

# A spreadsheet runs a cell that opens with one of these as a formula; a quote in front stops it.
FORMULA = r"'*[=+\-@\t\r]"
PARTIAL = ".partial-"
_HOST = f"{zlib.crc32(platform.node().encode()):x}"
_ABANDONED_SECONDS = 24 * 3600
_DESCRIPTORS = (Path("/dev"), Path("/dev/fd"))
_RUST_ERRNO = re.compile(r"\(os error (\d+)\)|Os \{ code: (\d+)")


def cache_folder() -> Path:
    return Path(os.environ.get("WORKBENCH_CACHE") or "data_cache").expanduser()


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def require_free(target: Path, overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    """What exists is replaced only with `overwrite`, and an input never. `-` is a standard stream.

    It is cheap, so ask before the work.
    """
    target = target.expanduser()
    if str(target) == "-" or _is_stream(target) or not target.exists():
        return
    held = [path for path in (target, *target.rglob("*")) if path.is_file()]
    identities = set(map(_identity, held))
    for path in inputs:
        with suppress(OSError):  # it is missing, or standard input is no file
            if _identity(path) in identities:
                name = "that is being read" if str(path) == "-" else path
                raise InputError(
                    f"Writing {target} would replace the input {name}. Choose another name."
                )
    if held and not overwrite:
        raise InputError(f"{target} exists. Choose another name, or replace it with --overwrite.")


def _identity(path: Path) -> tuple[int, int]:
    found = os.fstat(sys.stdin.fileno()) if str(path) == "-" else path.stat()
    return found.st_dev, found.st_ino


def _is_stream(path: Path) -> bool:
    return path.parent in _DESCRIPTORS or (path.exists() and not (path.is_file() or path.is_dir()))


@contextmanager
def atomic_path(target: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Yield a path at which to make a file or a folder. It becomes `target` if no error comes.

    A link is followed. A pipe or a device cannot be replaced, and is itself the path to write to.
    """
    if _is_stream(target):
        with naming(target):
            yield target
        return
    real = Path(os.path.realpath(target.expanduser()))
    with naming(target), scratch_in(real.parent) as scratch:
        yield (partial := scratch / f"new{target.suffix}")
        settle(partial)
        require_free(target, overwrite)  # it may have come meanwhile
        with suppress(FileNotFoundError):
            shutil.copymode(real, partial)
        if partial.is_dir() and real.is_dir():
            _require_only_replaced(target, partial)
            real.rename(scratch / "old")
        partial.replace(real)


def _require_only_replaced(folder: Path, new: Path) -> None:
    for path in sorted(folder.iterdir()):
        if not (new / path.name).is_file() or path.is_dir():
            raise InputError(f"Replacing {folder} would delete {path}. Choose another folder.")


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden folder. It also catches the temporary files that libraries make beside their own."""
    folder.mkdir(parents=True, exist_ok=True)
    remove_partials(folder)
    (scratch := folder / f"{PARTIAL}{_HOST}-{os.getpid()}-{uuid4().hex[:8]}").mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def settle(written: Path) -> None:
    """Flush what is in a scratch folder, and give it the usual mode, where a library gave 0600."""
    usual = written.parent.stat().st_mode & 0o666
    for path in filter(Path.is_file, (written, *written.rglob("*"))):
        with path.open("r+b") as file:
            os.fsync(file.fileno())
        if path.stat().st_mode & 0o666 != usual:
            path.chmod(usual)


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
    except Exception as error:  # safetensors and tokenizers give the system's error only as text
        if found := _RUST_ERRNO.search(str(error)):
            number = int(found[1] or found[2])
            raise OSError(number, os.strerror(number), str(target)) from None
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


def spreadsheet_text(frame: Any, delimiter: str = ",") -> str:
    """A DataFrame as CSV in which text stays text."""
    quoted = frame.replace(f"^({FORMULA})", r"'\1", regex=True)
    return quoted.to_csv(index=False, sep=delimiter, lineterminator="\n")
