"""The `workbench` command. Each subcommand imports what it needs, so `--help` is instant."""

import atexit
import gc
import io
import logging
import sys

import typer

from workbench.cli import annotation, data, export, studies, tagging, training
from workbench.errors import InputError
from workbench.threads import spin_briefly

app = typer.Typer(
    help="Study how a neural CRF should score label sequences; train and run taggers.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
_OPEN_ENDED = {"allow_extra_args": True, "ignore_unknown_options": True}

app.command(context_settings=_OPEN_ENDED)(studies.study)
app.command(context_settings=_OPEN_ENDED)(studies.lab)

app.command()(export.export)
app.command()(training.train)
app.command()(annotation.audit)
app.command()(annotation.suggest)

app.command()(tagging.tag)
app.command()(tagging.evaluate)

app.command()(data.inspect)
app.command()(data.convert)


def main() -> None:
    spin_briefly()
    atexit.register(gc.freeze)  # or Python spends a second on torch's objects as it exits
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    log = logging.getLogger("workbench")
    log.addHandler(logging.StreamHandler())
    log.setLevel(logging.INFO)
    try:
        app(prog_name="workbench")
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
