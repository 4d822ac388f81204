import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Split


def prepared(train, test, scaling="none", text=False):
    """One column, whose test values serve for validation too."""
    X = np.array([*train, *test, *test], float)[:, None]
    data = Dataset("clustering", X, None, ("x",), text_features=(0,) * text)
    rows = np.split(np.arange(len(X)), [len(train), len(train) + len(test)])
    return prepare(Split(data, *rows), scaling)


@pytest.mark.parametrize(("scaling", "expected"), [("standard", 4), ("minmax", 2.5), ("none", 11)])
def test_the_training_part_sets_the_scale(scaling, expected):
    parts = prepared([1, 5], [11], scaling)
    assert_allclose([parts.validation.X, parts.test.X], [[[expected]]] * 2)


@pytest.mark.parametrize("scaling", ["standard", "minmax", "none"])
@pytest.mark.parametrize("text", [False, True])
def test_other_rows_do_not_change_the_training_part(scaling, text):
    one, other = (prepared([0, 1, 1, nan], test, scaling, text) for test in ([0] * 5, [7, nan]))
    assert_array_equal(one.train.X, other.train.X)


def test_a_gap_becomes_the_training_median():
    parts = prepared([1, 2, 9, nan], [nan, 100, 100])
    assert (parts.train.X[3, 0], parts.test.X[0, 0]) == (2, 2)


def test_a_gap_is_a_category_of_its_own_and_an_unseen_one_is_none():
    parts = prepared([0, 2, nan], [0, nan, 1], text=True)
    assert parts.test.X.tolist() == [[1, 0, 0], [0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize("train", [[0.1, 0.1, 0.1], [nan, nan]])
@pytest.mark.parametrize("scaling", ["standard", "minmax"])
def test_a_column_that_training_cannot_learn_from_is_zero(train, scaling):
    assert prepared(train, [5], scaling).test.X.tolist() == [[0]]
