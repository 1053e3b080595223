"""A study notebook's parameters, in the forms that people type them."""

import ast
import os
import re
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from workbench.data.corpora.catalogue import CATALOGUE
from workbench.errors import InputError
from workbench.study.notebook.shipped import own_or_shipped

NOTEBOOKS = "notebooks"
_FILE_SETTINGS = ("corpus", "dev_file", "test_file", "vectors", "dictionary")


def assigned_names(source: str) -> list[str]:
    """The names that a parameters cell sets."""
    try:
        steps = ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body
    except SyntaxError as error:
        raise InputError(f"Line {error.lineno} of the parameters cell is not Python.") from None
    targets = (t for s in steps for t in getattr(s, "targets", [getattr(s, "target", None)]))
    return [target.id for target in targets if isinstance(target, ast.Name)]


def listed(name: str, value: Any) -> list[Any]:
    """One value, a list, or comma-separated text, as a list with no repeats."""
    if isinstance(value, str):
        value = _parsed(name, value) if value.lstrip().startswith(("[", "{")) else value
    if isinstance(value, str):
        parts = [value] if _exists(located(value)) else value.split(",")
        value = [part.strip() for part in parts if part.strip()]
    values = list(value) if isinstance(value, list | tuple | range) else [value]
    if not values or value is None:
        raise InputError(f"The parameter {name} needs at least one value.")
    return [one for index, one in enumerate(values) if one not in values[:index]]


def mapping(name: str, value: Any) -> dict[str, Any]:
    if name == "settings" and isinstance(value, str | Path) and _names_a_file(str(value)):
        return read_mapping(Path(located(Path(value).expanduser())))
    value = _parsed(name, value) if isinstance(value, str) else value
    if not isinstance(value, dict | None):
        raise InputError(f"{name} must look like {{epochs: 10, dropout: 0.3}}, not {value!r}.")
    return {
        str(key): located(one) if key in _FILE_SETTINGS and _is_name(one) else one
        for key, one in (value or {}).items()
    }


def _is_name(value: Any) -> bool:
    """Not the list of values that a grid gives the same setting."""
    return isinstance(value, str | Path) and value != ""


def _names_a_file(text: str) -> bool:
    return _exists(text) or (text.lower().endswith((".yaml", ".yml")) and ": " not in text)


def located(name: Any) -> str:
    """A path as given or, failing that, beside the notebooks, where the lab puts an upload."""
    name, uploaded = str(name), str(Path(NOTEBOOKS, str(name)))
    found = name in ("demo", *CATALOGUE) or _exists(name)
    return uploaded if not found and _exists(uploaded) else name


def read_mapping(path: Path) -> dict[str, Any]:
    """A YAML file of parameters."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    return mapping(str(path), text)


def _parsed(name: str, text: str) -> Any:
    try:
        return yaml.safe_load(text)
    except yaml.YAMLError:
        raise InputError(f"{name} is not valid YAML: {text[:80]!r}.") from None


def _seeds(seeds: Any) -> list[Any]:
    """A number n means the seeds 1 to n; a list gives the seeds themselves."""
    if isinstance(seeds, bool | int | float) or str(seeds).isdecimal():
        if not str(seeds).isdecimal() or not 1 <= int(seeds) <= 1000:
            raise InputError(f"seeds is a count from 1 to 1000, or a list of seeds, not {seeds}.")
        return list(range(1, int(seeds) + 1))
    return listed("seeds", seeds)


def corpus_entries(corpora: Any) -> list[dict[str, Any]]:
    """Each corpus as settings: from "name", "name:task", a path, or a dict of its own settings."""
    entries = []
    for entry in listed("corpora", corpora):
        if not isinstance(entry, dict):
            name, _, task = str(entry).rpartition(":")
            plain = not name or _exists(located(entry))
            entry = {"corpus": str(entry)} if plain else {"corpus": name, "task": task}
        if "corpus" not in entry:
            raise InputError(f"An entry in corpora needs the key 'corpus': {entry!r}.")
        entries.append(mapping("corpora", entry))
    return entries


def _exists(path: str) -> bool:
    return os.path.exists(path)  # noqa: PTH110 (Path.exists raises on a long name)


Folder = Annotated[Path | None, BeforeValidator(lambda v: Path(str(v)).expanduser() if v else None)]


class Parameters(BaseModel):
    """What a `Report` takes. Those that are also settings of a run default as in `RunConfig`."""

    model_config = ConfigDict(validate_default=True)

    corpora: Annotated[Any, BeforeValidator(corpus_entries)] = "demo"
    inputs: Annotated[Any, BeforeValidator(partial(listed, "inputs"))] = [None]
    seeds: Annotated[Any, BeforeValidator(_seeds)] = 3
    fraction: Any = None
    vectors: Any = None
    recipe: Any = None
    constraints: Any = None
    split: Any = None
    settings: Annotated[Any, BeforeValidator(partial(mapping, "settings"))] = None
    tuned: Any = None
    trials: Annotated[int, Field(ge=0), BeforeValidator(lambda trials: trials or 0)] = 0
    space: Annotated[Any, BeforeValidator(partial(mapping, "space"))] = None
    match: Any = None
    controls: Any = None
    out: Folder = None
    store: Folder = None
    jobs: Any = None
    scheduler: str | None = None
    resume: Annotated[Folder, AfterValidator(own_or_shipped)] = None
    redraw: Annotated[Folder, AfterValidator(own_or_shipped)] = None

    @model_validator(mode="after")
    def _winners_among_settings(self) -> Self:
        self.tuned = self.settings.pop("tuned", self.tuned)
        return self
