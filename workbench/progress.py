"""Progress bars, on the stream where they read best."""

import os
import sys
from typing import Any

from tqdm import tqdm

IN_A_TERMINAL = "WORKBENCH_IN_A_TERMINAL"
"""Set for a kernel whose streams a command passes on."""


def progress_bar(**options: Any) -> tqdm:
    """On stderr, but on stdout in a notebook, which shows stderr in red."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    stream = sys.stdout if in_notebook and IN_A_TERMINAL not in os.environ else sys.stderr
    # A log file keeps every redraw.
    return tqdm(file=stream, mininterval=0.2 if in_notebook or stream.isatty() else 2, **options)
