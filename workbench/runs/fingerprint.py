"""The code behind a run, as a hash: an edit to any of its components changes it."""

import dis
import re
import sys
from collections.abc import Iterator
from functools import partial
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import numpy as np
import torch

from workbench.components import Settings
from workbench.runs import built_in
from workbench.runs.keys import digest
from workbench.settings.parts import Parts
from workbench.training.criteria import trained_parts


class Code(NamedTuple):
    parts: Parts
    hash: str
    definitions: dict[str, str]
    """The built-in ones that it uses, with their hashes."""


def code_of(settings: Settings) -> Code:
    """A user's class is hashed with the functions, classes and constants of theirs that it uses.

    That takes its compiled code, as a class from a notebook has no source file.
    """
    parts, hashes, names = trained_parts(settings), [], list(built_in.EVERY_RUN_USES)
    for kind in parts.classes():
        seen: dict[int, Any] = {}
        description = list(_describe(kind, kind.__module__, seen))
        hashes += [digest(description)] * is_users(kind.__module__, kind.__module__)
        used = (thing for thing in seen.values() if isinstance(thing, type | FunctionType))
        names += [f"{thing.__module__}:{thing.__qualname__.split('.')[0]}" for thing in used]
        names += [thing.__name__ for thing in seen.values() if isinstance(thing, ModuleType)]
    definitions = built_in.hashes(names)
    built_in.require_running(definitions)
    hashes += [kind.__name__ for kind in parts.classes()]  # a name may be given another class
    return Code(parts, digest([hashes, definitions]), definitions)


def is_users(module: str | None, home: str) -> bool:
    """Whether a module is the user's own, given `home`, the module that defines their class."""
    package = (module or "builtins").partition(".")[0]
    if package == "workbench" or package in sys.stdlib_module_names:
        return False
    file = getattr(sys.modules.get(package), "__file__", None) or ""
    return package == home.partition(".")[0] or not re.search(r"(site|dist)-packages", file)


def _describe(thing: Any, home: str, seen: dict[int, Any]) -> Iterator[str]:
    if isinstance(thing, str | bytes | int | float | None):
        yield repr(thing)
    elif isinstance(thing, set | frozenset):
        yield from sorted(map(repr, thing))
    elif isinstance(thing, np.ndarray | torch.Tensor):
        yield digest(thing.tolist())
    elif isinstance(thing, type | FunctionType) and id(thing) in seen:
        yield thing.__name__
    elif (parts := _parts(thing, home)) is None:
        seen[id(thing)] = thing
        yield getattr(thing, "__name__", None) or re.sub(r" at 0x\w+", "", repr(thing))
    else:
        seen[id(thing)] = thing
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
                if name != "search_space"  # it chooses runs, and changes none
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
