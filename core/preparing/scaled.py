"""Carries out a choice of scale, and says in words what that did."""

from dataclasses import dataclass

import numpy as np

from ..matrix import Values, dense
from ..reading.limits import Limits
from ..reading.names import listed
from .missing import finite_or
from .profile import Profile
from .scaling import Scaling, fit_scaling
from .single_cell import Reduction, fit_reduction


@dataclass(frozen=True, eq=False)
class Scaled:
    values: Values
    names: tuple[str, ...]
    summary: str  # follows "11 features, "
    done: str  # follows "They were "
    scaler: Scaling | Reduction | None  # does the same to other rows


def scale_features(
    values: Values,
    names: tuple[str, ...],
    profile: Profile,
    scale: str,
    indicators: np.ndarray,
    overwrite: bool,
) -> Scaled:
    if profile.missing.any() and not isinstance(values, np.ndarray):
        values = finite_or(values, 0)  # the median of a sparse column
    if scale in ("counts", "expression"):
        if profile.missing.any() and isinstance(values, np.ndarray):
            values = fit_scaling(values, names, profile, "none", indicators).apply(values)
        return _reduced(values, scale == "counts")
    if scale == "none" and not isinstance(values, np.ndarray):
        return Scaled(values, names, "unscaled", "left unscaled", None)
    if not isinstance(values, np.ndarray):
        Limits.from_environment().check_memory(
            "Scaling a sparse table", 4 * profile.rows * profile.width
        )
    values = dense(values)
    scaling = fit_scaling(values, names, profile, scale, indicators)
    if scale == "none":
        summary, done = "unscaled", "left unscaled"
    elif scale == "arcsinh":
        summary, done = "arcsinh-transformed", f"transformed by arcsinh(x / {scaling.cofactor})"
    elif len(scaling.logged):
        logged = listed([names[index] for index in scaling.logged])
        summary, done = (
            f"standardised, {len(scaling.logged):,} logged first",
            f"standardised, after taking the logarithm of {logged}",
        )
    else:
        summary = done = "standardised"
    return Scaled(scaling.apply(values, overwrite), names, summary, done, scaling)


def _reduced(values: Values, counts: bool) -> Scaled:
    reduction = fit_reduction(values, counts)
    genes, components = reduction.axes.shape
    done = f"reduced to {components} principal components"
    summary = (
        f"normalised, {components} components" if counts else f"reduced to {components} components"
    )
    if genes < values.shape[1]:
        done += f" of the {genes:,} most variable"
    if counts:
        done = f"scaled to the same total in each row, logged and {done}"
    names = tuple(f"PC{number}" for number in range(1, components + 1))
    return Scaled(reduction.apply(values), names, summary, done, reduction)
