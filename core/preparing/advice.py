"""Chooses the scaling and the distance that an expert would for these features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..matrix import Metric
from ..reading.table import Table
from . import kinds
from .profile import Profile


@dataclass(frozen=True)
class Advice:
    scale: str
    because: str  # completes "The features …"
    metric: Metric = "euclidean"


def advise(table: Table, names: Sequence[str], profile: Profile, encoded: bool) -> Advice:
    """`profile` leaves out encoded categories; `encoded` says whether there are any."""
    if not profile.width:
        return Advice("none", "are all categories")
    if not 1e-100 < np.nanmax(np.abs([profile.low, profile.high])) < 1e100:
        return Advice("standard", "are too large or too small to be squared")
    if table.picture or kinds.are_pixels(names, profile):
        return Advice("none", "are pixels")
    if kinds.are_cytometry(table, names, profile):
        return Advice("arcsinh", "are cytometry channels")
    if kinds.are_counts(table, profile):
        return Advice("counts", "are raw counts")
    if table.kind == "genes" and profile.width >= kinds.WIDE:
        return Advice("expression", "are gene expression that is already normalised")
    if table.kind == "coordinates":
        return Advice("none", "are coordinates")
    if kinds.are_vectors(table, names, profile):
        return Advice("none", "are embedding vectors", "cosine")
    wide_ranging = kinds.span_magnitudes(profile)
    if wide_ranging.mean() > 0.5:
        return Advice("log", "span orders of magnitude")
    if not encoded and (table.kind == "vectors" or kinds.share_a_unit(names, profile)):
        return Advice("none", "appear to share one unit")
    return Advice("log" if wide_ranging.any() else "standard", "appear to be in unlike units")
