"""What `workbench study` tells the kernel that runs a notebook."""

import os
from pathlib import Path

DRY_RUN, OUT, OVERWRITE = "WORKBENCH_DRY_RUN", "WORKBENCH_STUDY_OUT", "WORKBENCH_OVERWRITE"


class DryRun(Exception):
    """Ends the notebook where it would start to train. The command prints the message."""


def is_dry_run() -> bool:
    return DRY_RUN in os.environ


def default_out() -> Path:
    return Path(os.environ.get(OUT, "figures/own/study"))
