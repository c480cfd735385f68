"""AnnData files. Only the matrix that was asked for is loaded."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from ...errors import InputError
from ..source import Source
from ..table import Table
from .arrays import table_of_sparse
from .columnar import as_side

TABLES = ("obs", "var", "raw/var")


def read(source: Source, file: Any) -> Table:
    with warnings.catch_warnings(action="ignore"):  # anndata remarks on every older version
        parts = _parts(file) if "encoding-type" in file.attrs else _parts_of_old_file(source)
        matrices = {
            _short_name(path): path
            for path in parts
            if path not in TABLES and len(_shape(parts[path])) == 2
        }
        if not matrices:
            raise InputError(f"{source.name} holds no matrix.")
        layer = source.choose("layer", source.options.layer, tuple(matrices))
        table = _table(source, parts, matrices[layer])
        maps = {
            name: np.asarray(_load(parts[path]), np.float32)
            for name, path in matrices.items()
            if path.startswith("obsm/") and _shape(parts[path])[1] in (2, 3)
        }
    if len(matrices) > 1:
        table = table.noting(f"Read {layer}, one of {len(matrices)} matrices in the file.")
    return replace(table, layers=tuple(matrices), layer=layer, stored_maps=maps)


def _parts(file: Any) -> dict[str, Any]:
    inner = [f"{group}/{key}" for group in ("layers", "obsm") for key in file.get(group, ())]
    return {path: file[path] for path in ("X", "raw/X", *inner, *TABLES) if path in file}


def _parts_of_old_file(source: Source) -> dict[str, Any]:
    """Files from before anndata 0.8 can only be read whole."""
    import anndata

    data = anndata.read_h5ad(source.path)
    raw = {"raw/X": data.raw.X, "raw/var": data.raw.var} if data.raw else {}
    inner = {
        f"{group}/{key}": part
        for group in ("layers", "obsm")
        for key, part in getattr(data, group).items()
    }
    return {"X": data.X, **raw, **inner, "obs": data.obs, "var": data.var}


def _short_name(path: str) -> str:
    return "raw" if path == "raw/X" else path.rpartition("/")[2]


def _shape(part: Any) -> tuple[int, ...]:
    return tuple(getattr(part, "shape", None) or getattr(part, "attrs", {}).get("shape", ()))


def _load(part: Any) -> Any:
    import anndata
    import h5py

    return anndata.io.read_elem(part) if isinstance(part, h5py.HLObject) else part


def _table(source: Source, parts: dict[str, Any], path: str) -> Table:
    rows, columns = _shape(parts[path])
    is_sparse_group = not hasattr(parts[path], "shape")
    stored = parts[path]["data"].size if is_sparse_group else getattr(parts[path], "nnz", None)
    source.limits.check_shape(source.name, rows, columns, stored)
    if path.startswith("obsm/"):
        names = tuple(f"{_short_name(path)}[{index}]" for index in range(columns))
    else:
        names = _gene_names(_load(parts["raw/var" if path == "raw/X" else "var"]))
    obs = _load(parts["obs"])
    side = {obs.index.name or "Cell": _series(obs.index.to_series())}
    side |= {str(name): _series(obs[name]) for name in obs}
    table = table_of_sparse(source, _load(parts[path]), names).beside(side, first=True)
    return replace(table, kind="coordinates" if path.startswith("obsm/") else "genes")


def _gene_names(var: Any) -> tuple[str, ...]:
    """Symbols rather than Ensembl ids, where the file has both."""
    symbols = [name for name in ("feature_name", "gene_symbols", "gene_name") if name in var]
    by_id = str(var.index[0]).startswith("ENS")
    return tuple(map(str, var[symbols[0]] if symbols and by_id else var.index))


def _series(column: Any) -> pl.Series:
    if column.dtype.kind in "iuf":
        nullable = column.hasnans
        return as_side(
            pl.Series(column.to_numpy(float, na_value=np.nan) if nullable else column.to_numpy())
        )
    texts = pl.Series(list(map(str, column)), dtype=pl.String)  # pandas 3's astype(str) keeps NaN
    return texts.set(pl.Series(column.isna().to_numpy()), None)
