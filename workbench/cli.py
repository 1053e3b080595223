"""The `workbench` command. Each subcommand imports what it needs, so `--help` is instant."""

import io
import json
import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
import yaml
from typer import Argument, Option

from workbench.data.formats.base import Reading
from workbench.errors import InputError
from workbench.files import atomic_path, write_text
from workbench.threads import choose_spin

app = typer.Typer(
    help="Study how a neural CRF should score label sequences; train and run taggers.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)

Model = Annotated[Path, Argument(metavar="MODEL", help="A folder that `workbench train` wrote.")]
Task = Annotated[str | None, Option(help="ner, chunking, np-chunking, upos, xpos or segmentation.")]
FormatName = Annotated[str | None, Option(help="Such as conll or jsonl. Default: recognised.")]
Encoding = Annotated[str, Option(help="The input's text encoding.")]
ColumnName = Annotated[str | None, Option(help="0-based, negative from the end, or a header name.")]
Device = Annotated[str, Option(help="auto, cpu, cuda or a card such as cuda:1.")]
BackendName = Annotated[str, Option(help="The CRF's back end: auto, torch, numba or triton.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Modules = Annotated[
    list[str] | None,
    Option("--import", metavar="MODULE", help="A module or .py file that registers a class."),
]


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def study(
    context: typer.Context,
    profile: Annotated[str, Option(help="quick, laptop, paper or a YAML file.")] = "quick",
    out: Annotated[Path | None, Option(help="Default: figures/PROFILE/NAME.")] = None,
    store: Annotated[
        Path | None, Option(help="Where finished runs are kept. Default: runs.")
    ] = None,
    jobs: Annotated[int | None, Option(min=1, help="Runs to train side by side.")] = None,
    scheduler: Annotated[str | None, Option(help="The address of a Dask scheduler.")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="List the runs; train nothing.")] = False,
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
        parameters[words[at + 1]] = _value(words[at + 2])
        del words[at : at + 3]
    if len(words) != 1:
        raise InputError(
            f"Expected one study's name or notebook, and any -p KEY VALUE, got {words or 'none'}."
        )
    from workbench.study.runner import run_study

    status = run_study(
        words[0],
        profile=profile,
        parameters=parameters,
        out=out,
        store=store,
        jobs=jobs,
        scheduler=scheduler,
        dry_run=dry_run,
        modules=modules or [],
    )
    raise typer.Exit(status)


@app.command()
def train(
    out: Annotated[Path, Option(help="The folder for the tagger and metrics.json.")],
    corpus: Annotated[str | None, Option(help="A catalogue name, or a folder of splits.")] = None,
    train_file: Annotated[Path | None, Option("--train", help="A labelled file.")] = None,
    dev: Annotated[Path | None, Option(help="Default: a fixed tenth of train.")] = None,
    test: Annotated[Path | None, Option(help="Scored once, at the end.")] = None,
    split: Annotated[bool, Option("--split", help="Hold out a tenth for test too.")] = False,
    task: Task = None,
    potential: Annotated[str | None, Option(help="Such as vanilla or d-quadrilinear.")] = None,
    encoder: Annotated[str | None, Option(help="Such as bilstm, transformer or lan.")] = None,
    inputs: Annotated[str | None, Option(help="Such as word+char, or bert.")] = None,
    vectors: Annotated[str | None, Option(help="Pretrained word vectors: a name or file.")] = None,
    epochs: Annotated[int | None, Option(help="Default: by the corpus's size.")] = None,
    seed: int | None = None,
    changes: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any RunConfig setting.")
    ] = None,
    overwrite: Annotated[bool, Option("--overwrite", help="Replace a tagger in --out.")] = False,
    format: FormatName = None,
    encoding: Encoding = "utf-8",
    word_column: ColumnName = None,
    label_column: ColumnName = None,
    modules: Modules = None,
    device: Device = "auto",
    backend: BackendName = "auto",
) -> None:
    """Train a tagger and save it."""
    if (corpus is None) == (train_file is None):
        raise InputError("Give either --corpus NAME or --train FILE.")
    from workbench.settings.config import RunConfig
    from workbench.tagging import saving
    from workbench.training import run

    _import(modules)
    flags = {name: value for name, value in locals().items() if name in RunConfig.model_fields}
    flags |= {"corpus": corpus or train_file, "dev_file": dev, "test_file": test}
    settings = dict(map(_setting, changes or ()))
    for name in settings:
        if flags.get(name) not in (None, False, "utf-8", "auto"):
            raise InputError(f"{name} is given twice: by its own flag and by --set. Keep one.")
    config = RunConfig(**flags | settings)
    saving.require_free(out, overwrite)
    saving.beside(out).require_own([saving.METRICS])
    tagger, metrics, history, _ = run.train(config)
    with saving.locked(out):
        tagger.save(out, overwrite=overwrite)
        text = json.dumps(metrics | {"history": history}, indent=2) + "\n"
        saving.beside(out).write_text(saving.METRICS, text)
    splits = [
        f"{name} {metrics[name]:.2f}" for name in ("dev", "test") if metrics[name] is not None
    ]
    caveat = " (synthetic data: no evidence about real text)" if metrics["synthetic"] else ""
    print(f"{metrics['metric'].capitalize()}: {', '.join(splits)}{caveat}")
    print(f"Best epoch on dev: {metrics['best_epoch']} of {len(history)}")
    print(f"Tagger and metrics.json: {out}")


@app.command()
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

    _import(modules)
    tagger = Tagger.load(model, device=device, backend=backend)
    file = file or Path("-")
    with open_text(file, encoding) as lines:
        texts = streams.read_texts(tagger, lines, file.suffixes, Reading.among(locals()))
        shape = streams.as_json if as_json else streams.as_columns
        sys.stdout.writelines(map(shape, tagger.tag_many(texts, n_best=n_best)))


@app.command()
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
    _import(modules)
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


@app.command()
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


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def lab(context: typer.Context) -> None:
    """Open the notebooks in JupyterLab, which gets any further arguments."""
    from workbench.widgets.lab import open_lab

    raise typer.Exit(open_lab(context.args))


def _value(text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError:
        raise InputError(f"Cannot read the value {text!r}. Write a list as [a, b].") from None


def _setting(change: str) -> tuple[str, Any]:
    key, equals, value = change.partition("=")
    if not equals:
        raise InputError(f"--set takes KEY=VALUE, got {change!r}.")
    return key.strip().replace("-", "_"), _value(value)


def _import(modules: list[str] | None) -> None:
    from workbench.components import import_components

    import_components(modules or ())


def main() -> None:
    choose_spin()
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
