"""Constructive backpropagation (CBP), the base learner of the thesis's methods."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.diagnostics import error_pct
from rpht_bench.learners.classification.network.constructive import Growth, solve
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.core.sharing import shared


class CBPClassifier(Growth, Classifier):
    """Constructive backpropagation: one network, grown a hidden unit at a time.

    Each new unit is trained on the error that the earlier ones left, and is then frozen. The
    network is cut back to the size at which its validation error was least.

    Attributes
    ----------
    network_ : Network
        The weights of the fitted network.

    Notes
    -----
    Descent is Rprop unless `optimizer` says otherwise. Each new unit also adjusts the output
    biases.

    References
    ----------
    Thesis appendices A and C; Lehtokangas (1999).

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import CBPClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = CBPClassifier(max_hidden_units=3).fit(X, y)
    >>> model.score(X, y) > 0.9
    True
    """

    def training_diagnostics(self, X: ArrayLike, y: ArrayLike) -> dict[str, float]:
        """Return `train_error_pct`, given the `X` and `y` that `fit` was given."""
        train = self._training_patterns(X, y)
        return {"train_error_pct": error_pct(train, self._scores(train.X))}

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        params, seed = self._params_of(Growth), int(rng.integers(2**63))
        self.network_ = shared(_solve, params, train, validation, self._outputs(train), seed)
        self.hidden_units_ = self.network_.units
        self.curve_ = [error / len(train) for error in self.network_.curve]

    def _scores(self, X: Floats) -> Floats:
        return self._ask(self.network_, X)


def _solve(
    params: dict[str, Any], train: Patterns, validation: Patterns, outputs: Indices, seed: int
) -> Network:
    return solve(Growth(**params), train, validation, outputs, np.random.default_rng(seed))
