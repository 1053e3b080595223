"""The commands that run or open notebooks."""

from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from workbench.cli.options import Modules, Overwrite, parsed_value
from workbench.errors import InputError


def study(
    context: typer.Context,
    profile: Annotated[
        str, Option(help="quick, laptop, whole, confirm, paper or a YAML file.")
    ] = "quick",
    out: Annotated[Path | None, Option(help="Default: figures/PROFILE/NAME.")] = None,
    store: Annotated[
        Path | None, Option(help="Where finished runs are kept. Default: runs.")
    ] = None,
    jobs: Annotated[int | None, Option(min=1, help="Runs to train side by side.")] = None,
    scheduler: Annotated[str | None, Option(help="The address of a Dask scheduler.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="List the runs; train nothing.")] = False,
    overwrite: Overwrite = False,
    modules: Modules = None,
) -> None:
    """Run a study's notebook: workbench study NAME|all|FILE.ipynb [-p KEY VALUE]...

    NAME is a built-in study, such as potentials; an unknown one lists them all.
    Each -p sets one of the notebook's parameters.
    """
    # typer has no repeated option of two values.
    words, parameters = list(context.args), {}
    while "-p" in words[:-2]:
        at = words.index("-p")
        parameters[words[at + 1]] = parsed_value(words[at + 2])
        del words[at : at + 3]
    if len(words) != 1:
        raise InputError(
            f"Expected one study's name or notebook, and any -p KEY VALUE, got {words or 'none'}."
        )
    from workbench.study.notebook.runner import run_study

    status = run_study(
        words[0],
        profile=profile,
        parameters=parameters,
        out=out,
        store=store,
        jobs=jobs,
        scheduler=scheduler,
        dry_run=dry_run,
        overwrite=overwrite,
        modules=modules or [],
    )
    raise typer.Exit(status)


def lab(context: typer.Context) -> None:
    """Open the notebooks in JupyterLab, which gets any further arguments."""
    from workbench.widgets.lab import open_lab

    raise typer.Exit(open_lab(context.args))
