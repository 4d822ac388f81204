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

    References:
        The MOLA paper, section 2 and Figure 2; Tables 1 and 2.

    Notes:
        The paper's weights 1/d are scaled to sum to one. Covariances are shrunk toward a sphere,
        as a cluster may have fewer patterns than inputs. An empty cluster gets no network. The
        paper gives no size for the virtual inputs' noise.
    """

    networks: int = param(10, "clusters to look for, each with its own network", low=1)
    noise: float = param(1.5, "sd of a virtual input's shift, in sds of that input", low=0)
    partition: Literal["kmeans", "som", "given"] = param(
        "kmeans", "where clusters come from; `given` takes the data's groups, however many"
    )
    shrinkage: float = param(0.1, "the sphere's share of each covariance", low=0.001, high=1)
    weighting: Literal["inverse", "inverse-square", "gaussian", "literal"] = param(
        "inverse", "1/d, 1/d² or equation 1, each scaled to sum to one; `literal` is 1/d unscaled"
    )

    def fit(self, X: ArrayLike, y: ArrayLike, clusters: ArrayLike | None = None) -> Self:
        """`clusters` (rows,) names each row's cluster. Only `partition="given"` reads it."""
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

    def _shares(self, train: Patterns, rng: Rng) -> list[Patterns]:
        if self.partition != "given":  # [INITIALIZE]
            clusterer = _CLUSTERERS[self.partition](
                n_clusters=min(self.networks, len(train)), random_state=int(rng.integers(2**32))
            )
            self.clusters_ = np.unique(clusterer.fit_predict(train.X), return_inverse=True)[1]
        shares = [train[self.clusters_ == j] for j in range(self.clusters_.max() + 1)]

        self._centres = np.array([share.X.mean(axis=0) for share in shares])
        offsets = train.X - self._centres[self.clusters_]
        # The sphere has the variance of all clusters together, so one lone pattern has a size too.
        sphere = max(np.mean(offsets**2), _TINY) * np.eye(self.n_features_in_)
        self._whiteners = []
        for j in range(len(shares)):
            own = offsets[self.clusters_ == j]
            covariance = (1 - self.shrinkage) * own.T @ own / len(own) + self.shrinkage * sphere
            self._whiteners.append(np.linalg.inv(np.linalg.cholesky(covariance)).T)
        return shares

    def _combine(self, members: list[RegressionNetwork], X: Floats) -> Floats:
        """Σ β_j f_j(x) (Figure 2)."""
        outputs, betas = np.array([member(X) for member in members]), self._betas(X)
        if self.weighting == "literal":  # the sum is in the target's own units
            offset = self._y_mean / (self._y_sd or 1)
            return np.sum(betas * (outputs + offset), axis=0) - offset
        return np.average(outputs, axis=0, weights=betas)

    def _betas(self, X: Floats) -> Floats:
        """Each network's weight for each input, before they are scaled to sum to one."""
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
