"""NumPy's npy and npz. Arrays of Python objects are pickles, and are never loaded."""

import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from math import prod
from typing import IO, Any

import numpy as np
import polars as pl
from numpy.lib import format as npy
from scipy import sparse

from ...errors import InputError
from ..blocks import as_block
from ..names import listed
from ..source import Source
from ..table import Table, of_block
from .columnar import as_side, table_of_series

Shapes = Mapping[str, tuple[int, ...]]
COLUMN_NAMES = re.compile(r"(feature|column|gene|var)s?(_?names)?", re.IGNORECASE)


def read_npy(source: Source) -> Table:
    with source.path.open("rb") as file:
        shape = _shape(file)
    if shape is None:
        raise _holds_objects(source)
    _check_shape(source, shape)
    return table_of_array(source, np.load(source.path, allow_pickle=False))


def read_npz(source: Source) -> Table:
    with zipfile.ZipFile(source.path) as archive:
        found = {
            name.removesuffix(".npy"): _shape(archive.open(name)) for name in archive.namelist()
        }
        unpacked = sum(item.file_size for item in archive.infolist())
    if {"format", "shape", "data"} <= found.keys():
        source.limits.check_memory(source.name, unpacked)
        return table_of_sparse(source, sparse.load_npz(source.path))
    shapes = {name: shape for name, shape in found.items() if shape is not None}
    objects = [name for name in found if name not in shapes]
    if objects and all(len(shape) < 2 for shape in shapes.values()):
        raise _holds_objects(source)
    with np.load(source.path, allow_pickle=False) as arrays:
        table = table_of_arrays(source, arrays, shapes)
    if objects:
        return table.noting(f"Left out {listed(objects)}: Python objects are not safe to load.")
    return table


def table_of_arrays(source: Source, arrays: Mapping[str, Any], shapes: Shapes) -> Table:
    """The largest matrix among named arrays, with those of the same length as its labels."""
    layers = tuple(
        sorted((n for n in shapes if len(shapes[n]) >= 2), key=lambda n: -prod(shapes[n]))
    )
    if not layers:
        rows = max(shapes.values(), default=())
        columns = [name for name, shape in shapes.items() if shape == rows and rows]
        _check_shape(source, (*rows, len(columns)))
        return table_of_series(source.name, (_series(name, arrays[name][()]) for name in columns))
    layer = source.choose("array", source.options.layer, layers)
    _check_shape(source, shapes[layer])
    table = table_of_array(source, arrays[layer][()])
    side = {}
    for name, shape in shapes.items():
        if shape == (len(table.names),) and COLUMN_NAMES.fullmatch(name) and not table.side:
            names = tuple(_series(name, arrays[name][()]).cast(pl.String))
            table = replace(of_block(table.name, table.numbers, names), picture=table.picture)
        elif shape in ((table.rows,), (table.rows, 1)) and name != layer:
            side[name] = as_side(_series(name, arrays[name][()].ravel()))
    if len(layers) > 1:
        table = table.noting(f"Read the array {layer}, one of {len(layers)}.")
    return replace(table.beside(side), layers=layers, layer=layer)


def table_of_array(source: Source, array: np.ndarray) -> Table:
    if array.dtype.names:
        return table_of_series(
            source.name, (_series(name, array[name]) for name in array.dtype.names)
        )
    if array.ndim == 0 or array.size == 0:
        raise InputError(f"{source.name} has no rows of data.")
    if array.dtype.kind == "c":
        raise InputError(f"{source.name} holds complex numbers. Save their magnitudes instead.")
    flat = array.reshape(len(array), -1)
    if array.dtype.kind not in "biuf" or flat.shape[1] == 1:
        columns = (_series("", column) for column in flat.T)
        return replace(table_of_series(source.name, columns), header=False)
    table = of_block(source.name, as_block(flat))
    sides = [side for side in array.shape[1:] if side > 1]
    if len(sides) > 1:
        table = table.noting(f"Flattened each row's {' × '.join(map(str, sides))} numbers.")
    return (
        replace(table, picture=(sides[0], sides[1]))
        if len(sides) == 2 and min(sides) >= 4
        else table
    )


def table_of_sparse(source: Source, matrix: Any, names: tuple[str, ...] | None = None) -> Table:
    if sparse.issparse(matrix):
        rows, columns = matrix.shape
        source.limits.check_shape(source.name, rows, columns, stored=matrix.nnz)
        if hasattr(matrix, "check_format"):  # SciPy trusts indices, and crashes on wrong ones
            matrix.check_format(full_check=True)
    return of_block(source.name, as_block(matrix), names)


def _series(name: str, array: np.ndarray) -> pl.Series:
    if array.dtype.kind in "SO":  # HDF5 keeps text as bytes
        return pl.Series(name, [cell.decode(errors="replace") for cell in array], dtype=pl.String)
    return pl.Series(name, array.astype(array.dtype.newbyteorder("=")))


def _shape(file: IO[bytes]) -> tuple[int, ...] | None:
    """None for an array of objects."""
    major, _ = npy.read_magic(file)
    shape, _, dtype = (npy.read_array_header_1_0 if major == 1 else npy.read_array_header_2_0)(file)
    return None if dtype.hasobject else shape


def _check_shape(source: Source, shape: tuple[int, ...]) -> None:
    rows, columns = prod(shape[:1]), prod(shape[1:])
    if source.options.transpose:
        rows, columns = columns, rows
    source.limits.check_shape(source.name, rows, columns)


def _holds_objects(source: Source) -> InputError:
    return InputError(
        f"{source.name} holds Python objects, which could run code if they were loaded. "
        "Save it with a plain type, such as array.astype(float) or array.astype(str)."
    )
