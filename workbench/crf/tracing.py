"""Whether a call is being recorded. Nothing here imports the compiler, which takes seconds."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import torch
from torch.compiler import is_compiling

Wrapped = TypeVar("Wrapped", bound=Callable[..., Any])


def transformed() -> bool:
    """Whether this is inside `torch.func.grad`, `vmap` or their kin."""
    return torch._C._are_functorch_transforms_active()


def traced() -> bool:
    """Whether the values of tensors are out of reach, so that nothing may branch on them."""
    return is_compiling() or transformed()


def eager(function: Wrapped) -> Wrapped:
    """As `torch.compiler.disable`: the function runs between compiled graphs."""
    disabled = torch._disable_dynamo(function)

    @wraps(function)
    def run(*arguments: Any, **options: Any) -> Any:
        possible = is_compiling() or "torch._dynamo" in sys.modules
        return (disabled if possible else function)(*arguments, **options)

    return cast(Wrapped, run)


def constant(function: Wrapped) -> Wrapped:
    """As `torch.compiler.assume_constant_result`."""
    function._dynamo_marked_constant = True  # type: ignore[attr-defined]
    return function
