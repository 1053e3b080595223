"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import yaml
from typer import Argument, Option

from workbench.errors import InputError

Model = Annotated[Path, Argument(metavar="MODEL", help="A folder that `workbench train` wrote.")]
Task = Annotated[str | None, Option(help="ner, chunking, np-chunking, upos, xpos or segmentation.")]
FormatName = Annotated[str | None, Option(help="Such as conll or jsonl. Default: recognised.")]
Encoding = Annotated[str, Option(help="The input's text encoding.")]
ColumnName = Annotated[str | None, Option(help="0-based, negative from the end, or a header name.")]
Overlaps = Annotated[str | None, Option(help="longest: keep the longest of spans that overlap.")]
OffsetUnit = Annotated[
    str | None,
    Option(help="What offsets count: characters, utf-16, no-cr, utf-16-no-cr, inclusive."),
]
SplitDigits = Annotated[bool, Option("--split-digits", help="Cut raw text such as 10IU in two.")]
To = Annotated[str | None, Option(help="conll, jsonl, doccano, label-studio or brat.")]
Device = Annotated[str, Option(help="auto, cpu, cuda or a card such as cuda:1.")]
BackendName = Annotated[str, Option(help="The CRF's back end: auto, torch, numba or triton.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Modules = Annotated[
    list[str] | None,
    Option("--import", metavar="MODULE", help="A module or .py file that registers a class."),
]


def parsed_value(text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError:
        raise InputError(f"Cannot read the value {text!r}. Write a list as [a, b].") from None


def import_modules(modules: list[str] | None) -> None:
    from workbench.components import import_components

    import_components(modules or ())
