"""Column-by-column scaling: fitted once, as a value, and then applied."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ..reading.blocks import fits_float32, sample, strips
from ..reading.names import folded
from . import vocabulary as words
from .kinds import span_magnitudes
from .missing import finite_or, medians
from .profile import Profile

FLOW_COFACTOR, MASS_COFACTOR = 150, 5
WILD = 50  # a cell this many times the usual range beyond that range does not set the scale


@dataclass(frozen=True, eq=False)
class Scaling:
    """Fill, then take logarithms or arcsinh, then centre and divide. None skips a step."""

    fill: np.ndarray | None = None
    logged: np.ndarray = field(default_factory=lambda: np.empty(0, int))
    shifts: np.ndarray = field(default_factory=lambda: np.empty(0))  # keep zeros' logarithms finite
    cofactor: float | None = None
    centres: np.ndarray | None = None
    spreads: np.ndarray | None = None

    def apply(self, values: np.ndarray, overwrite: bool = False) -> np.ndarray:
        """`overwrite` allows the result to take the place of `values`, to save memory."""
        narrow = fits_float32(self.transform(sample(values)))
        dtype = np.float32 if narrow else np.float64
        if self.fill is None and self.cofactor is None and self.centres is None:
            return np.ascontiguousarray(values, dtype)
        in_place = overwrite and values.dtype == dtype and values.flags.c_contiguous
        scaled = values if in_place else np.empty(values.shape, dtype)
        for rows in strips(values):
            scaled[rows] = self.transform(values[rows])
        return scaled

    def transform(self, values: np.ndarray) -> np.ndarray:
        if self.fill is not None:
            values = finite_or(values, self.fill)
        if len(self.logged):
            values = values.astype(float)
            values[:, self.logged] = np.log(values[:, self.logged] + self.shifts)
        if self.cofactor is not None:
            values = np.arcsinh(values / self.cofactor)
        if self.centres is not None:
            values = values - self.centres
            values /= self.spreads
        return values


def fit_scaling(
    values: np.ndarray, names: Sequence[str], profile: Profile, scale: str, indicators: np.ndarray
) -> Scaling:
    """`indicators` stay 0 and 1: standardised, a rare class would outweigh every measurement."""
    gaps = np.flatnonzero(profile.missing)
    scaling = Scaling(fill=medians(values, gaps) if len(gaps) else None)
    if scale == "none":
        return scaling
    if scale == "arcsinh":
        metals = any(words.METAL.search(folded(name)) for name in names)
        return replace(scaling, cofactor=MASS_COFACTOR if metals else FLOW_COFACTOR)
    if scale == "log":
        logged = np.flatnonzero(span_magnitudes(profile))
        some = profile.sample[:, logged]
        smallest = np.where(some > 0, some, np.inf).min(axis=0)
        scaling = replace(
            scaling, logged=logged, shifts=np.where(profile.low[logged] > 0, 0, smallest)
        )
    centres, spreads = _moments(values, scaling)
    return replace(
        scaling, centres=np.where(indicators, 0, centres), spreads=np.where(indicators, 1, spreads)
    )


def _moments(values: np.ndarray, scaling: Scaling) -> tuple[np.ndarray, np.ndarray]:
    """Each column's mean and standard deviation, without its wild cells."""
    ordered = np.sort(scaling.transform(sample(values)), axis=0).astype(float)
    trimmed = max(1, len(ordered) // 100) if len(ordered) >= 10 else 0
    low, middle, high = ordered[trimmed], ordered[len(ordered) // 2], ordered[-1 - trimmed]
    # Measuring from the middle, in units of the range, keeps offsets and 1e200s from spoiling sums.
    unit = np.where(high > low, high - low, 1)
    reach = np.where(high > low, WILD, np.inf)
    count, total, squares = np.zeros((3, values.shape[1]))
    for rows in strips(values):
        strip = scaling.transform(values[rows]) - middle
        strip /= unit
        count += len(strip)
        if max(strip.max(), -strip.min()) > WILD:
            wild = np.abs(strip) > reach
            strip[wild] = 0
            count -= wild.sum(axis=0)
        total += strip.sum(axis=0)
        squares += np.einsum("ij,ij->j", strip, strip)
    mean = total / count
    deviation = np.sqrt((squares / count - mean**2).clip(0))
    return middle + unit * mean, np.where(deviation > 0, unit * deviation, 1)
