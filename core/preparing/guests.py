"""A second file's rows, prepared as the first file's were, so that they can join its maps."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..matrix import Matrix, Values, dense
from ..memo import key_of
from ..reading.names import counted, listed
from ..reading.stacking import SOURCE, own_names_of, stack
from ..reading.table import Table
from .dataset import MEASUREMENT, Dataset
from .features import Features
from .mappable import Mappable
from .missing import finite_or, medians
from .profile import profile_of
from .roles import verdict_beside
from .scaling import Scaling
from .screening import screen


@np.errstate(over="ignore", invalid="ignore")
def with_guests(dataset: Dataset, guests: Table, missing_codes: bool = True) -> Dataset:
    """The dataset with more rows. Nothing is fitted again, and no old row changes."""
    first, hosts = dataset.table_rows, dataset.matrix
    table = _stacked(dataset, guests, dataset.missing_code if missing_codes else None)
    *extra, source = (name for name in table.side if name not in dataset.table.names)
    verdicts = {name: verdict_beside(name, table.side[name][first:]) for name in extra}
    verdicts |= {**dataset.verdicts, source: SOURCE}
    features = Features.of(table, verdicts, known=first)
    values = features.values(table)

    everyone = Mappable(table, np.concatenate([dataset.placed, np.arange(first, table.rows)]))
    screening = screen(everyone, values, dataset.features, profile_of(values), dataset.scale)
    scaled = _scaled(dataset, values[:first], values[screening.mappable.rows[hosts.rows :]])
    if sparse.issparse(hosts.values):
        joined = sparse.vstack([hosts.values, sparse.csr_array(scaled)], format="csr")
    else:
        joined = np.vstack([hosts.values, dense(scaled)])
    joined, mappable = screening.mappable.with_direction(joined, hosts.metric)
    if not (count := len(mappable.rows) - hosts.rows):
        raise InputError(" ".join([f"No row of {guests.name} can be placed.", *mappable.notes]))

    placed = f"Placed {counted(count, 'row')} of {guests.name} on maps that the others made."
    return replace(
        dataset,
        table=table,
        verdicts=verdicts,
        matrix=Matrix(joined, key_of(hosts.key, scaled), hosts.metric, count, hosts.key),
        placed=mappable.rows,
        labels=(*dataset.labels, *(n for n in extra if verdicts[n].role == "label"), source),
        ids=(*dataset.ids, *(name for name in extra if verdicts[name].role == "id")),
        derived={**features.extra, **screening.labels, **screening.measures},
        measures=tuple(screening.measures),
        notes=(*dataset.notes, placed, *mappable.notes),
        first_guest=first,
    )


def _stacked(dataset: Dataset, guests: Table, code: float | None) -> Table:
    hosts = dataset.table
    own = own_names_of(guests, hosts)
    _check_columns(dataset, guests, own)
    wanted = {own[name] for name in hosts.names if name in own} | set(guests.text)
    names = tuple(name for name in guests.names if name in wanted)
    table = stack([hosts, replace(guests, names=names)])
    numbers = table.numbers
    if isinstance(hosts.numbers, np.ndarray):
        numbers = dense(numbers)
        new = numbers[hosts.rows :]
        new[np.isinf(new)] = np.nan
        if code is not None:  # it stays a value in any column where it was one before
            new[(new == code) & ~(numbers[: hosts.rows] == code).any(axis=0)] = np.nan
    maps = {
        name: np.pad(points.astype(float), ((0, guests.rows), (0, 0)), constant_values=np.nan)
        for name, points in hosts.stored_maps.items()
    }
    return replace(table, numbers=numbers, stored_maps=maps)


def _check_columns(dataset: Dataset, guests: Table, own: dict[str, str]) -> None:
    hosts = dataset.table
    named = guests.header and hosts.header
    if not named and len(guests.names) != len(hosts.names):
        raise InputError(
            f"{guests.name} has {counted(len(guests.names), 'column')} and {hosts.name} has "
            f"{len(hosts.names):,}. Without a header in both, they need the same columns."
        )
    needed = [n for n in hosts.names if dataset.verdicts.get(n, MEASUREMENT).role == "feature"]
    if lacking := [name for name in needed if name not in own]:
        raise InputError(f"{guests.name} lacks {listed(lacking)}, which the maps are made from.")
    if wordy := [n for n in needed if n in hosts.position and own[n] not in guests.position]:
        raise InputError(f"{guests.name} has text in {listed(wordy)}, where the maps need numbers.")


def _scaled(dataset: Dataset, known: Values, values: Values) -> Values:
    """`known` are the features that the preparation was fitted to."""
    scaler = dataset.scaler
    if not values.shape[0]:
        return dataset.matrix.values[:0]
    if isinstance(values, np.ndarray):
        gaps = np.flatnonzero(np.isnan(values).any(axis=0))
        values = finite_or(values, medians(dense(known), gaps))
    else:
        values = finite_or(values, 0)
    if isinstance(scaler, Scaling):
        values = dense(values)
        for column, shift in zip(scaler.logged, scaler.shifts, strict=True):
            has_no_logarithm = values[:, column] + shift <= 0
            values[has_no_logarithm, column] = np.nanmin(dense(known[:, [column]]))
    values = (scaler.apply(values) if scaler else values).astype(dataset.matrix.values.dtype)
    if not np.isfinite(abs(values).max()):
        raise InputError("The new rows hold values far beyond any in the data. Check their units.")
    return values
