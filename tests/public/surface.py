"""Record all that a user's program may rely on, a line a name: python -m tests.public.surface"""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

import nbformat
import typer

import workbench
from workbench.cli import app
from workbench.study.notebook.parameters import assigned_names
from workbench.study.notebook.runner import notebook_folder

RECORDED = Path(__file__).with_name("surface.txt").read_text(encoding="utf-8").splitlines()
# What the built-in components declare to the package, and the manual does not offer.
INTERNAL = {"settings_read", "recipes", "refusal", "gives_logits", "is_model", "studied_without"}
INTERNAL |= {"own_weights"}


def _arguments(function):
    signature = inspect.signature(function)
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
        if parameter.name not in ("self", "cls")
    ]
    return str(inspect.Signature(bare))


def _described(name, value):
    if not inspect.isclass(value):
        yield f"{name}{_arguments(value)}"
        return
    if value is workbench.RunConfig:
        yield from (f"{name}({field}=)" for field in value.model_fields)
    elif value in (workbench.InputError, workbench.Tagger):  # only the workbench builds these
        yield name
    else:
        yield f"{name}{_arguments(value)}"
    members = vars(value).keys() | ({"parameter_groups", "search_space"} & set(dir(value)))
    for member in sorted(members - {*getattr(value, "__match_args__", ()), *INTERNAL}):
        if not member.startswith(("_", "model_")):
            found = getattr(value, member)
            yield f"{name}.{member}{_arguments(found) if callable(found) else ''}"


def surface():
    for name in workbench.__all__:
        yield from _described(name, getattr(workbench, name))
    for name, command in typer.main.get_command(app).commands.items():
        yield " ".join(["workbench", name, *(parameter.opts[0] for parameter in command.params)])
    # What a notebook has once imported stays, since users keep their copies.
    paths = (re.match(r"(workbench[a-z_.]*)\.(\w+)", line) for line in RECORDED)
    imported = {path.groups() for path in paths if path}
    for path in sorted(notebook_folder().glob("*.ipynb")):
        for cell in (cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"):
            if "parameters" in cell.metadata.get("tags", ()):
                yield f"{path.name}: {' '.join(assigned_names(cell.source))}"
            for node in ast.walk(ast.parse(cell.source)):
                if isinstance(node, ast.ImportFrom) and node.module.startswith("workbench."):
                    imported |= {(node.module, alias.name) for alias in node.names}
    for module, name in sorted(imported):
        yield from _described(f"{module}.{name}", getattr(import_module(module), name))


if __name__ == "__main__":
    Path(__file__).with_name("surface.txt").write_text("\n".join([*surface(), ""]), "utf-8")
