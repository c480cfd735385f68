"""Time the analysis, or measure how often the verdict is right. The tables are in docs/trust.md.

python -m benchmarks.analysis timings
python -m benchmarks.analysis calibration
"""

import argparse
import time
from collections import Counter
from collections.abc import Callable

import numpy as np
from scipy.spatial import KDTree
from sklearn.datasets import load_digits
from threadpoolctl import threadpool_limits
from triptych.core.analysis.contrast import contrast
from triptych.core.analysis.distortion import company, reliability
from triptych.core.analysis.scores import score
from triptych.core.analysis.survey import survey
from triptych.core.analysis.verdict import judge
from triptych.core.memo import MemoryMemo
from triptych.core.preparing import Choices, prepare
from triptych.core.reading import Table

from tests.core.analysis.calibration import map_of, matrix_of, on_patches, on_planted
from tests.core.analysis.clouds import CLOUDS

from .table import print_row

ANSWERS = ("separate", "unclear", "not_separate")


def timings(rng: np.random.Generator) -> None:
    digits, digit = load_digits(return_X_y=True)
    survey(matrix_of(digits), "euclidean", digits[:, 20:22])  # imports are not timed
    columns = {"digits": _time_all(digits, digit, map_of(digits, "tsne", {}))}
    for rows in (70_000, 1_000_000):
        group = rng.integers(10, size=rows)
        values = rng.standard_normal((rows, 50), np.float32)
        values[:, 0] += 10 * (group % 4)
        values[:, 1] += 10 * (group // 4)
        columns[f"{rows:,} × 50"] = _time_all(values, group, values[:, :2])
    print_row("seconds", *columns)
    for step in columns["digits"]:
        print_row(step, *(f"{column[step]:.3f}" for column in columns.values()))


def calibration(rng: np.random.Generator) -> None:
    print_row("patches of", "trials", *ANSWERS)
    for cloud in CLOUDS:
        for name, shapes in (
            ("3–8", [(450, 3), (1300, 3), (900, 8), (3500, 4)]),
            ("30–400", [(600, 30), (2500, 120), (700, 400)]),
        ):
            found = [on_patches(rng, cloud, shape, each=4) for shape in shapes]
            _shares(f"{cloud}, {name} columns", found)
    print_row("planted", "trials", *ANSWERS)
    for size, deviations in ((40, 6), (200, 6), (12, 6), (40, 4), (200, 3)):
        for columns in (2, 7, 30, 200, 1000):
            found = [
                on_planted(rng, "gaussian", (rows, columns), size, deviations, trials=20)
                for rows in (500, 1500, 4000)
            ]
            _shares(f"{size} rows at {deviations} s.d., {columns} columns", found)
    for cloud in CLOUDS:
        found = [on_planted(rng, cloud, (1200, d), 40, 6, trials=20) for d in (3, 15, 120)]
        _shares(f"40 rows at 6 s.d. from {cloud}", found)


def _time_all(values: np.ndarray, group: np.ndarray, points: np.ndarray) -> dict[str, float]:
    names = tuple(f"x{index}" for index in range(values.shape[1]))
    dataset = prepare(Table("benchmark", names, values, names), Choices(scale="none"))
    matrix, memo, rows = matrix_of(values), MemoryMemo(), np.flatnonzero(group == 0)
    neighbours = KDTree(points).query(points, 16)[1][:, 1:]  # any will do for timing
    steps: dict[str, Callable[[], object]] = {
        "score the first map": lambda: score(matrix, "euclidean", points, group, memo),
        "score another": lambda: score(matrix, "euclidean", points, group, memo),
        "reliability of every row": lambda: reliability(points, neighbours),
        "distances from one row": lambda: company(matrix, "euclidean", 0),
        "verdict on a tenth of the rows": lambda: judge(matrix, "euclidean", rows),
        "verdict on 100 rows": lambda: judge(matrix, "euclidean", rows[:100]),
        "survey": lambda: survey(matrix, "euclidean", points),
        "contrast": lambda: contrast(dataset, rows),
    }
    return {name: _seconds(step) for name, step in steps.items()}


def _seconds(step: Callable[[], object]) -> float:
    """Processor time, which on one thread is the wait on an idle machine."""
    start = time.process_time()
    step()
    return time.process_time() - start


def _shares(name: str, found: list[Counter[str]]) -> None:
    answers = sum(found, Counter[str]())
    print_row(
        name, answers.total(), *(f"{answers[each] / answers.total():.1%}" for each in ANSWERS)
    )


if __name__ == "__main__":
    parts = {"timings": timings, "calibration": calibration}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--seed", type=int, default=707)
    arguments = parser.parse_args()
    with threadpool_limits(1):
        parts[arguments.part](np.random.default_rng(arguments.seed))
