from dataclasses import replace

import numpy as np
import pytest

from rpht_bench.arrays import Patterns
from rpht_bench.learners.classification.network.columns import Subproblem
from rpht_bench.learners.classification.network.constructive import Growth, grow
from rpht_bench.learners.classification.network.descent import (
    Descent,
    EarlyStopping,
    Rprop,
    Trainer,
    error_on,
)
from rpht_bench.learners.classification.network.perceptron import nguyen_widrow_unit

DESCENT = Descent(optimizer="gd", stagnation_epochs=3, min_gain=0.01, max_epochs=50, flat_spot=0)
rng = np.random.default_rng(0)
PATTERNS = Patterns(rng.normal(size=(200, 3)), np.arange(200) % 3)
PATTERNS.X[np.arange(200), PATTERNS.y] += 1
PROBLEMS = [
    Subproblem(PATTERNS[:60], PATTERNS[150:], np.arange(3)),
    Subproblem(PATTERNS[60:70], PATTERNS[:0], np.arange(2)),
    Subproblem(PATTERNS[70:100], PATTERNS[100:120], np.arange(1)),
]


def follow(descent, *errors):
    """Feed in (training, validation) errors until it stops. The weights are the epoch's number."""
    record = EarlyStopping(descent, n_patterns=10)
    for epoch, (training, validation) in enumerate(errors):
        if record.is_done(training, validation, weights=epoch):
            return record
    raise AssertionError("it did not stop")


def test_rprop_grows_a_steady_step_and_halves_one_that_overshot():
    weights = np.zeros(3)
    rprop = Rprop(weights, 0.01)
    rprop.step(weights, np.array([5.0, 5.0, 0.0]))
    rprop.step(weights, np.array([0.001, -7.0, 0.0]))
    assert weights == pytest.approx([-0.01 - 0.012, -0.01 + 0.005, 0])


def test_it_keeps_the_weights_where_training_plus_validation_error_was_least():
    record = follow(DESCENT, (9, 9), (5, 4), (3, 5), (2, 7), (1, 8), (0.5, 9), (0, 0))
    assert (record.curve, record.validation_error) == ([9, 5, 3], 5)
    assert (record.weights, record.epochs) == (2, 6)


def test_gains_too_small_to_count_are_stagnation():
    assert follow(DESCENT, *[(5 - epoch / 1000, 0) for epoch in range(50)]).epochs == 4


def test_steady_gains_end_at_the_epoch_limit():
    assert follow(DESCENT, *[(99 - epoch, 0) for epoch in range(99)]).epochs == 50


def test_generalisation_loss_is_a_ratio():
    patient = replace(DESCENT, stagnation_epochs=25)
    assert follow(patient, (1, 1), (1, 3.9), (1, 4.1), (0, 0)).epochs == 3


@pytest.mark.parametrize("optimizer", ["rprop", "gd"])
def test_networks_in_lockstep_stop_and_restart_as_they_would_alone(optimizer):
    descent = replace(DESCENT, optimizer=optimizer, min_gain=0.002, learning_rate=0.05)

    def train_twice(problems):
        trainer, results = Trainer(descent, problems, 2, rng), [[] for _ in problems]

        def start(index):
            stream, outputs = np.random.default_rng(len(results[index])), problems[index].classes
            trainer.start(index, stream.normal(size=(2, 4)), stream.normal(size=(len(outputs), 3)))

        for index in range(len(problems)):
            start(index)
        for index, network, record in trainer.stops():
            results[index].append([record.epochs, *network.hidden.flat, *network.output.flat])
            if len(results[index]) == 1:
                start(index)
        return results

    together = train_twice(PROBLEMS)
    assert len({first[0] + second[0] for first, second in together}) == 3  # they stop apart
    for problem, result in zip(PROBLEMS, together, strict=True):
        np.testing.assert_allclose(result, train_twice([problem])[0], atol=1e-8)


def test_each_network_grown_in_lockstep_ends_at_the_error_that_its_curve_reports():
    large = Subproblem(PATTERNS[:150], PATTERNS[150:], np.arange(3))
    problems = [*PROBLEMS, large]
    networks = grow(Growth(max_hidden_units=4, activation="logistic"), problems, rng)
    assert any(network.units for network in networks)
    for (train, _, classes), network in zip(problems, networks, strict=True):
        errors = (network.scores(train.X, 3) - np.eye(3)[train.y])[:, classes]
        assert network.curve[-1] == pytest.approx(np.sum(errors**2), rel=1e-3, abs=1e-4)


@pytest.mark.parametrize(("min_batches", "size"), [(1, 40), (2, 30), (7, 9)])
def test_a_small_set_is_cut_into_at_least_min_batches(min_batches, size):
    def weights_after_an_epoch(**params):
        error = error_on(replace(DESCENT, **params), PROBLEMS[:1], 0, np.random.default_rng(0))
        error.epoch()
        return error.weights

    limited = weights_after_an_epoch(batch_size=40, min_batches=min_batches)
    assert np.array_equal(limited, weights_after_an_epoch(batch_size=size))


def test_a_nguyen_widrow_unit_is_not_saturated_by_raw_inputs():
    low, high = np.array([70.0, -500, 3]), np.array([76.0, 9000, 3])
    for _ in range(20):
        (unit,) = nguyen_widrow_unit(low, high, True, rng)
        assert np.linalg.norm(unit[:-1] * [3, 4750, 1]) == pytest.approx(2.8, rel=1e-5)
        assert abs(unit[:-1] @ (low + high) / 2 + unit[-1]) <= 2.801
