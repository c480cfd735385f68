"""The steps from a table to a dataset, in order."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import polars as pl

from ..errors import InputError
from ..matrix import Matrix
from ..memo import key_of
from ..reading.blocks import dense
from ..reading.names import counted, listed, unique
from ..reading.table import Table, Verdict
from .advice import advise
from .choices import Choices
from .dataset import Dataset
from .features import Features
from .kinds import WIDE, picture_of
from .missing import find_missing_code, finite_or, missing_in_each_row, without_code
from .placing import Placing
from .profile import Profile, profile_of
from .roles import assign_roles, ranked_labels, resolve
from .scaled import scale_features
from .single_cell import quality_measures

FEWEST_FEATURES = 2


def prepare(table: Table, choices: Choices | None = None) -> Dataset:
    choices = choices or Choices()
    chosen = resolve(table, choices.roles)
    placing = Placing.of_all(table)
    table, profile, code = _marking_missing(table, choices.missing_codes)
    verdicts = assign_roles(table, profile, chosen)
    features = Features.of(table, verdicts)
    names, values = features.names(table), features.values(table)
    profile = profile_of(values) if features.extra else profile.only(features.columns)
    _check_features(table, names, profile, verdicts)
    notes = [*table.notes, *_notes_on_roles(table, verdicts)]

    indicators = (profile.low == 0) & (profile.high == 1) & profile.whole
    indicators[: len(features.columns)] = False
    measured = np.flatnonzero(~indicators)
    advice = advise(table, [names[i] for i in measured], profile.only(measured), indicators.any())
    scale = advice.scale if choices.scale == "auto" else choices.scale
    metric = choices.metric or advice.metric

    checks = {}
    if profile.missing.any():
        gaps = missing_in_each_row(values)
        placing = placing.without(gaps == len(names), "no values")
        if filled := int(gaps[placing.rows].sum()):
            checks["Filled share"] = pl.Series(gaps / len(names))
            notes.append(f"Filled {counted(filled, 'missing cell')} with the column's median.")
    quality = {}
    if scale == "counts":
        if (profile.low < 0).any():
            raise InputError(f"{table.name} has negative values, so it cannot be scaled as counts.")
        quality = quality_measures(finite_or(values, 0) if profile.missing.any() else values, names)
        placing = placing.without(
            quality["Total counts"].to_numpy()[placing.rows] == 0, "no counts"
        )

    scaled = scale_features(placing.select(values), names, profile, scale, indicators)
    matrix, placing = placing.with_direction(scaled.values, metric)
    why = f", as they {advice.because}" if choices.scale == "auto" else ""
    notes += [*placing.notes, f"The features were {scaled.done}{why}."]
    if metric != "euclidean":
        notes.append(f"Rows are compared by {metric} distance.")

    added = unique([*table.names, *quality, *checks])[len(table.names) :]
    derived = dict(zip(added, (quality | checks).values(), strict=True))
    return Dataset(
        table=table,
        verdicts=verdicts,
        derived={**features.extra, **derived},
        matrix=Matrix(matrix, key_of(matrix), metric),
        placed=placing.rows,
        features=names,
        matrix_features=scaled.names,
        labels=ranked_labels(table, verdicts, chosen) + added[: len(quality)],
        ids=tuple(name for name in table.names if name in verdicts and verdicts[name].role == "id"),
        measures=added[len(quality) :],
        scale=scale,
        summary=scaled.summary if metric == "euclidean" else f"{scaled.summary}, {metric} distance",
        notes=tuple(notes),
        missing_code=code,
        picture=(table.picture if names == table.numeric else None) or picture_of(names, profile),
    )


def _marking_missing(table: Table, codes: bool) -> tuple[Table, Profile, float | None]:
    """The table with NaN for infinities and, if `codes`, for a missing-value code."""
    if len(table.numeric) < WIDE:
        table = replace(table, numbers=dense(table.numbers))
    profile, numbers = profile_of(table.numbers), table.numbers
    if not isinstance(numbers, np.ndarray):
        return table, profile, None
    if profile.missing.any() and (infinite := int(np.isinf(numbers).sum())):
        numbers = finite_or(numbers, np.nan)
        table = replace(table, numbers=numbers).noting(
            f"Took {counted(infinite, 'infinite cell')} as missing."
        )
    if not (found := find_missing_code(profile)):
        return table, profile, None
    code, columns = found
    if not codes:
        return (
            table.noting(f"Kept {code:g} as a value, though it looks like a code for missing."),
            profile,
            code,
        )
    table = replace(table, numbers=without_code(numbers, code, columns))
    marked = profile_of(table.numbers)
    cells = counted(int((marked.missing - profile.missing).sum()), "cell")
    note = f"Took {code:g} as a code for missing: it fills {cells}, far outside the other values."
    return table.noting(note), marked, code


def _check_features(
    table: Table, names: tuple[str, ...], profile: Profile, verdicts: Mapping[str, Verdict]
) -> None:
    if len(names) >= FEWEST_FEATURES and not profile.constant.all():
        return
    if (
        all(table.column(name).n_unique() == 1 for name in names or table.numeric[:1])
        and table.numeric
        and (len(names) >= FEWEST_FEATURES or profile_of(table.numbers).constant.all())
    ):
        raise InputError(f"Nothing varies in {table.name}: every row has the same numbers.")
    has = f"only one feature, {names[0]}" if names else "no numeric columns to use as features"
    raise InputError(
        " ".join(
            [
                f"{table.name} has {has}, and a map needs at least {FEWEST_FEATURES}.",
                *_notes_on_roles(table, verdicts)[:4],
            ]
        )
    )


def _notes_on_roles(table: Table, verdicts: Mapping[str, Verdict]) -> list[str]:
    """A sentence for each group of columns that got the same role for the same reason."""
    groups = defaultdict(list)
    for name in table.names:
        if verdict := verdicts.get(name):
            groups[verdict.role, verdict.reason].append(name)
    notes = []
    for (role, reason), names in groups.items():
        use = {"id": "an id", "label": "a label", "feature": "a feature"}.get(role)
        if use and len(names) > 1:
            use = f"{role}s"
        action = f"Used {listed(names)} as {use}" if use else f"Set aside {listed(names)}"
        notes.append(f"{action}: {reason[0].lower()}{reason[1:]}")
    return notes
