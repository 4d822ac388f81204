import numpy as np
import pytest

from rpht_bench.tasks.decisions import decide, prior_sample

PREDICTIONS = {
    "predicted": np.array([0, 0, 0]),
    "probabilities": np.array([[0.95, 0.05, 0], [0.8, 0.2, 0], [0.9, 0.1, 0]], np.float32),
    "priors": np.array([0.9, 0.1, 0]),
}


def test_balanced_error_picks_the_class_most_above_its_prior_and_a_tie_changes_nothing():
    assert decide(PREDICTIONS, "balanced_error_pct")["predicted"].tolist() == [0, 1, 0]


def test_other_metrics_and_scores_that_are_no_probabilities_change_nothing():
    assert decide(PREDICTIONS, "error_pct") is PREDICTIONS
    scores = PREDICTIONS | {"probabilities": 2 * PREDICTIONS["probabilities"]}
    assert decide(scores, "balanced_error_pct") is scores


def test_the_prior_sample_holds_every_rare_row_and_weighs_classes_by_their_size():
    y = np.repeat([0, 2], [9990, 10])
    rows, weights = prior_sample(y)
    assert len(rows) < 1000 and np.sum(y[rows] == 2) == 10
    assert np.average(y[rows] == 2, weights=weights) == pytest.approx(0.001)
