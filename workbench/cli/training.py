"""The command that makes a tagger."""

import json
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from workbench.cli.options import (
    BackendName,
    Changes,
    Device,
    Modules,
    Overwrite,
    config_from,
    import_modules,
    reads_files,
)
from workbench.errors import InputError


@reads_files()
def train(
    reading: dict[str, Any],
    out: Annotated[Path, Option(help="The folder for the tagger and metrics.json.")],
    corpus: Annotated[str | None, Option(help="A catalogue name, or a folder of splits.")] = None,
    train_file: Annotated[
        list[Path] | None, Option("--train", help="A labelled file. Give it again for more.")
    ] = None,
    dev: Annotated[Path | None, Option(help="Default: a fixed tenth of train.")] = None,
    test: Annotated[Path | None, Option(help="A file or a corpus, scored once at the end.")] = None,
    split: Annotated[bool, Option("--split", help="Hold out a tenth for test too.")] = False,
    potential: Annotated[str | None, Option(help="Such as vanilla or d-quadrilinear.")] = None,
    encoder: Annotated[str | None, Option(help="Such as bilstm, transformer or lan.")] = None,
    inputs: Annotated[str | None, Option(help="Such as word+char, or bert.")] = None,
    vectors: Annotated[str | None, Option(help="Pretrained word vectors: a name or file.")] = None,
    dictionary: Annotated[
        Path | None, Option(help="A name a line, perhaps with a tab and its type.")
    ] = None,
    teacher: Annotated[
        Path | None, Option(metavar="TAGGER", help="Labels --text. Default: a first tagger.")
    ] = None,
    text: Annotated[
        list[Path] | None,
        Option(help="Raw text to learn from too: a file or folder. Give it again for more."),
    ] = None,
    fine_tune: Annotated[
        str | None, Option(metavar="MODEL", help="Train a Hugging Face model, by name or folder.")
    ] = None,
    start: Annotated[
        Path | None, Option("--from", metavar="TAGGER", help="Go on from a saved tagger.")
    ] = None,
    forget: Annotated[
        bool, Option("--forget", help="With --from, allow data that lacks some of its types.")
    ] = False,
    unlabelled: Annotated[
        str | None, Option(help="unknown, if unmarked words may be in spans too.")
    ] = None,
    folds: Annotated[
        int | None, Option(help="Cross-validate for a surer score, then train on all.")
    ] = None,
    epochs: Annotated[int | None, Option(help="Default: by the corpus's size.")] = None,
    seed: int | None = None,
    changes: Changes = None,
    overwrite: Overwrite = False,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
) -> None:
    """Train a tagger and save it."""
    if (corpus is None) == (train_file is None):
        raise InputError("Give either --corpus NAME or --train FILE.")
    for flag, folder in {"--from": start, "--teacher": teacher}.items():
        if folder and folder.resolve() == out.resolve():
            raise InputError(f"{flag} leaves its tagger as it is. Choose another --out.")
    from workbench.tagging import saving
    from workbench.training import run, summary

    import_modules(modules)
    flags = {"corpus": corpus or train_file, "dev_file": dev, "test_file": test}
    flags |= {"recipe": "fine-tune", "bert": fine_tune} if fine_tune else {}
    config = config_from(locals() | reading | flags, changes)
    saving.require_room(out, overwrite)
    saving.beside(out).require_own([saving.METRICS])
    options: dict[str, Any] = {"start": start, "forget": forget, "teacher": teacher, "folds": folds}
    result = run.train(config, text=text or (), _checkpoints=out, **options)
    with saving.locked(out):
        result.tagger.save(out, overwrite=overwrite)
        record = json.dumps(result.metrics | {"history": result.history}, indent=2) + "\n"
        saving.beside(out).write_text(saving.METRICS, record)
        for checkpoint in out.glob(run.CHECKPOINT + "[0-9a-f]" * 12):
            checkpoint.unlink()
    print(summary.as_told(result, taught=bool(text)))
    print(f"Tagger and metrics.json: {out}")
