"""What every learner of a numeric target shares."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Literal, Self

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.errors import InputError
from rpht_bench.learners.core.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.estimator import Estimator


@dataclass(kw_only=True, eq=False)
class Regressor(Estimator, ABC):
    """A method implements `_fit` and `_predict`."""

    kind: ClassVar[Literal["regressor"]] = "regressor"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train on X (rows, features) and y (rows,)."""
        self._fit(*self._training(X, y))
        return self

    def predict(self, X: ArrayLike) -> Floats:
        return self._predict(self._inputs(X))

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R². For a constant target it is 1 if every prediction is exact, and otherwise 0."""
        predicted = self.predict(X)
        targets = as_targets(y, len(predicted))
        error, variance = np.mean((predicted - targets) ** 2), targets.var()
        return float(1 - error / variance if variance else error == 0)

    def _training(self, X: ArrayLike, y: ArrayLike) -> tuple[Patterns, Rng]:
        inputs, rng = self._begin_fit(X)
        self.check_problem(len(inputs), self.n_features_in_, 0)
        return Patterns(inputs, as_targets(y, len(inputs))), rng

    @abstractmethod
    def _fit(self, train: Patterns, rng: Rng) -> None: ...

    @abstractmethod
    def _predict(self, X: Floats) -> Floats: ...


def as_targets(y: ArrayLike, n_rows: int) -> Floats:
    try:
        targets = np.asarray(y, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"y must hold numbers only ({error})") from None
    if targets.shape not in ((n_rows,), (n_rows, 1)):
        raise InputError(f"y must hold one number for each of {n_rows} rows, not {targets.shape}")
    if not np.isfinite(targets).all():
        raise InputError("y holds NaN or infinite values; drop those rows first")
    return targets.ravel()
