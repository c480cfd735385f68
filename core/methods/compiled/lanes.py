"""Sixteen numbers side by side, as a value that kernels do arithmetic on.

A `Lanes` value is `depth` vectors of sixteen: a number for each of sixteen points has depth 1,
and their positions have one vector for each axis. Operators broadcast plain numbers and depth 1
as NumPy would, so a kernel reads like its formula for one point, and is written once for every
number of dimensions. LLVM maps the vectors onto whichever instructions the processor has.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from .jit import intrinsic

WIDTH = 16
FAST = ("fast",)
INT32 = ir.IntType(32)


class Lanes(types.Type):
    def __init__(self, dtype: types.Type, depth: int) -> None:
        self.dtype, self.depth = dtype, depth
        super().__init__(f"Lanes({dtype}, {depth})")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Lanes) -> None:
        number = manager.lookup(kind.dtype).get_value_type()
        super().__init__(manager, kind, ir.ArrayType(ir.VectorType(number, WIDTH), kind.depth))


def axes_of(count: int) -> tuple[int, ...]:
    """A tuple's length is part of its type, so this tells a kernel `count` at compile time."""
    return tuple(range(count))


def padded(count: int) -> int:
    """Rounded up to whole lanes."""
    return -(-count // WIDTH) * WIDTH


def shuffle(builder: Any, left: Any, right: Any, picks: Sequence[int]) -> Any:
    return builder.shuffle_vector(left, right, ir.VectorType(INT32, len(picks))(list(picks)))


def repeated(builder: Any, number: Any) -> Any:
    one = builder.insert_element(ir.VectorType(number.type, WIDTH)(None), number, INT32(0))
    return shuffle(builder, one, one, [0] * WIDTH)


def _vectors(context: Any, builder: Any, value: Any, kind: Any, like: Lanes) -> list[Any]:
    """The LLVM vectors of a number or of lanes, broadcast to the depth of `like`."""
    if not isinstance(kind, Lanes):
        return [repeated(builder, context.cast(builder, value, kind, like.dtype))] * like.depth
    return [builder.extract_value(value, axis % kind.depth) for axis in range(like.depth)]


def _elementwise(emit: Callable[..., Any]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        like = _broadcast(*signature.args)
        operands = [
            _vectors(context, builder, value, kind, like)
            for value, kind in zip(values, signature.args, strict=True)
        ]
        results = [emit(builder, *each) for each in zip(*operands, strict=True)]
        return cgutils.pack_array(builder, results)

    return generate


def _broadcast(*kinds: Any) -> Lanes:
    lanes = [kind for kind in kinds if isinstance(kind, Lanes)]
    return Lanes(lanes[-1].dtype, max(kind.depth for kind in lanes))


def _define(symbol: Any, emit: Callable[..., Any], dtype: types.Type | None = None) -> None:
    def result_of(left: Any, right: Any) -> Lanes | None:
        if not (isinstance(left, Lanes) or isinstance(right, Lanes)):
            return None
        like = _broadcast(left, right)
        return Lanes(dtype or like.dtype, like.depth)

    type_callable(symbol)(lambda context: result_of)
    for operands in (Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes):
        lower_builtin(symbol, *operands)(_elementwise(emit))


for _symbol in operator.add, operator.iadd:
    _define(_symbol, lambda builder, a, b: builder.fadd(a, b, flags=FAST))
for _symbol in operator.mul, operator.imul:
    _define(_symbol, lambda builder, a, b: builder.fmul(a, b, flags=FAST))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=FAST))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b, flags=FAST))
_define(operator.lt, lambda builder, a, b: builder.fcmp_ordered("<", a, b), types.boolean)
_define(
    operator.eq, lambda builder, a, b: builder.icmp_signed("==", a, b), types.boolean
)  # integers


def _call(builder: Any, name: str, *vectors: Any) -> Any:
    kind = vectors[0].type
    suffix = f"v{WIDTH}{kind.element.intrinsic_name}"
    signature = ir.FunctionType(kind, [kind] * len(vectors))
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.{suffix}")
    return builder.call(function, vectors, fastmath=FAST)


@intrinsic
def clip(_: Any, x: Any, limit: Any) -> Any:
    """`x` held between −limit and limit."""

    def emit(builder: Any, vector: Any, top: Any) -> Any:
        return _call(builder, "maxnum", _call(builder, "minnum", vector, top), builder.fneg(top))

    return x(x, limit), _elementwise(emit)


@intrinsic
def maximum(_: Any, a: Any, b: Any) -> Any:
    return _broadcast(a, b)(a, b), _elementwise(lambda builder, *v: _call(builder, "maxnum", *v))


@intrinsic
def minimum(_: Any, a: Any, b: Any) -> Any:
    return _broadcast(a, b)(a, b), _elementwise(lambda builder, *v: _call(builder, "minnum", *v))


@intrinsic
def sqrt(_: Any, x: Any) -> Any:
    return x(x), _elementwise(lambda builder, v: _call(builder, "sqrt", v))


@intrinsic
def floor(_: Any, x: Any) -> Any:
    return x(x), _elementwise(lambda builder, v: _call(builder, "floor", v))


@intrinsic
def where(_: Any, condition: Any, yes: Any, no: Any) -> Any:
    """At least one of `yes` and `no` must be lanes."""
    signature = _broadcast(condition, yes, no)(condition, yes, no)
    return signature, _elementwise(lambda builder, *v: builder.select(*v))


@intrinsic
def encoding(_: Any, x: Any) -> Any:
    """The bits of each float32, read as an integer."""

    def emit(builder: Any, vector: Any) -> Any:
        return builder.sitofp(builder.bitcast(vector, ir.VectorType(INT32, WIDTH)), vector.type)

    return x(x), _elementwise(emit)


@intrinsic
def decoded(_: Any, x: Any) -> Any:
    """The inverse of `encoding`."""

    def emit(builder: Any, vector: Any) -> Any:
        return builder.bitcast(builder.fptosi(vector, ir.VectorType(INT32, WIDTH)), vector.type)

    return x(x), _elementwise(emit)


@intrinsic
def shifted(_: Any, before: Any, x: Any) -> Any:
    """`x` moved up by one lane, with the last lane of `before` coming in."""
    picks = range(WIDTH - 1, 2 * WIDTH - 1)
    return x(before, x), _elementwise(lambda builder, a, b: shuffle(builder, a, b, picks))


@intrinsic
def square_length(_: Any, gap: Any, start: Any) -> Any:
    """start + Σ gap² over the axes, for each lane."""
    result = Lanes(gap.dtype, 1)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        (total,) = _vectors(context, builder, values[1], start, result)
        for vector in _vectors(context, builder, values[0], gap, gap):
            total = builder.fadd(total, builder.fmul(vector, vector, flags=FAST), flags=FAST)
        return cgutils.pack_array(builder, [total])

    return result(gap, start), generate


@intrinsic
def as_bits(_: Any, condition: Any) -> Any:
    """An integer with one bit for each lane in which the condition holds."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = ir.IntType(64)(0)
        for axis, vector in enumerate(_vectors(context, builder, values[0], condition, condition)):
            part = builder.zext(builder.bitcast(vector, ir.IntType(WIDTH)), bits.type)
            bits = builder.or_(bits, builder.shl(part, bits.type(axis * WIDTH)))
        return bits

    return types.int64(condition), generate


@intrinsic
def lowest_bit(_: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""
    return bits(bits), lambda context, builder, _, v: builder.cttz(v[0], cgutils.true_bit)
