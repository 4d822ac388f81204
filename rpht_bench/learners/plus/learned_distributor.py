"""A pattern distributor that is trained, and all of `rphs-plus` but its recursion."""

import numpy as np

from rpht_bench.errors import ParameterError
from rpht_bench.learners.classification.guard import GuardedClassifier
from rpht_bench.learners.core.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.plus.blend import blend_weights
from rpht_bench.learners.plus.minibatch import Settings, Trainer
from rpht_bench.learners.plus.rescaling import Rescaling
from rpht_bench.learners.plus.voters import NeighbourVoter, Voter

_BLENDED = 10_000  # most validation patterns that choose the blend


class LearnedDistributorClassifier(GuardedClassifier):
    """A soft vote among neighbours in a learned embedding: rphs-plus without the recursion.

    The vote is blended with a plain network and the base learner, by weights chosen on the
    validation set. With the same seed, all three are the very ones that rphs-plus has.

    References: thesis section 9.1, which leaves a learned distributor to future work; Goldberger
    et al. (2004), neighbourhood component analysis; Ye et al. (2025), ModernNCA.

    Notes: not a method of the thesis. The base learner is part of the blend, so it trains even
    without the guard. The parameters of Rprop and CBP apply to it alone.

    Attributes after `fit`:
        weights_: the blend's weights for the base learner, the plain network and each level.
    """

    units: int = param(256, "ReLU units of an embedding or the plain network", low=1, high=10_000)
    dimensions: int = param(32, "dimensions of an embedding", low=1, high=1000)
    candidates: int = param(1024, "most patterns that vote in one step", low=256, high=20_000)
    epochs: int = param(15, "epochs of a level; the plain network has three times as many", low=1)
    min_steps: int = param(250, "fewest steps of one training, whatever the epochs", low=1)
    max_steps: int = param(4000, "most steps of one training", low=1, high=100_000)
    adam_rate: float = param(0.02, "Adam's peak learning rate", low=1e-9, high=1)
    noise: float = param(0.15, "training noise, in each input's standard deviations", low=0, high=9)
    sparsity: float = param(10.0, "L1 penalty on the inputs' gates, ÷ patterns", low=0, high=1e6)

    def check_params(self) -> None:
        super().check_params()
        if self.min_steps > self.max_steps:
            problem = f"min_steps ({self.min_steps}) must be at most max_steps ({self.max_steps})"
            raise ParameterError("min_steps", problem)

    def _fit_ensemble(self, train: Patterns, validation: Patterns, rng: Rng) -> None:
        base = self._base_solver()
        self.rescaling_ = Rescaling(train.X)
        validation = validation.sample(_BLENDED, rng)
        self.voters_: list[Voter] = []
        if np.ptp(train.y):
            settings = Settings(**self._params_of(Settings))
            trainer = Trainer(
                settings, self._rescaled(train), self._rescaled(validation), len(self.classes_), rng
            )
            self.voters_ = [trainer.network(), *self._levels(trainer)]
        self.weights_ = blend_weights(self._opinions(validation.X), validation.y)
        self.hidden_units_ = base.units + self.units * len(self.voters_)

    def _levels(self, trainer: Trainer) -> list[NeighbourVoter]:
        return [trainer.distributor()]

    def _ensemble_scores(self, X: Floats) -> Floats:
        return np.tensordot(self.weights_, self._opinions(X), axes=1)

    def _rescaled(self, patterns: Patterns) -> Patterns:
        return Patterns(self.rescaling_(patterns.X), patterns.y)

    def _opinions(self, X: Floats) -> list[Floats]:
        """The class probabilities of each member of the blend."""
        base, rescaled = self._base_solver().scores(X, len(self.classes_)), self.rescaling_(X)
        base /= base.sum(axis=1, keepdims=True)
        return [base, *(voter.probabilities(rescaled) for voter in self.voters_)]
