"""The commands that need labelled files and no tagger."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument

from workbench.cli.options import AsJson, ColumnName, Encoding, FormatName, Task
from workbench.data.formats.base import Reading


def inspect(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Train first, then the others.")],
    as_json: AsJson = False,
    task: Task = None,
    format: FormatName = None,
    encoding: Encoding = "utf-8",
    word_column: ColumnName = None,
    label_column: ColumnName = None,
) -> None:
    """Show what the reader understands of labelled files."""
    from workbench.data.summary import summarise, summary_text

    found = summarise(files, Reading.among(locals()))
    print(json.dumps(found, indent=2, ensure_ascii=False) if as_json else summary_text(found))
