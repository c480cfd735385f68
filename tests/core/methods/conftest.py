from collections import deque

import numpy as np
import pytest
from sklearn.datasets import load_digits
from triptych.core.matrix import Matrix
from triptych.core.memo import MemoryMemo, key_of
from triptych.core.methods import METHODS, draw, resolve, use_threads
from triptych.core.methods.threads import thread_count


@pytest.fixture(scope="session")
def matrix_of():
    return lambda values, metric="euclidean": Matrix(values, key_of(values), metric)


@pytest.fixture(scope="session")
def snapshots(matrix_of):
    def run(name, values, memo=None, **given):
        matrix, method = matrix_of(values), METHODS[name]
        return draw(method, resolve(method, given, matrix), matrix, memo or MemoryMemo())

    return run


@pytest.fixture(scope="session")
def map_of(snapshots):
    return lambda *arguments, **given: deque(snapshots(*arguments, **given), 1)[0].points


@pytest.fixture(scope="session")
def digits():
    return load_digits(return_X_y=True)


@pytest.fixture(scope="session")
def blobs():
    def make(rows, features=10, groups=3):
        rng = np.random.default_rng(0)
        labels = np.arange(rows) * groups // rows
        centres = rng.normal(0, 5, (groups, features))
        return centres[labels] + rng.normal(size=(rows, features)), labels

    return make


@pytest.fixture
def threads():
    usual = thread_count()
    yield use_threads
    use_threads(usual)
