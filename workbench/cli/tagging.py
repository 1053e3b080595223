"""The commands that run a saved tagger."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from workbench.cli.options import (
    AsJson,
    BackendName,
    ColumnName,
    Device,
    Encoding,
    FormatName,
    Model,
    Modules,
    import_modules,
)
from workbench.data.formats.base import Reading
from workbench.errors import InputError
from workbench.files import atomic_path, write_text


def tag(
    model: Model,
    file: Annotated[
        Path | None, Argument(metavar="[FILE]", help="Default: standard input.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON Lines, with spans.")] = False,
    n_best: Annotated[int, Option(min=0, help="Add this many best label sequences.")] = 0,
    format: Annotated[str | None, Option(help="text, or a format such as conll.")] = None,
    encoding: Encoding = "utf-8",
    word_column: ColumnName = None,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
) -> None:
    """Tag raw text or a token file: word, label and confidence on each line."""
    from workbench.data.lines import open_text
    from workbench.tagging import streams
    from workbench.tagging.tagger import Tagger

    import_modules(modules)
    tagger = Tagger.load(model, device=device, backend=backend)
    file = file or Path("-")
    with open_text(file, encoding) as lines:
        texts = streams.read_texts(tagger, lines, file.suffixes, Reading.among(locals()))
        shape = streams.as_json if as_json else streams.as_columns
        sys.stdout.writelines(map(shape, tagger.tag_many(texts, n_best=n_best)))


def evaluate(
    model: Model,
    file: Annotated[
        Path, Argument(metavar="FILE", help="A labelled file; or a corpus, for its test split.")
    ],
    as_json: AsJson = False,
    strict: Annotated[bool, Option("--strict", help="Drop ill-formed spans.")] = False,
    predictions: Annotated[Path | None, Option(help="Write a file for conlleval.")] = None,
    plot: Annotated[Path | None, Option(help="Write a reliability plot (.png, .pdf).")] = None,
    format: FormatName = None,
    encoding: Encoding = "utf-8",
    word_column: ColumnName = None,
    label_column: ColumnName = None,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
) -> None:
    """Score a tagger by type, and say how far its confidences can be trusted."""
    from workbench.data.corpus import read_corpus
    from workbench.data.readers import read_split
    from workbench.data.sentence import Sentence
    from workbench.data.sources import find_corpus
    from workbench.tagging import calibration, evaluation
    from workbench.tagging.tagger import Tagger

    if plot and plot.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise InputError(f"--plot must end in .png, .pdf or .svg, got {plot}.")
    import_modules(modules)
    tagger = Tagger.load(model, device=device, backend=backend)
    reading = Reading.among(locals() | {"task": tagger.config.task})
    one_file = str(file) == "-" or (file.exists() and not file.is_dir())
    for source in [file] if one_file else find_corpus(str(file), reading).sources.values():
        if predictions and isinstance(source, Path) and predictions.resolve() == source.resolve():
            raise InputError(f"--predictions would replace {source}. Choose another file.")
    sentences: Sequence[Sentence]
    if one_file:
        sentences = read_split(file, reading).sentences
    elif not (sentences := read_corpus(str(file), reading, {}, split=False).test):
        raise InputError(f"{file} has no test split. Name one of its files.")
    sentences = evaluation.as_tagged(tagger, sentences)
    tagged = evaluation.tag_gold(tagger, sentences)
    report = evaluation.evaluate(tagger, sentences, tagged, strict=strict)
    print(json.dumps(report, indent=2) if as_json else evaluation.report_text(report), flush=True)
    if predictions:
        rows = evaluation.scored_rows(tagger, sentences, tagged, strict=strict)
        write_text(predictions, "".join(evaluation.conlleval_lines(rows)))
    if plot:
        with atomic_path(plot) as partial:
            calibration.reliability_figure(report).savefig(partial, dpi=200)
