"""Tests over data sets, against scipy and against cases worked by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from rpht_bench.report import findings, terminal
from rpht_bench.report.figures.ranks import cliques
from rpht_bench.report.names import AS_TYPED
from rpht_bench.stats.leaderboard import leaderboards
from rpht_bench.stats.ranks import RankTest, signed_rank, tied
from rpht_bench.stats.suite import suites


@pytest.mark.parametrize("seed", range(5))
def test_the_signed_rank_test_is_exact(seed):
    rng = np.random.default_rng(seed)
    distinct, with_ties = rng.normal(0.3, size=30), rng.integers(-3, 5, size=9).astype(float)
    assert signed_rank(distinct)[1] == pytest.approx(stats.wilcoxon(distinct).pvalue)
    every_sign = stats.wilcoxon(with_ties, method=stats.PermutationMethod(n_resamples=np.inf))
    assert signed_rank(with_ties)[1] == pytest.approx(every_sign.pvalue)


def test_iman_and_davenports_f_follows_from_friedmans_statistic():
    losses = pd.DataFrame(np.random.default_rng(0).integers(1, 6, size=(12, 4)) + np.arange(4) // 2)
    chi2 = stats.friedmanchisquare(*losses.T.to_numpy()).statistic
    f = 11 * chi2 / (12 * 3 - chi2)
    assert RankTest(losses).iman_davenport == pytest.approx((f, stats.f.sf(f, 3, 33)))


@pytest.mark.parametrize(("row", "p"), [([1, 2, 3], 1 / 36), ([1, 2, 2], 1 / 9), ([1, 1, 1], 1)])
def test_one_order_on_every_data_set_is_as_likely_as_chance_makes_it(row, p):
    assert RankTest(pd.DataFrame([row] * 3)).iman_davenport[1] == pytest.approx(p)


def test_a_lead_too_small_to_show_is_a_tie():
    assert tied(0.9991, 0.9990)
    assert tied(0.99949, 0.99951)
    assert not tied(0.0002, 0.0001)
    test = RankTest(pd.DataFrame({"a": [3.0, 1, 5], "b": [3.0001, 2, 4], "c": [9, 9, np.nan]}))
    assert test.mean_ranks.to_dict() == {"a": 1.5, "b": 1.5}
    assert list(test.pairs.iloc[:2, :5].itertuples(index=False, name=None)) == [
        ("a", "b", 1, 1, 1),
        ("a", "c", 2, 0, 0),
    ]


def test_with_a_control_the_correction_covers_only_its_comparisons():
    losses = pd.DataFrame(np.arange(1, 9)[:, None] + 10.0 * np.arange(5), columns=list("abcde"))
    everyone, controlled = RankTest(losses), RankTest(losses, control="a")
    assert tuple(everyone.versus("a").loc["b", "raw_p":]) == (2 / 256, 10 * 2 / 256, "inconclusive")
    assert tuple(controlled.versus("a").loc["b", "raw_p":]) == (2 / 256, 4 * 2 / 256, "worse")
    assert controlled.can_decide
    assert not everyone.can_decide


def test_no_data_set_outweighs_the_rest_by_its_units(store):
    scores = {f"d{i}": {"a": [1.0], "b": [2.0 + i]} for i in range(7)}
    scores |= {"large": {"a": [1.02e6], "b": [1e6]}}
    [suite] = suites(leaderboards(store("e", scores, task="regression")))
    assert suite.test.pairs.raw_p[0] == pytest.approx(4 / 256)  # its loss has the lowest rank


def test_bars_join_the_widest_runs_of_methods_not_told_apart():
    sway = np.tile([1.0, -1.0], 10)
    losses = pd.DataFrame({"a": 10 + sway, "b": 10.01 - sway, "c": 30 + sway, "d": 30.1 - sway})
    assert cliques(RankTest(losses)) == [(1.5, 1.5), (3.5, 3.5)]
    assert cliques(RankTest(losses, control="a")) == [(1.5, 1.5)]


@pytest.fixture
def suite(store):
    """On twelve data sets, rphs-plus has half of catboost's error in a quarter of its time."""

    def runs(error, seconds=1.0, **more):
        return {"error_pct": [error] * 4, "train_seconds": seconds, "predict_seconds": 0.0, **more}

    scores = {
        f"d{i}": {
            "catboost": runs(2 * i - 0.5, 8.0),
            "rphs-plus": runs(i - 0.5, 2.0),
            "rphs-mcgd": runs(3.0 * i, fell_back=0.5, unguarded_error_pct=5.0 * i),
            "cbp": runs(4.0 * i),
            "1nn": runs(3.0 * i + (-1) ** i / 2),
        }
        | ({"op": runs(6.0 * i)} if i > 1 else {})
        for i in range(1, 13)
    }
    return store("suite", scores, baseline="catboost")


def test_a_suite_gives_ranks_and_ratios_to_its_baseline(suite):
    [classification] = suites(leaderboards(suite))
    assert classification.test.mean_ranks.iloc[:1].to_dict() == {"rphs-plus": 1}
    assert set(classification.test.versus("rphs-plus").verdict) == {"worse"}
    assert classification.ratios.loc["rphs-plus"].tolist() == pytest.approx([0.5, 0.5, 0.5, 0.25])
    assert "op" not in classification.test.mean_ranks
    assert classification.test.versus("rphs-plus").losses["op"] == 11


@pytest.mark.parametrize(
    ("metric", "mine", "theirs", "ratio"),
    [("log_loss", 0.1, 0.4, 0.25), ("auc", 0.995, 0.985, 0.5), ("balanced_error_pct", 0, 2, 0.2)],
)
def test_the_ratios_are_of_the_ranking_metric(store, metric, mine, theirs, ratio):
    scores = {"a": mine, "catboost": theirs}
    results = store("e", {"d": {m: {"error_pct": [5], metric: x} for m, x in scores.items()}})
    results.provenance.datasets["d"].metric, results.provenance.baseline = metric, "catboost"
    [suite] = suites(leaderboards(results))
    assert suite.ratios.error["a"] == pytest.approx(ratio)


def test_the_terminal_takes_many_data_sets_together(suite):
    text = terminal.table([suite])
    assert "Iman and Davenport's test shows" in text
    assert len(text.splitlines()) < 25


@pytest.mark.parametrize(("count", "is_beaten"), [(5, False), (10, True)])
def test_too_few_data_sets_do_not_make_a_baseline_unbeatable(store, count, is_beaten):
    scores = {f"d{i}": {"dummy": [50], "mine": [0.5]} for i in range(count)}
    methods = {"dummy": {"use": "dummy", "role": "dummy"}, "mine": {"use": "x:Mine"}}
    [suite] = suites(leaderboards(store("e", scores, methods=methods)))
    warnings = findings.suite_warnings(suite, AS_TYPED)
    assert ["too few" in text for text in warnings] == ([] if is_beaten else [True])


def test_shared_ranks_sum_as_any_ranks_do():
    test = RankTest(pd.DataFrame([[0.9490, 0.9498, 0.9502, 0.96]]))
    assert test.ranks.to_numpy().tolist() == [[2, 2, 2, 4]]


def test_the_best_mean_rank_is_said_to_lose_to_a_method_that_lacks_a_data_set(store):
    scores = {f"d{i}": {"a": [5], "b": [9]} | ({"gappy": [1]} if i else {}) for i in range(12)}
    [suite] = suites(leaderboards(store("e", scores)))
    assert (suite.test.reference, suite.test.versus("a").verdict["gappy"]) == ("a", "better")
    assert "better than a: gappy" in findings.overall(suite, AS_TYPED)


def test_a_task_with_few_data_sets_is_not_lost_among_many(store):
    scores = {f"d{i}": {"a": [5], "catboost": [9]} for i in range(9)}
    scores["price"] = {
        m: {"error_pct": [1], "mse": [x]} for m, x in (("a", 123), ("catboost", 456))
    }
    results = store("e", scores)
    price = results.provenance.datasets["price"]
    price.task, price.metric = "regression", "mse"
    text = terminal.table([results])
    assert "123" in text
    assert "nan" not in text
