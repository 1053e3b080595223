"""The source of the built-in components, hashed a definition at a time. Comments do not count.

`same_results.txt` lists the definitions that compute what the first release did. They stay out of
a run's key, so that its store is still found. `python -m workbench.runs.built_in` prints today's.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import InputError
from workbench.runs.keys import digest

_ROOT = Path(__file__).parents[2]
_IGNORED = ("annotation", "returns", "ctx", "kind", "type_comment")


class Definition(NamedTuple):
    hash: str | None
    uses: list[str]


def _read() -> dict[str, bytes]:
    folders = (_ROOT / "workbench" / room for room in ("encoders", "potentials"))
    paths = (path for folder in folders for path in folder.glob("*.py"))
    return {f"workbench.{path.parent.name}.{path.stem}": path.read_bytes() for path in paths}


_IMPORTED = _read()
_SAME_RESULTS = Path(__file__).with_name("same_results.txt").read_text().split()


def hashes(names: Iterable[str], sources: Mapping[str, bytes] | None = None) -> dict[str, str]:
    """Each definition, named as "module:name", and all that it uses. By default, as on disk."""
    sources, found, waiting = sources or _read(), {}, list(names)
    while waiting:
        name = waiting.pop()
        module = name.partition(":")[0]
        if name not in found and (one := _definitions(module, sources.get(module, b"")).get(name)):
            found[name] = one.hash
            waiting += one.uses
    return {name: found for name, found in sorted(found.items()) if found}


def edited(definitions: Mapping[str, str]) -> list[str]:
    return [found for found in definitions.values() if found not in _SAME_RESULTS]


def require_running(definitions: Mapping[str, str]) -> None:
    """No run may be stored under the key of other code than trained it."""
    for name, _ in sorted(hashes(definitions, _IMPORTED).items() ^ definitions.items()):
        raise InputError(
            f"{name} was edited while Python was running. Restart the kernel and any Dask workers."
        )


@cache
def _definitions(module: str, source: bytes) -> dict[str, Definition]:
    found = {}
    for step in ast.parse(source).body:
        if isinstance(step, ast.ImportFrom):
            for alias in step.names:
                found[alias.asname or alias.name] = Definition(
                    None, [f"{step.module}:{alias.name}"]
                )
            continue
        tokens = list(_tokens(step))
        definition = Definition(digest([module, tokens]), [f"{module}:{t}" for t in tokens])
        names = [n.id for n in ast.walk(step) if isinstance(n, ast.Name) and _is_set(n)]
        found |= dict.fromkeys([step.name] if hasattr(step, "name") else names, definition)
    return {f"{module}:{name}": definition for name, definition in found.items()}


def _is_set(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _tokens(node: Any) -> Iterator[str]:
    """Unlike `ast.dump`, the same in every version of Python, and without docstrings."""
    if isinstance(node, ast.Constant):
        yield repr(node.value)
    elif isinstance(node, list):
        yield from (token for item in node for token in _tokens(item))
    elif not isinstance(node, ast.AST):
        yield str(node)
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        yield f"({type(node).__name__}"
        for field, value in ast.iter_fields(node):
            if value not in (None, []) and field not in _IGNORED:
                yield from (f".{field}", *_tokens(value))
        yield ")"


if __name__ == "__main__":
    everything = (name for module, text in _IMPORTED.items() for name in _definitions(module, text))
    print(*(f"{found} {name}" for name, found in hashes(everything).items()), sep="\n")
