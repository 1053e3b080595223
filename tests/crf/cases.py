"""Seeded inputs, and comparisons of values and gradients."""

from typing import NamedTuple

import torch

from workbench import LinearChain

INF = float("inf")
KINDS = ["shared", "each"]


class Target(NamedTuple):
    backend: str
    device: str

    @property
    def interpreted(self):
        return self == ("triton", "cpu")

    def chain(self, unary, pairwise, lengths=None, **options):
        pairwise = None if pairwise is None else pairwise.to(self.device)
        return LinearChain(
            unary.to(self.device), pairwise, lengths, backend=self.backend, **options
        )


def draw(kind, batch, length, labels, *, scale=1.0, forbid=0.0, dtype=torch.float32):
    """unary, pairwise and tags. Forbidding always leaves the path of label 0 open."""
    torch.manual_seed(batch + length + labels)
    unary = scale * torch.randn(batch, length, labels, dtype=dtype)
    tags = torch.randint(labels, (batch, length))
    if kind == "none":
        return unary.requires_grad_(), None, tags
    leading = () if kind == "shared" else (batch, max(length - 1, 0))
    pairwise = scale * torch.randn(*leading, labels, labels, dtype=dtype)
    if forbid:
        for scores in (unary[..., 1:], pairwise[..., 1:]):
            scores[torch.rand(scores.shape) < forbid] = -INF
        tags.zero_()
    return unary.requires_grad_(), pairwise.requires_grad_(), tags


def close(found, expected, tolerance=1e-5):
    torch.testing.assert_close(
        found.cpu().double(), expected.cpu().double(), atol=tolerance, rtol=tolerance
    )


def same_with_gradients(found, expected, inputs, tolerance=1e-5):
    close(found, expected, tolerance)
    inputs = [value for value in inputs if value is not None]
    weights = torch.linspace(-1, 2, found.numel()).view(found.shape)
    ours, theirs = (
        torch.autograd.grad(
            value, inputs, weights.to(value), retain_graph=True, materialize_grads=True
        )
        for value in (found, expected)
    )
    for a, b in zip(ours, theirs, strict=True):
        close(a, b, tolerance)
