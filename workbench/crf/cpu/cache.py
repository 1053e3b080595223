"""How kernels are compiled, and kept on disk."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba

# No kernel allocates, so array views can do without reference counts (_nrt).
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_INLINE: dict[str, Any] = {"forceinline": True, "no_cpython_wrapper": True}
inline: Any = numba.njit(**_OPTIONS, **_INLINE)
pasted: Any = numba.njit(**_OPTIONS, inline="always")  # For one that gives a view of an array.


@cache
def _inlined_code() -> str:
    """Numba watches a kernel's own file alone, but it names the cache after the kernel."""
    paths = (Path(__file__).with_name(name) for name in ("steps.py", "simd.py"))
    return sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()[:12]


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compiles on first use. Whatever is wrong with the cache on disk costs only a compilation.

    A closure over a flag compiles that flag's branches alone, which shortens a first run.
    """
    jit: Any = partial(numba.njit, function, nogil=True, **_OPTIONS)
    try:
        flags = [cell.cell_contents for cell in function.__closure__ or ()]
        function.__qualname__ += "".join(map(str, flags)) + _inlined_code()
        compiled = jit(cache=True)
    except (OSError, RuntimeError):  # There are no sources, or no folder is writable.
        return jit()

    def run(*arguments: Any) -> Any:
        nonlocal compiled
        with suppress(Exception):  # Kernels never raise, but a damaged pickle can raise anything.
            return compiled(*arguments)
        with suppress(OSError, RuntimeError):
            jit(cache=True).recompile()  # With nothing compiled, this only empties the cache.
        with suppress(Exception):  # Code that could not be saved is still in memory.
            return compiled(*arguments)
        compiled = jit()
        return compiled(*arguments)

    return run
