import numpy as np
import pytest
from sklearn.datasets import load_digits
from triptych.core.preparing import prepare
from triptych.core.reading import EXAMPLES


def test_digits_come_first_and_are_exactly_scikit_learns():
    dataset = prepare(next(iter(EXAMPLES.values())).load())
    np.testing.assert_array_equal(dataset.matrix.values, load_digits().data)
    assert (dataset.labels, dataset.picture) == (("Digit",), (8, 8))


@pytest.mark.parametrize("key", EXAMPLES)
def test_an_example_is_the_same_every_time(key):
    assert prepare(EXAMPLES[key].load()).matrix.key == prepare(EXAMPLES[key].load()).matrix.key


@pytest.mark.parametrize("key", ["noise", "unequal", "swiss_roll"])
def test_the_teaching_examples_keep_their_geometry(key):
    assert prepare(EXAMPLES[key].load()).scale == "none"
