"""What is worth knowing about each row's features, and which rows have too little to map."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from ..errors import InputError
from ..matrix import Values
from ..reading.names import counted, unique
from .mappable import Mappable
from .missing import finite_or, missing_in_each_row
from .profile import Profile
from .single_cell import TOTAL, quality_measures


@dataclass(frozen=True, eq=False)
class Screening:
    mappable: Mappable
    labels: dict[str, pl.Series]  # both under names that the table does not use
    measures: dict[str, pl.Series]
    notes: list[str]


def screen(
    mappable: Mappable, values: Values, names: tuple[str, ...], profile: Profile, scale: str
) -> Screening:
    """`values` has a line for each row of the table."""
    table, gappy = mappable.table, profile.missing.any()
    gaps = missing_in_each_row(values) if gappy else np.zeros(table.rows, int)
    mappable = mappable.without(gaps[mappable.rows] == len(names), "no values")
    labels, measures, notes = {}, {}, []
    if filled := int(gaps[mappable.rows].sum()):
        measures["Filled share"] = pl.Series(gaps / len(names))
        notes.append(f"Filled {counted(filled, 'missing cell')} with the column's median.")
    if scale == "counts":
        if (profile.low < 0).any():
            raise InputError(f"{table.name} has negative values, so it cannot be scaled as counts.")
        labels = quality_measures(finite_or(values, 0) if gappy else values, names)
        mappable = mappable.without(labels[TOTAL].to_numpy()[mappable.rows] == 0, "no counts")

    def freely_named(columns: dict[str, pl.Series]) -> dict[str, pl.Series]:
        free = unique([*table.names, *columns])[len(table.names) :]
        return dict(zip(free, columns.values(), strict=True))

    return Screening(mappable, freely_named(labels), freely_named(measures), notes)
