"""All that differs between classification and regression.

Elsewhere in this package a pattern's `y` is a row of numbers: one-hot, or one standardised value.
A model's raw `outputs` and its `answers`, such as probabilities, have the same shape.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

from rpht_bench.arrays import Floats, Indices, Patterns

_LEAST_EXPONENT = -40  # far smaller powers would be subnormal numbers, which are slow
_LEAST_SHARE = 1e-3  # bounds the loss of a pattern that has no neighbour of its class
_LEAST_PROBABILITY = 1e-6
# Enough to rank candidates; the winner's is fitted exactly.
_SHARPNESSES = np.array([2, 3, 4.5, 7, 10, 15], np.float32)
_DOUBT = 2.0  # the prior's precision, for the logarithm of a sharpness


def squared_error(answers: Floats, y: Floats) -> float:
    """Summed. For probabilities, it is Brier's score."""
    return float(np.square(answers - y).sum(dtype=np.float64))


class TargetCoding(ABC):
    def encoded(self, patterns: Patterns) -> Patterns:
        return Patterns(patterns.X, self._columns(patterns.y).astype(np.float32))

    @abstractmethod
    def _columns(self, y: NDArray[Any]) -> Floats: ...

    @abstractmethod
    def answers(self, outputs: Floats, sharpness: float = 1) -> Floats:
        """A greater `sharpness` makes probabilities more decided."""

    @abstractmethod
    def outputs(self, answers: Floats) -> Floats:
        """Outputs that give these answers."""

    @abstractmethod
    def sharpness(self, outputs: Floats, y: Floats, expected: float) -> float:
        """The sharpness that calibrates these outputs; near `expected` when they are few."""

    @abstractmethod
    def error(self, outputs: Floats, y: Floats) -> float:
        """The squared error that a least-squares fit's outputs would have once calibrated."""

    @abstractmethod
    def margins(self, outputs: Floats, y: Floats, typical_error: float) -> Floats:
        """How well each pattern is learnt: 1 for an exact fit, and below 0 for a clear miss."""

    @abstractmethod
    def largest_share(self, y: Floats, rows: Indices) -> float:
        """The largest share of any one class that these rows are."""

    @abstractmethod
    def credit(self, answers: Floats, y: Floats) -> Floats:
        """How right each answer is, from 0 to 1."""

    @abstractmethod
    def vote_gradient(self, answers: Floats, y: Floats) -> Floats:
        """The gradient at the answers of the loss that trains a distributor."""

    @abstractmethod
    def blend_prior(self, least_mean_error: float) -> float:
        """The pull toward equal blend weights, in units of summed squared error."""


class Classes(TargetCoding):
    def __init__(self, count: int) -> None:
        self._count = count

    def _columns(self, y: NDArray[Any]) -> Floats:
        return y[:, None] == np.arange(self._count)

    def answers(self, outputs: Floats, sharpness: float = 1) -> Floats:
        exponents = sharpness * (outputs - outputs.max(axis=1, keepdims=True))
        powers = np.exp(np.maximum(exponents, _LEAST_EXPONENT))
        return powers / powers.sum(axis=1, keepdims=True)

    def outputs(self, answers: Floats) -> Floats:
        return np.log(answers + _LEAST_PROBABILITY)

    def sharpness(self, outputs: Floats, y: Floats, expected: float) -> float:
        """Temperature scaling. Without the prior, a faultless validation would mean certainty."""
        behind = _behind_the_leader(outputs).astype(np.float64)
        true_class = np.sum(behind * y.T)

        def loss(shift: float) -> float:
            sharpness = expected * np.exp(shift)
            log_loss = np.log(np.exp(sharpness * behind).sum(axis=0)).sum() - sharpness * true_class
            return log_loss + _DOUBT * shift**2 / 2

        best = minimize_scalar(loss, bounds=(-5, 3), options={"xatol": 1e-3})
        return float(expected * np.exp(best.x))

    def error(self, outputs: Floats, y: Floats) -> float:
        powers = np.exp(np.multiply.outer(_SHARPNESSES, _behind_the_leader(outputs)))
        powers /= powers.sum(axis=1, keepdims=True)
        return float(np.square(powers - y.T).sum(axis=(1, 2)).min())

    def margins(self, outputs: Floats, y: Floats, typical_error: float) -> Floats:
        """The lead of the pattern's true class over the best of the others."""
        return self.credit(outputs, y) - np.where(y, -np.inf, outputs).max(axis=1)

    def largest_share(self, y: Floats, rows: Indices) -> float:
        return float(np.max(y[rows].sum(axis=0) / np.maximum(y.sum(axis=0), 1)))

    def credit(self, answers: Floats, y: Floats) -> Floats:
        return np.einsum("ij,ij->i", answers, y)

    def vote_gradient(self, answers: Floats, y: Floats) -> Floats:
        """Of the mean −log(true class's share)."""
        return -y / ((answers + _LEAST_SHARE) * len(y))

    def blend_prior(self, least_mean_error: float) -> float:
        return 4.0


class Quantities(TargetCoding):
    """A number to predict. Outputs are answers already, so there is nothing to calibrate."""

    def __init__(self, y: Floats) -> None:
        self._mean, self._sd = y.mean(), y.std() or 1.0

    def decoded(self, answers: Floats) -> Floats:
        return self._mean + self._sd * answers[:, 0].astype(np.float64)

    def _columns(self, y: NDArray[Any]) -> Floats:
        return ((y - self._mean) / self._sd)[:, None]

    def answers(self, outputs: Floats, sharpness: float = 1) -> Floats:
        return outputs

    def outputs(self, answers: Floats) -> Floats:
        return answers

    def sharpness(self, outputs: Floats, y: Floats, expected: float) -> float:
        return 1.0

    def error(self, outputs: Floats, y: Floats) -> float:
        return squared_error(outputs, y)

    def margins(self, outputs: Floats, y: Floats, typical_error: float) -> Floats:
        """Zero at a residual of half the typical error."""
        return 1 - np.abs(outputs - y)[:, 0] / max(typical_error / 2, 1e-4)

    def largest_share(self, y: Floats, rows: Indices) -> float:
        return len(rows) / len(y)

    def credit(self, answers: Floats, y: Floats) -> Floats:
        return np.maximum(1 - np.abs(answers - y)[:, 0], 0)

    def vote_gradient(self, answers: Floats, y: Floats) -> Floats:
        """Of the root mean squared error, which keeps its pull as the fit improves."""
        residuals = answers - y
        return residuals / (len(y) * np.sqrt(np.square(residuals).mean() + 1e-6))

    def blend_prior(self, least_mean_error: float) -> float:
        return 16 * least_mean_error + 1e-9


def _behind_the_leader(outputs: Floats) -> Floats:
    """(classes, patterns): numpy sums over a few long rows much faster than many short ones."""
    by_class = np.ascontiguousarray(outputs.T)
    return by_class - by_class.max(axis=0)
