from typing import Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax

from rpht_bench.arrays import Floats, Indices, Patterns, Rng
from rpht_bench.errors import InputError
from rpht_bench.learners.clustering.kmeans import KMeansClusterer
from rpht_bench.learners.clustering.som import SOMClusterer
from rpht_bench.learners.core.parameters import param
from rpht_bench.learners.regression.marquardt import RegressionNetwork
from rpht_bench.learners.regression.ola import OLARegressor

_CLUSTERERS = {"kmeans": KMeansClusterer, "som": SOMClusterer}
_TINY = 1e-12


class MOLARegressor(OLARegressor):
    """Modular observational learning: a network for each cluster, weighted by its nearness.

    The training set is clustered, and each network trains on one cluster and on virtual data that
    the whole ensemble labels. A prediction is the mean of the networks' outputs, each weighted by
    the inverse of the Mahalanobis distance to its cluster.

    Attributes
    ----------
    clusters_ : ndarray of shape (n_samples,)
        The cluster of each training row, which is also the index of its network.

    Notes
    -----
    The paper's weights 1/d are scaled to sum to one. Covariances are shrunk toward a sphere,
    because a cluster may have fewer patterns than features. An empty cluster gets no network.

    Section 1 of the paper draws virtual data from the whole training set, and its Figure 2 from
    the network's cluster: `virtual_inputs` chooses. The paper does not give the size of the noise.

    References
    ----------
    The MOLA paper, section 2 and Figure 2; Tables 1 and 2.

    Examples
    --------
    >>> import numpy as np
    >>> from rpht_bench import MOLARegressor
    >>> X = np.linspace(-2, 2, 80).reshape(-1, 1)
    >>> y = np.sin(X[:, 0])
    >>> model = MOLARegressor(networks=3).fit(X, y)
    >>> model.networks_, model.score(X, y) > 0.95
    (3, True)
    """

    networks: int = param(10, "number of clusters to look for, each with a network", low=1)
    virtual_inputs: Literal["training-set", "cluster"] = param(
        "training-set", "which rows a network's virtual inputs are drawn around"
    )
    noise: float = param(
        0.03, "size of the noise in virtual inputs, in standard deviations of each feature", low=0
    )
    partition: Literal["kmeans", "som", "given"] = param(
        "kmeans", "how the clusters are found; `given` takes the data's groups, however many"
    )
    shrinkage: float = param(0.1, "share of each covariance that is spherical", low=0.001, high=1)
    weighting: Literal["inverse", "inverse-square", "gaussian", "literal"] = param(
        "inverse", "1/d, 1/d² or equation 1, each scaled to sum to one; `literal` is 1/d unscaled"
    )

    def fit(self, X: ArrayLike, y: ArrayLike, clusters: ArrayLike | None = None) -> Self:
        """Fit the ensemble.

        Parameters
        ----------
        X : array-like of shape (n_samples, n_features)
            The training inputs.
        y : array-like of shape (n_samples,)
            The targets.
        clusters : array-like of shape (n_samples,), optional
            The cluster of each row. It is used only when `partition` is "given".
        """
        train, _, rng = self._labelled(X, y)
        if self.partition == "given":
            if clusters is None or np.shape(clusters) != (len(train),):
                raise InputError(
                    "partition 'given' needs a cluster for each row; name a group column, "
                    "or use partition 'kmeans' or 'som'"
                )
            self.clusters_: Indices = np.unique(np.asarray(clusters), return_inverse=True)[1]
        self._fit(train, rng)
        return self

    def _subsets(self, train: Patterns, rng: Rng) -> list[Patterns]:
        if self.partition != "given":  # [INITIALIZE]
            clusterer = _CLUSTERERS[self.partition](
                n_clusters=min(self.networks, len(train)), random_state=int(rng.integers(2**32))
            )
            self.clusters_ = np.unique(clusterer.fit_predict(train.X), return_inverse=True)[1]
        subsets = [train[self.clusters_ == j] for j in range(self.clusters_.max() + 1)]
        self._fit_cluster_shapes(train, subsets)
        return subsets

    def _fit_cluster_shapes(self, train: Patterns, subsets: list[Patterns]) -> None:
        """Store each cluster's centre, and the matrix that whitens its covariance."""
        self._centres = np.array([subset.X.mean(axis=0) for subset in subsets])
        offsets = train.X - self._centres[self.clusters_]
        # The sphere's variance is pooled, so that a cluster of one pattern also has a size.
        sphere = max(np.mean(offsets**2), _TINY) * np.eye(self.n_features_in_)
        self._whiteners = []
        for j in range(len(subsets)):
            centred = offsets[self.clusters_ == j]
            covariance = (1 - self.shrinkage) * centred.T @ centred / len(centred)
            covariance += self.shrinkage * sphere
            self._whiteners.append(np.linalg.inv(np.linalg.cholesky(covariance)).T)

    def _virtual_centres(self, subset: Patterns, train: Patterns, rng: Rng) -> Floats:
        if self.virtual_inputs == "cluster":
            return subset.X
        return train.sample(len(subset), rng).X  # as many virtual patterns as real (section 3)

    def _combine(self, members: list[RegressionNetwork], X: Floats) -> Floats:
        """Return Σ β_j f_j(x) (Figure 2)."""
        outputs, betas = np.array([member(X) for member in members]), self._betas(X)
        if self.weighting == "literal":  # the sum is taken in the target's original units
            offset = self._y_mean / (self._y_sd or 1)
            return np.sum(betas * (outputs + offset), axis=0) - offset
        return np.average(outputs, axis=0, weights=betas)

    def _betas(self, X: Floats) -> Floats:
        """Return each network's weight for each input, before they are scaled to sum to one."""
        distances = np.array(
            [
                np.linalg.norm((X - centre) @ whitener, axis=1)  # (eq. 3)
                for centre, whitener in zip(self._centres, self._whiteners, strict=True)
            ]
        )
        if self.weighting == "gaussian":
            log_scales = np.linalg.slogdet(self._whiteners).logabsdet
            return softmax(log_scales[:, None] - distances**2 / 2, axis=0)  # (eq. 2)
        nearness = 1 / np.maximum(distances, _TINY)
        return nearness**2 if self.weighting == "inverse-square" else nearness
