import numpy as np
import pytest

from rpht_bench.loading.catalogue import load


def test_each_repeat_draws_the_papers_data_afresh():
    data, protocol = load("sine-clusters")
    split, other = (protocol.split(data, 1, repeat, 0) for repeat in (0, 1))
    X, y, groups = split.data.X, split.data.y, split.data.groups
    assert np.bincount(groups[split.train]).tolist() == [80] * 4
    assert np.bincount(groups[split.test]).tolist() == [100] * 4
    assert np.std(y - np.sin(2 * X[:, 0] + 3 * X[:, 1] ** 2)) == pytest.approx(0.05, rel=0.1)
    for j, centre in enumerate([(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)]):
        assert np.sqrt(np.mean((X[groups == j] - centre) ** 2)) == pytest.approx(0.3, rel=0.1)
    assert not np.isin(X, other.data.X).any()
