import numpy as np
import polars as pl
import pytest
from triptych.core.preparing import Choices, prepare
from triptych.core.reading import read


@pytest.fixture
def rng():
    return np.random.default_rng(11)


@pytest.fixture
def body(rng):
    """Three measurements in unlike units, for 200 rows."""
    return {
        "height": rng.normal(170, 10, 200).round(1),
        "pressure": rng.normal(3, 0.2, 200).round(3),
        "glucose": rng.normal(900, 100, 200).round(1),
    }


@pytest.fixture
def prepared(tmp_path):
    """Columns, or a bare array, by way of a CSV file."""

    def run(data, header=True, **choices):
        bare = isinstance(data, np.ndarray)
        frame = pl.DataFrame(data, orient="row") if bare else pl.DataFrame(data)
        frame.write_csv(tmp_path / "table.csv", include_header=header and not bare)
        return prepare(read([tmp_path / "table.csv"]), Choices(**choices))

    return run
