"""The commands that run a saved tagger."""

import json
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from workbench.cli.options import (
    AsJson,
    BackendName,
    Device,
    Lines,
    Model,
    Modules,
    Out,
    Overwrite,
    To,
    check_text_options,
    import_modules,
    reads_files,
)
from workbench.data.reading.options import Reading
from workbench.errors import InputError
from workbench.files import atomic_path, require_free


@reads_files("format", "encoding", "word_column")
def tag(
    reading: dict[str, Any],
    model: Model,
    file: Annotated[
        list[Path] | None, Argument(metavar="[FILE|FOLDER]...", help="Default: standard input.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines, with spans.")] = False,
    n_best: Annotated[int, Option(min=0, help="Add this many best label sequences.")] = 0,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
    lines: Lines = "separate",
    to: To = None,
    out: Out = Path("-"),
    overwrite: Overwrite = False,
) -> None:
    """Tag raw text or token files: word, label and confidence on each line.

    With --format text, the input is raw text whatever it looks like.
    """
    from workbench.data import writers
    from workbench.data.readers import inputs_of
    from workbench.tagging import inputs, saving, streams
    from workbench.tagging.tagger import Tagger

    check_text_options(lines, to, out)
    if to and (as_json or n_best):
        raise InputError("--to writes only the best labels. Drop it, or --json and --n-best.")
    if not (to or as_json) and {".json", ".jsonl"} & set(out.suffixes):
        raise InputError(f"Give --json or --to, or {out} would hold columns and not JSON.")
    how, files = Reading(**reading), inputs.files_among(file or [Path("-")])
    writers.format_for(out, to or "conll")
    require_free(out, overwrite, chain(inputs_of(files, how), saving.own_files(model)))
    import_modules(modules)
    tagger = Tagger.load(model, device=device, backend=backend)
    units = inputs.read_units(tagger, files, how, wrapped=lines == "wrapped")
    results = streams.tag_units(tagger, units, n_best)
    if to:
        sentences = (s for result in results for s in streams.as_sentences(*result))
        writers.write_sentences(sentences, out, to, predicted=True, overwrite=overwrite)
        return
    placed = len(files) > 1 or any(path.is_dir() for path in file or ())
    shape = streams.as_json if as_json else partial(streams.as_columns, placed=placed)
    rows = (shape(unit, streams.as_one(unit, own, n_best)) for unit, own in results)
    writers.write_lines(rows, out, overwrite)


@reads_files("task", "format", "encoding", "word_column", "label_column", "overlaps", "offsets")
def evaluate(
    reading: dict[str, Any],
    model: Model,
    file: Annotated[
        Path, Argument(metavar="FILE", help="A labelled file; or a corpus, for its test split.")
    ],
    as_json: AsJson = False,
    strict: Annotated[bool, Option("--strict", help="Drop ill-formed spans.")] = False,
    predictions: Annotated[Path | None, Option(help="Write a file for conlleval.")] = None,
    plot: Annotated[Path | None, Option(help="Write a reliability plot (.png, .pdf).")] = None,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
    overwrite: Overwrite = False,
) -> None:
    """Score a tagger by type, and say how far its confidences can be trusted.

    The file is read as the tagger's own were, unless options say otherwise or that does not fit it.
    """
    from workbench.data.writers import write_lines
    from workbench.tagging import calibration, evaluation, gold, saving
    from workbench.tagging.tagger import Tagger

    if plot and plot.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"--plot must end in .png, .pdf or .svg, got {plot}.")
    if plot and plot == predictions:
        raise InputError(f"--plot and --predictions are both {plot}. Give each its own file.")
    import_modules(modules)
    tagger = Tagger.load(model, device=device, backend=backend)
    for out in filter(None, (predictions, plot)):
        given = gold.gold_files(file, Reading(task=tagger.config.task))
        require_free(out, overwrite, [*given, *saving.own_files(model)])
    sentences = gold.read_gold(tagger, file, reading)
    sentences = evaluation.as_tagged(tagger, sentences)
    tagged = evaluation.tag_gold(tagger, sentences)
    report = evaluation.evaluate(tagger, sentences, tagged, strict=strict)
    print(json.dumps(report, indent=2) if as_json else evaluation.report_text(report), flush=True)
    if predictions:
        rows = evaluation.scored_rows(tagger, sentences, tagged, strict=strict)
        write_lines(evaluation.conlleval_lines(rows), predictions, overwrite)
    if plot:
        with atomic_path(plot, overwrite=overwrite) as draft:
            calibration.reliability_figure(report).savefig(draft, dpi=200)
