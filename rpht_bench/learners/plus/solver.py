"""The thesis's recursion as a solver: fit, set aside what is learnt, and recurse on the rest.

Each level is the exact fit to all the patterns kept so far. It extends the last level's Cholesky
factor, so that all levels together cost one factorisation. Learnt patterns never enter it.

In noisy data the unlearnt patterns are mostly noise, and an exact fit to them misleads. So when a
level no longer pays, the solver *pools*: the kept patterns become the centres of a least-squares
fit to every row.
"""

import numpy as np
from scipy.linalg import blas

from rpht_bench.arrays import Floats, Indices, Mask
from rpht_bench.learners.plus.kernels import Expansion, Factor, Kernel
from rpht_bench.learners.plus.targets import Rows, Target

_LEARNT, _SETTLED = 0.5, 0.75  # margins; a settled pattern is set aside until the end
_LEAST_GROWTH = 600  # a level may add this many patterns, or half as many as are kept
_LEAST_GAIN = 0.05  # a level pays if it takes this share off the validation error
_FEW = 0.005  # of all patterns: so few unlearnt ones end the recursion
_FEW_OF_A_CLASS = 0.1  # and no more of any class, or a rare one would be given up
_MANY = 0.1  # of all patterns: so many unlearnt ones may be noise
_SCAN = 2048  # patterns examined at a time
_POOLED_CENTRES = 1000
_POOLED_RIDGES = 10.0, 3.0, 1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001


class Solver:
    """Kernel ridge regression of `rows.y − mean`, on the training rows and then on all rows.

    The first `n_train` rows must be in random order, and the others validate.

    Attributes
    ----------
    levels : list of ndarray
        The rows that each level added.
    """

    def __init__(
        self, rows: Rows, n_train: int, mean: Floats, target: Target, kernel: Kernel, ridge: float
    ) -> None:
        self._rows, self._n_train, self._mean, self._target = rows, n_train, mean, target
        self._kernel, self._ridge = kernel, ridge
        self._judges = rows[n_train : n_train + _SCAN]
        self._pool: _Pool | None = None
        self.levels: list[Indices] = []

    def fit(self, first: int, capacity: int) -> Expansion:
        """Fit the training rows. Begin with the `first` of them, and keep at most `capacity`."""
        self._add(np.arange(min(first, capacity, self._n_train)))
        self._is_learnt = self._recurse(self._n_train, capacity, may_stop=len(self._judges) > 0)
        if self._is_learnt:
            return self._expansion
        pool = _Pool(self._kernel, self._rows, self._kept[:_POOLED_CENTRES], self._mean)
        pooled = pool.fit(self._n_train, self._target, self._ridge)
        if self._error(pooled) > self._error(self._expansion):
            return self._expansion
        self._pool = pool
        return pooled

    def refit(self, capacity: int) -> Expansion:
        """Carry on from the last fit, with the validation rows too."""
        n_rows = len(self._rows)
        if self._pool:
            return self._pool.refit()
        if not self._is_learnt:  # more levels did not pay, so grow only in step with the rows
            capacity = min(capacity, len(self._kept) * n_rows // self._n_train)
        if len(self._kept) == self._n_train and n_rows <= capacity:
            self._add(np.arange(self._n_train, n_rows))
            self.levels[-2:] = [np.concatenate(self.levels[-2:])]  # this was no recursion
        else:
            self._recurse(n_rows, capacity, may_stop=False)
        return self._expansion

    @property
    def _kept(self) -> Indices:
        return np.concatenate(self.levels)

    def _recurse(self, n_rows: int, capacity: int, may_stop: bool) -> bool:
        """Add levels from the first `n_rows`, and return whether most of those are then learnt."""
        waiting, is_reviewed = ~np.isin(np.arange(n_rows), self._kept), False
        last_error = np.inf
        while True:
            n_kept = len(self._kept)
            room = min(max(_LEAST_GROWTH, n_kept // 2), capacity - n_kept)
            unlearnt, share = self._scan(waiting, room)
            if share < _FEW and not self._neglects_a_class(unlearnt, n_rows):
                if is_reviewed or len(self.levels) == 1:
                    return True
                # Later levels may have undone what an early one had settled.
                waiting, is_reviewed = ~np.isin(np.arange(n_rows), self._kept), True
                continue
            if room <= 0:
                return share < _MANY
            if may_stop and share > _MANY:
                error = self._error(self._expansion)
                if error > (1 - _LEAST_GAIN) * last_error:
                    return False
                last_error = error
            self._add(unlearnt[:room])
            waiting[unlearnt[:room]] = False

    def _scan(self, waiting: Mask, wanted: int) -> tuple[Indices, float]:
        """Find at least `wanted` unlearnt rows if there are so many, and the share of all that are.

        The scan goes no further than it must, so the share is an estimate. Settled rows stop
        `waiting`.
        """
        rows, seen = np.flatnonzero(waiting), 0
        unlearnt = rows[:0]
        while seen < len(rows) and len(unlearnt) <= max(wanted, 0):
            indices = rows[seen : seen + _SCAN]
            batch = self._rows[indices]
            margins = self._target.margins(self._expansion(batch.X) + self._mean, batch)
            waiting[indices[margins > _SETTLED]] = False
            unlearnt = np.append(unlearnt, indices[margins < _LEARNT])
            seen += len(batch)
        return unlearnt, len(unlearnt) / max(seen, 1) * len(rows) / len(waiting)

    def _neglects_a_class(self, unlearnt: Indices, n_rows: int) -> bool:
        y = self._rows.y[:n_rows]
        return y.shape[1] > 1 and bool(np.any(y[unlearnt].sum(0) > _FEW_OF_A_CLASS * y.sum(0)))

    def _add(self, indices: Indices) -> None:
        new = self._rows[indices]
        corner, ridges = self._kernel.between(new.X, new.X), self._ridge / new.weights
        if self.levels:
            cross = self._kernel.between(new.X, self._expansion.centres)
            self._factor: Factor = self._factor.extended(cross, corner, ridges)
        else:
            self._factor = Factor.of(corner, ridges)
        self.levels.append(indices)
        kept = self._rows[self._kept]
        coefficients = self._factor.solve(kept.y - self._mean)
        self._expansion: Expansion = Expansion(self._kernel, kept.X, coefficients)

    def _error(self, expansion: Expansion) -> float:
        return self._target.calibrated_error(expansion(self._judges.X) + self._mean, self._judges)


class _Pool:
    """Ridge regression of every row on its kernel values at a few centres (Nyström's method)."""

    def __init__(self, kernel: Kernel, rows: Rows, centres: Indices, mean: Floats) -> None:
        self._kernel, self._rows, self._centres, self._mean = kernel, rows, rows.X[centres], mean
        # Without whitening, single precision could not hold the products of the features.
        self._whitener = Factor.of(kernel.between(self._centres, self._centres), 1e-3).inverse()
        values = kernel.between(rows.X, self._centres)
        self._features = blas.strmm(1, self._whitener, values.T, lower=True, overwrite_b=True).T
        self._roots = np.sqrt(rows.weights)[:, None]
        self._features *= self._roots
        self._y = (rows.y - mean) * self._roots

    def fit(self, n_train: int, target: Target, ridge: float) -> Expansion:
        """Fit the training rows, and lower the ridge for as long as the validation error falls."""
        train, held_out = np.split(self._features, [n_train])
        self._n_train, self._gram = n_train, train.T @ train
        moments = train.T @ self._y[:n_train]
        least_error = np.inf
        for candidate in _POOLED_RIDGES if len(held_out) else [ridge]:
            weights = Factor.of(self._gram, candidate).solve(moments)
            outputs = held_out @ weights / self._roots[n_train:] + self._mean
            error = target.calibrated_error(outputs, self._rows[n_train:])
            if error > least_error:
                break
            least_error, self._ridge, best_weights = error, candidate, weights
        return self._expansion(best_weights)

    def refit(self) -> Expansion:
        held_out = self._features[self._n_train :]
        factor = Factor.of(self._gram + held_out.T @ held_out, self._ridge)
        return self._expansion(factor.solve(self._features.T @ self._y))

    def _expansion(self, weights: Floats) -> Expansion:
        return Expansion(self._kernel, self._centres, self._whitener.T @ weights)
