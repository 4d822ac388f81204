import numpy as np
from scipy.stats import rankdata, zscore

from rpht_bench.learners.plus.rescaling import Rescaling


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
    assert rescaling(np.array([[9, 1e38], [-9, -1e38]])).tolist() == [[0, 1], [0, -1]]
