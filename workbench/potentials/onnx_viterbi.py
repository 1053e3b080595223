# mypy: allow-untyped-defs
"""The `viterbi` operator in ONNX's standard ones: a scan along the sentence, then a scan back."""

from functools import cache
from typing import Any, TypeVar, Union

from onnxscript import DOUBLE, FLOAT, INT64, graph, script
from onnxscript import opset18 as op
from onnxscript.values import Opset

Real = TypeVar("Real", bound=Union[FLOAT, DOUBLE])  # noqa: UP007 (onnxscript cannot read `|`)


def viterbi(
    unary: Any, pairwise: Any, tokens: Any, readout: Any, lengths: Any, penalty: Any, backend: str
) -> Any:
    """Takes the fields of `Scores`. A graph cannot raise, so a sentence with no path is all -1."""
    rank = len(pairwise.shape)
    shared = pairwise if rank == 2 else op.CastLike(0.0, unary)
    if penalty is not None:
        shared = op.Add(shared, penalty)
    # One more edge makes every step alike, in a sentence of one word too.
    edges = table = shared
    if rank == 4:
        edges = op.Pad(pairwise, [0, 1], axes=[1])
    elif tokens is not None:
        edges = op.Pad(op.CastLike(tokens, unary), [0, 1], axes=[1])
        table = op.Transpose(op.Flatten(op.CastLike(pairwise, unary), axis=2))  # [rank, labels²]
    lengths = op.Cast(lengths, to=INT64.dtype)  # torch 2.9 writes `torch.full` as floats
    scans = _scans(rank == 4, rank == 3 and readout is None, readout is not None)
    return scans(unary, shared, edges, table, shared if readout is None else readout, lengths)


@cache
def _scans(dense: bool, factored: bool, layered: bool) -> Any:
    """onnxscript compiles this code and never runs it. It keeps only the flags' own branch."""
    # A model holds one function a name, and may need several of these.
    domain = Opset(f"workbench.{dense:d}{factored:d}{layered:d}", 1)

    @script(domain, default_opset=op)
    def best_paths(
        unary: Real, shared: Real, edges: Real, table: Real, readout: Real, lengths: INT64
    ) -> INT64:
        labels = op.Shape(unary, start=2)
        square = op.Concat([-1], labels, labels, axis=0)

        @graph()
        def forward(reach, t):  # noqa: ANN001, ANN202 (a type here would fix a shape)
            here = reach + op.Gather(unary, t, axis=1)
            here = here - op.ReduceMax(here, [1])  # so that a long sentence keeps float32's digits
            if dense:
                edge = shared + op.Gather(edges, t, axis=1)
            elif factored:
                edge = shared + op.Reshape(op.Gather(edges, t, axis=1) @ table, square)
            elif layered:
                hidden = op.Tanh(op.Unsqueeze(op.Gather(edges, t, axis=1), [2]) + table)
                edge = shared + op.Reshape(op.Unsqueeze(readout, [0]) @ hidden, square)
            else:
                edge = shared
            moves = op.Unsqueeze(here, [2]) + edge
            # At the last token, whichever label comes "next" points to the best one.
            pointers = op.Where(
                op.Unsqueeze(t + 1 < lengths, [1]),
                op.ArgMax(moves, axis=1, keepdims=0),
                op.ArgMax(here, axis=1),
            )
            stuck = op.And(op.IsNaN(op.ReduceSum(here, [1], keepdims=0)), t < lengths)
            return op.ReduceMax(moves, [1], keepdims=0), pointers, op.Cast(stuck, to=INT64.dtype)

        @graph()
        def backward(after, pointers):  # noqa: ANN001, ANN202
            tag = op.GatherElements(pointers, after, axis=1)
            return tag, op.Squeeze(tag, [1])

        positions = op.Range(0, op.Gather(op.Shape(unary), 1), 1)
        zeros = op.Expand(op.CastLike(0.0, unary), op.Shape(op.Gather(unary, 0, axis=1)))
        _reach, history, failures = op.Scan(zeros, positions, body=forward, num_scan_inputs=1)
        _first, tags = op.Scan(
            op.Unsqueeze(lengths * 0, [1]),
            history,
            body=backward,
            num_scan_inputs=1,
            scan_input_directions=[1],
            scan_output_directions=[1],
        )
        found = op.And(op.Unsqueeze(positions, [1]) < lengths, op.ReduceMax(failures, [0]) == 0)
        return op.Transpose(op.Where(found, tags, -1))

    return best_paths
