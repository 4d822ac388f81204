import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

from rpht_bench.data.generators.spirals import two_spiral, two_spiral_split


def test_each_arm_makes_three_turns_inward_opposite_the_other():
    data = two_spiral_split()
    arm = data.X[data.y == 0]
    assert arm.shape == (97, 2)
    assert_allclose(arm[[0, 8, 32, 96]], [[0, 6.5], [6, 0], [0, 4.5], [0, 0.5]], atol=1e-12)
    assert_array_equal(data.X[data.y == 1], -arm)


def test_validation_and_test_points_lie_between_the_training_points():
    data = two_spiral()
    assert_array_equal(data.X[:194], two_spiral_split().X)
    train, validation, test = np.split(np.hypot(*data.X[data.y == 0].T), [97, 193])
    assert_allclose(validation, train[:-1] + np.diff(train) / 3)
    assert_allclose(test, train[:-1] + np.diff(train) * 2 / 3)
