"""Blending and calibration."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import softmax

from rpht_bench.learners.plus.targets import Classes, Quantities, Rows


def rows_of(y, weights=None):
    return Rows(y, y, np.ones(len(y)) if weights is None else weights)


def test_brier_by_hand():
    rows = rows_of(np.eye(2), np.array([1, 2]))
    assert rows.squared_error(np.array([[0.8, 0.2], [0.5, 0.5]])) == pytest.approx(1.08)


@pytest.mark.parametrize("seed", range(3))
def test_the_weights_of_numbers_match_a_general_constrained_solver(seed):
    rng = np.random.default_rng(seed)
    rows = rows_of(rng.normal(size=(60, 1)), rng.uniform(0.5, 1.5, 60))
    answers = rows.y + rng.normal(size=(3, 60, 1)) * np.array([0.5, 1, 4])[:, None, None]
    ridge = 16 * min(map(rows.squared_error, answers)) / 60
    solved = minimize(
        lambda w: rows.squared_error(np.tensordot(w, answers, 1)) + ridge * w @ w,
        np.full(3, 1 / 3),
        bounds=[(0, 1)] * 3,
        constraints={"type": "eq", "fun": lambda w: w.sum() - 1},
        tol=1e-10,
    )
    assert Quantities(rows.y).blend_weights(answers, rows) == pytest.approx(solved.x, abs=1e-4)


def test_the_weights_of_classes_recover_those_that_made_the_labels():
    rng, weights = np.random.default_rng(0), np.array([0.9, 0.4, 0])
    scores = rng.normal(size=(3, 20_000, 4))
    y = rng.multinomial(1, softmax(np.tensordot(weights, scores, 1), axis=1))
    fitted = Classes(4).blend_weights(softmax(scores, axis=2), rows_of(y))
    assert fitted == pytest.approx(weights, abs=0.03)


@pytest.mark.parametrize("target", [Classes(1), Quantities(np.zeros(1))])
@pytest.mark.parametrize("patterns", [0, 50])
def test_weights_are_equal_when_nothing_tells_members_apart(patterns, target):
    y = np.ones((patterns, 1))
    assert target.blend_weights(np.array([y] * 4), rows_of(y)) == pytest.approx([0.25] * 4)


def test_calibration_recovers_the_temperature_that_made_the_labels():
    rng = np.random.default_rng(0)
    outputs = rng.normal(size=(20_000, 4))
    truth = softmax(1.7 * outputs, axis=1)
    calibration = Classes(4).calibration(outputs, rows_of(rng.multinomial(1, truth)))
    assert np.abs(calibration(outputs) - truth).max() < 0.02


def test_a_few_faultless_patterns_do_not_bring_certainty():
    y = np.eye(2)[[0, 1] * 5]
    assert 0.95 < Classes(2).calibration(y, rows_of(y))(y).max() < 0.9995


def test_margins_by_hand():
    outputs = np.array([[0.8, 0.1, 0.2], [0.8, 0.1, 0.2]])
    assert Classes(3).margins(outputs, rows_of(np.eye(3)[[0, 2]])) == pytest.approx([0.6, -0.6])
    residuals = np.array([[0.0], [0], [0], [-4]])  # their root mean square is 2
    margins = Quantities(residuals).margins(residuals, rows_of(0 * residuals))
    assert margins == pytest.approx([1, 1, 1, -3])
