"""The steps from a table to a dataset, in order."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ..errors import InputError
from ..matrix import Matrix, dense
from ..memo import key_of
from ..reading.table import Table, Verdict
from .advice import advise
from .choices import Choices
from .dataset import Dataset
from .features import Features
from .kinds import WIDE, picture_of
from .mappable import Mappable
from .missing import mark_missing
from .profile import Profile, profile_of
from .roles import CONSTANT, assign_roles, notes_on_roles, ranked_labels, resolve
from .scaled import scale_features
from .screening import screen
from .spellings import notes_on_spellings

FEWEST_FEATURES = 2


@np.errstate(over="ignore", invalid="ignore")  # judging columns of 1e300s overflows, harmlessly
def prepare(table: Table, choices: Choices | None = None) -> Dataset:
    choices = choices or Choices()
    chosen = resolve(table, choices.roles)
    mappable = Mappable.of_all(table)
    if len(table.numeric) < WIDE:  # sparse storage pays only in wide tables
        table = replace(table, numbers=dense(table.numbers))
    table, profile, code = mark_missing(table, choices.missing_codes)
    verdicts = assign_roles(table, profile, chosen)
    features = Features.of(table, verdicts)
    names, values = features.names(table), features.values(table)
    profile = profile_of(values) if features.extra else profile.only(features.columns)
    _check_features(table, names, profile, verdicts)
    labels = ranked_labels(table, verdicts, chosen)
    notes = [*table.notes, *notes_on_roles(table, verdicts), *notes_on_spellings(table, labels)]

    indicators = (profile.low == 0) & (profile.high == 1) & profile.whole
    indicators[: len(features.columns)] = False
    measured = np.flatnonzero(~indicators)
    advice = advise(table, [names[i] for i in measured], profile.only(measured), indicators.any())
    scale = advice.scale if choices.scale == "auto" else choices.scale
    metric = choices.metric or advice.metric

    screening = screen(mappable, values, names, profile, scale)
    values = screening.mappable.select(values)
    scaled = scale_features(values, names, profile, scale, indicators, values is not table.numbers)
    matrix, mappable = screening.mappable.with_direction(scaled.values, metric)
    why = f", as they {advice.because}" if choices.scale == "auto" else ""
    notes += [*screening.notes, *mappable.notes, f"The features were {scaled.done}{why}."]
    if metric != "euclidean":
        notes.append(f"Rows are compared by {metric} distance.")

    return Dataset(
        table=table,
        verdicts=verdicts,
        derived={**features.extra, **screening.labels, **screening.measures},
        matrix=Matrix(matrix, key_of(matrix), metric),
        placed=mappable.rows,
        features=names,
        matrix_features=scaled.names,
        labels=labels + tuple(screening.labels),
        ids=tuple(name for name in table.names if name in verdicts and verdicts[name].role == "id"),
        measures=tuple(screening.measures),
        scale=scale,
        summary=scaled.summary if metric == "euclidean" else f"{scaled.summary}, {metric} distance",
        notes=tuple(notes),
        scaler=scaled.scaler,
        missing_code=code,
        picture=(table.picture if names == table.numeric else None) or picture_of(names, profile),
    )


def _check_features(
    table: Table, names: tuple[str, ...], profile: Profile, verdicts: Mapping[str, Verdict]
) -> None:
    enough = len(names) >= FEWEST_FEATURES
    if enough and not profile.constant.all():
        return
    if enough or (not names and CONSTANT in map(verdicts.get, table.numeric)):
        raise InputError(f"Nothing varies in {table.name}: every row has the same features.")
    has = f"only one feature, {names[0]}" if names else "no numeric columns to use as features"
    problem = f"{table.name} has {has}, and a map needs at least {FEWEST_FEATURES}."
    raise InputError(" ".join([problem, *notes_on_roles(table, verdicts)[:4]]))
