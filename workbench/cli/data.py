"""The commands that need labelled files and no tagger."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from workbench.cli.options import (
    AsJson,
    Overwrite,
    To,
    reads_files,
)
from workbench.data.reading.options import Reading


@reads_files()
def inspect(
    reading: dict[str, Any],
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Train first, then the others.")],
    as_json: AsJson = False,
) -> None:
    """Show what the reader understands of labelled files."""
    from workbench.data.summary import summarise, summary_text

    found = summarise(files, Reading(**reading))
    print(json.dumps(found, indent=2, ensure_ascii=False) if as_json else summary_text(found))


@reads_files()
def convert(
    reading: dict[str, Any],
    file: Annotated[Path, Argument(metavar="FILE", help="A labelled file or folder.")],
    out: Annotated[Path, Argument(metavar="OUT", help="A file, -, or for brat a folder.")],
    to: To = None,
    overwrite: Overwrite = False,
) -> None:
    """Write labelled data in another format: that of --to, or of OUT's suffix."""
    from workbench.data.readers import inputs_of, read_split
    from workbench.data.writers import fitted, format_for, write_sentences
    from workbench.files import require_free
    from workbench.progress import progress_bar

    how = Reading(**reading, scheme="iob2")  # the widest limit: nothing is trained
    to = format_for(out, to)
    require_free(out, overwrite, inputs_of([file], how))
    sentences = read_split(file, how.but(converting=True)).sentences
    with progress_bar(iterable=sentences, unit=" sentences", delay=2, leave=False) as counted:
        write_sentences(fitted(counted, to), out, to, overwrite=overwrite)
