"""Learn from a sample the distance that a kernel machine uses, and its kernel and ridge."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rpht_bench.arrays import Floats, Rng
from rpht_bench.learners.core.distances import squared_norms
from rpht_bench.learners.plus.kernels import SMOOTHING, Factor, Kernel, squared_between
from rpht_bench.learners.plus.targets import Rows, Target

_LAPLACE, _CAUCHY = Kernel(), Kernel(1)
_MEDIAN_DISTANCE = 1 / 3
_PROBE_RIDGE = 0.01
_PROBES = 500  # most patterns at which a fit's gradient is taken
_DIRECTIONS = 6  # more outputs than this are projected on as many random directions
_POWER = 0.35
_WIDEST_FULL = 300  # inputs; a full matrix for more would be slow, and ill determined

_KERNELS = _LAPLACE, Kernel(0.8), Kernel(2), Kernel(5), Kernel(12)
_RIDGES = 0.001, 0.01, 0.1, 1.0
_ENOUGH_JUDGES = 500  # validation rows

_BATCH = 400  # most patterns whose likelihood makes one step
_STEPS_A_ROUND = 3
_RATE = 0.35  # in the logarithm of a scale
_LEAST_RIDGE = 3e-4


@dataclass(frozen=True)
class LearnedMetric:
    """The map x ↦ x · weights, by a matrix, or by a vector that stands for a diagonal one."""

    weights: Floats

    def __call__(self, X: Floats) -> Floats:
        return X * self.weights if self.weights.ndim == 1 else X @ self.weights

    def normalised(self, X: Floats) -> "LearnedMetric":
        """Rescale to give distinct rows of X the same median distance, whatever the data."""
        points = self(X[:200])
        squares = squared_between(points, points)
        distinct = squares[squares > 1e-5 * squared_norms(points).max()]
        if not len(distinct):
            return self
        return LearnedMetric(self.weights * float(_MEDIAN_DISTANCE / np.sqrt(np.median(distinct))))


class Design(NamedTuple):
    """The settings of a kernel machine."""

    metric: LearnedMetric
    kernel: Kernel
    ridge: float


@dataclass(frozen=True)
class Designer:
    """Make a design from `sample`. The `validation` rows only choose among candidates."""

    sample: Rows
    validation: Rows
    mean: Floats  # of the targets
    target: Target
    rounds: int
    rng: Rng

    def by_gradients(self, full: bool) -> Design:
        """Stretch the directions in which the last fit changes fastest, and fit again.

        This is a recursive feature machine (Radhakrishnan et al.): the metric is a power of the
        average outer product of the fit's gradients.
        """
        X, y = self.sample.X, self.sample.y - self.mean
        ones = np.ones(X.shape[1], np.float32)
        metric = LearnedMetric(np.diag(ones) if full and len(ones) <= _WIDEST_FULL else ones)
        least, best = np.inf, None
        for round_ in range(self.rounds + 1):
            metric = metric.normalised(X)
            points = metric(X)
            squares = squared_between(points, points)
            to_validation = squared_between(metric(self.validation.X), points)
            coefficients = Factor.of(_LAPLACE(squares), _PROBE_RIDGE / self.sample.weights).solve(y)
            outputs = _LAPLACE(to_validation) @ coefficients + self.mean
            error = self.target.calibrated_error(outputs, self.validation)
            if error <= least:
                least, best = error, (metric, squares, to_validation)
            if round_ == self.rounds:
                break
            # The metric is symmetric, so it also takes gradients back to the inputs.
            gradients = metric(laplace_gradients(points, squares, self._projected(coefficients)))
            if not gradients.any():
                break
            metric = _stretched_along(gradients, full=metric.weights.ndim == 2)
        assert best is not None
        return Design(best[0], *self._kernel_and_ridge(*best[1:]))

    def by_likelihood(self) -> Design:
        """Adjust each input's scale, and the ridge, to raise a Gaussian process's likelihood."""
        spread = np.sqrt(2 * self.sample.X.var(axis=0).sum()) or 1
        logs = np.log(np.append(np.full(self.sample.X.shape[1], 0.7 / spread), 0.05))
        rates = np.append(np.full(len(logs) - 1, _RATE), 2 * _RATE)
        mean, square, steps = np.zeros_like(logs), np.zeros_like(logs), _STEPS_A_ROUND * self.rounds
        for step in range(1, steps + 1):
            batch = self.sample[self.rng.permutation(len(self.sample))[:_BATCH]]
            gradient = likelihood_gradient(logs, Rows(batch.X, batch.y - self.mean, batch.weights))
            gradient[:-1] += logs[:-1] - logs[:-1].mean()  # a prior that the scales are alike
            # Adam's rule, with a short memory, and a floor that keeps a slight slope's step small.
            mean += (gradient - mean) * 0.4 / (1 - 0.6**step)
            square += (gradient**2 - square) * 0.1 / (1 - 0.9**step)
            logs -= rates * min(1, 2 * (1 - step / (steps + 1))) * mean / (np.sqrt(square) + 0.3)
        return _design_of(logs)

    def as_given(self) -> Design:
        """Keep the distances of inputs that are already an embedding."""
        X = self.sample.X
        metric = LearnedMetric(np.ones(X.shape[1], np.float32)).normalised(X)
        squares = (squared_between(metric(rows), metric(X)) for rows in (X, self.validation.X))
        return Design(metric, *self._kernel_and_ridge(*squares))

    def _projected(self, coefficients: Floats) -> Floats:
        outputs = coefficients.shape[1]
        if outputs <= _DIRECTIONS:
            return coefficients[:, :1] if outputs == 2 else coefficients  # two mirror each other
        return coefficients @ self.rng.standard_normal((outputs, _DIRECTIONS), np.float32)

    def _kernel_and_ridge(self, squares: Floats, to_validation: Floats) -> tuple[Kernel, float]:
        """Choose the kernel, then the ridge. Leave-one-out errors steady a small validation set."""
        y, errors = self.sample.y - self.mean, {}

        def error(kernel: Kernel, ridge: float) -> float:
            if (kernel, ridge) not in errors:
                factor = Factor.of(kernel(squares), ridge / self.sample.weights)
                coefficients = factor.solve(y)
                outputs = kernel(to_validation) @ coefficients + self.mean
                errors[kernel, ridge] = self.target.calibrated_error(outputs, self.validation)
                if len(self.validation) < _ENOUGH_JUDGES:
                    left_out = factor.left_out(y, coefficients) + self.mean
                    errors[kernel, ridge] += self.target.calibrated_error(left_out, self.sample)
            return errors[kernel, ridge]

        kernel = min(_KERNELS, key=lambda kernel: error(kernel, _PROBE_RIDGE))
        return kernel, min(_RIDGES, key=lambda ridge: error(kernel, ridge))


def laplace_gradients(points: Floats, squares: Floats, coefficients: Floats) -> Floats:
    """Return the gradient of each output of a Laplace expansion, at each of its first centres.

    The kernel has a peak at its own centre, so a centre and its duplicates are left out.
    """
    squares = squares[:_PROBES]
    pulls = _LAPLACE(squares) / np.sqrt(squares + SMOOTHING)
    pulls[squares < SMOOTHING] = 0
    probes = points[:_PROBES]
    return np.vstack(
        [
            pulls @ (column[:, None] * points) - (pulls @ column)[:, None] * probes
            for column in coefficients.T
        ]
    )


def likelihood_gradient(logs: Floats, rows: Rows) -> Floats:
    """Return the gradient of the negative log-likelihood, by the logs of the scales and the ridge.

    For each output, and at the best amplitude, that loss is (n · log Σ yᵀA⁻¹y + log |A|) / 2, where
    A = K + diag(ridge / weights).
    """
    metric, kernel, ridge = _design_of(logs)
    points, y = metric(rows.X), rows.y
    values = kernel.between(points, points)
    factor = Factor.of(values, ridge / rows.weights)
    coefficients, inverse = factor.solve(y), factor.inverse()
    fit = float(np.sum(coefficients * y)) or np.inf
    slopes = inverse.T @ inverse - (len(y) / fit * coefficients) @ coefficients.T  # 2 ∂loss/∂A
    at_ridge = np.sum(slopes.diagonal() / rows.weights) * np.exp(logs[-1]) / 2
    slopes *= np.square(values, out=values)  # −∂K/∂d²
    at_scales = 2 * (np.sum(slopes @ points * points, axis=0) - slopes.sum(axis=1) @ points**2)
    return np.append(at_scales, at_ridge)


def _design_of(logs: Floats) -> Design:
    scales = np.exp(logs[:-1]).astype(np.float32)
    return Design(LearnedMetric(scales), _CAUCHY, float(np.exp(logs[-1])) + _LEAST_RIDGE)


def _stretched_along(gradients: Floats, full: bool) -> LearnedMetric:
    """Return the metric (Σ g gᵀ)^power, or that power of the diagonal alone."""
    gradients = gradients / np.abs(gradients).max()
    if not full:
        return LearnedMetric(squared_norms(gradients.T) ** _POWER)
    values, vectors = np.linalg.eigh((gradients.T @ gradients).astype(np.float64))
    return LearnedMetric((vectors * np.maximum(values, 0) ** _POWER @ vectors.T).astype(np.float32))
