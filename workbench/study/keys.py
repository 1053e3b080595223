"""What makes two runs the same run: settings, data, vectors, a user's code, and a revision."""

import dis
import hashlib
import json
import re
import sys
from collections.abc import Iterator, Mapping
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np
import torch

from workbench.tagging.config import ADDED_SETTINGS, MACHINE_SETTINGS
from workbench.tagging.setup import READER_SETTINGS
from workbench.tagging.training import TRAINING_REVISION

SOURCE = ("corpus", "dev_file", "test_file", "split", "language", *READER_SETTINGS)
# These say where things are, not what they are: content hashes stand for them in the key.
PLACES = (*SOURCE, "vectors", "bert", *MACHINE_SETTINGS)


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def run_key(settings: Mapping[str, Any], contents: Mapping[str, str | None]) -> str:
    """Hash resolved settings, so that a changed default changes the key, and content hashes.

    An added setting at its old value stays out, so that old runs are still found.
    """
    kept = {
        name: value
        for name, value in settings.items()
        if name not in PLACES and value is not None and value != ADDED_SETTINGS.get(name)
    }
    hashes = {name: value for name, value in contents.items() if value}
    return digest([kept, hashes, TRAINING_REVISION])


def code_fingerprint(potential: type) -> str:
    """Hash a user's class, with the functions, classes and constants of theirs that it uses.

    This reads the compiled code, which is what runs: a class from a notebook has no source
    file, and a module's file may have changed since it was imported.
    """
    return digest(list(_describe(potential, potential.__module__, set())))


def is_users(module: str | None, home: str) -> bool:
    """Whether a module is the user's own, given `home`, the module that defines their class."""
    package = (module or "builtins").partition(".")[0]
    if package == "workbench" or package in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package == home.partition(".")[0] or not re.search(r"(site|dist)-packages", file)


def _describe(thing: Any, home: str, seen: set[int]) -> Iterator[str]:
    if isinstance(thing, str | bytes | int | float | None):
        yield repr(thing)
    elif isinstance(thing, set | frozenset):
        yield from sorted(map(repr, thing))
    elif isinstance(thing, np.ndarray | torch.Tensor):
        yield digest(thing.tolist())
    elif isinstance(thing, type | FunctionType) and id(thing) in seen:
        yield thing.__name__
    elif (parts := _parts(thing, home)) is None:
        yield getattr(thing, "__name__", None) or re.sub(r" at 0x\w+", "", repr(thing))
    else:
        seen.add(id(thing))
        yield "("
        for part in parts:
            yield from _describe(part, home, seen)
        yield ")"


def _parts(thing: Any, home: str) -> list[Any] | None:
    """What a thing is made of; None for a library's things, whose names are enough."""
    match thing:
        case list() | tuple():
            return list(thing)
        case dict():
            return list(thing.items())
        case staticmethod() | classmethod():
            return [thing.__func__]
        case property():
            return [thing.fget]
        case partial():
            return [thing.func, thing.args, thing.keywords]
        case CodeType():
            return [thing.co_code, thing.co_names, thing.co_consts]
        case type() if is_users(thing.__module__, home):
            members = [
                (name, member)
                for name, member in sorted(vars(thing).items())
                if not name.startswith(("__", "_abc_")) or isinstance(member, FunctionType)
            ]
            return [*thing.__bases__, *members]
        case FunctionType() if is_users(thing.__globals__.get("__name__"), home):
            closure = [cell.cell_contents for cell in thing.__closure__ or ()]
            used = list(_globals_used(thing, home))
            return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, closure, used]
    return [thing.__wrapped__] if hasattr(thing, "__wrapped__") else None


def _globals_used(function: FunctionType, home: str) -> Iterator[Any]:
    codes = [function.__code__]
    for code in codes:
        codes += [constant for constant in code.co_consts if isinstance(constant, CodeType)]
    steps = [step for code in codes for step in dis.get_instructions(code)]
    attributes = sorted({name for code in codes for name in code.co_names})
    for name in sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"}):
        yield (value := function.__globals__.get(name))
        if isinstance(value, ModuleType) and is_users(value.__name__, home):
            yield from (vars(value).get(attribute) for attribute in attributes)
