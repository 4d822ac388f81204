"""Means, places and paired tests on one data set."""

import numpy as np
import pytest

from rpht_bench.stats.leaderboard import Leaderboard


@pytest.fixture
def store(store):
    """Store results with enough test rows that the spread of the runs decides each test."""

    def make(*args, **given):
        results = store(*args, **given)
        results.runs["n_test"] = results.runs["n_validation"] = 10**7
        for record in results.provenance.datasets.values():
            record.facts["rows"] = 4 * 10**7
        for method in results.provenance.methods.values():
            method.role = method.use if method.use in ("dummy", "linear") else None
        return results

    return make


def test_the_summary_counts_failed_and_missing_runs(store):
    scores = {"whole": [1, 2, 3, 6], "some": [2, np.nan], "none": []}
    summary = Leaderboard(store("e", {"d": scores}), "d").summary.set_index("method")
    counts = summary[["runs", "failed", "planned"]].to_numpy().tolist()
    assert counts == [[4, 0, 4], [1, 1, 4], [0, 0, 4]]
    half_width = 3.1824 * np.sqrt((1 / 4 + 1 / 3) * 14 / 3)
    assert summary.loc["whole", ["mean", "high"]].tolist() == pytest.approx(
        [3, 3 + half_width], 1e-4
    )


def test_no_interval_leaves_its_metrics_range(store):
    board = Leaderboard(store("e", {"d": {"a": [0, 100, 0], "b": [100, 0, 100]}}), "d")
    assert board.summary[["low", "high"]].to_numpy().tolist() == [[0, 100], [0, 100]]
    assert (board.pairs.low[0], board.pairs.high[0]) == (-100, 100)


def test_a_variant_is_compared_with_the_method_that_it_varies(store, around):
    scores = {"a": around(5), "b": around(20), "b [inputs: raw]": around(10)}
    [pair] = Leaderboard(store("e", {"d": scores}), "d").pairs.itertuples()
    assert (pair.method, pair.against, pair.verdict) == ("b [inputs: raw]", "b", "better")


def test_a_value_that_a_method_has_anyway_is_neither_tested_nor_corrected_for(store, around):
    plain = {"error_pct": around(5, runs=4), "key": list("abcd")}
    raw = {"error_pct": around(9, runs=4), "key": list("efgh")}
    scores = {"m": plain, "m [inputs: standardised]": plain, "m [inputs: raw]": raw}
    [pair] = Leaderboard(store("e", {"d": scores}), "d").pairs.itertuples()
    assert (pair.method, pair.p) == ("m [inputs: raw]", pair.raw_p)


def test_a_variant_is_no_baseline(store):
    scores = {"mine": [5], "linear": [4], "linear [inputs: raw]": [3]}
    assert list(Leaderboard(store("e", {"d": scores}), "d").unbeaten_baselines) == ["linear"]


def test_means_that_are_shown_alike_share_a_place(store):
    means = {"a": 0.9502, "b": 0.9494, "c": 0.9490, "d": 0.9400}
    board = Leaderboard(store("e", {"d": {m: [x] for m, x in means.items()}}, task="curve"), "d")
    assert board.places == {"a": 1, "b": 1, "c": 1, "d": 4}


def test_a_baseline_that_the_table_shows_beaten_is_not_called_unbeaten(store, around):
    """The dummy's p passes Holm's correction among the control's tests, but not among its own."""
    mine, noise = around(5), around(0, 1)
    scores = {"mine": mine, "dummy": mine + 1.3 + noise}
    scores |= {f"bad{i}": scores["dummy"] + 20 + i for i in range(3)}
    scores |= {f"poor{i}": mine + 1.3 + noise / 100 for i in range(3)}
    board = Leaderboard(store("e", {"d": scores}, control="mine"), "d")
    assert board.comparisons["dummy"].verdict == "worse"
    assert list(board.unbeaten_baselines) == []


@pytest.mark.parametrize(("gain", "is_beaten"), [(60, True), (25, False)])
def test_more_good_methods_do_not_hide_that_a_baseline_is_beaten(store, gain, is_beaten):
    errors = 80 - gain + np.array([18.0, -6, -6, -6])  # t = gain / 9.17, on 3 degrees of freedom
    scores = {"dummy": [80] * 4} | {f"m{i}": errors + i / 100 for i in range(9)}
    board = Leaderboard(store("e", {"d": scores}), "d")
    assert set(board.compare([(f"m{i}", "dummy") for i in range(9)]).verdict) == {"inconclusive"}
    assert ("dummy" not in board.unbeaten_baselines) == is_beaten


def test_with_a_control_the_correction_covers_only_its_comparisons(store, around):
    scores = {"d": {"mine": around(5), "a": around(4), "b": around(6.5), "c": around(5.1)}}
    everyone = Leaderboard(store("all", scores), "d").pairs
    results = store("e", scores, control="mine")
    pairs = Leaderboard(results, "d").pairs
    verdicts = {(pair.method, pair.against): pair.verdict for pair in pairs.itertuples()}
    assert (verdicts["b", "mine"], verdicts["c", "mine"]) == ("worse", "inconclusive")
    for family, size in ((everyone, 6), (pairs, 3)):
        surest = min(family.itertuples(), key=lambda pair: pair.raw_p)
        assert (len(family), surest.p / surest.raw_p) == (size, pytest.approx(size))


@pytest.mark.parametrize("control", [None, "mine"])
@pytest.mark.parametrize(
    ("mine", "linear", "unbeaten"),
    [
        (9, 8, {"dummy": [], "linear": []}),
        (6.9, 9, {"dummy": ["mine"]}),
        (4, 3, {"linear": []}),
        (1, 3, {}),
    ],
)
def test_an_unbeaten_baseline_lists_who_may_yet_beat_it(
    store, around, control, mine, linear, unbeaten
):
    scores = {"mine": around(mine), "dummy": around(7), "linear": around(linear)}
    assert (
        Leaderboard(store("e", {"d": scores}, control=control), "d").unbeaten_baselines == unbeaten
    )


@pytest.mark.parametrize("passes", [np.nan, 1200])
def test_the_summary_has_passes_where_the_runs_do(store, passes):
    results = store("e", {"d": {"net": {"error_pct": [1, 2], "passes": passes}, "other": [1, 2]}})
    summary = Leaderboard(results, "d").summary
    assert summary.passes[0] == passes if passes > 0 else "passes" not in summary
