"""Codes for missing values are read as missing, and real values stay as they are."""

import numpy as np
import pytest

from rpht_bench.data.dataset import Dataset
from rpht_bench.data.outliers import isolated_values, mark_missing_codes, plausible_range

AGES = np.random.default_rng(0).integers(18, 80, 200).tolist()


def marked(values, y=None, **arguments):
    X = np.array(values, float)[:, None]
    y = np.arange(len(X)) % 7 if y is None else np.array(y, float)
    return mark_missing_codes(Dataset("regression", X, y, ("x",)), **arguments)


@pytest.mark.parametrize(
    ("ordinary", "codes"),
    [
        (AGES, [9999]),
        (AGES, [999] * 300),
        (AGES, [-999, 998, 999]),
        (AGES, [999.9]),
        (AGES, [1e9]),
        (AGES * 50, [-1e6]),
        ([1, 2, 3, 4, 5] * 20, [99] * 5),
        ([1000 * age for age in AGES], [-999] * 9),
    ],
)
def test_an_isolated_code_is_missing(ordinary, codes):
    data = marked(ordinary + codes)
    assert data.missing_codes == {0: tuple(sorted(set(codes)))}
    assert np.isnan(data.X[:, 0]).tolist() == [False] * len(ordinary) + [True] * len(codes)


@pytest.mark.parametrize(
    "values",
    [
        [*AGES, 99],
        [*AGES, 450],
        [*AGES, 24_000, 26_400, 37_700, 59_700],
        [0, 1] * 50 + [500],
        [0] * 99 + [99],
        np.exp(2 * np.random.default_rng(0).normal(size=500)),
        [np.nan] * 20,
    ],
)
def test_real_values_stay(values):
    np.testing.assert_array_equal(marked(values).X[:, 0], values)


@pytest.mark.parametrize("large", [9999, 123_456])
def test_a_lone_value_is_real_if_the_target_follows_it(large):
    assert not marked([*AGES, large], y=[*AGES, large]).missing_codes


def test_a_skipped_column_keeps_its_codes():
    assert not marked([*AGES, 9999], skip={0}).missing_codes


def test_large_values_are_real_if_their_rows_share_a_rare_class():
    X = np.array([*AGES, 5000, 8000, 9000], float)[:, None]
    y = (np.arange(len(X)) % 5 == 0).astype(int)
    assert mark_missing_codes(Dataset("classification", X, y, ("x",), ("a", "b"))).missing_codes
    y[-3:] = 1
    assert not mark_missing_codes(Dataset("classification", X, y, ("x",), ("a", "b"))).missing_codes


@pytest.mark.parametrize("rows", [50, 300])
def test_a_long_tail_is_very_seldom_taken_for_a_mistake(rows):
    rng = np.random.default_rng(0)
    columns = [*rng.pareto(1, (400, rows)), *rng.lognormal(0, 2, (400, rows))]
    assert np.mean([bool(isolated_values(column, 10)) for column in columns]) <= 0.005


def test_a_new_record_in_a_long_tail_is_plausible():
    column = np.random.default_rng(0).lognormal(size=200)
    low, high = plausible_range(column, 1 / 3)
    assert -column.max() < low < 0
    assert 1.5 * column.max() < high < 3 * column.max()
