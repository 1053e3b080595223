"""Execute a notebook with papermill, and publish it with its page."""

import json
import logging
import os
import re
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import papermill
import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError

from workbench.data.corpora.downloads import MissingData
from workbench.errors import IN_A_TERMINAL, InputError
from workbench.outputs import Outputs
from workbench.study.notebook.command import TOLD, DryRun, Told
from workbench.study.notebook.exports import exports
from workbench.study.notebook.page import html_page


def _own_kernel(environment: dict[str, str]) -> type[AsyncKernelManager]:
    class OwnKernel(AsyncKernelManager):
        """Ignores installed kernelspecs, which leaves the kernel of this very Python."""

        def __init__(self, **options: Any) -> None:
            super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
            self.transport_encryption = "auto" if zmq.has("curve") else "disabled"

        async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
            await super().start_kernel(**options | {"env": os.environ | environment})

    return OwnKernel


def execute(
    study: str, notebook: Any, values: dict[str, Any], told: Told, modules: Sequence[str]
) -> int:
    """The exit status. A mistake found in the notebook raises `InputError`."""
    if modules:  # In a cell, so that the saved notebook runs again.
        source = "from workbench.components import import_components\n\n"
        cell = nbformat.v4.new_code_cell(f"{source}import_components({list(modules)!r})")
        notebook.cells.insert([c.cell_type for c in (*notebook.cells, cell)].index("code"), cell)
    environment = {IN_A_TERMINAL: "1", TOLD: json.dumps(told)}
    error = None
    # It says so after an interrupt too, and we report both cases below.
    logging.getLogger("papermill").addFilter(lambda record: "Kernel died" not in str(record.msg))
    # In a folder of its own, so that a mistake or an interrupt spoils no earlier result.
    with TemporaryDirectory() as scratch:
        file = Path(scratch, "study.ipynb")
        nbformat.write(notebook, file)
        try:
            papermill.execute_notebook(
                file,
                file,
                values,
                kernel_name="python3",
                language="python",
                kernel_manager_class=_own_kernel(environment),
                extra_arguments=["--log-level=CRITICAL"],  # it logs its own shutdown as an error
                progress_bar=False,
                request_save_on_cell_execute=False,
                coalesce_streams=True,
                stdout_file=sys.stdout,
                stderr_file=sys.stderr,
            )
        except papermill.PapermillExecutionError as raised:
            error = raised
        except KeyboardInterrupt:
            logging.getLogger("asyncio").disabled = True  # it would print the cell's traceback
            print("\nInterrupted. Run this again to go on from the last epoch.", file=sys.stderr)
            raise
        except DeadKernelError:
            print("The notebook's kernel died. Run this again to go on.", file=sys.stderr)
            return 1
        executed = nbformat.read(file, as_version=4)
    for kind in (InputError, MissingData):
        if error and error.ename == kind.__name__:
            raise kind(error.evalue)
    if error and error.ename == DryRun.__name__:
        print(error.evalue, end="")
        return 0
    if not told.dry_run:
        _publish(study, executed, exports(Path(told.out), told.overwrite))
        if values.get("corpora") == "demo" and not (error or values.get("redraw")):
            _print_real_answer(executed)
    if error:
        expected = error.ename in ("RunsFailed", "OSError", "PermissionError")
        print(error.evalue if expected else "\n".join(error.traceback), file=sys.stderr)
    return 1 if error else 0


def _publish(study: str, notebook: Any, files: Outputs) -> None:
    """Print the tables that the notebook marked for the terminal, and save it with its HTML."""
    out, outputs = files.folder, [one for cell in notebook.cells for one in cell.get("outputs", ())]
    marks = [output.get("metadata", {}) for output in outputs]
    tables = [
        (own["terminal"], one)
        for own, one in zip(marks, outputs, strict=True)
        if own.get("terminal")
    ]
    for _, table in sorted(tables, key=lambda named: named[0] == "verdicts"):  # nearest the prompt
        print(f"\n{table.data['text/plain']}", end="")
    figures = [out / own["figure"] for own in marks if "figure" in own]
    # Progress and warnings have been seen by now, and name this machine's folders.
    for cell in (cell for cell in notebook.cells if "outputs" in cell):
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    for path in ("input_path", "output_path"):
        del notebook.metadata.papermill[path]
    files.write_text(f"{study}.ipynb", nbformat.writes(notebook))
    files.write_text(f"{study}.html", html_page(notebook, study))
    print(f"\nNotebook: {out / study}.ipynb (and .html)")
    for figure in figures:
        print(f"Figure:   {figure} (and .pdf)")
    if (out / "runs.csv").exists():
        print(f"Runs:     {out / 'runs.csv'}, beside each table as .csv, .md and .tex")
    print(flush=True)


def _print_real_answer(notebook: Any) -> None:
    """Synthetic data settles nothing, so say what real data showed."""
    for cell in notebook.cells:
        if "real-answer" in cell.metadata.get("tags", ()):
            plain = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", re.sub(r"(?m)^#+ |\*\*", "", cell.source))
            for line in plain.splitlines():
                print(line if line.startswith(" ") else textwrap.fill(line, 100))
            print(flush=True)
