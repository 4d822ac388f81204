"""The thesis's recursion as a solver: fit, set aside what is learnt, and recurse on the rest.

Each level is the exact fit to all the patterns kept so far. It extends the last level's Cholesky
factor, so that all levels together cost one factorisation. Learnt patterns never enter it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from rpht_bench.arrays import Floats, Indices, Mask, Patterns
from rpht_bench.learners.plus.kernels import Expansion, Factor, Kernel
from rpht_bench.learners.plus.targets import TargetCoding

_LEARNT, _SETTLED = 0.5, 0.75  # margins; a settled pattern is set aside until the end
_LEAST_GROWTH = 600  # a level may add this many patterns, or half as many as are kept
_FEW = 0.005  # of all patterns: so few unlearnt ones end the recursion
_FEW_OF_A_CLASS = 0.1  # and no more of any class, or a rare one would be given up
_MANY = 0.05  # of all patterns: so many left over at the end call for pooling
_SCAN = 2048  # patterns examined at a time
_POOLED_CENTRES = 1400
_POOLED_RIDGES = 0.001, 0.01, 0.1, 1.0, 10.0


class Solution(NamedTuple):
    expansion: Expansion
    levels: list[Indices]  # the patterns that each level added


@dataclass(frozen=True)
class KernelSolver:
    """Kernel ridge regression of `train.y − mean`. The patterns must be in random order."""

    train: Patterns
    validation: Patterns
    points: Callable[[Floats], Floats]  # of inputs; they can be too wide to hold for all at once
    mean: Floats
    target: TargetCoding
    kernel: Kernel
    ridge: float

    def solve(self, first: int, capacity: int) -> Solution:
        """Begin with the `first` patterns, and keep at most `capacity`."""
        n = len(self.train)
        kept: Indices = np.arange(min(first, capacity, n))
        levels, centres = [kept], self.points(self.train.X[kept])
        factor = Factor.of(self.kernel.between(centres, centres), self.ridge)
        expansion = Expansion(self.kernel, centres, factor.solve(self.train.y[kept] - self.mean))
        waiting, reviewed = np.arange(n) >= len(kept), False
        while len(kept) < n:
            room = min(max(_LEAST_GROWTH, len(kept) // 2), capacity - len(kept))
            unlearnt, share = self._scan(expansion, waiting, room)
            of_a_class = self.target.largest_share(self.train.y, unlearnt)
            few = share < _FEW and of_a_class <= _FEW_OF_A_CLASS
            if few and len(levels) > 1 and not reviewed:
                # Later levels may have undone what an early one had settled.
                waiting, reviewed = ~np.isin(np.arange(n), kept), True
                continue
            if not room and share > _MANY:
                expansion = self._best(expansion, *self._pooled(factor, centres))
            if not room or few:
                break
            added = unlearnt[:room]
            new = self.points(self.train.X[added])
            cross, corner = self.kernel.between(new, centres), self.kernel.between(new, new)
            factor = factor.extended(cross, corner, self.ridge)
            kept, centres = np.concatenate([kept, added]), np.vstack([centres, new])
            coefficients = factor.solve(self.train.y[kept] - self.mean)
            expansion = Expansion(self.kernel, centres, coefficients)
            waiting[added] = False
            levels.append(added)
        return Solution(expansion, levels)

    def _scan(self, expansion: Expansion, waiting: Mask, wanted: int) -> tuple[Indices, float]:
        """At least `wanted` unlearnt patterns if there are so many, and the share of all that are.

        It looks no further than it must, so the share is an estimate. Settled ones stop `waiting`.
        """
        rows, seen = np.flatnonzero(waiting), 0
        if not len(rows):
            return rows, 0
        unlearnt, typical_error = rows[:0], None
        while seen < len(rows) and len(unlearnt) <= wanted:
            batch = rows[seen : seen + _SCAN]
            outputs = expansion(self.points(self.train.X[batch])) + self.mean
            y = self.train.y[batch]
            typical_error = typical_error or float(np.sqrt(np.square(outputs - y).mean()))
            margins = self.target.margins(outputs, y, typical_error)
            waiting[batch[margins > _SETTLED]] = False
            unlearnt = np.append(unlearnt, batch[margins < _LEARNT])
            seen += len(batch)
        return unlearnt, len(unlearnt) / seen * len(rows) / len(waiting)

    def _pooled(self, factor: Factor, centres: Floats) -> list[Expansion]:
        """Least squares over all patterns, with the first that were kept as centres only.

        In noisy data the unlearnt patterns are mostly noise, and an exact fit to them misleads.
        """
        centres = centres[:_POOLED_CENTRES]
        basis = Factor(np.asfortranarray(factor.lower[: len(centres), : len(centres)]))
        gram, moments = np.zeros((len(centres),) * 2), np.zeros((len(centres), len(self.mean)))
        for start in range(0, len(self.train), _SCAN):
            batch = self.train[start : start + _SCAN]
            values = self.kernel.between(self.points(batch.X), centres)
            features = basis.whiten(values)  # or single precision could not hold their products
            gram += features.T @ features
            moments += features.T @ (batch.y - self.mean)
        ridges = _POOLED_RIDGES if len(self.validation) else [self.ridge]
        weights = (Factor.of(gram, ridge).solve(moments) for ridge in ridges)
        return [
            Expansion(self.kernel, centres, solve_triangular(basis.lower, level, "T", lower=True))
            for level in weights
        ]

    def _best(self, *candidates: Expansion) -> Expansion:
        """The last of equals, as when nothing validates."""
        X, y = self.points(self.validation.X), self.validation.y
        return min(candidates[::-1], key=lambda fit: self.target.error(fit(X) + self.mean, y))
