"""Whether rows thin out between two sides, along one direction."""

from dataclasses import dataclass

import numpy as np

# Widths, as shares of the distance between the medians. Narrower windows find the chance holes
# along which t-SNE and UMAP tear a sheet.
WINDOWS = np.array([0.35, 0.5])
PLACES = np.linspace(0, 1, 41)
DEPTH = 0.3  # a gap holds at most this share of the rows that the sparser side holds
SURPRISE = 3.0  # and falls short of it by this many standard errors
STRAYS = 0.25  # with at most this share of a side's rows on the wrong side of it


@dataclass(frozen=True, eq=False)
class Valley:
    inside: np.ndarray  # positions of the members
    outside: np.ndarray
    place: float  # where rows are sparsest, between the two medians
    floor: int  # rows in a window there
    rim: int  # rows in a window on the sparser side

    @property
    def is_gap(self) -> bool:
        return self.strength >= 1

    @property
    def shift(self) -> float:
        """The distance between the medians, in robust standard deviations of the wider side."""
        low, middle, high = np.transpose(
            [np.quantile(side, [0.16, 0.5, 0.84]) for side in (self.inside, self.outside)]
        )
        return float((middle[0] - middle[1]) / max((high - low).max() / 2, 1e-12))

    @property
    def strays(self) -> float:
        """Rows on the wrong side, as a share of the smaller side."""
        wrong = np.sum(self.inside < self.place) + np.sum(self.outside > self.place)
        return float(wrong / min(len(self.inside), len(self.outside)))

    @property
    def strength(self) -> float:
        """The least satisfied of the three conditions for a gap, scaled so that 1 just passes."""
        drop = self.rim - self.floor
        return min(
            drop / max(self.rim, 1) / (1 - DEPTH),
            drop / np.sqrt(max(self.rim + self.floor, 1)) / SURPRISE,
            2 - self.strays / STRAYS,
        )


def deepest_valley(positions: np.ndarray, member: np.ndarray) -> Valley:
    """Slide windows of several widths from one side's median to the other's, counting all rows."""
    inside, outside = positions[member], positions[~member]
    start, end = np.median(outside), np.median(inside)
    places = start + PLACES * (end - start)
    reach = WINDOWS[:, None] * max(end - start, 0) / 2
    ordered = np.sort(positions)
    counts = ordered.searchsorted(places + reach, "right") - ordered.searchsorted(places - reach)
    highest = np.maximum.accumulate
    valleys = []
    for profile in counts:
        rims = np.minimum(highest(profile), highest(profile[::-1])[::-1])
        drops = (rims - profile) / np.sqrt(np.maximum(rims + profile, 1))
        deepest = np.flatnonzero(drops == drops.max())
        at = deepest[len(deepest) // 2]
        valleys.append(Valley(inside, outside, float(places[at]), int(profile[at]), int(rims[at])))
    return max(valleys, key=lambda valley: valley.strength)
