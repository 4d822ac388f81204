"""scikit-learn's learners, wrapped where a parameter or the target needs rescaling."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.compose import TransformedTargetRegressor
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR
from sklearn.utils.validation import check_is_fitted

from rpht_bench.arrays import Floats
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.parameters import param


class _SVM(Estimator, ABC):
    revision = 2

    C: float = param(10, "penalty on errors", low=1e-12)
    gamma: float = param(1, "the RBF kernel's γ, multiplied by the number of features", low=1e-12)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self._labelled(X, y)
        self.machine_ = self._machine(C=self.C, gamma=self.gamma / self.n_features_in_).fit(X, y)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        check_is_fitted(self)
        return self.machine_.predict(X)

    @abstractmethod
    def _machine(self, **params: float) -> Any: ...


class SVMClassifier(ClassifierMixin, _SVM):
    """scikit-learn's SVC, with a γ that need not change with the number of features."""

    def _machine(self, **params: float) -> Any:
        return SVC(**params)


class SVMRegressor(RegressorMixin, _SVM):
    """scikit-learn's SVR on a standardised target, with γ as in `SVMClassifier`."""

    def _machine(self, **params: float) -> Any:
        return TransformedTargetRegressor(SVR(**params), transformer=StandardScaler())


class StandardisedMLPRegressor(MLPRegressor):
    """scikit-learn's perceptron on a standardised target, which its default learning rate needs."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.scaler_ = StandardScaler()
        return super().fit(X, self.scaler_.fit_transform(np.reshape(y, (-1, 1))).ravel())

    def predict(self, X: ArrayLike) -> Floats:
        standardised = super().predict(X)
        return self.scaler_.inverse_transform(standardised[:, None]).ravel()
