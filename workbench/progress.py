"""Progress bars, on the stream where they read best."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

from workbench.errors import IN_A_TERMINAL, shorten_interrupt


class _Bar(tqdm):
    """Whatever takes long enough to be interrupted has one, even if it is hidden."""

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        shorten_interrupt(error)
        super().__exit__(kind, error, traceback)


def progress_bar(**options: Any) -> tqdm:
    """On stderr, but on stdout in a notebook, which shows stderr in red."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    stream = sys.stdout if in_notebook and IN_A_TERMINAL not in os.environ else sys.stderr
    # A log file keeps every redraw.
    return _Bar(file=stream, mininterval=0.2 if in_notebook or stream.isatty() else 2, **options)


@contextmanager
def unlogged() -> Iterator[None]:
    """For reading a file on trial, or again."""
    log = logging.getLogger("workbench")
    before, log.disabled = log.disabled, True
    try:
        yield
    finally:
        log.disabled = before
