"""Sweeps: which settings to try, and which of them to suggest."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from .analysis.scores import Scores
from .errors import InputError
from .matrix import Matrix
from .methods import Method, Setting, resolve

CELLS = 9
NEAR_BEST = 0.01
RULE = (
    f"Of the maps within {NEAR_BEST} of the most neighbours kept, "
    "the one whose distances are truest."
)


def sliders(method: Method) -> list[Setting]:
    return [setting for setting in method.settings if setting.slider]


def variations(
    method: Method, given: Mapping[str, Any], matrix: Matrix, seeds: bool
) -> list[dict[str, Any]]:
    """Changes to `given`: a grid over the method's sliders, or else over seeds."""
    if not (swept := sliders(method)):
        raise InputError(f"{method.title} has no setting to sweep, and no seed.")
    if seeds:
        return [{"seed": seed} for seed in (42, *range(1, CELLS))]
    count = round(CELLS ** (1 / len(swept)))
    distinct = {}
    for values in product(*(_around_default(setting, count) for setting in swept)):
        asked = {setting.name: value for setting, value in zip(swept, values, strict=True)}
        used = resolve(method, {**given, **asked}, matrix)  # a small table caps several alike
        distinct[tuple(used.values())] = {name: used[name] for name in asked}
    return list(distinct.values())


def described(method: Method, variation: Mapping[str, Any]) -> str:
    labels = {setting.name: setting.label for setting in method.settings}
    words = (f"{labels[name].lower()} {value:.3g}" for name, value in variation.items())
    return ", ".join(words).capitalize()


def suggested(scores: Sequence[Scores]) -> int:
    enough = max(each.neighbours_kept for each in scores) - NEAR_BEST
    good = [index for index, each in enumerate(scores) if each.neighbours_kept >= enough]
    return max(good, key=lambda index: scores[index].distance_correlation)


def _around_default(setting: Setting, count: int) -> list[float]:
    """Even ratios below the default and above it, on the slider's own steps."""
    assert setting.slider
    assert isinstance(setting.default, int | float)
    (low, high, step), middle, reach = setting.slider, setting.default, 1.5 + count / 2
    below = np.geomspace(max(low, middle / reach), middle, count // 2 + 1)
    above = np.geomspace(middle, min(high, middle * reach), count // 2 + 1)
    return [round(round(value / step) * step, 6) for value in (*below, *above[1:])]
