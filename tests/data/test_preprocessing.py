import pickle
from dataclasses import replace

import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, LogisticRegression

from rpht_bench.data import limits
from rpht_bench.data.dataset import Dataset
from rpht_bench.data.preprocessing import prepare
from rpht_bench.data.preprocessor import Preprocessor
from rpht_bench.data.splits import Folds, Split


def prepared(train, test, scaling="none", text=False):
    """One column, whose test values serve for validation too."""
    X = np.array([*train, *test, *test], float)[:, None]
    data = Dataset("clustering", X, None, ("x",), categories={0: tuple("abcdefgh")} if text else {})
    rows = np.split(np.arange(len(X)), [len(train), len(train) + len(test)])
    return prepare(Split(data, *rows), scaling)


@pytest.mark.parametrize(("scaling", "expected"), [("standard", 4), ("minmax", 2.5), ("none", 11)])
def test_the_training_set_sets_the_scale(scaling, expected):
    sets = prepared([1, 5], [11], scaling)
    assert_allclose([sets.validation.X, sets.test.X], [[[expected]]] * 2)


@pytest.mark.parametrize("scaling", ["standard", "minmax", "none"])
@pytest.mark.parametrize("text", [False, True])
def test_other_rows_do_not_change_the_training_set(scaling, text):
    one, other = (prepared([0, 1, 1, nan], test, scaling, text) for test in ([0] * 5, [7, nan]))
    assert_array_equal(one.train.X, other.train.X)


def test_a_missing_number_becomes_the_training_median_and_is_marked():
    sets = prepared([1, 2, 9, nan], [nan, 100, 100])
    assert sets.train.X.tolist() == [[1, 0], [2, 0], [9, 0], [2, 1]]
    assert sets.test.X[:2].tolist() == [[2, 1], [100, 0]]


def test_a_missing_value_is_a_category_of_its_own_and_an_unseen_one_is_none():
    sets = prepared([0, 2, nan], [0, nan, 1], text=True)
    assert sets.test.X.tolist() == [[1, 0, 0], [0, 0, 1], [0, 0, 0]]


@pytest.mark.parametrize("train", [[0.1, 0.1, 0.1], [nan, nan]])
@pytest.mark.parametrize("scaling", ["standard", "minmax"])
def test_a_column_that_training_cannot_learn_from_is_zero(train, scaling):
    assert prepared(train, [5], scaling).test.X[0, 0] == 0


def test_unencoded_sets_keep_their_missing_values_and_category_numbers():
    X = np.array([[2.0, 50], [nan, nan]])
    data = Dataset("clustering", X, None, ("a", "b"), categories={0: ("p", "q", "r")})
    rows = np.arange(2)
    assert_array_equal(prepare(Split(data, rows, rows, rows), "standard", False).test.X, data.X)


def test_no_value_is_clipped():
    sets = prepared([*range(40), 5000], [1e6])
    assert (sets.train.X.max(), sets.test.X.max()) == (5000, 1e6)


def towns(task, target, count=300, rows=3000):
    """`target` makes y from each row's town effect, its feature x, and noise."""
    rng = np.random.default_rng(0)
    town, x = rng.permutation(rows) % count, rng.normal(size=rows)
    y = target(rng.normal(size=count)[town], x, rng.normal(size=rows))
    classes = tuple(map(str, np.unique(y))) if task == "classification" else ()
    names = {0: tuple(map(str, range(count)))}
    X = np.column_stack([town, x])
    return Dataset(task, X, y, ("town", "x"), classes, categories=names)


def first_fold(data):
    return prepare(Folds().split(data, 0, 0, 0), "standard")


@pytest.mark.parametrize("slope", [1, 30])
def test_many_categories_keep_their_information_for_regression(slope):
    sets = first_fold(towns("regression", lambda town, x, noise: 10 * town + slope * x + noise))
    predicted = LinearRegression().fit(sets.train.X, sets.train.y).predict(sets.test.X)
    assert np.mean((predicted - sets.test.y) ** 2) < 2.5  # of a variance of 100 between towns
    assert sets.train.X.shape[1] == 2


@pytest.mark.parametrize("edges", [[0], [-0.5, 0.5]])
def test_many_categories_keep_their_information_for_classification(edges):
    sets = first_fold(towns("classification", lambda town, x, noise: np.digitize(town, edges)))
    model = LogisticRegression().fit(sets.train.X, sets.train.y)
    assert model.score(sets.test.X, sets.test.y) > 0.98


def test_a_training_row_is_not_encoded_by_its_own_target():
    sets = first_fold(towns("regression", lambda town, x, noise: noise, count=1000))
    assert abs(np.corrcoef(sets.train.X[:, -1], sets.train.y)[0, 1]) < 0.1


def test_only_training_targets_affect_the_encoding():
    data = towns("regression", lambda town, x, noise: town + noise)
    split = Folds().split(data, 0, 0, 0)
    other = replace(data, y=np.where(np.isin(np.arange(len(data)), split.train), data.y, 99))
    assert_array_equal(first_fold(data).test.X, first_fold(other).test.X)


def test_clustering_pools_rare_categories_and_ignores_the_labels(monkeypatch):
    data = towns("clustering", lambda town, x, noise: town > 0)
    assert first_fold(data).train.X.shape[1] == 1 + limits.MAX_CATEGORIES
    monkeypatch.setattr(limits, "MAX_ENCODED_CELLS", 5 * len(data))
    assert first_fold(data).train.X.shape[1] == 5


def test_a_pickled_preprocessor_prepares_new_rows_as_the_run_did():
    data = towns("regression", lambda town, x, noise: town + noise)
    data.X[::7, 1] = nan
    sets = first_fold(data)
    train, test = sets.split.train, sets.split.test
    fitted = clone(Preprocessor.for_dataset(data)).fit(data.X[train], data.y[train])
    assert_array_equal(pickle.loads(pickle.dumps(fitted)).transform(data.X[test]), sets.test.X)
    assert np.isfinite(fitted.transform(np.array([[300, nan], [nan, 0]]))).all()
