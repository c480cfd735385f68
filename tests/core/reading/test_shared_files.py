"""Real files, which may not be redistributed and so are kept beside the repository."""

import csv
from pathlib import Path

import numpy as np
import pytest

FOLDER = Path(__file__).parents[4] / "shared" / "data"
pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="there is no ../shared/data")

# For each file: rows without a place, features set aside, scale, metric and the first label.
READINGS = {
    "winequality-red.csv": (0, 0, "standard", "euclidean", "quality"),
    "winequality-white.csv": (0, 0, "standard", "euclidean", "quality"),
    "mammoth_3d.json": (0, 0, "none", "euclidean", None),
    "dentategyrus_100obs.h5ad": (0, 2862, "counts", "euclidean", "Total counts"),
    "10x_v3_mtx/": (0, 306, "counts", "euclidean", "Total counts"),
    "filtered_feature_bc_matrix.h5": (0, 306, "counts", "euclidean", "Total counts"),
    "projector_bbc/": (0, 0, "none", "cosine", None),
    "test_glove.txt": (0, 0, "none", "cosine", None),
    "neuroregistry_embeddings.parquet": (0, 0, "none", "cosine", None),
    "muse_embeddings.parquet": (0, 0, "none", "cosine", "genre"),
    "penguins-raw.csv": (2, 0, "standard", "euclidean", "Species"),
    "nki.csv": (0, 0, "none", "euclidean", "Treatment"),
    "pbmc_raw.txt": (0, 0, "counts", "euclidean", "Total counts"),
    "ozone.txt": (10, 0, "standard", "euclidean", "vent"),
    "breast-cancer-wisconsin.data": (0, 0, "none", "euclidean", "Column 11"),
    "kaggle_breast_cancer_data.csv": (0, 0, "standard", "euclidean", "diagnosis"),
    "AirQualityUCI.csv": (31, 1, "standard", "euclidean", None),
    "API_SP.DYN.TFRT.IN_DS2_en_csv_v2.csv": (10, 0, "none", "euclidean", None),
    "BreastTissue.xlsx": (0, 0, "log", "euclidean", "Class"),
    "Data_Cortex_Nuclear.xls": (0, 0, "standard", "euclidean", "class"),
    "diagnosis.data": (0, -6, "standard", "euclidean", "Column 8"),  # six are encoded
    "ecoli.data": (0, 0, "none", "euclidean", "Column 9"),
    "world-data-2023.csv": (0, 0, "log", "euclidean", "Official language"),
    "segment.arff": (0, 1, "log", "euclidean", "class"),
    "FCS_3.0_Fortessa_PBS_Specimen_001_A1_A01.fcs": (0, 0, "arcsinh", "euclidean", None),
    "movie_embeddings.npy": (0, 0, "none", "cosine", None),
}


@pytest.mark.parametrize("name", READINGS)
def test_a_real_file_is_read_as_its_source_describes_it(name, opened):
    with (FOLDER / "SOURCES.tsv").open(encoding="utf-8") as file:
        source = next(row for row in csv.DictReader(file, delimiter="\t") if row["file"] == name)
    dataset = opened(FOLDER / name)
    assert dataset.table_rows == int(source["rows"])
    assert READINGS[name] == (
        dataset.table_rows - dataset.matrix.rows,
        int(source["features"]) - len(dataset.features),
        dataset.scale,
        dataset.matrix.metric,
        next(iter(dataset.labels), None),
    )
    assert np.isfinite(dataset.matrix.values).all()


def test_red_and_white_wine_stack(opened):
    dataset = opened(FOLDER / "winequality-red.csv", FOLDER / "winequality-white.csv")
    assert dataset.matrix.values.shape == (6497, 11)
    assert dict(dataset.column(dataset.labels[0]).value_counts().rows()) == {
        "red": 1599,
        "white": 4898,
    }
