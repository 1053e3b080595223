"""The options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import yaml
from typer import Argument, Option

from workbench.data.reading.options import ReadingOptions
from workbench.errors import InputError, unknown_name

if TYPE_CHECKING:
    from workbench.settings.config import RunConfig

Model = Annotated[Path, Argument(metavar="MODEL", help="A folder that `workbench train` wrote.")]
To = Annotated[str | None, Option(help="conll, jsonl, doccano, label-studio or brat.")]
Device = Annotated[str, Option(help="auto, cpu, cuda or a card such as cuda:1.")]
BackendName = Annotated[str, Option(help="The CRF's back end: auto, torch, numba or triton.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
Lines = Annotated[
    str, Option(help="separate: a line end ends a sentence. wrapped: only a blank line does.")
]
Out = Annotated[Path, Option(help="A file, or for brat a folder.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace an output that exists.")]
Changes = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Any RunConfig setting.")
]
Modules = Annotated[
    list[str] | None,
    Option("--import", metavar="MODULE", help="A module or .py file that registers a class."),
]


def reads_files(*names: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command these reading options, or else all. Its `reading` gets those given."""
    fields = {
        name: ReadingOptions.model_fields[name] for name in names or ReadingOptions.model_fields
    }

    def flag(name: str) -> Parameter:
        kind, default = (bool, False) if fields[name].annotation is bool else (str | None, None)
        option = Option(f"--{name.replace('_', '-')}", help=fields[name].description)
        annotation = Annotated[kind, option]  # type: ignore[valid-type]
        return Parameter(name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def with_reading(**arguments: Any) -> None:
            given = {name: value for name in fields if (value := arguments.pop(name))}
            command(reading=given, **arguments)

        own = [one for one in signature(command).parameters.values() if one.name != "reading"]
        vars(with_reading)["__signature__"] = Signature([*own, *map(flag, fields)])
        return with_reading

    return decorate


def parsed_value(text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError:
        raise InputError(f"Cannot read the value {text!r}. Write a list as [a, b].") from None


def config_from(arguments: dict[str, Any], changes: list[str] | None) -> "RunConfig":
    """From those of a command's arguments that are settings, and from each --set."""
    from workbench.settings.config import RunConfig

    settings = {name: arguments[name] for name in arguments.keys() & RunConfig.model_fields}
    flagged = {name for name in settings if settings[name] not in (None, False, "auto")}
    for change in changes or ():
        key, equals, value = change.partition("=")
        if not equals:
            raise InputError(f"--set takes KEY=VALUE, got {change!r}.")
        if (name := key.strip().replace("-", "_")) in flagged:
            raise InputError(f"{name} is given twice: by its own flag and by --set. Keep one.")
        settings[name] = parsed_value(value)
    return RunConfig(**settings)


def check_text_options(lines: str, to: str | None, out: Path) -> None:
    if lines not in ("separate", "wrapped"):
        raise unknown_name("--lines", lines, ("separate", "wrapped"))
    if to == "brat" and str(out) == "-":
        raise InputError("brat is a folder of files. Name a new one with --out.")


def import_modules(modules: list[str] | None) -> None:
    from workbench.components import import_components

    import_components(modules or ())
