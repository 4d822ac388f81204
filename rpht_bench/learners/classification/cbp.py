"""The thesis's base learner."""

from numpy.random import default_rng

from rpht_bench.learners.classification.network.perceptron import Network
from rpht_bench.learners.classification.neural import GrowingClassifier
from rpht_bench.learners.core.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.timing import shared


class CBPClassifier(GrowingClassifier):
    """Constructive backpropagation: one network, grown a hidden unit at a time.

    References: thesis appendices A and C; Lehtokangas (1999).

    Notes: descent is Rprop unless `optimizer` says otherwise. Each new unit also adjusts the
    output biases.
    """

    def network_for(self, train: Patterns, validation: Patterns) -> Network:
        """The network that `fit` grows. In an experiment, a fold's guards all share one."""
        key = f"{self!r} {train.digest()} {validation.digest()}"
        return shared(key, lambda: self._grow(train, validation, default_rng(self.random_state)))

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        self.network_ = self.network_for(train, validation)
        self.hidden_units_ = self.network_.units
        self.curve_ = [error / len(train) for error in self.network_.curve]

    def _scores(self, X: Floats) -> Floats:
        return self.network_.scores(X, len(self.classes_))
