"""Cell Ranger's output, as HDF5 or as a Matrix Market file with its genes and barcodes."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import polars as pl
from scipy import sparse

from ...errors import InputError
from ..source import Source
from ..table import Table, Verdict
from .arrays import table_of_sparse
from .encoding import open_text

OTHER_ASSAY = Verdict("ignored", "Not gene expression.")


def take_triples(sources: list[Source]) -> tuple[list[Table], list[Source]]:
    """The tables of the matrices that came with their genes and barcodes, and the other files."""
    tables, rest = [], list(sources)
    for matrix in (source for source in sources if source.suffix == ".mtx"):
        prefix = re.sub(r"(?i)(matrix|counts)?\.mtx$", "", matrix.name)
        genes = _companion(rest, prefix, "features|genes")
        barcodes = _companion(rest, prefix, "barcodes")
        if genes and barcodes:
            with matrix.read_as("Matrix Market"):
                table = _read_triple(matrix, _lines(genes), _lines(barcodes))
            tables.append(replace(table, name=prefix.strip("/_.-") or matrix.name))
            rest = [source for source in rest if source not in (matrix, genes, barcodes)]
        elif genes or barcodes or "cell" in matrix.start(300).decode("latin-1").lower():
            lacking = [
                name
                for name, file in (("features.tsv", genes), ("barcodes.tsv", barcodes))
                if not file
            ]
            raise InputError(f"Open {matrix.name} together with its {' and '.join(lacking)}.")
    return tables, rest


def read_matrix(source: Source) -> Table:
    return table_of_sparse(source, _matrix(source))


def read_group(source: Source, group: Any) -> Table:
    """Version 3 keeps the genes in a group of their own, and version 2 beside the counts."""
    genes, cells = map(int, group["shape"][()])
    source.limits.check_shape(source.name, cells, genes, stored=group["data"].size)
    counts = sparse.csr_array(
        tuple(group[part][()] for part in ("data", "indices", "indptr")), (cells, genes)
    )

    def text(path: str) -> list[str]:
        return list(group[path].asstr()[()]) if path in group else []

    names = text("features/name") or text("gene_names")
    return _table(source, counts, names, text("features/feature_type"), text("barcodes"))


def _companion(sources: list[Source], prefix: str, names: str) -> Source | None:
    pattern = re.compile(rf"{re.escape(prefix)}[_.-]?({names})\.(tsv|txt|csv)", re.IGNORECASE)
    return next((source for source in sources if pattern.fullmatch(source.name)), None)


def _lines(source: Source) -> list[list[str]]:
    with source.read_as("text"), open_text(source) as file:
        return [line.strip().split("\t") for line in file if line.strip()]


def _matrix(source: Source) -> Any:
    from scipy import io

    rows, columns, stored, *_ = io.mminfo(source.path)
    source.limits.check_shape(source.name, max(rows, columns), min(rows, columns), stored)
    return io.mmread(source.path, spmatrix=False)


def _read_triple(source: Source, genes: list[list[str]], barcodes: list[list[str]]) -> Table:
    counts = _matrix(source)
    genes_in_rows = counts.shape == (len(genes), len(barcodes))
    if not genes_in_rows and counts.shape != (len(barcodes), len(genes)):
        raise InputError(
            f"{source.name} is {counts.shape[0]:,} by {counts.shape[1]:,}, but came with "
            f"{len(genes):,} genes and {len(barcodes):,} barcodes. Use the three files of one run."
        )
    names = [gene[min(1, len(gene) - 1)] for gene in genes]
    assays = [gene[2] for gene in genes if len(gene) > 2]
    table = _table(
        source, counts.T if genes_in_rows else counts, names, assays, [line[0] for line in barcodes]
    )
    return replace(table, transposed=genes_in_rows)


def _table(
    source: Source,
    counts: Any,
    genes: Sequence[str],
    assays: Sequence[str],
    barcodes: Sequence[str],
) -> Table:
    table = table_of_sparse(source, counts, tuple(genes))
    declared = {}
    if "Gene Expression" in assays:
        pairs = zip(table.numeric, assays, strict=True)
        declared = {name: OTHER_ASSAY for name, assay in pairs if assay != "Gene Expression"}
    table = table.beside({"Barcode": pl.Series(barcodes)}, first=True)
    return replace(table, kind="genes", declared=declared, transposed=True)
