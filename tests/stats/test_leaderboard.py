"""An experiment's standings on one data set, as the terminal prints them."""

import re

import numpy as np
import pytest

from rpht_bench.report import terminal
from rpht_bench.stats.leaderboard import Leaderboard


def line_of(text, method):
    return next(line for line in text.splitlines() if method in line.split())


def cells_of(text, method):
    return re.split(r" {2,}", line_of(text, method))


def flowed(text):
    return " ".join(text.split())


def test_the_summary_counts_failed_and_missing_runs(store):
    scores = {"whole": [1, 2, 3, 6], "some": [2, np.nan], "none": []}
    summary = Leaderboard(store("e", {"d": scores}), "d").summary.set_index("method")
    counts = summary[["runs", "failed", "planned"]].to_numpy().tolist()
    assert counts == [[4, 0, 4], [1, 1, 4], [0, 0, 4]]
    reach = 3.1824 * np.sqrt((1 / 4 + 1 / 3) * 14 / 3)
    assert summary.loc["whole", ["mean", "high"]].tolist() == pytest.approx([3, 3 + reach], 1e-4)


def test_no_interval_leaves_its_metrics_range(store):
    own = Leaderboard(store("e", {"d": {"a": [0, 100, 0], "b": [100, 0, 100]}}), "d")
    assert own.summary[["low", "high"]].to_numpy().tolist() == [[0, 100], [0, 100]]
    assert (own.pairs[0].low, own.pairs[0].high) == (-100, 100)


def test_the_terminal_says_what_is_missing(store):
    text = terminal.table([store("e", {"d": {"m": [2, np.nan]}}, full_repeats=10)])
    assert "1/4, 1 failed" in text
    assert "quick look: 1 of 10" in text
    assert "2 of 4 runs not yet made" in text


@pytest.mark.parametrize("bundled", [True, False])
def test_only_a_bundled_experiment_meets_the_printed_figure(store, around, bundled):
    text = terminal.table([store("vowel", {"vowel": {"cbp": around(9)}}, bundled=bundled)])
    assert ("37.16 (Table 4.2)" in text) == bundled


def test_printed_and_each_setup_stand_side_by_side(store, around):
    faithful = store("vowel@faithful", {"vowel": {"cbp": around(36, runs=12)}}, protocol_repeats=10)
    scores = {"vowel": {"cbp": around(9), "op": around(8)}}
    text = terminal.table([faithful, store("vowel", scores, variant={"optimizer": "gd"})])
    assert re.search(r"faithful +strengthened \+ optimizer=gd", text)
    assert cells_of(text, "cbp") == [
        *("cbp", "37.16 (Table 4.2)", "36.0 ± 0.5", "1", "12", "9.00 ± 0.50", "1", "40")
    ]
    assert cells_of(text, "op")[2:6] == ["–", "–", "–", "8.00 ± 0.50"]
    assert "faithful: This setup is slow, and runs 3 of the protocol's 10 repeats." in text


@pytest.mark.parametrize(("task", "sign"), [("classification", 1), ("curve", -1)])
def test_the_ranking_tests_against_the_best(store, around, task, sign):
    losses = {"far": 0.2, "top": 0, "near": 0.004}
    scores = {name: around(0.5 + sign * loss, 0.02) for name, loss in losses.items()}
    text = terminal.ranking(store("e", {"d": scores}, task=task))
    assert line_of(text, "top").startswith("1")
    assert line_of(text, "near").endswith("inconclusive")
    assert line_of(text, "far").endswith("  worse")
    assert "No method is shown to be best. top has the best mean" in text


@pytest.mark.parametrize(
    ("lead", "said", "verdict"),
    [
        (0.0001, "No method is best: a and b tie", "negligible"),
        (1, "a is significantly the best", "worse"),
    ],
)
def test_only_a_lead_that_shows_crowns_a_method(store, around, lead, said, verdict):
    values = around(5)
    text = terminal.ranking(store("e", {"d": {"a": values, "b": values + lead}}))
    assert said in text
    assert line_of(text, "b").endswith(verdict)


@pytest.mark.parametrize("control", [None, "mine"])
@pytest.mark.parametrize(
    ("mine", "linear", "unbeaten"),
    [(9, 8, ["always-no", "linear"]), (6.9, 9, ["always-no"]), (4, 3, ["linear"]), (1, 3, [])],
)
def test_it_is_said_when_nothing_beats_a_baseline(store, around, control, mine, linear, unbeaten):
    scores = {"mine": around(mine), "always-no": around(7), "linear": around(linear)}
    uses = {
        "mine": {"use": "dummy:Mine"},
        "always-no": {"use": "dummy"},
        "linear": {"use": "linear"},
    }
    results = store("e", {"d": scores}, methods=uses, control=control)
    for text in (terminal.ranking(results), terminal.table([results])):
        assert re.findall(r"Nothing beats ([\w-]+)", text) == unbeaten


def test_a_method_without_the_metric_has_none_and_has_not_failed(store, around):
    scores = {
        "votes": around(1),
        "weak": {"error_pct": around(5), "auc": around(0.7, 0.01)},
        "strong": {"error_pct": around(9), "auc": around(0.9, 0.01)},
    }
    results = store("e", {"d": scores})
    results.provenance.datasets["d"].metric = "auc"
    text = terminal.ranking(results)
    assert line_of(text, "strong").startswith("1")
    assert cells_of(text, "votes")[:6] == ["–", "votes", "none", "–", "1", "40/40"]
    assert "Not ranked, having no AUC: votes." in text
    assert "failed" not in text
    assert "not yet made" not in text


def test_a_control_pays_for_its_own_comparisons_only(store, around):
    scores = {"d": {"mine": around(5), "a": around(4), "b": around(6.5), "c": around(5.1)}}
    everyone = Leaderboard(store("all", scores), "d").pairs
    results = store("e", scores, control="mine")
    pairs = Leaderboard(results, "d").pairs
    verdicts = {(pair.method, pair.against): pair.verdict for pair in pairs}
    assert (verdicts["b", "mine"], verdicts["c", "mine"]) == ("worse", "inconclusive")
    for family, size in ((everyone, 6), (pairs, 3)):
        surest = min(family, key=lambda pair: pair.raw_p)
        assert (len(family), surest.p / surest.raw_p) == (size, pytest.approx(size))
    assert "Verdicts are against the control, mine." in flowed(terminal.table([results]))


def test_a_variant_is_held_against_its_own_method(store, around):
    scores = {"a": around(5), "b": around(20), "b [inputs: raw]": around(10)}
    [pair] = Leaderboard(store("e", {"d": scores}), "d").pairs
    assert (pair.method, pair.against, pair.verdict) == ("b [inputs: raw]", "b", "better")


def test_a_value_that_a_method_has_anyway_is_not_tested_or_paid_for(store, around):
    plain = {"error_pct": around(5, runs=4), "key": list("abcd")}
    raw = {"error_pct": around(9, runs=4), "key": list("efgh")}
    scores = {"m": plain, "m [inputs: standardised]": plain, "m [inputs: raw]": raw}
    [pair] = Leaderboard(store("e", {"d": scores}), "d").pairs
    assert (pair.method, pair.p) == ("m [inputs: raw]", pair.raw_p)


def test_a_variant_is_no_baseline(store):
    scores = {"mine": [5], "linear": [4], "linear [inputs: raw]": [3]}
    assert list(Leaderboard(store("e", {"d": scores}), "d").unbeaten_baselines()) == ["linear"]


def test_what_tuning_chose_is_counted(store):
    tuned = ['{"C": 1}', '{"C": 10}', '{"C": 10}', '{"C": 10}']
    results = store("e", {"d": {"svc": {"error_pct": [1, 2, 3, 4], "tuned": tuned}, "m": [1] * 4}})
    assert "svc chose C=10 in 3 of 4 runs." in terminal.table([results])


def test_runs_that_diverged_rank_last_without_a_warning(store):
    scores = {"wild": [np.inf, 1], "wilder": [np.inf, np.inf], "tame": [2, 3]}
    text = terminal.ranking(store("e", {"d": scores}, task="regression"))
    assert [cells_of(text, method)[0] for method in scores] == ["2", "2", "1"]


def test_means_that_are_shown_alike_share_a_place(store):
    means = {"a": 0.9502, "b": 0.9494, "c": 0.9490, "d": 0.9400}
    own = Leaderboard(store("e", {"d": {m: [x] for m, x in means.items()}}, task="curve"), "d")
    assert own.places == {"a": 1, "b": 1, "c": 1, "d": 4}


def test_a_lead_that_comes_from_failing_on_the_hard_splits_is_called_so(store):
    scores = {"lucky": [3, 3, 3, 3, *[np.nan] * 4], "steady": [2, 2, 2, 2, *[9] * 4]}
    text = flowed(terminal.ranking(store("e", {"d": scores})))
    assert "on the splits that both finished it loses to steady" in text


def test_a_baseline_that_the_table_shows_beaten_is_not_called_unbeaten(store, around):
    """Against the control its p is the last of its family; among its own rivals, the first."""
    mine, noise = around(5), around(0, 1)
    scores = {"mine": mine, "dummy": mine + 1.3 + noise}
    scores |= {f"bad{i}": scores["dummy"] + 20 + i for i in range(3)}
    scores |= {f"poor{i}": mine + 1.3 + noise / 100 for i in range(3)}
    own = Leaderboard(store("e", {"d": scores}, control="mine"), "d")
    assert own.comparisons["dummy"].verdict == "worse"
    assert list(own.unbeaten_baselines()) == []


@pytest.mark.parametrize("methods", [["m"], ["m", "m [inputs: raw]"]])
def test_many_data_sets_with_nothing_to_rank_are_each_printed(store, methods):
    scores = {f"d{i}": {method: [10 + i] for method in methods} for i in range(9)}
    text = terminal.table([store("e", scores)])
    assert all(f"d{i}: test error" in text for i in range(9))
