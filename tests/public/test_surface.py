"""The manual is the public surface: what it names exists, and what notebooks call is in it."""

import ast
import re
from importlib import import_module

import typer

import workbench
from tests.public.test_manual import PAGES, ROOT
from tests.study.notebooks import NOTEBOOKS
from workbench import RunConfig, Study
from workbench.cli import app
from workbench.study.notebook.parameters import assigned_names
from workbench.study.report import Report

MANUAL = "\n".join(page.read_text("utf-8") for page in PAGES)


def tables(page, heading):
    """The rows of each table whose first column has this heading."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    found = re.findall(rf"(?m)^\| {re.escape(heading)} \|.*\n.*\n((?:\|.*\n)+)", text)
    assert found
    return [[cell.strip() for cell in row.split("|")[1:]] for row in "".join(found).splitlines()]


def names(cell):
    return set(re.findall(r"`\.?(\w+)", cell))


def test_every_flag_in_the_manual_is_a_commands():
    commands = typer.main.get_command(app).commands.values()
    flags = {flag for command in commands for one in command.params for flag in one.opts}
    others = {"--no-deps", "--nthreads", "--gres"}  # of pip, Dask and Slurm
    assert set(re.findall(r"(?<![\w-])--[a-z][a-z\d-]+", MANUAL)) - flags == others


def test_every_export_and_setting_is_in_the_manual():
    assert [name for name in workbench.__all__ if not re.search(rf"\b{name}\b", MANUAL)] == []
    rows = tables("training.md", "Data and model") + tables("training.md", "Training")
    assert {name for row in rows for name in names(row[0])} <= RunConfig.model_fields.keys()
    assert RunConfig.model_fields.keys() <= names(MANUAL)


def test_the_calls_in_the_tables_exist():
    for row in tables("studies.md", "Call"):
        assert all(hasattr(Study, name) for name in names(row[0]) - {"Study"}), row
    for module, calls, *_ in tables("studies.md", "From `workbench.study.`"):
        owner = import_module(f"workbench.study.{module.strip('`')}") if module else Report
        assert all(hasattr(owner, name) for name in names(calls)), calls


def test_the_studies_take_the_parameters_in_the_tables():
    def taken(study):
        [cell] = (c for c in NOTEBOOKS[study].cells if "parameters" in c.metadata.get("tags", ()))
        return set(assigned_names(cell.source))

    assert {n for row in tables("studies.md", "Name") for n in names(row[0])} == taken("potentials")
    for study, _, own, *_ in tables("studies.md", "Study"):
        assert names(own) <= taken(study.strip("`"))


def test_a_notebook_imports_only_what_the_manual_shows():
    shown = {
        (f"workbench.{prefix}{module.strip('`')}", name)
        for page, prefix in (("studies.md", "study."), ("widgets.md", ""))
        for module, calls, *_ in tables(page, f"From `workbench.{prefix}`")
        for name in names(calls)
    }
    cells = (c for own in NOTEBOOKS.values() for c in own.cells if c.cell_type == "code")
    nodes = (node for cell in cells for node in ast.walk(ast.parse(cell.source)))
    imports = (n for n in nodes if isinstance(n, ast.ImportFrom) and "workbench." in n.module)
    assert {(node.module, one.name) for node in imports for one in node.names} - shown == set()
