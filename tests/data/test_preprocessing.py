import pickle

import numpy as np
import pandas as pd
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.splits import Split
from rpht_bench.tabular.preprocessor import make_preprocessor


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


def test_unencoded_parts_keep_their_gaps_and_category_numbers():
    data = Dataset("clustering", np.array([[2.0, 50], [nan, nan]]), None, ("a", "b"), (), (0,))
    rows = np.arange(2)
    assert_array_equal(prepare(Split(data, rows, rows, rows), "standard", False).test.X, data.X)


def test_very_many_categories_stay_within_the_limits(monkeypatch):
    train = [*range(300), 7, 7]
    assert prepared(train, [7], text=True).train.X.shape[1] == limits.MOST_CATEGORIES
    monkeypatch.setattr(limits, "MOST_ENCODED_CELLS", 700)
    assert prepared(train, [7, 8], text=True).test.X.tolist() == [[1, 0], [0, 1]]


FRAME = pd.DataFrame(
    {
        "size": [1.0, 2.0, nan, 9.0],
        "beds": pd.array([1, None, 3, 3], "Int64"),
        "seen": pd.to_datetime(["2024-03-01", "2023-04-02", None, "2024-03-01"]),
        "colour": ["red", "Red", None, "blue"],
        "ward": pd.Categorical([7, 7, 8, 8]),
        "ill": [True, False, True, True],
    }
)


def test_a_raw_frame_is_preprocessed_by_name():
    fitted = pickle.loads(pickle.dumps(clone(make_preprocessor("none")).fit(FRAME)))
    new = {"ill": [False], "ward": [8.0], "colour": ["green"], "seen": ["1 May 2020"]}
    new |= {"beds": [None], "size": [4], "other": ["x"]}
    numbers, colour, ward, ill = [4, 3, 2020, 5, 4], [0, 0, 0], [0, 1], [1, 0]
    assert fitted.transform(pd.DataFrame(new)).tolist() == [numbers + colour + ward + ill]
    assert fitted.transform(FRAME)[:, 5:8].tolist() == [[0, 1, 0], [0, 1, 0], [0, 0, 1], [1, 0, 0]]
    with pytest.raises(ValueError, match="no column ward"):
        fitted.transform(FRAME.drop(columns="ward"))


def test_a_frame_may_stay_unencoded():
    preprocessor = make_preprocessor(encode=False)
    assert_array_equal(preprocessor.fit_transform(FRAME)[2], [nan, 3, nan, nan, nan, nan, 1, 1])
    assert preprocessor.categorical_ == (5, 6, 7)


def test_a_frame_and_a_split_are_preprocessed_alike(read):
    rows = [f"{n * n if n % 5 else ''},{('x', 'y', '')[n % 3]},{'ab'[n % 2]}" for n in range(20)]
    data = read(["size,mark,kind", *rows, "1e9,z,a"])
    split = Split(data, np.arange(5, 21), np.arange(0), np.arange(5))
    frame = data.frame()
    expected = make_preprocessor().fit(frame.iloc[split.train]).transform(frame.iloc[split.test])
    assert_array_equal(prepare(split, "standard").test.X, expected)


def test_an_array_is_preprocessed_by_position():
    assert make_preprocessor("minmax").fit([[0, 1], [2, 5]]).transform([[1, 2]]).tolist() == [
        [0.5, 0.25]
    ]
