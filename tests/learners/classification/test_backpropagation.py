import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit

from rpht_bench.arrays import Patterns
from rpht_bench.learners.classification.network import backpropagation
from rpht_bench.learners.classification.network.backpropagation import Batches, SquaredError
from rpht_bench.learners.classification.network.perceptron import Network

rng = np.random.default_rng(0)
TRAIN = Patterns(rng.normal(size=(150, 4)), rng.integers(3, size=150))
VALIDATION = Patterns(rng.normal(size=(70, 4)), rng.integers(3, size=70))
CLASSES = np.arange(3)


def logits(X, hidden, output, logistic):
    layer = (
        (expit if logistic else np.tanh)(X @ hidden[:, :-1].T + hidden[:, -1]) if len(hidden) else X
    )
    return layer @ output[:, :-1].T + output[:, -1]


def losses(z, y):
    """Squared error and cross-entropy, the plain way."""
    o, d = expit(z), np.eye(3)[y]
    return np.sum((d - o) ** 2), -np.sum(d * np.log(o) + (1 - d) * np.log(1 - o))


@pytest.mark.parametrize("units", [0, 1, 5])
@pytest.mark.parametrize("flat_spot", [0, 0.1])
@pytest.mark.parametrize("frozen", [False, True])
@pytest.mark.parametrize("logistic", [False, True])
def test_error_and_gradient_agree_with_numerical_ones(
    units, flat_spot, frozen, logistic, monkeypatch
):
    monkeypatch.setattr(backpropagation, "_BLOCK_CELLS", 1)  # several blocks, the last one short
    rng = np.random.default_rng(1)
    earlier = rng.normal(size=(2, 5)), rng.normal(size=(3, 3)) * frozen
    network = Network(*earlier, CLASSES, logistic=logistic) if frozen else None
    error = SquaredError(
        TRAIN, VALIDATION, CLASSES, units, flat_spot, logistic=logistic, frozen=network
    )

    def plain(patterns):
        layers = (error.hidden, error.output), earlier
        z = sum(logits(patterns.X, *each, logistic) for each in layers)
        return losses(z, patterns.y)

    def objective(weights):
        error.weights[:] = weights
        squared, entropy = plain(TRAIN)
        return squared / 2 + flat_spot * entropy

    weights = rng.normal(size=len(error.weights))
    numerical = approx_fprime(weights, objective, 1e-7)
    error.weights[:] = weights
    assert error.epoch() == pytest.approx((plain(TRAIN)[0], plain(VALIDATION)[0]))
    np.testing.assert_allclose(error.gradient, numerical, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("units", [0, 1, 5])
@pytest.mark.parametrize("size", [1, 64, 1000])
def test_an_epoch_in_batches_is_a_plain_step_after_each(units, size):
    def error_of(train, weights, **keywords):
        error = SquaredError(train, VALIDATION, CLASSES, units, logistic=True, **keywords)
        error.weights[:] = weights[: len(error.weights)]
        return error

    start = np.random.default_rng(2).normal(size=99)
    batched = error_of(TRAIN, start, batches=Batches(size, rate=0.05))
    weights, running = batched.weights.copy(), 0
    for first in range(0, len(TRAIN), size):
        batch = error_of(TRAIN[first : first + size], weights)
        running += batch.epoch()[0]
        weights -= 0.05 * batch.gradient
    assert batched.epoch() == pytest.approx((running, error_of(TRAIN, weights).epoch()[1]))
    np.testing.assert_allclose(batched.weights, weights, atol=1e-9)


@pytest.mark.parametrize("logistic", [False, True])
def test_each_network_in_lockstep_has_the_gradient_of_its_own_patterns(logistic):
    rng = np.random.default_rng(2)
    chosen = rng.random((4, 150)) < 0.5
    together = SquaredError(TRAIN, TRAIN[:0], CLASSES, 3, 0.1, logistic=logistic, chosen=chosen)
    together.weights[:] = rng.normal(size=together.weights.shape)
    together.epoch()
    for own, rows, gradient in zip(together.weights, chosen, together.gradient, strict=True):
        alone = SquaredError(TRAIN[rows], TRAIN[:0], CLASSES, 3, 0.1, logistic=logistic)
        alone.weights[:] = own
        alone.epoch()
        np.testing.assert_allclose(gradient, alone.gradient, atol=1e-9)
