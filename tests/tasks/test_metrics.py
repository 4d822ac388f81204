import subprocess
import sys

import numpy as np
import pytest
from sklearn import metrics

from rpht_bench.tasks.metrics import ScoredRows, measure

REGRESSION = ("mse", "rmse", "mae", "r2")


def test_the_regression_metrics_agree_with_scikit_learns():
    true, predicted = np.random.default_rng(0).normal(size=(2, 30))
    expected = {
        "mse": metrics.mean_squared_error(true, predicted),
        "rmse": metrics.root_mean_squared_error(true, predicted),
        "mae": metrics.mean_absolute_error(true, predicted),
        "r2": metrics.r2_score(true, predicted),
    }
    assert measure(REGRESSION, ScoredRows(true, predicted)) == pytest.approx(expected)


@pytest.mark.parametrize("value", [0.0, 0.1])
def test_r2_is_undefined_for_a_constant_target(value):
    rows = ScoredRows(np.full(7, value), np.full(7, value + 2))
    assert measure(REGRESSION, rows) == pytest.approx({"mse": 4, "rmse": 2, "mae": 2})


def test_a_test_set_of_one_class_has_no_metric_that_compares_classes():
    rows = ScoredRows(np.zeros(4, int), np.array([0, 0, 0, 1]), np.full((4, 2), 0.5))
    values = measure(("error_pct", "balanced_error_pct", "f1_macro", "auc", "log_loss"), rows)
    assert values == pytest.approx({"error_pct": 25, "log_loss": np.log(2)})


def test_the_command_line_starts_without_numpy():
    code = "import sys, rpht_bench.cli; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
