"""What `workbench study` tells the kernel that runs a notebook, whatever its cells name."""

import json
import os
from typing import NamedTuple

TOLD = "WORKBENCH_STUDY"


class Told(NamedTuple):
    out: str = "figures/own/study"
    dry_run: bool = False
    overwrite: bool = False
    store: str | None = None
    jobs: int | None = None
    scheduler: str | None = None


class DryRun(Exception):
    """Ends the notebook where it would start to train. The command prints the message."""


def told() -> Told:
    return Told(*json.loads(os.environ.get(TOLD, "[]")))
