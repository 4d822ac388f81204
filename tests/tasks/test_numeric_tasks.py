"""The curve and regression tasks."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from rpht_bench.data.nist import certified_curve
from rpht_bench.data.preprocessing import prepare
from rpht_bench.learners.curves.least_squares import LeastSquaresFitter
from rpht_bench.learners.regression.mola import MOLARegressor
from rpht_bench.tasks.curve import TASK as CURVE
from rpht_bench.tasks.regression import TASK as REGRESSION


def answering(predict):
    return SimpleNamespace(fit=lambda X, y: None, predict=predict)


@pytest.fixture(scope="module")
def gauss(sets_of):
    return sets_of("gauss1")


def test_the_certified_curve_scores_the_noise_ceiling(gauss, evaluate):
    oracle = answering(lambda X: certified_curve(gauss.split.data, X[:, 0])[:, None])
    scores = evaluate(CURVE, oracle, gauss)
    assert scores["accuracy"] == scores["noise_ceiling"] == pytest.approx(0.955, abs=0.04)
    assert scores["rmse_over_sigma"] == pytest.approx(1, abs=0.15)
    assert "recursions" not in scores


def test_least_squares_nears_the_ceiling_from_what_it_is_given(gauss, evaluate):
    scores = evaluate(CURVE, LeastSquaresFitter(**CURVE.given_params(gauss.split.data)), gauss)
    assert scores["accuracy"] > scores["noise_ceiling"] - 0.03
    assert scores["train_rmse_over_sigma"] == pytest.approx(1, abs=0.15)
    assert 0 < scores["evaluations_to_fit"] < scores["evaluations"]
    assert set(CURVE.columns) <= set(scores)


def test_a_pole_at_a_test_point_is_one_miss(gauss, evaluate):
    scores = evaluate(
        CURVE,
        answering(lambda X: np.append(np.nan, gauss.test.y[1:]) if len(X) == 125 else X),
        gauss,
    )
    assert scores["accuracy"] == pytest.approx(124 / 125)
    assert "rmse" not in scores


def test_mse_is_in_the_targets_units(sets_of, evaluate):
    sets = sets_of("ozone", "standard")
    scores = evaluate(REGRESSION, answering(lambda X: sets.test.y[:, None] + 3), sets)
    expected = {"mse": 9, "rmse": 3, "mae": 3, "r2": 1 - 9 / sets.test.y.var()}
    assert {name: scores[name] for name in expected} == pytest.approx(expected)
    assert "networks" not in scores


def test_mola_is_handed_the_generating_clusters(sets_of, evaluate):
    sets, mola = sets_of("sine-clusters"), MOLARegressor(partition="given")
    assert evaluate(REGRESSION, mola, sets)["networks"] == 4
    np.testing.assert_array_equal(mola.clusters_, sets.split.data.groups[:320])


@pytest.mark.parametrize("known_surface", [True, False])
def test_the_mesh_is_in_the_datas_units_whatever_the_scaling(known_surface, sets_of, evaluate):
    split = sets_of("sine-clusters").split
    data = replace(
        split.data, y=split.data.X @ [1, 2], given=split.data.given if known_surface else {}
    )
    sets, plane = prepare(replace(split, data=data), "standard"), LinearRegression()
    evaluate(REGRESSION, plane, sets)
    mesh = REGRESSION.learner_plot_data(plane, sets, {})["mesh"]
    x1, x2 = np.meshgrid(*mesh["axes"])
    np.testing.assert_allclose(mesh["fitted"], x1 + 2 * x2, atol=1e-3)
    assert (mesh["true"] is not None) == known_surface
