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
    min_confidence: Annotated[
        float, Option(metavar="P", help="Drop the spans below this confidence, from 0 to 1.")
    ] = 0.0,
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
    results = streams.tag_units(tagger, units, n_best, min_confidence)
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
    model: Annotated[
        Path, Argument(metavar="MODEL", help="A tagger's folder, or a file of predictions.")
    ],
    file: Annotated[
        Path, Argument(metavar="FILE", help="A labelled file; or a corpus, for its test split.")
    ],
    against: Annotated[
        Path | None, Option(metavar="OTHER", help="Compare with another tagger or file.")
    ] = None,
    as_json: AsJson = False,
    strict: Annotated[bool, Option("--strict", help="Drop ill-formed spans.")] = False,
    mistakes: Annotated[
        Path | None, Option(help="Write each mistake (.csv, .tsv, .jsonl).")
    ] = None,
    predictions: Annotated[Path | None, Option(help="Write a file for conlleval.")] = None,
    plot: Annotated[Path | None, Option(help="Write a reliability plot (.png, .pdf).")] = None,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
    overwrite: Overwrite = False,
) -> None:
    """Score a tagger or any system's predictions, with 95% intervals.

    The file is read as the tagger's own were, unless options say otherwise or that does not fit it.
    """
    from workbench.data.readers import inputs_of
    from workbench.data.writers import write_lines
    from workbench.tagging import answers, calibration, conlleval, evaluation, gold, saving

    if plot and plot.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"--plot must end in .png, .pdf or .svg, got {plot}.")
    if mistakes and mistakes.suffix.lower() not in (".csv", ".tsv", ".jsonl"):
        raise InputError(f"--mistakes must end in .csv, .tsv or .jsonl, got {mistakes}.")
    if predictions and predictions in (plot, mistakes):
        raise InputError(f"Two outputs are both {predictions}. Give each its own file.")
    import_modules(modules)
    names = [model, *filter(None, [against])]
    first, *other = (answers.opened(name, device=device, backend=backend) for name in names)
    if plot and isinstance(first, Path):
        raise InputError("--plot draws a tagger's confidences, and a file of predictions has none.")
    for out in filter(None, (predictions, plot, mistakes)):
        how = Reading(task=reading.get("task") if isinstance(first, Path) else first.config.task)
        own = (file for name in names for file in saving.own_files(name))
        require_free(out, overwrite, [*gold.gold_files(file, how), *inputs_of(names, how), *own])
    second = other[0] if other else None
    found = evaluation.evaluate(first, file, against=second, strict=strict, names=names, **reading)
    print(json.dumps(found.as_json(), indent=2) if as_json else found, flush=True)
    if mistakes:
        from workbench.tagging.mistakes import as_file

        write_lines([as_file(found.mistakes, mistakes.suffix.lower())], mistakes, overwrite)
    if predictions:
        rows = conlleval.blocks_of(found._answers[0])
        write_lines(conlleval.conlleval_lines(rows), predictions, overwrite)
    if plot:
        with atomic_path(plot, overwrite=overwrite) as draft:
            calibration.reliability_figure(found.as_json()).savefig(draft, dpi=200)
