import numpy as np
import pandas as pd
import pytest
from baycomp import CorrelatedTTest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from rpht_bench.stats.estimates import (
    average,
    difference,
    estimate,
    holm,
    relative_fall,
)


@pytest.mark.parametrize("repeats", [1, 3, 10])
def test_corrected_test_agrees_with_baycomp(repeats, around):
    a, b = (pd.Series(around(mean, runs=4 * repeats)) for mean in (5.0, 5.4))
    oracle = CorrelatedTTest(b.to_numpy(), a.to_numpy(), runs=repeats)
    ours = difference(a, b, overlap=1 / 3)
    assert ours.mean == pytest.approx(oracle.mean)
    assert ours.p() == pytest.approx(2 * min(oracle.probs()))
    assert ours.p_negative == pytest.approx(min(oracle.probs()))
    assert (ours.low, ours.high) == pytest.approx(
        stats.t.interval(0.95, oracle.df, oracle.mean, np.sqrt(oracle.var))
    )


def test_independent_runs_take_the_plain_paired_test(around):
    a, b = pd.Series(around(5.0)), pd.Series(around(5.2))
    assert difference(a, b, overlap=0).p() == pytest.approx(stats.ttest_rel(a, b).pvalue)


def test_runs_are_paired_by_split_and_not_by_position():
    a, b = pd.Series({0: 1.0, 1: 5.0, 2: 9.0}), pd.Series({2: 8.0, 1: 4.0})
    found = difference(a, b, overlap=0)
    assert (found.runs, found.mean, found.sd) == (2, 1, 0)


def test_equal_runs_give_no_effect_and_a_p_of_one():
    same = pd.Series([0.1, 0.7, 0.3])
    found = difference(same, same, overlap=1 / 3)
    assert (found.mean, found.low, found.high, found.p()) == (0, 0, 0, 1)


@pytest.mark.parametrize("values", [[], [3.0], [1.0, np.inf]])
def test_what_cannot_be_tested_is_never_significant(values):
    assert not estimate(values, 1 / 3).p() < 0.05


@settings(derandomize=True, deadline=None, max_examples=8)
@given(st.lists(st.floats(0, 1), min_size=1, max_size=12))
def test_holm_agrees_with_statsmodels(p_values):
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_a_test_not_yet_made_still_counts_in_the_family():
    assert holm([0.02, np.nan, np.nan]) == pytest.approx([0.06, np.nan, np.nan], nan_ok=True)


def test_relative_fall_has_the_spread_of_a_bootstrap():
    rng = np.random.default_rng(0)
    base = rng.normal(10, 1, 200)
    error = 0.6 * base + rng.normal(0, 0.5, 200)
    found = estimate(relative_fall(pd.Series(error), pd.Series(base)), overlap=0)
    rows = rng.integers(200, size=(4000, 200))
    resampled = 100 * (1 - error[rows].mean(axis=1) / base[rows].mean(axis=1))
    assert found.mean == pytest.approx(100 * (1 - error.mean() / base.mean()))
    assert found.standard_error == pytest.approx(resampled.std(), rel=0.05)


def test_average_agrees_with_welch(around):
    a, b = around(1.0, 3.0, runs=6), around(0.5, 1.0, runs=15)
    found = average([estimate(a, 0), estimate(b, 0)])
    assert found.p() == pytest.approx(stats.ttest_ind(a, -b, equal_var=False).pvalue)
