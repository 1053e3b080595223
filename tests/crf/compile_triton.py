"""Compiles the kernels for NVIDIA's sm_90 and AMD's gfx942, with no GPU and no interpreter.

Every variant is built in float32, and every branch for the second pass, at two sizes of block.
"""

from itertools import product

import triton
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource

from workbench.crf.gpu import kernels
from workbench.crf.gpu.backend import PRODUCT_TILE, WIDE_TILE, product_precision, tiling

NVIDIA, AMD = GPUTarget("cuda", 90, 32), GPUTarget("hip", "gfx942", 64)
WIDE = dict.fromkeys(["alphas", "incomings", "marginals"], "*fp64")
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


def build(kernel, flags, labels, types, target=NVIDIA):
    tiles = tiling(labels)
    constants = flags | {name: tiles[name] for name in tiles if name in kernel.arg_names}
    constants |= {name: None for flag, name in UNUSED_WITHOUT.items() if flags.get(flag) is False}
    signature = {
        name: "constexpr" if name in constants else (TYPES | types).get(name, "*fp32")
        for name in kernel.arg_names
    }
    built = triton.compile(
        ASTSource(kernel, signature, constants),
        target=target,
        options={"num_warps": tiles["num_warps"]},
    )
    assert built.asm["cubin" if target is NVIDIA else "hsaco"]
    print(kernel.__name__, labels, types, flags)


for kernel, branches in BRANCHES.items():
    names = sorted(set().union(*branches))
    for values in product([False, True], repeat=len(names)):
        flags = dict(zip(names, values, strict=True))
        on = {name for name in names if flags[name]}
        if not ({"TAGS", "MAXIMISE"} <= on or {"SHARED", "PENALTY"} <= on):  # Never launched.
            build(kernel, flags, 256 if "PENALTY" in on else 1, {})
        if on in branches:
            build(kernel, flags, 1, WIDE | {"pairwise": "*fp64"})
            build(kernel, flags, 256, WIDE)
            build(kernel, flags, 17, WIDE if "PENALTY" in on else {}, AMD)

for layered, factor, target in [
    (True, "*fp32", NVIDIA),
    (False, "*bf16", NVIDIA),
    (True, "*fp32", AMD),
]:
    sizes = dict.fromkeys(["first", "edges", "count", "rank"], "i32")
    constants = {"LAYERED": layered, "TILE": WIDE_TILE} | ({} if layered else {"readout": None})
    build(
        kernels.widen,
        constants,
        1,
        sizes | {"tokens": factor, "pairs": factor, "out": "*fp64"},
        target,
    )

# The three products of a block each have their own strides of 1, which Triton makes constants.
strides = [("left_step", "right_step"), ("left_step", "right_column"), ("left_row", "right_column")]
for ones, target in [*product(strides, [NVIDIA]), (strides[0], AMD)]:
    constants = dict.fromkeys(ones, 1) | {"TILE": PRODUCT_TILE}
    constants["PRECISION"] = product_precision(target.backend)
    signature = dict.fromkeys(kernels.multiply.arg_names, "i32")
    signature |= dict.fromkeys(["left", "right", "out"], "*fp32")
    signature |= dict.fromkeys(constants, "constexpr")
    built = triton.compile(ASTSource(kernels.multiply, signature, constants), target=target)
    assert "wgmma" in built.asm["ptx"] if target is NVIDIA else "mfma" in built.asm["amdgcn"]
    print("multiply", ones)
