"""The source of the built-in components, hashed a definition at a time. Comments do not count."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, NamedTuple

from workbench.errors import InputError
from workbench.runs.keys import digest

_ROOT = Path(__file__).parents[2]
_LEXICON = "workbench.encoders.lexicon"
EVERY_RUN_USES = (
    *(f"{_LEXICON}:{name}" for name in ("Lexicon", "Column", "count_strings")),
    "workbench.encoders.batches:EncodedSentences",
    "workbench.encoders.dropout",
)
_IGNORED = ("annotation", "returns", "ctx", "kind", "type_comment")


class Definition(NamedTuple):
    hash: str | None
    uses: list[str]


def _read() -> dict[str, bytes]:
    folders = (_ROOT / "workbench" / room for room in ("encoders", "potentials"))
    paths = (path for folder in folders for path in folder.glob("*.py"))
    return {f"workbench.{path.parent.name}.{path.stem}": path.read_bytes() for path in paths}


_IMPORTED = _read()


def hashes(names: Iterable[str], sources: Mapping[str, bytes] | None = None) -> dict[str, str]:
    """Each "module:name", or whole module, with all that it uses. By default, as on disk."""
    sources, waiting = sources or _read(), list(names)
    found: dict[str, str | None] = {}
    while waiting:
        name = waiting.pop()
        if (module := name.replace(":", ".")) in sources:
            waiting += _definitions(module, sources[module]).keys() - found.keys()
        elif name not in found and (module := name.partition(":")[0]) in sources:
            found[name], uses = _definitions(module, sources[module]).get(name, (None, []))
            waiting += uses
    return {name: found for name, found in sorted(found.items()) if found}


def require_running(definitions: Mapping[str, str]) -> None:
    """No run may be stored under the key of other code than trained it."""
    for name, _ in sorted(hashes(definitions, _IMPORTED).items() ^ definitions.items()):
        raise InputError(
            f"{name} was edited while Python was running. Restart the kernel and any Dask workers."
        )


@cache
def _definitions(module: str, source: bytes) -> dict[str, Definition]:
    found, steps = {}, defaultdict[str, list[str]](list)
    for step in ast.parse(source).body:
        for name, node in _bound(step, module.rpartition(".")[0]):
            if isinstance(node, str):
                found[name] = Definition(None, [node])
            else:
                steps[name] += _tokens(node)
    for name, tokens in steps.items():
        # A column is used by its name, and a statement that binds none may change anything.
        uses = [f"{_LEXICON}:{t}" if t[:1] == "'" else f"{module}:{t}" for t in [*tokens, ""]]
        found[name] = Definition(digest([module, tokens]) if tokens else None, uses)
    return {f"{module}:{name}": definition for name, definition in found.items()}


def _bound(step: ast.stmt, package: str) -> Iterator[tuple[str, ast.AST | str]]:
    """Each name that a statement binds, with its code or with what it imports."""
    match step:
        case ast.Import():
            yield from ((one.asname or one.name.partition(".")[0], one.name) for one in step.names)
        case ast.ImportFrom():
            source = resolve_name("." * step.level + (step.module or ""), package)
            yield from ((one.asname or one.name, f"{source}:{one.name}") for one in step.names)
        case ast.ClassDef() | ast.FunctionDef():
            yield step.name, step
        case ast.Assign([ast.Name("COLUMNS")], ast.Dict(keys, values)):
            yield from zip((ast.unparse(key) for key in keys if key), values, strict=False)
        case _ if not (isinstance(step, ast.If) and "TYPE_CHECKING" in ast.dump(step.test)):
            names = (n for n in ast.walk(step) if isinstance(n, ast.Name))
            bound = [name.id for name in names if isinstance(name.ctx, ast.Store)]
            yield from ((name, step) for name in bound or [""])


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
