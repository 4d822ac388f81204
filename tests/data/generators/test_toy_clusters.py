import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist

from rpht_bench.loading import catalogue


@pytest.mark.parametrize(
    ("name", "spherical", "far_apart"),
    [
        ("toy-a", True, True),
        ("toy-b", True, False),
        ("toy-c", False, True),
        ("toy-d", False, False),
    ],
)
def test_each_set_has_the_properties_of_table_2_2(name, spherical, far_apart):
    data, _ = catalogue.load(name)
    clusters = [data.X[data.y == label] for label in (0, 1)]
    for cluster in clusters:
        least, most = np.linalg.eigvalsh(np.cov(cluster.T))
        assert most < 1.2 * least if spherical else most > 5 * least  # (eq. 2.6)
    gap = cdist(*clusters).min()
    assert (gap > max(pdist(cluster).max() for cluster in clusters)) == far_apart  # (eq. 2.7)
    assert gap > 0.25  # close, yet not overlapping
