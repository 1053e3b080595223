"""The commands that prepare the next round of labelling."""

import json
import logging
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from workbench.cli.options import (
    AsJson,
    BackendName,
    Changes,
    Device,
    Lines,
    Model,
    Modules,
    Out,
    Overwrite,
    To,
    check_text_options,
    config_from,
    import_modules,
    reads_files,
)
from workbench.data.reading.options import Reading

Top = Annotated[int, Option(min=1, metavar="N", help="How many sentences.")]

log = logging.getLogger("workbench")


@reads_files()
def audit(
    reading: dict[str, Any],
    file: Annotated[Path, Argument(metavar="FILE", help="A labelled file.")],
    top: Top = 100,
    as_json: AsJson = False,
    changes: Changes = None,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
) -> None:
    """Rank a file's likely label errors. This trains five taggers, and takes minutes."""
    from workbench.annotation import audit as auditing

    import_modules(modules)
    config = config_from(locals() | reading, changes)
    split = auditing.read_for_audit(file, config)
    suspects = auditing.audit(split, config)
    if as_json:
        records = [auditing.as_record(suspect, split) for suspect in suspects[:top]]
        print(json.dumps(records, indent=2, ensure_ascii=False, default=str))
    else:
        print(
            "".join(auditing.as_text(suspect, split) + "\n" for suspect in suspects[:top]), end=""
        )
    log.info(f"The taggers dispute {len(suspects):,} of {len(split.sentences):,} sentences.")


@reads_files("format", "encoding", "word_column")
def suggest(
    reading: dict[str, Any],
    model: Model,
    file: Annotated[list[Path], Argument(metavar="FILE...", help="Files or folders, as for tag.")],
    top: Top = 100,
    to: To = None,
    out: Out = Path("-"),
    overwrite: Overwrite = False,
    lines: Lines = "separate",
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
) -> None:
    """Pick the sentences most worth labelling, and write them already tagged."""
    from workbench.annotation import suggest as suggesting
    from workbench.data.readers import inputs_of
    from workbench.data.writers import format_for, write_sentences
    from workbench.files import require_free
    from workbench.tagging.inputs import files_among
    from workbench.tagging.saving import own_files
    from workbench.tagging.tagger import Tagger

    check_text_options(lines, to, out)
    how, files = Reading(**reading), files_among(file)
    to = format_for(out, to)
    require_free(out, overwrite, chain(inputs_of(files, how), own_files(model)))
    import_modules(modules)
    tagger = Tagger.load(model, device=device, backend=backend)
    picks = suggesting.suggest(tagger, files, how, top, wrapped=lines == "wrapped")
    sentences = (pick.sentence for pick in picks)
    write_sentences(sentences, out, to, predicted=True, overwrite=overwrite)
    words = sum(len(pick.sentence) for pick in picks)
    log.info(f"Picked {len(picks):,} sentences, with {words:,} words.")
