"""The kernels beside the torch back end, on a small case, before a card is trusted with them."""

import torch
from torch import Tensor

from workbench.crf import torch_backend
from workbench.crf.gpu.backend import BACKEND
from workbench.crf.scores import Backend, Scores

_LABELS, _LENGTH, _RANK = 17, 5, 8


def compare(device: torch.device) -> None:
    """Raises if a kernel does not compile, or if a value, a gradient or a best path differs."""
    random = torch.Generator().manual_seed(0)

    def draw(*shape: int) -> Tensor:
        return torch.randn(shape, generator=random, dtype=torch.float32, device="cpu").to(device)

    unary, lengths = draw(3, _LENGTH, _LABELS), torch.tensor([_LENGTH, 1, 3], device=device)
    unary[2] += 1000  # which takes the pass in float64
    tags = draw(*unary.shape).argmax(2)
    shared = draw(_LABELS, _LABELS), None
    factored = draw(_LABELS, _LABELS, _RANK), draw(3, _LENGTH - 1, _RANK)
    for pairwise, tokens in (shared, factored):
        scores = Scores(unary, pairwise, tokens, None, lengths, None)
        ours, theirs = (_results(backend, scores, tags) for backend in (BACKEND, torch_backend))
        torch.testing.assert_close(ours, theirs, rtol=1e-3, atol=1e-4, check_dtype=False)


def _results(backend: Backend, scores: Scores, tags: Tensor) -> list[Tensor]:
    weights = [part.requires_grad_() for part in scores[:3] if part is not None]
    value = backend.log_prob(scores, tags)
    return [value, *torch.autograd.grad(value.sum(), weights), backend.viterbi(scores)[0]]
