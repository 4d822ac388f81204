"""The standard errors from the test rows, against the jackknife."""

import json

import numpy as np
import pytest

from rpht_bench.tasks.metrics import METRICS, ScoredRows, measure
from rpht_bench.tasks.row_variance import row_variance_columns

CLASSIFICATION = ("error_pct", "balanced_error_pct", "f1_macro", "auc", "log_loss")
REGRESSION = ("mse", "rmse", "mae", "r2")


def scored_rows(metric, n=120):
    rng = np.random.default_rng(0)
    if metric in REGRESSION:
        true = rng.normal(size=n)
        return ScoredRows(true, 0.7 * true + rng.normal(0, 0.6, n))
    true = rng.choice(3, n, p=[0.55, 0.3, 0.15])
    odds = np.exp(np.eye(3)[true] + rng.normal(size=(n, 3)).round(1))
    return ScoredRows(true, odds.argmax(axis=1), odds / odds.sum(axis=1, keepdims=True))


def columns_of(rows, **options):
    metrics = measure(REGRESSION if rows.probabilities is None else CLASSIFICATION, rows)
    predictions = {"predicted": rows.predicted, "probabilities": rows.probabilities}
    return row_variance_columns(rows.true, predictions, metrics, **options)


def take(rows, index):
    return ScoredRows(*(None if values is None else values[index] for values in rows[:3]))


@pytest.mark.parametrize("metric", CLASSIFICATION + REGRESSION)
def test_each_rows_contribution_is_what_leaving_it_out_changes(metric):
    rows, formula = scored_rows(metric), METRICS[metric].formula
    n = len(rows.true)
    without = np.array([formula(take(rows, np.arange(n) != row)) for row in range(n)])
    jackknife = (without.mean() - without) * (n - 1) / n
    columns = columns_of(rows, keep_blocks=True)
    assert columns[f"{metric}_se"] == pytest.approx(np.sqrt((n - 1) * without.var()), rel=0.05)

    blocks = np.bincount(np.random.default_rng(0).permutation(n) % 50, jackknife)
    assert np.corrcoef(json.loads(columns["test_blocks"])[metric], blocks)[0, 1] > 0.99


def test_duplicating_rows_within_groups_adds_no_information():
    rows = scored_rows("mse")
    groups = np.repeat(np.arange(len(rows.true)), 9)
    alone = columns_of(rows)["mse_se"]
    assert columns_of(take(rows, groups), groups=groups + 7)["mse_se"] == pytest.approx(alone)
    assert columns_of(take(rows, groups))["mse_se"] == pytest.approx(alone / 3, rel=0.01)


def test_errors_that_drift_in_time_count_by_period():
    errors = np.repeat([1.0, 2, 1, 3, 2, 4, 1, 2], 25)
    columns = columns_of(ScoredRows(np.zeros(200), errors), times=np.arange(200.0))
    assert columns["mae_se"] == pytest.approx(errors[::25].std(ddof=1) / np.sqrt(8))


def test_a_constant_target_has_no_variance_and_one_row_no_standard_error():
    assert columns_of(ScoredRows(np.full(7, 0.1), np.zeros(7)))["target_variance"] == 0
    assert "mse_se" not in columns_of(ScoredRows(np.ones(1), np.zeros(1)), keep_blocks=True)
