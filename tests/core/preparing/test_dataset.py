import json
import subprocess
import sys
from dataclasses import asdict

import joblib
import numpy as np
import pytest
from triptych.core.errors import InputError
from triptych.core.preparing import Choices, prepare
from triptych.core.reading import ReadOptions
from triptych.core.reading.table import of_block


def test_a_dataset_works_from_a_read_only_file(body, rng, prepared, tmp_path):
    dataset = prepared(body | {"kind": rng.choice(["a", "b"], 200), "class": np.arange(200) % 3})
    joblib.dump(dataset, tmp_path / "dataset")
    loaded = joblib.load(tmp_path / "dataset", mmap_mode="r")
    assert loaded.columns == dataset.columns
    assert all(loaded.column(c.name).equals(dataset.column(c.name)) for c in dataset.columns)
    np.testing.assert_array_equal(loaded.originals(slice(5)), dataset.originals()[:5])
    assert prepare(loaded.table).matrix.key == dataset.matrix.key


def test_values_that_need_no_preparing_are_not_copied(rng):
    table = of_block("array", rng.standard_normal((100, 20), np.float32))
    assert prepare(table).matrix.values is table.numbers


@pytest.mark.parametrize(
    "kept", [Choices({"a": "id"}, "none", "cosine"), ReadOptions("s", transpose=True)]
)
def test_choices_survive_json(kept):
    assert type(kept)(**json.loads(json.dumps(asdict(kept)))) == kept


def test_an_unknown_scale_is_refused_with_those_on_offer():
    with pytest.raises(InputError, match="auto, none, standard"):
        Choices(scale="big")


def test_heavy_libraries_wait_until_a_file_needs_them():
    heavy = {"sklearn", "pandas", "anndata", "h5py", "numba"}
    script = f"import sys, triptych.core.preparing; sys.exit(bool({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
