"""The command that ships a tagger."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from workbench.cli.options import Model, Modules, Overwrite, import_modules
from workbench.files import require_free


def export(
    model: Model,
    out: Annotated[Path, Argument(metavar="OUT", help="A folder for the three files.")],
    overwrite: Overwrite = False,
    modules: Modules = None,
) -> None:
    """Write a fine-tuned tagger as ONNX, with its tokeniser and labels."""
    from workbench.tagging import export, saving

    require_free(out, overwrite, saving.own_files(model))
    import_modules(modules)
    export.export(saving.read(model, "cpu", "auto")[0], out, overwrite=overwrite)
    print(f"model.onnx, tokenizer.json and labels.json: {out}")
