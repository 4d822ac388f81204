import numpy as np
from scipy.stats import rankdata, zscore

from rpht_bench.learners.plus.encodings import Rescaling, Thermometer, one_hot_groups


def test_short_tails_are_standardised_and_long_ones_ranked():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.uniform(5, 900, 200), rng.lognormal(0, 2, 200).round(1)])
    rescaled = Rescaling(X)(X)
    assert np.allclose(rescaled[:, 0], zscore(X[:, 0]), atol=1e-6)
    assert np.allclose(rescaled[:, 1], ((rankdata(X[:, 1]) - 0.5) / 200 - 0.5) * 12**0.5, atol=1e-6)


def test_a_rare_category_is_kept_but_not_blown_up():
    X = np.zeros((5000, 1))
    X[7] = 1
    assert 1 < np.ptp(Rescaling(X)(X)) < 2


def test_constant_columns_and_wild_new_values_are_harmless():
    rescaling = Rescaling(np.array([[3.0, 0], [3, 2]]))
    assert np.allclose(rescaling(np.array([[9, 1e38], [-9, -1e38]])), [[0, 0.7], [0, -0.7]])


def test_thermometer_by_hand():
    thermometer = Thermometer(np.array([[0.0, 5, 1], [1, 5, 2], [9, 5, 2]]))
    ramps = thermometer(np.array([[0.25, 5, 1], [3, 0, 2], [1e300, 0, -1e300]]))
    assert (ramps + 0.5).tolist() == [[0.25, 0, 0], [1, 0.25, 1], [1, 1, 0]]


def test_a_thermometers_squared_distance_follows_the_ranks():
    X = np.random.default_rng(1).lognormal(0, 3, (1200, 1))
    ramps, ranks = Thermometer(X)(X), rankdata(X) / 100
    assert np.abs(np.square(ramps - ramps[0]).sum(axis=1) - abs(ranks - ranks[0])).max() < 1.5


def test_wide_data_gets_fewer_bins():
    X = np.random.default_rng(2).normal(size=(50, 400))
    assert Thermometer(X)(X).shape == (50, 800)


def test_one_hot_groups_by_hand():
    rows = np.arange(12)
    colour, flag, size = np.eye(3)[rows % 3], np.eye(2)[rows % 2], np.eye(4)[rows // 3]
    X = np.column_stack([rows, colour, flag, size, rows, colour])
    assert one_hot_groups(X) == [slice(1, 4), slice(6, 10), slice(11, 14)]
