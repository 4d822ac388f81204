"""The thesis's recursion, on a pattern distributor that is trained."""

import numpy as np

from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.plus.learned_distributor import LearnedDistributorClassifier
from rpht_bench.learners.plus.minibatch import Trainer
from rpht_bench.learners.plus.voters import NeighbourVoter


class RPHSPlusClassifier(LearnedDistributorClassifier):
    """Levels of learned distributors, each concentrating on what the earlier ones left unlearnt.

    A level is a soft vote among the training patterns, in an embedding of its own. The levels, a
    plain network and the base learner are blended by weights chosen on the validation set.

    References: thesis section 9.1, which leaves a multi-level distributor to future work;
    Goldberger et al. (2004), neighbourhood component analysis; Ye et al. (2025), ModernNCA.

    Notes: not a method of the thesis. Unlike RPHS, a later level still sees the learnt patterns,
    and every level answers for every input. The base learner is part of the blend, so it trains
    even without the guard. The parameters of Rprop and CBP apply to it alone.
    """

    levels: int = param(3, "most levels; 1 is learned-distributor", low=1, high=100)
    focus: float = param(0.25, "share of a step's queries kept for the unlearnt", low=0, high=1)
    confidence: float = param(0.9, "share of the vote at which a pattern is learnt", low=0, high=1)

    def _levels(self, trainer: Trainer) -> list[NeighbourVoter]:
        y = trainer.train.y
        levels, unlearnt = super()._levels(trainer), np.arange(len(y))
        while len(levels) < self.levels:
            # A pattern's own say is left out, or every pattern would count as learnt.
            shares = levels[-1].vote.left_out_shares()
            unlearnt = unlearnt[shares[unlearnt, y[unlearnt]] < self.confidence]
            if not len(unlearnt):
                break
            self.decomposition_[unlearnt] = len(levels)
            levels.append(trainer.distributor(unlearnt, self.focus))
        self.recursions_ = len(levels)
        return levels
