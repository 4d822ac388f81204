import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit

from rpht_bench.learners.classification.network import backpropagation
from rpht_bench.learners.classification.network.backpropagation import SquaredError
from rpht_bench.learners.classification.network.trials import Trials
from rpht_bench.learners.core.arrays import Patterns

rng = np.random.default_rng(0)
TRAIN = Patterns(rng.normal(size=(150, 4)), rng.integers(3, size=150))
VALIDATION = Patterns(rng.normal(size=(70, 4)), rng.integers(3, size=70))
CLASSES = np.arange(3)


def logits(X, hidden, output):
    layer = np.tanh(X @ hidden[:, :-1].T + hidden[:, -1]) if len(hidden) else X
    return layer @ output[:, :-1].T + output[:, -1]


def losses(z, y):
    """Squared error and cross-entropy, the plain way."""
    o, d = expit(z), np.eye(3)[y]
    return np.sum((d - o) ** 2), -np.sum(d * np.log(o) + (1 - d) * np.log(1 - o))


@pytest.mark.parametrize("units", [0, 1, 5])
@pytest.mark.parametrize("flat_spot", [0, 0.1])
@pytest.mark.parametrize("frozen", [False, True])
def test_error_and_gradient_agree_with_numerical_ones(units, flat_spot, frozen, monkeypatch):
    monkeypatch.setattr(backpropagation, "_BLOCK_CELLS", 1)  # several blocks, the last one short
    rng = np.random.default_rng(1)
    error = SquaredError(TRAIN, VALIDATION, CLASSES, units, flat_spot)
    earlier = rng.normal(size=(2, 5)), rng.normal(size=(3, 3)) * frozen
    if frozen:
        error.freeze(*earlier)

    def plain(patterns):
        z = logits(patterns.X, error.hidden, error.output) + logits(patterns.X, *earlier)
        return losses(z, patterns.y)

    def objective(weights):
        error.weights[:] = weights
        squared, entropy = plain(TRAIN)
        return squared / 2 + flat_spot * entropy

    weights = rng.normal(size=len(error.weights))
    numerical = approx_fprime(weights, objective, 1e-7)
    error.weights[:] = weights
    assert error.evaluate() == pytest.approx((plain(TRAIN)[0], plain(VALIDATION)[0]))
    np.testing.assert_allclose(error.gradient, numerical, rtol=1e-3, atol=1e-4)


def test_each_trial_has_the_gradient_of_its_own_patterns():
    rng = np.random.default_rng(2)
    trials = Trials(TRAIN, units=3, epochs=1, flat_spot=0.1, rng=rng)
    weights, chosen = rng.normal(size=(4, len(trials.start))), rng.random((4, 150)) < 0.5
    together = trials.gradient(weights, chosen[:, None].astype(float)) / 8
    for own, rows, gradient in zip(weights, chosen, together, strict=True):
        alone = SquaredError(TRAIN[rows], TRAIN[:0], CLASSES, 3, 0.1)
        alone.weights[:] = own
        alone.evaluate()
        np.testing.assert_allclose(gradient, alone.gradient, atol=1e-9)
