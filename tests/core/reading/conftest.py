import numpy as np
import polars as pl
import pytest
from triptych.core.preparing import prepare
from triptych.core.reading import ReadOptions, read


@pytest.fixture
def plants():
    """Forty rows of what most tables hold: an id, measurements in unlike units, and a class."""
    rng = np.random.default_rng(3)
    return pl.DataFrame(
        {
            "plant": [f"p{number:02}" for number in range(40)],
            "height": rng.normal(170, 30, 40).round(1),
            "mass": rng.normal(2500, 700, 40).round(2),
            "tilt": rng.normal(0, 2, 40).round(3),
            "kind": rng.choice(["fern", "moss", "pâquerette"], 40),
        }
    )


@pytest.fixture
def save(tmp_path):
    def write(content, name="table.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def opened():
    return lambda *paths, **options: prepare(read(paths, ReadOptions(**options)))


@pytest.fixture
def holds_plants(plants):
    def check(dataset):
        expected = plants.select("height", "mass", "tilt").to_numpy()
        np.testing.assert_allclose(dataset.originals(), expected, rtol=1e-12)
        assert dataset.table_rows == len(plants)
        assert dataset.column(dataset.labels[0]).to_list() == plants["kind"].to_list()

    return check
