import numpy as np

from rpht_bench.arrays import Floats, Patterns, Rng
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.regression.ensemble import NetworkEnsemble, bootstrap
from rpht_bench.learners.regression.marquardt import RegressionNetwork

_TINY = 1e-12


class AdaBoostR2Regressor(NetworkEnsemble):
    """AdaBoost.R2: each network trains on a sample that favours the patterns with large errors.

    A prediction is the weighted median of the networks' outputs.

    Attributes
    ----------
    votes_ : list of float
        The weight of each network in that median.

    Notes
    -----
    The loss is linear. Boosting ends at the first network whose mean loss is a half or more, and
    drops that network unless it is the only one.

    References
    ----------
    Drucker (1997). A baseline of the MOLA paper, sections 3 and 4; Tables 1 and 2.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import AdaBoostR2Regressor
    >>> X = np.linspace(-2, 2, 80).reshape(-1, 1)
    >>> y = np.sin(X[:, 0])
    >>> AdaBoostR2Regressor(networks=5).fit(X, y).score(X, y) > 0.95
    True
    """

    networks: int = param(50, "maximum number of networks", low=1)

    def _train_members(self, train: Patterns, rng: Rng) -> list[RegressionNetwork]:
        members, self.votes_ = [], []
        probabilities = np.full(len(train), 1 / len(train))
        for _ in range(self.networks):
            member = self._new_member(bootstrap(train, rng, probabilities), rng)
            errors = np.abs(member(train.X) - train.y)
            losses = errors / max(errors.max(), _TINY)
            mean_loss = max(probabilities @ losses, _TINY)
            if mean_loss >= 0.5:
                break
            beta = mean_loss / (1 - mean_loss)
            members.append(member)
            self.votes_.append(-np.log(beta))
            probabilities *= beta ** (1 - losses)
            probabilities /= probabilities.sum()
        self.votes_ = self.votes_ or [1.0]
        return members or [member]

    def _combine(self, members: list[RegressionNetwork], X: Floats) -> Floats:
        """Return the median of the outputs, weighted by `votes_`."""
        outputs = np.array([member(X) for member in members])
        order = outputs.argsort(axis=0)
        cumulative = np.array(self.votes_)[order].cumsum(axis=0)
        median, rows = np.argmax(cumulative >= cumulative[-1] / 2, axis=0), np.arange(len(X))
        return outputs[order[median, rows], rows]
