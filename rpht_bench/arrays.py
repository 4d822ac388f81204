"""Names for the types of arrays, and small array operations that several layers need."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Indices: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Rng: TypeAlias = np.random.Generator


@dataclass(frozen=True)
class Patterns:
    """Rows of data, which the thesis calls patterns. Indexing selects some of them.

    Attributes
    ----------
    X : ndarray of shape (patterns, features)
        The inputs.
    y : ndarray of shape (patterns,)
        Their classes or targets.

    Examples
    --------
    >>> import numpy as np
    >>> patterns = Patterns(np.eye(3), np.array([0, 1, 1]))
    >>> len(patterns[patterns.y == 1])
    2
    """

    X: Floats
    y: NDArray[Any]

    def __len__(self) -> int:
        return len(self.X)

    def __getitem__(self, rows: Indices | Mask | slice) -> "Patterns":
        return Patterns(self.X[rows], self.y[rows])

    def mistakes(self, scores: Floats) -> int:
        """Count the patterns whose class does not have the highest of their `scores`."""
        return int(np.sum(scores.argmax(axis=1) != self.y))

    def sample(self, at_most: int, rng: Rng) -> "Patterns":
        """Draw `at_most` patterns without replacement, or return all if there are no more."""
        if len(self) <= at_most:
            return self
        return self[rng.choice(len(self), at_most, replace=False)]


def assign_folds(strata: NDArray[Any], count: int, rng: Rng) -> Indices:
    """Assign rows to `count` folds, which are even to within one row overall and per stratum."""
    shuffled = rng.permutation(len(strata))
    by_stratum = shuffled[np.argsort(strata[shuffled], kind="stable")]
    folds = np.empty(len(strata), dtype=np.intp)
    folds[by_stratum] = np.arange(len(strata)) % count
    return folds


def spaced_sample(rows: NDArray[Any], at_most: int) -> NDArray[Any]:
    """Return a view of up to `at_most` evenly spaced rows, starting with the first."""
    return rows[:: len(rows) // at_most + 1]


def aligned(array: Floats) -> Floats:
    """Copy an array to the start of a cache line, where vector instructions run at full speed."""
    raw = np.empty(array.nbytes + 64, np.uint8)
    start = -raw.ctypes.data % 64
    copy = raw[start : start + array.nbytes].view(array.dtype).reshape(array.shape)
    copy[...] = array
    return copy
