import numpy as np
import pytest
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.svm import SVC

from rpht_bench.errors import ParameterError
from rpht_bench.experiment.peers import TunedSVC


@pytest.mark.parametrize("seed", range(3))
def test_it_picks_as_a_grid_search_does_and_does_not_refit(seed):
    X, y = make_moons(300, noise=0.25, random_state=seed)
    X = X.astype(np.float32)
    grid = {"C": [10, 100], "gamma": [0.125, 0.5, 1.5]}
    search = GridSearchCV(SVC(), grid, cv=PredefinedSplit([-1] * 200 + [0] * 100)).fit(X, y)
    expected = SVC(**search.best_params_).fit(X[:200], y[:200])
    tuned = TunedSVC().fit(X[:200], y[:200], X[200:], y[200:])
    assert np.array_equal(tuned.machine_.dual_coef_, expected.dual_coef_)
    assert np.array_equal(tuned.predict(X), expected.predict(X))


@pytest.mark.parametrize("y", [["a", "b"], ["a", "a"]])
def test_two_rows_are_enough(y):
    assert TunedSVC().fit(np.eye(2), y).predict(np.eye(2)).tolist() == y


def test_an_empty_grid_is_refused():
    with pytest.raises(ParameterError, match="gamma must list at least one value"):
        TunedSVC(gamma=[]).check_params()
