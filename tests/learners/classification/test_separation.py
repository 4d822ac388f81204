import numpy as np
import pytest

from rpht_bench.learners.classification.separation import Separation


def test_the_distance_is_bhattacharyyas():
    rng = np.random.default_rng(0)
    X = np.concatenate([rng.normal(0, 1, 50_000), rng.normal(2, 2, 50_000)])[:, None]
    by_hand = 2**2 / (8 * 2.5) + np.log(2.5 / (1 * 2)) / 2
    first_half = np.arange(100_000)[None] < 50_000
    assert Separation(X).distance(first_half) == pytest.approx(by_hand, rel=0.05)


def test_a_clean_split_gains_more_than_a_tiny_a_random_or_no_split():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(200, 3)) + 8 * (np.arange(200) < 100)[:, None]
    sizes = np.array([100, 2, 0, 200])[:, None]
    clean, *others = Separation(X).gain(np.vstack([np.arange(200) < sizes, rng.random(200) < 0.5]))
    assert clean == pytest.approx(0.5, abs=0.01)
    assert max(others) < 0.11
