"""The base class of the learners of a numeric target."""

from abc import ABC, abstractmethod
from typing import Self

from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.estimator import Estimator


class Regressor(RegressorMixin, Estimator, ABC):
    """Base class of the regressors. A subclass implements `_fit` and `_predict`."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit the model to inputs X (n_samples, n_features) and targets y (n_samples,)."""
        train, _, rng = self._labelled(X, y)
        self._fit(train, rng)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Predict the target of each row of X."""
        return self._predict(self._inputs(X))

    @abstractmethod
    def _fit(self, train: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _predict(self, X: Floats) -> Floats: ...
