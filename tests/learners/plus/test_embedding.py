"""The embedding, its two voters and their training."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.special import log_softmax

from rpht_bench.arrays import Patterns
from rpht_bench.learners.plus.adam import Adam
from rpht_bench.learners.plus.embedding import Embedding
from rpht_bench.learners.plus.minibatch import Trainer, Training
from rpht_bench.learners.plus.neighbours import Vote
from rpht_bench.learners.plus.targets import Classes, Quantities
from rpht_bench.learners.plus.voters import NeighbourVoter, NetworkVoter


def plain_vote(points, stored, y, sharpness=1, leave_out=False):
    says = np.exp(-sharpness * np.sqrt(cdist(points, stored, "sqeuclidean") + 0.01))
    if leave_out:
        np.fill_diagonal(says, 0)
    return says @ y / says.sum(axis=1, keepdims=True)


def neighbour_log_loss(outputs, y, queries):
    shares = (plain_vote(outputs, outputs, y, leave_out=True) * y).sum(axis=1)
    return -np.log(shares[:queries] + 1e-3).mean()


def neighbour_rmse(outputs, y, queries):
    residuals = plain_vote(outputs, outputs, y, leave_out=True) - y
    return np.sqrt(np.square(residuals[:queries]).mean() + 1e-6)


def softmax_loss(outputs, y, queries):
    return -(log_softmax(outputs, axis=1) * y)[:queries].sum() / queries


def squared_loss(outputs, y, queries):
    return np.square(outputs - y)[:queries].mean() / 2


ONE_HOT = np.eye(3)[[2] + [0, 1] * 5 + [0]]  # class 2 has no neighbour
NUMBERS = np.sin(np.arange(12.0))[:, None]


@pytest.mark.parametrize("queries", [5, 12])
@pytest.mark.parametrize(
    ("kind", "loss", "target", "y", "width"),
    [
        (NeighbourVoter, neighbour_log_loss, Classes(3), ONE_HOT, 3),
        (NeighbourVoter, neighbour_rmse, Quantities(NUMBERS), NUMBERS, 3),
        (NetworkVoter, softmax_loss, Classes(3), ONE_HOT, 3),
        (NetworkVoter, squared_loss, Quantities(NUMBERS), NUMBERS, 1),
    ],
)
def test_gradients_match_finite_differences(kind, loss, target, y, width, queries):
    rng = np.random.default_rng(1)
    X = rng.normal(size=(12, 4))
    X[3] = X[1]
    embedding = Embedding.random(np.ones(4), 6, width, rng)
    embedding.gates[:] = rng.normal(size=4)
    outputs, activity = embedding.forward(X)
    gradients = embedding.backward(X, activity, kind.gradient(outputs, y, queries, target))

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
    y = np.eye(5)[rng.choice([0, 2, 3], 900)]
    vote = Vote(stored, y)
    assert np.allclose(vote.answers(points, 1.5), plain_vote(points, stored, y, 1.5))
    assert np.allclose(vote.left_out_answers(), plain_vote(stored, stored, y, leave_out=True))


def test_a_point_far_from_all_others_goes_to_the_nearest():
    vote = Vote(np.array([[0], [500]], np.float32), np.eye(2))
    assert np.allclose(vote.answers(np.array([[-9000], [9000]], np.float32)), np.eye(2))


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
    settings = Training(
        units=32, dimensions=8, candidates=256, min_steps=steps, max_steps=steps, sparsity=10
    )
    target = Classes(train.y.max() + 1)
    parts = target.encoded(train), target.encoded(validation)
    return Trainer(settings, np.asarray, *parts, target, np.random.default_rng(4))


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
    assert validation.mistakes(trained(validation.X)) < 20
    assert {weights.dtype for weights in trained.embedding} == {np.dtype(np.float32)}


def test_validation_chooses_the_checkpoint(hidden_xor):
    train, validation = hidden_xor
    contrary = Patterns(validation.X, 1 - validation.y)
    early, late = (trainer(train, each, steps=40).network() for each in (contrary, validation))
    assert early.sharpness < late.sharpness
    assert train.mistakes(early(train.X)) > train.mistakes(late(train.X))


def test_favoured_patterns_lead_each_batch_and_none_comes_twice(hidden_xor, monkeypatch):
    train, validation = hidden_xor
    batches = []

    def record(outputs, y, queries, target):
        batches.append((y.argmax(axis=1), queries))
        return np.zeros_like(outputs)

    monkeypatch.setattr(NeighbourVoter, "gradient", staticmethod(record))
    numbered = trainer(Patterns(train.X, np.arange(400)), validation, steps=5)
    numbered.distributor(favoured=np.arange(80), focus=0.25)
    assert len(batches) == 5
    for rows, queries in batches:
        assert rows[: queries // 4].max() < 80 < rows[:queries].max()
        assert len(set(rows)) == len(rows) == 256
