"""What every learner of a numeric target shares."""

from abc import ABC, abstractmethod
from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.estimator import Estimator


class Regressor(RegressorMixin, Estimator, ABC):
    """A method implements `_fit` and `_predict`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X (rows, features) and y (rows,)."""
        train, _, rng = self._labelled(X, y)
        self._fit(train, rng)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        return self._predict(self._inputs(X))

    @abstractmethod
    def _fit(self, train: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _predict(self, X: Floats) -> Floats: ...
