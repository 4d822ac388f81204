"""The embedding, its vote and its training."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from rpht_bench.learners.plus.embedding import (
    Adam,
    Embedding,
    EmbeddingTraining,
    Vote,
    vote_gradient,
)
from rpht_bench.learners.plus.problem import Problem
from rpht_bench.learners.plus.targets import Classes, Quantities, Rows


def plain_vote(points, stored, y, sharpness=1, leave_out=False):
    votes = np.exp(-sharpness * np.sqrt(cdist(points, stored, "sqeuclidean") + 0.01))
    if leave_out:
        np.fill_diagonal(votes, 0)
    return votes @ y / votes.sum(axis=1, keepdims=True)


def neighbour_log_loss(outputs, y, queries):
    shares = (plain_vote(outputs, outputs, y, leave_out=True) * y).sum(axis=1)
    return -np.log(shares[:queries] + 1e-3).mean()


def neighbour_rmse(outputs, y, queries):
    residuals = plain_vote(outputs, outputs, y, leave_out=True) - y
    return np.sqrt(np.square(residuals[:queries]).mean() + 1e-6)


ONE_HOT = np.eye(3)[[2] + [0, 1] * 5 + [0]]  # class 2 has no neighbour
NUMBERS = np.sin(np.arange(12.0))[:, None]


@pytest.mark.parametrize("queries", [5, 12])
@pytest.mark.parametrize(
    ("loss", "target", "y"),
    [(neighbour_log_loss, Classes(3), ONE_HOT), (neighbour_rmse, Quantities(NUMBERS), NUMBERS)],
)
def test_gradients_match_finite_differences(loss, target, y, queries):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(12, 4))
    X[3] = X[1]
    embedding = Embedding.random(np.ones(4), 6, 3, rng)
    embedding.gates[:] = rng.normal(size=4)
    outputs, activity = embedding.forward(X)
    gradients = embedding.backward(X, activity, vote_gradient(outputs, y, queries, target))

    for weights, gradient in zip(embedding, gradients, strict=True):
        for index in np.ndindex(weights.shape):
            weights[index] += 1e-6
            above = loss(embedding(X), y, queries)
            weights[index] -= 2e-6
            below = loss(embedding(X), y, queries)
            weights[index] += 1e-6
            assert gradient[index] == pytest.approx((above - below) / 2e-6, abs=1e-7)


def test_a_row_of_weight_two_votes_like_two_rows():
    stored, points = np.random.default_rng(2).normal(size=(2, 900, 3))
    y, counts = np.eye(5)[np.arange(900) % 3], 1 + np.arange(900) % 2
    expected = plain_vote(points, stored.repeat(counts, 0), y.repeat(counts, 0), 1.5)
    assert np.allclose(Vote(np.asarray, Rows(stored, y, counts))(points, 1.5), expected)


def test_a_point_far_from_all_others_goes_to_the_nearest():
    vote = Vote(np.asarray, Rows(np.array([[0], [500]], np.float32), np.eye(2), np.ones(2)))
    assert np.allclose(vote(np.array([[-9000], [9000]], np.float32)), np.eye(2))


def test_adam_follows_the_published_update():
    gradients = np.random.default_rng(3).normal(size=(20, 4))
    weights, expected, mean, square = np.ones(4), np.ones(4), 0, 0
    adam = Adam([weights], decay=0.1)
    for t, gradient in enumerate(gradients, start=1):
        adam.step([gradient], 0.05)
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        direction = mean / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.99**t)) + 1e-8)
        expected -= 0.05 * (direction + 0.1 * expected)
    assert np.allclose(weights, expected)


def test_training_closes_the_gates_of_useless_inputs():
    X = np.random.default_rng(5).normal(size=(600, 10))
    target = Classes(2)
    rows = Rows(X, target.encode((X[:, 0] * X[:, 1] > 0).astype(int)), np.ones(600, np.float32))
    training = EmbeddingTraining(units=32, dimensions=8, max_steps=150, sparsity=10)
    problem = Problem.of(rows, 400, target, refit=False)
    gates = np.abs(training._fit_embedding(problem, np.random.default_rng(4)).gates)
    assert gates[2:].max() < gates[:2].min() / 3
