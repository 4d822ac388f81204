"""The thesis's base learner."""

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.classification.base import Classifier
from rpht_bench.learners.classification.network.constructive import Growth, solve


class CBPClassifier(Growth, Classifier):
    """Constructive backpropagation: one network, grown a hidden unit at a time.

    References: thesis appendices A and C; Lehtokangas (1999).

    Notes: descent is Rprop unless `optimizer` says otherwise. Each new unit also adjusts the
    output biases.
    """

    def _fit(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        self.network_ = solve(self, train, validation, self._outputs(train), rng)
        self.hidden_units_ = self.network_.units
        self.curve_ = [error / len(train) for error in self.network_.curve]

    def _scores(self, X: Floats) -> Floats:
        return self._ask(self.network_, X)
