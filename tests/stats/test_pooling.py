import numpy as np
import pandas as pd
import pytest
from scipy.stats import wilcoxon

from rpht_bench.stats.pooling import RunEffects, over_datasets, over_draws


def effects_of(values):
    index = pd.MultiIndex.from_product([range(len(values)), [0]], names=["repeat", "fold"])
    return RunEffects(pd.Series(values, index, dtype=float).dropna())


def test_the_interval_over_data_sets_is_where_scipys_signed_rank_test_passes():
    means = np.random.default_rng(0).normal(1, 2, 15)
    result = over_datasets({str(i): effects_of([mean]) for i, mean in enumerate(means)})
    assert result.p() == pytest.approx(wilcoxon(means).pvalue)
    for end, outwards in [(result.low, -1e-9), (result.high, 1e-9)]:
        assert wilcoxon(means - end - outwards).pvalue < 0.05
        assert wilcoxon(means - end + outwards).pvalue > 0.05


def test_five_data_sets_give_no_interval():
    result = over_datasets({str(mean): effects_of([mean]) for mean in range(1, 6)})
    assert (result.mean, result.p()) == (3, 0.0625)
    assert np.isnan(result.low)


def test_a_data_set_that_lacks_draws_keeps_its_weight():
    draws = [{"choice": "xy"[number % 2]} for number in range(12)]
    patchy = [9, 11, 8, 12] + [np.nan] * 8
    model = over_draws({"full": effects_of([0] * 12), "patchy": effects_of(patchy)}, draws)
    assert model.mean.mean == pytest.approx(5)
