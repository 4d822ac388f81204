import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit

from rpht_bench.arrays import Patterns
from rpht_bench.learners.classification.network import backpropagation
from rpht_bench.learners.classification.network.backpropagation import Batches, SquaredError
from rpht_bench.learners.classification.network.columns import Columns
from rpht_bench.learners.classification.network.perceptron import Network

rng = np.random.default_rng(0)
TRAIN = Patterns(rng.normal(size=(150, 4)), rng.integers(3, size=150))
VALIDATION = Patterns(rng.normal(size=(70, 4)), rng.integers(3, size=70))
CLASSES = np.arange(3)


def error_of(train, validation, units, flat_spot=0, classes=CLASSES, frozen=None, **keywords):
    parts = (Columns.of([part], [classes], frozen is not None) for part in (train, validation))
    error = SquaredError(*parts, units, flat_spot, **keywords)
    if frozen is not None:
        error.freeze(0, frozen)
    return error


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
    error = error_of(TRAIN, VALIDATION, units, flat_spot, logistic=logistic, frozen=network)

    def plain(patterns):
        layers = error.layers(error.weights[0]), earlier
        z = sum(logits(patterns.X, *pair, logistic) for pair in layers)
        return losses(z, patterns.y)

    def objective(weights):
        error.weights[:] = weights
        squared, entropy = plain(TRAIN)
        return squared / 2 + flat_spot * entropy

    weights = rng.normal(size=error.weights.size)
    numerical = approx_fprime(weights, objective, 1e-7)
    error.weights[:] = weights
    assert np.ravel(error.epoch()) == pytest.approx((plain(TRAIN)[0], plain(VALIDATION)[0]))
    np.testing.assert_allclose(error.gradient[0], numerical, rtol=1e-3, atol=1e-4)


@pytest.mark.parametrize("units", [0, 1, 5])
@pytest.mark.parametrize("size", [1, 64, 1000])
def test_an_epoch_in_batches_is_a_plain_step_after_each(units, size):
    def error_at(train, weights, **keywords):
        error = error_of(train, VALIDATION, units, logistic=True, **keywords)
        error.weights[:] = weights[:, : error.weights.size]
        return error

    start = np.random.default_rng(2).normal(size=(1, 99))
    batched = error_at(TRAIN, start, batches=Batches(size, rate=0.05))
    weights, running = batched.weights.copy(), 0
    for first in range(0, len(TRAIN), size):
        batch = error_at(TRAIN[first : first + size], weights)
        running += batch.epoch()[0][0]
        weights -= 0.05 * batch.gradient
    validation_error = error_at(TRAIN, weights).epoch()[1][0]
    assert np.ravel(batched.epoch()) == pytest.approx((running, validation_error))
    np.testing.assert_allclose(batched.weights, weights, atol=1e-9)


@pytest.mark.parametrize("logistic", [False, True])
@pytest.mark.parametrize("count", [1, 4])
def test_a_network_has_the_gradient_of_the_patterns_that_it_chose(logistic, count):
    rng = np.random.default_rng(2)
    chosen = rng.random((count, 150)) < 0.5
    together = error_of(TRAIN, TRAIN[:0], 3, 0.1, logistic=logistic, chosen=chosen)
    together.weights[:] = rng.normal(size=together.weights.shape)
    together.epoch()
    for weights, rows, gradient in zip(together.weights, chosen, together.gradient, strict=True):
        alone = error_of(TRAIN[rows], TRAIN[:0], 3, 0.1, logistic=logistic)
        alone.weights[:] = weights
        alone.epoch()
        np.testing.assert_allclose(gradient, alone.gradient[0], atol=1e-9)


SHARED = [(TRAIN, VALIDATION, CLASSES[[i]]) for i in range(3)]
UNEVEN = [
    (TRAIN[:40], VALIDATION, CLASSES[1:]),
    (TRAIN[40:], VALIDATION[:0], CLASSES),
    (TRAIN[:7], VALIDATION[:9], CLASSES[:1]),
]


@pytest.mark.parametrize("problems", [SHARED, UNEVEN], ids=["shared", "uneven"])
@pytest.mark.parametrize("units", [0, 1, 3])
@pytest.mark.parametrize("logistic", [False, True])
@pytest.mark.parametrize("batches", [None, Batches(32, 0.05)])
@pytest.mark.parametrize("kept", [None, [0, 2], [2]])
def test_a_network_in_lockstep_trains_as_it_would_alone(problems, units, logistic, batches, kept):
    rng, keywords = np.random.default_rng(3), {"logistic": logistic, "batches": batches}
    trains, validations, classes = zip(*problems, strict=True)
    parts = (Columns.of(part, classes, frozen=True) for part in (trains, validations))
    together, singles = SquaredError(*parts, units, 0.1, **keywords), []
    for row, (train, validation, outputs) in enumerate(problems):
        frozen = Network(rng.normal(size=(2, 5)), rng.normal(size=(len(outputs), 3)), outputs)
        alone = error_of(train, validation, units, 0.1, outputs, frozen, **keywords)
        alone.weights[:] = rng.normal(size=alone.weights.shape)
        together.weights[row, : alone.weights.size] = alone.weights
        together.freeze(row, frozen)
        singles.append(alone)
    if kept:
        together, singles = together.take(kept), [singles[row] for row in kept]

    errors = np.transpose(together.epoch())
    for row, alone in enumerate(singles):
        assert errors[row] == pytest.approx(np.ravel(alone.epoch()))
        name, size = "weights" if batches else "gradient", alone.weights.size
        values = getattr(together, name)[row]
        np.testing.assert_allclose(values[:size], getattr(alone, name)[0], atol=1e-9)
        assert not values[size:].any()  # outputs that are only padding
