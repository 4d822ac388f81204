"""The embedding, its two voters and their training."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import log_softmax

from rpht_bench.learners.core.arrays import Patterns
from rpht_bench.learners.plus.adam import Adam
from rpht_bench.learners.plus.embedding import Embedding
from rpht_bench.learners.plus.minibatch import Settings, Trainer
from rpht_bench.learners.plus.neighbours import Vote
from rpht_bench.learners.plus.voters import NeighbourVoter, SoftmaxVoter


def plain_shares(points, stored, y, n_classes, sharpness=1, leave_out=False):
    says = np.exp(-sharpness * np.sqrt(cdist(points, stored, "sqeuclidean") + 0.01))
    if leave_out:
        np.fill_diagonal(says, 0)
    return says @ np.eye(n_classes)[y] / says.sum(axis=1, keepdims=True)


def neighbour_loss(outputs, y, queries):
    shares = plain_shares(outputs, outputs, y, 3, leave_out=True)
    return -np.log(shares[np.arange(queries), y[:queries]] + 1e-3).mean()


def softmax_loss(outputs, y, queries):
    return -log_softmax(outputs, axis=1)[np.arange(queries), y[:queries]].mean()


@pytest.mark.parametrize("queries", [5, 12])
@pytest.mark.parametrize(
    ("kind", "loss"), [(NeighbourVoter, neighbour_loss), (SoftmaxVoter, softmax_loss)]
)
def test_gradients_match_finite_differences(kind, loss, queries):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(12, 4)), np.array([2] + [0, 1] * 5 + [0])  # class 2 has no neighbour
    X[3] = X[1]
    embedding = Embedding.random(np.ones(4), 6, 3, rng)
    embedding.gates[:] = rng.normal(size=4)
    outputs, activity = embedding.forward(X)
    gradients = embedding.backward(X, activity, kind.gradient(outputs, y, queries))

    for weights, gradient in zip(embedding, gradients, strict=True):
        for index in np.ndindex(weights.shape):
            weights[index] += 1e-6
            above = loss(embedding(X), y, queries)
            weights[index] -= 2e-6
            below = loss(embedding(X), y, queries)
            weights[index] += 1e-6
            assert gradient[index] == pytest.approx((above - below) / 2e-6, abs=1e-7)


def test_the_tiled_vote_matches_the_formula_when_a_class_is_absent():
    rng = np.random.default_rng(2)
    stored, points = rng.normal(size=(2, 900, 3))
    y = rng.choice([0, 2, 3], 900)
    vote = Vote(stored, y, 5)
    assert np.allclose(vote.shares(points, 1.5), plain_shares(points, stored, y, 5, 1.5))
    assert np.allclose(vote.left_out_shares(), plain_shares(stored, stored, y, 5, leave_out=True))


def test_a_point_far_from_all_others_goes_to_the_nearest():
    vote = Vote(np.array([[0], [500]], np.float32), np.array([0, 1]), 2)
    assert np.allclose(vote.shares(np.array([[-9000], [9000]], np.float32)), np.eye(2))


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


def trainer(train, validation, steps=150):
    settings = Settings(32, 8, 256, 1, steps, steps, adam_rate=0.02, noise=0.15, sparsity=10)
    return Trainer(settings, train, validation, 2, np.random.default_rng(4))


@pytest.fixture
def hidden_xor():
    """Two inputs that matter, among ten."""
    X = np.random.default_rng(5).normal(size=(600, 10)).astype(np.float32)
    patterns = Patterns(X, (X[:, 0] * X[:, 1] > 0).astype(int))
    return patterns[:400], patterns[400:]


@pytest.mark.parametrize("voter", ["network", "distributor"])
def test_training_closes_the_gates_of_useless_inputs(hidden_xor, voter):
    train, validation = hidden_xor
    trained = getattr(trainer(train, validation), voter)()
    gates = np.abs(trained.embedding.gates)
    assert gates[2:].max() < gates[:2].min() / 3
    assert validation.mistakes(trained.probabilities(validation.X)) < 20
    assert {weights.dtype for weights in trained.embedding} == {np.dtype(np.float32)}


def test_validation_chooses_the_checkpoint(hidden_xor):
    train, validation = hidden_xor
    contrary = Patterns(validation.X, 1 - validation.y)
    early, late = (trainer(train, each, steps=40).network() for each in (contrary, validation))
    assert early.sharpness < late.sharpness
    assert train.mistakes(early.probabilities(train.X)) > train.mistakes(
        late.probabilities(train.X)
    )


def test_favoured_patterns_lead_each_batch_and_none_comes_twice(hidden_xor, monkeypatch):
    train, validation = hidden_xor
    batches = []

    def record(outputs, y, queries):
        batches.append((y, queries))
        return np.zeros_like(outputs)

    monkeypatch.setattr(NeighbourVoter, "gradient", staticmethod(record))
    numbered = trainer(Patterns(train.X, np.arange(400)), validation, steps=5)
    numbered.n_classes = 400
    numbered.distributor(favoured=np.arange(80), focus=0.25)
    assert len(batches) == 5
    for rows, queries in batches:
        assert rows[: queries // 4].max() < 80 < rows[:queries].max()
        assert len(set(rows)) == len(rows) == 256
