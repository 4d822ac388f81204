import numpy as np

from rpht_bench.arrays import Floats, Indices, Rng
from rpht_bench.learners.clustering.base import Clusterer
from rpht_bench.learners.clustering.centres import nearest_centre
from rpht_bench.learners.core.cost import count_passes
from rpht_bench.learners.core.parameters import param

_EPOCH_PATTERNS = 2000  # a few centres learn nothing more from a longer epoch
_LAST_RATE = 0.01
_SLOW_RATE, _SMALL_MAP = 0.02, 100  # up to this rate and size, `present_together` is faster
_BLOCK = 256


class SOMClusterer(Clusterer):
    """Self-organising map: a chain of neurons, one for each cluster.

    Each pattern pulls its nearest neuron toward itself (eq. 2.5), and that neuron's neighbours in
    the chain less strongly.

    Attributes
    ----------
    cluster_centers_ : ndarray of shape (n_clusters, n_features)
        The centre of each cluster.

    Notes
    -----
    The thesis's schedule is `rate=0.01` and `epochs=300`. It does not describe the neighbourhood.
    Here that is Gaussian, and its radius falls geometrically from half of the chain to
    `last_radius`. An epoch presents at most 2000 patterns.

    References
    ----------
    Thesis section 2.4.1; Tables 2.2 and 8.1.

    Examples
    --------
    >>> from sklearn.datasets import make_blobs
    >>> from sklearn.metrics import adjusted_rand_score
    >>> from rpht_bench import SOMClusterer
    >>> X, y = make_blobs(90, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    >>> model = SOMClusterer(n_clusters=3).fit(X)
    >>> adjusted_rand_score(y, model.labels_)
    1.0
    """

    revision = 2

    epochs: int = param(30, "number of passes over the patterns", low=1)
    rate: float = param(0.5, "first learning rate; it falls to 0.01", low=0.001, high=1)
    last_radius: float = param(
        0.1, "final radius of the neighbourhood, in neurons; at 0.1 only the winner moves", low=0.01
    )

    def _fit(self, X: Floats, rng: Rng) -> None:
        weights = X[rng.choice(len(X), self.n_clusters, replace=False)]
        positions = np.arange(self.n_clusters)
        steps_apart = positions[:, None] - positions
        rates = np.geomspace(self.rate, min(self.rate, _LAST_RATE), self.epochs)
        first_radius = max(self.n_clusters / 2, self.last_radius)
        radii = np.geomspace(first_radius, self.last_radius, self.epochs)
        together = self.rate <= _SLOW_RATE and weights.size <= _SMALL_MAP
        present = present_together if together else present_in_turn
        for rate, radius in zip(rates, radii, strict=True):
            shown = X[rng.choice(len(X), min(len(X), _EPOCH_PATTERNS), replace=False)]
            weights = present(shown, weights, rate * np.exp(-0.5 * (steps_apart / radius) ** 2))
            count_passes(len(shown), weights.size)
        self.cluster_centers_ = weights

    def _assign(self, X: Floats) -> Indices:
        return nearest_centre(X, self.cluster_centers_)


def present_in_turn(X: Floats, weights: Floats, pulls: Floats) -> Floats:
    """Apply Kohonen's rule: for each x, every neuron j moves by pulls[winner, j] · (x − w_j)."""
    weights, around = weights.copy(), list(pulls[..., None])
    for x in X:
        offsets = x - weights
        weights += around[np.vecdot(offsets, offsets).argmin()] * offsets  # (eq. 2.5)
    return weights


def present_together(X: Floats, weights: Floats, pulls: Floats) -> Floats:
    """Do what `present_in_turn` does for small pulls, without a Python step for each pattern.

    Given the winners, the weights' whole path is a cumulative sum. So guess the winners, follow
    the path, and correct the guess until it holds. Each round fixes at least the first wrong one.
    """
    for start in range(0, len(X), _BLOCK):
        block = X[start : start + _BLOCK].T  # (features, patterns)
        offsets = block - weights[..., None]  # (neurons, features, patterns)
        moved = np.zeros((*weights.shape, block.shape[1] + 1))  # the path of the weights
        guess = np.full(block.shape[1], -1)
        while True:
            differences = offsets - moved[..., :-1]
            winners = np.einsum("jfn,jfn->jn", differences, differences).argmin(axis=0)
            if np.array_equal(winners, guess):
                break
            guess, pull = winners, pulls.T[:, None, winners]
            kept = np.cumprod(1 - pull, axis=2)
            np.multiply(kept, np.cumsum(pull / kept * offsets, axis=2), out=moved[..., 1:])
        weights = weights + moved[..., -1]
    return weights
