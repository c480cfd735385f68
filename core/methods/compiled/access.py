"""Move lanes in and out of C-contiguous arrays. Nothing here checks bounds.

`axes` is a tuple from `axes_of`, whose length is the depth of the lanes that are read.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numpy.typing import DTypeLike

from .jit import intrinsic
from .lanes import INT32, WIDTH, Lanes, repeated, shuffle

ONE = (0,)
CACHE_LINE = 64
INDEX = ir.IntType(64)


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> np.ndarray:
    """Zeros that start on a cache line, so that no vector read from them straddles two."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    raw = np.zeros(size + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + size].view(dtype).reshape(shape)


class _Memory:
    """An array argument, addressed by position in its flattened form."""

    def __init__(self, context: Any, builder: Any, kind: Any, array: Any) -> None:
        assert kind.layout == "C"
        self.builder = builder
        self.data = context.make_array(kind)(context, builder, array).data
        self.number = context.get_data_type(kind.dtype)

    def address(self, start: Any, offset: int, count: int) -> Any:
        cell = self.builder.gep(self.data, [self.builder.add(start, INDEX(offset))])
        return self.builder.bitcast(cell, ir.VectorType(self.number, count).as_pointer())

    def read(self, start: Any, offset: int, count: int) -> Any:
        return self.builder.load(self.address(start, offset, count), align=4)

    def read_one(self, start: Any, offset: int) -> Any:
        return self.builder.extract_element(self.read(start, offset, 1), INT32(0))

    def write(self, start: Any, offset: int, vector: Any) -> None:
        if vector.type.element != self.number:
            vector = self.builder.fptrunc(vector, ir.VectorType(self.number, vector.type.count))
        self.builder.store(vector, self.address(start, offset, vector.type.count), align=4)


def _joined(builder: Any, parts: Sequence[Any]) -> Any:
    """Equal vectors end to end, followed by filler if their number is not a power of two."""
    if len(parts) == 1:
        return parts[0]
    evened, picks = [*parts, parts[-1]], range(2 * parts[0].type.count)
    pairs = range(0, len(parts), 2)
    return _joined(builder, [shuffle(builder, evened[i], evened[i + 1], picks) for i in pairs])


def _by_axis(builder: Any, rows: Any, depth: int) -> Any:
    """Sixteen rows end to end, as one vector for each axis."""
    picks = [range(axis, WIDTH * depth, depth) for axis in range(depth)]
    return cgutils.pack_array(builder, [shuffle(builder, rows, rows, each) for each in picks])


@intrinsic
def load(_: Any, array: Any, start: Any, axes: Any) -> Any:
    """Consecutive numbers, from array.flat[start] on."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = _Memory(context, builder, array, values[0])
        vectors = [memory.read(values[1], axis * WIDTH, WIDTH) for axis in range(len(axes))]
        return cgutils.pack_array(builder, vectors)

    return Lanes(array.dtype, len(axes))(array, types.int64, axes), generate


@intrinsic
def prefetch(_: Any, array: Any, at: Any, keep: Any) -> Any:
    """Start fetching array.flat[at], even beyond the end. The constant `keep` caches it longer."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _Memory(context, builder, array, values[0]).address(values[1], 0, 1)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, INT32, INT32, INT32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        reading, stay, data = INT32(0), INT32(3 if keep.literal_value else 0), INT32(1)
        builder.call(function, [builder.bitcast(address, cgutils.voidptr_t), reading, stay, data])

    return types.void(array, types.int64, keep), generate


@intrinsic
def store(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    """The inverse of `load`. It rounds float64 lanes for a float32 array."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        memory = _Memory(context, builder, array, values[0])
        for axis in range(lanes.depth):
            memory.write(values[1], axis * WIDTH, builder.extract_value(values[2], axis))

    return types.void(array, types.int64, lanes), generate


@intrinsic
def repeat_row(_: Any, table: Any, row: Any, axes: Any) -> Any:
    """table[row] in every lane."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = _Memory(context, builder, table, values[0])
        start = builder.mul(values[1], INDEX(len(axes)))
        numbers = [memory.read_one(start, axis) for axis in range(len(axes))]
        return cgutils.pack_array(builder, [repeated(builder, number) for number in numbers])

    return Lanes(table.dtype, len(axes))(table, types.int64, axes), generate


@intrinsic
def load_rows(_: Any, table: Any, first: Any, step: Any, axes: Any) -> Any:
    """table[first + lane·step] in each lane. `step` must be a constant."""
    depth = len(axes)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = _Memory(context, builder, table, values[0])
        stride = depth * step.literal_value
        span = memory.read(builder.mul(values[1], INDEX(depth)), 0, (WIDTH - 1) * stride + depth)
        picks = [lane * stride + axis for lane in range(WIDTH) for axis in range(depth)]
        return _by_axis(builder, shuffle(builder, span, span, picks), depth)

    return Lanes(table.dtype, depth)(table, types.int64, step, axes), generate


@intrinsic
def gather_rows(_: Any, table: Any, rows: Any, start: Any, axes: Any) -> Any:
    """table[rows[start + lane]] in each lane."""
    depth = len(axes)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        memory = _Memory(context, builder, table, values[0])
        index = _Memory(context, builder, rows, values[1])
        picked = [builder.zext(index.read_one(values[2], lane), INDEX) for lane in range(WIDTH)]
        # One plain load for each row beats a gather instruction for each axis.
        parts = [memory.read(builder.mul(row, INDEX(depth)), 0, depth) for row in picked]
        return _by_axis(builder, _joined(builder, parts), depth)

    return Lanes(table.dtype, depth)(table, rows, types.int64, axes), generate


@intrinsic
def store_rows(_: Any, table: Any, first: Any, lanes: Any) -> Any:
    """Set table[first + lane] from each lane."""
    depth = lanes.depth

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        memory = _Memory(context, builder, table, values[0])
        whole = _joined(builder, cgutils.unpack_tuple(builder, values[2], depth))
        picks = [axis * WIDTH + lane for lane in range(WIDTH) for axis in range(depth)]
        memory.write(builder.mul(values[1], INDEX(depth)), 0, shuffle(builder, whole, whole, picks))

    return types.void(table, types.int64, lanes), generate
