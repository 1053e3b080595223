"""`workbench lab`: JupyterLab on the notebooks, in the user's own folder."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyterlab.labapp import LabApp

from workbench.files import atomic_path
from workbench.study.notebook.page import LAB_FILTERS
from workbench.study.notebook.shipped import notebook_folder


class KernelsAtHome(AsyncMappingKernelManager):
    """Runs our notebooks in the folder above theirs, so `runs/` is that of the command line."""

    def cwd_for_path(self, path: str, **options: Any) -> str:
        folder = super().cwd_for_path(path, **options)
        return self.root_dir if Path(folder) == Path(self.root_dir, "notebooks") else folder


def home_folder(working: Path, shipped: Path) -> Path:
    """The folder that holds `notebooks/`, or will: the checkout if we are in it."""
    if working.is_relative_to(shipped.parent) and (shipped.parent / "pyproject.toml").exists():
        return shipped.parent
    is_a_copy = working.name == "notebooks" and (working / "start_here.ipynb").exists()
    return working.parent if is_a_copy else working


def copy_notebooks(shipped: Path, target: Path) -> list[Path]:
    """Copy the notebooks and profiles that `target` lacks, and return the new files."""
    copied = []
    for source in sorted([*shipped.glob("*.ipynb"), *shipped.glob("profiles/*/*.yaml")]):
        if not os.path.lexists(copy := target / source.relative_to(shipped)):
            with atomic_path(copy) as partial:
                shutil.copyfile(source, partial)
            copied.append(copy)
    return copied


def open_lab(arguments: list[str]) -> int:
    """Serve until interrupted. `arguments` go to JupyterLab, and win over ours."""
    shipped = notebook_folder().resolve()
    home = home_folder(Path.cwd(), shipped)
    if copied := copy_notebooks(shipped, home / "notebooks"):
        print(f"Copied {len(copied)} files to {home / 'notebooks'}.", file=sys.stderr)
    ours = {
        "--LabApp.default_url": "/lab/tree/notebooks/start_here.ipynb",
        "--ServerApp.kernel_manager_class": f"{__name__}.{KernelsAtHome.__name__}",
        "--HTMLExporter.filters": str(LAB_FILTERS),
    }
    given = {argument.partition("=")[0] for argument in arguments}
    os.chdir(home)
    LabApp.launch_instance([*(f"{k}={v}" for k, v in ours.items() if k not in given), *arguments])
    return 0
