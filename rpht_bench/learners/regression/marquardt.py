"""A network of one tanh layer and a linear output, trained by Levenberg-Marquardt."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.linalg.lapack import dposv

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.cost import count_passes

_FIRST_DAMPING, _LEAST_DAMPING, _MOST_DAMPING = 1e-3, 1e-7, 1e10


@dataclass(frozen=True)
class RegressionNetwork:
    """A network whose parameters are one flat array.

    `weights` holds the hidden layer (features + 1, units), and then the output (units + 1,). In
    each layer the biases come last.
    """

    weights: Floats
    units: int

    @classmethod
    def small(cls, features: int, units: int, rng: Rng) -> Self:
        """Draw weights that leave every unit near its linear range on inputs in ±1."""
        hidden = rng.uniform(-1, 1, (features + 1) * units) / np.sqrt(features + 1)
        return cls(np.append(hidden, rng.uniform(-1, 1, units + 1) / np.sqrt(units + 1)), units)

    @classmethod
    def nguyen_widrow(cls, features: int, units: int, rng: Rng) -> Self:
        """Draw weights that spread the units' steep regions over inputs in ±1."""
        length = 0.7 * units ** (1 / features)
        directions = rng.uniform(-1, 1, (features, units))
        hidden = length * directions / np.linalg.norm(directions, axis=0)
        biases, output = rng.uniform(-length, length, units), rng.uniform(-0.5, 0.5, units + 1)
        return cls(np.concatenate([hidden.ravel(), biases, output]), units)

    def __call__(self, X: Floats) -> Floats:
        count_passes(len(X), len(self.weights))
        return self._activations(X) @ self.weights[-self.units - 1 : -1] + self.weights[-1]

    def jacobian(self, X: Floats) -> Floats:
        """Return the derivative of each output by each weight, with shape (rows, weights)."""
        active = self._activations(X)
        slopes = (1 - active**2) * self.weights[-self.units - 1 : -1]
        by_input = np.einsum("ni,nu->niu", X, slopes).reshape(len(X), -1)
        return np.hstack([by_input, slopes, active, np.ones((len(X), 1))])

    def trained(self, train: Patterns, epochs: int, decay: float) -> "RegressionNetwork":
        """Return the network after `epochs` steps that lower |r|² + λ|w|², where λ is `decay`.

        A step δ solves (JᵀJ + (λ + μ)I) δ = Jᵀr − λw. The damping μ grows tenfold until a step
        succeeds, and then shrinks tenfold.
        """

        def residuals_and_loss(network: RegressionNetwork) -> tuple[Floats, float]:
            residuals, weights = train.y - network(train.X), network.weights
            return residuals, float(residuals @ residuals + decay * weights @ weights)

        network, damping = self, _FIRST_DAMPING
        residuals, loss = residuals_and_loss(network)
        for _ in range(epochs):
            jacobian = network.jacobian(train.X)
            system = DampedSystem(jacobian, residuals @ jacobian - decay * network.weights)
            while True:
                step = system.solve(decay + damping)
                trial = RegressionNetwork(network.weights + step, self.units)
                residuals, trial_loss = residuals_and_loss(trial)
                if trial_loss < loss:
                    break
                damping *= 10
                if damping > _MOST_DAMPING:
                    return network
            network, loss, damping = trial, trial_loss, max(damping / 10, _LEAST_DAMPING)
        return network

    def _activations(self, X: Floats) -> Floats:
        hidden = self.weights[: -self.units - 1].reshape(-1, self.units)
        return np.tanh(X @ hidden[:-1] + hidden[-1])


class DampedSystem:
    """Solve (JᵀJ + cI) δ = g for any c, in the space of the rows if that is the smaller."""

    def __init__(self, jacobian: Floats, gradient: Floats) -> None:
        self._jacobian, self._gradient = jacobian, gradient
        self._wide = len(jacobian) < len(gradient)
        self._gram = jacobian @ jacobian.T if self._wide else jacobian.T @ jacobian

    def solve(self, c: float) -> Floats:
        """Return δ, or zeros if c is too small to make the system definite."""
        J, g = self._jacobian, self._gradient
        damped = self._gram.copy()
        damped.flat[:: len(damped) + 1] += c
        _, solution, failed = dposv(damped.T, J @ g if self._wide else g, lower=1, overwrite_a=1)
        if failed:
            return np.zeros_like(g)
        return (g - solution @ J) / c if self._wide else solution  # Woodbury's identity
