from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from rpht_bench.arrays import Patterns
from rpht_bench.learners.core.cost import Meter
from rpht_bench.learners.regression.marquardt import DampedSystem, RegressionNetwork


@pytest.fixture
def rng():
    return np.random.default_rng(1)


@pytest.mark.parametrize("start", [RegressionNetwork.small, RegressionNetwork.nguyen_widrow])
@pytest.mark.parametrize(("features", "units"), [(1, 1), (3, 5)])
def test_jacobian_matches_finite_differences(start, features, units, rng):
    network, X = start(features, units, rng), rng.normal(size=(7, features))
    numerical = approx_fprime(network.weights, lambda w: RegressionNetwork(w, units)(X))
    np.testing.assert_allclose(network.jacobian(X), numerical, atol=1e-6)


@pytest.mark.parametrize("rows", [3, 20])
def test_the_damped_system_is_solved_on_either_side(rows, rng):
    J, g = rng.normal(size=(rows, 8)), rng.normal(size=8)
    system = DampedSystem(J, g)
    for c in (0.01, 5):
        np.testing.assert_allclose((J.T @ J + c * np.eye(8)) @ system.solve(c), g)


def test_every_epoch_lowers_the_error_until_a_wave_is_fitted(rng):
    X = np.linspace(-1, 1, 50)[:, None]
    train, start = Patterns(X, np.sin(3 * X[:, 0])), RegressionNetwork.nguyen_widrow(1, 5, rng)
    errors = [np.mean((start.trained(train, n, 0)(X) - train.y) ** 2) for n in (0, 1, 2, 3, 60)]
    assert all(later < earlier for earlier, later in pairwise(errors))
    assert errors[-1] < 1e-3


def test_passes_count_the_first_evaluation_and_each_trial_step(rng):
    X = np.linspace(-1, 1, 50)[:, None]
    network = RegressionNetwork.small(1, 2, rng)
    with Meter() as meter:  # so strong a decay makes every step succeed
        network.trained(Patterns(X, X[:, 0]), epochs=2, decay=1000)
    assert (meter.cost.passes, meter.cost.weighted_passes) == (3 * 50, 3 * 50 * 7)


def test_decay_ends_where_the_penalised_error_is_flat(rng):
    train = Patterns(rng.normal(size=(30, 2)), rng.normal(size=30))
    network = RegressionNetwork.small(2, 3, rng).trained(train, 500, decay=0.5)

    def loss(w):
        return np.sum((RegressionNetwork(w, 3)(train.X) - train.y) ** 2) + 0.5 * w @ w

    np.testing.assert_allclose(approx_fprime(network.weights, loss), 0, atol=1e-4)
