"""How far apart a set of learnt patterns lies from the rest (thesis section 4.3.6)."""

import numpy as np

from rpht_bench.arrays import Floats, Mask

_MAX_DIMENSIONS = 64  # wider data are reduced to their leading principal components
_RIDGE = 0.01  # of the mean variance: small subsets have singular covariances


class Separation:
    """Bhattacharyya distances for many two-way splits of the same patterns."""

    def __init__(self, X: Floats) -> None:
        X = X - X.mean(axis=0, dtype=np.float64)
        if X.shape[1] > _MAX_DIMENSIONS:
            X = X @ np.linalg.svd(X, full_matrices=False)[2][:_MAX_DIMENSIONS].T
        self._X = X / (np.sqrt(np.mean(X**2)) or 1)
        self._upper = np.triu_indices(X.shape[1])
        self._products = self._X[:, self._upper[0]] * self._X[:, self._upper[1]]
        self._all_products = self._products.sum(axis=0)

    def distance(self, learnt: Mask) -> Floats:
        """Return eq. 4.16 for each row of `learnt`, with the determinants multiplied, not added."""
        counts, sums, products = learnt.sum(axis=1), learnt @ self._X, learnt @ self._products
        mean, covariance = self._moments(counts, sums, products)
        rest = len(self._X) - counts, -sums, self._all_products - products
        rest_mean, rest_covariance = self._moments(*rest)
        pooled, difference = (covariance + rest_covariance) / 2, mean - rest_mean
        mahalanobis = np.vecdot(difference, np.linalg.solve(pooled, difference[..., None])[..., 0])
        log_dets = np.linalg.slogdet([pooled, covariance, rest_covariance]).logabsdet
        return mahalanobis / 8 + (log_dets[0] - (log_dets[1] + log_dets[2]) / 2) / 2

    def gain(self, learnt: Mask) -> Floats:
        """Return how far distance D lowers Bhattacharyya's bound √(pq)·exp(−D) on routing error.

        Unlike D, it is at most one half, and is near zero for a tiny subset.
        """
        share = learnt.mean(axis=1)
        return np.sqrt(share * (1 - share)) * -np.expm1(-self.distance(learnt))

    def _moments(self, counts: Floats, sums: Floats, products: Floats) -> tuple[Floats, Floats]:
        counts, width = np.maximum(counts, 1)[:, None], sums.shape[1]
        mean, second = sums / counts, np.empty((len(sums), width, width))
        rows, columns = self._upper
        second[:, rows, columns] = second[:, columns, rows] = products / counts
        return mean, second - mean[:, :, None] * mean[:, None, :] + _RIDGE * np.eye(width)
