"""The parameters of local training, which all of the thesis's networks share."""

from dataclasses import fields
from typing import Any, Literal

import numpy as np

from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.network.constructive import Growth
from rpht_bench.learners.classification.network.descent import Descent
from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.core.arrays import Patterns, Rng
from rpht_bench.learners.core.parameters import param


class DescendingClassifier(Classifier):
    optimizer: Literal["rprop", "gd"] = param("rprop", "Rprop, or the thesis's plain descent")
    learning_rate: float = param(0.01, "rate, or Rprop's first step (Table 3.3)", low=1e-9, high=1)
    generalization_loss: float = param(1.5, "stop at this rise in total error (Table 3.3)", low=0)
    stagnation_epochs: int = param(25, "stop after this many with no gain (Table 3.3)", low=1)
    min_gain: float = param(1e-4, "fall in squared error per pattern that is a gain", low=0)
    max_epochs: int = param(500, "most epochs of one descent", low=1)
    flat_spot: float = param(0.1, "added to the sigmoid's slope under Rprop", low=0, high=1)

    @property
    def _descent(self) -> Descent:
        return Descent(**self._params_of(Descent))

    def _params_of(self, other: Any) -> dict[str, Any]:
        """This learner's values for the fields of another dataclass."""
        return {each.name: getattr(self, each.name) for each in fields(other)}


class GrowingClassifier(DescendingClassifier):
    max_hidden_units: int = param(100, "most units that CBP adds", low=0, high=10_000)
    unit_patience: int = param(5, "CBP stops after this many units with no gain", low=1)

    @property
    def _growth(self) -> Growth:
        return Growth(self._descent, self.max_hidden_units, self.unit_patience)

    def _grow(self, train: Patterns, validation: Patterns, rng: Rng) -> Network:
        """A CBP network with an output for each class in `train`."""
        classes = np.unique(train.y)
        if len(classes) == 1:
            return Network.constant(train.X.shape[1], classes)
        return self._growth.grow(train, validation, classes, rng)
