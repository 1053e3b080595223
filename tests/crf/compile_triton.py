"""Compiles the kernels to sm_90 machine code, with no GPU and outside the interpreter.

Every variant is built in float32, and every branch in float64, at the smallest and largest block.
"""

from itertools import product

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from workbench.crf.gpu import kernels
from workbench.crf.gpu.backend import PRODUCT_TILE, tiling

TYPES = {"lengths": "*i64", "tags": "*i64", "totals": "*fp64"}
TYPES |= dict.fromkeys(
    ["length", "labels", "sentence_stride", "token_stride", "start", "stop"], "i32"
)
UNUSED_WITHOUT = {"PENALTY": "penalty", "TAGS": "tags", "PAIRS": "d_pairwise"}
BRANCHES = {
    kernels.forward: [{"PENALTY", "TAGS"}, {"PENALTY", "MAXIMISE"}],
    kernels.backward: [{"PENALTY", "TAGS", "PAIRS"}, {"SHARED", "PAIRS"}],
    kernels.trace_back: [{"PENALTY"}],
}


def build(kernel, flags, labels, dtype):
    tiles = tiling(labels)
    constants = flags | {name: tiles[name] for name in tiles if name in kernel.arg_names}
    constants |= {name: None for flag, name in UNUSED_WITHOUT.items() if flags.get(flag) is False}
    signature = {
        name: "constexpr" if name in constants else TYPES.get(name, f"*{dtype}")
        for name in kernel.arg_names
    }
    built = triton.compile(
        ASTSource(kernel, signature, constants),
        target=GPUTarget("cuda", 90, 32),
        options={"num_warps": tiles["num_warps"]},
    )
    assert built.asm["cubin"]
    print(kernel.__name__, labels, dtype, flags)


for kernel, branches in BRANCHES.items():
    names = sorted(set().union(*branches))
    for values in product([False, True], repeat=len(names)):
        flags = dict(zip(names, values, strict=True))
        on = {name for name in names if flags[name]}
        if not ({"TAGS", "MAXIMISE"} <= on or {"SHARED", "PENALTY"} <= on):  # Never launched.
            build(kernel, flags, 1, "fp32")
            build(kernel, flags, 256, "fp32")
        if on in branches:
            build(kernel, flags, 1, "fp64")
            build(kernel, flags, 256, "fp64")

# The three products of a block each have their own strides of 1, which Triton makes constants.
for ones in product(["left_row", "left_step"], ["right_step", "right_column"]):
    if ones != ("left_row", "right_step"):
        constants = dict.fromkeys(ones, 1) | {"TILE": PRODUCT_TILE}
        signature = dict.fromkeys(kernels.multiply.arg_names, "i32")
        signature |= dict.fromkeys(["left", "right", "out"], "*fp32")
        signature |= dict.fromkeys(constants, "constexpr")
        source = ASTSource(kernels.multiply, signature, constants)
        built = triton.compile(source, target=GPUTarget("cuda", 90, 32))
        assert built.asm["cubin"] and "wgmma" in built.asm["ptx"]  # on tensor cores
        print("multiply", ones)
