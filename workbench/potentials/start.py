"""A module's starting weights, drawn again by its constructor: to reset it, or to leave `meta`.

Hugging Face builds a model on the meta device, gives `torch.empty_like` memory to each tensor
that the checkpoint lacks, and initialises only the layers it knows. So a tensor on meta is made a
placeholder, whose `empty_like` holds its starting value. Loaded weights never pass through here.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

import torch
from torch import Tensor, nn

M = TypeVar("M", bound=nn.Module)


def build(construct: Callable[[], M]) -> M:
    """`construct()`, with placeholders for the parameters and buffers that are on meta."""
    if torch.empty(0).is_meta:
        # A constructor may read its tensors, or keep some as plain attributes that nothing loads.
        with torch.device("cpu"), torch.random.fork_rng(devices=[]):
            module = construct().to("meta")
    else:
        module = construct()
    draw = _Draw(construct)
    for name, tensor in _tensors(module).items():
        if tensor.is_meta:
            tensor.__class__, tensor.origin = _Placeholder, (draw, name)
    return module


def parameter(draw: Callable[[], Tensor]) -> nn.Parameter:
    """One parameter that starts as `draw()`, on meta too."""
    return build(lambda: nn.ParameterList([draw()]))[0]


@torch.no_grad()
def reset(module: nn.Module, construct: Callable[[], nn.Module]) -> None:
    """Draws new starting weights in place, so that devices, types and optimisers are kept."""
    draw = _Draw(construct)
    for name, tensor in _tensors(module).items():
        tensor.copy_(draw.values[name])


def _tensors(module: nn.Module) -> dict[str, Any]:
    parameters = module.named_parameters(remove_duplicate=False)
    return dict([*parameters, *module.named_buffers(remove_duplicate=False)])


class _Draw:
    """All the weights, drawn when the first is wanted: a loader's patches of torch are off then."""

    def __init__(self, construct: Callable[[], nn.Module]) -> None:
        self.construct = construct

    @cached_property
    def values(self) -> dict[str, Tensor]:
        with torch.device("cpu"):
            return _tensors(self.construct())


class _Placeholder(nn.Parameter):
    origin: tuple[_Draw, str]

    def __new__(cls, *args: Any, origin: Any = None, **kwargs: Any) -> Any:
        """Loaders wrap a weight in the class of the one that it replaces, with its attributes."""
        weight: Any = nn.Parameter(*args, **kwargs)
        if origin and weight.is_meta:
            weight.__class__, weight.origin = cls, origin
        return weight

    @classmethod
    def __torch_function__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = super().__torch_function__(func, types, args, kwargs or {})
        if func is Tensor.detach:  # as `state_dict` does
            result.__class__, result.origin = cls, args[0].origin
        elif func is torch.empty_like and args:
            draw, name = args[0].origin
            result.copy_(draw.values[name].detach())
        return result
