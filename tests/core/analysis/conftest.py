import numpy as np
import pytest
from triptych.core.matrix import Matrix
from triptych.core.preparing import Dataset
from triptych.core.reading.table import Table, Verdict


@pytest.fixture
def dataset_of():
    """Numbers named f0, f1… and any labels, after a first row that has no place on the map."""

    def build(numbers, scale="standard", **labels):
        rows = numbers.shape[0]
        names = tuple(f"f{index}" for index in range(numbers.shape[1]))
        with_unplaced = np.r_[-1, :rows] % rows
        text = {name: series.gather(with_unplaced) for name, series in labels.items()}
        return Dataset(
            table=Table("test", (*names, *text), numbers[with_unplaced], names, text),
            verdicts=dict.fromkeys(text, Verdict("label", "Text.", category=True)),
            matrix=Matrix(np.zeros((rows, 1)), "unused"),
            placed=np.arange(rows) + 1,
            features=names,
            matrix_features=("PC1",),
            labels=tuple(text),
            ids=(),
            derived={},
            measures=(),
            scale=scale,
            summary="",
            notes=(),
        )

    return build


@pytest.fixture
def rng():
    return np.random.default_rng(2718)
