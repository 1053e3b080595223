"""Find a data file in $WORKBENCH_DATA, then in the cache, and only then download it."""

import logging
import os
import shutil
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from workbench.errors import InputError
from workbench.files import atomic_path, cache_folder

log = logging.getLogger("workbench")


class MissingData(InputError):
    """A corpus or vectors file that is not on disk and could not be downloaded."""


class Remote(NamedTuple):
    url: str
    sha256: str | None = None
    member: str | None = None  # the file to take, where `url` is a zip archive


def roots() -> list[Path]:
    data = os.environ.get("WORKBENCH_DATA")
    return [Path(data).expanduser(), cache_folder()] if data else [cache_folder()]


def find(folder: str, names: Iterable[str]) -> Path | None:
    """The first of `names` on disk under `folder`, gzipped or not."""
    files = [name + suffix for name in names for suffix in ("", ".gz")]
    paths = (root / folder / file for root in roots() for file in files)
    return next((path for path in paths if path.is_file()), None)


def download(remote: Remote, folder: str) -> Path:
    """Fetch a file into the cache, where it appears whole and checked, or not at all."""
    import pooch
    from filelock import FileLock

    fetched = cache_folder() / folder / remote.url.rsplit("/", 1)[1]
    target = fetched.with_name(remote.member or fetched.name)
    try:
        fetched.parent.mkdir(parents=True, exist_ok=True)
        # The runs of a study start together, and only one of them should download.
        with FileLock(fetched.with_name(f".{fetched.name}.lock")):
            if not target.exists() and not fetched.exists():
                log.info(f"Downloading {remote.url}")
                pooch.get_logger().setLevel(logging.WARNING)
                pooch.retrieve(
                    remote.url, remote.sha256, fetched.name, fetched.parent, progressbar=True
                )
            if not target.exists():
                _extract(fetched, target)
    except (OSError, ValueError) as error:
        # pooch raises a plain ValueError for a wrong checksum.
        cause = "its checksum is wrong" if type(error) is ValueError else _cause(error)
        raise MissingData(
            f"Could not download {remote.url}: {cause}. "
            f"Try again, or put a copy at {target} yourself."
        ) from error
    return target


def _cause(error: Exception) -> str:
    response = getattr(error, "response", None)
    if response is not None:
        return f"the server answered {response.status_code}"
    return getattr(error, "strerror", None) or "the connection failed"


def _extract(archive: Path, target: Path) -> None:
    try:
        with (
            zipfile.ZipFile(archive) as zipped,
            zipped.open(target.name) as member,
            atomic_path(target) as partial,
            partial.open("wb") as out,
        ):
            shutil.copyfileobj(member, out)
    except (zipfile.BadZipFile, KeyError) as error:
        archive.unlink()
        raise OSError(0, f"it is not a zip archive holding {target.name}") from error
