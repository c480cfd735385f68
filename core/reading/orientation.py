"""Decides whether a file's samples are its rows or its columns, and turns it to suit."""

import re
from dataclasses import replace

import numpy as np
import polars as pl

from .blocks import as_block, sample
from .names import UNNAMED, as_given, folded, listed
from .numerals import typed
from .table import Table, of_block

CELL_BARCODE = re.compile(r"[ACGT]{12,}")
ACCESSION = re.compile(r"(GSM|[SED]RR|SAMN)\d{4,}|(TCGA|GTEX)[-.]", re.IGNORECASE)
SAMPLE_NAME = re.compile(r"(s|sample|patient|subject|cell|rep|ctrl|control|wt|ko)\W?_?\d", re.I)
GENE_HEADING = re.compile(
    r"(gene|probe|ensembl|entrez|transcript|hugo|#?otu)s?( ?(gene|set|stable|id|name|symbol)s?)*"
    r"|id ref"
)
GENE_ID = r"^(ENS[A-Z]*[GT]\d{6,}|FBgn\d+|AT\dG\d{5}|ILMN_\d+|\d+(_[a-z])?_at$)"
COMMON_GENES = ["ACTB", "GAPDH", "B2M", "TP53", "MALAT1", "RPL13", "RPS6", "EEF1A1", "CD74", "FTL"]
FEATURE_HEADING = re.compile(r"(feature|variable|attribute|parameter)s?( name)?")
NAMING_HEADING = re.compile(r"id|index|wave(length|number).*|m/?z|ppm|year|time")
GENE_DETAIL = re.compile(r"chr|start|end|strand|length")
STATISTIC = re.compile(r"(?i)log.?2?.?f(c|old)|p.?val|p.?adj|fdr")
UNITS = re.compile(r"units?|column \d+|\W*|[(\[].*")
FEWEST_SAMPLES = 6


def orient(table: Table, transpose: bool | None) -> Table:
    """`transpose` says whether the file's columns are the samples, whatever its format."""
    if transpose is None and not table.transposed and (sign := _sign_of_samples_in_columns(table)):
        return _transposed(table).noting(f"Took the file's columns as the samples, as {sign}.")
    if transpose is not None and transpose != table.transposed:
        lines = "columns" if transpose else "rows"
        return _transposed(table).noting(f"Took the file's {lines} as the samples.")
    if table.margin:
        lines = listed([name for name in table.margin if not UNNAMED.fullmatch(name)] or ["units"])
        table = table.noting(f"Skipped lines that describe the columns: {lines}.")
    if table.transposed or not _may_have_samples_in_columns(table):
        return table
    table = replace(table, may_be_transposed=True)
    return (
        table if transpose is False else table.noting("If the columns are the samples, transpose.")
    )


def _sign_of_samples_in_columns(table: Table) -> str | None:
    if table.kind or not table.header or len(table.numeric) < FEWEST_SAMPLES:
        return None
    if _named_like(table, CELL_BARCODE):
        return "they are named by cell barcodes"
    if _named_like(table, ACCESSION):
        return "they are named by sample accessions"
    if not (naming := _naming_column(table)):
        return None
    if len(classes := _lines_of_classes(table)) > (len(table.numeric) < table.rows):
        return f"they are annotated with {listed(classes, most=3)}"
    if _has_genes_in_rows(table, naming) and _columns_are_alike(table):
        return "its rows are genes"
    if FEATURE_HEADING.fullmatch(folded(naming)) and _named_like(table, SAMPLE_NAME):
        return f"its rows are headed {naming}"
    return None


def _may_have_samples_in_columns(table: Table) -> bool:
    if table.kind or table.picture or len(table.numeric) < 3:
        return False
    if len(table.numeric) > table.rows or _lines_of_classes(table):
        return True
    naming = _naming_column(table)
    return bool(naming and (_named_like(table, SAMPLE_NAME) or _has_genes_in_rows(table, naming)))


def _named_like(table: Table, pattern: re.Pattern[str]) -> bool:
    names = table.numeric[:100]
    find = pattern.search if pattern is CELL_BARCODE else pattern.match
    return sum(bool(find(name)) for name in names) >= 0.8 * len(names) > 0


def _naming_column(table: Table) -> str | None:
    """The column that names the rows, and so would name the features."""
    first = table.names[0]
    titles = (UNNAMED, GENE_HEADING, FEATURE_HEADING, NAMING_HEADING)
    if table.header and first in table.position and any(t.fullmatch(folded(first)) for t in titles):
        return first
    return next((name for name in table.text if table.side[name].n_unique() > table.rows / 2), None)


def _lines_of_classes(table: Table) -> list[str]:
    return [
        name
        for name, cells in table.margin.items()
        if not UNITS.fullmatch(folded(name)) and 2 <= cells.n_unique() <= len(cells) / 2
    ]


def _has_genes_in_rows(table: Table, naming: str) -> bool:
    ids = table.written(naming).head(50_000).cast(pl.String)
    return table.rows >= 20 and (
        bool(GENE_HEADING.fullmatch(folded(naming)))
        or ids.str.contains(GENE_ID).sum() > len(ids) / 2
        or ids.str.to_uppercase().is_in(COMMON_GENES).sum() >= 3
    )


def _columns_are_alike(table: Table) -> bool:
    """Samples resemble each other. The columns of a table of results for each gene do not."""
    if any(STATISTIC.search(name) for name in table.numeric):
        return False
    sizes = np.abs(np.nan_to_num(sample(table.numbers), posinf=0, neginf=0)).mean(axis=0)
    return np.mean((sizes < 5 * np.median(sizes)) & (sizes > np.median(sizes) / 5)) >= 0.7


def _transposed(table: Table) -> Table:
    naming = _naming_column(table)
    genes = bool(naming and _has_genes_in_rows(table, naming)) or _named_like(table, CELL_BARCODE)
    kept = [
        index
        for index, name in enumerate(table.numeric)
        if name != naming and not (genes and GENE_DETAIL.fullmatch(name.lower()))
    ]
    numbers = table.numbers if len(kept) == len(table.numeric) else table.numbers[:, kept]
    names = tuple(table.written(naming).cast(pl.String)) if naming else None
    side = {name: typed(cells.gather(kept)) for name, cells in table.margin.items()}
    if table.header:
        side = {
            "Sample": pl.Series([as_given(table.numeric[i]) for i in kept], dtype=pl.String)
        } | side
    turned = replace(
        of_block(table.name, as_block(numbers.T), names).beside(side, first=True),
        notes=table.notes,
        kind="genes" if genes and not table.transposed else None,
        sheets=table.sheets,
        sheet=table.sheet,
        layers=table.layers,
        layer=table.layer,
        transposed=not table.transposed,
        may_be_transposed=True,
    )
    used = {naming, *(table.numeric[index] for index in kept)}
    if lost := [name for name in table.names if name not in used]:
        return turned.noting(f"Left out what describes the features: {listed(lost)}.")
    return turned
