import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.multitest import multipletests

from rpht_bench.stats.estimates import average, estimate, holm


@pytest.mark.parametrize("values", [[], [3.0], [1.0, np.inf]])
def test_what_cannot_be_tested_is_never_significant(values):
    assert not estimate(values, 1 / 3).p() < 0.05


@settings(derandomize=True, deadline=None, max_examples=8)
@given(st.lists(st.floats(0, 1), min_size=1, max_size=12))
@pytest.mark.slow
def test_holm_agrees_with_statsmodels(p_values):
    assert holm(p_values) == pytest.approx(multipletests(p_values, method="holm")[1])


def test_a_test_not_yet_made_still_counts_in_the_family():
    assert holm([0.02, np.nan, np.nan]) == pytest.approx([0.06, np.nan, np.nan], nan_ok=True)


def test_average_agrees_with_welch(around):
    a, b = around(1.0, 3.0, runs=6), around(0.5, 1.0, runs=15)
    result = average([estimate(a, 0), estimate(b, 0)])
    assert result.p() == pytest.approx(stats.ttest_ind(a, -b, equal_var=False).pvalue)
