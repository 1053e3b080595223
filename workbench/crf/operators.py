"""The back ends as `torch.library` operators, for `torch.compile`, `export` and `torch.func`.

Each takes the fields of `Scores` first, and checks the values that a trace could not.
Only the scores pass from `likelihood` to `gradients`, which sweeps forward again: the kernels'
own state has a type and a size that depend on the values. Eager calls skip all of this.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from workbench.crf import backends, checks
from workbench.crf.fused import Fused, refuse
from workbench.crf.scores import Scores
from workbench.crf.tracing import transformed

_SCORES = (
    "Tensor unary, Tensor pairwise, Tensor? tokens, Tensor? readout, "
    "Tensor lengths, Tensor? penalty"
)
_FIELDS = len(Scores._fields)
_LIBRARY = torch.library.Library("workbench", "DEF")


def _operator(schema: str, run: Callable[..., Any], fake: Callable[..., Any]) -> Any:
    """Defines workbench::NAME(scores, ..., str backend) as run(back end, scores, ...)."""
    name = schema.partition("(")[0]
    _LIBRARY.define(schema.replace("...", _SCORES), tags=[torch.Tag.pt2_compliant_tag])
    operator = getattr(torch.ops.workbench, name).default

    def real(*arguments: Any) -> Any:
        scores = checks.operands(Scores(*arguments[:_FIELDS]))
        backend = backends.resolve(arguments[-1], scores.unary.device, scores.unary.shape[2])
        with torch.no_grad():
            return run(backends.load(backend), scores, *arguments[_FIELDS:-1])

    def each(info: Any, axes: Any, *arguments: Any) -> tuple[Any, Any]:
        # One call an example, since each may have transitions, and gets a gradient, of its own.
        given = list(zip(arguments, axes, strict=True))
        results = [
            operator(*(value if axis is None else value.select(axis, n) for value, axis in given))
            for n in range(info.batch_size)
        ]
        if isinstance(results[0], Tensor):
            return torch.stack(results), 0
        return tuple(map(torch.stack, zip(*results, strict=True))), (0,) * len(results[0])

    _LIBRARY.impl(name, real, "CompositeExplicitAutograd")
    torch.library.register_fake(
        operator, lambda *given: fake(Scores(*given[:_FIELDS]), *given[_FIELDS:-1]), lib=_LIBRARY
    )
    torch.library.register_vmap(operator, each, lib=_LIBRARY)
    return operator


def _differentiable(operator: Any, setup: Any, backward: Any) -> Callable[..., Any]:
    """Registers the gradient. `torch.func` takes one only from a Function, so this makes both."""
    torch.library.register_autograd(operator, backward, setup_context=setup, lib=_LIBRARY)

    class Function(torch.autograd.Function):
        generate_vmap_rule = True
        forward = staticmethod(lambda *arguments: operator(*arguments))
        setup_context = staticmethod(setup)

    Function.backward = staticmethod(backward)  # type: ignore[method-assign]
    return lambda *arguments: (Function.apply if transformed() else operator)(*arguments)


def _viterbi(backend: Fused, scores: Scores) -> Tensor:
    tags, totals = backend.viterbi(scores)
    checks.has_paths(totals)
    return tags.contiguous()


def _likelihood(backend: Fused, scores: Scores, tags: Tensor | None) -> Tensor:
    wrong = None
    if tags is not None:
        tags, wrong = checks.tags(tags, scores.unary, lambda: scores.inside)
    return checks.spoilt(backend.exact(scores, tags)[1].totals, wrong)


def _gradients(
    backend: Fused, scores: Scores, tags: Tensor | None, weights: Tensor, pairs: bool
) -> tuple[Tensor, ...]:
    if tags is not None:
        tags, _ = checks.tags(tags, scores.unary, lambda: scores.inside)
    exact, found = backend.exact(scores, tags)
    weights = (weights if tags is None else -weights).expand(len(scores.unary))
    values = backend.backward(exact, found.state, weights, pairs=pairs)
    return tuple(
        like if value is None else value.to(like.dtype).contiguous()
        for value, like in zip(values, _empty_gradients(scores, tags, weights, pairs), strict=True)
    )


def _empty_gradients(scores: Scores, _: Any, __: Any, pairs: bool) -> tuple[Tensor, ...]:
    return tuple(
        scores.unary.new_empty(0) if value is None else value.new_empty(value.shape)
        for value in (scores[:4] if pairs else (scores.unary, None, None, None))
    )


def _keep(ctx: Any, inputs: Any, output: Any) -> None:
    ctx.save_for_backward(*inputs[:-1])
    ctx.backend = inputs[-1]


def _back(ctx: Any, weights: Tensor) -> tuple[Tensor | None, ...]:
    needed = ctx.needs_input_grad[:4]
    values = gradients(*ctx.saved_tensors, weights, any(needed[1:]), ctx.backend)
    return *(value if need else None for value, need in zip(values, needed, strict=True)), *[
        None
    ] * 4


viterbi = _operator(
    "viterbi(..., str backend) -> Tensor",
    _viterbi,
    lambda scores: scores.lengths.new_empty(scores.unary.shape[:2]),
)
"""[batch, length]: the best path, -1 outside the sentence. Ties go to the lowest label."""

likelihood = _differentiable(
    _operator(
        "likelihood(..., Tensor? tags, str backend) -> Tensor",
        _likelihood,
        lambda scores, _: scores.unary.new_empty(scores.unary.shape[0], dtype=torch.float64),
    ),
    _keep,
    _back,
)
"""[batch]: log p(tags), or the log-partition if there are none."""

gradients = _differentiable(
    _operator(
        "gradients(..., Tensor? tags, Tensor weights, bool pairs, str backend)"
        " -> (Tensor, Tensor, Tensor, Tensor)",
        _gradients,
        _empty_gradients,
    ),
    lambda ctx, inputs, output: None,
    lambda *_: refuse(),
)
"""Of weights @ likelihood, to unary and, if `pairs`, to the next three. Absent ones are empty."""
