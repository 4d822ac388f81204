"""Every exported clusterer, curve fitter and ensemble regressor keeps scikit-learn's contract."""

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import adjusted_rand_score
from sklearn.utils.estimator_checks import check_estimator

import rpht_bench as rb

SEARCH = {"population": 8, "generations": 3}
CLUSTERERS = [
    rb.KMeansClusterer(restarts=2),
    rb.SOMClusterer(epochs=5),
    rb.HONClusterer(escapes=False),
    rb.ESOMClusterer(**SEARCH),
    rb.EHONClusterer(**SEARCH),
    rb.RecursiveSOMClusterer(**SEARCH),
    rb.RecursiveHONClusterer(**SEARCH),
    rb.ConsensusClusterer(partitions=5),
]
ENSEMBLES = [
    rb.BaggingRegressor(networks=2),
    rb.AdaBoostR2Regressor(networks=3),
    rb.OLARegressor(networks=2, generations=2),
    rb.MOLARegressor(networks=2, generations=2),
]
LINE = {"formula": "b1 + b2*x", "lower": [-5, -5], "upper": [5, 5], "max_evaluations": 200}
FITTERS = [
    rb.LIFitter(**LINE, population=10, column=0),
    rb.PHPFitter(**LINE, population=10, column=0),
    rb.RPHSFitter(**LINE, population=10, column=0),
    rb.LeastSquaresFitter(**LINE, starts=1, draws=5, column=0),
]


def name(learner):
    return type(learner).__name__


@pytest.mark.parametrize("learner", CLUSTERERS + ENSEMBLES + FITTERS, ids=name)
@pytest.mark.slow
def test_scikit_learns_checks_pass_without_exceptions(learner):
    results = check_estimator(learner, on_skip=None, on_fail=None)
    failed = {
        check["check_name"]: check["exception"] for check in results if check["status"] == "failed"
    }
    assert not failed
    assert sum(check["status"] == "passed" for check in results) >= 40


TIMESTAMP = 1.7e9


@pytest.mark.parametrize("clusterer", CLUSTERERS, ids=name)
def test_a_large_offset_changes_no_cluster(clusterer):
    X = np.random.default_rng(0).normal(size=(90, 2)) + 6 * (np.arange(90) % 2)[:, None]
    near, far = (clone(clusterer).fit_predict(X + offset) for offset in (0, TIMESTAMP))
    assert adjusted_rand_score(near, far) == adjusted_rand_score(near, np.arange(90) % 2) == 1


@pytest.mark.parametrize("ensemble", ENSEMBLES, ids=name)
def test_a_large_offset_changes_no_prediction(ensemble):
    X = np.random.default_rng(0).normal(size=(90, 2))
    y = np.sin(X[:, 0]) + X[:, 1]
    near, far = (
        clone(ensemble).fit(X + offset, y).predict(X + offset) for offset in (0, TIMESTAMP)
    )
    np.testing.assert_allclose(far, near, atol=1e-3)


@pytest.mark.parametrize("fitter", [rb.LIFitter, rb.PHPFitter, rb.RPHSFitter])
def test_a_narrow_peak_is_found_at_a_large_offset(fitter):
    x = np.linspace(0, 40, 200)
    box = {"lower": [0, TIMESTAMP], "upper": [2, TIMESTAMP + 40], "max_evaluations": 6000}
    fitted = fitter(formula="b1*exp(-(x - b2)**2)", **box)
    fitted.fit(x[:, None] + TIMESTAMP, np.exp(-((x - 7) ** 2)))
    assert fitted.coefficients_[0] - [0, TIMESTAMP] == pytest.approx([1, 7], abs=0.05)


@pytest.mark.parametrize("learner", [ENSEMBLES[0], FITTERS[0], rb.RPHSKernelRegressor()], ids=name)
@pytest.mark.parametrize(("value", "message"), [(None, "missing"), ("nan", "NaN"), (np.inf, "inf")])
def test_a_target_that_is_no_number_is_refused_among_objects_too(learner, value, message):
    with pytest.raises(ValueError, match=message):
        clone(learner).fit(np.eye(4), np.array([1, 2, value, 4], dtype=object))
