import numpy as np
import pytest
from triptych.core.errors import InputError
from triptych.core.matrix import Matrix
from triptych.core.methods import METHODS
from triptych.core.sweeps import variations


def perplexities(rows):
    grid = variations(METHODS["tsne"], {}, Matrix(np.zeros((rows, 4)), "zeros"), seeds=False)
    return [each["perplexity"] for each in grid]


def test_a_sweep_runs_from_detail_to_the_whole_through_the_default():
    assert perplexities(2000)[::4] == [5, 30, 100]


def test_a_small_table_is_not_swept_over_settings_that_are_capped_alike():
    assert len(set(perplexities(40))) == len(perplexities(40)) < 9


def test_pca_has_nothing_to_sweep():
    with pytest.raises(InputError, match="PCA"):
        variations(METHODS["pca"], {}, Matrix(np.zeros((9, 4)), "zeros"), seeds=True)
