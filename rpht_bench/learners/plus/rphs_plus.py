"""The blend of `rphs-kernel` and learned distributors."""

from collections.abc import Mapping

from rpht_bench.arrays import Indices, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.plus.blend import Member
from rpht_bench.learners.plus.blending import Blending, BlendingRegressor
from rpht_bench.learners.plus.learned_distributor import LearnedDistributorClassifier
from rpht_bench.learners.plus.levels import Distributors
from rpht_bench.learners.plus.machines import KernelMachines
from rpht_bench.learners.plus.metric import Designer
from rpht_bench.learners.plus.prepared import PreparedData
from rpht_bench.learners.plus.voters import NeighbourVoter


class RPHSPlus(KernelMachines, Distributors, Blending):
    revision = 3

    levels: int = param(1, "most levels of learned distributors", low=1, high=100)
    focus: float = param(0.25, "share of a later level's queries for the unlearnt", low=0, high=1)
    confidence: float = param(0.9, "share of the vote at which a pattern is learnt", low=0, high=1)
    vote: bool = param(False, "a level answers by its vote, not by a kernel machine")

    def _fit_members(self, data: PreparedData, rng: Rng) -> tuple[Mapping[str, Member], Indices]:
        # The voters spawn streams of their own, so each member is the same as when it runs alone.
        machines = self._fit_machines(data, rng)
        voters, levels = self._fit_voters(data, rng, self.levels, self.focus, self.confidence)
        for name, voter in voters.items():
            if isinstance(voter, NeighbourVoter) and not self.vote:
                machines[name] = self._fit_machine(voter.embedded, Designer.as_given, data, rng)
        if self.levels == 1 and machines:
            levels = next(iter(machines.values())).decomposition
        return {**voters, **machines}, levels


class RPHSPlusClassifier(RPHSPlus, LearnedDistributorClassifier):
    """The kernel machines of rphs-kernel, and one more in a learned distributor's embedding.

    The embedding is trained so that a soft vote among neighbours is right. Each further level has
    an embedding of its own, and leans toward the patterns that earlier ones left unlearnt. The
    validation set weighs the members and calibrates the probabilities.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs. `recursions_` and `decomposition_`
    describe the levels, or with `levels: 1` the first machine's recursion. A base learner joins the
    blend only if `base` is given or `guard` is true; the parameters of Rprop and CBP apply to it
    alone.

    References
    ----------
    Thesis section 9.1, which leaves a learned distributor to future work; Goldberger et al. (2004),
    neighbourhood components analysis; Ye et al. (2025), ModernNCA.

    Examples
    --------
    >>> from sklearn.datasets import load_iris
    >>> from rpht_bench import RPHSPlusClassifier
    >>> X, y = load_iris(return_X_y=True)
    >>> RPHSPlusClassifier().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.85
    True
    """


class RPHSPlusRegressor(RPHSPlus, BlendingRegressor):
    """The kernel machines of rphs-kernel, and one more in a learned distributor's embedding.

    An embedding is trained so that the neighbours' targets, weighted by nearness, predict well.

    Notes
    -----
    This is not a method of the thesis. It takes unscaled inputs, and does not extrapolate. A
    pattern is learnt when a level misses it by less than 1 − `confidence` standard deviations.

    References
    ----------
    Thesis section 9.1, which leaves a learned distributor to future work; Ye et al. (2025),
    ModernNCA.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import RPHSPlusRegressor
    >>> X = np.linspace(-2, 2, 80).reshape(-1, 1)
    >>> y = np.sin(X[:, 0])
    >>> RPHSPlusRegressor().fit(X[::2], y[::2]).score(X[1::2], y[1::2]) > 0.95
    True
    """

    noise: float = param(0.05, "training noise, in each input's standard deviations", low=0, high=9)
    sparsity: float = param(2.0, "L1 penalty on the inputs' gates, ÷ patterns", low=0, high=1e6)
