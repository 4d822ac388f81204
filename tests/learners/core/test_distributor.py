import numpy as np
import pytest
from scipy.spatial.distance import cdist

from rpht_bench.learners.core import distributor
from rpht_bench.learners.core.distances import as_stored, pairwise_squared
from rpht_bench.learners.core.distributor import Distributor

rng = np.random.default_rng(0)
POINTS = {
    "clusters": rng.normal(size=(2000, 5)) + 8 * rng.integers(3, size=(2000, 5)),
    "noise of many dimensions": rng.normal(size=(2000, 40)),
    "a grid, full of ties and copies": rng.integers(9, size=(2000, 3)) * 1.0,
    "one point": np.ones((2000, 2)),
    "a line, far from zero": 1.7e9 + rng.integers(5000, size=(2000, 1)),
    "an outlier": np.vstack([np.full(3, 1e12), rng.normal(size=(1999, 3))]),
}


@pytest.fixture
def cells(monkeypatch):
    """Use cells, several tiles and several rounds, however few the patterns."""
    sizes = {"_MANY_QUERIES": 1, "_MANY_STORED": 1, "_CHUNK": 300, "_STORED": 32}
    for name, size in sizes.items():
        monkeypatch.setattr(distributor, name, size)


@pytest.mark.parametrize("case", POINTS)
def test_cells_and_the_plain_scan_find_the_first_nearest_pattern(case, request):
    stored, queries = POINTS[case][:1500], POINTS[case][1400:]
    expected = cdist(queries, stored).argmin(axis=1)
    assert np.array_equal(Distributor(stored).nearest(queries), expected)
    request.getfixturevalue("cells")
    assert np.array_equal(Distributor(stored).nearest(queries), expected)


@pytest.mark.parametrize("k", [2, 7, 5000])
@pytest.mark.parametrize("case", POINTS)
def test_a_vote_agrees_with_sorting_every_distance(case, k, monkeypatch):
    monkeypatch.setattr(distributor, "_VOTE_DISTANCES", 20_000)
    stored, queries = POINTS[case][:1500], POINTS[case][1480:1520]
    labels, expected = np.arange(1500) % 7, []
    for neighbours in cdist(queries, stored).argsort(axis=1, kind="stable")[:, :k]:
        votes = np.bincount(labels[neighbours])
        expected.append(next(row for row in neighbours if votes[labels[row]] == votes.max()))
    assert Distributor(stored).vote(queries, labels, k).tolist() == expected


def test_cells_spare_most_comparisons(cells, monkeypatch):
    scan, compared = distributor._scan, []

    def counting(queries, columns):
        compared.append(len(queries) * columns.shape[1])
        return scan(queries, columns)

    monkeypatch.setattr(distributor, "_scan", counting)
    stored, queries = np.random.default_rng(1).normal(size=(2, 2000, 3))
    Distributor(stored).nearest(queries)
    assert sum(compared) < 0.15 * 2000**2


def test_pairwise_squares_agree_with_scipys():
    X, points = np.split(POINTS["clusters"][:50], [20])
    expected = cdist(X, points, "sqeuclidean")
    np.testing.assert_allclose(pairwise_squared(X, as_stored(points)), expected)
