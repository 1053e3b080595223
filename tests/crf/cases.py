"""Seeded inputs, and comparisons of values and gradients."""

from typing import NamedTuple

import torch
from torch.utils._python_dispatch import TorchDispatchMode

from workbench import Factored, LinearChain
from workbench.crf.edges import Layered

INF = float("inf")
KINDS = ["shared", "each"]
FACTORS = ["factored", "layered"]


class Target(NamedTuple):
    backend: str
    device: str

    @property
    def interpreted(self):
        return self == ("triton", "cpu")

    def chain(self, unary, pairwise, lengths=None, **options):
        if isinstance(pairwise, tuple):
            pairwise = type(pairwise)(*(part.to(self.device) for part in pairwise))
        elif pairwise is not None:
            pairwise = pairwise.to(self.device)
        return LinearChain(
            unary.to(self.device), pairwise, lengths, backend=self.backend, **options
        )


class LargestTensor(TorchDispatchMode):
    largest = 0

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        result = func(*args, **kwargs or {})
        if isinstance(result, torch.Tensor):
            self.largest = max(self.largest, result.numel())
        return result


def draw(kind, batch, length, labels, *, scale=1.0, forbid=0.0, dtype=torch.float32):
    """unary, pairwise and tags. Forbidding always leaves the path of label 0 open."""
    torch.manual_seed(batch + length + labels)
    unary = scale * torch.randn(batch, length, labels, dtype=dtype)
    tags = torch.randint(labels, (batch, length))
    if kind == "none":
        return unary.requires_grad_(), None, tags
    if kind in FACTORS:
        if forbid:
            unary[..., 1:][torch.rand(batch, length, labels - 1) < forbid] = -INF
            tags.zero_()
        shapes = (batch, max(length - 1, 0), 3), (labels, labels, 3), (3,)
        tokens, pairs, readout = (torch.randn(shape, dtype=dtype) for shape in shapes)
        layered = Layered(tokens, pairs, scale * readout)
        pairwise = layered if kind == "layered" else Factored(scale * tokens, pairs / 2)
        for part in pairwise:
            part.requires_grad_()
        return unary.requires_grad_(), pairwise, tags
    leading = () if kind == "shared" else (batch, max(length - 1, 0))
    pairwise = scale * torch.randn(*leading, labels, labels, dtype=dtype)
    if forbid:
        for scores in (unary[..., 1:], pairwise[..., 1:]):
            scores[torch.rand(scores.shape) < forbid] = -INF
        tags.zero_()
    return unary.requires_grad_(), pairwise.requires_grad_(), tags


def dense(pairwise):
    """Any pairwise scores as one tensor of float64, by their equation. NaN is padding."""
    if not isinstance(pairwise, tuple):
        return None if pairwise is None else pairwise.double()
    tokens, pairs, *readout = (part.double().nan_to_num() for part in pairwise)
    tokens = tokens[:, :, None, None]
    return ((tokens + pairs).tanh() * readout[0] if readout else tokens * pairs).sum(-1)


def leaves(*inputs):
    parts = (value if isinstance(value, tuple) else [value] for value in inputs)
    return [part for group in parts for part in group if part is not None]


def close(found, expected, tolerance=1e-5):
    torch.testing.assert_close(
        found.cpu().double(), expected.cpu().double(), atol=tolerance, rtol=tolerance
    )


def same_with_gradients(found, expected, inputs, tolerance=1e-5):
    close(found, expected, tolerance)
    inputs = leaves(*inputs)
    weights = torch.linspace(-1, 2, found.numel()).view(found.shape)
    ours, theirs = (
        torch.autograd.grad(
            value, inputs, weights.to(value), retain_graph=True, materialize_grads=True
        )
        for value in (found, expected)
    )
    for a, b in zip(ours, theirs, strict=True):
        close(a, b, tolerance)
