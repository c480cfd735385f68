"""Reads cells of text as the numbers that people meant: $1,200, 45%, 3,5 and (12)."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from .grid import Grid

MISSING = [
    *("na", "n/a", "n.a.", "n.a", "nan", "-nan", "null", "<na>", "nat", "\\n", "missing"),
    *("?", "-", "--", "---", "–", "—", ".", "..", "...", ":"),
    *("#n/a", "#na", "#div/0!", "#value!", "#num!", "#null!", "#ref!", "#name?"),
]
# These can be a class ("Treatment: none"), so they are missing only among numbers.
NOT_MEASURED = [
    *("none", "nil", "nd", "n.d.", "n/d", "unknown", "undefined", "*", "lod", "<lod", "bdl"),
    *("not available", "not applicable", "no data", "no answer", "don't know", "refused"),
]
CODE = r"^(0\d+|\d{8,})$"  # a spelling that would be lost, or rounded, as a number
_CURRENCY = r"(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF)"
_UNIT = r"(?:[%‰]|°\s?[CF]?|[kmµμn]?g|[kcmµμn]?m[²2]?|m?[lLs]|lbs?|min|k?Hz|k?W|[kMG]B|ppm|kr|zł)"
_DIGITS = (
    r"\d*[.,]?\d+(?:[eE][-+]?\d+)?|\d+[.,]"
    r"|\d{1,3}(?:(?:,\d{2,3})*,\d{3}(?:\.\d+)?|(?:\.\d{3})+(?:,\d+)?|(?:[\s'’]\d{3})+(?:[.,]\d+)?)"
)
_NUMERAL = (
    rf"^'?(?<before>[<>≤≥~]?\s?[-−–+(]?\s?{_CURRENCY}?\s*[-−–(]?)(?<digits>{_DIGITS})"
    rf"(?<after>[-)]?)\s?(?<unit>{_CURRENCY}|{_UNIT})?\)?$"
)
_FULL_WIDTH = "^[０-９．，－＋％]+$"  # as East Asian keyboards type a number
_EITHER_WAY = r"^[1-9]\d{0,2}[.,]\d{3}$"


@dataclass(frozen=True, eq=False)
class Numerals:
    values: np.ndarray  # rows by columns, NaN where a cell is not a number
    words: np.ndarray  # where a cell is neither a number nor a way of saying "missing"
    filled: np.ndarray  # where a cell holds anything at all
    decorated: np.ndarray  # for each column, whether it takes more than a plain parser to read
    decimal: str | None  # the decimal mark that the cells bear witness to
    doubtful: str | None = None  # a cell such as 1,234 that nothing in the table explained

    @property
    def numbers(self) -> np.ndarray:
        return ~np.isnan(self.values)

    @property
    def used_lines(self) -> np.ndarray:
        return np.asarray(self.filled.any(axis=1))

    def take(self, rows: np.ndarray) -> Numerals:
        parts = self.values[rows], self.words[rows], self.filled[rows]
        return Numerals(*parts, self.decorated, self.decimal, self.doubtful)


def read_numerals(grid: Grid, decimal: str | None = None, usual: str = ".") -> Numerals:
    """A cell that reads both ways follows `decimal`, its column, the table, and then `usual`."""
    cells = grid.cells
    values = cells.cast(pl.Float64, strict=False)
    rest = (values.is_null() & cells.is_not_null()).arg_true()
    if len(wide := rest.filter(cells.gather(rest).str.contains(_FULL_WIDTH))):
        narrow = cells.gather(wide).str.normalize("NFKC")
        return read_numerals(Grid(cells.clone().scatter(wide, narrow), grid.width), decimal, usual)
    rest = rest.filter(~cells.gather(rest).str.to_lowercase().is_in(MISSING + NOT_MEASURED))
    decorated = np.zeros(grid.width, bool)
    witnessed = doubtful = None
    if decimal == "," or cells.gather(rest).str.contains(_NUMERAL).any():
        found = _decorated_numbers(grid, decimal, usual)
        changed = found.filter(pl.col("value").ne_missing(values.gather(found["cell"])))
        decorated[changed["column"].to_numpy()] = True
        values = values.scatter(changed["cell"], changed["value"])
        witnessed = next(iter(found["table_mark"]), None)
        doubtful = next(iter(found.filter("doubtful")["digits"]), None)
    words = np.zeros(len(cells), bool)
    words[rest.filter(values.gather(rest).is_null()).to_numpy()] = True
    return Numerals(
        grid.shaped(values),
        grid.shaped(pl.Series(words)),
        grid.shaped(cells.is_not_null()),
        decorated,
        decimal or witnessed,
        doubtful,
    )


def _decorated_numbers(grid: Grid, decimal: str | None, usual: str) -> pl.DataFrame:
    digits, mark, unit = pl.col("digits"), pl.col("mark"), pl.col("unit")
    shown_mark = (
        pl.when(digits.str.contains(_EITHER_WAY))
        .then(None)
        .when(digits.str.contains(r"^[^,]*,[^,.]*$|\..*\."))
        .then(pl.lit(","))
        .when(digits.str.contains("[.,]"))
        .then(pl.lit("."))
    )

    def commonest(marks: pl.Expr) -> pl.Expr:
        commas, points = (marks == ",").sum(), (marks == ".").sum()
        return pl.when(commas > points).then(pl.lit(",")).when(points > 0).then(pl.lit("."))

    known = pl.coalesce(
        mark, pl.lit(decimal, pl.String), commonest(mark).over("column"), "table_mark"
    )
    has_comma = digits.str.contains(",", literal=True)
    plain = (
        pl.when(known.fill_null(pl.when(has_comma).then(pl.lit(usual))) == ",")
        .then(digits.str.replace_all(r"[.\s'’]", "").str.replace(",", ".", literal=True))
        .otherwise(digits.str.replace_all(r"[,\s'’]", ""))
    )
    negative = pl.col("before").str.contains("[-−–(]") | (pl.col("after") == "-")
    return (
        grid.cells.str.extract_groups(_NUMERAL)
        .struct.unnest()
        .with_row_index("cell")
        .drop_nulls("digits")
        .with_columns(column=pl.col("cell") // grid.height, mark=shown_mark)
        .filter(unit.drop_nulls().n_unique().over("column") <= 1)  # 2 kg is not less than 5 g
        .with_columns(table_mark=commonest(mark))
        .with_columns(
            value=plain.cast(pl.Float64, strict=False) * pl.when(negative).then(-1).otherwise(1),
            doubtful=known.is_null() & has_comma,
        )
    )


def as_text(cells: pl.Series) -> pl.Series:
    """A column of text with null for NA and the like, unless NA is a code among others."""
    cells = cells.str.normalize("NFC")  # an accent typed in two ways is still one class
    missing = cells.str.to_lowercase().is_in(MISSING).fill_null(False)
    if not missing.any():
        return cells
    others = cells.filter(~missing).drop_nulls()
    if missing.sum() == 1 and others.n_unique() > 0.9 * len(others) > 10:  # an id, or a word
        return cells
    if (
        others.n_unique() > 2
        and others.str.contains("^[A-Z]{2,4}$").all()
        and others.str.len_chars().min() == 2
    ):
        missing &= cells != "NA"  # Namibia, North America
    if others.is_in(["+", "?", "."]).all():
        missing &= cells != "-"  # a strand, a test result
    return cells.set(missing, None)


def typed(cells: pl.Series) -> pl.Series:
    """One column of text as numbers, if it holds nothing else."""
    found = read_numerals(Grid.of(cells, 1))
    if found.words.any():
        return as_text(cells)
    return whole_if_possible(pl.Series(found.values[:, 0]))


def whole_if_possible(numbers: pl.Series) -> pl.Series:
    """Floats with null for NaN and infinity, as integers if all are whole."""
    numbers = numbers.set(~numbers.is_finite().fill_null(True), None)
    whole = ((numbers == numbers.floor()) & (numbers.abs() <= 2**53)).all()
    return numbers.cast(pl.Int64) if whole else numbers
