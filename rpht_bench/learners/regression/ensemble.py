"""The base class of the MOLA paper's four ensembles."""

from abc import abstractmethod
from typing import Literal

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.regression.base import Regressor
from rpht_bench.learners.regression.marquardt import RegressionNetwork

_MAX_JACOBIAN = 10**8  # entries: 800 MB


class NetworkEnsemble(Regressor):
    """Base class of the ensembles of networks.

    A subclass implements `_train_members`, and may replace `_combine`. Both see inputs scaled to ±1
    and a standardised target, so that no parameter depends on the units of a table.

    Attributes
    ----------
    members_ : list of RegressionNetwork
        The trained networks.
    networks_ : int
        The number of networks.
    """

    revision = 2

    networks: int = param(25, "number of networks in the ensemble", low=1)
    hidden_units: int = param(10, "number of tanh units in each network", low=1)
    epochs: int = param(10, "Levenberg-Marquardt steps each time a network trains", low=1)
    decay: float = param(0.1, "L2 penalty on the weights, against the summed squared error", low=0)
    initial_weights: Literal["small", "nguyen-widrow"] = param(
        "small", "how weights are initialised"
    )

    def check_problem(self, n_rows: int, n_features: int, n_classes: int) -> None:
        weights = (n_features + 2) * self.hidden_units + 1
        if n_rows * weights > _MAX_JACOBIAN:
            raise ParameterError(
                "hidden_units",
                f"{n_rows:,} rows times {weights:,} weights is over Levenberg-Marquardt's limit of "
                f"{_MAX_JACOBIAN:,}; use fewer hidden_units, rows or columns",
            )

    def _fit(self, train: Patterns, rng: Rng) -> None:
        self.members_ = self._train_members(self._fit_scaling(train), rng)

    @property
    def networks_(self) -> int:
        return len(self.members_)

    def _predict(self, X: Floats) -> Floats:
        return self._y_mean + self._y_sd * self._combine(self.members_, self._scaled(X))

    @abstractmethod
    def _train_members(self, train: Patterns, rng: Rng) -> list[RegressionNetwork]: ...

    def _combine(self, members: list[RegressionNetwork], X: Floats) -> Floats:
        return np.mean([member(X) for member in members], axis=0)

    def _new_member(self, train: Patterns, rng: Rng) -> RegressionNetwork:
        small = self.initial_weights == "small"
        start = RegressionNetwork.small if small else RegressionNetwork.nguyen_widrow
        network = start(self.n_features_in_, self.hidden_units, rng)
        return network.trained(train, self.epochs, self.decay)

    def _fit_scaling(self, train: Patterns) -> Patterns:
        half_range = np.ptp(train.X, axis=0) / 2
        self._middle = train.X.min(axis=0) + half_range
        self._half_range = np.where(half_range > 0, half_range, np.inf)  # a constant is ignored
        self._y_mean, self._y_sd = train.y.mean(), train.y.std()
        return Patterns(self._scaled(train.X), (train.y - self._y_mean) / (self._y_sd or 1))

    def _scaled(self, X: Floats) -> Floats:
        return (X - self._middle) / self._half_range


def bootstrap(train: Patterns, rng: Rng, probabilities: Floats | None = None) -> Patterns:
    """Draw as many patterns as `train` has, with replacement."""
    return train[rng.choice(len(train), len(train), p=probabilities)]
