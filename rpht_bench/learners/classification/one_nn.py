"""The pattern distributor on its own."""

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.core.distributor import Distributor


class NearestNeighbourClassifier(Classifier):
    """The class of the nearest training pattern.

    References: thesis section 4.2.2, where it routes patterns to subnetworks.

    Notes: the thesis never scores it alone. It is the control for all methods that route by it.
    """

    validates = False

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        self.distributor_, self._labels = Distributor(train.X), train.y

    def _scores(self, X: Floats) -> Floats:
        return np.eye(len(self.classes_))[self._labels[self.distributor_.nearest(X)]]
