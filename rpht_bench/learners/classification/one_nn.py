"""The pattern distributor on its own."""

import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.core.distributor import Distributor


class NearestNeighbourClassifier(Classifier):
    """Predict the class of the nearest training pattern.

    This is the pattern distributor on its own. The thesis never scores it alone, but it is the
    control for every method that routes by it.

    References
    ----------
    Thesis section 4.2.2.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import NearestNeighbourClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> model = NearestNeighbourClassifier().fit(X, y)
    >>> model.predict([[5.0, 3.4, 1.5, 0.2]]).tolist()
    [0]
    """

    validates = False

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        self.distributor_, self._labels = Distributor(train.X), train.y

    def _scores(self, X: Floats) -> Floats:
        return np.eye(len(self.classes_))[self._labels[self.distributor_.nearest(X)]]
