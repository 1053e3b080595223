"""Execute a study's notebook with papermill, as `workbench study` does."""

import logging
import os
import sys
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

from workbench.data.locate import MissingData
from workbench.errors import InputError, unknown_name
from workbench.progress import IN_A_TERMINAL
from workbench.study.exports import OWN, PAGE, exports, out_folder, own_folder
from workbench.study.page import html_page
from workbench.study.parameters import assigned_names, mapping, read_mapping

STUDIES = (
    *("potentials", "data_size", "layers", "concat", "transformer"),
    *("edge_features", "tuning", "speed"),
)
PROFILES = ("quick", "laptop", "paper")


def notebook_folder() -> Path:
    """The notebooks: inside the package when it is installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


class OwnKernel(AsyncKernelManager):
    """Ignores installed kernelspecs, which leaves the kernel of this very Python."""

    def __init__(self, **options: Any) -> None:
        super().__init__(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), **options)
        self.transport_encryption = "auto" if zmq.has("curve") else "disabled"

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        await super().start_kernel(**options | {"env": os.environ | {IN_A_TERMINAL: "1"}})


def run_study(
    name: str,
    *,
    profile: str = "quick",
    parameters: dict[str, Any] | None = None,
    out: Path | None = None,
    store: Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    dry_run: bool = False,
    modules: Sequence[str] = (),
) -> int:
    """Run one study, or "all", and return 1 if any run failed. A mistake raises `InputError`."""
    if name not in (*STUDIES, "all"):
        raise unknown_name("study", name, [*STUDIES, "all"])
    if profile not in PROFILES and (name == "all" or not Path(profile).is_file()):
        raise InputError(
            f"Unknown profile {profile!r}. Choose from: {', '.join(PROFILES)}; "
            "or, for one study, give a YAML file that exists."
        )
    notebooks = {
        study: nbformat.read(notebook_folder() / f"{study}.ipynb", as_version=4)
        for study in (STUDIES if name == "all" else [name])
    }
    known = {
        study: assigned_names(notebook.cells[_tagged(notebook, "parameters")].source)
        for study, notebook in notebooks.items()
    }
    flags = {"out": out, "store": store, "jobs": jobs, "scheduler": scheduler}
    given = (parameters or {}) | {key: value for key, value in flags.items() if value is not None}
    given = _gather_settings(
        given, list(dict.fromkeys(n for names in known.values() for n in names))
    )
    status, left_out = 0, 0
    for study, notebook in notebooks.items():
        built_in = notebook_folder() / "profiles" / profile / f"{study}.yaml"
        file = built_in if profile in PROFILES else Path(profile)
        values = _gather_settings(read_mapping(file), known[study])
        values["out"] = values.get("out") or OWN / Path(profile).stem / study
        if profile != "quick" and given.get("corpora") not in (None, values.get("corpora")):
            values["out"] = own_folder(given["corpora"], study)
        settings = values["settings"] | given["settings"]
        values |= {key: given[key] for key in given if key in known[study]} | {"settings": settings}
        for folder in {"out", "resume", "redraw"} & given.keys() if name == "all" else ():
            values[folder] = Path(str(given[folder]), study)
        values["out"] = out_folder(values["out"], values.get("corpora", "demo"))
        if not dry_run:
            exports(values["out"]).require_own(f"{study}.{suffix}" for suffix in PAGE)
        values = {key: str(v) if isinstance(v, Path) else v for key, v in values.items()}
        if modules:
            _import_first(notebook, modules)
        print(f"Study {study}, {profile} profile", flush=True)
        try:
            status |= _execute(study, notebook, values, dry_run)
        except MissingData as missing:
            if (left_out := left_out + 1) == len(notebooks):
                raise
            print(f"Left out, for want of data: the study {study}. {missing}\n", file=sys.stderr)
    return status


def _gather_settings(given: dict[str, Any], known: list[str]) -> dict[str, Any]:
    """Refuse unknown names, and move those of run settings, such as `epochs`, into `settings`."""
    settings = mapping("settings", given.get("settings"))
    given = {"corpora" if name == "corpus" else name: value for name, value in given.items()}
    for name in given:
        if name not in known:
            from workbench.tagging.config import RunConfig  # slow to import, and seldom needed

            if name not in RunConfig.model_fields or f"{name}s" in known:
                raise InputError(
                    f"{unknown_name('parameter', name, known)} "
                    "A run setting, such as epochs, works too."
                )
            settings[name] = given[name]
    return {name: given[name] for name in given if name in known} | {"settings": settings}


def _tagged(notebook: Any, tag: str) -> int:
    for index, cell in enumerate(notebook.cells):
        if tag in cell.metadata.get("tags", ()):
            return index
    raise InputError(f"A study's notebook needs a cell with the tag {tag!r}.")


def _import_first(notebook: Any, modules: Sequence[str]) -> None:
    """In a cell, so that the kernel has the potentials and the saved notebook runs again."""
    source = "from workbench.potentials.table import import_potentials\n\n"
    cell = nbformat.v4.new_code_cell(f"{source}import_potentials({list(modules)!r})")
    notebook.cells.insert(_tagged(notebook, "parameters"), cell)


def _execute(study: str, notebook: Any, values: dict[str, Any], dry_run: bool) -> int:
    if dry_run:
        del notebook.cells[_tagged(notebook, "plan") + 1 :]
    error = None
    # In a folder of its own, so that a mistake or an interrupt spoils no earlier result.
    with TemporaryDirectory() as scratch:
        file = Path(scratch, f"{study}.ipynb")
        nbformat.write(notebook, file)
        try:
            papermill.execute_notebook(
                file,
                file,
                values,
                kernel_manager_class=OwnKernel,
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
    if not dry_run:
        _publish(study, executed, Path(values["out"]))
    if error:
        expected = error.ename in ("RunsFailed", "OSError", "PermissionError")
        print(error.evalue if expected else "\n".join(error.traceback), file=sys.stderr)
    return 1 if error else 0


def _publish(study: str, notebook: Any, out: Path) -> None:
    """Print the tables that the notebook marked for the terminal, and save it with its HTML."""
    figures = []
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        marks = output.get("metadata", {})
        if marks.get("terminal"):
            print(f"\n{output.data['text/plain']}", end="")
        figures += [out / marks["figure"]] if "figure" in marks else []
    # Progress and warnings have been seen by now, and name this machine's folders.
    for cell in (cell for cell in notebook.cells if "outputs" in cell):
        cell.outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
    for path in ("input_path", "output_path"):
        del notebook.metadata.papermill[path]
    exports(out).write_text(f"{study}.ipynb", nbformat.writes(notebook))
    exports(out).write_text(f"{study}.html", html_page(notebook, study))
    print(f"\nNotebook: {out / study}.ipynb (and .html)")
    for figure in figures:
        print(f"Figure:   {figure} (and .pdf)")
    print(f"Runs:     {out / 'runs.csv'}, beside each table as .csv, .md and .tex\n", flush=True)
