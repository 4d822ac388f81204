"""Kernel machines whose solver is the thesis's recursion on unlearnt patterns."""

from collections.abc import Mapping

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.plus.blend import Member
from rpht_bench.learners.plus.blending import Blending, BlendingRegressor
from rpht_bench.learners.plus.machines import KernelMachines
from rpht_bench.learners.plus.prepared import PreparedData
from rpht_bench.learners.plus.targets import Classes


class RPHSKernel(KernelMachines, Blending):
    revision = 2

    def check_params(self) -> None:
        super().check_params()
        if not self.machines:
            raise ParameterError("machines", "machines must list at least one machine")

    def _fit_members(self, data: PreparedData, rng: Rng) -> tuple[Mapping[str, Member], Indices]:
        machines = self._fit_machines(data, rng)
        return machines, next(iter(machines.values())).decomposition


class RPHSKernelClassifier(RPHSKernel, Classifier):
    """Kernel machines with learned metrics, solved by recursing on the unlearnt patterns.

    Each machine learns its metric on a sample, fits that sample exactly, and adds the patterns
    left unlearnt, level by level. Learnt patterns never enter the matrix. The validation set
    picks each kernel and ridge, weighs the machines and calibrates the probabilities.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs. `recursions_` and `decomposition_`
    describe the first machine: the level that added each row, or 0 if none had to.

    References
    ----------
    Thesis Algorithm 4.1, for the recursion; Radhakrishnan et al. (arXiv:2212.13881), recursive
    feature machines, for two of the metrics.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import RPHSKernelClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> RPHSKernelClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.85
    True
    """

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        self._fit_blend(PreparedData(train, validation, Classes(len(self.classes_)), rng), rng)
        del self.hidden_units_  # it has none

    def _scores(self, X: Floats) -> Floats:
        return self.blend_(X)


class RPHSKernelRegressor(RPHSKernel, BlendingRegressor):
    """Kernel machines with learned metrics, solved by recursing on the unlearnt patterns.

    It is the classifier of the same name, fitted to one standardised output. A pattern is learnt
    when its residual is under a quarter of the typical one.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs, and does not extrapolate.

    References
    ----------
    Thesis Algorithm 4.1, for the recursion; Radhakrishnan et al. (arXiv:2212.13881), recursive
    feature machines, for two of the metrics.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import RPHSKernelRegressor
    >>> X = np.linspace(-2, 2, 80).reshape(-1, 1)
    >>> y = np.sin(X[:, 0])
    >>> RPHSKernelRegressor().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.95
    True
    """
