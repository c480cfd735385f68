"""The data that the engine is measured on."""

import gzip
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse
from triptych.core.matrix import Metric, Values

Labelled = tuple[Values, np.ndarray | None]

FASHION = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))


@dataclass(frozen=True)
class Case:
    load: Callable[[], Labelled]
    target: float = 3  # the speed-up over the peer that counts as met
    metric: Metric = "euclidean"
    dims: int = 2


def data_file(name: str) -> Path:
    folder = os.environ.get("BENCHMARK_DATA")
    if folder is None:
        raise FileNotFoundError(f"set BENCHMARK_DATA to a folder that holds {name}")
    return Path(folder, name)


def digits() -> Labelled:
    from sklearn.datasets import load_digits

    return load_digits(return_X_y=True)


def fashion_raw(rows: int) -> Labelled:
    """Fashion-MNIST (Xiao, Rasul and Vollgraf, 2017): the training images, then the test images."""

    def column(name: str, header_bytes: int) -> np.ndarray:
        files = [FASHION / f"{split}-{name}-ubyte.gz" for split in ("train", "t10k")]
        body = b"".join(gzip.decompress(file.read_bytes())[header_bytes:] for file in files)
        return np.frombuffer(body, np.uint8)

    return column("images-idx3", 16).reshape(-1, 28 * 28)[:rows], column("labels-idx1", 8)[:rows]


def fashion(rows: int) -> Labelled:
    from sklearn.decomposition import PCA

    pixels, labels = fashion_raw(70_000)
    assert labels is not None
    return PCA(50, random_state=0).fit_transform(pixels.astype(np.float32))[:rows], labels[:rows]


def fashion_blends(rows: int) -> Labelled:
    """Any number of distinct rows: each is an image moved towards two others of its class."""
    images, labels = fashion(70_000)
    assert labels is not None
    rng = np.random.default_rng(0)
    by_class = np.argsort(labels, kind="stable").reshape(10, -1)
    kinds = rng.integers(10, size=rows)
    shares = rng.dirichlet((4, 1, 1), rows).astype(np.float32)
    picks = by_class[kinds, rng.integers(by_class.shape[1], size=(3, rows))]
    return sum(shares[:, [part]] * images[picks[part]] for part in range(3)), kinds


def blends_table(rows: int) -> pl.DataFrame:
    values, labels = fashion_blends(rows)
    return pl.DataFrame(np.asarray(values, np.float32)).with_columns(kind=labels)


def wine() -> Labelled:
    """Wine Quality (Cortez and others, 2009), standardised and labelled by colour."""
    files = [data_file(f"winequality-{colour}.csv") for colour in ("red", "white")]
    tables = [pl.read_csv(file, separator=";", infer_schema_length=None) for file in files]
    values = np.vstack([table.drop("quality").to_numpy() for table in tables])
    labels = np.repeat([0, 1], [len(table) for table in tables])
    return (values - values.mean(0)) / values.std(0), labels


def mammoth() -> Labelled:
    """A smooth surface: 10,000 points of the Smithsonian's scan of a mammoth."""
    return np.array(json.loads(data_file("mammoth_3d.json").read_text())), None


def sentences() -> Labelled:
    """all-MiniLM-L6-v2 vectors of 1,000 film descriptions."""
    return np.load(data_file("movie_embeddings.npy")), None


def gaussians() -> Labelled:
    """Eight overlapping groups, each as full of directions as noise is."""
    rng = np.random.default_rng(0)
    labels = rng.integers(8, size=20_000)
    return rng.normal(0, 0.6, (8, 40))[labels] + rng.normal(size=(len(labels), 40)), labels


def sparse_counts() -> Labelled:
    """Logarithms of Poisson counts for 10,000 cells of 12 kinds, about 7% of them not zero."""
    rng = np.random.default_rng(0)
    labels = rng.integers(12, size=10_000)
    states = rng.normal(size=(12, 10))[labels] + rng.normal(0, 0.5, (len(labels), 10))
    rates = np.exp(rng.normal(-3.6, 1.2, 2000) + states @ rng.normal(0, 0.25, (10, 2000)))
    return sparse.csr_array(np.log1p(rng.poisson(rates))), labels


CASES = {
    "digits": Case(digits),
    "fashion-10k": Case(partial(fashion, 10_000), target=5),
    "fashion-70k": Case(partial(fashion, 70_000), target=5),
    "raw-10k": Case(partial(fashion_raw, 10_000), target=5),
    "raw-70k": Case(partial(fashion_raw, 70_000), target=5),
    "wine": Case(wine),
    "mammoth": Case(mammoth),
    "sentences": Case(sentences, metric="cosine"),
    "gaussians": Case(gaussians),
    "counts": Case(sparse_counts, metric="cosine"),
    "3d-10k": Case(partial(fashion, 10_000), target=1, dims=3),
}
SCALING = {
    "blends-100k": Case(partial(fashion_blends, 100_000)),
    "blends-1m": Case(partial(fashion_blends, 1_000_000)),
}
