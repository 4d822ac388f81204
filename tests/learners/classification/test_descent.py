from dataclasses import replace

import numpy as np
import pytest

from rpht_bench.learners.classification.network.descent import Descent, Rprop, minimise

DESCENT = Descent(optimizer="gd", stagnation_epochs=3, min_gain=0.01, max_epochs=50, flat_spot=0)


class Scripted:
    """An error that reads from a list. Its one weight counts the epochs."""

    n_patterns = 10

    def __init__(self, *errors):
        self.errors, self.epochs = errors, 0
        self.weights, self.gradient = np.zeros(1), np.array([-100.0])

    def epoch(self):
        self.epochs += 1
        return self.errors[self.epochs - 1]


def test_rprop_grows_a_steady_step_and_halves_one_that_overshot():
    weights = np.zeros(3)
    rprop = Rprop(weights, 0.01)
    rprop.step(np.array([5.0, 5.0, 0.0]))
    rprop.step(np.array([0.001, -7.0, 0.0]))
    assert weights == pytest.approx([-0.01 - 0.012, -0.01 + 0.005, 0])


def test_it_keeps_the_weights_where_training_plus_validation_error_was_least():
    error = Scripted((9, 9), (5, 4), (3, 5), (2, 7), (1, 8), (0.5, 9), (0, 0))
    assert minimise(DESCENT, error) == ([9, 5, 3], 5)
    assert error.weights == pytest.approx([2])
    assert error.epochs == 6


def test_gains_too_small_to_count_are_stagnation():
    error = Scripted(*[(5 - epoch / 1000, 0) for epoch in range(50)])
    minimise(DESCENT, error)
    assert error.epochs == 4


def test_generalisation_loss_is_a_ratio():
    error = Scripted((1, 1), (1, 3.9), (1, 4.1), (0, 0))
    minimise(replace(DESCENT, stagnation_epochs=25), error)
    assert error.epochs == 3
