"""All that differs between classification and regression.

In this package a pattern's `y` is a row of numbers: a one-hot class, or one standardised value.
A model's *answers* estimate that row, so for classes they are probabilities.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar, nnls

from rpht_bench.arrays import Floats
from rpht_bench.learners.plus.links import Link, Log, Logit

_LEAST_EXPONENT = -40  # far smaller powers would be subnormal numbers, which are slow
_LEAST_PROBABILITY = 1e-6
_LEAST_SHARE = 1e-3  # bounds the loss of a pattern that has no neighbour of its class
# These are enough to rank candidates. The winner's sharpness is then fitted exactly.
_SHARPNESSES = np.array([2, 3, 4.5, 7, 10, 15], np.float32)
_EXPECTED_SHARPNESS, _PRIOR_PRECISION = 6.0, 2.0  # the precision is that of its logarithm
_CLASSES_BLEND_PRIOR, _QUANTITIES_BLEND_PRIOR = 6.0, 16.0  # the pull toward equal weights
_LEAST_VARIATION = 0.25  # below this ratio of deviation to mean, a logarithm is almost linear


@dataclass(frozen=True)
class Rows:
    """Inputs `X`, encoded targets `y` (patterns, outputs), and a weight for each pattern."""

    X: Floats
    y: Floats
    weights: Floats

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Any) -> "Rows":
        return Rows(self.X[rows], self.y[rows], self.weights[rows])

    def with_inputs(self, X: Floats) -> "Rows":
        return Rows(X, self.y, self.weights)

    def mean(self) -> Floats:
        return np.average(self.y, axis=0, weights=self.weights)

    def squared_error(self, answers: Floats) -> float:
        """Return the weighted sum of squared errors. For probabilities, it is Brier's score."""
        return float(self.weights @ np.square(answers - self.y).sum(axis=1, dtype=np.float64))


class Target(ABC):
    """How a kind of target is encoded, scored and calibrated."""

    links: list[Link]  # the candidates for the additive model

    @abstractmethod
    def encode(self, y: NDArray[Any]) -> Floats: ...

    @abstractmethod
    def loss(self, answers: Floats, rows: Rows) -> float:
        """Return the weighted sum of the log loss, or of the squared error."""

    @abstractmethod
    def calibrated_error(self, outputs: Floats, rows: Rows) -> float:
        """Return the squared error that a least-squares fit would have once it is calibrated."""

    @abstractmethod
    def calibration(self, outputs: Floats, rows: Rows) -> Callable[[Floats], Floats]:
        """Return the map from a least-squares fit's outputs to answers, given held-out outputs."""

    @abstractmethod
    def blend(self, answers: Floats, weights: Floats) -> Floats:
        """Combine the answers (members, patterns, outputs) of several models."""

    @abstractmethod
    def blend_weights(self, answers: Floats, rows: Rows) -> Floats:
        """Return the weights that blend these answers best. Few rows leave them near equal."""

    @abstractmethod
    def margins(self, outputs: Floats, rows: Rows) -> Floats:
        """Return how well each pattern is learnt: 1 for an exact fit, and below 0 for a miss."""

    @abstractmethod
    def vote_gradient(self, answers: Floats, y: Floats) -> Floats:
        """Return the gradient, at the answers, of the loss that trains an embedding."""


class Classes(Target):
    """Class numbers, as one-hot rows."""

    def __init__(self, count: int) -> None:
        self._count, self.links = count, [Logit()]

    def encode(self, y: NDArray[Any]) -> Floats:
        return (y[:, None] == np.arange(self._count)).astype(np.float32)

    def loss(self, answers: Floats, rows: Rows) -> float:
        return -float(rows.weights @ _log(np.einsum("ij,ij->i", answers, rows.y)))

    def calibrated_error(self, outputs: Floats, rows: Rows) -> float:
        powers = np.exp(np.multiply.outer(_SHARPNESSES, _behind_the_leader(outputs)))
        powers /= powers.sum(axis=1, keepdims=True)
        return float((np.square(powers - rows.y.T).sum(axis=1) @ rows.weights).min())

    def calibration(self, outputs: Floats, rows: Rows) -> Callable[[Floats], Floats]:
        """Fit a softmax's sharpness. Without a prior, a few faultless rows mean certainty."""
        behind = _behind_the_leader(outputs).astype(np.float64)
        true_class = np.sum(behind * rows.y.T, axis=0) @ rows.weights

        def loss(shift: float) -> float:
            sharpness = _EXPECTED_SHARPNESS * np.exp(shift)
            totals = np.log(np.exp(sharpness * behind).sum(axis=0)) @ rows.weights
            return totals - sharpness * true_class + _PRIOR_PRECISION * shift**2 / 2

        shift = minimize_scalar(loss, bounds=(-5, 3), options={"xatol": 1e-3}).x
        return partial(_softmax, sharpness=_EXPECTED_SHARPNESS * float(np.exp(shift)))

    def blend(self, answers: Floats, weights: Floats) -> Floats:
        """Take a weighted geometric mean. The sum of the weights sets how decided it is."""
        return _softmax(np.tensordot(weights, _log(answers), axes=1))

    def blend_weights(self, answers: Floats, rows: Rows) -> Floats:
        logs, equal = _log(answers), np.full(len(answers), 1 / len(answers))

        def loss_and_gradient(weights: Floats) -> tuple[float, Floats]:
            blended, shifts = _softmax(np.tensordot(weights, logs, axes=1)), weights - equal
            penalty = _CLASSES_BLEND_PRIOR * (shifts @ shifts + shifts.sum() ** 2)
            gradient = np.tensordot(logs, (blended - rows.y) * rows.weights[:, None], axes=2)
            gradient += 2 * _CLASSES_BLEND_PRIOR * (shifts + shifts.sum())
            return self.loss(blended, rows) + penalty, gradient

        return minimize(loss_and_gradient, equal, jac=True, bounds=[(0, None)] * len(equal)).x

    def margins(self, outputs: Floats, rows: Rows) -> Floats:
        """Return the lead of each pattern's true class over the best of the others."""
        best_other = np.where(rows.y, -np.inf, outputs).max(axis=1)
        return np.einsum("ij,ij->i", outputs, rows.y) - best_other

    def vote_gradient(self, answers: Floats, y: Floats) -> Floats:
        return -y / ((answers + _LEAST_SHARE) * len(y))


class Quantities(Target):
    """Numbers, as one standardised column."""

    def __init__(self, y: Floats) -> None:
        self._mean, self._sd = float(y.mean()), float(y.std()) or 1.0
        self._lowest = 0 if y.min() >= 0 else -np.inf
        self._smallest = (float(y.min()) - self._mean) / self._sd if y.min() >= 0 else -np.inf
        self.links = [Link()]
        if y.min() >= 0 and y.std() > _LEAST_VARIATION * self._mean:
            self.links.append(Log(-self._mean / self._sd, float(np.log(2 * y.max() / self._sd))))

    def encode(self, y: NDArray[Any]) -> Floats:
        return ((y[:, None] - self._mean) / self._sd).astype(np.float32)

    def decode(self, answers: Floats) -> Floats:
        """Return to the target's units. A target that was never negative stays so."""
        return np.maximum(self._mean + self._sd * answers[:, 0].astype(np.float64), self._lowest)

    def loss(self, answers: Floats, rows: Rows) -> float:
        return rows.squared_error(answers)

    def calibrated_error(self, outputs: Floats, rows: Rows) -> float:
        return rows.squared_error(outputs)

    def calibration(self, outputs: Floats, rows: Rows) -> Callable[[Floats], Floats]:
        """Among the small values of a long tail, least squares can fall below any that was seen."""
        return partial(np.maximum, self._smallest)

    def blend(self, answers: Floats, weights: Floats) -> Floats:
        return np.tensordot(weights, answers, axes=1)

    def blend_weights(self, answers: Floats, rows: Rows) -> Floats:
        """Minimise the squared error plus a ridge, over the weights w ≥ 0 with Σw = 1."""
        residuals = (answers - rows.y)[..., 0].astype(np.float64)
        quadratic = residuals * rows.weights @ residuals.T
        ridge = _QUANTITIES_BLEND_PRIOR * quadratic.diagonal().min() / max(len(rows), 1) + 1e-9
        quadratic += ridge * np.eye(len(answers))
        # The least of wᵀQw + (Σw − 1)² over w ≥ 0 is a multiple of the least of wᵀQw with Σw = 1.
        root = np.linalg.cholesky(quadratic / quadratic.max()).T
        wanted = np.append(np.zeros(len(answers)), 1)
        weights, _ = nnls(np.vstack([root, np.ones(len(answers))]), wanted)
        return weights / weights.sum()

    def margins(self, outputs: Floats, rows: Rows) -> Floats:
        """Return margins that reach zero at half of the typical residual."""
        squares = np.square(outputs - rows.y)[:, 0]
        return 1 - 2 * np.sqrt(squares / max(squares.mean(), 1e-8))

    def vote_gradient(self, answers: Floats, y: Floats) -> Floats:
        # The root of the mean squared error keeps its pull as the fit improves.
        residuals = answers - y
        return residuals / (len(y) * np.sqrt(np.square(residuals).mean() + 1e-6))


def _log(probabilities: Floats) -> Floats:
    return np.log(probabilities + _LEAST_PROBABILITY, dtype=np.float64)


def _softmax(scores: Floats, sharpness: float = 1) -> Floats:
    exponents = sharpness * (scores - scores.max(axis=1, keepdims=True))
    powers = np.exp(np.maximum(exponents, _LEAST_EXPONENT))
    return powers / powers.sum(axis=1, keepdims=True)


def _behind_the_leader(scores: Floats) -> Floats:
    """Transpose too, because numpy sums a few long rows much faster than many short ones."""
    by_class = np.ascontiguousarray(scores.T)
    return by_class - by_class.max(axis=0)
