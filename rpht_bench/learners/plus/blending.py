"""What the learners here share: members in, a calibrated blend out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import RegressorMixin

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.core.cost import Meter
from rpht_bench.learners.core.estimator import Estimator
from rpht_bench.learners.core.parameters import Parameters
from rpht_bench.learners.plus.blend import Blend, Member
from rpht_bench.learners.plus.prepared import PreparedData
from rpht_bench.learners.plus.targets import Quantities


class Blending(Parameters, ABC):
    """A method implements `_fit_members`, once for both tasks.

    Attributes after `fit`:
        members_, weights_: the names of the blend's members, and their weights.
    """

    _precision: ClassVar[type] = np.float64  # its encodings go to single precision once rescaled

    @abstractmethod
    def _fit_members(self, data: PreparedData, rng: Rng) -> tuple[Mapping[str, Member], Indices]:
        """The members by name, and the level of each training pattern."""

    def _fit_blend(self, data: PreparedData, rng: Rng, **given: Member) -> None:
        members: Mapping[str, Member] = {}
        self.decomposition_: Indices = np.zeros(len(data.train), np.intp)
        if data.is_learnable:
            members, self.decomposition_ = self._fit_members(data, rng)
        self.blend_ = Blend({**given, **members}, data)
        self.members_, self.weights_ = list(self.blend_.members), self.blend_.weights
        self.recursions_ = int(self.decomposition_.max()) + 1


class BlendingRegressor(RegressorMixin, Blending, Estimator):
    """Attributes after `fit`, as of a classifier: recursions_, decomposition_, fit_seconds_."""

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        X_val: ArrayLike | None = None,
        y_val: ArrayLike | None = None,
    ) -> Self:
        """Train on X (rows, features). Without `X_val`, a third of it validates."""
        train, validation, rng = self._labelled(X, y, X_val, y_val, hold_out=True)
        with Meter() as meter:
            self._target = Quantities(train.y)
            self._fit_blend(PreparedData(train, validation, self._target, rng), rng)
        self.fit_seconds_ = meter.seconds
        self.decomposition_ = self._by_given_row(self.decomposition_)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        inputs = self._inputs(X)
        return self._target.decoded(self.blend_(inputs))
