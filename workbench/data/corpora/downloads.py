"""Find a data file in $WORKBENCH_DATA, then in the cache, and only then download it."""

import logging
import os
import zipfile
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from workbench.errors import InputError
from workbench.files import atomic_path, cache_folder
from workbench.progress import progress_bar

log = logging.getLogger("workbench")

RETRIES = 2
# How each kind of file that may lack a checksum opens. An error page with status 200 does not.
OPENINGS = {".zip": (b"PK",), ".gz": (b"\x1f\x8b",), ".conllu": (b"#", b"1\t", b"1-")}


class MissingData(InputError):
    """A corpus or vectors file that is not on disk and could not be downloaded."""


class Remote(NamedTuple):
    url: str
    sha256: str | None = None
    member: str | None = None  # the file to take, where `url` is a zip archive
    mirror: str | None = None  # tried when `url` fails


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
    from filelock import FileLock

    fetched = cache_folder() / folder / remote.url.rsplit("/", 1)[1]
    target = fetched.with_name(remote.member or fetched.name)
    failures = {}
    for url in filter(None, (remote.url, remote.mirror)):
        try:
            fetched.parent.mkdir(parents=True, exist_ok=True)
            # The runs of a study start together, and only one of them should download.
            with FileLock(fetched.with_name(f".{fetched.name}.lock")):
                if not target.exists() and not fetched.exists():
                    _retrieve(url, remote.sha256, fetched)
                if not target.exists():
                    _extract(fetched, target)
            return target
        except (OSError, ValueError) as error:
            failures[url] = f"{url}: {_cause(error)}"
            if getattr(error, "errno", None):  # the disk's fault, which no other try mends
                break
    raise MissingData(
        f"Could not download {'; nor '.join(failures.values())}. "
        f"Try again, or put a copy at {target} yourself."
    )


def _cause(error: Exception) -> str:
    if type(error) is ValueError:  # pooch's way to say so
        return "its checksum is wrong"
    response = getattr(error, "response", None)
    if response is not None:
        return f"the server answered {response.status_code}"
    return getattr(error, "strerror", None) or "the connection failed"


def _retrieve(url: str, sha256: str | None, fetched: Path) -> None:
    import pooch

    log.info(f"Downloading {url}")
    pooch.get_logger().setLevel(logging.WARNING)
    with (
        atomic_path(fetched) as partial,
        progress_bar(unit="B", unit_scale=True, leave=False, total=1) as bar,
    ):
        registry, urls = {partial.name: sha256}, {partial.name: url}
        files = pooch.Pooch(partial.parent, "", registry, urls, retry_if_failed=RETRIES)
        files.fetch(partial.name, progressbar=bar)
        with partial.open("rb") as file:
            if not file.read(2).startswith(OPENINGS.get(fetched.suffix, b"")):
                raise OSError(0, "something else came in its place, perhaps an error page")


def _extract(archive: Path, target: Path) -> None:
    from pooch import Unzip

    try:
        with atomic_path(target) as partial:
            Unzip([target.name], str(partial.parent))(str(archive), "download", None)
            (partial.parent / target.name).rename(partial)
    except (zipfile.BadZipFile, FileNotFoundError, KeyError, zlib.error) as error:
        archive.unlink()
        raise OSError(0, f"it is not a zip archive holding {target.name}") from error
