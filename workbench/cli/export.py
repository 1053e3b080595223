"""The command that ships a tagger."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from workbench.cli.options import Model, Modules, Overwrite, import_modules, reads_files
from workbench.data.reading.options import Reading
from workbench.errors import InputError
from workbench.files import require_free


@reads_files("task", "format", "encoding", "word_column", "label_column", "overlaps", "offsets")
def export(
    reading: dict[str, Any],
    model: Model,
    out: Annotated[Path, Argument(metavar="OUT", help="A new folder.")],
    int8: Annotated[
        Path | None,
        Option(metavar="FILE", help="Quantise, and print what that costs on this labelled file."),
    ] = None,
    overwrite: Overwrite = False,
    modules: Modules = None,
) -> None:
    """Write a tagger as ONNX, which ExportedTagger runs with no torch."""
    from workbench.tagging import answers, export, gold, saving
    from workbench.tagging.tagger import Tagger

    if reading and not int8:
        raise InputError("Options for reading a file need one. Name it with --int8.")
    given = gold.gold_files(int8, Reading(**reading)) if int8 else ()
    require_free(out, overwrite, [*given, *saving.own_files(model)])
    import_modules(modules)
    tagger, sentences = Tagger.load(model, device="cpu"), list[Any]()
    if int8:
        sentences += answers.as_tagged(tagger, gold.read_gold(tagger, int8, reading))
        answers.check_labels(tagger.labels, bool(tagger.scheme), sentences, "The tagger")
    if costs := export.export(tagger, out, overwrite=overwrite, int8=sentences):
        print(f"{'':8}{'F1' if tagger.scheme else 'accuracy':>9}{'MB':>9}{'words/s':>10}")
        for name, (score, megabytes, speed) in costs.items():
            print(f"{name:8}{score:9.2f}{megabytes:9.2f}{speed:10,.0f}")
    print(f"Exported{' in int8' * bool(costs)}: {out}")
