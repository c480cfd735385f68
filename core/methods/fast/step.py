"""What an optimiser yields."""

from typing import NamedTuple

import numpy as np


class Step(NamedTuple):
    progress: float
    points: np.ndarray  # the optimiser's own array, which the next step overwrites
    losses: tuple[tuple[int, float], ...] = ()
