"""The learned distributor: an embedding that is trained so that a vote among neighbours is right.

Each stored pattern votes with a weight of exp(−distance). For classes, the training is
neighbourhood components analysis (Goldberger et al., 2004) on unsquared distances.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.distances import as_stored, pairwise_squared
from rpht_bench.learners.core.parameters import Parameters, param
from rpht_bench.learners.plus.encodings import in_chunks
from rpht_bench.learners.plus.problem import Candidate, Inputs, Problem
from rpht_bench.learners.plus.targets import Rows, Target

_TILE = 2**18  # distances held at once
_SMOOTHING = 1e-2  # added to squared distances, so that duplicates have a finite gradient
_LEAST_EXPONENT = -40  # far smaller weights would be subnormal numbers, which are slow

_QUERIES = 256  # the most patterns whose loss makes one step
_WARM_UP = 10  # steps
_DECAY = 0.4
_MEAN_MEMORY, _SQUARE_MEMORY = 0.9, 0.99
_GATE_RATE = 3  # gates must close before the other weights fit the noise that they let in
_FEW = 300  # the sparsity penalty stops growing below this many patterns, or no gate stays open
_CHECKPOINTS = 3
_SHARPNESSES = 1.0, 1.5, 2.25, 4.0, 8.0  # the greater ones undo the blur of the training noise


class Embedding(NamedTuple):
    """The map x ↦ g·direct + relu(g·hidden + bias)·output, where g = x ∘ gates."""

    gates: Floats  # (features,)
    direct: Floats  # (features, dimensions)
    hidden: Floats  # (features, units)
    bias: Floats  # (units,)
    output: Floats  # (units, dimensions)

    @classmethod
    def random(cls, spread: Floats, units: int, dimensions: int, rng: Rng) -> "Embedding":
        """Draw weights that give sums of unit variance, from inputs with deviations `spread`."""

        def normal(sd: float, *shape: int) -> Floats:
            return rng.normal(0, sd, shape).astype(spread.dtype)

        sd = 1 / max(1, float(np.linalg.norm(spread)))
        return cls(
            gates=np.ones_like(spread),
            direct=normal(sd, len(spread), dimensions),
            hidden=normal(sd, len(spread), units),
            bias=normal(0.3, units),
            output=normal(0.5 / np.sqrt(units), units, dimensions),
        )

    def __call__(self, X: Floats) -> Floats:
        return in_chunks(lambda chunk: self.forward(chunk)[0], X)

    def of_inputs(self, inputs: Inputs) -> Floats:
        return self(inputs.rescaled)

    def forward(self, X: Floats) -> tuple[Floats, Floats]:
        """Return the points, and the activity of the hidden units."""
        gated = X * self.gates
        activity = gated @ self.hidden
        activity += self.bias
        np.maximum(activity, 0, out=activity)
        return gated @ self.direct + activity @ self.output, activity

    def backward(self, X: Floats, activity: Floats, at_points: Floats) -> "Embedding":
        """Return a loss's gradient for each weight, given its gradient at the points."""
        at_units = at_points @ self.output.T
        at_units *= activity > 0
        direct, hidden = X.T @ at_points, X.T @ at_units
        return Embedding(
            gates=(direct * self.direct).sum(axis=1) + (hidden * self.hidden).sum(axis=1),
            direct=direct * self.gates[:, None],
            hidden=hidden * self.gates[:, None],
            bias=at_units.sum(axis=0),
            output=activity.T @ at_points,
        )


class Vote:
    """The mean target of stored patterns, weighted by exp(−sharpness · distance)."""

    def __init__(self, embedding: Embedding, voters: Rows) -> None:
        points = embedding(voters.X)
        self.embedding, self._centre = embedding, points.mean(axis=0)
        self._stored = as_stored(points - self._centre)
        self._y, self._weights = voters.y * voters.weights[:, None], voters.weights

    def __call__(self, X: Floats, sharpness: float = 1) -> Floats:
        def count(points: Floats) -> Floats:
            distances = _distances(points, self._stored)
            votes = _votes(distances, sharpness, out=distances)
            return votes @ self._y / (votes @ self._weights)[:, None]

        points = self.embedding(X) - self._centre
        return in_chunks(count, points, size=max(16, _TILE // len(self._y)))

    def of_inputs(self, inputs: Inputs, sharpness: float) -> Floats:
        return self(inputs.rescaled, sharpness)


def fit_vote(embedding: Embedding, problem: Problem) -> Candidate:
    """Make a vote in the embedding, with the sharpness that validates best."""
    rows = problem.rows.with_inputs(problem.inputs.rescaled)
    trial, judges = Vote(embedding, rows[problem.train]), rows[problem.judges]
    sharpness = min(_SHARPNESSES, key=lambda value: judges.squared_error(trial(judges.X, value)))
    final = partial(Vote(embedding, rows[problem.fitted]).of_inputs, sharpness=sharpness)
    return Candidate(final, trial(rows.X[problem.validation], sharpness))


class Adam:
    """Adam (Kingma and Ba, 2015), with decoupled weight decay (Loshchilov and Hutter, 2019)."""

    def __init__(self, weights: Sequence[Floats], decay: float = 0.0) -> None:
        self._state = [(array, np.zeros_like(array), np.zeros_like(array)) for array in weights]
        self._decay, self._steps = decay, 0

    def step(self, gradients: Sequence[Floats], rate: float) -> None:
        """Update the weights in place."""
        self._steps += 1
        # Dividing by the weight of the past so far keeps the means from leaning toward zero.
        mean_share = (1 - _MEAN_MEMORY) / (1 - _MEAN_MEMORY**self._steps)
        square_share = (1 - _SQUARE_MEMORY) / (1 - _SQUARE_MEMORY**self._steps)
        for (weights, mean, square), gradient in zip(self._state, gradients, strict=True):
            mean += mean_share * (gradient - mean)
            square += square_share * (gradient * gradient - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-8) + self._decay * weights)


class EmbeddingTraining(Parameters):
    units: int = param(192, "ReLU units of the embedding", low=1, high=10_000)
    dimensions: int = param(32, "dimensions of the embedding", low=1, high=1000)
    candidates: int = param(1024, "most patterns that vote in one step", low=256, high=20_000)
    epochs: int = param(25, "epochs of the embedding's training", low=1)
    min_steps: int = param(150, "fewest steps of that training, whatever the epochs", low=1)
    max_steps: int = param(4000, "most steps of that training", low=1, high=100_000)
    adam_rate: float = param(0.02, "Adam's peak learning rate", low=1e-9, high=1)
    noise: float = param(0.15, "training noise, in each input's standard deviations", low=0, high=9)
    sparsity: float = param(5.0, "L1 penalty on the inputs' gates, ÷ patterns", low=0, high=1e6)

    def check_params(self) -> None:
        super().check_params()
        if self.min_steps > self.max_steps:
            problem = f"min_steps ({self.min_steps}) must be at most max_steps ({self.max_steps})"
            raise ParameterError("min_steps", problem)

    def _fit_embedding(self, problem: Problem, rng: Rng) -> Embedding:
        """Return the checkpoint whose vote is best on the validation rows, or else the latest."""
        rows = problem.rows.with_inputs(problem.inputs.rescaled)
        train, judges = rows[problem.train], rows[problem.judges]

        def error(checkpoint: Embedding) -> float:
            return judges.squared_error(Vote(checkpoint, train)(judges.X))

        return min(list(self._descend(train, problem.target, rng))[::-1], key=error)

    def _descend(self, train: Rows, target: Target, rng: Rng) -> Iterator[Embedding]:
        """Train on noisy minibatches, and yield evenly spaced checkpoints."""
        n_rows, spread = len(train), train.X.std(axis=0)
        queries = int(np.clip(n_rows // 2, 1, _QUERIES))
        # At most half of the patterns vote, so that a query cannot count on one near duplicate.
        batch_size = min(self.candidates, max(_QUERIES, n_rows // 2), n_rows)
        steps = min(max(self.epochs * n_rows // queries, self.min_steps), self.max_steps)
        chances = train.weights / train.weights.sum(dtype=float) if np.ptp(train.weights) else None
        noise = self.noise * 12**0.5 * spread  # it is uniform, which is quicker to draw
        penalty = self.sparsity / max(n_rows, _FEW)

        embedding = Embedding.random(spread, self.units, self.dimensions, rng)
        gates, others = Adam(embedding[:1]), Adam(embedding[1:], _DECAY)
        for step in range(1, steps + 1):
            batch = train[rng.choice(n_rows, batch_size, replace=False, p=chances)]
            X = batch.X + noise * (rng.random(batch.X.shape, np.float32) - 0.5)
            points, activity = embedding.forward(X)
            at_points = vote_gradient(points, batch.y, queries, target)
            gradient = embedding.backward(X, activity, at_points)

            # The rate warms up, holds, and falls over the second half.
            rate = self.adam_rate * min(1, step / _WARM_UP, 2 * (1 - step / (steps + 1)))
            gates.step([gradient.gates + penalty * np.sign(embedding.gates)], _GATE_RATE * rate)
            others.step(gradient[1:], rate)
            if step * _CHECKPOINTS % steps < _CHECKPOINTS:
                yield Embedding(*(weights.copy() for weights in embedding))


def vote_gradient(points: Floats, y: Floats, queries: int, target: Target) -> Floats:
    """Return the gradient, at every point, of the loss on the first `queries` points.

    All the other points vote on each query.
    """
    points = points - points.mean(axis=0)
    asked = points[:queries]
    distances = _distances(asked, as_stored(points))
    np.fill_diagonal(distances, np.inf)
    votes = _votes(distances, 1, out=np.empty_like(distances))
    total = votes.sum(axis=1, keepdims=True)
    answers = votes @ y / total
    slopes = target.vote_gradient(answers, y[:queries]) / total

    # ∂loss/∂distance = vote · slope · (answer − voter's y), written as one product for speed.
    offsets = np.sum(slopes * answers, axis=1)
    pull = np.column_stack([-slopes, offsets]) @ np.column_stack([y, np.ones_like(y[:, 0])]).T
    pull *= votes
    pull /= distances
    gradient = pull.sum(axis=0)[:, None] * points - pull.T @ asked
    gradient[:queries] += pull.sum(axis=1)[:, None] * asked - pull @ points
    return gradient


def _distances(points: Floats, stored: Floats) -> Floats:
    distances = pairwise_squared(points, stored)
    np.abs(distances, out=distances)
    distances += _SMOOTHING
    return np.sqrt(distances, out=distances)


def _votes(distances: Floats, sharpness: float, out: Floats) -> Floats:
    """Return the weights of the votes, scaled so that each row's nearest point has one."""
    np.subtract(distances.min(axis=1, keepdims=True), distances, out=out)
    if sharpness != 1:
        out *= sharpness
    return np.exp(np.maximum(out, _LEAST_EXPONENT, out=out), out=out)
