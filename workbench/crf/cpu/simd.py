"""Vectors of floats for Numba, which LLVM maps to whatever registers the processor has.

Numba's own vectoriser gives up on rows as short as 17 labels and has no vector `exp`.
A vector takes + - * with a vector or a number. Infinities and NaN keep their meaning.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

LANES = 16
_INT = ir.IntType(32)
intrinsic: Any = extending.intrinsic  # Its stubs count the typing context as an argument.


class Vector(types.Type):
    def __init__(self, dtype: types.Float) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, LANES))


class _Code:
    """Writes LLVM instructions for vectors of one float type."""

    def __init__(self, context: Any, builder: ir.IRBuilder, dtype: types.Float) -> None:
        self.context, self.ir, self.dtype = context, builder, dtype
        self.floats = context.get_value_type(Vector(dtype))
        self.ints = ir.VectorType(ir.IntType(dtype.bitwidth), LANES)
        self.suffix = f"v{LANES}f{dtype.bitwidth}"
        self.single = dtype.bitwidth == 32
        self.mantissa, self.bias = (23, 127) if self.single else (52, 1023)

    def number(self, value: float) -> ir.Value:
        return self.floats([float(value)] * LANES)

    def spread(self, scalar: ir.Value) -> ir.Value:
        empty = ir.VectorType(scalar.type, LANES)(ir.Undefined)
        first = self.ir.insert_element(empty, scalar, _INT(0))
        return self.ir.shuffle_vector(first, empty, ir.VectorType(_INT, LANES)([0] * LANES))

    def vector(self, value: ir.Value, kind: types.Type) -> ir.Value:
        if isinstance(kind, Vector):
            return value
        return self.spread(self.context.cast(self.ir, value, kind, self.dtype))

    def call(self, name: str, result: ir.Type, *args: ir.Value) -> ir.Value:
        signature = ir.FunctionType(result, [arg.type for arg in args])
        return self.ir.call(cgutils.get_or_insert_function(self.ir.module, signature, name), args)

    def multiply_add(self, a: ir.Value, b: ir.Value, c: ir.Value) -> ir.Value:
        return self.call(f"llvm.fmuladd.{self.suffix}", self.floats, a, b, c)

    def polynomial(self, x: ir.Value, coefficients: Sequence[float]) -> ir.Value:
        value = self.number(coefficients[-1])
        for coefficient in reversed(coefficients[:-1]):
            value = self.multiply_add(value, x, self.number(coefficient))
        return value

    def if_less(self, a: ir.Value, b: ir.Value, then: ir.Value, otherwise: ir.Value) -> ir.Value:
        return self.ir.select(self.ir.fcmp_ordered("<", a, b), then, otherwise)

    def fold(self, x: ir.Value, combine: Callable[[ir.Value, ir.Value], ir.Value]) -> ir.Value:
        """Combines all lanes as a tree, in an order that is the same on every processor."""
        while (half := x.type.count // 2) > 0:
            low, high = (ir.VectorType(_INT, half)([*range(at, at + half)]) for at in (0, half))
            x = combine(self.ir.shuffle_vector(x, x, low), self.ir.shuffle_vector(x, x, high))
        return self.ir.extract_element(x, _INT(0))

    def address(self, kind: types.Array, row: ir.Value, start: ir.Value) -> ir.Value:
        data = self.context.make_array(kind)(self.context, self.ir, row).data
        return self.ir.bitcast(self.ir.gep(data, [start]), self.floats.as_pointer())

    def window(self, kind: types.Array, row: ir.Value, start: ir.Value) -> tuple[ir.Value, ...]:
        """The address of row[start], whether a whole vector fits there, and which lanes do."""
        array = self.context.make_array(kind)(self.context, self.ir, row)
        address = self.address(kind, row, start)
        left = self.ir.trunc(self.ir.sub(self.ir.extract_value(array.shape, 0), start), _INT)
        lanes = ir.VectorType(_INT, LANES)([*range(LANES)])
        fits = self.ir.icmp_signed(">=", left, _INT(LANES))
        return address, fits, self.ir.icmp_signed("<", lanes, self.spread(left))


def _is_row(kind: types.Type) -> bool:
    return isinstance(kind, types.Array) and kind.ndim == 1 and kind.layout == "C"


@intrinsic
def load(_: Any, row: Any, start: Any, fill: Any) -> Any:
    """row[start : start + LANES], with `fill` past the row's end, which is never read."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        code = _Code(context, builder, row.dtype)
        address, fits, lanes = code.window(row, args[0], args[1])
        result = cgutils.alloca_once(builder, code.floats)
        with builder.if_else(fits) as (whole, part):  # Masks are slow on some processors.
            with whole:
                builder.store(builder.load(address, align=4), result)
            with part:
                name, rest = f"llvm.masked.load.{code.suffix}.p0", code.vector(args[2], fill)
                builder.store(code.call(name, code.floats, address, _INT(4), lanes, rest), result)
        return builder.load(result)

    return (Vector(row.dtype)(row, types.intp, fill), generate) if _is_row(row) else None


@intrinsic
def store(_: Any, row: Any, start: Any, value: Any) -> Any:
    """row[start : start + LANES] = value, stopping at the row's end."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        code = _Code(context, builder, row.dtype)
        address, fits, lanes = code.window(row, args[0], args[1])
        vector = code.vector(args[2], value)
        with builder.if_else(fits) as (whole, part):
            with whole:
                builder.store(vector, address, align=4)
            with part:
                name = f"llvm.masked.store.{code.suffix}.p0"
                code.call(name, ir.VoidType(), vector, address, _INT(4), lanes)

    return (types.void(row, types.intp, value), generate) if _is_row(row) else None


@intrinsic
def get(_: Any, row: Any, start: Any) -> Any:
    """As `load`, from a row that is padded to whole vectors."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        return builder.load(_Code(context, builder, row.dtype).address(row, *args), align=4)

    return (Vector(row.dtype)(row, types.intp), generate) if _is_row(row) else None


@intrinsic
def put(_: Any, row: Any, start: Any, value: Any) -> Any:
    """As `store`, to a row that is padded to whole vectors."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        code = _Code(context, builder, row.dtype)
        builder.store(code.vector(args[2], value), code.address(row, *args[:2]), align=4)

    return (types.void(row, types.intp, value), generate) if _is_row(row) else None


@intrinsic
def prefetch(_: Any, array: Any, offset: Any) -> Any:
    """Asks for the element `offset` places into the array. A hint: any offset is safe."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> None:
        data = context.make_array(array)(context, builder, args[0]).data
        address = builder.bitcast(builder.gep(data, [args[1]]), cgutils.voidptr_t)
        code = _Code(context, builder, array.dtype)
        code.call("llvm.prefetch.p0", ir.VoidType(), address, _INT(0), _INT(2), _INT(1))

    return types.void(array, types.intp), generate


@intrinsic
def full_like(_: Any, array: Any, value: Any) -> Any:
    """A vector of the array's float type with `value` in every lane."""

    def generate(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
        return _Code(context, builder, array.dtype).vector(args[1], value)

    return Vector(array.dtype)(array, value), generate


def _operation(name: Any = None, *, scalar: bool = False) -> Callable[[Any], Any]:
    """Turns a function that writes instructions into one that kernels can call on vectors."""

    def register(write: Any) -> Any:
        def typer(*kinds: types.Type) -> types.Type | None:
            vector = next((kind for kind in kinds if isinstance(kind, Vector)), None)
            return vector.dtype if vector and scalar else vector

        def generate(context: Any, builder: ir.IRBuilder, signature: Any, args: Any) -> ir.Value:
            vector = next(kind for kind in signature.args if isinstance(kind, Vector))
            code = _Code(context, builder, vector.dtype)
            return write(code, *map(code.vector, args, signature.args))

        arity = write.__code__.co_argcount - 1
        # Numba binds arguments by the typer's signature, so it must name each.
        named: Any = {1: lambda a: typer(a), 2: lambda a, b: typer(a, b)}.get(
            arity, lambda a, b, c, d: typer(a, b, c, d)
        )
        type_callable(name or write)(lambda _: named)
        if name:
            for kinds in ((Vector, Vector), (Vector, types.Number), (types.Number, Vector)):
                lower_builtin(name, *kinds)(generate)
        else:
            lower_builtin(write, *[types.Any] * arity)(generate)
        return write

    return register


_FUSE = ["contract"]  # Lets a * b + c become one instruction, and assumes nothing else.
for _name in (operator.add, operator.iadd):
    _operation(_name)(lambda code, a, b: code.ir.fadd(a, b, flags=_FUSE))
_operation(operator.sub)(lambda code, a, b: code.ir.fsub(a, b, flags=_FUSE))
_operation(operator.truediv)(lambda code, a, b: code.ir.fdiv(a, b))
_operation(operator.mul)(lambda code, a, b: code.ir.fmul(a, b, flags=_FUSE))


@_operation()
def if_less(code: _Code, a: ir.Value, b: ir.Value, then: ir.Value, otherwise: ir.Value) -> ir.Value:
    """`then` in the lanes where a < b, and `otherwise` in the rest."""
    return code.if_less(a, b, then, otherwise)


@_operation()
def maximum(code: _Code, a: ir.Value, b: ir.Value) -> ir.Value:
    """The larger in each lane; `a` where either is NaN."""
    return code.if_less(a, b, b, a)


@_operation(scalar=True)
def largest(code: _Code, x: ir.Value) -> ir.Value:
    return code.fold(x, lambda a, b: code.if_less(a, b, b, a))


@_operation(scalar=True)
def total(code: _Code, x: ir.Value) -> ir.Value:
    return code.fold(x, code.ir.fadd)


@_operation()
def exp(code: _Code, x: ir.Value) -> ir.Value:
    """e^x = 2^n e^r, for x up to 88. It is 0 below -80 (float64: -700), short of subnormals."""
    # Adding this rounds to a whole number, and leaves n's exponent field in the lowest bits.
    magic = code.number(1.5 * 2**code.mantissa + code.bias)
    rounded = code.multiply_add(x, code.number(1 / math.log(2)), magic)
    r = code.multiply_add(code.ir.fsub(rounded, magic), code.number(-math.log(2)), x)
    power = code.ir.shl(code.ir.bitcast(rounded, code.ints), code.ints([code.mantissa] * LANES))
    taylor = [1 / math.factorial(k) for k in range(7 if code.single else 14)]
    value = code.ir.fmul(code.polynomial(r, taylor), code.ir.bitcast(power, code.floats))
    return code.if_less(x, code.number(-80 if code.single else -700), code.number(0), value)


@_operation()
def log(code: _Code, x: ir.Value) -> ir.Value:
    """log(2^n m) = n log 2 + 2 atanh((m - 1) / (m + 1)), with m near 1, for finite x >= 0."""
    build, one, shift = code.ir, code.number(1), code.ints([code.mantissa] * LANES)
    bits = build.bitcast(x, code.ints)
    n = build.ashr(build.sub(bits, build.bitcast(code.number(0.5**0.5), code.ints)), shift)
    m = build.bitcast(build.sub(bits, build.shl(n, shift)), code.floats)
    z = build.fdiv(build.fsub(m, one), build.fadd(m, one))
    series = [2 / (2 * k + 1) for k in range(5 if code.single else 11)]
    near = build.fmul(z, code.polynomial(build.fmul(z, z), series))
    value = code.multiply_add(build.sitofp(n, code.floats), code.number(math.log(2)), near)
    return code.if_less(code.number(0), x, value, build.fsub(x, code.number(math.inf)))
