"""The paired t-test, against baycomp, scipy and the bootstrap."""

import numpy as np
import pandas as pd
import pytest
from baycomp import CorrelatedTTest
from scipy import stats

from rpht_bench.stats.estimates import estimate
from rpht_bench.stats.paired import paired_difference, paired_effects, paired_test, swap_sides


@pytest.mark.parametrize("repeats", [1, 3, 10])
def test_the_corrected_test_agrees_with_baycomp(repeats, around):
    scores = pd.DataFrame({"a": around(5.0, runs=4 * repeats), "b": around(5.4, runs=4 * repeats)})
    oracle = CorrelatedTTest(scores.b.to_numpy(), scores.a.to_numpy(), runs=repeats)
    [row] = paired_test(scores, [("a", "b")], overlap=1 / 3).itertuples()
    assert row.effect == pytest.approx(oracle.mean)
    assert row.p == pytest.approx(2 * min(oracle.probs()))
    effect = paired_difference(scores.a, scores.b, overlap=1 / 3)
    assert effect.p_negative == pytest.approx(min(oracle.probs()))
    assert (row.low, row.high) == pytest.approx(
        stats.t.interval(0.95, oracle.df, oracle.mean, np.sqrt(oracle.var))
    )


def test_the_default_is_the_plain_t_test_with_holms_correction(around):
    scores = pd.DataFrame({"a": around(5.0), "b": around(5.5), "c": 4.9})
    tests = paired_test(scores, [("a", "b"), ("a", "c")])
    expected = [stats.ttest_rel(scores.a, scores.b).pvalue, stats.ttest_1samp(scores.a, 4.9).pvalue]
    assert tests.raw_p.tolist() == pytest.approx(expected)
    assert tests.p.tolist() == pytest.approx([2 * expected[0], expected[1]])
    assert tests.verdict.tolist() == ["better", "inconclusive"]


@pytest.mark.parametrize(("lower_is_better", "verdict"), [(True, "better"), (False, "worse")])
def test_the_verdict_follows_the_direction(around, lower_is_better, verdict):
    scores = pd.DataFrame({"a": around(-9), "b": around(-5)})
    tests = paired_test(scores, [("a", "b")], lower_is_better=lower_is_better)
    assert tests.verdict.tolist() == [verdict]


def test_swapping_sides_is_testing_the_other_way(around):
    scores = pd.DataFrame({"a": around(5), "b": around(6)})
    pd.testing.assert_frame_equal(
        swap_sides(paired_test(scores, [("a", "b")])), paired_test(scores, [("b", "a")])
    )


def test_runs_are_paired_by_split_and_not_by_position():
    a, b = pd.Series({0: 1.0, 1: 5.0, 2: 9.0, 3: 0.0}), pd.Series({2: 8.0, 1: 4.0, 3: np.nan})
    effect = paired_difference(a, b)
    assert (effect.runs, effect.mean, effect.sd) == (2, 1, 0)


def test_equal_runs_give_no_effect_and_a_p_of_one():
    same = pd.Series([0.1, 0.7, 0.3])
    effect = paired_difference(same, same, overlap=1 / 3)
    assert (effect.mean, effect.low, effect.high, effect.p()) == (0, 0, 0, 1)


def test_relative_fall_has_the_spread_of_a_bootstrap():
    rng = np.random.default_rng(0)
    base = rng.normal(10, 1, 200)
    error = 0.6 * base + rng.normal(0, 0.5, 200)
    effects, _ = paired_effects(pd.Series(error), pd.Series(base), relative=True)
    fall = estimate(effects, overlap=0)
    rows = rng.integers(200, size=(4000, 200))
    resampled = 100 * (1 - error[rows].mean(axis=1) / base[rows].mean(axis=1))
    assert fall.mean == pytest.approx(100 * (1 - error.mean() / base.mean()))
    assert fall.standard_error == pytest.approx(resampled.std(), rel=0.05)
