import numpy as np

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import Clusterer
from rpht_bench.learners.clustering.centres import nearest_centre
from rpht_bench.learners.core.parameters import param

_EPOCH_PATTERNS = 2000  # a few centres learn nothing more from a longer epoch
_LAST_RATE, _LAST_RADIUS = 0.01, 0.1
_SLOW_RATE, _SMALL_MAP, _BLOCK = 0.02, 100, 256  # where `present_together` is the faster


class SOMClusterer(Clusterer):
    """Self-organising map: a chain of neurons, one for each cluster.

    References:
        Thesis section 2.4.1; Tables 2.2 and 8.1.

    Notes:
        The nearest neuron wins (eq. 2.5). The thesis's schedule is `rate: 0.01` and `epochs: 300`.
        It gives no neighbourhood: here the radius falls geometrically, from half of the chain until
        the winner moves alone. An epoch presents at most 2000 patterns.
    """

    epochs: int = param(30, "passes over the patterns", low=1)
    rate: float = param(0.5, "first learning rate; it falls to 0.01", low=0.001, high=1)

    def _fit(self, X: Floats, rng: Rng) -> None:
        weights = X[rng.choice(len(X), self.n_clusters, replace=False)]
        places = np.arange(self.n_clusters)
        links = places[:, None] - places
        rates = np.geomspace(self.rate, min(self.rate, _LAST_RATE), self.epochs)
        radii = np.geomspace(self.n_clusters / 2, _LAST_RADIUS, self.epochs)
        together = self.rate <= _SLOW_RATE and weights.size <= _SMALL_MAP
        present = present_together if together else present_in_turn
        for rate, radius in zip(rates, radii, strict=True):
            shown = X[rng.choice(len(X), min(len(X), _EPOCH_PATTERNS), replace=False)]
            weights = present(shown, weights, rate * np.exp(-0.5 * (links / radius) ** 2))
        self.cluster_centers_ = weights

    def _assign(self, X: Floats) -> Indices:
        return nearest_centre(X, self.cluster_centers_)


def present_in_turn(X: Floats, weights: Floats, pulls: Floats) -> Floats:
    """Kohonen's rule: for each x, every neuron j moves by pulls[winner, j] · (x − w_j)."""
    weights, around = weights.copy(), list(pulls[..., None])
    for x in X:
        offsets = x - weights
        weights += around[np.vecdot(offsets, offsets).argmin()] * offsets  # (eq. 2.5)
    return weights


def present_together(X: Floats, weights: Floats, pulls: Floats) -> Floats:
    """`present_in_turn` for small pulls, without a step of Python for each pattern.

    Given the winners, the weights' whole path is a cumulative sum. So guess the winners, follow
    the path, and correct the guess until it holds. Each round mends the first wrong one at least.
    """
    for start in range(0, len(X), _BLOCK):
        block = X[start : start + _BLOCK].T  # (features, patterns)
        offsets = block - weights[..., None]  # (neurons, features, patterns)
        moved = np.zeros((*weights.shape, block.shape[1] + 1))  # before each pattern, and at last
        guess = np.full(block.shape[1], -1)
        while True:
            gaps = offsets - moved[..., :-1]
            winners = np.einsum("jfn,jfn->jn", gaps, gaps).argmin(axis=0)
            if np.array_equal(winners, guess):
                break
            guess, pull = winners, pulls.T[:, None, winners]
            kept = np.cumprod(1 - pull, axis=2)
            np.multiply(kept, np.cumsum(pull / kept * offsets, axis=2), out=moved[..., 1:])
        weights = weights + moved[..., -1]
    return weights
